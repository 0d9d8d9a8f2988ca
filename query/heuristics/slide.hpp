// Moves on Board::packed() words, for loops that know where the blank is.
#pragma once

#include <array>
#include <cstdint>
#include <span>

#include "slidedb/board.hpp"

namespace slidedb {

// A vertical move changes a tile's row, a horizontal one its column.
enum class Axis : std::uint8_t { vertical, horizontal };

constexpr int number(Axis axis) { return static_cast<int>(axis); }
constexpr Axis axis_of(Move move) { return static_cast<Axis>(number(move) / 2); }

constexpr Tile tile_at(std::uint64_t board, Cell cell) {
  return static_cast<Tile>(board >> (4 * number(cell)) & 15);
}

// A legal move of the blank, and the cell that it ends in.
struct Exit {
  Move move;
  Cell cell;
};

// One move as the tile sees it. Afterwards the blank is in `from`.
struct TileMove {
  std::uint64_t result;
  Tile tile;
  Cell from;
  Cell to;
  Axis axis;
};

constexpr TileMove slide(std::uint64_t board, Cell blank, Exit exit) {
  const Tile tile = tile_at(board, exit.cell);
  const std::uint64_t bits = number(tile);
  return {board ^ (bits << (4 * number(exit.cell))) ^ (bits << (4 * number(blank))), tile,
          exit.cell, blank, axis_of(exit.move)};
}

// Each cell's exits, in the order of Move.
class Exits {
 public:
  explicit Exits(Shape shape) {
    for (int cell = 0; cell < shape.cells(); ++cell) {
      for (const Move move : kMoves) {
        if (!shape.has_neighbour(to_cell(cell), move)) continue;
        exits_[cell][counts_[cell]++] = {move, shape.neighbour(to_cell(cell), move)};
      }
    }
  }

  [[nodiscard]] std::span<const Exit> from(Cell blank) const {
    return {exits_[number(blank)].data(), counts_[number(blank)]};
  }

 private:
  std::array<std::array<Exit, 4>, kMaxCells> exits_{};
  std::array<std::uint8_t, kMaxCells> counts_{};
};

}  // namespace slidedb
