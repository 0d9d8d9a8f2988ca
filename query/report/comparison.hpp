// Several heuristics, or several policies, side by side. All were audited on the same boards.
#pragma once

#include <optional>
#include <span>
#include <string>

#include "slidedb/audit.hpp"

namespace slidedb {

// How often the moves that a policy chooses lead nearer.
struct PolicyAudit {
  struct Counts {
    std::uint64_t states = 0;
    std::uint64_t optimal = 0;
    std::uint64_t illegal = 0;
    double by_chance = 0;  // how many random legal moves would be optimal

    [[nodiscard]] double share_of(double count) const {
      return count / static_cast<double>(states);
    }
  };

  std::string name;
  Puzzle puzzle;
  std::optional<std::uint64_t> seed{};  // if the boards were drawn
  Counts total{};
  std::vector<Counts> layers{};  // by distance
};

// The distances of the layers that have boards.
template <class Counts>
[[nodiscard]] std::vector<int> occupied(const std::vector<Counts>& layers) {
  std::vector<int> distances;
  for (int distance = 0; distance < std::ssize(layers); ++distance) {
    if (layers[distance].states > 0) distances.push_back(distance);
  }
  return distances;
}

// One table, with a row for each.
[[nodiscard]] std::string to_text(std::span<const Audit> several, bool decimal = false);
// The mean estimate and the share of optimal moves, against the distance.
[[nodiscard]] std::string comparison_chart(std::span<const Audit> several);

[[nodiscard]] std::string to_json(const PolicyAudit& audit);
// These have a row, or a point, for each distance.
[[nodiscard]] std::string to_csv(std::span<const PolicyAudit> several);
[[nodiscard]] std::string to_text(std::span<const PolicyAudit> several);
[[nodiscard]] std::string comparison_chart(std::span<const PolicyAudit> several);

}  // namespace slidedb
