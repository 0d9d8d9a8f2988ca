#include "base/file.hpp"

#include <algorithm>
#include <array>
#include <cerrno>

#include "base/shared_file.hpp"
#include "base/windows/win32.hpp"

namespace slidedb {
namespace {

namespace fs = std::filesystem;
using win32::handle_of;
using win32::succeeded;

constexpr std::size_t kBytesAtOnce = 1 << 30;

SystemFile open_shared(const fs::path& path, DWORD access, DWORD disposition,
                       DWORD flags = FILE_ATTRIBUTE_NORMAL) {
  constexpr DWORD kWithAll = FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE;
  return win32::owned(
      CreateFileW(path.c_str(), access, kWithAll, nullptr, disposition, flags, nullptr));
}

OVERLAPPED at_offset(std::uint64_t offset) {
  OVERLAPPED place{};
  place.Offset = static_cast<DWORD>(offset);
  place.OffsetHigh = static_cast<DWORD>(offset >> 32);
  return place;
}

std::uint64_t joined(DWORD high, DWORD low) { return std::uint64_t{high} << 32 | low; }

bool lock_byte(const SystemFile& file, std::uint64_t offset, DWORD flags) {
  OVERLAPPED place = at_offset(offset);
  return succeeded(LockFileEx(handle_of(file), flags, 0, 1, 0, &place));
}

void unlock_byte(const SystemFile& file, std::uint64_t offset) {
  OVERLAPPED place = at_offset(offset);
  UnlockFileEx(handle_of(file), 0, 1, 0, &place);
}

bool move_file(const fs::path& from, const fs::path& to, DWORD flags) {
  return succeeded(MoveFileExW(from.c_str(), to.c_str(), flags | MOVEFILE_WRITE_THROUGH));
}

bool is_console(HANDLE handle) {
  DWORD mode = 0;
  return GetConsoleMode(handle, &mode) != 0;
}

// As UTF-8. Ctrl-Z at the start of a line is the end.
std::optional<std::size_t> read_console(HANDLE console, std::span<char> bytes) {
  std::wstring typed(std::min<std::size_t>(bytes.size() / 3, 4096), 0);
  DWORD count = 0;
  if (!succeeded(ReadConsoleW(console, typed.data(), typed.size(), &count, nullptr)))
    return std::nullopt;
  typed.resize(typed.starts_with(L'\x1a') ? 0 : count);
  return win32::utf8(typed).copy(bytes.data(), bytes.size());
}

}  // namespace

SystemFile::SystemFile(const fs::path& path, Mode mode) {
  constexpr std::array kByMode{OPEN_EXISTING, OPEN_EXISTING, OPEN_ALWAYS, CREATE_NEW};
  errno = EINVAL;
  if (mode == Mode::folder) return;
  *this = open_shared(path, GENERIC_READ | (mode == Mode::read ? 0 : GENERIC_WRITE),
                      kByMode[static_cast<int>(mode)]);
  if (!*this && status_of(path) && !status_of(path)->regular) errno = EISDIR;
}

SystemFile SystemFile::standard_input() {
  HANDLE copy = nullptr;
  DuplicateHandle(GetCurrentProcess(), GetStdHandle(STD_INPUT_HANDLE), GetCurrentProcess(), &copy,
                  0, FALSE, DUPLICATE_SAME_ACCESS);
  return win32::owned(copy);
}

SystemFile::~SystemFile() {
  if (*this) CloseHandle(handle_of(*this));
}

std::optional<FileStatus> SystemFile::status() const {
  if (GetFileType(handle_of(*this)) != FILE_TYPE_DISK) return FileStatus();
  BY_HANDLE_FILE_INFORMATION file{};
  if (!succeeded(GetFileInformationByHandle(handle_of(*this), &file))) return std::nullopt;
  const FILETIME changed = file.ftLastWriteTime;
  return FileStatus{.disk = file.dwVolumeSerialNumber,
                    .number = joined(file.nFileIndexHigh, file.nFileIndexLow),
                    .size = joined(file.nFileSizeHigh, file.nFileSizeLow),
                    .changed = static_cast<std::int64_t>(
                        100 * joined(changed.dwHighDateTime, changed.dwLowDateTime)),
                    .regular = (file.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY) == 0,
                    .deleted = file.nNumberOfLinks == 0};
}

std::optional<std::size_t> SystemFile::read_at(std::uint64_t offset,
                                               std::span<std::byte> bytes) const {
  std::size_t total = 0;
  for (DWORD done = 1; done != 0 && total < bytes.size(); total += done) {
    OVERLAPPED place = at_offset(offset + total);
    const DWORD wanted = std::min(bytes.size() - total, kBytesAtOnce);
    if (!succeeded(ReadFile(handle_of(*this), &bytes[total], wanted, &done, &place) ||
                   GetLastError() == ERROR_HANDLE_EOF)) {
      return std::nullopt;
    }
  }
  return total;
}

bool SystemFile::write_at(std::uint64_t offset, Pieces pieces) const {
  for (std::span<const std::byte> piece : pieces) {
    for (DWORD done = 0; !piece.empty(); piece = piece.subspan(done), offset += done) {
      OVERLAPPED place = at_offset(offset);
      const DWORD wanted = std::min(piece.size(), kBytesAtOnce);
      if (!succeeded(WriteFile(handle_of(*this), piece.data(), wanted, &done, &place)))
        return false;
    }
  }
  return true;
}

bool SystemFile::clear() const {
  FILE_END_OF_FILE_INFO end{};
  return succeeded(
      SetFileInformationByHandle(handle_of(*this), FileEndOfFileInfo, &end, sizeof end));
}

// An unnamed pipe cannot be waited for, only looked at. A console has a line only when it is read.
bool SystemFile::is_readable_within(int milliseconds) const {
  if (milliseconds < 0) return true;  // read() does the waiting
  const ULONGLONG end = GetTickCount64() + milliseconds;
  for (DWORD waiting = 0; !is_console(handle_of(*this)); Sleep(1)) {
    if (!PeekNamedPipe(handle_of(*this), nullptr, 0, nullptr, &waiting, nullptr) || waiting != 0)
      return true;
    if (GetTickCount64() >= end) break;
  }
  return false;
}

std::optional<std::size_t> SystemFile::read(std::span<char> bytes) const {
  if (is_console(handle_of(*this))) return read_console(handle_of(*this), bytes);
  for (DWORD count = 0;;) {
    if (!succeeded(ReadFile(handle_of(*this), bytes.data(), bytes.size(), &count, nullptr)))
      return errno == EPIPE ? std::optional(0) : std::nullopt;
    // In a pipe, no bytes are only what an empty write leaves.
    if (count != 0 || GetFileType(handle_of(*this)) != FILE_TYPE_PIPE) return count;
  }
}

bool SystemFile::sync() const { return succeeded(FlushFileBuffers(handle_of(*this))); }

void SystemFile::expect(std::uint64_t /*offset*/, std::uint64_t /*bytes*/) const {}

void SystemFile::start_syncing(std::uint64_t /*offset*/, std::uint64_t /*bytes*/) const {}

SystemFile::Claim SystemFile::claim(bool wait) const {
  const DWORD flags = LOCKFILE_EXCLUSIVE_LOCK | (wait ? 0 : LOCKFILE_FAIL_IMMEDIATELY);
  if (lock_byte(*this, kClaimedByte, flags)) return Claim::taken;
  return errno == EBUSY ? Claim::busy : Claim::unsupported;
}

void SystemFile::drop_claim() const { unlock_byte(*this, kClaimedByte); }

// Windows tells of a lock only by refusing another.
bool SystemFile::is_write_locked(std::uint64_t offset) const {
  if (!lock_byte(*this, offset, LOCKFILE_FAIL_IMMEDIATELY)) return errno == EBUSY;
  unlock_byte(*this, offset);
  return false;
}

std::optional<FileStatus> status_of(const fs::path& path) {
  const SystemFile file =
      open_shared(path, FILE_READ_ATTRIBUTES, OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS);
  return file ? file.status() : std::nullopt;
}

// The standard library would take \\server\share for a folder of the current drive.
fs::path real_path(const fs::path& path) {
  return win32::text_from([&](wchar_t* text, DWORD size) {
    return GetFullPathNameW(path.c_str(), size, text, nullptr);
  });
}

bool is_held_open(const fs::path& path) {
  return !open_shared(path, DELETE, OPEN_EXISTING) && errno == EBUSY;
}

// A file that is open cannot be replaced, but it can be moved aside and then deleted.
bool rename_over(const fs::path& from, const fs::path& to) {
  if (move_file(from, to, MOVEFILE_REPLACE_EXISTING)) return true;
  if (errno != EACCES && errno != EBUSY) return false;
  const fs::path aside = fs::path(from) += ".old";
  if (!move_file(to, aside, 0)) return false;
  const bool moved = move_file(from, to, 0);
  moved ? DeleteFileW(aside.c_str()) : MoveFileW(aside.c_str(), to.c_str());
  return moved;
}

bool rename_if_free(const fs::path& from, const fs::path& to) { return move_file(from, to, 0); }

bool link_if_free(const fs::path& from, const fs::path& to) {
  return succeeded(CreateHardLinkW(to.c_str(), from.c_str(), nullptr));
}

// Locks belong to a handle here, so each reader has its own and closes it.

std::shared_ptr<const SystemFile> SharedFile::share(const fs::path& path,
                                                    const FileStatus& /*status*/) {
  SystemFile file(path, SystemFile::Mode::read);
  return file ? std::make_shared<SystemFile>(std::move(file)) : nullptr;
}

void SharedFile::close_later(SystemFile /*file*/) {}

void SharedFile::close_idle() {}

}  // namespace slidedb
