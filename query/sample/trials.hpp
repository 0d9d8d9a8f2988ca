// The one loop behind every draw that does not list its boards: numbered trials, of which some give
// a board. The sample is the first such boards in the order of the numbers. So the threads and the
// clock decide only whether it is finished, never what is in it.
#pragma once

#include <functional>
#include <limits>
#include <optional>

#include "slidedb/sample.hpp"

namespace slidedb {

struct Trials {
  // Several threads call it at once. It may pass on the Error of a search that gave up.
  std::function<std::optional<SampledBoard>(std::uint64_t number)> run;
  std::uint64_t count = std::numeric_limits<std::uint64_t>::max();
  bool may_repeat = true;                                     // two of them can give the same board
  std::function<void(std::span<const SampledBoard>)> kept{};  // told of boards as they come
  double best_chance = 1;  // a trial is known to be no likelier than this to give one
};

struct TrialResults {
  std::vector<SampledBoard> boards;
  bool all_tried = false;
};

// The first `wanted` different boards. There are fewer if the trials or the time run out, or once
// the pace shows that the time will. With one thread, each trial runs once and in its turn.
[[nodiscard]] TrialResults run_trials(const Trials& trials, std::uint64_t wanted,
                                      const SearchLimits& limits);

// Throws Error (interrupted) if the caller has asked for that.
void stop_if_asked(const SearchLimits& limits);

}  // namespace slidedb
