// One chunk's share of one round of the search: the only code that touches the bit planes.
#pragma once

#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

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
};
static_assert(kMaxBlocks <= 128);

struct ChunkState {
  BlockSet changed;  // gained states in the chunk's last round
  BlockSet full;     // has no unseen state left
};

// A neighbouring chunk, with the slide that brings its states here.
struct Source {
  const Word* seen;
  BlockSet changed;
  Slide slide;
};

// Told of newly reached states: the word's place in its chunk, and their lanes. Returns whether
// it wants to hear of more.
using FreshWordFn = std::function<bool(std::uint32_t word, Word lanes)>;

struct Target {
  Word* seen;
  Word* bits;  // null in rounds whose stored bit is 0
  ChunkState* state;
  const Word* next;            // the chunk that will be read first after this
  const FreshWordFn* witness;  // or null
};

enum class VectorPath { portable, avx2 };

// The fastest path that this processor has, unless SLIDEDB_PORTABLE is set to anything but 0.
[[nodiscard]] VectorPath default_vector_path();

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

// One for each thread.
class Kernel {
 public:
  Kernel(const KernelPlan& plan, VectorPath path);

  // Adds to the target every state one move from a changed block of a source, and returns how many
  // of those were new.
  std::uint32_t advance(std::span<const Source> sources, const Target& target) {
    return advance_(*plan_, reached_.data(), sources, target);
  }

  using Advance = std::uint32_t (*)(const KernelPlan&, Word*, std::span<const Source>,
                                    const Target&);

 private:
  alignas(64) std::array<Word, kMaxBlocks * kMaxWords> reached_{};  // all zero between calls
  const KernelPlan* plan_;
  Advance advance_;
};

}  // namespace slidedb
