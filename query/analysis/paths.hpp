// How many shortest solutions the boards have.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "query/analysis/work.hpp"

namespace slidedb {

// About a set of boards. The goal counts as having no solution.
struct PathCounts {
  std::uint64_t optimal_solutions = 0;
  std::uint64_t most_solutions = 0;    // of one board
  std::optional<Board> most_solved{};  // the first such board in text order
  std::uint64_t dead_ends = 0;         // boards from which every move leads nearer

  PathCounts& operator+=(const PathCounts& other);
};

// The counts of each distance. Keeps a number for every state, and throws Error (limit) at once if
// they would not fit in memory.
[[nodiscard]] std::vector<PathCounts> count_paths(const Tablebase& table, const Work& work);

[[nodiscard]] PathCounts total_of(const std::vector<PathCounts>& layers);

}  // namespace slidedb
