// What the kernel needs to know of each slide, worked out once before the search.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <iterator>

#include "schema/index/slides.hpp"

namespace slidedb {

using Word = std::uint64_t;

// Some of a chunk's blocks.
struct BlockSet {
  std::array<std::uint64_t, 2> halves{};

  void add(unsigned block, bool wanted = true) {
    halves[block / 64] |= static_cast<std::uint64_t>(wanted) << (block % 64);
  }
  [[nodiscard]] bool empty() const { return (halves[0] | halves[1]) == 0; }
  friend BlockSet operator&(BlockSet a, BlockSet b) {
    return {{a.halves[0] & b.halves[0], a.halves[1] & b.halves[1]}};
  }
  friend BlockSet operator|(BlockSet a, BlockSet b) {
    return {{a.halves[0] | b.halves[0], a.halves[1] | b.halves[1]}};
  }
  friend BlockSet operator~(BlockSet a) { return {{~a.halves[0], ~a.halves[1]}}; }
  friend bool operator==(const BlockSet&, const BlockSet&) = default;

  // Goes through the blocks in rising order.
  struct Iterator {
    std::uint64_t rest;
    std::uint64_t upper;
    unsigned base;

    unsigned operator*() const { return base + std::countr_zero(rest); }
    void operator++() {
      rest &= rest - 1;
      if (rest == 0) [[unlikely]] {
        *this = {upper, 0, 64};
      }
    }
    bool operator==(std::default_sentinel_t /*end*/) const { return rest == 0; }
  };
  [[nodiscard]] Iterator begin() const {
    return halves[0] != 0 ? Iterator{halves[0], halves[1], 0} : Iterator{halves[1], 0, 64};
  }
  [[nodiscard]] static std::default_sentinel_t end() { return {}; }
};
static_assert(kMaxBlocks <= 128);

// Tables shared by all threads.
struct KernelPlan {
  KernelPlan(const OrderLayout& layout, int width);

  // Exchanging two neighbouring low tiles changes one digit of the lane by 1, so it moves each
  // lane by that digit's weight. For each weight, the lower lane of every pair that it exchanges.
  static constexpr std::array<int, 3> kLaneWeights{1, 3, 12};
  using SwapMasks = std::array<Word, kLaneWeights.size()>;
  // A lane twist, as such exchanges.
  struct LaneSwaps {
    int count = 0;
    std::array<SwapMasks, kLowTiles - 1> masks{};
  };
  // A slide's source blocks by their twist, so that each kind has a loop without branches.
  struct Kinds {
    BlockSet plain;
    BlockSet words;
    BlockSet lanes;
  };

  Slides slides;
  std::uint32_t block_words;
  Word all_lanes;
  BlockSet all_blocks;
  std::array<LaneSwaps, kLaneTwists> lane_swaps{};
  std::array<std::array<Kinds, kCoreTiles>, kCoreTiles> kinds{};
};

}  // namespace slidedb
