// Large zeroed memory, which costs nothing until it is touched.
#pragma once

#include <cstddef>
#include <memory>

namespace slidedb {

class Pages {
 public:
  Pages() = default;
  // Asks for huge pages where the size warrants them. Throws Error (limit) if refused.
  explicit Pages(std::size_t bytes);

  template <class T>
  [[nodiscard]] T* as() const {
    return static_cast<T*>(start_);
  }

 private:
  std::shared_ptr<void> mapping_;
  void* start_ = nullptr;
};

}  // namespace slidedb
