// The search on several splits, against complete tables and against plain IDA*.
#include <gmock/gmock.h>

#include <random>

#include "builder/splits.hpp"
#include "query/heuristics/pattern_sums.hpp"
#include "query/search/layered_search.hpp"
#include "slidedb/build.hpp"
#include "slidedb/sample.hpp"
#include "slidedb/solver.hpp"
#include "slidedb/verify.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/scratch.hpp"

namespace slidedb::testing {
namespace {

using ::testing::HasSubstr;

// Weak, so that even 12 cells need scouts, choices and halves.
constexpr const char* kWeakSplits =
    "1,7/2,8/3,9/4,10/5,6,11 1,2,7/3,8/4,9/5,10/6,11 1,2/7,8/3,4/9,10/5,6,11";
constexpr const char* kLargeSplits =
    "3-3-3-3-3-3-3-3 1,6,11/2,7,12/3,8,13/4,9,14/5,10,15/16,17,21/18,22,23/19,20,24";

void expect_solves(const Answer& answer, const Board& board, const Board& goal, int distance) {
  SCOPED_TRACE(to_string(board));
  EXPECT_EQ(answer.distance(), distance);
  EXPECT_EQ(played(board, answer.moves), goal);
}

void expect_as_complete_table(const Board& built_for, const Board& goal, const std::string& splits,
                              std::uint64_t boards) {
  const Database patterns = test_patterns(built_for, splits);
  const Solver truth({.search_path = {}});
  const Database complete = truth.tables_for(goal);
  for (const Board& board : sample(goal, {.count = boards, .seed = 24})) {
    const int distance = complete.solve(board, goal).distance();
    expect_solves(patterns.solve(board, goal), board, goal, distance);
    expect_solves(patterns.solve(board, goal, {.memory_bytes = 1}), board, goal, distance);
  }
  expect_solves(patterns.solve(goal, goal), goal, goal, 0);
}

TEST(Splits, GiveTheDistancesOfCompleteTables) {
  expect_as_complete_table(standard_goal({3, 4}), blank_first_goal({4, 3}),
                           "6-5 4-4-3 1,2,3,4/5,6,7,8/9,10,11", 100);
  expect_as_complete_table(standard_goal({2, 6}), standard_goal({2, 6}),
                           "7-4 1,2,7,8/3,4,5,6,9,10,11", 30);
  expect_as_complete_table(standard_goal({2, 6}), standard_goal({6, 2}), kWeakSplits, 3);
  expect_as_complete_table(snail_goal({3, 3}), snail_goal({3, 3}), "3-5 1,2,8/3,4,5/6,7", 100);
  expect_as_complete_table(standard_goal({2, 2}), standard_goal({2, 2}), "1-1-1 3/2/1", 12);
}

TEST(Splits, PatternsOfEightTilesAreReadToo) {
  expect_as_complete_table(standard_goal({3, 4}), standard_goal({3, 4}),
                           "8-3 1,2,3/4,5,6,7,8,9,10,11", 30);
}

// A table must not be read through a symmetry that takes the blank's home out of its region.
TEST(Splits, RecombinedSumsAreLowerBounds) {
  const std::string splits = "1,2,3/4,5,6/7,8 1,4,7/2,5,8/3,6 2,4/6,8/1,3/5,7 1,2,4,5/3,6/7,8";
  for (const char* key : {"123456780", "123405678", "102345678"}) {
    const Board goal = *from_key({3, 3}, key);
    const Database patterns = test_patterns(goal, splits);
    PatternSums sums(patterns.contents(), goal, true);
    const std::size_t listed = sums.terms().size();
    sums.recombine(patterns.contents().tables(), 1000);
    if (goal.blank() != to_cell(4)) {
      EXPECT_GT(sums.terms().size(), listed);
    }
    EXPECT_EQ(sums.of(goal), 0);
    for (const Board& board : sample(goal, {.count = 300, .seed = 27})) {
      const int distance = test_database(goal, Storage::packed).solve(board).distance();
      EXPECT_LE(sums.of(board), distance) << to_string(board);
    }
  }
}

TEST(Splits, AnyShortestSolutionIsAsShortAsTheFirstAndComesSooner) {
  const Board goal = standard_goal({3, 4});
  const Database complete = Solver({.search_path = {}}).tables_for(goal);
  for (const char* split : {"6-5", "3-3-3-2"}) {
    const Database patterns = test_patterns(goal, split);
    std::uint64_t any_nodes = 0;
    std::uint64_t first_nodes = 0;
    for (const Board& board : sample(goal, {.count = 40, .seed = 27})) {
      const Answer any = patterns.solve(board, goal, {.any_shortest = true});
      expect_solves(any, board, goal, complete.solve(board, goal).distance());
      any_nodes += any.nodes.value();
      first_nodes += patterns.solve(board, goal).nodes.value();
    }
    EXPECT_LT(any_nodes, first_nodes);
  }
}

TEST(Splits, AnyShortestSolutionIsFoundWhereTheNodesAreTooManyToKeep) {
  const Board goal = standard_goal({2, 6});
  const Board board = *from_key(goal.shape(), "657421389BA0");
  const Answer any = test_patterns(goal, "3-3-3-2").solve(board, goal, {.any_shortest = true});
  EXPECT_GT(any.nodes, 1'000'000);
  expect_solves(any, board, goal, Solver({.search_path = {}}).solve(board, goal).distance());
}

TEST(Splits, FurtherPatternsFitTheirMemoryAndGrowWithIt) {
  const Board goal = standard_goal({3, 6});
  const DatabaseInfo info = blank_info(goal, Storage::patterns, default_splits(goal));
  EXPECT_TRUE(further_patterns(info, 0).empty());
  for (const auto& [bytes, largest] : {std::pair{30e6, 6}, {1e9, 7}, {4e9, 8}}) {
    std::uint64_t entries = 0;
    int most = 0;
    const Split patterns = further_patterns(info, static_cast<std::uint64_t>(bytes));
    for (const Space& space : Space::for_patterns(upright(goal), patterns)) {
      entries += space.size();
      most = std::max(most, space.layout().tiles());
    }
    EXPECT_LT(entries / 8, bytes);
    EXPECT_EQ(most, largest);
  }
}

TEST(Splits, OnLargeBoardsTheyAgreeWithPlainIdaStar) {
  const Solver plain({.search_path = {}, .method = Method::idastar});
  std::mt19937 random(25);
  for (const auto& [goal, splits] : {std::pair{standard_goal({5, 5}), kLargeSplits},
                                     {snail_goal({5, 5}), kLargeSplits},
                                     {snail_goal({4, 5}), "4-3-3-3-3-3"},
                                     {blank_first_goal({2, 9}), "4-4-4-4-1 3-4-4-4-2"}}) {
    const Database patterns = test_patterns(goal, splits);
    for (int round = 0; round < 8; ++round) {
      Board board = goal;
      for (int step = 0; step < 100; ++step) {
        if (const Move move = kMoves[random() % 4]; board.can_move(move)) board = board.moved(move);
      }
      expect_solves(patterns.solve(board), board, goal, plain.solve(board, goal).distance());
    }
  }
}

TEST(Splits, TheAnswerIsTheSameOnAnyNumberOfThreads) {
  const Board goal = standard_goal({2, 6});
  const Database patterns = test_patterns(goal, kWeakSplits);
  const Board board = *from_key(goal.shape(), "657421389BA0");
  const Answer one = patterns.solve(board, goal, {.threads = 1});
  const Answer five = patterns.solve(board, goal, {.threads = 5});
  EXPECT_GT(one.nodes, 100'000);  // or nothing would be shared out
  EXPECT_EQ(one.moves, five.moves);
  EXPECT_EQ(one.nodes, five.nodes);
}

TEST(Splits, APoorScoutDoesNotMakeTablesSeemWorthTheirCost) {
  const Board goal = standard_goal({2, 6});
  const Database patterns = test_patterns(goal, kWeakSplits);
  const Board board = *from_key(goal.shape(), "657421389BA0");
  const Answer plain = layered_search(patterns.contents(), board, goal, {}, {});
  Moves roundabout = plain.moves;
  for (int step = 0; step < 10; ++step) roundabout.insert(roundabout.end(), {Move::up, Move::down});

  const auto makes_tables_at = [&](double share_of_search) {
    bool made = false;
    const SearchAids aids{
        .scout = [&](std::uint64_t, const auto&) { return roundabout; },
        .make_tables =
            [&](const auto&) {
              made = true;
              return std::vector<Table>();
            },
        .tables_cost = share_of_search * static_cast<double>(plain.nodes.value())};
    expect_solves(layered_search(patterns.contents(), board, goal, {}, {}, aids), board, goal,
                  plain.distance());
    return made;
  };
  EXPECT_TRUE(makes_tables_at(0.1));
  EXPECT_FALSE(makes_tables_at(10));
}

// From the goal it takes two thirds of the nodes.
TEST(Splits, ALongSearchGoesTheCheaperWay) {
  const Board goal = standard_goal({4, 4});
  const Database patterns = test_patterns(
      goal, "1,2/3,4/5,6/7,8/9,10/13,14/11,12,15 1,5/2,6/3,7/4,8/9,13/10,14/11,12,15");
  const Board board = *from_key(goal.shape(), "159273BECAFD8460");
  const int distance = Solver({.search_path = {}}).solve(board, goal).distance();
  const Answer there = patterns.solve(board, goal);
  const Answer back = patterns.solve(goal, board);
  expect_solves(there, board, goal, distance);
  expect_solves(back, goal, board, distance);
  EXPECT_LT(there.nodes.value(), back.nodes.value() * 11 / 8);
}

// A tree search would expand hundreds of millions.
TEST(Splits, ABoundExpandsNoBoardTwice) {
  const Board goal = standard_goal({2, 4});
  const Database patterns = test_patterns(goal, "1-1-1-1-1-1-1 2-1-1-1-1-1");
  const Answer answer = patterns.solve(*from_key(goal.shape(), "07214365"));
  EXPECT_EQ(answer.distance(), 36);
  EXPECT_LT(answer.nodes, 2 * goal.shape().states());
}

// The clock ticks whenever it is read. The bounds grow so fast that any guess would give up early.
TEST(Splits, OnlyItsLimitEndsAHardSearch) {
  const Board goal = standard_goal({5, 5});
  const Database patterns = test_patterns(goal, kLargeSplits);
  const Board board = sample(goal, {.count = 1, .seed = 1}).front();
  static double now = 0;
  const Machine ticking{.seconds = [] { return ++now; }};
  const Error error = thrown_by(
      [&] { (void)layered_search(patterns.contents(), board, goal, {.seconds = 600}, ticking); });
  EXPECT_EQ(now, 1 + 600);
  EXPECT_THAT(error.what(), HasSubstr("time limit of 600 s"));
  EXPECT_EQ(error.kind(), ErrorKind::limit);
  EXPECT_EQ(error.remedy(), Remedy::more_time_or_quick);
  EXPECT_GT(error.details().lower_bound, 60);
  EXPECT_LE(error.details().lower_bound,
            Solver({.search_path = {}}).solve_quickly(board, goal, 1).length());
}

TEST(Splits, ShareTheirTablesAndAreProved) {
  const Database database = test_patterns(standard_goal({3, 3}), "1,2,3/4,5,6/7,8 7,8/1,2,4/3,5,6");
  EXPECT_EQ(database.info().patterns.size(), 5);
  EXPECT_EQ(database.info().splits, (std::vector<std::vector<int>>{{0, 1, 2}, {2, 3, 4}}));
  const VerifyReport report = verify(test_patterns(standard_goal({5, 5}), kLargeSplits), {});
  EXPECT_EQ(report.checked, report.entries);
}

}  // namespace
}  // namespace slidedb::testing
