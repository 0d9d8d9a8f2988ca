#include "query/request/arrays.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <map>
#include <numeric>

#include "base/machine.hpp"
#include "base/random.hpp"
#include "query/sample/trials.hpp"
#include "query/sample/work.hpp"

namespace slidedb {
namespace {

// Without AVX2's instructions, std::popcount() is a call.
constexpr auto kBitCounts = [] {
  std::array<std::uint8_t, 1024> counts{};
  for (unsigned bits = 0; bits < counts.size(); ++bits) counts[bits] = std::popcount(bits);
  return counts;
}();

// A symmetry of the board, with the renaming of the tiles that makes it keep the goal.
struct Mirror {
  std::vector<int> sources;  // by cell
  std::map<int, int> names{{0, 0}, {kFree, kFree}, {kWall, kWall}};
};

// Symmetry serves only ordinary puzzles that have tables, and this serves any.
std::vector<Mirror> mirrors_of(const Puzzle& puzzle) {
  const Shape shape = puzzle.shape();
  std::vector<int> goal = numbers_of(puzzle.goal, puzzle);
  if (puzzle.variant && puzzle.variant->blank_is_free()) goal[number(puzzle.goal.blank())] = kFree;
  std::vector<Mirror> mirrors;
  for (int turn = 0; turn < (shape.rows() == shape.columns() ? 8 : 4); ++turn) {
    Mirror mirror;
    bool keeps_goal = true;
    for (int cell = 0; cell < shape.cells(); ++cell) {
      int row = shape.row_of(to_cell(cell));
      int column = shape.column_of(to_cell(cell));
      if ((turn & 1) != 0) row = shape.rows() - 1 - row;
      if ((turn & 2) != 0) column = shape.columns() - 1 - column;
      if ((turn & 4) != 0) std::swap(row, column);
      const int source = mirror.sources.emplace_back(number(shape.cell(row, column)));
      keeps_goal &= mirror.names.emplace(goal[source], goal[cell]).first->second == goal[cell];
    }
    if (keeps_goal) mirrors.push_back(std::move(mirror));
  }
  return mirrors;
}

}  // namespace

void put_board(std::span<std::int16_t> tiles, std::size_t index, const Board& board,
               const Puzzle& puzzle) {
  const int cells = board.shape().cells();
  for (int cell = 0; cell < cells; ++cell)
    tiles[index * cells + cell] =
        static_cast<std::int16_t>(number_of(board.at(to_cell(cell)), puzzle));
}

MoveColumns::MoveColumns(const Request& request, int longest_side)
    : runs_(request.metric() == Metric::mtm ? longest_side - 1 : 1) {
  for (std::size_t place = 0; const char letter : request.style.actions)
    places_[std::string_view("UDLR").find(letter)] = place++;
}

int longest_side(std::span<const Board> boards) {
  int side = 2;
  for (const Board& board : boards)
    side = std::max({side, board.shape().rows(), board.shape().columns()});
  return side;
}

void write_children(const Request& request, std::span<const Board> boards,
                    const MoveColumns& columns, std::span<std::int16_t> tiles,
                    std::span<bool> legal) {
  if (boards.empty()) return;
  const Puzzle ordinary = request.puzzle_at(0, boards.front().shape());
  for (std::size_t index = 0; index < boards.size(); ++index) {
    stop_if_asked(request.limits);
    const Board& board = boards[index];
    const Puzzle* const own = request.variant_at(index);
    const Puzzle& puzzle = own != nullptr ? *own : ordinary;
    for (const Move move : kMoves) {
      for (Push push{move}; push.tiles <= columns.runs(); ++push.tiles) {
        const std::size_t place = index * columns.size() + columns.of(push);
        legal[place] = puzzle.can_push(board, push);
        put_board(tiles, place, legal[place] ? pushed(board, push) : board, puzzle);
      }
    }
  }
}

BoardRanks::BoardRanks(const Puzzle& puzzle) : puzzle_(puzzle) {
  constexpr int kMostCells = 20;  // 21! / 2 needs 65 bits
  if (puzzle.variant || puzzle.shape().cells() > kMostCells) {
    throw Error(
        ErrorKind::bad_input,
        fmt::format("ranks are for up to {} cells, with no alike tiles, free cells or walls; "
                    "for a small puzzle of another kind, list its states",
                    kMostCells));
  }
  for (int factor = 3; factor < puzzle.shape().cells(); ++factor) orders_ *= factor;
}

// Orders 2k and 2k + 1 differ by a swap of the last two tiles, so exactly one of them is solvable.
template <class TileAt>
std::int64_t BoardRanks::rank_of(const TileAt& tile_at) const {
  const int cells = puzzle_.shape().cells();
  std::int64_t order = 0;
  int blank = 0;
  std::uint32_t unused = (1U << cells) - 2;
  for (int cell = 0, left = cells - 1; cell < cells; ++cell) {
    const std::uint32_t tile = 1U << tile_at(cell);
    const bool is_blank = tile == 1;
    const std::uint32_t smaller = (unused &= ~tile) & (tile - 1);
    blank += is_blank ? cell : 0;
    order = order * (is_blank ? 1 : left) + kBitCounts[smaller % 1024] + kBitCounts[smaller / 1024];
    left -= is_blank ? 0 : 1;
  }
  return blank * orders_ + order / 2;
}

void BoardRanks::rank(std::span<const Board> boards, std::span<std::int64_t> ranks) const {
  for (std::size_t index = 0; index < boards.size(); ++index) {
    const Board& board = boards[index];
    if (!is_solvable(board, puzzle_.goal)) {
      throw Error(ErrorKind::bad_input,
                  to_string(board, puzzle_) + " is unsolvable, and has no rank", Remedy::name_goal)
          .at_index(index);
    }
    ranks[index] = rank_of([&](int cell) { return number(board.at(to_cell(cell))); });
  }
}

void BoardRanks::unrank(std::span<const std::int64_t> ranks, std::span<std::int16_t> tiles) const {
  const Shape shape = puzzle_.shape();
  std::vector<int> order(shape.cells());
  for (std::size_t index = 0; index < ranks.size(); ++index) {
    const std::int64_t rank = ranks[index];
    if (rank < 0 || rank >= size()) {
      throw Error(ErrorKind::bad_input, fmt::format("{} is no rank of {}; give one from 0 to {}",
                                                    rank, to_string(shape), size() - 1))
          .at_index(index);
    }
    std::iota(order.begin(), order.end() - 1, 1);
    order.back() = 0;
    std::int64_t rest = 2 * (rank % orders_);
    auto next = order.begin();
    for (std::int64_t each = 2 * orders_; order.end() - next > 2; rest %= each, ++next) {
      each /= order.end() - next - 1;
      std::rotate(next, next + rest / each, next + rest / each + 1);
    }
    const Tile last = to_tile(next[0]);
    const Tile before_last = to_tile(next[-1]);
    std::rotate(order.begin() + rank / orders_, order.end() - 1, order.end());
    Board board(shape, order);
    if (!is_solvable(board, puzzle_.goal))
      board = board.swapped(board.cell_of(last), board.cell_of(before_last));
    put_board(tiles, index, board, puzzle_);
  }
}

void BoardRanks::write_distances(const Database& table, std::span<std::int8_t> distances,
                                 const Work& work) const {
  const auto write = [&](int /*worker*/, const StateBatch& batch) {
    for (std::size_t index = 0; index < batch.boards.size(); ++index) {
      const std::uint64_t word = batch.boards[index].word;
      distances[rank_of([&](int cell) { return word >> 4 * cell & 15; })] =
          static_cast<std::int8_t>(batch.distances[index]);
    }
  };
  TableView(table, puzzle_).scan(with_threads(work), "scanning", false, write);
}

void draw_lots(const Puzzle& puzzle, std::uint64_t seed, std::span<const std::int16_t> tiles,
               std::span<double> lots) {
  const std::vector<Mirror> mirrors = mirrors_of(puzzle);
  const std::size_t cells = puzzle.shape().cells();
  for (std::size_t index = 0; index < lots.size(); ++index) {
    std::uint64_t least = ~std::uint64_t{0};
    for (const Mirror& mirror : mirrors) {
      std::uint64_t hash = 0;
      for (const int source : mirror.sources) {
        const auto name = mirror.names.find(tiles[index * cells + source]);
        hash = Random::mix(hash + 1 + (name != mirror.names.end() ? name->second : kFree));
      }
      least = std::min(least, hash);
    }
    lots[index] = static_cast<double>(Random::mix(least + Random(seed).next()) >> 11) * 0x1p-53;
  }
}

}  // namespace slidedb
