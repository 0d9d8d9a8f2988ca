// The figures that describe a distribution, and the boards at its far end.
#pragma once

#include <cstdint>
#include <optional>
#include <vector>

#include "query/analysis/work.hpp"

namespace slidedb {

struct Summary {
  std::uint64_t states = 0;
  int max_distance = 0;
  double mean = 0;
  double median = 0;  // halfway between the middle two, if they differ
  double stddev = 0;  // of the whole population
};

[[nodiscard]] Summary summarize(const Distribution& distribution);

struct LayerShare {
  double cumulative = 0;           // the share of all states that are this near or nearer
  std::optional<double> growth{};  // this layer's size over that of the one before
};

[[nodiscard]] std::vector<LayerShare> layer_shares(const Distribution& distribution);

// Every board at the greatest distance, in text order.
[[nodiscard]] std::vector<Board> hardest_boards(const Tablebase& table, const Work& work = {});

// For each cell, the distribution of the states that have the blank there.
[[nodiscard]] std::vector<Distribution> distributions_by_blank(const Tablebase& table,
                                                               const Work& work);

}  // namespace slidedb
