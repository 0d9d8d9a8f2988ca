#include "query/search/duplicate_paths.hpp"

#include <gtest/gtest.h>

#include "tests/support/plain_bfs.hpp"

namespace slidedb::testing {
namespace {

constexpr std::string_view kLetters = "UDLR";

std::size_t count_paths(const DuplicatePathAutomaton& automaton,
                        DuplicatePathAutomaton::State state, int length) {
  if (state == DuplicatePathAutomaton::kBarred || length == 0)
    return state == DuplicatePathAutomaton::kBarred ? 0 : 1;
  std::size_t paths = 0;
  for (int move = 0; const DuplicatePathAutomaton::State next : automaton.transitions(state)) {
    EXPECT_EQ(DuplicatePathAutomaton::open_moves(state) >> move++ & 1,
              next != DuplicatePathAutomaton::kBarred);
    paths += count_paths(automaton, next, length - 1);
  }
  return paths;
}

TEST(DuplicatePathAutomaton, NoFirstShortestSolutionIsBarred) {
  const PlainDistances distances = plain_bfs("12345670", 4);
  for (const std::uint64_t paths : {0, 1000, 30'000}) {
    const DuplicatePathAutomaton automaton({2, 4}, paths);
    for (const auto& [board, distance] : distances) {
      DuplicatePathAutomaton::State state =
          automaton.start(to_cell(static_cast<int>(board.find('0'))));
      for (const char move : plain_solution(distances, board, 4)) {
        state = automaton.transitions(state)[kLetters.find(move)];
        ASSERT_NE(state, DuplicatePathAutomaton::kBarred) << board << " with " << paths;
      }
    }
  }
}

// The 15-puzzle's boards by distance from a corner goal: OEIS A089484.
TEST(DuplicatePathAutomaton, OnePathIsLeftToEachBoardAsFarAsItHasLearned) {
  const DuplicatePathAutomaton automaton({4, 4}, 100'000);
  for (int length = 0; const std::size_t boards : {1, 2, 4, 10, 24, 54, 107, 212, 446, 946, 1948}) {
    EXPECT_EQ(count_paths(automaton, automaton.start(Cell{}), length++), boards);
  }
}

}  // namespace
}  // namespace slidedb::testing
