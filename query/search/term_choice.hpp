// Chooses the terms and packings (detours.hpp) that suit one board.
//
// Tables give far more terms than a search can afford to read, and which of them prune depends on
// the board. So all are tried on a sample of the boards that the search has met so far.
#pragma once

#include "query/search/detours.hpp"
#include "query/search/need_sample.hpp"

namespace slidedb {

// The first sums that there is room for.
[[nodiscard]] Choice first_sums(const PatternSums& all);

// Those that leave the least work below the boards of `sample`. It calls check(), which may throw,
// now and then.
[[nodiscard]] Choice best_packings(const PatternSums& all, const NeedSample& sample,
                                   const Machine& machine, const std::function<void()>& check);

}  // namespace slidedb
