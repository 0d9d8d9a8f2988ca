#include "schema/puzzle/symmetry.hpp"

#include "schema/puzzle/boards.hpp"

namespace slidedb {

// Flip top for bottom if bit 0 is set, left for right if bit 1 is, then transpose if bit 2 is.
struct Symmetry::Orientation {
  static constexpr int kCount = 8;
  int bits;

  [[nodiscard]] bool flips_rows() const { return (bits & 1) != 0; }
  [[nodiscard]] bool flips_columns() const { return (bits & 2) != 0; }
  [[nodiscard]] bool transposes() const { return (bits & 4) != 0; }

  [[nodiscard]] Cell apply(Shape shape, int row, int column) const {
    if (flips_rows()) row = shape.rows() - 1 - row;
    if (flips_columns()) column = shape.columns() - 1 - column;
    return transposes() ? to_cell(column * shape.rows() + row) : shape.cell(row, column);
  }
  [[nodiscard]] Move apply(Move move) const {
    const bool vertical = move == Move::up || move == Move::down;
    if (vertical ? flips_rows() : flips_columns()) move = opposite(move);
    return transposes() ? kMoves[number(move) ^ 2] : move;
  }
  [[nodiscard]] bool joins(const Board& from, const Board& to) const {
    const Shape shape = from.shape();
    return shape.cells() == to.shape().cells() &&
           (transposes() ? shape.columns() : shape.rows()) == to.shape().rows() &&
           apply(shape, shape.row_of(from.blank()), shape.column_of(from.blank())) == to.blank();
  }
};

Board upright(const Board& goal) {
  const Shape shape = goal.shape();
  if (shape.columns() <= shape.rows()) return goal;
  const Shape turned = shape.transposed();
  return fill_board(turned, [&](Cell cell) {
    return goal.at(shape.cell(turned.column_of(cell), turned.row_of(cell)));
  });
}

Symmetry::Symmetry(const Board& outer_goal, const Board& inner_goal, Orientation orientation)
    : outer_shape_(outer_goal.shape()),
      inner_shape_(inner_goal.shape()),
      changes_nothing_(orientation.bits == 0 && outer_goal == inner_goal) {
  for (int row = 0; row < outer_shape_.rows(); ++row) {
    for (int column = 0; column < outer_shape_.columns(); ++column) {
      const Cell from = outer_shape_.cell(row, column);
      const Cell to = orientation.apply(outer_shape_, row, column);
      inner_cells_[number(from)] = to;
      outer_cells_[number(to)] = from;
      inner_tiles_[number(outer_goal.at(from))] = inner_goal.at(to);
      outer_tiles_[number(inner_goal.at(to))] = outer_goal.at(from);
    }
  }
  for (const Move move : kMoves) inner_moves_[number(move)] = orientation.apply(move);
}

std::vector<Symmetry> Symmetry::all(const Board& outer, const Board& inner, bool mirror) {
  std::vector<Symmetry> symmetries;
  for (Orientation orientation{0}; orientation.bits < Orientation::kCount; ++orientation.bits) {
    if (!orientation.joins(outer, inner)) continue;
    symmetries.push_back({outer, inner, orientation});
    if (!mirror) break;
  }
  return symmetries;
}

std::optional<Symmetry> Symmetry::between(const Board& outer, const Board& inner) {
  for (Orientation orientation{0}; orientation.bits < Orientation::kCount; ++orientation.bits) {
    if (orientation.joins(outer, inner)) return Symmetry(outer, inner, orientation);
  }
  return std::nullopt;
}

std::vector<Symmetry> Symmetry::of_board(const Board& outer, const Board& inner) {
  std::vector<Symmetry> symmetries;
  for (int cell = 0; cell < inner.shape().cells(); ++cell) {
    for (const Symmetry& symmetry : all(outer, inner.swapped(inner.blank(), to_cell(cell))))
      symmetries.push_back(symmetry);
  }
  return symmetries;
}

Board Symmetry::inner(const Board& board) const {
  if (changes_nothing_) return board;
  return fill_board(inner_shape_, [&](Cell cell) { return inner(board.at(outer(cell))); });
}

Board Symmetry::outer(const Board& board) const {
  return fill_board(outer_shape_, [&](Cell cell) { return outer(board.at(inner(cell))); });
}

}  // namespace slidedb
