#include "base/shared_file.hpp"

#include <algorithm>
#include <cerrno>

namespace slidedb {

std::optional<SharedFile> SharedFile::open(const std::filesystem::path& path) {
  const std::optional<FileStatus> status = status_of(path);
  if (!status) return std::nullopt;
  errno = EINVAL;
  std::shared_ptr<const SystemFile> file = status->regular ? share(path, *status) : nullptr;
  return file ? std::optional(SharedFile(std::move(file))) : std::nullopt;
}

bool SharedFile::read(std::uint64_t offset, std::span<std::uint8_t> bytes) const {
  const std::optional<std::size_t> count = file_->read_at(offset, std::as_writable_bytes(bytes));
  if (count) std::ranges::fill(bytes.subspan(*count), 0);
  return count.has_value();
}

bool SharedFile::is_at(const std::filesystem::path& path) const {
  const std::optional<FileStatus> there = status_of(path);
  return there && there->is_same_file(status());
}

}  // namespace slidedb
