#include "query/search/deadline.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "slidedb/error.hpp"

namespace slidedb {

SearchLimits SearchLimits::started() const {
  SearchLimits running = *this;
  if (!started_at) running.started_at = this_machine(1).seconds();
  return running;
}

double SearchLimits::seconds_left() const {
  return started_at ? seconds - (this_machine(1).seconds() - *started_at) : seconds;
}

void Deadline::check(int lower_bound, std::uint64_t nodes, double likely_nodes) const {
  const ErrorDetails proved{.lower_bound = lower_bound, .nodes = nodes};
  if (limits_.stop != nullptr && limits_.stop->load(std::memory_order_relaxed)) {
    throw Error(ErrorKind::interrupted, "the search was stopped", Remedy::none, proved);
  }
  if (lower_bound > limits_.most_moves) {
    throw Error(ErrorKind::limit,
                fmt::format("the distance is at least {}, beyond the limit of {} moves",
                            lower_bound, limits_.most_moves),
                Remedy::none, proved);
  }
  if (nodes > limits_.nodes) {
    throw Error(ErrorKind::limit,
                fmt::format("the search passed its limit of {} nodes, having proved that the "
                            "distance is at least {}",
                            limits_.nodes, lower_bound),
                Remedy::use_quick, proved);
  }
  const double now = now_();
  if (now >= end_) {
    throw Error(ErrorKind::limit,
                fmt::format("the search reached its time limit of {:g} s, having proved that the "
                            "distance is at least {}",
                            limits_.seconds, lower_bound),
                remedy_, proved);
  }
  if (!limits_.progress) return;
  const double elapsed = now - start_;
  const std::unique_lock turn(reporting_, std::try_to_lock);
  if (!turn || elapsed < next_report_) return;
  next_report_ = elapsed + kSecondsBetweenReports;
  Progress progress{
      .stage = "searching", .done = nodes, .unit = "nodes", .lower_bound = lower_bound};
  const auto done = static_cast<double>(nodes);
  if (const double rate = pace(elapsed, done); rate > 0 && likely_nodes > done)
    progress.seconds_left = (likely_nodes - done) / rate;
  limits_.progress(progress);
}

// Nodes a second, in the best lap. The mean would count the time for reading or making tables,
// which will not be spent again.
double Deadline::pace(double elapsed, double nodes) const {
  if (const double lap = elapsed - lap_start_; lap >= kSecondsPerLap) {
    best_pace_ = std::max(best_pace_, (nodes - nodes_before_lap_) / lap);
    lap_start_ = elapsed;
    nodes_before_lap_ = nodes;
  }
  return std::max(best_pace_, nodes / elapsed);
}

}  // namespace slidedb
