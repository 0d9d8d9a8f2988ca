#include <gmock/gmock.h>

#include <algorithm>
#include <fstream>
#include <random>
#include <sstream>

#include "query/sample/view.hpp"
#include "tests/support/oracle.hpp"
#include "tests/support/scratch.hpp"

namespace slidedb::testing {
namespace {

TEST(Lookup, RowsAndPackedGiveTheSameAnswerForEveryEightPuzzleState) {
  const Board goal = standard_goal({3, 3});
  const Database rows = test_database(goal, Storage::rows);
  const Database packed = test_database(goal, Storage::packed);
  for (const auto& [key, distance] : plain_bfs(to_key(goal), 3)) {
    const Answer answer = packed.solve(*from_key({3, 3}, key));
    ASSERT_EQ(answer.distance(), distance) << key;
    ASSERT_EQ(answer.moves, rows.solve(*from_key({3, 3}, key)).moves) << key;
  }
}

TEST(Lookup, ThreeFilesServeTheEightPuzzleWithTheBlankInEachCell) {
  const std::array files{test_database(standard_goal({3, 3}), Storage::packed),
                         test_database(snail_goal({3, 3}), Storage::packed),
                         test_database(*from_key({3, 3}, "102345678"), Storage::packed)};
  for (int blank = 0; blank < 9; ++blank) {
    const std::string key = std::string("58317246").insert(blank, "0");
    const Board goal = *from_key({3, 3}, key);
    const auto* const file = std::find_if(files.begin(), files.end(),
                                          [&](const Database& each) { return each.serves(goal); });
    ASSERT_NE(file, files.end());
    for (const auto& [board, distance] : plain_bfs(key, 3)) {
      ASSERT_EQ(file->solve(*from_key({3, 3}, board), goal).distance(), distance) << board;
    }
  }
}

TEST(PatternSearch, AgreesWithTheCompleteThreeByFourDatabase) {
  std::mt19937_64 random(6);
  for (const Board& goal :
       {standard_goal({3, 4}), snail_goal({3, 4}), *from_key({3, 4}, "B1A209384756")}) {
    const TableView complete(test_database(goal, Storage::packed), goal);
    const Database patterns = test_database(goal, Storage::patterns);
    std::vector<Board> boards =
        complete.listed_boards(static_cast<int>(complete.distribution().size()) - 1).value();
    while (boards.size() < 1500) {
      boards.push_back(complete.unrank(Rank{random() % goal.shape().states()}));
    }
    for (const Board& board : boards) {
      ASSERT_EQ(played(board, complete.solve(board)), goal);
      ASSERT_EQ(patterns.solve(board).moves, complete.solve(board)) << to_string(board);
    }
  }
}

TEST(PatternSearch, KorfsBoardsHaveTheirPublishedDistancesWhateverTheThreads) {
  const Board goal = blank_first_goal({4, 4});
  const Database database = test_database(standard_goal({4, 4}), Storage::patterns);
  std::ifstream published(SLIDEDB_TEST_DATA "/fifteen.txt");
  int boards = 0;
  for (std::string line; std::getline(published, line);) {
    int id = 0;
    int distance = 0;
    std::string key;
    if (!(std::istringstream(line) >> id >> key >> distance)) continue;
    const Board board = *from_key({4, 4}, key);
    const Answer one = database.solve(board, goal, {.threads = 1});
    const Answer many = database.solve(board, goal, {.threads = 5});
    EXPECT_EQ(one.distance(), distance) << id;
    EXPECT_EQ(played(board, one.moves), goal) << id;
    EXPECT_EQ(many.moves, one.moves) << id;
    EXPECT_EQ(many.nodes, one.nodes) << id;
    ++boards;
  }
  EXPECT_EQ(boards, 7);
}

TEST(PatternSearch, AtItsTimeLimitGivesALowerBoundAndNoAnswer) {
  const Board goal = standard_goal({4, 4});
  const Database database = test_database(goal, Storage::patterns);
  const Board board = *from_key({4, 4}, "0C9DFBAE37254861");  // one of the hardest, at 80
  const Error error = thrown_by([&] { (void)database.solve(board, goal, {.seconds = 0.001}); });
  const int proved = error.details().lower_bound.value_or(0);
  EXPECT_EQ(error.kind(), ErrorKind::limit);
  EXPECT_TRUE(proved >= 60 && proved < 80 && proved % 2 == 0) << proved;
  EXPECT_THAT(error.what(), ::testing::HasSubstr("at least " + std::to_string(proved)));
}

}  // namespace
}  // namespace slidedb::testing
