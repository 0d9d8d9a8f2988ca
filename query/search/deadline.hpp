// The clock that every search consults, and the error with which it gives up.
#pragma once

#include <mutex>

#include "base/machine.hpp"
#include "slidedb/answer.hpp"
#include "slidedb/error.hpp"

namespace slidedb {

// Any number of threads may share one.
class Deadline {
 public:
  // `limits` must outlive it. `remedy` is for running out of time.
  Deadline(const SearchLimits& limits, const Machine& machine, Remedy remedy = Remedy::more_time)
      : limits_(limits),
        remedy_(remedy),
        now_(machine.seconds),
        start_(now_()),
        end_(limits.started_at.value_or(start_) + limits.seconds) {}

  // Throws Error (limit or interrupted) if the search must end, and now and then reports progress.
  // `lower_bound` is the distance that it has proved so far. Reads the clock, so call it every few
  // thousand nodes. `likely_nodes` is the count at which it expects to end, or 0.
  void check(int lower_bound, std::uint64_t nodes, double likely_nodes = 0) const;

 private:
  static constexpr double kSecondsBetweenReports = 0.05;
  static constexpr double kSecondsPerLap = 0.5;

  double pace(double elapsed, double nodes) const;

  const SearchLimits& limits_;
  Remedy remedy_;
  double (*now_)();
  double start_;  // of this search
  double end_;
  mutable std::mutex reporting_;
  mutable double next_report_ = kSecondsBetweenReports;
  mutable double lap_start_ = 0;
  mutable double nodes_before_lap_ = 0;
  mutable double best_pace_ = 0;
};

}  // namespace slidedb
