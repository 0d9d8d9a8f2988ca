// A board together with its goal. Tiles have no names here, only homes: the cells that the goal
// gives them. So every goal is alike, and any two boards of a shape make a puzzle.
#pragma once

#include <algorithm>
#include <span>
#include <utility>
#include <vector>

#include "query/heuristics/large_board.hpp"
#include "schema/puzzle/boards.hpp"

namespace slidedb::quick {

// How far a tile has to go.
struct Offset {
  int down;
  int right;

  friend constexpr bool operator==(Offset, Offset) = default;
  friend constexpr Offset operator-(Offset a, Offset b) {
    return {a.down - b.down, a.right - b.right};
  }
};

class Scramble {
 public:
  // `board` must be able to reach `goal`.
  Scramble(const Board& board, const Board& goal)
      : Scramble(board.shape(), board.blank(), homes_of(board, goal)) {}
  // `homes` are by cell.
  Scramble(Shape shape, Cell blank, std::vector<Cell> homes)
      : shape_(shape), blank_(blank), homes_(std::move(homes)), places_(homes_) {
    for (int cell = 0; cell < shape_.cells(); ++cell) places_[number(homes_[cell])] = to_cell(cell);
  }

  [[nodiscard]] Shape shape() const { return shape_; }
  [[nodiscard]] Cell blank() const { return blank_; }
  [[nodiscard]] Cell blank_home() const { return home(blank_); }
  // The home of what stands in `cell`, and where that stands whose home is `home`.
  [[nodiscard]] Cell home(Cell cell) const { return homes_[number(cell)]; }
  [[nodiscard]] Cell place(Cell home) const { return places_[number(home)]; }
  [[nodiscard]] Offset offset(Cell cell) const {
    return {shape_.row_of(home(cell)) - shape_.row_of(cell),
            shape_.column_of(home(cell)) - shape_.column_of(cell)};
  }
  [[nodiscard]] bool is_solved() const { return std::ranges::is_sorted(homes_); }
  [[nodiscard]] int manhattan_distance() const;
  // The same puzzle, from the goal.
  [[nodiscard]] Scramble inverse() const { return {shape_, blank_home(), places_}; }
  // The rectangle that has the blank and all that is out of place, with a rim of one cell.
  [[nodiscard]] Scramble cropped() const;

  // Requires shape().has_neighbour(blank(), move).
  void play(Move move) {
    const Cell from = shape_.neighbour(blank_, move);
    std::swap(places_[number(home(blank_))], places_[number(home(from))]);
    std::swap(homes_[number(blank_)], homes_[number(from)]);
    blank_ = from;
  }
  void play(std::span<const Move> moves) {
    for (const Move move : moves) play(move);
  }

 private:
  static std::vector<Cell> homes_of(const Board& board, const Board& goal);

  Shape shape_;
  Cell blank_;
  std::vector<Cell> homes_;
  std::vector<Cell> places_;
};

}  // namespace slidedb::quick
