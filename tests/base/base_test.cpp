#include <gtest/gtest.h>

#include <algorithm>
#include <atomic>

#include "base/parallel.hpp"
#include "base/resources.hpp"
#include "tests/support/scratch.hpp"

namespace slidedb::testing {
namespace {

#ifdef __linux__
TEST(Resources, AParentControlGroupsLimitsBind) {
  const ScratchFolder root;
  write_file(root / "proc/meminfo", "MemTotal: 9000 kB\nMemAvailable: 8000 kB\n");
  write_file(root / "proc/self/cgroup", "0::/box/job\n");
  EXPECT_EQ(available_memory(root.path()), 8000 * 1024);

  write_file(root / "sys/fs/cgroup/box/job/memory.max", "max\n");
  write_file(root / "sys/fs/cgroup/box/job/cpu.max", "max 100000\n");
  write_file(root / "sys/fs/cgroup/box/memory.max", "5000\n");
  write_file(root / "sys/fs/cgroup/box/memory.current", "3000\n");
  write_file(root / "sys/fs/cgroup/box/memory.stat", "anon 2000\ninactive_file 1000\n");
  write_file(root / "sys/fs/cgroup/box/cpu.max", "50000 100000\n");
  EXPECT_EQ(available_memory(root.path()), 3000);
  EXPECT_EQ(usable_cores(root.path()), 1);
}

TEST(Resources, VersionOneControlGroupsCountToo) {
  const ScratchFolder root;
  write_file(root / "proc/meminfo", "MemAvailable: 8000 kB\n");
  write_file(root / "proc/self/cgroup", "4:memory:/job\n2:cpu,cpuacct:/job\n");
  write_file(root / "sys/fs/cgroup/memory/job/memory.limit_in_bytes", "7000\n");
  write_file(root / "sys/fs/cgroup/memory/job/memory.usage_in_bytes", "1000\n");
  write_file(root / "sys/fs/cgroup/cpu/job/cpu.cfs_quota_us", "100000\n");
  write_file(root / "sys/fs/cgroup/cpu/job/cpu.cfs_period_us", "100000\n");
  EXPECT_EQ(available_memory(root.path()), 6000);
  EXPECT_EQ(usable_cores(root.path()), 1);
}
#endif

TEST(Parallel, EachItemRunsOnceAndAnExceptionReachesTheCaller) {
  std::vector<std::atomic<int>> runs(1000);
  parallel_for(3, runs.size(), [&](int, std::size_t item) { ++runs[item]; });
  EXPECT_EQ(std::count(runs.begin(), runs.end(), 1), 1000);

  const auto fail_once = [](int, std::size_t item) {
    if (item == 500) throw Error(ErrorKind::io, "item 500");
  };
  EXPECT_EQ(error_from(ErrorKind::io, [&] { parallel_for(3, 1000, fail_once); }), "item 500");
}

}  // namespace
}  // namespace slidedb::testing
