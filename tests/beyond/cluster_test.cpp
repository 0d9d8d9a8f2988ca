// Builds whose processes are threads, on disks that are small or lose what was not synced.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <deque>
#include <random>

#include "base/environment.hpp"
#include "base/parallel.hpp"
#include "builder/build.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/scratch.hpp"

namespace slidedb::testing {
namespace {

namespace fs = std::filesystem;

class FailingDisk {
 public:
  // The power goes during that call of sync. Only the last `watched` calls need to be remembered.
  FailingDisk(int last_sync, int watched) : left_(last_sync), watched_(watched) {}

  [[nodiscard]] bool dead() const { return left_ <= 0; }

  [[nodiscard]] DurableCalls calls() {
    DurableCalls calls;
    calls.sync = [this](const SystemFile& /*file*/, const fs::path& name) {
      const std::scoped_lock lock(mutex_);
      const fs::path path = fs::canonical(name);
      if (--left_ > 0 && left_ <= watched_ && is_regular_file(path))
        synced_[path] = read_file(path);
      errno = EIO;
      return !dead();
    };
    return calls;
  }

  // Each page of each file is as last synced or as last written, and so is its length.
  void restart(const fs::path& folder, std::mt19937& random) {
    constexpr std::size_t kPage = 4096;
    for (const fs::directory_entry& file : fs::directory_iterator(folder)) {
      const std::string written = read_file(file);
      std::string kept = synced_[fs::canonical(file)];
      if (random() % 2 == 0) kept.resize(written.size());
      const unsigned odds = random() % 3;
      for (std::size_t at = 0; at < std::min(kept.size(), written.size()); at += kPage) {
        if (random() % 2 < odds) written.copy(&kept[at], std::min(kPage, kept.size() - at), at);
      }
      write_file(file, kept);
    }
  }

 private:
  std::mutex mutex_;
  std::atomic<int> left_;
  int watched_;
  std::map<fs::path, std::string> synced_;
};

struct Post {
  struct Letter {
    int from;
    int to;
    int tag;
    Cluster::Message message;
  };
  std::mutex mutex;
  std::deque<Letter> letters;
  std::atomic<bool> rank_lost = false;
};

class ThreadCluster : public Cluster {
 public:
  ThreadCluster(Post& post, int own, int size) : post_(post) {
    process = own;
    processes = on_this_machine = size;
  }

  void send(int to, int tag, Message message) override {
    const std::scoped_lock lock(post_.mutex);
    post_.letters.push_back({process, to, tag, std::move(message)});
  }
  std::optional<Message> receive(int from, int tag) override {
    if (post_.rank_lost) throw Error(ErrorKind::io, "a rank was lost");
    const std::scoped_lock lock(post_.mutex);
    const auto found = std::ranges::find_if(post_.letters, [&](const Post::Letter& letter) {
      return letter.to == process && letter.tag == tag &&
             (from == kAnyProcess || letter.from == from);
    });
    if (found == post_.letters.end()) return std::nullopt;
    Message message = std::move(found->message);
    post_.letters.erase(found);
    return message;
  }
  std::size_t unsent() override { return 0; }

 private:
  Post& post_;
};

using Part = std::function<void(Cluster& cluster)>;

// Runs `part` in each process. Returns the errors, each of which ends the others' work.
std::vector<Error> run_cluster(int size, const Part& part) {
  Post post;
  std::vector<Error> errors;
  run_workers(size, [&](int own) {
    ThreadCluster cluster(post, own, size);
    try {
      part(cluster);
    } catch (const Error& error) {
      const std::scoped_lock lock(post.mutex);
      errors.push_back(error);
      if (cluster.others_are_waiting) post.rank_lost = true;
    }
  });
  return errors;
}

void take_part(BuildRequest request, Cluster& cluster, const DurableCalls& calls,
               const DiskFn& disk_at = disk_of) {
  request.cluster = &cluster;
  cluster.process == 0 ? (void)build(request, calls, disk_at) : help_build(request, calls, disk_at);
}

DurableCalls without_sync() {
  DurableCalls calls;
  calls.sync = [](const auto& /*file*/, const auto& /*path*/) { return true; };
  return calls;
}

// Returns the depths that process 0 reported.
std::vector<int> run_ranks(const BuildRequest& request, const DurableCalls& calls, int ranks) {
  std::vector<int> depths;
  BuildRequest watched = request;
  watched.progress = [&](const Progress& progress) {
    if (progress.depth) depths.push_back(*progress.depth);
  };
  const Part part = [&](Cluster& cluster) {
    take_part(cluster.process == 0 ? watched : request, cluster, calls);
  };
  for (const Error& error : run_cluster(ranks, part)) {
    EXPECT_EQ(error.kind(), ErrorKind::io) << error.what();
  }
  return depths;
}

BuildRequest on_disk(const Puzzle& puzzle, const ScratchFolder& folder) {
  return {.puzzle = puzzle,
          .output = folder / "a.db",
          .storage = Storage::packed,
          .threads = 2,
          .work_folder = folder / "work"};
}

void expect_to_resume(const Puzzle& puzzle, int ranks, std::mt19937& random) {
  const Database plain = test_database(puzzle, Storage::packed);
  const ScratchFolder folder;
  const BuildRequest request = on_disk(puzzle, folder);
  // A rank syncs three times as it creates its files, and three times in each round.
  const auto rounds = static_cast<int>(plain.info().distribution.size());
  const int last_sync = ranks * 3 + 1 + static_cast<int>(random() % (ranks * (rounds - 2) * 3));
  SCOPED_TRACE(fmt::format("{} ranks, cut at sync {}", ranks, last_sync));
  FailingDisk disk(last_sync, 10 * ranks);
  const std::vector<int> before = run_ranks(request, disk.calls(), ranks);
  ASSERT_TRUE(disk.dead());
  ASSERT_FALSE(exists(*request.output));
  disk.restart(*request.work_folder, random);

  const std::vector<int> after = run_ranks(request, without_sync(), ranks);
  EXPECT_GE(after.at(0), before.empty() ? 0 : before.back());
  EXPECT_TRUE(read_file(*request.output) == read_file(plain.path()));
  EXPECT_TRUE(is_empty(*request.work_folder));
}

TEST(PowerCut, ASmallBuildResumesFromItsLastRoundWithTheSameBytes) {
  std::mt19937 random(19);
  for (int trial = 0; trial < 60; ++trial) {
    expect_to_resume({snail_goal({2, 4}), trial % 2 == 0 ? Metric::stm : Metric::mtm},
                     1 + trial % 3, random);
  }
}

// Without a work folder of its own it has a checkpoint every 16 rounds, and meanwhile writes over
// its chunks.
TEST(PowerCut, ABuildWithFewCheckpointsResumesToo) {
  const Puzzle puzzle = snail_goal({3, 4});
  std::mt19937 random(27);
  for (const int last_sync : {11, 13}) {
    const ScratchFolder folder;
    const BuildRequest request{
        .puzzle = puzzle, .output = folder / "a.db", .threads = 2, .memory = 32'000'000};
    FailingDisk disk(last_sync, 10);
    run_ranks(request, disk.calls(), 1);
    ASSERT_TRUE(disk.dead());
    disk.restart(folder / "a.db.work", random);
    EXPECT_GE(run_ranks(request, without_sync(), 1).at(0), 17);
    EXPECT_TRUE(read_file(*request.output) ==
                read_file(test_database(puzzle, Storage::packed).path()));
  }
}

// Twelve cells are the fewest that have several chunks to share.
TEST(PowerCut, RanksThatBorrowChunksResumeToo) {
  std::mt19937 random(12);
  expect_to_resume({snail_goal({3, 4}), Metric::stm}, 2, random);
  expect_to_resume({standard_goal({2, 6}), Metric::mtm}, 3, random);
}

// The stop comes once the next round has written its chunks, over those of the round before.
TEST(Checkpoints, EitherCopyMayBeDamagedAndNoRoundIsLost) {
  constexpr int kRound = 20;
  constexpr int kSyncsBeforeRounds = kOnWindows ? 2 : 5;  // Windows syncs no folders
  const Puzzle puzzle = snail_goal({2, 4});
  const std::string plain = read_file(test_database(puzzle, Storage::packed).path());
  for (const char* name : {"slidedb-0.checkpoint", "slidedb-0.backup"}) {
    const ScratchFolder folder;
    const BuildRequest request = on_disk(puzzle, folder);
    FailingDisk disk(kSyncsBeforeRounds + 3 * kRound + 1, 0);
    ASSERT_EQ(run_ranks(request, disk.calls(), 1).back(), kRound);
    std::string bytes = read_file(*request.work_folder / name);
    bytes[bytes.size() / 2] ^= 1;
    write_file(*request.work_folder / name, bytes);
    EXPECT_EQ(run_ranks(request, without_sync(), 1).at(0), kRound);
    EXPECT_TRUE(read_file(*request.output) == plain);
  }
}

// Each disk has room for the file and the work files of two processes, and there are three.
TEST(WorkSpace, ProcessesThatShareADiskNeedRoomForAll) {
  const auto errors_with = [](bool one_folder, bool one_id) {
    const ScratchFolder folder;
    const BuildRequest request = on_disk(snail_goal({2, 4}), folder);
    const BuildPlan plan = plan_build(request, 3);
    for (const char* name : {"0", "1", "2"}) fs::create_directory(folder / name);
    std::vector<Error> errors = run_cluster(3, [&](Cluster& cluster) {
      BuildRequest own = request;
      own.work_folder = folder / std::to_string(one_folder ? 0 : cluster.process);
      const Disk disk{one_id ? 0U : cluster.process, plan.file_bytes + 2 * plan.work_bytes};
      take_part(own, cluster, without_sync(), [&](const fs::path&) { return disk; });
    });
    for (const char* name : {"0", "1", "2"}) EXPECT_TRUE(is_empty(folder / name));
    EXPECT_EQ(exists(*request.output), errors.empty());
    return errors;
  };
  EXPECT_TRUE(errors_with(false, false).empty());
  for (const bool over_a_network : {false, true}) {
    const std::vector<Error> errors = errors_with(over_a_network, !over_a_network);
    ASSERT_EQ(errors.size(), 1);
    EXPECT_THAT(errors[0].what(), ::testing::HasSubstr("for the 3 ranks that share it"));
  }
}

}  // namespace
}  // namespace slidedb::testing
