#include "schema/file/database_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cerrno>
#include <system_error>
#include <thread>

namespace slidedb {
namespace {

namespace fs = std::filesystem;

// The bytes that SQLite locks for a transaction that will write, and while it changes the pages.
constexpr std::uint64_t kReservedByte = (1 << 30) + 1;
constexpr std::uint64_t kExclusiveByte = (1 << 30) + 2;

SharedFile open_or_explain(const fs::path& name) {
  if (name.empty()) throw Error(ErrorKind::bad_input, "the database's path is empty; name a file");
  if (std::optional<SharedFile> file = SharedFile::open(name)) return *file;
  const int cause = errno;
  if (cause == EINVAL) sql::throw_foreign(name, "it is not a regular file");
  if (cause == ENOENT || cause == ENOTDIR) {
    throw Error(ErrorKind::not_found,
                fmt::format("{} does not exist; check the path, or make the file with "
                            "slidedb-build",
                            name.string()));
  }
  throw Error(ErrorKind::io, fmt::format("cannot read {} ({}){}", name.string(),
                                         std::generic_category().message(cause),
                                         cause == EACCES ? "; check its permissions" : ""));
}

class WatchedFile : public sql::File {
 public:
  // One that is not there is empty.
  explicit WatchedFile(std::optional<SharedFile> file) : file_(std::move(file)) {}

  [[nodiscard]] std::uint64_t size() const override { return file_ ? file_->status().size : 0; }
  [[nodiscard]] bool read(std::uint64_t offset, std::span<std::uint8_t> bytes) const override {
    return file_ && file_->read(offset, bytes);
  }

 private:
  std::optional<SharedFile> file_;
};

}  // namespace

DatabaseFile::DatabaseFile(const fs::path& name)
    : name_(name), pages_(open_or_explain(name)), real_path_(real_path(name)) {
  constexpr std::string_view kMagic = "SQLite format 3";
  std::array<std::uint8_t, kMagic.size()> start{};
  if (pages_.status().size > 0 && pages_.read(0, start) && !std::ranges::equal(start, kMagic)) {
    sql::throw_foreign(name, "it is not an SQLite file");
  }
}

std::optional<SharedFile> DatabaseFile::open_beside(const char* suffix) const {
  const std::string path = real_path_.string() + suffix;
  std::error_code ignored;
  if (!fs::exists(path, ignored) || !pages_.is_at(real_path_)) return std::nullopt;
  std::optional<SharedFile> file = SharedFile::open(path);
  if (file || errno == ENOENT || errno == EINVAL) return file;
  return open_or_explain(path);
}

sql::Connection DatabaseFile::connect() const {
  // A journal that is spent is empty, or starts with zeros.
  const auto has_journal = [&] {
    const std::optional<SharedFile> journal = open_beside("-journal");
    std::array<std::uint8_t, 1> first{};
    return journal && journal->read(0, first) && first[0] != 0;
  };
  // Its writer may finish between the first two questions.
  if (has_journal() && !pages_.is_write_locked(kReservedByte) && has_journal()) {
    throw Error(ErrorKind::io,
                fmt::format("{} has a journal from a write that did not finish; read it once "
                            "with sqlite3, as a user who may write there",
                            name_.string()));
  }
  return sql::Connection::for_reading(name_, std::make_shared<WatchedFile>(pages_),
                                      std::make_shared<WatchedFile>(open_beside("-wal")));
}

std::optional<DatabaseFile::Versions> DatabaseFile::versions() const {
  const auto version_of = [](const std::optional<SharedFile>& file) {
    Version version;
    if (file && file->read(0, version.start)) version.status = file->status();
    return version;
  };
  if (pages_.is_write_locked(kExclusiveByte)) return std::nullopt;
  const Versions found{version_of(pages_), version_of(open_beside("-wal"))};
  if (pages_.is_write_locked(kExclusiveByte)) return std::nullopt;
  return found;
}

void Retries::wait_or_throw(const Error& failure) {
  constexpr std::chrono::seconds kPatience{10};
  const bool may_pass = failure.kind() == ErrorKind::io || failure.remedy() == Remedy::rebuild_file;
  if (!may_pass || (before_attempt_ && before_attempt_ == file_.versions())) throw failure;
  const auto now = std::chrono::steady_clock::now();
  if (!first_failure_) first_failure_ = now;
  if (now - *first_failure_ > kPatience) {
    throw Error(ErrorKind::io,
                fmt::format("another program has kept writing to {} for {} s; try again when it "
                            "has finished",
                            file_.name().string(), kPatience.count()));
  }
  std::this_thread::sleep_for((now - *first_failure_) / 8);
  before_attempt_ = file_.versions();
}

}  // namespace slidedb
