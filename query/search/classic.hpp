// BFS, A* and IDA*: the searches that need no database.
#pragma once

#include <string_view>

#include "slidedb/database.hpp"

namespace slidedb {

// Throws Error (bad_input) if `heuristic` is unknown or can overestimate. Empty means the best.
void require_admissible(std::string_view heuristic);

// A shortest solution of a solvable board by Method::bfs, astar or idastar. Throws Error (limit)
// with the lower bound proved so far.
[[nodiscard]] Answer classic_search(const Board& board, const Board& goal, Method method,
                                    std::string_view heuristic, const SearchLimits& limits);

}  // namespace slidedb
