#include "query/sample/shuffle.hpp"

#include <algorithm>
#include <bit>

#include "schema/index/order.hpp"
#include "slidedb/error.hpp"

namespace slidedb {
namespace {

// A Feistel network over very few bits is measurably biased.
constexpr int kLeastHalfBits = 6;

// An arrangement's index is its Lehmer code, with cell 0's digit lowest: each digit says which of
// the tiles still unused stands in the cell. `unused` lists them in rising order, a nibble each.
WordBoard arrangement(Shape shape, std::uint64_t index) {
  std::uint64_t unused = 0xFEDCBA9876543210;
  std::uint64_t packed = 0;
  // Unrolled, it divides by constants, which is several times as fast.
#pragma GCC unroll 16
  for (int choices = kMaxCells; choices > 0; --choices) {
    const int cell = shape.cells() - choices;
    if (cell < 0) continue;
    const auto digit = static_cast<int>(index % choices);
    index /= choices;
    packed |= as_nibble(nibble(unused, digit), cell);
    unused = erase_nibble(unused, digit);
  }
  return {packed};
}

std::uint64_t index_of(const Board& board) {
  const int cells = board.shape().cells();
  std::uint64_t index = 0;
  unsigned later_tiles = 0;
  for (int cell = cells - 1; cell >= 0; --cell) {
    const unsigned tile = 1U << number(board.at(to_cell(cell)));
    index = index * (cells - cell) + std::popcount(later_tiles & (tile - 1));
    later_tiles |= tile;
  }
  return index;
}

}  // namespace

IndexShuffle::IndexShuffle(std::uint64_t count, std::uint64_t seed)
    : count_(count),
      half_bits_(std::max(kLeastHalfBits, static_cast<int>(std::bit_width(count) + 1) / 2)) {
  Random random(seed);
  for (std::uint64_t& key : round_keys_) key = random.next();
}

// A Feistel network turns the position into an index; position_of() runs it backwards.
std::optional<std::uint64_t> IndexShuffle::at(std::uint64_t position) const {
  std::uint64_t high = position >> half_bits_;
  std::uint64_t low = position & half_mask();
  for (const std::uint64_t key : round_keys_) {
    high ^= Random::mix(low ^ key) & half_mask();
    std::swap(high, low);
  }
  const std::uint64_t index = high << half_bits_ | low;
  return index < count_ ? std::optional(index) : std::nullopt;
}

std::uint64_t IndexShuffle::position_of(std::uint64_t index) const {
  std::uint64_t high = index >> half_bits_;
  std::uint64_t low = index & half_mask();
  for (std::size_t round = round_keys_.size(); round-- > 0;) {
    std::swap(high, low);
    high ^= Random::mix(low ^ round_keys_[round]) & half_mask();
  }
  return high << half_bits_ | low;
}

std::optional<WordBoard> Shuffle::word_at(std::uint64_t position) const {
  const std::optional<std::uint64_t> index = indices_.at(position);
  if (!index) return std::nullopt;
  return arrangement(shape_, *index);
}

std::uint64_t Shuffle::position_of(const Board& board) const {
  return indices_.position_of(index_of(board));
}

SolvableDraws::SolvableDraws(const Puzzle& puzzle, std::uint64_t seed)
    : goal_(puzzle.goal),
      shuffle_(goal_.shape().fits_word() ? goal_.shape() : Shape(4, 4), seed),
      random_(~seed) {
  if (puzzle.variant) variant_.emplace(puzzle.variant);
}

Board SolvableDraws::filled_up(const Board& first_tiles) {
  std::vector<int> tiles = first_tiles.tiles();
  for (int tile = kMaxCells; tile < goal_.shape().cells(); ++tile) {
    tiles.insert(tiles.begin() + random_.below(tile + 1), tile);
  }
  return {goal_.shape(), tiles};
}

Board SolvableDraws::next() {
  while (variant_ && static_cast<double>(drawn_.size()) < variant_->count()) {
    if (const auto [board, is_new] = drawn_.insert(variant_->draw(random_)); is_new) return *board;
  }
  while (!variant_ && position_ < shuffle_.size()) {
    std::optional<Board> board = shuffle_.at(position_++);
    if (board && !goal_.shape().fits_word()) board = filled_up(*board);
    if (board && is_solvable(*board, goal_)) return *board;
  }
  throw Error(ErrorKind::limit, "every solvable board has been drawn; ask for fewer");
}

}  // namespace slidedb
