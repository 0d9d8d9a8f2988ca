#include "base/shared_file.hpp"

#include <fcntl.h>
#include <gtest/gtest.h>
#include <unistd.h>

#include "builder/output/staged_file.hpp"
#include "slidedb/solver.hpp"
#include "tests/support/databases.hpp"
#include "tests/support/scratch.hpp"

namespace slidedb::testing {
namespace {

namespace fs = std::filesystem;

// A lock such as SQLite holds, which goes when any descriptor of the file is closed.
class HostLock {
 public:
  explicit HostLock(const fs::path& file) : descriptor_(open(file.c_str(), O_RDONLY)) {
    struct flock range {};
    range.l_type = F_RDLCK;
    range.l_len = 1;
    EXPECT_EQ(fcntl(descriptor_, F_SETLK, &range), 0);
  }
  HostLock(const HostLock&) = delete;
  HostLock& operator=(const HostLock&) = delete;
  ~HostLock() { close(descriptor_); }

  [[nodiscard]] bool is_held() const {
    struct flock range {};
    range.l_type = F_WRLCK;
    range.l_len = 1;
    return fcntl(descriptor_, F_OFD_GETLK, &range) == 0 && range.l_type == F_RDLCK;
  }

 private:
  int descriptor_;
};

int descriptors_in(const fs::path& folder) {
  int count = 0;
  for (const fs::directory_entry& entry : fs::directory_iterator("/proc/self/fd")) {
    std::error_code ignored;
    count += fs::read_symlink(entry, ignored).parent_path() == fs::canonical(folder) ? 1 : 0;
  }
  return count;
}

TEST(SharedFile, TheHostKeepsItsLocksOnEveryFileOfASearchedFolderHoweverMany) {
  const ScratchFolder folder;
  const Board goal = standard_goal({2, 3});
  fs::copy(test_database(goal, Storage::packed).path(), folder / "ours.db");
  write_file(folder / "0.db", "");
  edit_file(folder / "0.db").execute("CREATE TABLE theirs (x)");
  for (int copy = 1; copy < 100; ++copy) {
    fs::copy(folder / "0.db", folder / (std::to_string(copy) + ".db"));
  }
  const HostLock ours(folder / "ours.db");
  const HostLock theirs(folder / "0.db");
  for (int time = 0; time < 3; ++time) {
    EXPECT_EQ(Solver({.search_path = {folder.path()}}).databases().size(), 1);
  }
  EXPECT_TRUE(ours.is_held());
  EXPECT_TRUE(theirs.is_held());
  EXPECT_LT(descriptors_in(folder.path()), 40);
  read_file(folder / "0.db");
  EXPECT_FALSE(theirs.is_held()) << "a plain close drops it";
}

TEST(SharedFile, TheHostKeepsALockThatItTookAsSoonAsABuiltFileAppeared) {
  const ScratchFolder folder;
  std::optional<HostLock> lock;
  DurableCalls calls;
  calls.rename = [&](const fs::path& from, const fs::path& to) {
    const bool renamed = rename_over(from, to);
    lock.emplace(to);
    return renamed;
  };
  (void)StagedFile(folder / "a.db", true, calls).publish();
  EXPECT_TRUE(lock && lock->is_held());
}

TEST(SharedFile, AFileHasOneDescriptorUntilItIsDeleted) {
  const ScratchFolder folder;
  write_file(folder / "a", "x");
  for (int time = 0; time < 5; ++time) EXPECT_TRUE(SharedFile::open(folder / "a"));
  EXPECT_EQ(descriptors_in(folder.path()), 1);
  std::optional<SharedFile> file = SharedFile::open(folder / "a");
  fs::remove(folder / "a");
  SharedFile::close_idle();
  std::array<std::uint8_t, 2> bytes{1, 1};
  EXPECT_TRUE(file && file->read(0, bytes));
  EXPECT_EQ(bytes, (std::array<std::uint8_t, 2>{'x', 0}));
  file.reset();
  EXPECT_EQ(descriptors_in(folder.path()), 0);
}

}  // namespace
}  // namespace slidedb::testing
