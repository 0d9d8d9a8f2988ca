#include "slidedb/coach.hpp"

#include <gmock/gmock.h>

#include <random>
#include <set>

#include "query/coach/unsolvable.hpp"
#include "slidedb/parse.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/plain_bfs.hpp"

namespace slidedb {
namespace {

using testing::plain_move;

// Once by lookup, for a goal that is the file's own only after turning it, and once by search.
class Coach : public ::testing::TestWithParam<Method> {
 protected:
  const Shape shape_{3, 2};
  const Board goal_ = blank_first_goal(shape_);
  const testing::PlainDistances truth_ = testing::plain_bfs("012345", 2);
  const Solver solver_{
      {.database = testing::test_database(standard_goal(Shape(2, 3)), Storage::rows).path(),
       .method = GetParam()}};

  [[nodiscard]] Board board_of(const std::string& key) const { return parse_board(key, shape_); }
};

INSTANTIATE_TEST_SUITE_P(, Coach, ::testing::Values(Method::lookup, Method::idastar));

TEST_P(Coach, HintsRateEveryLegalMoveAsAPlainSearchDoes) {
  for (const auto& state : truth_) {
    std::vector<std::pair<int, std::string>> expected;
    for (const char move : std::string("UDLR")) {
      if (const auto next = plain_move(state.first, 2, move))
        expected.emplace_back(truth_.at(*next), *next);
    }
    std::stable_sort(expected.begin(), expected.end(),
                     [](const auto& a, const auto& b) { return a.first < b.first; });
    std::vector<std::pair<int, std::string>> found;
    for (const RatedMove& option : hint(solver_, board_of(state.first), goal_).options) {
      found.emplace_back(option.distance, to_key(option.board));
    }
    ASSERT_EQ(found, expected) << state.first;
  }
}

// Plays the moves one by one, looking up every board.
Verdict plain_verdict(const testing::PlainDistances& truth, std::string board,
                      const std::string& moves) {
  Verdict verdict{
      .legal = true, .length = static_cast<int>(moves.size()), .distance = truth.at(board)};
  for (int i = 0; i < verdict.length && verdict.legal; ++i) {
    const std::optional<std::string> next = plain_move(board, 2, moves[i]);
    verdict.legal = next.has_value();
    if (!verdict.first_mistake && (!next || truth.at(*next) > truth.at(board)))
      verdict.first_mistake = i + 1;
    board = next.value_or(board);
  }
  verdict.solves = verdict.legal && truth.at(board) == 0;
  verdict.optimal = verdict.solves && !verdict.first_mistake;
  return verdict;
}

TEST_P(Coach, CheckFindsTheFirstMistakeInSpoiledSolutions) {
  const auto fields = [](const Verdict& v) {
    return std::tuple(v.legal, v.solves, v.optimal, v.length, v.distance, v.first_mistake);
  };
  std::mt19937 random(7);
  for (const auto& state : truth_) {
    for (int spoiling = 0; spoiling < 4; ++spoiling) {
      Moves moves = solver_.solve(board_of(state.first), goal_).moves;
      const auto place = moves.begin() + random() % (moves.size() + 1);
      const Move stray = kMoves[random() % 4];
      if (spoiling == 1) moves.insert(place, stray);
      if (spoiling == 2) moves.insert(place, {stray, opposite(stray)});
      if (spoiling == 3) moves.erase(place, moves.end());
      ASSERT_EQ(fields(check(solver_, board_of(state.first), goal_, moves)),
                fields(plain_verdict(truth_, state.first, to_string(moves))))
          << state.first << " " << to_string(moves);
    }
  }
}

TEST_P(Coach, TheSixCellPuzzleHas488ShortestSolutions) {
  std::size_t total = 0;
  for (const auto& state : truth_) {
    std::set<std::string> solutions;
    for (const Moves& moves : all_solutions(solver_, board_of(state.first), goal_)) {
      ASSERT_TRUE(plain_verdict(truth_, state.first, to_string(moves)).optimal);
      solutions.insert(to_string(moves));
    }
    total += state.second > 0 ? solutions.size() : 0;
  }
  EXPECT_EQ(total, 488U);
}

TEST(Unsolvable, TheTilesToSwapAreTheOnesThatWereMixedUp) {
  const Board goal = standard_goal(Shape(4, 4));
  EXPECT_EQ(tiles_to_swap(parse_board("1234/5678/9ABC/DFE0"), goal),
            std::pair(to_tile(14), to_tile(15)));
  EXPECT_EQ(tiles_to_swap(parse_board("1B34/5678/9A2C/DE0F"), goal),
            std::pair(to_tile(2), to_tile(11)));
}

}  // namespace
}  // namespace slidedb
