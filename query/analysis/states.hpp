// Every state with its distance and next move, streamed.
#pragma once

#include <functional>
#include <optional>
#include <span>

#include "query/analysis/layers.hpp"

namespace slidedb {

struct SolvedState {
  Board board;
  int distance = 0;
  std::optional<Move> next_move{};  // empty at the goal
};

// Gives each state at these distances once, in groups, on the calling thread. The order is the same
// on every run with one file.
void stream_states(const Tablebase& table, DistanceRange distances, const ProgressFn& progress,
                   const std::function<void(std::span<const SolvedState>)>& take);

}  // namespace slidedb
