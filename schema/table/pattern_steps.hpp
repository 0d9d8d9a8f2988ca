// A single-tile pattern's moves as three lookups, for searches that make millions of them: one for
// the placement, one for the block, and one for the state within it. The board must fit a word.
//
// They are the same for all patterns of one size. A placement's moves are worked out when it is
// first left, so a short search pays for few. Safe for any number of threads.
#pragma once

#include <atomic>
#include <vector>

#include "base/machine.hpp"
#include "schema/index/space.hpp"

namespace slidedb {

// For each twist in turn, where it takes each state of a block.
[[nodiscard]] std::vector<std::uint16_t> twisted_states(const OrderLayout& layout,
                                                        const Slides& slides);

class PatternSteps {
 public:
  // The blocks of a placement's odd plane are counted on from those of its even one.
  struct State {
    std::uint16_t placement;
    std::uint16_t block;
    std::uint16_t in_block;
  };
  // Where a move leads, and its slide's row of `block_steps_`, which is never 0.
  struct alignas(4) Exit {
    std::uint16_t placement;
    std::uint16_t slide_row;
  };
  // Two neighbouring cells, of which a move empties one and fills the other.
  enum class Border : std::uint8_t {};

  PatternSteps(const Space& space, const Slides& slides, const Machine& machine);

  [[nodiscard]] Border border(Cell a, Cell b) const { return borders_[number(a)][number(b)]; }
  [[nodiscard]] static State state(const Space& space, Position at);

  // Where the exit is kept, so that it can be fetched ahead.
  [[nodiscard]] std::atomic<Exit>& slot(State from, Border border) const {
    return static_cast<std::atomic<Exit>*>(
        exits_.get())[std::size_t{from.placement} * kBorders + static_cast<std::size_t>(border)];
  }
  [[nodiscard]] Exit exit(State from, const std::atomic<Exit>& slot) const {
    Exit found = slot.load(std::memory_order_relaxed);
    if (found.slide_row == 0) [[unlikely]] {
      find_exits(from);
      found = slot.load(std::memory_order_relaxed);
    }
    return found;
  }
  [[nodiscard]] State after(State from, Exit exit) const {
    const BlockStep step = block_steps_[std::size_t{exit.slide_row} + from.block];
    return {exit.placement, step.block, twisted_[std::size_t{step.twist_row} + from.in_block]};
  }
  [[nodiscard]] Rank rank(State state) const {
    return Rank{state.placement * placement_states_ + state.block * block_states_ + state.in_block};
  }

 private:
  static constexpr std::size_t kBorders = 24;  // 4x4 has the most
  struct BlockStep {
    std::uint16_t block;
    std::uint16_t twist_row;
  };

  void find_exits(State state) const;
  [[nodiscard]] std::size_t row_of(Slide slide) const;

  std::shared_ptr<void> exits_;  // by placement, then border
  std::vector<BlockStep> block_steps_;
  std::vector<std::uint16_t> twisted_;
  std::uint64_t placement_states_;
  std::uint64_t block_states_;
  std::array<std::array<Border, kMaxCells>, kMaxCells> borders_{};
  Grid grid_;
  Space space_;
};

}  // namespace slidedb
