#include "base/pages.hpp"

#include <sys/mman.h>

namespace slidedb {

Pages::Pages(std::size_t bytes) {
  const bool huge = bytes >= kHugePage;
  const std::size_t length = huge ? bytes + 2 * kHugePage : bytes + 1;
  start_ = mmap(nullptr, length, PROT_READ | PROT_WRITE,
                MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (start_ == MAP_FAILED) fail_to_get(bytes);
  mapping_.reset(start_, [length](void* mapping) { munmap(mapping, length); });
  if (!huge) return;
  std::size_t usable = length;
  std::align(kHugePage, bytes, start_, usable);
#ifdef MADV_HUGEPAGE
  madvise(start_, usable, MADV_HUGEPAGE);  // only advice: small pages work too
#endif
}

void Pages::release(std::size_t offset, std::size_t bytes) const {
#ifdef __APPLE__
  madvise(as<char>() + offset, bytes, MADV_FREE_REUSABLE);  // there MADV_DONTNEED keeps the data
#else
  madvise(as<char>() + offset, bytes, MADV_DONTNEED);
#endif
}

}  // namespace slidedb
