// Grading solvers, and running them as programs.
#include "query/coach/grading.hpp"

#include <fmt/format.h>
#include <gmock/gmock.h>

#include <map>

#include "query/request/commands/grading.hpp"
#include "slidedb/parse.hpp"
#include "tests/support/plain_bfs.hpp"
#include "tests/support/scratch.hpp"

namespace slidedb::testing {
namespace {

using ::testing::HasSubstr;

class Grades : public ::testing::Test {
 protected:
  Grading grade(const std::vector<Board>& boards, const SolverToGrade& graded,
                const GradingRules& rules = {}) {
    std::vector<Attempt> planned;
    planned.reserve(boards.size());
    for (const Board& board : boards) planned.push_back({board, standard_goal(board.shape())});
    return grade_solver(solver_, planned, graded, rules, {});
  }

  Grading grade_with(const std::map<std::string, std::string>& given, const SolverToGrade& graded) {
    const Dialect dialect{Caller::script};
    Options options(command::grade, dialect);
    for (const auto& [name, value] : given) options.set(name, value);
    return grade_for(Request(options, solver_), graded);
  }

  // It gives the distance on 2x3, or one too many where `slips`.
  SolverToGrade by_distance(const std::function<bool(const Board&, int)>& slips) {
    return [this, slips](const Board& board, const Puzzle&) {
      ++runs_;
      const int moves = distance(board);
      return SolverReply{
          .answer = {.moves = {}, .distance = std::to_string(moves + slips(board, moves))}};
    };
  }

  int distance(const Board& board) const {
    const auto found = truth_.find(to_key(board));
    return found == truth_.end() ? -1 : found->second;
  }

  Attempt run_script(const char* board, const std::string& script, GradingRules rules = {}) {
    rules.shrink = false;
    return grade({parse_board(board)}, as_solver({{"sh", "-c", script}}, rules), rules).attempts[0];
  }

  Solver solver_{{.search_path = {}}};
  PlainDistances truth_ = plain_bfs("123450", 3);
  std::size_t runs_ = 0;
};

TEST_F(Grades, ASmallPuzzleIsTriedWholeFromTheEasiestUp) {
  const Grading grading =
      grade_with({{"shape", "2x3"}}, by_distance([](auto&, int at) { return at > 15; }));
  const auto far = std::ranges::count_if(truth_, [](auto& each) { return each.second > 15; });
  EXPECT_EQ(std::tuple(grading.total, grading.wrong(), runs_), std::tuple(720U, far + 0U, 720U));
  EXPECT_TRUE(std::ranges::is_sorted(grading.attempts, {}, [&](const Attempt& attempt) {
    return static_cast<unsigned>(distance(attempt.board));
  }));
  EXPECT_EQ(distance(grading.smallest_failure->board), 16);
}

TEST_F(Grades, ATimeoutEndsTheRunsAndLeavesTheTotal) {
  const SolverToGrade right = by_distance([](auto&, int) { return false; });
  const Grading grading =
      grade_with({{"shape", "2x3"}}, [&](const Board& board, const Puzzle& puzzle) {
        return distance(board) < 3 ? right(board, puzzle)
                                   : SolverReply{.failure = "too slow", .timed_out = true};
      });
  EXPECT_EQ(std::tuple(grading.total, grading.right, grading.untried()),
            std::tuple(720U, 6U, 713U));
}

TEST_F(Grades, ASmallerFailureIsFoundWithinTheBudget) {
  const std::vector<Board> hardest{parse_board("450/123")};
  const Grading grading = grade(hardest, by_distance([](auto&, int at) { return at >= 17; }));
  EXPECT_EQ(distance(grading.smallest_failure->board), 17);
  EXPECT_EQ(grading.total, 1U);
  EXPECT_EQ(runs_, 1U + kMostShrinkingRuns);

  const Board near = parse_board("412/503");
  const auto at_two = [&](const Board& board, int at) { return at == 21 || board == near; };
  EXPECT_EQ(grade(hardest, by_distance(at_two)).smallest_failure->board, near);
}

TEST_F(Grades, TheFirstLayersOfALargePuzzleAreTakenWhole) {
  // On 5x5, 1, 2, 4 and 10 boards lie at distances 0 to 3 (OEIS A090031).
  const Grading grading =
      grade_with({{"shape", "5x5"}, {"count", "5"}, {"distance", "0..4"}, {"unsolvable", "false"}},
                 [](const Board&, const Puzzle&) { return SolverReply{.failure = "no idea"}; });
  EXPECT_EQ(grading.total, 1U + 2 + 4 + 5 + 5);
}

TEST(InputForms, EachIsWrittenAsItsProgramsReadIt) {
  const Board board = parse_board("12/03");
  EXPECT_EQ(input_text(board, InputForm::rows), "1 2\n0 3\n");
  EXPECT_EQ(input_text(board, InputForm::flat), "1 2 0 3\n");
  EXPECT_EQ(input_text(board, InputForm::algs4), "2\n1 2\n0 3\n");
  EXPECT_EQ(input_text(board, InputForm::leetcode), "[[1,2],[0,3]]\n");
  EXPECT_THROW((void)input_text(parse_board("412/503"), InputForm::algs4), Error);
}

#ifndef _WIN32  // their solvers are shell scripts
TEST_F(Grades, AProgramsLastLineIsItsAnswer) {
  for (const char* script : {"cat; echo 5", "printf LURRD", R"(printf '7\r\n5\r\n\r\n')",
                             "echo 5 4 1 2 3; echo 7 >&2"}) {
    EXPECT_TRUE(run_script("412/503", script).right()) << script;
  }
  EXPECT_TRUE(run_script("213/450", "echo -1").right());
  EXPECT_TRUE(run_script("123/450", "echo thinking; echo").right());
  EXPECT_FALSE(run_script("123/450", "echo 4; echo").right());
}

TEST_F(Grades, AProgramThatFailsIsToldHow) {
  for (const auto& [script, remark] : {std::pair{"echo 5; echo 7", "5, not 7"},
                                       {"true", "printed nothing"},
                                       {"echo sideways", "sideways"},
                                       {"echo 5; echo broken >&2; exit 2", "status 2"},
                                       {"kill -KILL $$", "signal 9"},
                                       {"yes 5", "more than 16 MB"}}) {
    const Attempt attempt = run_script("412/503", script);
    EXPECT_FALSE(attempt.right()) << script;
    EXPECT_THAT(attempt.mark.remarks, HasSubstr(remark));
  }
}

TEST_F(Grades, MovesCanBeRequired) {
  const GradingRules rules{.require_moves = true};
  EXPECT_THAT(run_script("412/503", "echo 5", rules).mark.remarks, HasSubstr("moves are required"));
  EXPECT_TRUE(run_script("412/503", "echo LURRD", rules).right());
  EXPECT_TRUE(run_script("213/450", "echo -1", rules).right());
  EXPECT_TRUE(run_script("123/405", "echo 5", rules).right());  // the tile to move
  EXPECT_FALSE(run_script("123/405", "echo 5").right());        // a distance
}
#endif

}  // namespace
}  // namespace slidedb::testing
