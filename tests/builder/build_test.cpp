#include "builder/build.hpp"

#include <fcntl.h>
#include <gmock/gmock.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/environment.hpp"
#include "builder/splits.hpp"
#include "schema/file/format.hpp"
#include "slidedb/database.hpp"
#include "tests/support/scratch.hpp"

namespace slidedb::testing {
namespace {

using ::testing::HasSubstr;

class Rebuild : public ::testing::Test {
 protected:
  Rebuild() { write_file(*request.output, "the old file"); }

  void expect_only_the_old_file() const {
    EXPECT_EQ(read_file(*request.output), "the old file");
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
  }

  ScratchFolder folder;
  BuildRequest request{.puzzle = standard_goal({2, 3}), .output = folder / "a.db", .replace = true};
  DurableCalls calls;
};

bool fail_with(int cause) {
  errno = cause;
  return false;
}

TEST_F(Rebuild, FailedSyncLeavesTheOldFileIntact) {
  calls.sync = [](const auto&, const auto&) { return fail_with(ENOSPC); };
  EXPECT_THAT(error_from(ErrorKind::io, [&] { build(request, calls); }),
              HasSubstr("No space left"));
  expect_only_the_old_file();
}

TEST_F(Rebuild, ASyncThatFailsOnceInMidWriteLeavesTheOldFileIntact) {
  request.puzzle = standard_goal({3, 3});  // a file of several megabytes
  calls.sync_early = [failed = false](const auto&, const auto&) mutable {
    return std::exchange(failed, true) || fail_with(EIO);
  };
  EXPECT_THAT(error_from(ErrorKind::io, [&] { build(request, calls); }), HasSubstr("Input/output"));
  expect_only_the_old_file();
}

TEST_F(Rebuild, FailedRenameLeavesTheOldFileIntact) {
  calls.rename = [](const auto&, const auto&) { return fail_with(EIO); };
  EXPECT_THAT(error_from(ErrorKind::io, [&] { build(request, calls); }), HasSubstr("Input/output"));
  expect_only_the_old_file();
}

TEST_F(Rebuild, CancellingAtAnyStageLeavesTheOldFileIntact) {
  for (const std::string_view stage : {"searching", "writing"}) {
    request.progress = [&](const Progress& progress) {
      if (progress.stage == stage) throw Error(ErrorKind::interrupted, "stop");
    };
    error_from(ErrorKind::interrupted, [&] { build(request, calls); });
    expect_only_the_old_file();
  }
}

TEST_F(Rebuild, IsRefusedWithoutForceOrBesideAJournal) {
  request.replace = false;
  EXPECT_THAT(error_from(ErrorKind::io, [&] { build(request, calls); }),
              HasSubstr("already exists"));
  expect_only_the_old_file();
  request.replace = true;
  write_file(folder / "a.db-journal", "");
  EXPECT_THAT(error_from(ErrorKind::io, [&] { build(request, calls); }), HasSubstr("a.db-journal"));
}

TEST_F(Rebuild, WithoutForceKeepsAFileThatAppearsAtTheLastMoment) {
  request.replace = false;
  for (const bool only_links : {false, true}) {
    remove(*request.output);
    calls.rename_if_free = [&](const auto& from, const auto& to) {
      write_file(to, "the old file");
      return only_links ? fail_with(EINVAL) : DurableCalls().rename_if_free(from, to);
    };
    error_from(ErrorKind::io, [&] { build(request, calls); });
    expect_only_the_old_file();
  }
}

TEST_F(Rebuild, NeedsNeitherAnExclusiveRenameNorHardLinks) {
  request.replace = false;
  calls.rename_if_free = [](const auto&, const auto&) { return fail_with(EINVAL); };
  for (const bool links : {true, false}) {
    remove(*request.output);
    if (!links) calls.link = [](const auto&, const auto&) { return fail_with(EPERM); };
    build(request, calls);
    EXPECT_EQ(Database::open(*request.output).info().goal, standard_goal({2, 3}));
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(folder.path()), {}), 1);
  }
}

TEST_F(Rebuild, AFailedSyncOfTheFolderIsAWarningSinceTheFileIsInPlace) {
  if (kOnWindows) GTEST_SKIP() << "it syncs no folder";
  EXPECT_EQ(build(request, calls).warning, std::nullopt);
  write_file(*request.output, "the old file");
  int syncs = 0;
  calls.sync = [&](const auto&, const auto&) { return ++syncs == 1 || fail_with(EIO); };
  EXPECT_THAT(build(request, calls).warning.value_or(""), HasSubstr("Input/output"));
  EXPECT_EQ(Database::open(*request.output).info().goal, standard_goal({2, 3}));
}

#ifndef _WIN32
// On SMB any such lock would bar SQLite's own descriptor.
TEST(StagedFile, IsSafeFromOtherBuildsThoughNoneOfItsDataIsLocked) {
  const ScratchFolder folder;
  const StagedFile staged(folder / "a.db", false);
  const StagedFile other(folder / "b.db", false);
  const int descriptor = open(staged.path().c_str(), O_RDWR | O_CLOEXEC);
  ASSERT_GE(descriptor, 0);
  struct flock data {};
  data.l_type = F_WRLCK;
  data.l_len = off_t{1} << 50;
  EXPECT_EQ(fcntl(descriptor, F_OFD_SETLK, &data), 0);
  EXPECT_EQ(flock(descriptor, LOCK_EX | LOCK_NB), 0);
  close(descriptor);
}
#endif

TEST_F(Rebuild, LeavesARunningReaderItsOldAnswers) {
  request.puzzle = standard_goal({3, 3});
  request.storage = Storage::packed;
  build(request, calls);
  const Database reader = Database::open(*request.output);
  request.puzzle = snail_goal({3, 3});
  build(request, calls);
  EXPECT_EQ(reader.solve(*from_key({3, 3}, "867254301")).distance(), 31);
  EXPECT_EQ(Database::open(*request.output).info().goal, request.puzzle.goal);
}

std::string describe(const Split& split) {
  std::string text;
  for (const std::vector<Tile>& tiles : split) text += to_key(tiles, {4, 4}) + " ";
  return text;
}

TEST(Split, DefaultsToHalvesAndIsReadBySizeOrByTile) {
  EXPECT_EQ(describe(default_splits(blank_first_goal({4, 4})).at(0)), "1234567 89ABCDEF ");
  EXPECT_EQ(describe(default_splits(standard_goal({4, 4})).at(0)), "12345678 9ABCDEF ");
  const Split by_size = parse_split("6-6-3", blank_first_goal({4, 4}));
  EXPECT_EQ(describe(by_size), "2367AB 14589C DEF ");  // two upright blocks, and a row
  EXPECT_EQ(describe(parse_split("5,1/2,3,4", standard_goal({2, 3}))), "15 234 ");
}

TEST(Split, AFaultIsNamed) {
  const auto fault = [](const char* text) {
    return error_from(ErrorKind::bad_input, [&] {
      const Board goal = standard_goal({2, 3});
      (void)blank_info(goal, Storage::patterns, std::vector<Split>{parse_split(text, goal)});
    });
  };
  EXPECT_THAT(fault("3-3"), HasSubstr("add up to 6"));
  EXPECT_THAT(fault("4-1"), HasSubstr("must have 1 to 3"));
  EXPECT_THAT(fault("1,2/2,3,4"), HasSubstr("tile 2 is used twice"));
  EXPECT_THAT(fault("1,2/3,4"), HasSubstr("tile 5 is in no pattern"));
  EXPECT_THAT(fault("1,2/3,4,99"), HasSubstr("no tile 99"));
  EXPECT_THAT(fault("3--2"), HasSubstr("is not a tile or a size"));
}

TEST(Splits, TheDefaultsOfLargeShapesAreValidAndFitALaptop) {
  for (const Board& goal :
       {standard_goal({5, 5}), snail_goal({5, 5}), snail_goal({4, 5}), standard_goal({3, 7}),
        snail_goal({2, 10}), blank_first_goal({12, 2})}) {
    std::uint64_t bytes = 0;
    for (const Space& space :
         spaces_for(blank_info(goal, Storage::patterns, default_splits(goal)))) {
      bytes += blob_count(space.size()) * kPageBytes;
    }
    EXPECT_LT(bytes, 490'000'000) << to_string(goal);
  }
}

}  // namespace
}  // namespace slidedb::testing
