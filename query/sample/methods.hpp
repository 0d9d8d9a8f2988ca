// The ways to draw a board at given distances without listing them all, each as Trials.
#pragma once

#include "query/sample/trials.hpp"

namespace slidedb {

struct DrawRequest {
  Puzzle puzzle;
  DistanceRange distances;
  std::uint64_t seed = 0;
  SearchLimits limits{};
  // They make the searches faster, and change no uniform draw.
  std::optional<Database> tables{};
};

// Uniform. Draws from all boards, and keeps those at the distances. Up to 16 cells, that is in the
// order of the seed's Shuffle.
[[nodiscard]] Trials rejection_trials(const DrawRequest& request);

// Uniform. Draws from all walks of those lengths, and keeps the one walk that stands for a board.
[[nodiscard]] Trials walk_trials(const DrawRequest& request);

// Up to 16 cells: rejection that keeps the boards at any of `distances`, which rise. It starts at
// that position of the Shuffle.
[[nodiscard]] Trials rejection_trials(const DrawRequest& request, std::span<const int> distances,
                                      std::uint64_t position);

// Whether walks are the faster, by a rule that reads only the puzzle and the distances.
[[nodiscard]] bool draws_by_walks(const DrawRequest& request);
[[nodiscard]] Trials uniform_trials(const DrawRequest& request);

// For a variant: one of the same two, with every distance from `solver`, which must outlive them.
[[nodiscard]] Trials variant_trials(const DrawRequest& request, const Solver& solver);

// Whether short draws at growing distances show that the time will not nearly do for `count`
// boards.
[[nodiscard]] bool is_out_of_reach(const DrawRequest& request, std::uint64_t count);

// Each distance is proved, but the boards lean to a high estimate. For one thread. Up to 16 cells
// it needs tables.
[[nodiscard]] Trials biased_trials(const DrawRequest& request);

}  // namespace slidedb
