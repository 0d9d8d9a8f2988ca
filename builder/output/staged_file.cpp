#include "builder/output/staged_file.hpp"

#include <fmt/format.h>

#include <array>
#include <cerrno>
#include <random>

#include "base/shared_file.hpp"
#include "slidedb/error.hpp"

namespace slidedb {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view kStagedPrefix = ".slidedb-build-";
constexpr std::string_view kStagedSuffix = ".partial";

void remove_abandoned_files(const fs::path& folder) {
  std::error_code ignored;
  for (const fs::directory_entry& entry : fs::directory_iterator(folder, ignored)) {
    const std::string name = entry.path().filename().string();
    if (!name.starts_with(kStagedPrefix) || !name.ends_with(kStagedSuffix) ||
        entry.is_symlink(ignored)) {
      continue;
    }
    const SystemFile file(entry.path(), SystemFile::Mode::update);
    if (file && file.claim(/*wait=*/false) == SystemFile::Claim::taken)
      fs::remove(entry.path(), ignored);
  }
}

}  // namespace

// It follows links, so that a link to a database goes on pointing at it.
StagedFile::StagedFile(const fs::path& target, bool replace, DurableCalls calls)
    : target_(real_path(target)), replace_(replace), calls_(std::move(calls)) {
  require_free_target();
  remove_abandoned_files(target_.parent_path());
  SharedFile::close_idle();  // the file may need their space
  create();
}

StagedFile::~StagedFile() {
  finish_syncing();
  std::error_code ignored;
  if (!staged_.empty()) fs::remove(staged_, ignored);
}

void StagedFile::require_free_target() const {
  std::error_code ignored;
  const fs::file_status status = fs::status(target_, ignored);
  if (!target_.has_filename() || (fs::exists(status) && !fs::is_regular_file(status))) {
    throw Error(ErrorKind::bad_input, fmt::format("{} is not a regular file", target_.string()),
                Remedy::choose_output);
  }
  if (fs::exists(status) && !replace_) {
    throw Error(ErrorKind::io, fmt::format("{} already exists", target_.string()),
                Remedy::replace_file);
  }
  if (is_held_open(target_)) {
    throw Error(ErrorKind::io,
                fmt::format("{} cannot be replaced until the program that has it open is closed",
                            target_.string()),
                Remedy::choose_output);
  }
  // SQLite would apply the old file's journal to the new one, silently.
  for (const char* suffix : {"-journal", "-wal"}) {
    const std::string journal = target_.string() + suffix;
    if (!fs::exists(journal, ignored)) continue;
    throw Error(ErrorKind::io,
                fmt::format("{} shows that another program is writing there, or crashed, and "
                            "nothing can be built there until that file has gone",
                            journal),
                Remedy::choose_output);
  }
}

void StagedFile::create() {
  std::random_device random;
  for (;;) {
    staged_ = target_.parent_path() /
              fmt::format("{}{:08x}{:08x}{}", kStagedPrefix, random(), random(), kStagedSuffix);
    file_ = {staged_, SystemFile::Mode::create_new};
    if (!file_) fail("create");
    // Where there are no locks, nobody can take the file for abandoned either.
    file_.claim(/*wait=*/true);
    // Another build may have done so just before we locked it.
    if (!file_.status().value_or(FileStatus()).deleted) return;
  }
}

bool StagedFile::write(std::uint64_t offset, std::span<const std::uint8_t> bytes) const {
  return file_.write_at(offset, std::array{std::as_bytes(bytes)});
}

bool StagedFile::read(std::uint64_t offset, std::span<std::uint8_t> bytes) const {
  return file_.read_at(offset, std::as_writable_bytes(bytes)).has_value();
}

// Writing back fills only the disk's own cache, and emptying that takes as long again.
void StagedFile::start_syncing() {
  file_.start_syncing(0, 0);
  if (syncing_.valid() && syncing_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
    return;
  finish_syncing();
  syncing_ = std::async([this] { return calls_.sync_early(file_, staged_) ? 0 : errno; });
}

// The system tells of a failure once, so a later sync would succeed.
void StagedFile::finish_syncing() {
  const int failure = syncing_.valid() ? syncing_.get() : 0;
  if (failure != 0) sync_failure_ = failure;
}

bool StagedFile::take_name() const {
  if (!replace_) {
    if (calls_.rename_if_free(staged_, target_)) return true;
    if (errno != EEXIST && calls_.link(staged_, target_)) {
      std::error_code ignored;
      fs::remove(staged_, ignored);  // or else the next build does
      return true;
    }
    if (errno == EEXIST) return false;
    // With neither, it must do that the name was free a moment ago.
  }
  return calls_.rename(staged_, target_);
}

std::optional<std::string> StagedFile::publish() {
  if (!calls_.sync(file_, staged_)) fail("write");
  finish_syncing();
  errno = sync_failure_;
  if (errno != 0) fail("write");
  require_free_target();
  if (!take_name()) fail("create");
  staged_.clear();

  file_.drop_claim();
  SharedFile::close_later(std::move(file_));
  const SystemFile folder(target_.parent_path(), SystemFile::Mode::folder);
  // Some folders cannot be opened, and some file systems have nothing to sync for one.
  if (!folder || calls_.sync(folder, target_.parent_path()) || errno == EINVAL) return std::nullopt;
  const std::string cause = std::generic_category().message(errno);
  return fmt::format(
      "{} is in place, but its folder could not be synced ({}), so a power cut "
      "might undo that; run `sync`",
      target_.string(), cause);
}

void StagedFile::fail(const char* action) const {
  const int cause = errno;
  throw Error(ErrorKind::io,
              fmt::format("cannot {} {} ({}){}", action, target_.string(),
                          std::generic_category().message(cause),
                          cause == ENOENT ? " until you create the folder" : ""),
              Remedy::choose_output);
}

}  // namespace slidedb
