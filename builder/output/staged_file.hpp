// A file that appears under its name whole or not at all.
//
// It is written under a hidden name in the same folder, synced, then renamed. Its writer holds a
// lock on it meanwhile, so a later build can tell what a killed one left from what a live one is
// still writing, and remove it.
#pragma once

#include <cstdint>
#include <filesystem>
#include <functional>
#include <future>
#include <optional>
#include <span>
#include <string>

#include "base/file.hpp"

namespace slidedb {

// The calls on which durability rests, so that tests can fail them.
struct DurableCalls {
  using Sync = std::function<bool(const SystemFile& file, const std::filesystem::path& path)>;
  using Rename =
      std::function<bool(const std::filesystem::path& from, const std::filesystem::path& to)>;

  Sync sync = [](const SystemFile& file, const std::filesystem::path&) { return file.sync(); };
  Sync sync_early = sync;  // on another thread, while writing goes on
  Rename rename = rename_over;
  Rename rename_if_free = slidedb::rename_if_free;
  Rename link = link_if_free;
};

class StagedFile {
 public:
  // Throws Error at once if `target` cannot or may not be written.
  StagedFile(const std::filesystem::path& target, bool replace, DurableCalls calls = {});
  // Removes the file unless it was published.
  ~StagedFile();
  StagedFile(const StagedFile&) = delete;
  StagedFile& operator=(const StagedFile&) = delete;

  // Its hidden name.
  [[nodiscard]] const std::filesystem::path& path() const { return staged_; }

  // Each returns whether it could, with errno set if not. A read stops at the end of the file.
  [[nodiscard]] bool write(std::uint64_t offset, std::span<const std::uint8_t> bytes) const;
  [[nodiscard]] bool read(std::uint64_t offset, std::span<std::uint8_t> bytes) const;
  // Has the disk store what is written so far while more is made, so that publish() waits less.
  // That reports any failure.
  void start_syncing();
  // Throws Error only while any old file is still in place. Returns a warning if the new one has
  // its name, but might lose it in a power cut.
  [[nodiscard]] std::optional<std::string> publish();

 private:
  void require_free_target() const;
  void create();
  void finish_syncing();
  [[nodiscard]] bool take_name() const;
  [[noreturn]] void fail(const char* action) const;

  std::filesystem::path target_;
  bool replace_;
  DurableCalls calls_;
  std::filesystem::path staged_;
  SystemFile file_;
  std::future<int> syncing_;  // gives errno, or 0
  int sync_failure_ = 0;
};

}  // namespace slidedb
