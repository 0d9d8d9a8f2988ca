// What the public headers promise about threads. CI also runs this under ThreadSanitizer.
#include <gtest/gtest.h>

#include "apps/cli/program.hpp"
#include "base/machine.hpp"
#include "base/parallel.hpp"
#include "builder/engine/search.hpp"
#include "query/tables/file_contents.hpp"
#include "schema/table/sweep.hpp"
#include "slidedb/audit.hpp"
#include "slidedb/solver.hpp"
#include "slidedb/verify.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/plain_bfs.hpp"
#include "tests/support/scratch.hpp"

namespace slidedb::testing {
namespace {

constexpr int kThreads = 4;

template <class Solves>
void expect_right_from_many_threads(const Solves& shared, const Board& goal) {
  const PlainDistances truth = plain_bfs(to_key(goal), goal.shape().columns());
  const std::vector<std::pair<std::string, int>> states(truth.begin(), truth.end());
  parallel_for(kThreads, 300, [&](int, std::size_t index) {
    const auto& state = states[index * 61 % states.size()];
    EXPECT_EQ(shared.solve(*from_key(goal.shape(), state.first), goal).distance(), state.second);
  });
}

TEST(Threads, OneDatabaseOfAnyStorageServesMany) {
  const Board goal = standard_goal({2, 4});
  for (const Storage storage : {Storage::rows, Storage::packed, Storage::patterns}) {
    expect_right_from_many_threads(test_database(goal, storage), goal);
  }
  const Board larger = standard_goal({3, 3});
  expect_right_from_many_threads(open_database(test_database(larger, Storage::packed).path(), 2),
                                 larger);
}

TEST(Threads, OneSolverServesManyFromAFileFromMemoryAndBySearch) {
  const Board goal = standard_goal({2, 4});
  const Solver solver({.search_path = {test_database(goal, Storage::packed).path()}});
  expect_right_from_many_threads(solver, goal);
  expect_right_from_many_threads(solver, snail_goal({2, 3}));
  expect_right_from_many_threads(Solver({.search_path = {}, .method = Method::idastar}),
                                 snail_goal({2, 3}));
}

TEST(Threads, OneSearchOnManyThreadsFindsThePublishedDistance) {
  const Board goal = standard_goal({3, 3});
  const Answer answer = test_patterns(goal, "1-1-1-1-1-1-1-1")
                            .solve(*from_key({3, 3}, "867254301"), goal, {.threads = kThreads});
  EXPECT_EQ(answer.distance(), 31);
}

TEST(Threads, TheBuilderReachesEveryState) {
  std::vector<Tile> tiles;
  for (int tile = 1; tile <= 7; ++tile) tiles.push_back(to_tile(tile));
  const Space space(standard_goal({4, 3}), tiles);
  ChunkStore store(space);
  std::uint64_t reached = 0;
  for (const std::uint64_t layer : search(space, store, {kThreads})) reached += layer;
  EXPECT_EQ(reached, space.size());
}

TEST(Threads, TheSearchOnSeveralSplitsSharesItsLayersOut) {
  const Board goal = standard_goal({2, 6});
  const Database database = test_patterns(goal, "2-2-2-2-3 3-2-2-2-2");
  const Answer answer =
      database.solve(*from_key(goal.shape(), "0BA937564821"), goal, {.threads = kThreads});
  EXPECT_EQ(answer.distance(), 72);  // by the complete table
  EXPECT_GT(answer.nodes, 1'000'000);
}

// The verifier and the analyses get their threads from the sweep.
TEST(Threads, ASweepOfEvenTheEightPuzzleIsSharedOut) {
  const Database database = test_database(standard_goal({3, 3}), Storage::packed);
  Machine machine = this_machine(kThreads);
  machine.spread = [](int threads, std::size_t count, const Machine::Job& job) {
    run_workers(threads, [&](int worker) {
      for (std::size_t item = worker; item < count; item += threads) job(worker, item);
    });
  };
  std::array<int, kThreads> blocks{};
  sweep(database.contents().tables()[0], machine,
        [&](int worker, Position, std::span<const std::uint8_t>) { ++blocks[worker]; });
  for (const int share : blocks) EXPECT_GT(share, 0);
}

TEST(Threads, TheVerifierAndTheScansGiveThePublishedFigures) {
  const Board goal = standard_goal({3, 3});
  const Database database = test_database(goal, Storage::packed);
  EXPECT_EQ(verify(database, {.threads = kThreads}).checked, 181440);
  const Statistics found = statistics_of(database, goal, {true, true, {.threads = kThreads}});
  EXPECT_EQ(total_of(found.paths).optimal_solutions, 500880);  // A. Reinefeld, IJCAI 1993
  EXPECT_EQ(summarize(found.by_blank[0]).states, 181440 / 9);
  EXPECT_EQ(audit_heuristic(database, goal, "manhattan", {.threads = kThreads}).total.mean(), 14);
}

#ifndef _WIN32  // where a program reads its own command line
TEST(Threads, ABatchKeepsItsOrder) {
  std::string boards;
  std::string distances;
  for (const auto& [key, distance] : plain_bfs("12345670", 4)) {
    boards += key.substr(0, 4) + '/' + key.substr(4) + '\n';
    distances += std::to_string(distance) + '\n';
  }
  const ScratchFolder folder;
  const std::string file = (folder / "boards.txt").string();
  write_file(file, boards);
  const std::array words{"slidedb", "distance", "--threads", "4", "-f", file.c_str()};
  ::testing::internal::CaptureStdout();
  const int status = cli::run_program(cli::slidedb_program(), words.size(), words.data());
  EXPECT_TRUE(::testing::internal::GetCapturedStdout() == distances);
  EXPECT_EQ(status, 0);
}
#endif

}  // namespace
}  // namespace slidedb::testing
