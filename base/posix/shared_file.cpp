#include "base/shared_file.hpp"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <list>
#include <mutex>

#include "base/fork.hpp"
#include "base/posix/locks.hpp"

namespace slidedb {
namespace {

struct Descriptors {
  static constexpr int kMostIdle = 32;

  struct Entry {
    SystemFile file;
    FileStatus when_opened = file.status().value_or(FileStatus());
    int readers = 0;
  };

  // It is never destroyed, as a reader may outlast any other static.
  static Descriptors& of_process() {
    static auto& all = *new Descriptors;
    return all;
  }

  void close_idle() {
    int idle = 0;
    entries.remove_if([&](Entry& entry) {
      if (entry.readers > 0) return false;
      const std::optional<FileStatus> now = entry.file.status();
      // A daemon closes every descriptor, and the number may since have gone to another file.
      if (!now || !now->is_same_file(entry.when_opened)) entry.file.release();
      return !entry.file || now->deleted ||
             (++idle > kMostIdle && !would_conflict(entry.file, byte_range(F_WRLCK, 0, 0)));
    });
  }

  // Null, with errno set, if it cannot be opened.
  Entry* take(const std::filesystem::path& path, const FileStatus& status) {
    close_idle();
    const auto known = std::ranges::find_if(
        entries, [&](const Entry& entry) { return entry.when_opened.is_same_file(status); });
    if (known != entries.end()) {
      entries.splice(entries.begin(), entries, known);
    } else {
      SystemFile file(path, SystemFile::Mode::read);
      if (!file) return nullptr;
      entries.push_front({std::move(file)});
    }
    ++entries.front().readers;
    return &entries.front();
  }

  std::mutex mutex;
  std::list<Entry> entries;  // the last to be opened first
};

template <class Action>
auto with_descriptors(const Action& action) {
  const auto guard = delay_forks();
  Descriptors& all = Descriptors::of_process();
  const std::scoped_lock lock(all.mutex);
  return action(all);
}

}  // namespace

std::shared_ptr<const SystemFile> SharedFile::share(const std::filesystem::path& path,
                                                    const FileStatus& status) {
  if (access(path.c_str(), R_OK) != 0) return nullptr;
  auto* const entry = with_descriptors([&](Descriptors& all) { return all.take(path, status); });
  if (entry == nullptr) return nullptr;
  return {&entry->file, [entry](const SystemFile* /*file*/) {
            with_descriptors([&](Descriptors& all) {
              --entry->readers;
              all.close_idle();
            });
          }};
}

void SharedFile::close_later(SystemFile file) {
  with_descriptors([&](Descriptors& all) {
    all.entries.push_front({std::move(file)});
    all.close_idle();
  });
}

void SharedFile::close_idle() {
  with_descriptors([](Descriptors& all) { all.close_idle(); });
}

}  // namespace slidedb
