// What WebAssembly has in place of base/posix/: memory, and one thread.
#include <cstdlib>
#include <limits>
#include <new>

#include "base/fork.hpp"
#include "base/pages.hpp"
#include "base/resources.hpp"

namespace slidedb {

Pages::Pages(std::size_t bytes) {
  constexpr std::size_t kPage = 4096;
  std::size_t length = bytes + 2 * kPage;
  start_ = std::calloc(length, 1);
  if (start_ == nullptr) throw std::bad_alloc();
  mapping_.reset(start_, [](void* memory) { std::free(memory); });
  std::align(kPage, bytes, start_, length);
}

void Pages::release(std::size_t /*offset*/, std::size_t /*bytes*/) const {}

int usable_cores(const std::filesystem::path& /*root*/) { return 1; }

std::shared_lock<std::shared_mutex> delay_forks() { return {}; }

void move_off_this_core(std::thread& /*thread*/) {}

// Half of what a pointer can address. Short of that, only asking for it will tell.
std::uint64_t available_memory(const std::filesystem::path& /*root*/) {
  return std::numeric_limits<std::ptrdiff_t>::max();
}

}  // namespace slidedb
