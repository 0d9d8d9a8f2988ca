// Locks on the bytes of a file.
#pragma once

#include <fcntl.h>

#include "base/file.hpp"

namespace slidedb {

// A length of 0 reaches to the end.
[[nodiscard]] inline struct flock byte_range(short type, std::uint64_t start,
                                             std::uint64_t length) {
  struct flock range {};
  range.l_type = type;
  range.l_start = static_cast<off_t>(start);
  range.l_len = static_cast<off_t>(length);
  return range;
}

// Whether such a lock would be refused. Unlike F_GETLK, this sees the locks of our own process.
[[nodiscard]] inline bool would_conflict(const SystemFile& file, struct flock range) {
  return fcntl(file.handle(), F_OFD_GETLK, &range) == 0 && range.l_type != F_UNLCK;
}

}  // namespace slidedb
