#include "schema/file/sqlite.hpp"

#ifdef SLIDEDB_SQLITE_EXTENSION
#include <sqlite3ext.h>
SQLITE_EXTENSION_INIT3
#else
#include <sqlite3.h>
#endif

#include <fmt/format.h>

#include <cerrno>
#include <cstdio>
#include <system_error>

#include "base/fork.hpp"
#include "slidedb/error.hpp"

namespace slidedb::sql {
namespace {

namespace fs = std::filesystem;

// In the extension this is the host's SQLite, of which the build knows nothing.
void require_recent_sqlite() {
  constexpr int kOldest = 3'032'000;  // the first with iif()
  if (sqlite3_libversion_number() >= kOldest) return;
  throw Error(ErrorKind::io, fmt::format("this is SQLite {}, and slidedb needs 3.32 or later; "
                                         "upgrade SQLite",
                                         sqlite3_libversion()));
}

// A user's index on one of our tables may name a collation that only their program has. No query
// of ours searches that index, but SQLite wants the name defined before it checks the table.
void stand_in_for_collation(void* /*unused*/, sqlite3* db, int /*encoding*/, const char* name) {
  sqlite3_create_collation(db, name, SQLITE_UTF8, nullptr,
                           [](void*, int, const void*, int, const void*) { return 0; });
}

}  // namespace

void throw_damaged(const fs::path& file, std::string_view how) {
  throw Error(ErrorKind::bad_file, fmt::format("{} is damaged ({})", file.string(), how),
              Remedy::rebuild_file);
}

void throw_foreign(const fs::path& file, std::string_view how) {
  throw Error(ErrorKind::bad_file,
              fmt::format("{} is not a slidedb database ({}); make one with slidedb-build",
                          file.string(), how));
}

// A virtual file system that holds one database, and perhaps its write-ahead log.
class Vfs {
 public:
  Vfs(std::shared_ptr<File> database, std::shared_ptr<File> log)
      : database_(std::move(database)), log_(std::move(log)) {
    const auto guard = delay_forks();
    sqlite3_vfs_register(&calls_, 0);
  }
  Vfs(const Vfs&) = delete;
  Vfs& operator=(const Vfs&) = delete;
  ~Vfs() {
    const auto guard = delay_forks();
    sqlite3_vfs_unregister(&calls_);
  }

  [[nodiscard]] const char* name() const { return name_.c_str(); }

 private:
  struct OpenFile : sqlite3_file {
    File* file;
  };
  static File& file_of(sqlite3_file* open) { return *static_cast<OpenFile*>(open)->file; }
  static Vfs& owner_of(sqlite3_vfs* calls) { return *static_cast<Vfs*>(calls->pAppData); }

  static constexpr sqlite3_io_methods file_calls() {
    sqlite3_io_methods calls{};
    calls.iVersion = 1;
    calls.xRead = [](sqlite3_file* open, void* data, int size, sqlite3_int64 offset) {
      const std::span bytes(static_cast<std::uint8_t*>(data), size);
      return file_of(open).read(offset, bytes) ? SQLITE_OK : SQLITE_IOERR_READ;
    };
    calls.xWrite = [](sqlite3_file* open, const void* data, int size, sqlite3_int64 offset) {
      const std::span page(static_cast<const std::uint8_t*>(data), size);
      return file_of(open).write(offset, page) ? SQLITE_OK : SQLITE_IOERR_WRITE;
    };
    calls.xFileSize = [](sqlite3_file* open, sqlite3_int64* size) {
      *size = static_cast<sqlite3_int64>(file_of(open).size());
      return SQLITE_OK;
    };
    // Every commit announces a sync in this way, even where syncs are off.
    calls.xFileControl = [](sqlite3_file* open, int operation, void* /*argument*/) {
      if (operation != SQLITE_FCNTL_SYNC) return SQLITE_NOTFOUND;
      return file_of(open).commit() ? SQLITE_OK : SQLITE_IOERR_WRITE;
    };
    // The header counts the pages, so any beyond them do no harm.
    calls.xTruncate = [](sqlite3_file*, sqlite3_int64) { return SQLITE_OK; };
    calls.xSync = calls.xLock = calls.xUnlock = [](sqlite3_file*, int) { return SQLITE_OK; };
    calls.xCheckReservedLock = [](sqlite3_file*, int* locked) { return *locked = 0; };
    calls.xClose = calls.xSectorSize =
        calls.xDeviceCharacteristics = [](sqlite3_file*) { return 0; };
    return calls;
  }

  sqlite3_vfs system_calls() {
    sqlite3_vfs calls{};
    calls.iVersion = 1;
    calls.szOsFile = sizeof(OpenFile);
    calls.mxPathname = 64;
    calls.zName = name();
    calls.pAppData = this;
    calls.xOpen = [](sqlite3_vfs* vfs, const char*, sqlite3_file* open, int flags, int* granted) {
      static constexpr sqlite3_io_methods kFileCalls = file_calls();
      File* file = nullptr;
      if ((flags & SQLITE_OPEN_MAIN_DB) != 0) file = owner_of(vfs).database_.get();
      if ((flags & SQLITE_OPEN_WAL) != 0) file = owner_of(vfs).log_.get();
      *static_cast<OpenFile*>(open) = {{file != nullptr ? &kFileCalls : nullptr}, file};
      if (granted != nullptr) *granted = flags;
      return file != nullptr ? SQLITE_OK : SQLITE_CANTOPEN;
    };
    calls.xAccess = [](sqlite3_vfs* vfs, const char* path, int, int* exists) {
      const File* log = owner_of(vfs).log_.get();
      *exists = std::string_view(path).ends_with("-wal") && log != nullptr && log->size() > 0;
      return SQLITE_OK;
    };
    calls.xFullPathname = [](sqlite3_vfs*, const char* path, int size, char* full) {
      std::snprintf(full, size, "%s", path);
      return SQLITE_OK;
    };
    calls.xDelete = [](sqlite3_vfs*, const char*, int) { return SQLITE_OK; };
    calls.xSleep = [](sqlite3_vfs*, int microseconds) { return microseconds; };
    calls.xCurrentTime = [](sqlite3_vfs*, double*) { return SQLITE_ERROR; };
    return calls;
  }

  std::shared_ptr<File> database_;
  std::shared_ptr<File> log_;
  std::string name_ = fmt::format("slidedb-{}", fmt::ptr(this));
  sqlite3_vfs calls_ = system_calls();
};

struct Connection::Handle {
  Handle(fs::path file_name, std::shared_ptr<File> file, std::shared_ptr<File> log)
      : name(std::move(file_name)), writes(log == nullptr), vfs(std::move(file), std::move(log)) {}
  Handle(const Handle&) = delete;
  Handle& operator=(const Handle&) = delete;
  ~Handle() {
    const auto guard = delay_forks();
    sqlite3_close(db);
  }

  void open() {
    require_recent_sqlite();
    const int access = writes ? SQLITE_OPEN_READWRITE : SQLITE_OPEN_READONLY;
    check(sqlite3_open_v2("database", &db, access | SQLITE_OPEN_NOMUTEX | SQLITE_OPEN_PRIVATECACHE,
                          vfs.name()));
  }

  void configure(std::initializer_list<int> features, bool on) const {
    for (const int feature : features) check(sqlite3_db_config(db, feature, int{on}, nullptr));
  }

  void check(int status) const {
    if (status == SQLITE_OK) return;
    const int last_errno = errno;
    const int kind = status & 0xff;
    const std::string cause = kind == SQLITE_IOERR && last_errno != 0
                                  ? std::generic_category().message(last_errno)
                                  : sqlite3_errmsg(db);
    if (writes) {
      throw Error(
          ErrorKind::io,
          fmt::format("cannot write {} ({}), as happens when a disk is full", name.string(), cause),
          Remedy::choose_output);
    }
    if (kind != SQLITE_IOERR && kind != SQLITE_NOMEM) throw_damaged(name, cause);
    throw Error(ErrorKind::io, fmt::format("cannot read {} ({})", name.string(), cause));
  }

  fs::path name;
  bool writes;
  Vfs vfs;
  sqlite3* db = nullptr;
};

Connection Connection::for_reading(const fs::path& name, std::shared_ptr<File> file,
                                   std::shared_ptr<File> log) {
  const auto guard = delay_forks();
  auto handle = std::make_shared<Handle>(name, std::move(file), std::move(log));
  handle->open();
  // Beside DEFENSIVE, all that WRITABLE_SCHEMA does is to skip entries of the schema that SQLite
  // refuses. Those may be the user's; if one is ours, the table is found missing.
  handle->configure({SQLITE_DBCONFIG_DEFENSIVE, SQLITE_DBCONFIG_WRITABLE_SCHEMA,
                     SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE},
                    true);
  handle->configure(
      {SQLITE_DBCONFIG_TRUSTED_SCHEMA, SQLITE_DBCONFIG_ENABLE_TRIGGER, SQLITE_DBCONFIG_ENABLE_VIEW},
      false);
  handle->check(sqlite3_collation_needed(handle->db, nullptr, stand_in_for_collation));
  // No value of ours is longer than a page, so a damaged length cannot cost much memory.
  sqlite3_limit(handle->db, SQLITE_LIMIT_LENGTH, 1 << 20);
  Connection connection(handle);
  // Thinking that it has the file to itself, SQLite keeps its index of the log in its own memory.
  connection.execute(
      "PRAGMA locking_mode = EXCLUSIVE; PRAGMA temp_store = MEMORY; PRAGMA cell_size_check = ON");
  return connection;
}

Connection Connection::for_writing(const fs::path& name, std::shared_ptr<File> file) {
  const auto guard = delay_forks();
  auto handle = std::make_shared<Handle>(name, std::move(file), nullptr);
  handle->open();
  handle->configure({SQLITE_DBCONFIG_DEFENSIVE}, false);
  Connection connection(handle);
  connection.execute(
      "PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF; PRAGMA temp_store = MEMORY;"
      "PRAGMA secure_delete = ON");  // a page's unused bytes must not depend on SQLite's defaults
  return connection;
}

const fs::path& Connection::name() const { return handle_->name; }

void Connection::execute(const std::string& script) {
  const auto guard = delay_forks();
  handle_->check(sqlite3_exec(handle_->db, script.c_str(), nullptr, nullptr, nullptr));
}

Statement Connection::prepare(const std::string& text) const {
  const auto guard = delay_forks();
  sqlite3_stmt* statement = nullptr;
  handle_->check(sqlite3_prepare_v2(handle_->db, text.c_str(), -1, &statement, nullptr));
  return {handle_, statement};
}

std::int64_t Connection::integer(const std::string& query) const {
  Statement statement = prepare(query);
  return statement.step() ? statement.integer(0) : 0;
}

void Statement::Finalize::operator()(sqlite3_stmt* statement) const {
  const auto guard = delay_forks();
  sqlite3_finalize(statement);
}

void Statement::bind(int parameter, std::int64_t value) {
  handle_->check(sqlite3_bind_int64(statement_.get(), parameter, value));
}

void Statement::bind(int parameter, std::string_view text) {
  handle_->check(sqlite3_bind_text(statement_.get(), parameter, text.data(),
                                   static_cast<int>(text.size()), SQLITE_STATIC));
}

void Statement::bind(int parameter, std::span<const std::uint8_t> blob) {
  handle_->check(sqlite3_bind_blob(statement_.get(), parameter, blob.data(),
                                   static_cast<int>(blob.size()), SQLITE_STATIC));
}

void Statement::bind_null(int parameter) {
  handle_->check(sqlite3_bind_null(statement_.get(), parameter));
}

bool Statement::step() {
  const auto guard = delay_forks();
  const int status = sqlite3_step(statement_.get());
  if (status == SQLITE_ROW) return true;
  if (status != SQLITE_DONE) handle_->check(status);
  reset();
  return false;
}

// Its result only repeats that of the last step.
void Statement::reset() {
  const auto guard = delay_forks();
  sqlite3_reset(statement_.get());
}

std::int64_t Statement::integer(int column) const {
  return sqlite3_column_int64(statement_.get(), column);
}

std::span<const std::uint8_t> Statement::blob(int column) const {
  sqlite3_value* value = sqlite3_column_value(statement_.get(), column);
  const auto* bytes = static_cast<const std::uint8_t*>(sqlite3_value_blob(value));
  return {bytes, bytes == nullptr ? 0 : static_cast<std::size_t>(sqlite3_value_bytes(value))};
}

std::string_view Statement::text(int column) const {
  const std::span<const std::uint8_t> bytes = blob(column);
  return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

}  // namespace slidedb::sql
