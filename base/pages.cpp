#include "base/pages.hpp"

#include <fmt/format.h>

#include "base/units.hpp"
#include "slidedb/error.hpp"

namespace slidedb {

void Pages::fail_to_get(std::size_t bytes) {
  throw Error(ErrorKind::limit,
              fmt::format("the system refused {} of memory; free some, or raise the limit",
                          format_bytes(bytes)));
}

}  // namespace slidedb
