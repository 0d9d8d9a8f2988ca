// Files as the system has them, where the standard library is not enough: reading and writing at an
// offset, syncing, locking and renaming.
//
// Nothing here throws. A result that is false or empty means failure, and errno then has the cause,
// on Windows too.
#pragma once

#include <compare>
#include <cstddef>
#include <cstdint>
#include <filesystem>
#include <optional>
#include <span>
#include <utility>

namespace slidedb {

struct FileStatus {
  std::uint64_t disk = 0;
  std::uint64_t number = 0;  // on that disk
  std::uint64_t size = 0;
  std::int64_t changed = 0;  // in nanoseconds, from any fixed moment
  bool regular = false;
  bool deleted = false;

  [[nodiscard]] bool is_same_file(const FileStatus& other) const {
    return disk == other.disk && number == other.number;
  }
  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the implied comparison with 0 for a pointer
  friend auto operator<=>(const FileStatus&, const FileStatus&) = default;
};

// An open file or pipe. It never keeps others from reading, writing or replacing it. Any number of
// threads may use its const members.
class SystemFile {
 public:
  // A `folder` can only be synced, and on Windows cannot be opened.
  enum class Mode { read, update, update_or_create, create_new, folder };
  enum class Claim { taken, busy, unsupported };
  using Handle = std::intptr_t;
  using Pieces = std::span<const std::span<const std::byte>>;

  SystemFile() = default;
  explicit SystemFile(Handle owned) : handle_(owned) {}
  SystemFile(const std::filesystem::path& path, Mode mode);
  [[nodiscard]] static SystemFile standard_input();
  SystemFile(SystemFile&& other) noexcept : handle_(other.release()) {}
  SystemFile& operator=(SystemFile other) noexcept {
    std::swap(handle_, other.handle_);
    return *this;
  }
  ~SystemFile();

  explicit operator bool() const { return handle_ != kClosed; }
  [[nodiscard]] Handle handle() const { return handle_; }
  // Forgets it without closing it.
  Handle release() { return std::exchange(handle_, kClosed); }
  [[nodiscard]] std::optional<FileStatus> status() const;

  // Gives the number of bytes, which is less only at the end of the file.
  [[nodiscard]] std::optional<std::size_t> read_at(std::uint64_t offset,
                                                   std::span<std::byte> bytes) const;
  // Writes the pieces end to end.
  [[nodiscard]] bool write_at(std::uint64_t offset, Pieces pieces) const;
  [[nodiscard]] bool clear() const;

  // A negative time has no end.
  [[nodiscard]] bool is_readable_within(int milliseconds) const;
  // Waits for at least one byte, and gives their number; 0 is the end. It needs room for 16.
  [[nodiscard]] std::optional<std::size_t> read(std::span<char> bytes) const;

  // Returns once all would survive a power cut.
  [[nodiscard]] bool sync() const;
  // Advice, which a system may ignore: that those bytes will be read, or synced. 0 bytes are all.
  void expect(std::uint64_t offset, std::uint64_t bytes) const;
  void start_syncing(std::uint64_t offset, std::uint64_t bytes) const;

  // A lock that tells other builds that the file is in use, until it is closed.
  Claim claim(bool wait) const;
  void drop_claim() const;
  // Whether any process, this one included, has a write lock on that byte.
  [[nodiscard]] bool is_write_locked(std::uint64_t offset) const;

 private:
  static constexpr Handle kClosed = -1;
  // On Windows and SMB a lock bars others from the bytes that it covers. No file reaches this one.
  static constexpr std::uint64_t kClaimedByte = std::uint64_t{1} << 62;

  Handle handle_ = kClosed;
};

[[nodiscard]] std::optional<FileStatus> status_of(const std::filesystem::path& path);
// Absolute and, except on Windows, with its links followed. It need not exist.
[[nodiscard]] std::filesystem::path real_path(const std::filesystem::path& path);

// Whether a program has it open in a way that keeps it from being replaced, as only Windows allows.
[[nodiscard]] bool is_held_open(const std::filesystem::path& path);
// A reader of the old file goes on reading that.
[[nodiscard]] bool rename_over(const std::filesystem::path& from, const std::filesystem::path& to);
// Two ways to take a name only if it is free. A file system may have neither.
[[nodiscard]] bool rename_if_free(const std::filesystem::path& from,
                                  const std::filesystem::path& to);
[[nodiscard]] bool link_if_free(const std::filesystem::path& from, const std::filesystem::path& to);

}  // namespace slidedb
