#include "query/search/split_expander.hpp"

#include <algorithm>
#include <bit>
#include <cstring>
#include <numeric>

#include "builder/engine/vectors.hpp"

namespace slidedb {
namespace {

static_assert(std::endian::native == std::endian::little, "bytes are read eight at a time");

constexpr std::uint64_t kEachByte = 0x0101010101010101;

template <std::size_t kBytes>
auto as_words(const std::array<std::uint8_t, kBytes>& bytes) {
  return std::bit_cast<std::array<std::uint64_t, kBytes / 8>>(bytes);
}

// Of eight bytes below 128, those that are equal to `value` become 1, and the others 0.
std::uint64_t equal_bytes(std::uint64_t word, int value) {
  return (0x80 * kEachByte - (word ^ value * kEachByte)) >> 7 & kEachByte;
}

int tile_at(const SplitExpander::Cells& cells, int cell) {
  std::uint64_t found = 0;  // byte i is bit i % 8 * 8 + i / 8
  for (int index = 0; const std::uint64_t word : as_words(cells)) {
    found |= equal_bytes(word, cell) << index++;
  }
  const int bit = std::countr_zero(found);
  return 1 + bit % 8 * 8 + bit / 8;
}

// By tile and cell. A board's hash is the XOR of its tiles'.
constexpr auto kHashes = [] {
  std::array<std::array<std::uint32_t, 32>, kMaxPatternCells> hashes{};
  std::uint64_t state = 1;
  for (auto& by_cell : hashes) {
    for (std::uint32_t& hash : by_cell) hash = (state = state * 0xD1342543DE82EF95 + 1) >> 32;
  }
  return hashes;
}();

constexpr std::size_t kTermBytes = kMaxReadTerms / 8;
constexpr std::size_t kParentsAtOnce = 128;

constexpr std::size_t kSide = 16;
using Line [[gnu::vector_size(kSide)]] = std::uint8_t;

Line line_at(const std::uint8_t* bytes) {
  Line line;
  std::memcpy(&line, bytes, kSide);
  return line;
}

// Each round interleaves the first half of the lines with the second.
void transpose(std::array<Line, kSide>& lines) {
#pragma GCC unroll 4
  for (std::size_t round = 1; round < kSide; round *= 2) {
    const std::array<Line, kSide> old = lines;
#pragma GCC unroll 8
    for (std::size_t i = 0; i < kSide / 2; ++i) {
      const Line a = old[i];
      const Line b = old[i + kSide / 2];
      lines[2 * i] =
          __builtin_shufflevector(a, b, 0, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23);
      lines[2 * i + 1] = __builtin_shufflevector(a, b, 8, 24, 9, 25, 10, 26, 11, 27, 12, 28, 13, 29,
                                                 14, 30, 15, 31);
    }
  }
}

}  // namespace

SplitExpander::SplitExpander(const PatternSums& all, const Choice& choice)
    : all_(&all), choice_(choice), moves_(all.goal().shape()), shares_(kTermBytes) {
  for (std::size_t spare = 0; choice_.packings.size() < kMaxPackings; ++spare)
    choice_.packings.push_back(choice_.packings[spare]);
  for (Slacks& gaps : std::span(gaps_).subspan(1)) gaps.fill(Packing::kMostPerTile);

  for (int place = 0; place < std::ssize(choice.terms); ++place) {
    readers_.emplace_back(all, choice.terms[place]);
    Slacks times;
    std::ranges::transform(choice_.packings, times.begin(),
                           [&](Packing packing) { return packing.times(place); });
    auto& shares = shares_[place / 8];
    for (std::size_t bit = 1U << place % 8, lower = 0; lower < bit; ++lower)
      std::ranges::transform(shares[lower], times, shares[bit + lower].begin(), std::plus());
    for (std::uint32_t rest = all.terms()[choice.terms[place]].tiles; rest != 0; rest &= rest - 1) {
      const int tile = std::countr_zero(rest);
      following_[tile] |= TermSet{1} << place;
      std::ranges::transform(gaps_[tile], times, gaps_[tile].begin(), std::minus());
    }
  }

  const Board& goal = all.goal();
  for (int tile = 1; tile < goal.shape().cells(); ++tile) {
    for (int cell = 0; cell < goal.shape().cells(); ++cell)
      steps_home_[tile][cell] =
          steps_between(goal.shape(), to_cell(cell), goal.cell_of(to_tile(tile)));
  }
}

void SplitExpander::load_tables(const std::function<void()>& check) {
  for (TermReader& reader : readers_) {
    if (reader.is_loaded()) continue;
    check();
    reader.load_table();
  }
}

SplitExpander::Cells SplitExpander::cells_of(const Board& board) {
  Cells cells;
  cells.fill(kNowhere);
  for (int tile = 1; tile < board.shape().cells(); ++tile) {
    cells[tile - 1] = number(board.cell_of(to_tile(tile)));
  }
  return cells;
}

std::uint32_t SplitExpander::hash_of(const Cells& cells) {
  std::uint32_t hash = 0;
  for (int tile = 1; const std::uint8_t cell : cells) hash ^= kHashes[tile++][cell];
  return hash;
}

int SplitExpander::manhattan(const Cells& cells, std::uint32_t tiles) const {
  int steps = 0;
  for (int tile = 1; tile < kMaxPatternCells; ++tile)
    steps += (tiles >> tile & 1) != 0 ? steps_home_[tile][cells[tile - 1]] : 0;
  return steps;
}

int SplitExpander::estimate(const Board& board, const PatternSums::Distances& distances) const {
  const int least = kMaxBound - std::ranges::min(root(board, distances, kMaxBound).slacks);
  return least + (single_tile::same_colour(least, manhattan(cells_of(board), ~0U)) ? 0 : 1);
}

SplitExpander::Node SplitExpander::root(const Board& board, const PatternSums::Distances& distances,
                                        int bound) const {
  Node node{};
  node.cells = cells_of(board);
  node.hash = hash_of(node.cells);
  node.blank = number(board.blank());
  node.slacks.fill(bound - manhattan(node.cells, ~0U));
  for (int place = 0; place < std::ssize(choice_.terms); ++place) {
    const int distance = distances[choice_.terms[place]];
    const int need =
        (distance - manhattan(node.cells, all_->terms()[choice_.terms[place]].tiles)) / 2;
    node.colours |= static_cast<TermSet>(single_tile::colour(distance)) << place;
    node.far_bits |= static_cast<TermSet>(single_tile::stored_bit(distance + 1)) << place;
    node.needs.set(place, need);
    for (int index = 0; std::uint8_t & slack : node.slacks)
      slack -= std::min<int>(slack, need * choice_.packings[index++].times(place));
  }
  return node;
}

// A detour uses up two halves, of which each term that it takes nearer gives one back. Any other
// move costs one for each term that it takes farther.
SLIDEDB_INLINE bool SplitExpander::pay(Slacks& slacks, int tile, bool detour,
                                       TermSet farther) const {
  Line cost = line_at(gaps_[detour ? tile : 0].data());
  for (std::size_t byte = 0; byte < kTermBytes; ++byte)
    cost += line_at(shares_[byte][farther >> 8 * byte & 0xFF].data());
  const auto had = std::bit_cast<Line>(slacks);
  slacks = std::bit_cast<Slacks>(had - cost);
  return !any(std::bit_cast<TwoWords>(cost > had));
}

// Lists are filled without branches: an item is written, and counted only if it belongs.
void SplitExpander::Batch::list_moves(const SplitExpander& expander, std::span<const Parent> some) {
  std::array<TermSet, kParentsAtOnce> needy;
  std::array<std::uint16_t, 4 * kParentsAtOnce> moves;
  std::size_t count = 0;
  for (std::size_t parent = 0; parent < some.size(); ++parent) {
    needy[parent] = some[parent].node->needs.needy();
    for (unsigned move = 0, open = some[parent].moves; move < 4; ++move) {
      moves[count] = 4 * parent + move;
      count += open >> move & 1;
    }
  }

  candidates_.resize(std::max(candidates_.size(), listed_ + count));
  Candidate* next = candidates_.data() + listed_;
  for (const unsigned listed : std::span(moves).first(count)) {
    const Parent parent = some[listed / 4];
    const std::uint8_t move = listed % 4;
    const std::uint8_t to = parent.node->blank;
    const std::uint8_t from = number(expander.moves_.neighbour(to_cell(to), Move{move}));
    const std::uint8_t tile = tile_at(parent.node->cells, from);
    const bool detour = expander.steps_home_[tile][to] > expander.steps_home_[tile][from];
    // A detour takes a term that needs none farther, so most are ruled out with no table.
    const TermSet farther = -TermSet{detour} & expander.following_[tile] & ~needy[listed / 4];
    Slacks slacks = parent.node->slacks;
    const bool affordable = expander.pay(slacks, tile, detour, farther);
    *next = {parent.node, nullptr, parent.link + move, tile, from, detour};
    next += affordable ? 1 : 0;
  }
  listed_ = next - candidates_.data();
}

SplitExpander::Batch::Sheet& SplitExpander::Batch::add_sheet(int tile) {
  if (sheets_used_ == sheets_.size()) sheets_.push_back(std::make_unique<Sheet>());
  Sheet& sheet = *sheets_[sheets_used_++];
  sheet.tile = tile;
  sheet.boards.size = 0;
  return sheet;
}

// All but the blank's column.
void SplitExpander::Batch::lay_out(Sheet& sheet) {
  auto& columns = sheet.boards.cells;
  const std::size_t size = sheet.boards.size;
  const std::size_t padded = (size + kSide - 1) / kSide * kSide;
  std::fill(sheet.parents.begin() + size, sheet.parents.begin() + padded, sheet.parents[0]);
  for (std::size_t first = 0; first < size; first += kSide) {
    for (const std::size_t start : {std::size_t{0}, sizeof(Cells) - kSide}) {
      std::array<Line, kSide> lines;
      for (std::size_t i = 0; i < kSide; ++i)
        lines[i] = line_at(&sheet.parents[first + i]->cells[start]);
      transpose(lines);
      for (std::size_t i = 0; i < kSide; ++i)
        std::memcpy(&columns[1 + start + i][first], &lines[i], kSide);
    }
  }
  columns[sheet.tile] = sheet.targets;
  std::fill_n(sheet.bits.begin(), size, 0);
}

void SplitExpander::Batch::try_moves(const SplitExpander& expander) {
  listed_ = written_ = sheets_used_ = 0;
  std::array<Sheet*, kMaxPatternCells> open{};
  for (std::size_t first = 0; first < parents.size(); first += kParentsAtOnce) {
    const std::size_t sorted = listed_;
    list_moves(expander,
               std::span(parents).subspan(first, std::min(parents.size() - first, kParentsAtOnce)));
    for (Candidate& candidate : std::span(candidates_).subspan(sorted, listed_ - sorted)) {
      Sheet*& sheet = open[candidate.tile];
      if (sheet == nullptr) sheet = &add_sheet(candidate.tile);
      const std::size_t row = sheet->boards.size++;
      candidate.bits = &sheet->bits[row];
      sheet->parents[row] = candidate.parent;
      sheet->targets[row] = candidate.parent->blank;
      sheet->boards.cells[number(kBlank)][row] = candidate.blank;
      if (row + 1 == BoardColumns::kCapacity) lay_out(*std::exchange(sheet, nullptr));
    }
  }
  for (Sheet* sheet : open) {
    if (sheet != nullptr) lay_out(*sheet);
  }

  for (int place = 0; place < std::ssize(expander.readers_); ++place) {
    for (const auto& sheet : std::span(sheets_).first(sheets_used_)) {
      if ((expander.following_[sheet->tile] >> place & 1) != 0)
        expander.readers_[place].read(sheet->boards, place, sheet->bits.data());
    }
  }
}

std::size_t SplitExpander::Batch::write_children(const SplitExpander& expander, Node* children) {
  const auto farther_after = [&](const Candidate& candidate) {
    return ~(*candidate.bits ^ candidate.parent->far_bits) & expander.following_[candidate.tile];
  };
  const std::span next =
      std::span(candidates_).subspan(written_, std::min(listed_ - written_, kChildrenAtOnce));
  written_ += next.size();
  std::array<const Candidate*, kChildrenAtOnce> passed;
  std::size_t count = 0;
  for (const Candidate& candidate : next) {
    Slacks slacks = candidate.parent->slacks;
    const bool affordable =
        expander.pay(slacks, candidate.tile, candidate.detour, farther_after(candidate));
    children[count].slacks = slacks;
    passed[count] = &candidate;
    count += affordable ? 1 : 0;
  }

  for (std::size_t i = 0; i < count; ++i) {
    const Candidate candidate = *passed[i];
    const Node& node = *candidate.parent;
    const TermSet moved = expander.following_[candidate.tile];
    const TermSet farther = farther_after(candidate);
    Node& child = children[i];
    child.cells = node.cells;
    child.cells[candidate.tile - 1] = node.blank;
    child.colours = node.colours ^ moved;
    child.far_bits = node.far_bits ^ ((node.colours ^ farther) & moved);
    child.needs.step(node.needs, farther ^ (moved & -TermSet{candidate.detour}), candidate.detour);
    child.hash =
        node.hash ^ kHashes[candidate.tile][candidate.blank] ^ kHashes[candidate.tile][node.blank];
    child.link = candidate.link;
    child.blank = candidate.blank;
  }
  return count;
}

}  // namespace slidedb
