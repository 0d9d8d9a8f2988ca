#include "slidedb/board.hpp"

#include <fmt/core.h>

#include "slidedb/error.hpp"

namespace slidedb {
namespace {

constexpr std::string_view kDigits = "0123456789ABCDEF";

[[noreturn]] void reject_tiles(Shape shape, const std::string& cause) {
  throw Error(ErrorKind::bad_input, fmt::format("{}; list each of 0 to {} once (0 is the blank)",
                                                cause, shape.cells() - 1));
}

// Names the first tile that is out of range or repeated, and the first that is missing.
[[noreturn]] void reject_tile(Shape shape, std::span<const int> tiles, int offender) {
  std::uint32_t present = 0;
  int copies = 0;
  for (const int tile : tiles) {
    if (tile >= 0 && tile < shape.cells()) present |= 1U << tile;
    copies += tile == offender ? 1 : 0;
  }
  std::string fault = copies == 2 ? "appears twice" : fmt::format("appears {} times", copies);
  if (offender < 0 || offender >= shape.cells()) {
    fault = fmt::format("does not belong on a {} board", to_string(shape));
  }
  reject_tiles(shape, fmt::format("tile {} {} and tile {} is missing", offender, fault,
                                  std::countr_one(present)));
}

// A move swaps two cells' contents and takes the blank one step, so it keeps the parity of
// (inversions + the blank's row + the blank's column).
int invariant(const Board& board) {
  const Shape shape = board.shape();
  int parity = shape.row_of(board.blank()) + shape.column_of(board.blank());
  std::uint32_t odd_larger = 0;  // bit t: an odd number of the tiles so far are larger than t
  for (int cell = 0; cell < shape.cells(); ++cell) {
    const int tile = number(board.at(to_cell(cell)));
    parity += static_cast<int>(odd_larger >> tile & 1);
    odd_larger ^= (1U << tile) - 1;
  }
  return parity % 2;
}

}  // namespace

Shape::Shape(int rows, int columns) : rows_(rows), columns_(columns) {
  if (rows < 2 || columns < 2 || rows > kMaxCells / columns) {
    throw Error(ErrorKind::bad_input,
                fmt::format("a {}x{} board is not supported; use at least 2 rows and 2 columns, "
                            "and at most {} cells",
                            rows, columns, kMaxCells));
  }
  const std::uint32_t all = (1U << cells()) - 1;
  const std::uint32_t top_row = (1U << columns) - 1;
  const std::uint32_t left_column = all / top_row;
  exits_[number(Move::up)] = all & ~top_row;
  exits_[number(Move::down)] = all >> columns;
  exits_[number(Move::left)] = all & ~left_column;
  exits_[number(Move::right)] = all & ~(left_column << (columns - 1));
}

std::uint64_t Shape::arrangements() const {
  std::uint64_t product = 1;
  for (int factor = 2; factor <= cells(); ++factor) product *= factor;
  return product;
}

Board::Board(Shape shape, std::span<const int> tiles) : packed_(0), shape_(shape) {
  if (std::ssize(tiles) != shape.cells()) {
    reject_tiles(shape, fmt::format("a {} board has {} cells, but {} were given", to_string(shape),
                                    shape.cells(), tiles.size()));
  }
  std::uint32_t seen = 0;
  for (int cell = 0; cell < shape.cells(); ++cell) {
    const int tile = tiles[cell];
    if (tile < 0 || tile >= shape.cells() || (seen >> tile & 1) != 0) {
      reject_tile(shape, tiles, tile);
    }
    seen |= 1U << tile;
    packed_ |= static_cast<std::uint64_t>(tile) << shift(to_cell(cell));
  }
}

bool is_solvable(const Board& board, const Board& goal) {
  if (board.shape() != goal.shape()) {
    throw Error(ErrorKind::bad_input,
                fmt::format("the board is {} but the goal is {}; give both the same shape",
                            to_string(board.shape()), to_string(goal.shape())));
  }
  return invariant(board) == invariant(goal);
}

Board blank_first_goal(Shape shape) {
  constexpr std::uint64_t kCountingUp = 0xFEDCBA9876543210;
  return Board::from_packed(shape, kCountingUp & (~std::uint64_t{0} >> (64 - 4 * shape.cells())));
}

Board standard_goal(Shape shape) {
  return Board::from_packed(shape, blank_first_goal(shape).packed() >> 4);
}

Board snail_goal(Shape shape) {
  constexpr std::array kClockwise{Move::right, Move::down, Move::left, Move::up};
  std::vector<int> tiles(shape.cells());
  Cell cell{0};
  int turns = 0;
  const auto blocked = [&](Move move) {
    return !shape.has_neighbour(cell, move) || tiles[number(shape.neighbour(cell, move))] != 0;
  };
  for (int tile = 1; tile < shape.cells(); ++tile) {
    tiles[number(cell)] = tile;
    if (blocked(kClockwise[turns % 4])) ++turns;
    cell = shape.neighbour(cell, kClockwise[turns % 4]);
  }
  return {shape, tiles};
}

std::string to_string(Shape shape) {
  return {static_cast<char>('0' + shape.rows()), 'x', static_cast<char>('0' + shape.columns())};
}

std::string to_string(const Board& board) {
  std::string text;
  for (int cell = 0; cell < board.shape().cells(); ++cell) {
    if (cell > 0 && !board.shape().has_neighbour(to_cell(cell), Move::left)) text += '/';
    text += kDigits[number(board.at(to_cell(cell)))];
  }
  return text;
}

std::string to_string(const Moves& moves) {
  std::string text(moves.size(), ' ');
  for (std::size_t i = 0; i < moves.size(); ++i) text[i] = letter(moves[i]);
  return text;
}

std::string to_key(const Board& board) {
  std::string key(board.shape().cells(), ' ');
  for (int cell = 0; cell < board.shape().cells(); ++cell) {
    key[cell] = kDigits[number(board.at(to_cell(cell)))];
  }
  return key;
}

std::optional<Board> from_key(Shape shape, std::string_view key) {
  if (std::ssize(key) != shape.cells()) return std::nullopt;
  std::uint64_t packed = 0;
  std::uint32_t seen = 0;
  for (int cell = 0; cell < shape.cells(); ++cell) {
    const char digit = key[cell];
    const int tile = digit >= 'A' ? digit - 'A' + 10 : digit - '0';
    if (tile < 0 || tile >= shape.cells() || kDigits[tile] != digit) return std::nullopt;
    seen |= 1U << tile;
    packed |= static_cast<std::uint64_t>(tile) << (4 * cell);
  }
  if (seen != (1U << shape.cells()) - 1) return std::nullopt;
  return Board::from_packed(shape, packed);
}

}  // namespace slidedb
