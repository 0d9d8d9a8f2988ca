// Arrays of boards as a learning program wants them: numbered, expanded, and with their moves in
// columns. In an Error about one board, `details().index` is that of the board.
#pragma once

#include <span>

#include "query/request/request.hpp"

namespace slidedb {

// Writes the tiles of `board`, as the one at `index` of an array of boards.
void put_board(std::span<std::int16_t> tiles, std::size_t index, const Board& board,
               const Puzzle& puzzle);

// A column for each move: its direction's place in the option actions, or else in UDLR, and within
// that one for each length of a run.
class MoveColumns {
 public:
  // For boards with no longer side than that.
  MoveColumns(const Request& request, int longest_side);

  [[nodiscard]] int runs() const { return runs_; }
  [[nodiscard]] std::size_t size() const { return kMoves.size() * runs_; }
  [[nodiscard]] std::size_t of(Push push) const {
    return places_[number(push.move)] * runs_ + push.tiles - 1;
  }

 private:
  std::array<std::size_t, kMoves.size()> places_{0, 1, 2, 3};
  int runs_;
};
[[nodiscard]] int longest_side(std::span<const Board> boards);

// For each board and column, the board after that move and whether it is legal. One that is not
// leaves the board as it was. The boards have one shape.
void write_children(const Request& request, std::span<const Board> boards,
                    const MoveColumns& columns, std::span<std::int16_t> tiles,
                    std::span<bool> legal);

// Numbers the solvable boards from 0: by the blank's cell, and then in the lexicographic order of
// the tiles. Unlike the ranks within a file, that is the same however the puzzle is stored.
class BoardRanks {
 public:
  // Throws Error (bad_input) for a variant, and beyond 20 cells.
  explicit BoardRanks(const Puzzle& puzzle);

  [[nodiscard]] std::int64_t size() const { return orders_ * puzzle_.shape().cells(); }
  // These throw Error (bad_input) for an unsolvable board, or a rank that is out of range.
  void rank(std::span<const Board> boards, std::span<std::int64_t> ranks) const;
  void unrank(std::span<const std::int64_t> ranks, std::span<std::int16_t> tiles) const;
  // The distance of each rank.
  void write_distances(const Database& table, std::span<std::int8_t> distances,
                       const Work& work) const;

 private:
  template <class TileAt>
  [[nodiscard]] std::int64_t rank_of(const TileAt& tile_at) const;

  Puzzle puzzle_;
  std::int64_t orders_ = 1;  // of the tiles, for each cell of the blank
};

// For each board a random number from 0 up to 1, which depends on the seed and the board alone, and
// which it shares with its mirror images: those under the symmetries that keep the goal.
void draw_lots(const Puzzle& puzzle, std::uint64_t seed, std::span<const std::int16_t> tiles,
               std::span<double> lots);

}  // namespace slidedb
