// A short solution of any solvable board, by two beams: one from the board and one from the goal.
#pragma once

#include "base/machine.hpp"
#include "slidedb/quick.hpp"

namespace slidedb::quick {

// The measure of an effort. The exact searches that go first get parts of it.
[[nodiscard]] std::uint64_t nodes_for(int effort);

// Fills in `moves`, unless it has some that are fewer by `metric`. Also sets `timed_out`, and adds
// to `nodes`. The moves depend on the boards and the effort alone, unless the deadline passes: it
// then finishes within a fraction of a second, by a longer way. Throws Error (interrupted).
void search(const Board& board, const Board& goal, int effort, const SearchLimits& limits,
            const Machine& machine, QuickAnswer& answer);

// For an exact search that wants a bound: single-tile moves, from about so many `nodes` in all. It
// calls check(), which may throw, at each layer.
[[nodiscard]] Moves scout(const Board& board, const Board& goal, std::uint64_t nodes,
                          const Machine& machine, const std::function<void()>& check);

}  // namespace slidedb::quick
