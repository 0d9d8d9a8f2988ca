// The part of slidedb/estimate.hpp that an audit of every state shares.
#pragma once

#include <functional>
#include <optional>

#include "base/machine.hpp"
#include "query/heuristics/pattern_sums.hpp"
#include "slidedb/estimate.hpp"

namespace slidedb {

using RateBoard = std::function<int(const Board&)>;

// Throws Error (bad_input) for a variant.
void require_ordinary_for_heuristic(const Puzzle& puzzle);

// The bound of the pattern databases with which `solver` would search, had it no complete table.
// Given a machine, it spends a byte on each of their entries, to be quick on very many boards.
// Throws Error (not_found) if there are none.
[[nodiscard]] RateBoard pattern_bound(const Solver& solver, const Puzzle& puzzle,
                                      const std::optional<Machine>& machine = std::nullopt);

// The terms that the sums of that bound are made of, in single-tile moves.
struct PatternParts {
  // Throws Error: not_found if there are no pattern databases; bad_input for mtm or a variant.
  PatternParts(const Solver& solver, const Puzzle& puzzle);

  Database patterns;
  PatternSums sums;
};

}  // namespace slidedb
