#include "builder/chunks/paged/work_files.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <utility>

#include "schema/file/format.hpp"
#include "slidedb/error.hpp"

namespace slidedb {
namespace {

// The ledger and the notes follow it.
struct Head {
  std::int64_t own_checksum;  // of the rest of the head
  std::array<char, 128> build;
  std::uint64_t round;
  std::uint64_t notes;  // how many
  std::int64_t body_checksum;

  [[nodiscard]] std::int64_t sum() const {
    return work_checksum(0, std::as_bytes(std::span(this, 1)).subspan(sizeof own_checksum));
  }
};

std::int64_t body_checksum(std::span<const std::byte> ledger, const Message& notes) {
  return work_checksum(work_checksum(0, ledger), std::as_bytes(std::span(notes)));
}

}  // namespace

WorkFile::WorkFile(std::filesystem::path path, DurableCalls calls)
    : path_(std::move(path)), calls_(std::move(calls)), file_(path_, SystemFile::Mode::update) {
  if (exists()) {
    lock();
  } else if (errno != ENOENT) {
    fail("open");
  }
}

void WorkFile::create() {
  if (exists()) return;
  std::error_code ignored;  // creating the file reports it
  std::filesystem::create_directories(path_.parent_path(), ignored);
  file_ = {path_, SystemFile::Mode::update_or_create};
  if (!exists()) fail("create");
  lock();
  // Some file systems have nothing to sync for a folder.
  const SystemFile folder(path_.parent_path(), SystemFile::Mode::folder);
  if (folder) calls_.sync(folder, path_.parent_path());
}

void WorkFile::lock() {
  if (file_.claim(/*wait=*/false) != SystemFile::Claim::busy) return;
  file_ = {};
  throw Error(ErrorKind::io, fmt::format("another build is using {}", path_.string()),
              Remedy::choose_work_folder);
}

std::uint64_t WorkFile::size() const {
  if (!exists()) return 0;
  const std::optional<FileStatus> status = file_.status();
  if (!status) fail("read");
  return status->size;
}

bool WorkFile::read(std::uint64_t offset, std::span<std::byte> data) {
  const std::optional<std::size_t> done = file_.read_at(offset, data);
  if (!done) fail("read");
  bytes_read += *done;
  return *done == data.size();
}

void WorkFile::write(std::uint64_t offset, SystemFile::Pieces pieces) {
  if (!file_.write_at(offset, pieces)) fail("write");
  for (const auto piece : pieces) bytes_written += piece.size();
}

void WorkFile::sync() const {
  if (!calls_.sync(file_, path_)) fail("write");
}

void WorkFile::clear() const {
  if (!file_.clear()) fail("write");
  sync();
}

void WorkFile::remove() {
  std::error_code ignored;
  std::filesystem::remove(path_, ignored);
  file_ = {};  // until then Windows may keep its name
}

void WorkFile::fail(const char* action) const {
  const std::string cause = std::generic_category().message(errno);
  throw Error(ErrorKind::io,
              fmt::format("cannot {} {} ({}); mend that and run the same command, which resumes",
                          action, path_.string(), cause));
}

std::int64_t work_checksum(std::int64_t key, std::span<const std::byte> data) {
  return blob_checksum(key, 0, {reinterpret_cast<const std::uint8_t*>(data.data()), data.size()});
}

std::optional<Checkpoint::Saved> Checkpoint::restore() {
  Head head{};
  const bool has_head = file.exists() && file.read(0, std::as_writable_bytes(std::span(&head, 1)));
  if (!has_head || head.own_checksum != head.sum() || head.build.back() != '\0') return {};
  if (head.build.data() != build_) {
    throw Error(ErrorKind::bad_file,
                fmt::format("{} belongs to another build ({}), and this is {}",
                            file.path().string(), head.build.data(), build_),
                Remedy::clear_work_folder);
  }
  if (head.notes > file.size() / sizeof(std::uint64_t)) return {};
  Saved saved{head.round, Message(head.notes)};
  const bool whole =
      file.read(sizeof head, ledger_) &&
      file.read(sizeof head + ledger_.size(), std::as_writable_bytes(std::span(saved.notes)));
  if (!whole || head.body_checksum != body_checksum(ledger_, saved.notes)) return {};
  return saved;
}

void Checkpoint::save(const Saved& saved) {
  Head head{0, {}, saved.round, saved.notes.size(), body_checksum(ledger_, saved.notes)};
  build_.copy(head.build.data(), head.build.size() - 1);
  head.own_checksum = head.sum();
  const std::array<std::span<const std::byte>, 3> pieces{
      std::as_bytes(std::span(&head, 1)), ledger_, std::as_bytes(std::span(saved.notes))};
  file.write(0, pieces);
  file.sync();
}

}  // namespace slidedb
