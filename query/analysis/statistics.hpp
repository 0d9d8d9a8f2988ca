// All that `slidedb stats` and /api/stats say about one database.
#pragma once

#include <vector>

#include "query/analysis/paths.hpp"
#include "query/analysis/summary.hpp"

namespace slidedb {

struct StatisticsOptions {
  bool paths = false;
  bool by_blank = false;
  Work work{};
};

// Pattern databases fill `patterns` alone, and the other storages all but that.
struct Statistics {
  Board goal;
  Distribution distribution{};
  std::vector<Board> hardest{};
  std::vector<PathCounts> paths{};       // by distance, if asked for
  std::vector<Distribution> by_blank{};  // by cell, if asked for
  std::vector<PatternInfo> patterns{};
};

// Takes no scan unless an option asks for one. Pattern databases are described in terms of the
// file's own goal. Throws Error: not_found unless the file serves `goal`; bad_input if an option
// needs every state and the file holds patterns.
[[nodiscard]] Statistics statistics_of(const Database& database, const Board& goal,
                                       const StatisticsOptions& options = {});

}  // namespace slidedb
