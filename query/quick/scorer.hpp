// The sum that features.hpp defines, kept up move by move.
//
// A board is an array of squares, row by row, with two rings of walls so that no lookup needs a
// test. The same walls serve as the end of a row and the start of the next.
//
// A cell also has a *place*, its number in rows of twice the length. So the difference between two
// places tells an offset.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <span>
#include <vector>

#include "query/quick/features.hpp"

namespace slidedb::quick {

struct Square {
  std::int16_t home;           // the place of the home of the tile that stands here
  std::uint8_t heading;        // of what stands here
  std::uint8_t owner_heading;  // of what has its home here
};

// Weights, laid out for lookup.
struct WeightTables {
  WeightTables(std::span<const Weight> weights, Size size);
  [[nodiscard]] static const WeightTables& fitted(Size size);

  template <class Item>
  using ByHeading = std::array<Item, std::bit_ceil(unsigned{kHeadings})>;
  using ByBlock = std::array<std::array<Weight, block_codes(0)>, kBlocks.size()>;
  // By a tile's heading, the way to the other, and the other's heading. `near` is what the tile
  // weighs more than the blank would in its place.
  alignas(64) std::array<std::array<ByHeading<std::int16_t>, kAround.size()>, kBlankHeading> near{};
  std::array<std::array<ByHeading<Weight>, kTouching>, kBlankHeading> destined{};
  ByBlock blocks{};
  ByBlock home_blocks{};
  std::array<std::array<int, kMaxSide>, kMaxSide> tile{};  // by the lengths of its offset
  std::vector<Weight> by_feature;
};

class Scorer {
 public:
  // `weights` are for the size of that shape.
  Scorer(const WeightTables& weights, Shape shape);

  [[nodiscard]] int squares() const { return static_cast<int>(places_.size()); }
  [[nodiscard]] int square_of(Cell cell) const {
    return (shape_.row_of(cell) + kReach) * stride_ + shape_.column_of(cell) + kReach;
  }
  [[nodiscard]] int step(Move move) const { return steps_[number(move)]; }
  [[nodiscard]] int step(int around) const { return steps_[around]; }
  // The square of the home of the tile at square `at`.
  [[nodiscard]] int home(const Square* board, int at) const { return squares_[board[at].home]; }

  // Writes squares() squares. Cells that are `settled` become walls.
  void lay_out(const Scramble& scramble, const std::vector<bool>& settled, Square* board) const;

  // The part of change() that comes from the length of the way of the tile that moves.
  [[nodiscard]] int pull(const Square* board, int blank, Move move) const {
    const int from = blank + step(move);
    if (board[from].heading == kBlankHeading) return 0;
    return course(board[from], blank).weight - course(board[from], from).weight;
  }

  // What `kMove` would add to the score. It must not lead into a wall.
  template <Move kMove>
  [[nodiscard, gnu::always_inline]] int change(const Square* board, int blank) const {
    constexpr int kWay = number(kMove);
    const int from = blank + steps_[kWay];
    const Square tile = board[from];
    const int before = tile.heading;
    const int after = course(tile, blank).heading;
    int sum = course(tile, blank).weight - course(tile, from).weight;

    // From the upper or left one of the two squares. The tile has left, and not yet arrived.
    constexpr Offset kTo = kWay % 2 == 0 ? kAround[kWay ^ 1] : Offset{0, 0};
    constexpr Offset kFrom = kWay % 2 == 0 ? Offset{0, 0} : kAround[kWay];
    const Square* const corner = board + std::min(blank, from);
    const auto heading_at = [&](int down, int right) __attribute__((always_inline)) {
      return Offset{down, right} == kFrom ? kBlankHeading : corner[down * stride_ + right].heading;
    };
    const auto* const near_before = weights_.near[before].data();
    const auto* const near_after = weights_.near[after].data();
#pragma GCC unroll 24
    for (std::size_t way = 0; way < kAround.size(); ++way) {
      const auto [down, right] = kAround[way];
      sum += near_after[way][heading_at(kTo.down + down, kTo.right + right)] -
             near_before[way][heading_at(kFrom.down + down, kFrom.right + right)];
    }
    sum += blocks_change<kFrom, kTo>(weights_.blocks, heading_at, before, after);
    if (before != after) sum += change_at_home(board + home(board, from), before, after);
    return small_ ? sum + passings_change(board, blank, kMove) : sum;
  }

  void play(Square* board, int blank, Move move) const {
    Square& from = board[blank + step(move)];
    const int heading = course(from, blank).heading;
    board[squares_[from.home]].owner_heading = heading;
    board[blank].heading = heading;
    from.heading = kBlankHeading;
    std::swap(board[blank].home, from.home);
  }

 private:
  struct Course {
    int weight;
    int heading;
  };
  struct Spot {
    int square;
    int passing_row;
  };

  [[nodiscard]] Spot spot(int square) const {
    return {square, places_[square] * static_cast<int>(courses_.size())};
  }
  [[nodiscard]] int place_of(Offset offset) const {
    return offset.down * 2 * shape_.columns() + offset.right;
  }
  // Of `tile`, if it stood at square `at`.
  [[nodiscard]] const Course& course(Square tile, int at) const {
    return courses_[courses_.size() / 2 + tile.home - places_[at]];
  }

  // A tile with heading `before` leaves kFrom, and arrives at kTo with `after`. This is for the
  // kinds of block from kBlock on.
  template <Offset kFrom, Offset kTo, std::size_t kBlock = 0, class HeadingAt>
  [[nodiscard, gnu::always_inline]] static int blocks_change(const WeightTables::ByBlock& weights,
                                                             const HeadingAt& heading_at,
                                                             int before, int after) {
    constexpr int kRows = kBlocks[kBlock].down;
    constexpr int kColumns = kBlocks[kBlock].right;
    const int leaving = kBearingOf[before] - kBearingOf[kBlankHeading];
    const int arriving = kBearingOf[after] - kBearingOf[kBlankHeading];
    int sum = 0;
#pragma GCC unroll 4
    for (int top = 1 - kRows; top <= kFrom.down + kTo.down; ++top) {
#pragma GCC unroll 4
      for (int left = 1 - kColumns; left <= kFrom.right + kTo.right; ++left) {
        int code = 0;  // with blanks in both
        int from_digit = 0;
        int to_digit = 0;
#pragma GCC unroll 4
        for (int cell = 0; cell < kRows * kColumns; ++cell) {
          const Offset at{top + cell / kColumns, left + cell % kColumns};
          code = code * kBearings +
                 kBearingOf[at == kTo ? kBlankHeading : heading_at(at.down, at.right)];
          from_digit = from_digit * kBearings + int{at == kFrom};
          to_digit = to_digit * kBearings + int{at == kTo};
        }
        sum += weights[kBlock][code + arriving * to_digit] -
               weights[kBlock][code + leaving * from_digit];
      }
    }
    if constexpr (kBlock + 1 < kBlocks.size())
      sum += blocks_change<kFrom, kTo, kBlock + 1>(weights, heading_at, before, after);
    return sum;
  }

  [[nodiscard]] int change_at_home(const Square* home, int before, int after) const {
    const auto heading_at = [&](int down, int right) __attribute__((always_inline)) {
      return home[down * stride_ + right].owner_heading;
    };
    int sum = 0;
#pragma GCC unroll 8
    for (int way = 0; way < kTouching; ++way) {
      const int other = heading_at(kAround[way].down, kAround[way].right);
      sum += weights_.destined[after][way][other] - weights_.destined[before][way][other];
    }
    if (!small_ || kBearingOf[before] == kBearingOf[after]) return sum;
    return sum + blocks_change<Offset{}, Offset{}>(weights_.home_blocks, heading_at, before, after);
  }

  [[nodiscard]] int passings_change(const Square* board, int blank, Move move) const {
    const int from = blank + step(move);
    // A step up or left is a step down or right undone.
    const int start = std::min(blank, from);
    const std::vector<std::int16_t>& steps = passing_steps_[number(move) / 2];
    const std::int16_t* const own =
        steps.data() + steps.size() / 2 + spot(start).passing_row + board[from].home;
    const auto with = [&](Spot other) {
      return own[-other.passing_row - board[other.square].home];
    };
    int sum = -with(spot(from)) - with(spot(blank));
#pragma GCC unroll 4
    for (const Spot other : spots_) sum += with(other);
    return start == from ? sum : -sum;
  }
  void weigh_passings();

  const WeightTables& weights_;
  Shape shape_;
  bool small_;
  int stride_;
  std::array<int, kTouching> steps_{};
  std::vector<Course> courses_;  // by offset, with none in the middle
  std::vector<int> places_;      // by square
  std::vector<int> squares_;     // by place
  // What a tile's step down, or right, adds to its passing with another: by the difference between
  // their passing rows, plus that between their homes, with none in the middle.
  std::array<std::vector<std::int16_t>, 2> passing_steps_;
  std::vector<Spot> spots_;  // of all cells of a small board
};

}  // namespace slidedb::quick
