// What the library needs of boards beyond slidedb/board.hpp: making them, naming goals, and text.
#pragma once

#include <algorithm>
#include <array>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "slidedb/board.hpp"

namespace slidedb {

// A board of any size, made without allocating if it fits a word. Calls
// tile_for(cell) once for each cell, in order. It must give each tile once.
template <class TileFor>
[[nodiscard]] Board fill_board(Shape shape, TileFor tile_for) {
  if (shape.fits_word()) {
    WordBoard packed;
    for (int cell = 0; cell < shape.cells(); ++cell) {
      packed.put(to_cell(cell), tile_for(to_cell(cell)));
    }
    return to_board(shape, packed);
  }
  std::vector<int> tiles(shape.cells());
  for (int cell = 0; cell < shape.cells(); ++cell) tiles[cell] = number(tile_for(to_cell(cell)));
  return {shape, tiles};
}

struct NamedGoal {
  std::string_view name;
  Board (*make)(Shape);
};

inline constexpr std::array<NamedGoal, 3> kNamedGoals{
    {{"standard", standard_goal}, {"blank-first", blank_first_goal}, {"snail", snail_goal}}};

// What parse_goal() takes for it, as one word: its name, or else its key.
[[nodiscard]] std::string goal_name(const Board& goal);

// Appends to_string(board), without its temporary. `decimal` writes a board of any size as the
// large ones are: `8 2 0/4 6 1/3 7 5`.
void append_board(std::string& out, const Board& board, bool decimal = false);

// The moves that undo `moves`.
[[nodiscard]] inline Moves undone(std::span<const Move> moves) {
  Moves result(moves.size());
  std::transform(moves.rbegin(), moves.rend(), result.begin(), opposite);
  return result;
}

}  // namespace slidedb
