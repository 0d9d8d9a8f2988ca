// The detours (detours.hpp) that every term needs, on some of the boards that a search has met.
#pragma once

#include <functional>

#include "query/heuristics/pattern_sums.hpp"

namespace slidedb {

struct NeedSample {
  using ByBoard = std::vector<std::uint8_t>;

  ByBoard spare;               // the detours that the search's bound left
  std::vector<ByBoard> needs;  // by term
};

// The `paths` lead from `board`, whose terms have those `distances`, to boards that a search within
// `bound` expanded. It calls check(), which may throw, now and then.
[[nodiscard]] NeedSample sample_needs(const PatternSums& all, const Board& board,
                                      const PatternSums::Distances& distances, int bound,
                                      std::span<const Moves> paths, const Machine& machine,
                                      const std::function<void()>& check);

}  // namespace slidedb
