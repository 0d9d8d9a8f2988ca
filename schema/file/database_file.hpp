// A database on disk, which another program may be writing: its users may add tables and VACUUM it.
//
// We only watch. We take no lock and make no file, so we never hold up a writer, nor keep its
// commits in a write-ahead log. In return a read may meet pages that have moved or are half
// written. Our own tables never change and have checksums, so such a read can only fail, and is
// then tried again.
#pragma once

#include <array>
#include <chrono>
#include <filesystem>
#include <optional>
#include <string_view>

#include "base/shared_file.hpp"
#include "schema/file/sqlite.hpp"
#include "slidedb/error.hpp"

namespace slidedb {

// A handle, for any number of threads. It stays with its file when another takes the name.
class DatabaseFile {
 public:
  // Throws Error: not_found, io, or bad_file if it is not an SQLite file.
  explicit DatabaseFile(const std::filesystem::path& name);

  [[nodiscard]] const std::filesystem::path& name() const { return name_; }
  // Without what is in a write-ahead log.
  [[nodiscard]] const SharedFile& pages() const { return pages_; }
  // To the file as it is now. Throws Error (io) if a write to it never finished.
  [[nodiscard]] sql::Connection connect() const;

 private:
  friend class Retries;
  // What tells one state of a file, or of its log, from another.
  struct Version {
    FileStatus status;
    std::array<std::uint8_t, 32> start{};  // SQLite counts changes here
    friend bool operator==(const Version&, const Version&) = default;
  };
  using Versions = std::array<Version, 2>;

  // Empty while a writer is changing the pages.
  [[nodiscard]] std::optional<Versions> versions() const;
  [[nodiscard]] std::optional<SharedFile> open_beside(const char* suffix) const;

  std::filesystem::path name_;
  SharedFile pages_;
  std::filesystem::path real_path_;  // beside which SQLite keeps its journal and its log
};

// Tells damage from a writer's doing, for the attempts at one read.
class Retries {
 public:
  explicit Retries(const DatabaseFile& file) : file_(file) {}

  // Returns when it is time to try again, on a new connection. Throws `failure` once a whole
  // attempt has failed on a file that stood still, and Error (io) if the file never does.
  void wait_or_throw(const Error& failure);

 private:
  const DatabaseFile& file_;
  std::optional<std::chrono::steady_clock::time_point> first_failure_;
  std::optional<DatabaseFile::Versions> before_attempt_;
};

}  // namespace slidedb
