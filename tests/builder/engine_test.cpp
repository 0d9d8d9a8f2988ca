#include <gtest/gtest.h>

#include <algorithm>
#include <cstring>
#include <deque>
#include <map>
#include <utility>

#include "builder/engine/search.hpp"
#include "schema/puzzle/symmetry.hpp"
#include "schema/table/bits.hpp"
#include "schema/table/table.hpp"
#include "tests/support/plain_bfs.hpp"

namespace slidedb::testing {
namespace {

// A 0-1 BFS over boards whose other tiles are all `.`, and move for nothing.
std::map<std::string, int> plain_pattern_bfs(const std::string& goal, int columns) {
  std::map<std::string, int> distances;
  for (std::deque<std::pair<std::string, int>> queue{{goal, 0}}; !queue.empty();) {
    const auto [board, distance] = queue.front();
    queue.pop_front();
    if (!distances.emplace(board, distance).second) continue;
    for (const char move : {'U', 'D', 'L', 'R'}) {
      const auto next = plain_move(board, columns, move);
      if (!next) continue;
      if ((*next)[board.find('0')] == '.') {
        queue.emplace_front(*next, distance);
      } else {
        queue.emplace_back(*next, distance + 1);
      }
    }
  }
  return distances;
}

void expect_every_entry_right(const Board& goal, const std::vector<int>& pattern) {
  SCOPED_TRACE(to_string(goal) + ", " + std::to_string(pattern.size()) + " tiles");
  std::string masked;  // a character a tile, from `0`
  std::string others;
  std::vector<Tile> tiles;
  for (const int tile : goal.tiles()) {
    masked += static_cast<char>('0' + tile);
    if (std::ranges::count(pattern, tile) != 0) {
      tiles.push_back(to_tile(tile));
    } else if (tile != 0) {
      others += std::exchange(masked.back(), '.');
    }
  }
  const Space space(goal, tiles);
  std::vector<int> found(space.size(), -1);
  ChunkStore store(space);
  search(space, store, {.witness = [&](int, int distance, Rank rank) {
           found[number(rank)] = distance;
           return true;
         }});
  const MemoryBits bits(space.size(), std::move(store).into_bytes());
  std::vector<bool> met(space.size());
  for (const auto& [board, distance] : plain_pattern_bfs(masked, goal.shape().columns())) {
    std::vector<int> filled;
    auto other = others.begin();
    for (const char tile : board) filled.push_back((tile == '.' ? *other++ : tile) - '0');
    const std::uint64_t rank = number(space.rank(Board(goal.shape(), filled)));
    ASSERT_EQ(found[rank], distance) << board;
    ASSERT_EQ(bits.bit(Rank{rank}), distance / 2 % 2) << board;
    met[rank] = true;
  }
  EXPECT_EQ(std::count(met.begin(), met.end(), false), 0);
}

TEST(Engine, SmallPatternTablesAgreeEntryByEntryWithAPlainSearch) {
  expect_every_entry_right(standard_goal({2, 2}), {2});
  expect_every_entry_right(standard_goal({8, 2}), {3, 14});
  expect_every_entry_right(snail_goal({4, 4}), {1, 11, 15});
  expect_every_entry_right(snail_goal({3, 3}), {2, 4, 6, 8});
  expect_every_entry_right(standard_goal({4, 2}), {1, 2, 4, 6, 7});
  expect_every_entry_right(blank_first_goal({3, 3}), {1, 2, 4, 5, 7, 8});
}

TEST(Engine, SoDoTablesOfBoardsOverSixteenCells) {
  expect_every_entry_right(blank_first_goal({5, 5}), {1, 5, 24});
  expect_every_entry_right(snail_goal({5, 4}), {2, 17, 19});
  expect_every_entry_right(standard_goal({12, 2}), {1, 23});
}

TEST(Engine, Avx2OnThreeThreadsGivesTheBitsOfThePortablePathOnOne) {
  if (default_vector_path() != VectorPath::avx2) GTEST_SKIP() << "this processor lacks it";
  const Board goal = upright(snail_goal({3, 4}));
  std::vector<Space> spaces;
  for (const Metric metric : {Metric::stm, Metric::mtm}) {
    std::vector<Tile> tiles;
    for (const int tile : {1, 2, 3, 4, 5, 6, 7, 8, 9}) {  // blocks of 1, 2, 6 and 24 words
      tiles.push_back(to_tile(tile));
      if (tiles.size() >= 6) spaces.emplace_back(goal, tiles, metric);
    }
  }
  for (const Space& space : spaces) {
    ChunkStore plain(space);
    ChunkStore tuned(space);
    EXPECT_EQ(search(space, plain, {1, VectorPath::portable}),
              search(space, tuned, {3, VectorPath::avx2}));
    EXPECT_EQ(std::memcmp(std::move(plain).into_bytes().get(), std::move(tuned).into_bytes().get(),
                          stored_bits(space) / 8),
              0);
  }
}

#ifndef _WIN32  // which has no setenv()
TEST(Engine, TheEnvironmentCanForceThePortablePath) {
  setenv("SLIDEDB_PORTABLE", "1", 1);
  EXPECT_EQ(default_vector_path(), VectorPath::portable);
  unsetenv("SLIDEDB_PORTABLE");
}
#endif

}  // namespace
}  // namespace slidedb::testing
