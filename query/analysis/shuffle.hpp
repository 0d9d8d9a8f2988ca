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

#include "slidedb/board.hpp"

namespace slidedb {

// SplitMix64 (Steele, Lea and Flood, 2014). The standard distributions differ between libraries.
class Random {
 public:
  explicit Random(std::uint64_t seed) : state_(seed) {}

  static constexpr std::uint64_t mix(std::uint64_t bits) {
    bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9;
    bits = (bits ^ bits >> 27) * 0x94D049BB133111EB;
    return bits ^ bits >> 31;
  }
  std::uint64_t next() { return mix(state_ += 0x9E3779B97F4A7C15); }
  int below(int bound) { return static_cast<int>(next() % static_cast<std::uint64_t>(bound)); }

 private:
  std::uint64_t state_;
};

class Shuffle {
 public:
  Shuffle(Shape shape, std::uint64_t seed);

  // Positions run from 0 to size() - 1, which is below 2^46. Some hold no board.
  [[nodiscard]] std::uint64_t size() const { return std::uint64_t{1} << (2 * half_bits_); }
  [[nodiscard]] std::optional<Board> at(std::uint64_t position) const;
  [[nodiscard]] std::uint64_t position_of(const Board& board) const;

 private:
  [[nodiscard]] std::uint64_t half_mask() const { return (std::uint64_t{1} << half_bits_) - 1; }

  Shape shape_;
  std::uint64_t arrangements_;
  int half_bits_;
  std::array<std::uint64_t, 8> round_keys_{};
};

// Walks a Shuffle, giving each board that can reach the goal once.
class SolvableDraws {
 public:
  SolvableDraws(const Board& goal, std::uint64_t seed)
      : goal_(goal), shuffle_(goal.shape(), seed) {}

  // Throws Error (limit) once every board has been drawn.
  Board next();

 private:
  Board goal_;
  Shuffle shuffle_;
  std::uint64_t position_ = 0;
};

}  // namespace slidedb
