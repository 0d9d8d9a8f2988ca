#include "builder/splits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <numeric>
#include <set>
#include <tuple>

#include "schema/index/space.hpp"
#include "schema/puzzle/metric.hpp"
#include "schema/puzzle/symmetry.hpp"

namespace slidedb {
namespace {

[[noreturn]] void reject(const std::string& cause) {
  throw Error(ErrorKind::bad_input, cause, Remedy::mend_patterns);
}

std::vector<std::string_view> pieces(std::string_view text, char separator) {
  std::vector<std::string_view> result;
  for (std::size_t end = 0; (end = text.find(separator)) != std::string_view::npos;) {
    result.push_back(text.substr(0, end));
    text.remove_prefix(end + 1);
  }
  result.push_back(text);
  return result;
}

std::vector<int> numbers(std::string_view text, char separator) {
  std::vector<int> result;
  for (const std::string_view piece : pieces(text, separator)) {
    std::uint8_t value = 0;
    const auto [end, failure] = std::from_chars(piece.data(), piece.data() + piece.size(), value);
    if (failure != std::errc{} || end != piece.data() + piece.size()) {
      reject(fmt::format("'{}' is not a tile or a size", piece));
    }
    result.push_back(value);
  }
  return result;
}

constexpr int kUsualTiles = 6;
constexpr int kLargestPattern = 7;
constexpr std::uint64_t kMostEntries = 3'800'000'000;  // 480 MB

// For 5x5, each cell's pattern. Their 21 tables recombine into 70 sums (pattern_sums.hpp). Of all
// splits into connected patterns, annealing found these to prune most on random boards.
// clang-format off
constexpr std::array<std::string_view, 7> kCornerSplits{
    " AABB" "AABBB" "AACCB" "DDCCC" "DDDDC",
    " AABB" "AAAAB" "CCDBB" "CCDDB" "CCDDD",
    " ABBC" "AABBC" "AABBC" "ADDCC" "DDDDC",
    " AAAA" "AABCC" "DDBBC" "DDBCC" "DDBBC",
    " AABB" "AAAAB" "CCCCB" "DDCCB" "DDDDB",
    " AABB" "AABBB" "ACCCB" "ADDCC" "DDDDC",
    " AAAA" "AABBB" "BBBCC" "DDCCC" "DDDDC"};
// clang-format on

Split in_order(Split split) {
  for (std::vector<Tile>& pattern : split) std::ranges::sort(pattern);
  std::ranges::sort(split);
  return split;
}

// `symmetry` takes the goal to blank-first 5x5, where a tile's number is its cell.
std::vector<Split> corner_splits(const Symmetry& symmetry) {
  std::vector<Split> splits;
  for (const std::string_view letters : kCornerSplits) {
    Split split(4);
    for (int tile = 1; tile < std::ssize(letters); ++tile) {
      split[letters[tile] - 'A'].push_back(symmetry.outer(to_tile(tile)));
    }
    splits.push_back(in_order(split));
  }
  return splits;
}

// A way over the board in bands of that `height`. `turn` has a bit each for starting from the far
// side either way, for transposing, and for going to and fro.
struct Bands {
  int height = 1;
  int turn = 0;
};

// Follows `bands` over upright(goal), and cuts the tiles into runs of those sizes.
Split cut(const Board& goal, Bands bands, const std::vector<int>& sizes) {
  const Board tall = upright(goal);
  const Shape shape = tall.shape();
  const auto place = [&, height = bands.height, turn = bands.turn](Tile tile) {
    const Cell cell = tall.cell_of(tile);
    int row = (turn & 1) != 0 ? shape.rows() - 1 - shape.row_of(cell) : shape.row_of(cell);
    int column =
        (turn & 2) != 0 ? shape.columns() - 1 - shape.column_of(cell) : shape.column_of(cell);
    if ((turn & 4) != 0) std::swap(row, column);
    return std::tuple(row / height, (turn & 8) != 0 && row / height % 2 != 0 ? -column : column,
                      row);
  };
  std::vector<Tile> tiles;
  for (int tile = 1; tile < shape.cells(); ++tile) tiles.push_back(to_tile(tile));
  std::ranges::sort(tiles, {}, place);
  Split split;
  for (auto next = tiles.begin(); const int size : sizes) {
    std::ranges::sort(split.emplace_back(next, next + size));
    next += size;
  }
  return split;
}

std::vector<Split> cuts(const Board& goal, const std::vector<int>& sizes) {
  std::vector<Split> splits;
  for (int height = 1; height <= 4; ++height) {
    for (int turn = 0; turn < 16; ++turn) splits.push_back(cut(goal, {height, turn}, sizes));
  }
  return splits;
}

Split halves(const Board& goal) {
  const int cells = goal.shape().cells();
  if (max_pattern_tiles(goal.shape()) == 1) return cut(goal, {}, {1, 1, 1});
  const bool blank_in_first_half = number(upright(goal).blank()) < cells / 2;
  const int first = blank_in_first_half ? (cells - 1) / 2 : cells / 2;
  return cut(goal, {}, {first, cells - 1 - first});
}

// How much of the tiles' getting in each other's way a split's tables see: that of two tiles in one
// pattern, the more the nearer their homes. A search also reads the split in the goal's mirror,
// where the same pair adds less than a new one. The last move is a tile's beside the blank, so it
// counts much that those are together. The weights are fitted to the nodes of 4x4 splits.
int worth(const Split& split, const Board& goal) {
  constexpr int kNeighbours = 840;  // for a pair one step apart, in one view
  const Shape shape = goal.shape();
  std::vector<const std::vector<Tile>*> pattern_of(shape.cells());
  for (const std::vector<Tile>& pattern : split) {
    for (const Tile tile : pattern) pattern_of[number(tile)] = &pattern;
  }
  const std::vector<Symmetry> views = Symmetry::all(goal, goal);
  int total = 0;
  for (int a = 0; a < shape.cells(); ++a) {
    for (int b = 0; b < a; ++b) {
      const auto pattern_at = [&](const Symmetry& view, int cell) {
        return pattern_of[number(goal.at(view.inner(to_cell(cell))))];
      };
      const auto is_last = [&](int cell) {
        return steps_between(shape, to_cell(cell), goal.blank()) == 1;
      };
      const int together = std::ranges::count_if(
          views, [&](const Symmetry& view) { return pattern_at(view, a) == pattern_at(view, b); });
      if (together == 0) continue;
      total += kNeighbours * (1 + together) / 2 / steps_between(shape, to_cell(a), to_cell(b));
      if (is_last(a) && is_last(b)) total += 4 * kNeighbours;
    }
  }
  return total;
}

// The same for all patterns that one table can serve, as a symmetry of the board joins them.
CellSet outline(const std::vector<Tile>& pattern, const Board& goal) {
  CellSet least = ~CellSet{0};
  for (const Symmetry& symmetry : Symmetry::of_board(goal, goal)) {
    CellSet cells = 0;
    for (const Tile tile : pattern) cells |= only(symmetry.inner(goal.cell_of(tile)));
    least = std::min(least, cells);
  }
  return least;
}

using SizeLists = std::set<std::vector<int>>;

void add_in_every_order(std::vector<int> sizes, SizeLists& lists) {
  while (lists.insert(sizes).second) std::ranges::next_permutation(sizes);
}

// Equal sizes of about kUsualTiles, and those with one tile moved, if none is then above `largest`.
SizeLists even_sizes(int tiles, int largest) {
  std::vector<int> even((tiles + kUsualTiles / 2) / kUsualTiles);
  for (int tile = 0; tile < tiles; ++tile) ++even[tile % even.size()];
  SizeLists lists;
  for (std::size_t giver = 0; giver < even.size(); ++giver) {
    std::vector<int> sizes = even;
    --sizes[giver];
    if (++sizes.front() <= largest) add_in_every_order(sizes, lists);
  }
  return lists;
}

std::vector<Split> best_first(const Board& goal, const SizeLists& lists) {
  std::set<std::pair<int, Split>> ranked;
  for (const std::vector<int>& sizes : lists) {
    for (const Split& split : cuts(goal, sizes))
      ranked.emplace(-worth(split, goal), in_order(split));
  }
  std::vector<Split> splits;
  splits.reserve(ranked.size());
  for (const auto& [rank, split] : ranked) splits.push_back(split);
  return splits;
}

// The entries of tables, which depend on the number of tiles alone.
class Entries {
 public:
  explicit Entries(const Board& goal) : tall_(upright(goal)) {}

  [[nodiscard]] std::uint64_t of(std::size_t tiles) {
    if (by_tiles_[tiles] != 0) return by_tiles_[tiles];
    std::vector<Tile> pattern;
    while (pattern.size() < tiles) pattern.push_back(to_tile(1 + std::ssize(pattern)));
    return by_tiles_[tiles] = Space(tall_, pattern).size();
  }

 private:
  Board tall_;
  std::array<std::uint64_t, kCoreTiles + 1> by_tiles_{};
};

// The best that fit, as long as each brings a table of a new outline.
std::vector<Split> compact_splits(const Board& goal) {
  Entries entries(goal);
  const auto fit = [&](std::span<const Split> splits) {
    if (splits_fault(splits, goal.shape())) return false;
    std::uint64_t total = 0;
    for (const PatternInfo& pattern : blank_info(goal, Storage::patterns, splits).patterns)
      total += entries.of(pattern.tiles.size());
    return total <= kMostEntries;
  };
  std::vector<Split> splits;
  std::set<CellSet> outlines;
  for (const Split& split :
       best_first(goal, even_sizes(goal.shape().cells() - 1, kLargestPattern))) {
    std::set<CellSet> more = outlines;
    for (const std::vector<Tile>& pattern : split) more.insert(outline(pattern, goal));
    splits.push_back(split);
    if (more == outlines || !fit(splits)) {
      splits.pop_back();
    } else {
      outlines = std::move(more);
    }
  }
  return splits;
}

Split split_by_sizes(const std::vector<int>& sizes, const Board& goal) {
  const int total = std::accumulate(sizes.begin(), sizes.end(), 0);
  if (total != goal.shape().cells() - 1) {
    reject(fmt::format("the sizes add up to {}, and a {} board has {} tiles", total,
                       to_string(goal.shape()), goal.shape().cells() - 1));
  }
  if (goal.shape().cells() > kMaxPatternCells) return cut(goal, {}, sizes);  // to be refused
  return std::ranges::max(cuts(goal, sizes), {},
                          [&](const Split& split) { return worth(split, goal); });
}

}  // namespace

Split parse_split(std::string_view text, const Board& goal) {
  if (text.find_first_of(",/") == std::string_view::npos) {
    return split_by_sizes(numbers(text, '-'), goal);
  }
  Split split;
  for (const std::string_view pattern : pieces(text, '/')) {
    split.emplace_back();
    for (const int tile : numbers(pattern, ',')) split.back().push_back(to_tile(tile));
    std::sort(split.back().begin(), split.back().end());
  }
  return split;
}

Split further_patterns(const DatabaseInfo& info, std::uint64_t bytes) {
  constexpr std::uint64_t kFewest = 3;  // of the largest tables
  constexpr std::size_t kMost = 24;
  // While a table is made it takes as much again, and a little more.
  const auto room = [](std::uint64_t entries) { return entries / 8 * 5 / 4; };
  const Board& goal = info.goal;
  const int tiles = goal.shape().cells() - 1;
  Entries entries(goal);
  int largest = 1;
  while (largest < kCoreTiles &&
         kFewest * entries.of(largest + 1) / 8 + room(entries.of(largest + 1)) <= bytes)
    ++largest;
  bytes -= std::min(bytes, room(entries.of(largest)));

  SizeLists lists = even_sizes(tiles, largest);
  std::vector<int> greedy(tiles / largest, largest);
  if (tiles % largest != 0) greedy.push_back(tiles % largest);
  if (greedy.size() <= kMaxPatterns) add_in_every_order(greedy, lists);
  std::set<CellSet> outlines;
  for (const PatternInfo& pattern : info.patterns) outlines.insert(outline(pattern.tiles, goal));
  Split patterns;
  for (const Split& split : best_first(goal, lists)) {
    std::set<CellSet> more = outlines;
    Split longer = patterns;
    std::uint64_t total = 0;
    for (const std::vector<Tile>& pattern : split) {
      if (more.insert(outline(pattern, goal)).second) longer.push_back(pattern);
    }
    for (const std::vector<Tile>& pattern : longer) total += entries.of(pattern.size()) / 8;
    if (total > bytes || longer.size() > kMost) continue;
    patterns = std::move(longer);
    outlines = std::move(more);
  }
  return patterns;
}

std::vector<Split> default_splits(const Puzzle& puzzle) {
  const Board& goal = puzzle.goal;
  // There a pattern of eight takes longer to read than it saves, and seven times the memory.
  if (puzzle.metric == Metric::mtm && goal.shape().cells() == kMaxCells) {
    return {cut(goal, {}, {7, 7, 1})};
  }
  if (goal.shape().fits_word()) return {halves(goal)};
  const auto symmetry = Symmetry::between(goal, blank_first_goal({5, 5}));
  return symmetry ? corner_splits(*symmetry) : compact_splits(goal);
}

}  // namespace slidedb
