#include "base/resources.hpp"

#include <fmt/format.h>
#include <pthread.h>
#include <sched.h>
#include <sys/resource.h>
#include <unistd.h>
#ifdef __APPLE__
#include <mach/mach.h>
#endif

#include <algorithm>
#include <array>
#include <fstream>
#include <optional>
#include <thread>
#include <vector>

namespace slidedb {
namespace {

namespace fs = std::filesystem;

// The number that starts a file or, given `key`, the one that follows that word.
std::optional<std::int64_t> read_number(const fs::path& file, std::string_view key = {}) {
  std::ifstream in(file);
  std::string word;
  while (word != key && in >> word) {
  }
  std::int64_t value = 0;
  if (in >> value && value >= 0) return value;
  return std::nullopt;
}

// The folders of this process's control group and of its ancestors, in cgroup v2 and in v1's
// hierarchy for `controller`. A limit in any of them binds.
std::vector<fs::path> control_groups(const fs::path& root, const std::string& controller) {
  std::vector<fs::path> folders;
  std::ifstream in(root / "proc/self/cgroup");
  std::string id;
  std::string controllers;
  std::string group;
  while (std::getline(in, id, ':') && std::getline(in, controllers, ':') &&
         std::getline(in, group)) {
    fs::path folder = root / "sys/fs/cgroup";
    if (!controllers.empty()) {
      if (fmt::format(",{},", controllers).find(fmt::format(",{},", controller)) ==
          std::string::npos) {
        continue;
      }
      folder /= controller;
    }
    folders.push_back(folder);
    for (const fs::path& part : fs::path(group).relative_path()) folders.push_back(folder /= part);
  }
  return folders;
}

std::optional<std::int64_t> cores_allowed(const fs::path& group) {
  std::int64_t quota = 0;
  std::int64_t period = 0;
  if (!(std::ifstream(group / "cpu.max") >> quota >> period)) {
    quota = read_number(group / "cpu.cfs_quota_us").value_or(0);
    period = read_number(group / "cpu.cfs_period_us").value_or(0);
  }
  if (quota <= 0 || period <= 0) return std::nullopt;
  return (quota + period - 1) / period;
}

std::optional<std::int64_t> memory_left(const fs::path& group) {
  struct Names {
    const char* limit;
    const char* usage;
    const char* prefix;
  };
  for (const Names names : {Names{"memory.max", "memory.current", ""},
                            Names{"memory.limit_in_bytes", "memory.usage_in_bytes", "total_"}}) {
    const auto limit = read_number(group / names.limit);
    if (!limit) continue;
    std::int64_t used = read_number(group / names.usage).value_or(0);
    // Cached file pages count as used, but the kernel gives them up on demand.
    for (const char* cache : {"inactive_file", "active_file"}) {
      used -= read_number(group / "memory.stat", std::string(names.prefix) + cache).value_or(0);
    }
    return *limit - std::clamp<std::int64_t>(used, 0, *limit);
  }
  return std::nullopt;
}

// In the whole machine, with the caches that would give way.
std::int64_t memory_to_spare(const fs::path& root) {
  if (const auto kibibytes = read_number(root / "proc/meminfo", "MemAvailable:"))
    return *kibibytes * 1024;
#ifdef __APPLE__
  static const host_t host = mach_host_self();
  vm_statistics64_data_t pages{};
  mach_msg_type_number_t size = HOST_VM_INFO64_COUNT;
  if (host_statistics64(host, HOST_VM_INFO64, reinterpret_cast<host_info64_t>(&pages), &size) == 0)
    return (std::int64_t{pages.free_count} + pages.inactive_count) * vm_kernel_page_size;
#endif
  return sysconf(_SC_PHYS_PAGES) * sysconf(_SC_PAGESIZE);
}

}  // namespace

int usable_cores(const fs::path& root) {
  std::int64_t cores = std::thread::hardware_concurrency();
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) == 0) cores = CPU_COUNT(&allowed);
#endif
  for (const fs::path& group : control_groups(root, "cpu")) {
    cores = std::min(cores, cores_allowed(group).value_or(cores));
  }
  return static_cast<int>(std::max<std::int64_t>(cores, 1));
}

std::uint64_t available_memory(const fs::path& root) {
  std::int64_t bytes = memory_to_spare(root);
  for (const fs::path& group : control_groups(root, "memory")) {
    bytes = std::min(bytes, memory_left(group).value_or(bytes));
  }
  rlimit address_space{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &address_space);
  return std::min<std::uint64_t>(bytes, address_space.rlim_cur);
}

void move_off_this_core([[maybe_unused]] std::thread& thread) {
#ifdef __linux__
  cpu_set_t allowed;
  if (sched_getaffinity(0, sizeof allowed, &allowed) != 0) return;
  cpu_set_t others = allowed;
  CPU_CLR(sched_getcpu(), &others);
  pthread_setaffinity_np(thread.native_handle(), sizeof others, &others);
  pthread_setaffinity_np(thread.native_handle(), sizeof allowed, &allowed);
#endif
}

}  // namespace slidedb
