// Manhattan distance along one axis, plus two moves for each tile that must step out of its goal
// line to let others pass (Hansson, Mayer and Yung, 1992).
//
// The tiles that can stay in a line are a longest subsequence already in goal order. Counting
// reversed pairs instead would overestimate: 3 2 1 has three pairs, but only two tiles must leave.
#pragma once

#include <array>
#include <cstdint>

#include "query/heuristics/cell_sum.hpp"
#include "query/heuristics/lines.hpp"

namespace slidedb {

class LinearConflict {
 public:
  using Memo = int;

  LinearConflict(const Board& goal, Axis axis);

  [[nodiscard]] Memo start(std::uint64_t board) const {
    int leavers = 0;
    for (int line = 0; line < count_; ++line) leavers += must_leave(board, line);
    return distance_.start(board) + 2 * leavers;
  }

  // Only the conflicts of the tile's own goal line can change, and only if it enters or leaves it.
  [[nodiscard]] Memo after(Memo before, const TileMove& slide) const {
    const int moved = distance_.after(before, slide);
    const int home = home_line_[number(slide.tile)];
    const bool enters = line_of_[number(slide.to)] == home;
    if (!enters && line_of_[number(slide.from)] != home) return moved;
    const std::uint64_t bits = number(slide.tile);
    const std::uint64_t previous =
        slide.result ^ (bits << (4 * number(slide.to))) ^ (bits << (4 * number(slide.from)));
    return moved + 2 * (must_leave(slide.result, home) - must_leave(previous, home));
  }

  [[nodiscard]] static int value(Memo memo) { return memo; }

 private:
  // Patience sorting, with the piles' tops as bits. Each tile that covers a pile, where it might
  // have started one, leaves the longest rising subsequence one shorter than the line's tiles.
  [[nodiscard]] int must_leave(std::uint64_t board, int line) const {
    const auto& place_bit = place_bits_[line];
    board >>= line * line_shift_;
    unsigned tops = 0;
    int leavers = 0;
    for (int place = 0; place < length_; ++place, board >>= place_shift_) {
      const unsigned bit = place_bit[board & 15];
      const unsigned higher = tops & -bit;
      tops = (tops ^ (higher & -higher)) | bit;
      leavers += higher != 0 ? 1 : 0;
    }
    return leavers;
  }

  CellSum<int> distance_;
  int count_ = 0;
  int length_ = 0;
  int line_shift_ = 0;   // bits from a line's first cell to the next line's
  int place_shift_ = 0;  // bits from a cell to the next of its line
  std::array<std::uint8_t, kMaxCells> line_of_{};    // by cell
  std::array<std::uint8_t, kMaxCells> home_line_{};  // by tile
  // By line and tile: the bit of the tile's place, or 0 if it belongs to another line.
  std::array<std::array<std::uint8_t, kMaxCells>, kMaxCells / 2> place_bits_{};
};

}  // namespace slidedb
