// It runs in the folder of the bundled databases.
#include <gmock/gmock.h>

#include <algorithm>
#include <array>
#include <cstddef>
#include <future>
#include <map>
#include <set>
#include <span>

#include "slidedb.h"
#include "tests/support/plain_bfs.hpp"

namespace slidedb::testing {
namespace {

using ::testing::AllOf;
using ::testing::ElementsAre;
using ::testing::EndsWith;
using ::testing::HasSubstr;
using Tiles = std::vector<std::int32_t>;

// Programs are compiled against these places, so none may ever move.
static_assert(offsetof(slidedb_solution, distance) == 0 &&
              offsetof(slidedb_solution, lower_bound) == 4 &&
              offsetof(slidedb_solution, length) == 8 &&
              offsetof(slidedb_solution, tile_count) == 12 &&
              offsetof(slidedb_solution, tiles) == 16 && offsetof(slidedb_solution, moves) == 24 &&
              offsetof(slidedb_solution, reason) == 32);
static_assert(offsetof(slidedb_move, distance) == 0 && offsetof(slidedb_move, lower_bound) == 4 &&
              offsetof(slidedb_move, upper_bound) == 8 && offsetof(slidedb_move, best) == 12 &&
              offsetof(slidedb_move, tile) == 16 && offsetof(slidedb_move, tile_count) == 20 &&
              offsetof(slidedb_move, move) == 24);
static_assert(offsetof(slidedb_hints, distance) == 0 && offsetof(slidedb_hints, lower_bound) == 4 &&
              offsetof(slidedb_hints, upper_bound) == 8 && offsetof(slidedb_hints, count) == 12 &&
              offsetof(slidedb_hints, options) == 16 && offsetof(slidedb_hints, solution) == 24);
static_assert(offsetof(slidedb_boards, count) == 0 && offsetof(slidedb_boards, rows) == 4 &&
              offsetof(slidedb_boards, columns) == 8 && offsetof(slidedb_boards, tiles) == 16 &&
              offsetof(slidedb_boards, distances) == 24);
static_assert(SLIDEDB_OK == 0 && SLIDEDB_BAD_INPUT == 1 && SLIDEDB_NOT_FOUND == 2 &&
              SLIDEDB_BAD_FILE == 3 && SLIDEDB_IO == 4 && SLIDEDB_LIMIT == 5 &&
              SLIDEDB_INTERRUPTED == 6 && SLIDEDB_INTERNAL == 7 && SLIDEDB_UNSOLVABLE == -1 &&
              SLIDEDB_UNPROVED == -2);

Tiles tiles_of(std::string_view key) {
  Tiles tiles;
  for (const char digit : key) tiles.push_back(digit <= '9' ? digit - '0' : digit - 'A' + 10);
  return tiles;
}

std::string key_of(const slidedb_boards& boards, int index) {
  const int cells = boards.rows * boards.columns;
  std::string key;
  for (int cell = 0; cell < cells; ++cell) key += "0123456789"[boards.tiles[index * cells + cell]];
  return key;
}

// What a call whose last argument is `Result**` gives; null if it fails.
template <class Result, class Call, class... Arguments>
std::shared_ptr<Result> result_of(void (*free)(Result*), Call call, Arguments... arguments) {
  Result* result = nullptr;
  EXPECT_EQ(call(arguments..., &result), SLIDEDB_OK) << slidedb_error();
  return {result, free};
}

class C : public ::testing::Test {
 protected:
  void SetUp() override { open(nullptr); }
  void open(const char* path, const char* options = nullptr) {
    owner = result_of(slidedb_close, slidedb_open, path, options);
    solver = owner.get();
  }
  auto solve(const Tiles& tiles, int rows, const char* options = nullptr) {
    return result_of(slidedb_free_solution, slidedb_solve, solver, tiles.data(), rows,
                     static_cast<int>(tiles.size()) / rows, options);
  }
  auto hint(const Tiles& tiles, int rows, const char* options = nullptr) {
    return result_of(slidedb_free_hints, slidedb_hint, solver, tiles.data(), rows,
                     static_cast<int>(tiles.size()) / rows, options);
  }
  auto sample(int rows, int columns, int count, const char* options = nullptr) {
    return result_of(slidedb_free_boards, slidedb_sample, solver, rows, columns, count, 7, options);
  }
  Tiles random_board(int side) {
    const auto boards = sample(side, side, 1);
    return {boards->tiles, boards->tiles + side * side};
  }
  slidedb_status ask_distance(const Tiles& tiles, int rows, const char* options = nullptr) {
    return slidedb_distance(solver, tiles.data(), rows, static_cast<int>(tiles.size()) / rows,
                            options, &distance);
  }

  std::shared_ptr<slidedb_solver> owner;
  slidedb_solver* solver = nullptr;
  std::int32_t distance = 0;
};

TEST_F(C, SolutionsAreThoseOfAPlainSearchInBothMetrics) {
  for (const bool runs : {false, true}) {
    const PlainDistances truth = plain_bfs("123450", 3, runs);
    for (const auto& [key, expected] : truth) {
      const auto found = solve(tiles_of(key), 2, runs ? "metric=mtm" : "metric=stm");
      ASSERT_EQ(found->moves, plain_solution(truth, key, 3, runs));
      ASSERT_THAT((std::array{found->distance, found->lower_bound, found->length}),
                  ::testing::Each(expected));
      ASSERT_EQ(found->tile_count, std::string_view(found->moves).size());
    }
  }
}

TEST_F(C, HintsRateEveryMoveAsAPlainSearchDoesInBothMetrics) {
  for (const bool runs : {false, true}) {
    const PlainDistances truth = plain_bfs("012345", 3, runs);
    open(nullptr, runs ? "goal=blank-first&metric=mtm" : "goal=blank-first");
    for (const auto& [key, expected] : truth) {
      using Rated = std::tuple<int, std::string, int, int, bool>;
      std::vector<Rated> wanted;
      for (const auto& [move, after] : plain_moves(key, 3, runs)) {
        wanted.emplace_back(truth.at(after), move, key[after.find('0')] - '0', move.size(),
                            truth.at(after) < expected);
      }
      std::ranges::stable_sort(wanted, {}, [](const Rated& each) { return std::get<0>(each); });
      const auto hints = hint(tiles_of(key), 2);
      std::vector<Rated> given;
      for (const slidedb_move* move : std::span(hints->options, hints->count)) {
        given.emplace_back(move->distance, move->move, move->tile, move->tile_count, move->best);
      }
      ASSERT_EQ(hints->distance, expected);
      ASSERT_EQ(given, wanted);
    }
  }
}

TEST_F(C, ASolutionListsItsTilesAndOutlivesItsSolver) {
  const auto found = solve(tiles_of("412503"), 2, " notation = tile & compact=true&");
  owner.reset();
  EXPECT_STREQ(found->moves, "RDL2U");
  EXPECT_THAT(Tiles(found->tiles, found->tiles + found->tile_count), ElementsAre(5, 4, 1, 2, 3));
  EXPECT_STREQ(found->reason, "");
}

TEST_F(C, AnUnsolvableBoardIsAnAnswer) {
  const Tiles tiles = tiles_of("213450");
  for (const char* options : {"method=auto", "method=quick"}) {
    const auto found = solve(tiles, 2, options);
    EXPECT_EQ(found->distance, SLIDEDB_UNSOLVABLE);
    EXPECT_EQ(found->tile_count, 0);
    EXPECT_THAT(found->reason, HasSubstr("swap"));
    EXPECT_EQ(hint(tiles, 2, options)->options[0]->distance, SLIDEDB_UNSOLVABLE);
  }
  std::int32_t solvable = -1;
  EXPECT_EQ(slidedb_is_solvable(solver, tiles.data(), 2, 3, nullptr, &solvable), SLIDEDB_OK);
  EXPECT_EQ(solvable, 0);
  EXPECT_EQ(slidedb_is_solvable(solver, tiles.data(), 2, 3, "goal=213/405", &solvable), SLIDEDB_OK);
  EXPECT_EQ(solvable, 1);
}

TEST_F(C, ACallsOptionsOverrideTheSolversForThatCallAlone) {
  open(nullptr, "goal=snail&method=quick&effort=2");
  EXPECT_STREQ(solve(tiles_of("283164705"), 3)->moves, "UULDR");
  EXPECT_EQ(solve(tiles_of("867254301"), 3, "goal=standard&method=auto")->distance, 31);
  EXPECT_EQ(solve(tiles_of("123804765"), 3)->distance, 0);
}

TEST_F(C, AQuickSolutionClaimsNoDistanceThatItHasNotProved) {
  Tiles tiles = random_board(7);
  const auto found = solve(tiles, 7, "method=quick&effort=1");
  EXPECT_EQ(found->distance, SLIDEDB_UNPROVED);
  EXPECT_LT(found->lower_bound, found->length);
  for (const std::int32_t tile : std::span(found->tiles, found->tile_count)) {
    const auto from = std::ranges::find(tiles, tile) - tiles.begin();
    const auto to = std::ranges::find(tiles, 0) - tiles.begin();
    ASSERT_EQ(std::abs(from / 7 - to / 7) + std::abs(from % 7 - to % 7), 1);
    std::swap(tiles[from], tiles[to]);
  }
  EXPECT_TRUE(tiles.back() == 0 && std::is_sorted(tiles.begin(), tiles.end() - 1));
}

TEST_F(C, FollowingQuickHintsReachesTheGoalWithinTheFirstSolution) {
  open(nullptr, "method=quick&effort=1");
  Tiles tiles = random_board(6);
  for (int left = hint(tiles, 6)->solution->length; left > 0;) {
    const auto hints = hint(tiles, 6);
    ASSERT_LE(hints->solution->length, left);
    ASSERT_EQ(hints->solution->tiles[0], hints->options[0]->tile);
    std::iter_swap(std::ranges::find(tiles, 0), std::ranges::find(tiles, hints->options[0]->tile));
    left = hints->solution->length - 1;
  }
  EXPECT_TRUE(tiles.back() == 0 && std::is_sorted(tiles.begin(), tiles.end() - 1));
}

TEST_F(C, SampledBoardsAreDistinctAndAtTheirDistances) {
  const PlainDistances truth = plain_bfs("123450", 3);
  const auto levels = sample(2, 3, 30, "distance=9..11");
  ASSERT_EQ(levels->count, 30);
  for (int i = 0; i < levels->count; ++i) {
    EXPECT_THAT(levels->distances[i],
                AllOf(truth.at(key_of(*levels, i)), ::testing::AnyOf(9, 10, 11)));
  }
  const auto all = sample(2, 3, 360);
  std::set<std::string> keys;
  for (int i = 0; i < all->count; ++i) keys.insert(key_of(*all, i));
  EXPECT_EQ(std::ranges::count_if(keys, [&](const auto& key) { return truth.contains(key); }), 360);
  EXPECT_EQ(all->distances, nullptr);
  EXPECT_EQ(sample(2, 3, 0)->count, 0);
  const auto course = sample(2, 3, 2, "distance=9..10&each=true");
  EXPECT_THAT(Tiles(course->distances, course->distances + course->count),
              ElementsAre(9, 9, 10, 10));
}

TEST_F(C, TextIsReadAsTheCommandLineReadsIt) {
  const auto board =
      result_of(slidedb_free_boards, slidedb_parse, solver, "4 1 2 5 _ 3", "shape=3x2");
  EXPECT_EQ(board->rows, 3);
  EXPECT_EQ(key_of(*board, 0), "412503");
}

TEST_F(C, AFileIsUsedAloneAndAFolderIsNot) {
  open("2x3.db");
  EXPECT_EQ(solve(tiles_of("412503"), 2)->distance, 5);
  EXPECT_EQ(ask_distance(tiles_of("867254301"), 3), SLIDEDB_NOT_FOUND);
  EXPECT_EQ(slidedb_prepare(solver, 3, 3, nullptr), SLIDEDB_NOT_FOUND);
  open(".");
  EXPECT_EQ(slidedb_prepare(solver, 2, 4, nullptr), SLIDEDB_OK);
  EXPECT_EQ(slidedb_prepare(solver, 9, 9, nullptr), SLIDEDB_OK);
  EXPECT_EQ(solve(tiles_of("867254301"), 3)->distance, 31);
  EXPECT_EQ(solve(tiles_of("12345607"), 2)->distance, 1);
}

TEST_F(C, AFileThatCannotBeOpenedLeavesNoSolver) {
  slidedb_solver* other = solver;
  EXPECT_EQ(slidedb_open("absent.db", nullptr, &other), SLIDEDB_NOT_FOUND);
  EXPECT_THAT(slidedb_error(), HasSubstr("absent.db"));
  EXPECT_EQ(other, nullptr);
  EXPECT_EQ(slidedb_open("/proc/self/exe", nullptr, &other), SLIDEDB_BAD_FILE);
}

TEST_F(C, ALongMessageIsCutBetweenCharacters) {
  for (std::string path : {"", "a"}) {
    for (int i = 0; i < 1500; ++i) path += "é";
    slidedb_solver* other = nullptr;
    EXPECT_NE(slidedb_open(path.c_str(), nullptr, &other), SLIDEDB_OK);
    EXPECT_THAT(slidedb_error(), EndsWith("é"));
  }
}

TEST_F(C, BadOptionsAreNamed) {
  for (const auto& [options, said] :
       std::map<std::string, std::string>{{"gaol=snail", "no option 'gaol'"},
                                          {"snail", "'snail' is not an option"},
                                          {"goal=snail metric=mtm", "goal=snail&metric=mtm"},
                                          {"goal=123/450", "the goal is 2x3"},
                                          {"metric=qtm", "qtm"},
                                          {"method=bfs", "auto, quick"},
                                          {"effort=3", "effort is for the method quick"},
                                          {"method=quick&effort=10", "from 1 to 9"},
                                          {"time_limit=0,5", "seconds"},
                                          {"time_limit=0", "above 0"},
                                          {"compact=yes", "true, false"},
                                          {"threads=0", "threads must be"},
                                          {"db=3x3.db", "no option 'db'"},
                                          {"metric=stm&metric=mtm", "twice"}}) {
    EXPECT_EQ(ask_distance(tiles_of("867254301"), 3, options.c_str()), SLIDEDB_BAD_INPUT);
    EXPECT_THAT(slidedb_error(), HasSubstr(said));
  }
}

TEST_F(C, BadArgumentsAreErrors) {
  const Tiles good = tiles_of("412503");
  EXPECT_EQ(ask_distance(tiles_of("412553"), 2), SLIDEDB_BAD_INPUT);
  EXPECT_THAT(slidedb_error(), HasSubstr("tile 5 appears twice"));
  EXPECT_EQ(ask_distance({4, 1, 2, 5, -1, 3}, 2), SLIDEDB_BAD_INPUT);
  slidedb_boards* boards = nullptr;
  EXPECT_THAT((std::array{slidedb_distance(solver, good.data(), -2, -3, nullptr, &distance),
                          slidedb_distance(solver, good.data(), 258, 3, nullptr, &distance),
                          slidedb_distance(solver, nullptr, 2, 3, nullptr, &distance),
                          slidedb_distance(nullptr, good.data(), 2, 3, nullptr, &distance),
                          slidedb_distance(solver, good.data(), 2, 3, nullptr, nullptr),
                          slidedb_open(nullptr, nullptr, nullptr),
                          slidedb_parse(solver, nullptr, nullptr, &boards),
                          slidedb_sample(solver, 2, 3, -1, 0, nullptr, &boards),
                          slidedb_sample(solver, 2, 3, 1, 0, "each=true", &boards),
                          slidedb_sample(solver, 2, 3, 361, 0, nullptr, &boards)}),
              ::testing::Each(SLIDEDB_BAD_INPUT));
  slidedb_free_boards(boards);
  slidedb_free_hints(nullptr);
  slidedb_free_solution(nullptr);
  slidedb_interrupt(nullptr);
  slidedb_close(nullptr);
}

TEST_F(C, MovesAreAppliedAndJudged) {
  const Tiles tiles = tiles_of("412503");
  const auto after =
      result_of(slidedb_free_boards, slidedb_apply, solver, tiles.data(), 2, 3, "5 4 1", nullptr);
  EXPECT_EQ(key_of(*after, 0), "102453");
  const auto judge = [&](const char* moves) {
    const auto found =
        result_of(slidedb_free_verdict, slidedb_check, solver, tiles.data(), 2, 3, moves, nullptr);
    return std::array{found->legal, found->solves, found->optimal, found->first_mistake};
  };
  EXPECT_THAT(judge("LURRD"), ElementsAre(1, 1, 1, 0));
  EXPECT_THAT(judge("LRLURRD"), ElementsAre(1, 1, 0, 2));
  EXPECT_THAT(judge("D"), ElementsAre(0, 0, 0, 1));
  slidedb_boards* none = nullptr;
  EXPECT_EQ(slidedb_apply(solver, tiles.data(), 2, 3, "D", nullptr, &none), SLIDEDB_BAD_INPUT);
}

TEST_F(C, ATimeLimitNamesItsOption) {
  EXPECT_EQ(ask_distance(random_board(5), 5, "time_limit=0.01"), SLIDEDB_LIMIT);
  EXPECT_THAT(slidedb_error(), AllOf(HasSubstr("at least"), HasSubstr("quick")));
}

TEST_F(C, AnInterruptionEndsOnlyTheSearchUnderWayAndItsErrorStaysOnItsThread) {
  const Tiles tiles = random_board(6);
  ASSERT_EQ(ask_distance(tiles, 6, "what=1"), SLIDEDB_BAD_INPUT);
  auto search = std::async(std::launch::async, [&] { return ask_distance(tiles, 6); });
  while (search.wait_for(std::chrono::milliseconds(5)) != std::future_status::ready) {
    slidedb_interrupt(solver);
  }
  EXPECT_EQ(search.get(), SLIDEDB_INTERRUPTED);
  EXPECT_THAT(slidedb_error(), HasSubstr("'what'"));
  slidedb_interrupt(solver);
  EXPECT_GT(solve(tiles, 6, "method=quick&effort=1")->length, 0);
}

}  // namespace
}  // namespace slidedb::testing
