// The clock that every search consults, and the error with which it gives up.
#pragma once

#include <chrono>

#include "slidedb/database.hpp"

namespace slidedb {

class Deadline {
 public:
  explicit Deadline(const SearchLimits& limits) : limits_(limits) {}

  // Throws Error (limit or interrupted) if the search must end. `lower_bound` is the distance
  // that it has proved so far. Reads the clock, so call it every few thousand nodes.
  void check(int lower_bound) const;

 private:
  SearchLimits limits_;
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
};

}  // namespace slidedb
