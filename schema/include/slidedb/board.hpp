// The vocabulary: cells, tiles, moves, shapes and boards. All are small values, safe to copy and
// to share between threads. A Shape or Board that exists is well formed.
#pragma once

#include <array>
#include <bit>
#include <compare>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace slidedb {

inline constexpr int kMaxCells = 16;

enum class Cell : std::uint8_t {};  ///< A place on the board, counted row by row from 0.
enum class Tile : std::uint8_t {};  ///< What stands in a cell.
inline constexpr Tile kBlank{0};

constexpr int number(Cell cell) { return static_cast<int>(cell); }
constexpr int number(Tile tile) { return static_cast<int>(tile); }
constexpr Cell to_cell(int index) { return static_cast<Cell>(index); }
constexpr Tile to_tile(int index) { return static_cast<Tile>(index); }

/// The way that the blank goes. Among equally good moves, the first in this order is chosen.
enum class Move : std::uint8_t { up, down, left, right };
using Moves = std::vector<Move>;
inline constexpr std::array kMoves{Move::up, Move::down, Move::left, Move::right};

constexpr int number(Move move) { return static_cast<int>(move); }
constexpr Move opposite(Move move) { return static_cast<Move>(number(move) ^ 1); }
constexpr char letter(Move move) { return "UDLR"[number(move)]; }

/// Rows by columns: both at least 2, and at most 16 cells.
class Shape {
 public:
  /// Throws Error (bad_input) outside those bounds.
  Shape(int rows, int columns);

  [[nodiscard]] int rows() const { return rows_; }
  [[nodiscard]] int columns() const { return columns_; }
  [[nodiscard]] int cells() const { return rows_ * columns_; }
  [[nodiscard]] int row_of(Cell cell) const { return number(cell) / columns_; }
  [[nodiscard]] int column_of(Cell cell) const { return number(cell) % columns_; }
  [[nodiscard]] Cell cell(int row, int column) const { return to_cell(row * columns_ + column); }
  [[nodiscard]] Shape transposed() const { return {columns_, rows_}; }

  /// Whether there is a cell on that side of `cell`.
  [[nodiscard]] bool has_neighbour(Cell cell, Move move) const {
    return (exits_[number(move)] >> number(cell) & 1) != 0;
  }
  /// The cell on that side. Requires has_neighbour().
  [[nodiscard]] Cell neighbour(Cell cell, Move move) const {
    const int stride = number(move) < 2 ? columns_ : 1;
    return to_cell(number(cell) + (number(move) % 2 == 0 ? -stride : stride));
  }

  /// Every way to fill the cells, and the half of them that can reach any given goal.
  [[nodiscard]] std::uint64_t arrangements() const;
  [[nodiscard]] std::uint64_t states() const { return arrangements() / 2; }

  friend auto operator<=>(const Shape&, const Shape&) = default;

 private:
  std::uint8_t rows_;
  std::uint8_t columns_;
  std::array<std::uint16_t, 4> exits_{};  // for each move, the cells that it can start from
};

/// Each of the tiles 0 to cells - 1 in one cell of a shape. Tile 0 is the blank.
class Board {
 public:
  /// `tiles` lists the cells row by row. Throws Error (bad_input), naming the offending tile,
  /// unless it holds each tile once.
  Board(Shape shape, std::span<const int> tiles);

  /// The inverse of packed(). Checks nothing: `packed` must hold each tile once.
  static Board from_packed(Shape shape, std::uint64_t packed) { return {shape, packed}; }

  [[nodiscard]] Shape shape() const { return shape_; }
  /// Cell i's tile in bits 4i to 4i + 3.
  [[nodiscard]] std::uint64_t packed() const { return packed_; }
  [[nodiscard]] Tile at(Cell cell) const { return static_cast<Tile>(packed_ >> shift(cell) & 15); }
  [[nodiscard]] Cell blank() const { return cell_of(kBlank); }
  [[nodiscard]] Cell cell_of(Tile tile) const {
    // Subtracting 1 from every nibble borrows first at the lowest nibble that is zero.
    constexpr std::uint64_t kOnes = 0x1111111111111111;
    const std::uint64_t differences = packed_ ^ (kOnes * number(tile));
    return to_cell(std::countr_zero((differences - kOnes) & ~differences & (kOnes << 3)) / 4);
  }

  [[nodiscard]] bool can_move(Move move) const { return shape_.has_neighbour(blank(), move); }
  /// The tile that `move` slides, and the board after it. Both require can_move().
  [[nodiscard]] Tile tile_moved_by(Move move) const { return at(shape_.neighbour(blank(), move)); }
  [[nodiscard]] Board moved(Move move) const {
    const Cell gap = blank();
    return swapped(gap, shape_.neighbour(gap, move));
  }
  /// The board with the contents of two cells exchanged.
  [[nodiscard]] Board swapped(Cell a, Cell b) const {
    const std::uint64_t difference = number(at(a)) ^ number(at(b));
    return {shape_, packed_ ^ (difference << shift(a)) ^ (difference << shift(b))};
  }

  friend bool operator==(const Board&, const Board&) = default;

 private:
  Board(Shape shape, std::uint64_t packed) : packed_(packed), shape_(shape) {}
  static int shift(Cell cell) { return 4 * number(cell); }

  std::uint64_t packed_;
  Shape shape_;
};

/// Whether `board` can reach `goal`, decided by parity. Throws Error (bad_input) if their shapes
/// differ.
[[nodiscard]] bool is_solvable(const Board& board, const Board& goal);

[[nodiscard]] Board standard_goal(Shape shape);     ///< `123/450`
[[nodiscard]] Board blank_first_goal(Shape shape);  ///< `012/345`
[[nodiscard]] Board snail_goal(Shape shape);        ///< A clockwise spiral: `123/804/765`

[[nodiscard]] std::string to_string(Shape shape);         ///< `2x3`
[[nodiscard]] std::string to_string(const Board& board);  ///< `412/503`
[[nodiscard]] std::string to_string(const Moves& moves);  ///< `LURRD`

/// The board as the SQL tables write it, `412503`, and back. from_key() is empty unless `key` is
/// exactly such a text for `shape`.
[[nodiscard]] std::string to_key(const Board& board);
[[nodiscard]] std::optional<Board> from_key(Shape shape, std::string_view key);

}  // namespace slidedb
