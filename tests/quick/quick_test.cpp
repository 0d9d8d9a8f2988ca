// Solver::solve_quickly() and the coach on top of it, against exact distances and a plain replay.
#include <gmock/gmock.h>

#include <sstream>

#include "query/heuristics/large_board.hpp"
#include "slidedb/coach.hpp"
#include "slidedb/parse.hpp"
#include "tests/quick/boards.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/plain_bfs.hpp"

namespace slidedb::testing {
namespace {

static_assert(!std::is_convertible_v<QuickAnswer, Answer>);
static_assert(!std::is_convertible_v<Bounds, int>);

const Solver& solver() {
  static const Solver without_files({.search_path = {}});
  return without_files;
}

bool holds(Bounds bounds, int distance) {
  return bounds.lower <= distance && distance <= bounds.upper;
}

// Boards 38, 40, 44 and 25 of R. Korf and A. Felner, "Disjoint Pattern Database Heuristics",
// Artificial Intelligence 134, 2002, with their distances to the goal blank-first.
const std::vector<std::pair<const char*, int>> kPublished{
    {"10 3 24 12 0 7 8 11 14 21 22 23 2 1 9 17 18 6 20 4 13 15 5 19 16", 96},
    {"2 17 4 13 7 12 10 3 0 16 21 24 8 5 18 20 15 19 14 9 22 11 6 1 23", 82},
    {"8 12 18 3 2 11 10 22 24 17 1 13 23 4 20 16 6 15 9 21 19 5 14 0 7", 93},
    {"3 17 9 8 24 1 11 12 14 0 5 4 22 13 16 21 15 6 7 10 20 23 2 18 19", 81}};

TEST(Quick, SolvesAnyShapeForAnyGoal) {
  Random random(3);
  for (const Shape shape : {Shape(2, 2), Shape(2, 9), Shape(32, 2), Shape(3, 20), Shape(5, 4),
                            Shape(6, 6), Shape(9, 8), Shape(13, 11)}) {
    for (const Board& goal : {standard_goal(shape), any_board(shape, random)}) {
      const Board board = solvable_board(goal, random);
      const QuickAnswer answer = solver().solve_quickly(board, goal, 1);
      EXPECT_TRUE(leads_to(board, answer.moves, goal)) << to_string(board);
      EXPECT_TRUE(holds({manhattan_distance(board, goal), answer.length()}, answer.lower_bound));
      EXPECT_FALSE(answer.timed_out);
    }
  }
}

TEST(Quick, BoundsHoldThePublishedDistancesAndTheLengthsComeWithinFourPercent) {
  int lengths = 0;
  int distances = 0;
  for (const auto& [text, distance] : kPublished) {
    const QuickAnswer answer =
        solver().solve_quickly(parse_board(text), blank_first_goal({5, 5}), 3);
    EXPECT_TRUE(holds(answer.distance(), distance)) << text;
    EXPECT_FALSE(answer.optimal());
    lengths += answer.length();
    distances += distance;
  }
  EXPECT_LE(lengths, distances * 1.04);
}

TEST(Quick, TheLeastEffortStaysUnderTwiceTheManhattanDistanceOnLargeBoards) {
  Random random(4);
  for (const Board& goal : {standard_goal({10, 10}), standard_goal({18, 18})}) {
    const Board board = solvable_board(goal, random);
    EXPECT_LT(solver().solve_quickly(board, goal, 1).length(), 2 * manhattan_distance(board, goal));
  }
}

TEST(Quick, FindsTilesThatAreOutOfPlaceFarFromTheBlank) {
  const Board goal = standard_goal({12, 12});
  const Board board = goal.swapped(to_cell(0), to_cell(1)).swapped(to_cell(10), to_cell(11));
  EXPECT_TRUE(leads_to(board, solver().solve_quickly(board, goal, 1).moves, goal));
}

TEST(Quick, UndoesRandomWalksOnALargeBoardInFewerMoves) {
  Random random(10);
  const Board goal = standard_goal({32, 32});
  constexpr int kWalk = 700;
  for (int trial = 0; trial < 3; ++trial) {
    Board board = goal;
    Move last = Move::up;
    for (int left = kWalk; left > 0;) {
      const Move move = kMoves[random.below(4)];
      if (move == opposite(last) || !board.can_move(move)) continue;
      board = board.moved(last = move);
      --left;
    }
    EXPECT_LT(solver().solve_quickly(board, goal).length(), kWalk);
  }
}

TEST(Quick, PushesAreNeverMoreThanThoseOfTheSingleTileSolution) {
  Random random(11);
  for (const Shape shape : {Shape(4, 4), Shape(2, 12), Shape(5, 5), Shape(9, 9)}) {
    const Board goal = standard_goal(shape);
    const Board board = solvable_board(goal, random);
    const QuickAnswer pushes = solver().solve_quickly(board, {goal, Metric::mtm}, 1);
    EXPECT_TRUE(leads_to(board, pushes.moves, goal));
    EXPECT_LE(pushes.length(),
              count_moves(solver().solve_quickly(board, goal, 1).moves, Metric::mtm));
  }
}

TEST(Quick, FortyPushesOnTheLargestBoardAreUndoneInUnderEighty) {
  const Board goal = standard_goal({32, 32});
  Board board = goal;
  std::istringstream pushes(
      "L31U16R5D1L5D4R2U13L2D8R26U4R3U5R2D17L1U10R1D17L15D1L2U9R4U1R13D10L28U16R22U15R4D10L23D19R21"
      "D2L6U23");
  char way = 0;
  for (int tiles = 0; pushes >> way >> tiles;) {
    while (tiles-- > 0) board = board.moved(kMoves[std::string_view("UDLR").find(way)]);
  }
  ASSERT_NE(board, goal);
  EXPECT_LT(solver().solve_quickly(board, {goal, Metric::mtm}, 1).length(), 80);
}

TEST(Quick, AnAnswerDependsNeitherOnThreadsNorOnEarlierBoards) {
  Random random(5);
  for (const Board& goal : {standard_goal({4, 4}), standard_goal({4, 5}), snail_goal({9, 9})}) {
    const int effort = goal.shape().fits_word() ? 4 : 2;
    const Solver fresh({.search_path = {}, .limits = {.threads = 1}});
    static_cast<void>(solver().solve_quickly(solvable_board(goal, random), goal, effort));
    const Board board = solvable_board(goal, random);
    const QuickAnswer one = fresh.solve_quickly(board, goal, effort);
    const QuickAnswer many = solver().solve_quickly(board, goal, effort, {{.threads = 5}});
    EXPECT_EQ(one.moves, many.moves);
    EXPECT_EQ(one.lower_bound, many.lower_bound);
  }
}

TEST(Quick, SmallShapesGetAProvedShortestSolutionAtAnyEffort) {
  const PlainDistances distances = plain_bfs("12345670", 4);
  const Board goal = standard_goal({2, 4});
  Random random(6);
  for (int trial = 0; trial < 50; ++trial) {
    const Board board = solvable_board(goal, random);
    const QuickAnswer answer = solver().solve_quickly(board, goal, 1);
    EXPECT_TRUE(answer.optimal());
    EXPECT_EQ(to_string(answer.moves), plain_solution(distances, to_key(board), 4));
  }
}

TEST(Quick, PatternDatabasesProveAFifteenPuzzleFromEffortFourOn) {
  const Board board = parse_board("E196/48C5/7230/ABDF");  // number 12 of tests/data/fifteen.txt
  const Board goal = blank_first_goal({4, 4});
  EXPECT_FALSE(solver().solve_quickly(board, goal, 1).optimal());
  EXPECT_EQ(solver().solve_quickly(board, goal, 4).distance().exact(), 45);
}

TEST(Quick, AChosenFileIsUsedAndMustFit) {
  const Board goal = standard_goal({3, 3});
  const Solver chosen({.database = test_database(goal, Storage::packed).path()});
  EXPECT_EQ(chosen.solve_quickly(parse_board("867/254/301"), goal, 1).distance().exact(), 31);
  const Board other = standard_goal({5, 5});
  EXPECT_THROW(static_cast<void>(chosen.solve_quickly(other, other)), Error);
}

TEST(Quick, ALightShuffleOfTheLargestBoardIsProved) {
  const Board goal = standard_goal({32, 32});
  Board board = goal;
  for (int step = 0; step < 40; ++step) board = board.moved(step % 2 == 0 ? Move::up : Move::left);
  // Each move took another tile one step from home.
  EXPECT_EQ(solver().solve_quickly(board, goal, 1).distance().exact(), 40);
  EXPECT_TRUE(solver().solve_quickly(goal, goal).optimal());
}

TEST(Quick, AnUnsolvableBoardHasNoMovesAndIsNotOptimal) {
  const Board goal = standard_goal({6, 6});
  const QuickAnswer answer = solver().solve_quickly(goal.swapped(to_cell(0), to_cell(1)), goal);
  EXPECT_FALSE(answer.solvable || answer.optimal());
  EXPECT_EQ(answer.distance().exact(), -1);
}

TEST(Quick, OutOfTimeItStillSolvesAndSaysSo) {
  Random random(7);
  const Board goal = standard_goal({32, 32});
  const Board board = solvable_board(goal, random);
  const QuickAnswer answer = solver().solve_quickly(board, goal, kMostEffort, {{.seconds = 1e-9}});
  EXPECT_TRUE(answer.timed_out);
  EXPECT_TRUE(leads_to(board, answer.moves, goal));
}

TEST(Quick, ItCanBeStoppedAndRefusesAnUnknownEffort) {
  Random random(8);
  const Board goal = standard_goal({20, 20});
  const Board board = solvable_board(goal, random);
  const std::atomic<bool> stop = true;
  const auto failure = [&](int effort) -> std::optional<ErrorKind> {
    try {
      static_cast<void>(solver().solve_quickly(board, goal, effort, {{.stop = &stop}}));
    } catch (const Error& error) {
      return error.kind();
    }
    return std::nullopt;
  };
  EXPECT_EQ(failure(1), ErrorKind::interrupted);
  EXPECT_EQ(failure(0), ErrorKind::bad_input);
  EXPECT_EQ(failure(kMostEffort + 1), ErrorKind::bad_input);
}

// 4x4 boards from near the goal to far from it, so that effort 1 proves some and not others.
std::vector<Board> shuffled_fifteens() {
  Random random(9);
  std::vector<Board> boards{standard_goal({4, 4})};
  for (Board board = boards[0]; boards.size() < 20; boards.push_back(board)) {
    for (int step = 0; step < 15; ++step) {
      const Move move = kMoves[random.below(4)];
      if (board.can_move(move)) board = board.moved(move);
    }
  }
  return boards;
}

TEST(QuickHint, ClaimsNothingThatTheExactDistancesDeny) {
  const Board goal = standard_goal({4, 4});
  int proved = 0;
  int open = 0;
  for (const Board& board : shuffled_fifteens()) {
    const Hint rated = quick_hint(solver(), board, goal, 1);
    const int distance = solver().solve(board, goal).distance();
    EXPECT_TRUE(holds(rated.distance, distance));
    EXPECT_EQ(rated.options.size(), hint(solver(), board, goal).options.size());
    for (const RatedMove& option : rated.options) {
      const int after = solver().solve(board.moved(option.move), goal).distance();
      EXPECT_TRUE(holds(option.distance, after));
      EXPECT_TRUE(!option.best || after < distance);
      EXPECT_LE(rated.options[0].distance.upper, option.distance.upper);
    }
    ++(rated.options[0].best ? proved : open);
  }
  EXPECT_GT(proved, 3);
  EXPECT_GT(open, 3);
}

TEST(QuickCheck, WhatItDecidesIsWhatTheExactCheckSays) {
  const Board goal = standard_goal({4, 4});
  int undecided = 0;
  int mistakes = 0;
  for (const Board& board : shuffled_fifteens()) {
    const Moves shortest = solver().solve(board, goal).moves;
    Moves detour = shortest;
    detour.insert(detour.end(), {Move::up, Move::down});
    for (const Moves& moves : {shortest, detour, Moves(4, Move::left), Moves()}) {
      const Verdict verdict = quick_check(solver(), board, goal, moves, 1);
      const Verdict exact = check(solver(), board, goal, moves);
      EXPECT_EQ(verdict.legal, exact.legal);
      EXPECT_EQ(verdict.solves, exact.solves);
      EXPECT_TRUE(verdict.undecided || verdict.optimal == exact.optimal);
      EXPECT_TRUE(!verdict.undecided || verdict.solves);
      EXPECT_TRUE(holds(verdict.distance, exact.distance.lower));
      EXPECT_EQ(verdict.first_mistake,
                verdict.first_mistake_proved ? exact.first_mistake : std::nullopt);
      undecided += verdict.undecided ? 1 : 0;
      mistakes += verdict.first_mistake ? 1 : 0;
    }
  }
  EXPECT_GT(undecided, 3);
  EXPECT_GT(mistakes, 3);
}

}  // namespace
}  // namespace slidedb::testing
