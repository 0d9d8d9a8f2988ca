// Many boards at once, for every front end. The scheduler picks between lookups, a scan of the
// whole table and searches, shares the threads out, keeps the order, reports progress and stops on
// request. No answer depends on the number of threads.
#pragma once

#include <functional>
#include <span>

#include "query/request/request.hpp"

namespace slidedb {

// What is left to do once a part has been answered, such as printing it. It may be empty.
using Delivery = std::function<void()>;

struct Workload {
  std::size_t count = 0;
  // The puzzle of a board, or null if its answer needs no solver. Boards of one puzzle should give
  // one pointer.
  std::function<const Puzzle*(std::size_t index)> puzzle;
  // Answers a part: a run of lookups, or one search. Several threads call it at once. Deliveries
  // are made one at a time, in order, and an exception is passed on in its turn.
  std::function<Delivery(std::size_t first, std::size_t end, const SearchLimits&)> answer;
};

// Throws Error (interrupted) once `request.limits.stop` is set.
void schedule(const Request& request, const Workload& workload);

// Fills in the distances of `boards` by one scan of the puzzle's table, and returns true, if that
// is quicker than looking each up. That of an unsolvable board is left as it was.
bool scan_distances(const Request& request, std::span<const Board> boards, const Puzzle& puzzle,
                    std::span<std::int32_t> distances);

// Arrays of boards, of any shapes. In an Error, `details().index` is that of the board.

void for_each_board(
    const Request& request, std::span<const Board> boards,
    const std::function<void(std::size_t index, const Puzzle&, const SearchLimits&)>& answer);

// -1 for an unsolvable board. Throws Error (limit) for one that the quick method leaves unproved.
void find_distances(const Request& request, std::span<const Board> boards,
                    std::span<std::int32_t> distances);

// The same, and calls `found` for every move that leads nearer, from several threads at once.
void find_optimal_moves(const Request& request, std::span<const Board> boards,
                        std::span<std::int32_t> distances,
                        const std::function<void(std::size_t index, Push)>& found);

// Request::bounds(). Both are -1 for an unsolvable board.
void find_bounds(const Request& request, std::span<const Board> boards,
                 std::span<std::int32_t> lower, std::span<std::int32_t> upper);

// By the option heuristic.
void find_estimates(const Request& request, std::span<const Board> boards,
                    std::span<std::int32_t> estimates);

}  // namespace slidedb
