// Bounds from patterns that overlap, against plain enumeration and complete tables.
#include <gmock/gmock.h>

#include <random>

#include "query/search/cover.hpp"
#include "query/search/split_expander.hpp"
#include "query/search/term_choice.hpp"
#include "slidedb/sample.hpp"
#include "slidedb/solver.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/scratch.hpp"

namespace slidedb::testing {
namespace {

constexpr const char* kCrossingSplits =
    "1,2,3/4,7,8/5,6,9/10,11 1,5,9/2,6,10/3,7,11/4,8 1,2,5/3,4,7/6,9,10/8,11 "
    "2,3,6/1,5/4,7,8/9,10,11";

struct Want {
  std::uint32_t tiles;
  int need;
};

bool meets(const CoverFinder::Cover& cover, const std::vector<Want>& wants) {
  return std::ranges::all_of(wants, [&](const Want& want) {
    int given = 0;
    for (std::size_t tile = 0; tile < cover.size(); ++tile)
      given += (want.tiles >> tile & 1) != 0 ? cover[tile] : 0;
    return given >= want.need;
  });
}

// By trying every way to share `detours` among the tiles up to `tile`.
bool can_meet(CoverFinder::Cover cover, int tile, int detours, const std::vector<Want>& wants) {
  if (tile == 0) return meets(cover, wants);
  for (; cover[tile] <= detours; ++cover[tile]) {
    if (can_meet(cover, tile - 1, detours - cover[tile], wants)) return true;
  }
  return false;
}

TEST(Packings, ACoverIsFoundIfThereIsAny) {
  constexpr int kTiles = 8;
  std::mt19937 random(27);
  std::array<int, 2> outcomes{};
  for (int round = 0; round < 400; ++round) {
    CoverFinder finder;
    CoverFinder::Wants all{};
    std::vector<Want> wants(1 + random() % 10);
    for (Want& want : wants) {
      for (int tile = 0; tile < 3; ++tile) want.tiles |= 2U << random() % kTiles;
      want.need = static_cast<int>(random() % (2 + round % CoverFinder::kMostNeeded));
      finder.add(want.tiles);
      all = finder.with_last(all, want.need);
    }
    const auto detours = static_cast<int>(random() % CoverFinder::kMostDetours);
    const auto cover = finder.find(all, detours);
    ASSERT_EQ(cover.has_value(), can_meet({}, kTiles, detours, wants));
    ++outcomes[cover ? 1 : 0];
    if (!cover) continue;
    EXPECT_TRUE(meets(*cover, wants));
    EXPECT_LE(std::accumulate(cover->begin(), cover->end(), 0), detours);
  }
  EXPECT_THAT(outcomes, ::testing::Each(::testing::Gt(100)));
}

int manhattan(const Board& board, const Board& goal, std::uint32_t tiles) {
  int steps = 0;
  for (int tile = 1; tile < goal.shape().cells(); ++tile) {
    if ((tiles >> tile & 1) != 0)
      steps +=
          steps_between(goal.shape(), board.cell_of(to_tile(tile)), goal.cell_of(to_tile(tile)));
  }
  return steps;
}

TEST(Packings, NeedsAlongAPathAreThoseOfItsEnd) {
  const Board goal = standard_goal({3, 4});
  const Database patterns = test_patterns(goal, kCrossingSplits);
  PatternSums sums(patterns.contents(), goal, true);
  sums.recombine(patterns.contents().tables(), 100);
  ASSERT_GT(sums.terms().size(), kMaxReadTerms);  // so they are read in parts

  const Board start = sample(goal, {.count = 1, .seed = 27}).front();
  std::mt19937 random(27);
  std::vector<Moves> paths(700);
  std::vector<Board> ends(paths.size(), start);
  for (std::size_t index = 0; index < paths.size(); ++index) {
    for (auto steps = random() % 80; steps > 0; --steps) {
      const Move move = kMoves[random() % 4];
      if (ends[index].can_move(move))
        ends[index] = ends[index].moved(paths[index].emplace_back(move));
    }
  }
  const int bound = manhattan(start, goal, ~0U) + 200;
  const NeedSample found =
      sample_needs(sums, start, sums.distances(start), bound, paths, {}, [] {});
  for (std::size_t index = 0; index < paths.size(); ++index) {
    const Board& end = ends[index];
    ASSERT_EQ(2 * found.spare[index], bound - std::ssize(paths[index]) - manhattan(end, goal, ~0U));
    const PatternSums::Distances distances = sums.distances(end);
    for (std::size_t term = 0; term < sums.terms().size(); ++term)
      ASSERT_EQ(2 * found.needs[term][index],
                distances[term] - manhattan(end, goal, sums.terms()[term].tiles));
  }
}

TEST(Packings, AreLowerBoundsAndBeatEverySum) {
  const Board goal = standard_goal({3, 4});
  const Database patterns = test_patterns(goal, kCrossingSplits);
  const Database complete = Solver({.search_path = {}}).tables_for(goal);
  PatternSums sums(patterns.contents(), goal, true);
  sums.recombine(patterns.contents().tables(), 100);

  // Near the goal, where the bounds are nearly exact.
  std::vector<Board> boards;
  for (const Board& board : sample(goal, {.count = 2000, .seed = 27})) {
    const Moves moves = complete.solve(board, goal).moves;
    boards.push_back(
        played(board, Moves(moves.begin(), moves.begin() + boards.size() % moves.size())));
  }
  NeedSample needs{{}, std::vector<NeedSample::ByBoard>(sums.terms().size())};
  for (const Board& board : boards) {
    needs.spare.push_back((sums.of(board) - manhattan(board, goal, ~0U)) / 2);
    const PatternSums::Distances distances = sums.distances(board);
    for (std::size_t term = 0; term < sums.terms().size(); ++term)
      needs.needs[term].push_back(
          (distances[term] - manhattan(board, goal, sums.terms()[term].tiles)) / 2);
  }

  const SplitExpander expander(sums, best_packings(sums, needs, {}, [] {}));
  int gain = 0;
  for (const Board& board : boards) {
    const int estimate = expander.estimate(board, sums.distances(board));
    ASSERT_LE(estimate, complete.solve(board, goal).distance()) << to_string(board);
    gain += estimate - sums.of(board);
  }
  EXPECT_GT(gain, 0);
}

TEST(Packings, LongSearchesAgreeWithThoseOnOneSplit) {
  const Board goal = standard_goal({4, 4});
  const Database patterns = test_patterns(goal,
                                          "1,2,5,6/3,4,7,8/9,10,13,14/11,12,15 "
                                          "1,2,3,4/5,6,7,8/9,10,11,12/13,14,15 "
                                          "1,2,3,6/4,7,8,12/5,9,10,13/11,14,15");
  const Solver plain({.search_path = {}});
  int long_searches = 0;
  for (const Board& board : sample(goal, {.count = 16, .seed = 27})) {
    const Answer answer = patterns.solve(board, goal);
    EXPECT_EQ(answer.distance(), plain.solve(board, goal).distance());
    EXPECT_EQ(played(board, answer.moves), goal);
    long_searches += answer.nodes > 100'000 ? 1 : 0;
  }
  EXPECT_GT(long_searches, 3);  // or no packing would have been chosen
}

}  // namespace
}  // namespace slidedb::testing
