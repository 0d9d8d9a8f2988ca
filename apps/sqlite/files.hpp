// The slidedb files that the host has open, under their names in SQL: `main`, and those given in
// ATTACH. No other file can be named, which is what makes the extension safe in views and indexes.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "apps/sqlite/host.hpp"
#include "base/file.hpp"
#include "query/request/states.hpp"
#include "slidedb/estimate.hpp"

namespace slidedb::extension {

// One of them. The library reads it, and not the host.
class File {
 public:
  explicit File(const std::filesystem::path& path);

  [[nodiscard]] const Database& database() const { return database_; }
  [[nodiscard]] const DatabaseInfo& info() const { return database_.info(); }
  [[nodiscard]] const Board& goal() const { return info().goal; }
  // Throws Error unless the file holds every state.
  [[nodiscard]] const StateTable& states();
  // Whether `path` is still this file.
  [[nodiscard]] bool is_at(const std::filesystem::path& path) const;

 private:
  Database database_;
  std::optional<FileStatus> status_;
  std::optional<StateTable> states_;
};

// For the thread that is using the host.
class Files {
 public:
  // Throws Error if the main database is one of ours but cannot be read.
  Files(sqlite3* host, Solver installed);

  [[nodiscard]] sqlite3* host() const { return host_; }
  [[nodiscard]] const Solver& installed() const { return installed_; }
  // Null unless the main database is one of ours.
  [[nodiscard]] const File* main() const { return main_.get(); }
  // Throws Error unless that is the name of one of ours.
  [[nodiscard]] std::shared_ptr<File> named(const std::string& name);

  // By the main file, else an installed one, else an attached one, else as the Solver sees fit.
  [[nodiscard]] Answer solve(const Board& board, const Puzzle& puzzle);

  // Patterns are those of the main file if it has any that serve, else as the Solver sees fit.
  [[nodiscard]] int estimate(const Board& board, const Puzzle& puzzle, std::string_view heuristic);

  // An attached database in which someone might expect to find `table`, though it has none.
  [[nodiscard]] std::optional<std::string> attached_without(std::string_view table) const;
  [[nodiscard]] bool has_table(const std::string& name, std::string_view table) const;

 private:
  struct Solved {
    Board board;
    Puzzle puzzle;
    Answer answer;
  };

  // Null where the answer is left to the installed Solver.
  [[nodiscard]] std::shared_ptr<File> file_for(const Puzzle& puzzle);
  [[nodiscard]] std::vector<std::string> attached() const;
  [[nodiscard]] std::int64_t pragma(const std::string& name, std::string_view setting) const;
  [[nodiscard]] bool is_ours(const std::string& name) const;

  sqlite3* host_;
  Solver installed_;
  std::map<std::string, std::shared_ptr<File>> opened_;
  std::shared_ptr<File> main_;
  // SQLite calls a function again for each row, unless that is deterministic.
  std::optional<Solved> last_search_;
  // By name, and by whether they read the main file.
  std::map<std::pair<std::string, bool>, Estimator> estimators_;
};

}  // namespace slidedb::extension
