// Every arrangement of a shape, in an order that a seed shuffles.
//
// A sample is the first boards in this order that qualify. They can be found by walking the order,
// or by asking each qualifying board for its position, and both ways give the same sample. Only
// 64-bit integer arithmetic is used, so every compiler gives the same order. It must never change:
// users publish seeds.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <unordered_set>

#include "base/random.hpp"
#include "query/variant/solvable_boards.hpp"
#include "slidedb/puzzle.hpp"

namespace slidedb {

// The numbers below a count, in such an order.
class IndexShuffle {
 public:
  IndexShuffle(std::uint64_t count, std::uint64_t seed);

  // Positions run from 0 to size() - 1, which is below 2^46 for any shape. Some hold no number.
  [[nodiscard]] std::uint64_t size() const { return std::uint64_t{1} << (2 * half_bits_); }
  [[nodiscard]] std::optional<std::uint64_t> at(std::uint64_t position) const;
  [[nodiscard]] std::uint64_t position_of(std::uint64_t index) const;

 private:
  [[nodiscard]] std::uint64_t half_mask() const { return (std::uint64_t{1} << half_bits_) - 1; }

  std::uint64_t count_;
  int half_bits_;
  std::array<std::uint64_t, 8> round_keys_{};
};

class Shuffle {
 public:
  Shuffle(Shape shape, std::uint64_t seed) : shape_(shape), indices_(shape.arrangements(), seed) {}

  [[nodiscard]] std::uint64_t size() const { return indices_.size(); }
  [[nodiscard]] std::optional<WordBoard> word_at(std::uint64_t position) const;
  [[nodiscard]] std::optional<Board> at(std::uint64_t position) const {
    const std::optional<WordBoard> word = word_at(position);
    return word ? std::optional(to_board(shape_, *word)) : std::nullopt;
  }
  [[nodiscard]] std::uint64_t position_of(const Board& board) const;

 private:
  Shape shape_;
  IndexShuffle indices_;
};

// Walks a Shuffle, giving each board that can reach the goal once. On over 16 cells, the Shuffle of
// 4x4 gives the order of tiles 0 to 15, so no board comes twice, and the others go in at random.
// The boards of a variant are drawn afresh, and repeats are passed over.
class SolvableDraws {
 public:
  SolvableDraws(const Puzzle& puzzle, std::uint64_t seed);

  // Throws Error (limit) once every board has been drawn.
  Board next();

 private:
  Board filled_up(const Board& first_tiles);

  Board goal_;
  Shuffle shuffle_;
  Random random_;
  std::uint64_t position_ = 0;
  std::optional<variants::SolvableBoards> variant_;
  std::unordered_set<Board, Board::Hash> drawn_;  // of those
};

}  // namespace slidedb
