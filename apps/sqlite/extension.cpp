// The SQLite extension (docs/sql.md):
//
//   sqlite3 3x4.db
//   .load build/lib/slidedb
//   SELECT * FROM steps WHERE board = '123456789A0B';
//   SELECT count(*) FROM states WHERE distance = 53;
//   SELECT slidedb_solution('1234/5678/09AB');
//   ATTACH '2x6.db' AS b;
//   SELECT distance FROM slidedb_states('b') WHERE board = '657421389BA0';
//
// The library reads the host's files itself, so no statement is left open on the host's connection,
// and a scan or a search can run on another thread.

#include <mutex>

#include "apps/sqlite/files.hpp"
#include "apps/sqlite/host.hpp"
#include "base/environment.hpp"

SQLITE_EXTENSION_INIT1

namespace slidedb::extension {
namespace {

namespace fs = std::filesystem;

// The running program is not ours, so the bundled databases are found from this library's place.
std::vector<fs::path> search_path() {
  std::vector<fs::path> folders = default_search_path();
  if (const auto prefix = prefix_of(library_file()))
    folders.push_back(*prefix / "share" / "slidedb");
  return folders;
}

// All calls go to one copy of SQLite, so another must wait until that one's connections are closed.
// The result stands for them. It is null if they are another copy's.
std::shared_ptr<const void> bind_to(const sqlite3_api_routines* routines) {
  static std::mutex mutex;
  static std::weak_ptr<const void> in_use;
  const std::scoped_lock lock(mutex);
  if (std::shared_ptr<const void> binding = in_use.lock()) {
    return sqlite3_api == routines ? binding : nullptr;
  }
  SQLITE_EXTENSION_INIT2(routines)
  std::shared_ptr<const void> binding = std::make_shared<int>();
  in_use = binding;
  return binding;
}

int load(sqlite3* host, const std::shared_ptr<const void>& binding) {
  const std::shared_ptr<Files> files(new Files(host, Solver({.search_path = search_path()})),
                                     [binding](const Files* done) { delete done; });
  const int status = register_tables(host, files);
  return status == SQLITE_OK ? register_functions(host, files) : status;
}

}  // namespace
}  // namespace slidedb::extension

// SQLite tries this name whatever the library's file is called.
extern "C" SLIDEDB_EXPORT int sqlite3_extension_init(sqlite3* host, char** message,
                                                     const sqlite3_api_routines* routines) {
  using namespace slidedb::extension;
  const std::shared_ptr<const void> binding = bind_to(routines);
  if (binding) return guarded(*message, [&] { return load(host, binding); });
  *message = routines->mprintf(
      "slidedb: another copy of SQLite in this process is using the extension; load a copy of the "
      "extension's file");
  return SQLITE_ERROR;
}
