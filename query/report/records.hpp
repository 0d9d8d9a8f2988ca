// Statistics and audits as JSON, one line each, and as CSV, one row a distance.
#pragma once

#include <span>
#include <string>

#include "query/text/output/figures.hpp"
#include "slidedb/analysis.hpp"
#include "slidedb/audit.hpp"

namespace slidedb {

// The boards that can reach the goal, and all ways to place the tiles. For a variant, a sample does
// not tell the former, and the latter may be too many to count.
struct StateCounts {
  std::optional<Count> states{};
  std::optional<Count> arrangements{};
};
[[nodiscard]] StateCounts counts_of(const Statistics& statistics);

// `decimal` is as in append_board().
[[nodiscard]] std::string to_json(const Statistics& statistics, bool decimal = false);
[[nodiscard]] std::string to_json(const Audit& audit, bool decimal = false);

// With a header line.
[[nodiscard]] std::string to_csv(std::span<const Statistics> several, bool decimal = false);
[[nodiscard]] std::string to_csv(std::span<const Audit> several, bool decimal = false);

}  // namespace slidedb
