// The goals that have names.
#pragma once

#include <array>
#include <optional>
#include <string_view>

#include "slidedb/board.hpp"

namespace slidedb {

struct NamedGoal {
  std::string_view name;
  Board (*make)(Shape);
};

inline constexpr std::array<NamedGoal, 3> kNamedGoals{
    {{"standard", standard_goal}, {"blank-first", blank_first_goal}, {"snail", snail_goal}}};

// What to give --goal for it: its name, or else its key.
[[nodiscard]] inline std::string goal_name(const Board& goal) {
  for (const NamedGoal& named : kNamedGoals) {
    if (named.make(goal.shape()) == goal) return std::string(named.name);
  }
  return to_key(goal);
}

// The shape of a goal that is written out, `hint` serving a flat list of its size. Empty for a
// name, or for a flat list whose shape is open. Throws Error (bad_input) if it is no goal at all.
[[nodiscard]] std::optional<Shape> shape_of_goal(std::string_view text, std::optional<Shape> hint);

}  // namespace slidedb
