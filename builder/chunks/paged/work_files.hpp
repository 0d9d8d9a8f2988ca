// The files of an unfinished build. Failures throw Error (io) that names the file.
#pragma once

#include <atomic>
#include <cstddef>
#include <filesystem>
#include <span>
#include <string>

#include "builder/chunks/paged/process_group.hpp"
#include "builder/output/staged_file.hpp"

namespace slidedb {

class WorkFile {
 public:
  // Opens it if it exists, and holds a lock on it.
  WorkFile(std::filesystem::path path, DurableCalls calls);

  [[nodiscard]] const std::filesystem::path& path() const { return path_; }
  [[nodiscard]] bool exists() const { return static_cast<bool>(file_); }
  // Unless it exists: makes it and its folder, durably.
  void create();
  // 0 unless it exists. All that follows needs it to.
  [[nodiscard]] std::uint64_t size() const;

  // Any number of threads may call these four at once.
  void expect(std::uint64_t offset, std::uint64_t bytes) const { file_.expect(offset, bytes); }
  // Returns false if the file ends too soon.
  [[nodiscard]] bool read(std::uint64_t offset, std::span<std::byte> data);
  // Writes the pieces end to end.
  void write(std::uint64_t offset, SystemFile::Pieces pieces);
  // Lets the disk start on those bytes. sync() reports a failure.
  void start_syncing(std::uint64_t offset, std::uint64_t bytes) const {
    file_.start_syncing(offset, bytes);
  }

  void sync() const;
  // Empties it, durably.
  void clear() const;
  // Deletes it, if it can.
  void remove();

  std::atomic<std::uint64_t> bytes_read = 0;
  std::atomic<std::uint64_t> bytes_written = 0;

 private:
  void lock();
  [[noreturn]] void fail(const char* action) const;

  std::filesystem::path path_;
  DurableCalls calls_;
  SystemFile file_;
};

// XXH3 of a work file's bytes, which are good under this `key` only.
[[nodiscard]] std::int64_t work_checksum(std::int64_t key, std::span<const std::byte> data);

// What a build knows after a round, but for its chunks' words: a file that is whole or is not used.
class Checkpoint {
 public:
  // `build` tells this process of this build from any other. `ledger` is the memory that is saved
  // and restored, beside some notes of any length.
  Checkpoint(const std::filesystem::path& path, const DurableCalls& calls, std::string build,
             std::span<std::byte> ledger)
      : file(path, calls), build_(std::move(build)), ledger_(ledger) {}

  struct Saved {
    std::uint64_t round;
    Message notes;
  };
  // Gives nothing, and leaves the ledger undefined, unless the file is there and whole.
  // Throws Error (bad_file) if it is another build's.
  [[nodiscard]] std::optional<Saved> restore();
  void save(const Saved& saved);

  WorkFile file;

 private:
  std::string build_;
  std::span<std::byte> ledger_;
};

}  // namespace slidedb
