#include "base/file.hpp"

#include <fcntl.h>
#include <poll.h>
#include <sys/stat.h>
#include <sys/uio.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <climits>
#include <cstdio>
#include <vector>

#include "base/posix/locks.hpp"

namespace slidedb {
namespace {

namespace fs = std::filesystem;

FileStatus status_from(const struct stat& file) {
#ifdef __APPLE__
  const timespec changed = file.st_ctimespec;
#else
  const timespec changed = file.st_ctim;
#endif
  return {.disk = static_cast<std::uint64_t>(file.st_dev),
          .number = file.st_ino,
          .size = static_cast<std::uint64_t>(file.st_size),
          .changed = changed.tv_sec * std::int64_t{1'000'000'000} + changed.tv_nsec,
          .regular = S_ISREG(file.st_mode),
          .deleted = file.st_nlink == 0};
}

}  // namespace

SystemFile::SystemFile(const fs::path& path, Mode mode) {
  constexpr std::array kByMode{O_RDONLY, O_RDWR, O_RDWR | O_CREAT, O_RDWR | O_CREAT | O_EXCL,
                               O_RDONLY | O_DIRECTORY};
  handle_ = open(path.c_str(), kByMode[static_cast<int>(mode)] | O_CLOEXEC, 0666);
}

SystemFile SystemFile::standard_input() {
  return SystemFile(fcntl(STDIN_FILENO, F_DUPFD_CLOEXEC, 0));
}

SystemFile::~SystemFile() {
  if (*this) close(handle_);
}

std::optional<FileStatus> SystemFile::status() const {
  struct stat file {};
  return fstat(handle_, &file) == 0 ? std::optional(status_from(file)) : std::nullopt;
}

std::optional<std::size_t> SystemFile::read_at(std::uint64_t offset,
                                               std::span<std::byte> bytes) const {
  constexpr std::size_t kAtOnce = INT_MAX;  // macOS refuses more
  std::size_t total = 0;
  while (total < bytes.size()) {
    const ssize_t done =
        pread(handle_, &bytes[total], std::min(bytes.size() - total, kAtOnce), offset + total);
    if (done == 0) break;
    if (done < 0 && errno != EINTR) return std::nullopt;
    total += std::max<ssize_t>(done, 0);
  }
  return total;
}

bool SystemFile::write_at(std::uint64_t offset, Pieces pieces) const {
  std::vector<iovec> parts;
  for (const auto piece : pieces) {
    if (!piece.empty()) parts.push_back({const_cast<std::byte*>(piece.data()), piece.size()});
  }
  for (std::span<iovec> left = parts; !left.empty();) {
    const ssize_t done =
        pwritev(handle_, left.data(), std::min<std::size_t>(left.size(), IOV_MAX), offset);
    if (done < 0 && errno != EINTR) return false;
    std::size_t rest = std::max<ssize_t>(done, 0);
    offset += rest;
    for (; !left.empty() && rest >= left[0].iov_len; left = left.subspan(1))
      rest -= left[0].iov_len;
    if (rest != 0) left[0] = {static_cast<char*>(left[0].iov_base) + rest, left[0].iov_len - rest};
  }
  return true;
}

bool SystemFile::clear() const { return ftruncate(handle_, 0) == 0; }

bool SystemFile::is_readable_within(int milliseconds) const {
  pollfd input{.fd = static_cast<int>(handle_), .events = POLLIN, .revents = 0};
  return poll(&input, 1, milliseconds) != 0;
}

std::optional<std::size_t> SystemFile::read(std::span<char> bytes) const {
  for (;;) {
    const ssize_t count = ::read(handle_, bytes.data(), bytes.size());
    if (count >= 0) return count;
    // A parent may hand down a pipe that does not block.
    if (errno != EINTR && (errno != EAGAIN || !is_readable_within(-1))) return std::nullopt;
  }
}

bool SystemFile::sync() const {
#ifdef __APPLE__
  // There fsync() leaves the data in the drive's cache. It is all that a network disk has, though.
  if (fcntl(handle_, F_FULLFSYNC) == 0) return true;
  if (errno != ENOTSUP && errno != EINVAL && errno != ENOTTY) return false;
#endif
  return fsync(handle_) == 0;
}

#ifdef __APPLE__
void SystemFile::expect(std::uint64_t offset, std::uint64_t bytes) const {
  radvisory advice{static_cast<off_t>(offset), static_cast<int>(bytes)};
  fcntl(handle_, F_RDADVISE, &advice);
}

void SystemFile::start_syncing(std::uint64_t /*offset*/, std::uint64_t /*bytes*/) const {}
#else
void SystemFile::expect(std::uint64_t offset, std::uint64_t bytes) const {
  posix_fadvise(handle_, offset, bytes, POSIX_FADV_WILLNEED);
}

void SystemFile::start_syncing(std::uint64_t offset, std::uint64_t bytes) const {
  sync_file_range(handle_, offset, bytes, SYNC_FILE_RANGE_WRITE);
}
#endif

SystemFile::Claim SystemFile::claim(bool wait) const {
  struct flock range = byte_range(F_WRLCK, kClaimedByte, 1);
  if (fcntl(handle_, wait ? F_OFD_SETLKW : F_OFD_SETLK, &range) == 0) return Claim::taken;
  return errno == EAGAIN || errno == EACCES ? Claim::busy : Claim::unsupported;
}

void SystemFile::drop_claim() const {
  struct flock range = byte_range(F_UNLCK, kClaimedByte, 1);
  fcntl(handle_, F_OFD_SETLK, &range);
}

bool SystemFile::is_write_locked(std::uint64_t offset) const {
  return would_conflict(*this, byte_range(F_RDLCK, offset, 1));
}

std::optional<FileStatus> status_of(const fs::path& path) {
  struct stat file {};
  return stat(path.c_str(), &file) == 0 ? std::optional(status_from(file)) : std::nullopt;
}

fs::path real_path(const fs::path& path) {
  std::error_code failure;
  const fs::path absolute = fs::absolute(path, failure);
  const fs::path real = fs::weakly_canonical(absolute, failure);
  return failure ? absolute : real;
}

bool is_held_open(const fs::path& /*path*/) { return false; }

bool rename_over(const fs::path& from, const fs::path& to) {
  return std::rename(from.c_str(), to.c_str()) == 0;
}

bool rename_if_free(const fs::path& from, const fs::path& to) {
#ifdef __APPLE__
  return renamex_np(from.c_str(), to.c_str(), RENAME_EXCL) == 0;
#else
  return renameat2(AT_FDCWD, from.c_str(), AT_FDCWD, to.c_str(), RENAME_NOREPLACE) == 0;
#endif
}

bool link_if_free(const fs::path& from, const fs::path& to) {
  return link(from.c_str(), to.c_str()) == 0;
}

}  // namespace slidedb
