// Reads one term (pattern_sums.hpp) for many boards at once.
//
// The boards lie in columns, one for each tile, so vector code ranks them. A stored bit is seldom
// in cache; each stage therefore asks for all that the next will read, and the waits overlap.
#pragma once

#include <array>
#include <span>
#include <vector>

#include "query/heuristics/pattern_sums.hpp"

namespace slidedb {

struct BoardColumns {
  static constexpr std::size_t kCapacity = 256;
  static constexpr std::size_t kLanes = 32;  // boards are ranked so many at a time
  using Column = std::array<std::uint8_t, kCapacity>;

  std::size_t size = 0;
  alignas(kLanes) std::array<Column, kMaxPatternCells> cells{};  // by tile, from the blank
};

// How a term's table sees a board. In its terms a cell is `origin + per_cell * cell + per_row *
// row`.
struct TermView {
  std::array<std::uint8_t, kCoreTiles> tiles;  // by label
  std::int16_t origin;
  std::int16_t per_cell;
  std::int16_t per_row;
  std::uint16_t row_factor;
};
struct TermStates;

class TermReader {
 public:
  TermReader(const PatternSums& sums, int term);

  // Makes reading faster from now on, at the price of having the table in memory.
  void load_table() { whole_ = table_->bits->whole(); }
  [[nodiscard]] bool is_loaded() const { return whole_ != nullptr; }

  // Adds each board's stored bit to its word of `bits`, as bit `place`.
  void read(const BoardColumns& boards, int place, std::uint32_t* bits) const;

 private:
  const Table* table_;
  const std::uint8_t* whole_ = nullptr;
  std::span<const std::uint32_t> order_ranks_;
  TermView view_{};
  void (*find_states_)(TermView view, const BoardColumns& boards, TermStates& states);
};

}  // namespace slidedb
