#include <gmock/gmock.h>

#include <algorithm>
#include <random>

#include "query/tables/file_contents.hpp"
#include "query/verify/table_proof.hpp"
#include "slidedb/verify.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/plain_bfs.hpp"
#include "tests/support/scratch.hpp"

namespace slidedb::testing {
namespace {

#ifdef _WIN32
constexpr const char* kAwkwardName = "what#100%.db";
#else
constexpr const char* kAwkwardName = "what?#100%.db";
#endif

using ::testing::HasSubstr;

// A copy of a sound database, to be spoiled.
class Spoiled {
 public:
  Spoiled(const Board& goal, Storage storage)
      : sound(test_database(goal, storage)), bytes(read_file(sound.path())) {
    write_file(path, bytes);
  }

  [[nodiscard]] sql::Connection edit() const { return edit_file(path); }
  [[nodiscard]] std::string verify_error() const {
    return error_from(ErrorKind::bad_file, [&] { verify(Database::open(path), {}); });
  }

  ScratchFolder folder;
  std::filesystem::path path = folder / kAwkwardName;
  Database sound;
  std::string bytes;
};

// Returns whether any query failed. Those that do not must be right.
bool some_query_fails(const std::filesystem::path& file, const Board& goal,
                      const PlainDistances& truth, std::size_t queries) {
  bool failed = false;
  const auto attempt = [&](const auto& query) {
    try {
      query();
    } catch (const Error& error) {
      EXPECT_EQ(error.kind(), ErrorKind::bad_file) << error.what();
      failed = true;
    }
  };
  attempt([&] {
    const Database database = Database::open(file);
    for (auto state = truth.begin(); queries-- > 0; ++state) {
      attempt([&] {
        Board board = *from_key(goal.shape(), state->first);
        const Answer answer = database.solve(board);
        for (const Move move : answer.moves) board = board.moved(move);
        EXPECT_EQ(answer.distance(), state->second) << state->first;
        EXPECT_EQ(board, goal);
      });
    }
  });
  return failed;
}

class Damage : public ::testing::TestWithParam<Storage> {};

TEST_P(Damage, AFlippedByteGivesTheRightAnswerOrAnErrorThatVerifyFindsToo) {
  const Board goal = standard_goal({2, 3});
  const Spoiled file(goal, GetParam());
  const PlainDistances truth = plain_bfs(to_key(goal), 3);
  std::vector<std::size_t> used;  // most of a small file is empty
  for (std::size_t at = 0; at < file.bytes.size(); ++at) {
    if (file.bytes[at] != 0 || at % kPageBytes < 128) used.push_back(at);
  }
  std::mt19937 random(4);
  int failures = 0;
  for (int trial = 0; trial < 400; ++trial) {
    std::string bytes = file.bytes;
    const std::size_t at = used[random() % used.size()];
    bytes[at] ^= static_cast<char>(trial % 2 == 0 ? 1 << random() % 8 : 1 + random() % 255);
    write_file(file.path, bytes);
    SCOPED_TRACE(at);
    if (!some_query_fails(file.path, goal, truth, 20)) continue;
    ++failures;
    EXPECT_THAT(file.verify_error(), HasSubstr(file.path.string()));
  }
  EXPECT_GT(failures, 20);
}

TEST_P(Damage, ATruncatedFileGivesTheRightAnswerOrAnError) {
  const Board goal = standard_goal({2, 4});
  const Spoiled file(goal, GetParam());
  const PlainDistances truth = plain_bfs(to_key(goal), 4);
  std::mt19937 random(5);
  for (int trial = 0; trial < 40; ++trial) {
    const std::size_t cut = 1 + random() % (trial % 2 == 0 ? file.bytes.size() : kPageBytes);
    write_file(file.path, file.bytes.substr(0, file.bytes.size() - cut));
    EXPECT_TRUE(some_query_fails(file.path, goal, truth, 40) || cut < kPageBytes) << cut;
  }
}

TEST_P(Damage, VerifyAcceptsASoundFileInFull) {
  for (const Board& goal : {standard_goal({2, 2}), snail_goal({2, 4})}) {
    const VerifyReport report = verify(test_database(goal, GetParam()), {.threads = 2});
    EXPECT_EQ(report.checked, report.entries);
    EXPECT_GT(report.checked, 0);
  }
}

INSTANTIATE_TEST_SUITE_P(Each, Damage,
                         ::testing::Values(Storage::rows, Storage::packed, Storage::patterns),
                         [](const auto& test) { return std::string(to_string(test.param)); });

TEST(Open, AFileThatIsMissingForeignOrNewerIsNamedAsSuch) {
  const Spoiled file(standard_goal({2, 3}), Storage::rows);
  const auto refusal = [&](ErrorKind kind) {
    return error_from(kind, [&] { return Database::open(file.path); });
  };
  file.edit().execute("PRAGMA user_version = 4");
  EXPECT_THAT(refusal(ErrorKind::bad_file), HasSubstr("format version 4, newer than"));
  file.edit().execute("PRAGMA application_id = 0");
  EXPECT_THAT(refusal(ErrorKind::bad_file), HasSubstr("some other SQLite file"));
  write_file(file.path, std::string(200, 'x'));
  EXPECT_THAT(refusal(ErrorKind::bad_file), HasSubstr("not an SQLite file"));
  write_file(file.path, "");
  EXPECT_THAT(refusal(ErrorKind::bad_file), HasSubstr("it is empty"));
  remove(file.path);
  EXPECT_THAT(refusal(ErrorKind::not_found), HasSubstr("does not exist"));
}

// As a writer that means it would leave the file: `puzzle.checksum` is right.
std::string refusal_after(const std::string& change) {
  const Spoiled file(standard_goal({2, 3}), Storage::rows);
  sql::Connection sql = file.edit();
  sql.execute(change);
  sql::Statement row = sql.prepare(
      "SELECT printf('%s %s %s %s %s %s %s %s %s %s %s %s%sdistribution %s', shape, row_count, "
      "column_count, goal, metric, storage, states, arrangements, max_distance, "
      "includes_unsolvable, rows_checksum, (SELECT sql FROM sqlite_master WHERE name = 'steps'), "
      "char(10), (SELECT group_concat(states, ' ') FROM distribution)) FROM puzzle");
  row.step();
  const std::int64_t sum = checksum(row.text(0));
  row.reset();
  sql.prepare("UPDATE puzzle SET checksum = ?").with(sum).step();
  return error_from(ErrorKind::bad_file, [&] { return Database::open(file.path); });
}

TEST(Open, AHeaderThatWeWouldNotWriteIsRefusedThoughItsChecksumIsRight) {
  EXPECT_THAT(refusal_after("UPDATE puzzle SET metric = 'mtm'"), HasSubstr("the metric 'mtm'"));
  for (const char* change :
       {"UPDATE puzzle SET shape = '3x2'", "UPDATE puzzle SET states = 720",
        "UPDATE puzzle SET arrangements = 360", "UPDATE puzzle SET max_distance = 20",
        "DROP VIEW steps; CREATE VIEW steps AS SELECT *, 1 tile, board next_board FROM states"}) {
    EXPECT_THAT(refusal_after(change), HasSubstr("does not fit its goal")) << change;
  }
}

TEST(Rows, ALongerWayRoundThatCountsDownIsNotBelieved) {
  const Spoiled file(standard_goal({2, 3}), Storage::rows);
  file.edit().execute("UPDATE states SET distance = 3, next_move = 'L' WHERE board = '123405'");
  error_from(ErrorKind::bad_file, [&] {
    return Database::open(file.path).solve(*from_key({2, 3}, "123405"));
  });
}

TEST(Blobs, OneFromAnotherPlaceFailsItsChecksum) {
  const Spoiled file(standard_goal({3, 3}), Storage::packed);
  file.edit().execute(
      "UPDATE blobs SET (data, checksum) = (SELECT data, checksum FROM blobs WHERE id = 1) "
      "WHERE id = 2");
  EXPECT_THAT(file.verify_error(), HasSubstr("blob 2 fails its checksum"));
}

// As a faulty builder would write it: every checksum is right.
TEST(Verify, FindsAnySingleWrongBitBehindGoodChecksums) {
  for (const Storage storage : {Storage::packed, Storage::patterns}) {
    const Spoiled file(standard_goal({2, 3}), storage);
    const Table& table = file.sound.contents().tables()[0];
    std::vector<std::uint8_t> sound(blob_bytes(table.space.size(), 0));
    std::copy_n(table.bits->byte_of(Rank{0}), sound.size(), sound.begin());
    for (std::uint64_t rank = 0; rank < table.space.size(); ++rank) {
      std::vector<std::uint8_t> data = sound;
      data[rank / 8] ^= 1 << rank % 8;
      const std::span<const std::uint8_t> blob = data;
      file.edit()
          .prepare("UPDATE blobs SET data = ?, checksum = ? WHERE id = 0")
          .with(blob, blob_checksum(checksum(identity(file.sound.info())), 0, blob))
          .step();
      ASSERT_THAT(file.verify_error(), HasSubstr("answers")) << rank;
    }
  }
}

void forge_rows(const Spoiled& file, const std::string& change) {
  sql::Connection sql = file.edit();
  sql.execute(change);
  RowsChecksum sum;
  for (auto row = sql.prepare("SELECT * FROM states"); row.step();) {
    sum.add(row.text(0), static_cast<int>(row.integer(1)), row.text(2));
  }
  sql.execute("BEGIN; DELETE FROM puzzle; DELETE FROM distribution");
  finish_file(sql, {file.sound.info(), sum.finish()});
}

TEST(Rows, AMissingRowBehindGoodChecksumsIsAnErrorHoweverOftenItIsAskedFor) {
  const Spoiled file(standard_goal({2, 3}), Storage::rows);
  forge_rows(file, "DELETE FROM states WHERE board = '450123'");
  const Database database = Database::open(file.path);
  for (int time = 0; time < 50; ++time) {  // by then, from the whole table in memory
    error_from(ErrorKind::bad_file, [&] { return database.solve(*from_key({2, 3}, "450123")); });
  }
}

TEST(Verify, FindsAWrongRowBehindGoodChecksums) {
  const auto error_after = [](const std::string& change) {
    const Spoiled file(standard_goal({2, 3}), Storage::rows);
    forge_rows(file, change);
    return file.verify_error();
  };
  EXPECT_THAT(error_after("UPDATE states SET next_move = 'U' WHERE board = '412503'"),
              HasSubstr("412503 has the wrong next move"));
  EXPECT_THAT(error_after("UPDATE states SET distance = 19 - distance WHERE board IN "
                          "('412503', '324150')"),
              ::testing::AnyOf(HasSubstr("nearest neighbour"), HasSubstr("wrong next move")));
  EXPECT_THAT(error_after("DELETE FROM states WHERE board = '450123'"),
              HasSubstr("number of rows"));
}

TEST(Verify, FindsARowOfTheHeaderThatNoChecksumCovers) {
  const ScratchFolder folder;
  const Database sound = test_patterns(standard_goal({2, 3}), "1,2/3,4,5 1,2/3/4,5");
  for (const char* change :
       {"INSERT INTO splits VALUES (0, 99)", "INSERT INTO splits VALUES (7, 'x')",
        "INSERT INTO pattern_distribution VALUES (9, 0, 1)",
        "UPDATE splits SET pattern = pattern + 10; UPDATE patterns SET pattern = pattern + 10"}) {
    write_file(folder / "a.db", read_file(sound.path()));
    edit_file(folder / "a.db").execute(change);
    EXPECT_THAT(error_from(ErrorKind::bad_file, [&] { verify(Database::open(folder / "a.db")); }),
                HasSubstr("has a wrong row"))
        << change;
  }
}

TEST(Open, AFileThatIsVacuumedMeanwhileIsSoundAndOneThatIsOverwrittenIsNot) {
  const Board goal = standard_goal({2, 4});
  const Board hardest = *from_key({2, 4}, "07214365");
  for (const Storage storage : {Storage::rows, Storage::packed, Storage::patterns}) {
    const Spoiled file(goal, storage);
    const Database vacuumed = Database::open(file.path);
    const Database overwritten = Database::open(file.path);
    file.edit().execute("PRAGMA page_size = 1024; VACUUM");
    EXPECT_EQ(vacuumed.solve(hardest).distance(), 36);
    EXPECT_GT(verify(vacuumed).checked, 0);
    write_file(file.path, read_file(test_database(snail_goal({2, 4}), storage).path()));
    error_from(ErrorKind::bad_file, [&] { return overwritten.solve(hardest); });
  }
}

// Before 3.40, SQLite's own check passes it.
TEST(Verify, FindsAKeyThatIsNoLongerDeclaredAsText) {
  Spoiled file(standard_goal({2, 3}), Storage::rows);
  write_file(file.path, file.bytes.replace(file.bytes.find("board TEXT"), 10, "board TEST"));
  EXPECT_THAT(file.verify_error(), HasSubstr("states"));
}

TEST(Verify, ASampleAcceptsASoundTableAndRejectsOneOfZeros) {
  const Database database = test_database(standard_goal({3, 3}), Storage::packed);
  const auto& file = dynamic_cast<const FileContents&>(database.contents());
  const auto sample = [&](const BlobReader& read) {
    spot_check_table(file.tables()[0], read, file.info().distribution, 100, {});
  };
  sample(file.blob_reader(0));
  error_from(ErrorKind::bad_file, [&] {
    sample([](std::uint64_t, std::span<std::uint8_t> data) {
      std::fill(data.begin(), data.end(), 0);
    });
  });
}

}  // namespace
}  // namespace slidedb::testing
