// A file that is read in a process whose other code may hold locks on it.
//
// Except on Windows, closing any descriptor of a file drops all of the process's locks on that
// file, and another thread may take one at any moment. The program that uses this library may well
// have the file open in an SQLite of its own, which would then lose commits. So there is one
// descriptor for each file, and it outlasts its readers: it is closed once the file has been
// deleted or replaced. Only when many lie idle are the oldest closed, and never one whose file
// anybody has locked.
#pragma once

#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>

#include "base/file.hpp"

namespace slidedb {

// A handle: copies are cheap, and any number of threads may use it. It takes no lock.
class SharedFile {
 public:
  // Empty, with errno set, unless `path` is a regular file that may be read.
  [[nodiscard]] static std::optional<SharedFile> open(const std::filesystem::path& path);
  // In place of closing a file that others can open. It must hold no lock.
  static void close_later(SystemFile file);
  // Gives back the space of deleted files that have no reader. Opening and closing do so too.
  static void close_idle();

  // What lies beyond the end reads as zeros. Returns whether it could, with errno set if not.
  [[nodiscard]] bool read(std::uint64_t offset, std::span<std::uint8_t> bytes) const;
  [[nodiscard]] FileStatus status() const { return file_->status().value_or(FileStatus()); }
  // Whether `path` is still a name of this file.
  [[nodiscard]] bool is_at(const std::filesystem::path& path) const;
  [[nodiscard]] bool is_write_locked(std::uint64_t offset) const {
    return file_->is_write_locked(offset);
  }

 private:
  explicit SharedFile(std::shared_ptr<const SystemFile> file) : file_(std::move(file)) {}
  // Null, with errno set, if it cannot be opened.
  static std::shared_ptr<const SystemFile> share(const std::filesystem::path& path,
                                                 const FileStatus& status);

  std::shared_ptr<const SystemFile> file_;
};

}  // namespace slidedb
