#include "schema/index/order.hpp"

#include <algorithm>
#include <bit>

namespace slidedb {
namespace {

// (low + 1) * ... * high
std::uint32_t product_above(int low, int high) {
  std::uint32_t product = 1;
  for (int factor = low + 1; factor <= high; ++factor) product *= factor;
  return product;
}

// For each label, a tally of the labels that stand before it: nibble k counts those below k.
using Tallies = std::array<std::uint64_t, 16>;

Tallies tally(Order order, int size) {
  constexpr std::uint64_t kEveryNibbleAboveTheFirst = 0x1111111111111110;
  Tallies before{};
  std::uint64_t so_far = 0;
  for (int position = 0; position < size; ++position, order >>= 4) {
    const int label = nibble(order, 0);
    before[label] = so_far;
    so_far += kEveryNibbleAboveTheFirst << (4 * label);
  }
  return before;
}

int smaller_before(const Tallies& before, int label) { return nibble(before[label], label); }

}  // namespace

int permutation_index(Order order, int size) {
  const Tallies before = tally(order, size);
  int index = 0;
  for (int label = size - 1; label > 0; --label) {
    index = index * (label + 1) + smaller_before(before, label);
  }
  return index;
}

Order permutation_at(int index, int size) {
  Order order = 0;
  for (int label = 1; label < size; ++label) {
    order = insert_nibble(order, index % (label + 1), label);
    index /= label + 1;
  }
  return order;
}

int parity_of(Order order, int size) {
  const Tallies before = tally(order, size);
  int inversions = 0;
  for (int label = 1; label < size; ++label) inversions += label - smaller_before(before, label);
  return inversions % 2;
}

OrderLayout::OrderLayout(int tiles)
    : tiles_(tiles),
      low_tiles_(std::min(tiles, kLowTiles)),
      mid_tiles_(std::min(tiles - low_tiles_, kMidTiles)),
      lanes_(product_above(2, low_tiles_)),
      words_(product_above(1, mid_tiles_)),
      chunks_(product_above(kCoreTiles, tiles)) {
  for (std::uint32_t positions = 0; positions < 1U << core_tiles(); ++positions) {
    if (std::popcount(positions) != mid_tiles_) continue;
    mid_positions_[blocks_] = positions;
    block_of_[positions] = blocks_++;
  }
}

OrderLayout::Numbered OrderLayout::number(Order order) const {
  const Tallies before = tally(order, tiles_);
  int pairs_in_order = 0;
  const auto digit = [&](int label) {
    pairs_in_order += smaller_before(before, label);
    return smaller_before(before, label);
  };

  Slot slot;
  for (int label = tiles_ - 1; label >= kCoreTiles; --label) {
    slot.chunk = slot.chunk * (label + 1) + digit(label);
  }
  std::uint32_t positions = 0;
  for (int label = core_tiles() - 1; label >= kLowTiles; --label) {
    const int low_before = nibble(before[label], kLowTiles);
    slot.word = slot.word * (label - kLowTiles + 1) + digit(label) - low_before;
    positions |= 1U << nibble(before[label], kCoreTiles);
  }
  slot.block = block_of_[positions];
  // Labels that do not exist have a tally of 0.
  slot.lane = (digit(2) * 2 + digit(3) * 6 + digit(4) * 24 + digit(1)) / 2;
  return {slot, (tiles_ * (tiles_ - 1) / 2 - pairs_in_order) % 2};
}

Order OrderLayout::order_at(Slot slot, int parity) const {
  const auto with_low_index = [&](int low_index) {
    Order order = permutation_at(low_index, low_tiles_);
    Order mid = permutation_at(slot.word, mid_tiles_);
    for (std::uint32_t rest = mid_positions_[slot.block]; rest != 0; rest &= rest - 1, mid >>= 4) {
      order = insert_nibble(order, std::countr_zero(rest), kLowTiles + nibble(mid, 0));
    }
    std::uint32_t digits = slot.chunk;
    for (int label = kCoreTiles; label < tiles_; ++label) {
      order = insert_nibble(order, static_cast<int>(digits % (label + 1)), label);
      digits /= label + 1;
    }
    return order;
  };
  const Order order = with_low_index(2 * slot.lane);
  return parity_of(order, tiles_) == parity ? order : with_low_index(2 * slot.lane + 1);
}

}  // namespace slidedb
