// Large zeroed memory, which costs nothing until it is touched. Windows does count all of it
// against the room in its page file.
#pragma once

#include <cstddef>
#include <memory>

namespace slidedb {

class Pages {
 public:
  static constexpr std::size_t kHugePage = std::size_t{2} << 20;

  Pages() = default;
  // Asks for huge pages where the size warrants them. Throws Error (limit) if refused.
  explicit Pages(std::size_t bytes);

  template <class T>
  [[nodiscard]] T* as() const {
    return static_cast<T*>(start_);
  }

  // Gives the system back some memory that will not be used again. Both are multiples of kHugePage.
  void release(std::size_t offset, std::size_t bytes) const;

 private:
  [[noreturn]] static void fail_to_get(std::size_t bytes);

  std::shared_ptr<void> mapping_;
  void* start_ = nullptr;
};

}  // namespace slidedb
