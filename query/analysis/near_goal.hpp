// The boards near the goal of a puzzle that is too large for a complete table.
#pragma once

#include "slidedb/analysis.hpp"

namespace slidedb {

// Lists them by a plain search from the goal, and gives those at `distances`: the nearest first, in
// groups. Throws Error (limit), soon, if they are too many.
void stream_near_goal(const Puzzle& puzzle, DistanceRange distances,
                      const std::function<void(std::span<const SolvedState>)>& take,
                      const Work& work);

}  // namespace slidedb
