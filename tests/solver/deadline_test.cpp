// Every kind of search against one deadline. The clocks here tick when they are read.
#include <gmock/gmock.h>

#include "query/quick/search.hpp"
#include "query/search/classic.hpp"
#include "query/search/deadline.hpp"
#include "slidedb/solver.hpp"
#include "tests/quick/boards.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/scratch.hpp"

namespace slidedb::testing {
namespace {

using ::testing::HasSubstr;

// Limits of a minute that began an hour ago.
SearchLimits expired() {
  SearchLimits limits = SearchLimits{.seconds = 60}.started();
  *limits.started_at -= 3600;
  return limits;
}

Board random_board(const Board& goal) {
  Random random(23);
  return solvable_board(goal, random);
}

TEST(Deadline, LimitsStartOnlyOnce) {
  EXPECT_EQ(SearchLimits{.seconds = 5}.seconds_left(), 5);
  const SearchLimits limits = expired();
  EXPECT_EQ(limits.started().started_at, limits.started_at);
  EXPECT_LE(limits.started().seconds_left(), 60 - 3600);
}

TEST(Deadline, EndsEveryExactSearchThatStartsAfterItAndNamesTheWholeLimit) {
  const auto expect_ends = [](const auto& search) {
    EXPECT_THAT(error_from(ErrorKind::limit, search), HasSubstr("time limit of 60 s"));
  };
  for (const Metric metric : {Metric::stm, Metric::mtm}) {
    for (const auto& how : {std::pair{Shape(4, 4), Method::bfs},
                            {Shape(4, 4), Method::astar},
                            {Shape(4, 4), Method::idastar},
                            {Shape(32, 32), Method::idastar}}) {
      const Puzzle puzzle(standard_goal(how.first), metric);
      const Solver solver({.search_path = {}, .method = how.second});
      expect_ends([&] { return solver.solve(random_board(puzzle.goal), puzzle, expired()); });
    }
    for (const char* splits : {"4-4", "4-4 3-5"}) {
      const Puzzle puzzle(standard_goal({3, 3}), metric);
      const Database patterns = test_patterns(puzzle, splits);
      expect_ends([&] { return patterns.solve(random_board(puzzle.goal), puzzle, expired()); });
    }
  }
}

TEST(Deadline, TheTimeLeftDoesNotCountASlowStart) {
  static double now = 0;
  std::optional<double> left;
  const SearchLimits limits{.seconds = 1000,
                            .progress = [&](const Progress& told) { left = told.seconds_left; }};
  const Deadline deadline(limits, Machine{.seconds = [] { return now; }});
  now = 100;
  deadline.check(0, 0, 5000);
  EXPECT_EQ(left, std::nullopt);
  now = 101;
  deadline.check(0, 1000, 5000);
  EXPECT_EQ(left, 4);
}

// Its time is up at the tenth layer, and the overtime at the next.
TEST(Deadline, ABeamOnTheLargestBoardStopsSoonAfterIt) {
  static double now = 0;
  const Machine ticking{.seconds = [] { return ++now; }};
  const Board goal = standard_goal({32, 32});
  const Board board = random_board(goal);
  for (const Metric metric : {Metric::stm, Metric::mtm}) {
    QuickAnswer answer{.solvable = true, .metric = metric};
    quick::search(board, goal, 1, {.seconds = 20}, ticking, answer);
    EXPECT_TRUE(answer.timed_out);
    EXPECT_TRUE(leads_to(board, answer.moves, goal));
    EXPECT_LT(answer.nodes, 30'000);  // even the narrowest beams would need ten times as many
  }
}

TEST(Deadline, AQuickSolutionOfASmallBoardIsShortEvenAfterIt) {
  const Board goal = standard_goal({5, 5});
  const Board board = random_board(goal);
  QuickAnswer answer{.solvable = true};
  quick::search(board, goal, kMostEffort, expired(), this_machine(1), answer);
  EXPECT_TRUE(answer.timed_out);
  EXPECT_TRUE(leads_to(board, answer.moves, goal));
  EXPECT_LT(answer.length(), 152);  // some boards need so many
}

}  // namespace
}  // namespace slidedb::testing
