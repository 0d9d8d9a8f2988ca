// One puzzle seen as another.
//
// Mirroring, turning or transposing a board, and renaming its tiles, changes no distance. So two
// goals are the same puzzle if one of the rectangle's symmetries takes the one's blank to the
// other's: the renaming then follows from the goals.
#pragma once

#include <array>
#include <optional>
#include <vector>

#include "slidedb/board.hpp"

namespace slidedb {

// The most cells of a board that has tables: they are pattern databases beyond kMaxCells.
inline constexpr int kMaxPatternCells = 25;
// The most for a table of every state, unless one is asked for, on a very large machine.
inline constexpr int kMaxPackedCells = 14;

// The goal in whose terms a table is numbered: `goal`, transposed if it is wider than tall.
[[nodiscard]] Board upright(const Board& goal);

// Maps boards and moves of an outer puzzle to those of an inner one, and back. One of the two must
// have at most kMaxPatternCells cells.
class Symmetry {
 public:
  // Every symmetry that takes goal `outer` to goal `inner`; and the first of those, which is the
  // identity or the plain transposition where that is one of them. Without `mirror`, all() has
  // only that first.
  [[nodiscard]] static std::vector<Symmetry> all(const Board& outer, const Board& inner,
                                                 bool mirror = true);
  [[nodiscard]] static std::optional<Symmetry> between(const Board& outer, const Board& inner);
  // Every symmetry of the board, each to `inner` with its blank moved to where that of `outer`
  // lands.
  [[nodiscard]] static std::vector<Symmetry> of_board(const Board& outer, const Board& inner);

  [[nodiscard]] Cell inner(Cell cell) const { return inner_cells_[number(cell)]; }
  [[nodiscard]] Tile inner(Tile tile) const { return inner_tiles_[number(tile)]; }
  [[nodiscard]] Move inner(Move move) const { return inner_moves_[number(move)]; }
  [[nodiscard]] Board inner(const Board& board) const;

  [[nodiscard]] Cell outer(Cell cell) const { return outer_cells_[number(cell)]; }
  [[nodiscard]] Tile outer(Tile tile) const { return outer_tiles_[number(tile)]; }
  [[nodiscard]] Board outer(const Board& board) const;

  [[nodiscard]] std::array<Move, 4> inner_moves() const { return inner_moves_; }
  [[nodiscard]] bool keeps_moves() const { return inner_moves_ == kMoves; }

 private:
  struct Orientation;
  Symmetry(const Board& outer_goal, const Board& inner_goal, Orientation orientation);

  Shape outer_shape_;
  Shape inner_shape_;
  bool changes_nothing_;
  std::array<Cell, kMaxPatternCells> inner_cells_{};
  std::array<Cell, kMaxPatternCells> outer_cells_{};
  std::array<Tile, kMaxPatternCells> inner_tiles_{};
  std::array<Tile, kMaxPatternCells> outer_tiles_{};
  std::array<Move, 4> inner_moves_{};
};

}  // namespace slidedb
