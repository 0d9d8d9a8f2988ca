// serve: what a program needs that answers many clients for a long time.
#pragma once

#include <mutex>
#include <set>
#include <utility>

#include "base/file.hpp"
#include "base/parallel.hpp"
#include "query/request/records.hpp"

namespace slidedb {

// A Solver reads a file as it was when opened, but a server outlives its files: they are damaged,
// rebuilt and replaced while it runs. This keeps one solver, with its tables and its memory of
// hints, until other files would serve better. Safe for several threads.
class ServedFiles {
 public:
  explicit ServedFiles(SolverOptions options);

  [[nodiscard]] Solver solver() const;

  // After `failed` has thrown `failure` for that puzzle. If the files have changed, or the puzzle's
  // is damaged, solver() from now on sees them as they are, and tries that one last. Returns
  // whether solver() is now another than `failed`.
  [[nodiscard]] bool reopen(const Solver& failed, const Puzzle& puzzle, const Error& failure);

  // What to tell a client of `failure`: a file has its name and no path, and a database that is
  // there but cannot be read is not called missing.
  [[nodiscard]] Error for_client(const Error& failure) const;

 private:
  using Stamp = std::pair<std::filesystem::path, FileStatus>;

  [[nodiscard]] std::vector<std::filesystem::path> files() const;
  [[nodiscard]] std::vector<Stamp> stamps() const;
  [[nodiscard]] std::optional<Error> why_unreadable(Shape shape) const;

  const SolverOptions options_;
  mutable std::mutex mutex_;
  std::set<Stamp> damaged_;
  std::vector<Stamp> seen_;  // by solver_, in its order
  Solver solver_;
};

// build_command and build_memory, if a database would have spared the solver that error.
void add_missing_database(Record& record, const Solver& solver, const Puzzle& puzzle,
                          const Error& error);
// "`slidedb-build 2x7`, which needs 11.6 GB of memory"
[[nodiscard]] std::string build_command_with_memory(const Puzzle& puzzle);

}  // namespace slidedb
