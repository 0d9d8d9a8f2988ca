// Answers for any board: from a file that fits, from tables made in memory, or by a search.
#pragma once

#include <filesystem>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "slidedb/database.hpp"
#include "slidedb/quick.hpp"

namespace slidedb {

class SolutionMemory;

/// The folders in `$SLIDEDB_PATH`, the user's data folder, then the one beside the program.
[[nodiscard]] std::vector<std::filesystem::path> default_search_path();

/// Whether `board` can reach the goal of any puzzle, walls and all. It needs no table and no
/// search. Throws Error (bad_input) if their shapes or their walls differ.
[[nodiscard]] bool is_solvable(const Board& board, const Puzzle& puzzle);

struct SolverOptions {
  /// Use this file alone, and never fall back to anything else.
  std::optional<std::filesystem::path> database{};
  /// Where to look for `*.db` files otherwise.
  std::vector<std::filesystem::path> search_path = default_search_path();
  Method method = Method::automatic;
  /// For astar and idastar, by name; empty means the best one.
  std::string heuristic{};
  SearchLimits limits{};
  /// Told, once each, of things that a user may want to know but that stop nothing: a file that
  /// was passed over, or the build command that would have spared a second of searching.
  std::function<void(const std::string&)> notice{};
};

/// What Solver::solve() will do for a puzzle's solvable boards.
enum class Pace {
  lookup,       ///< Microseconds each.
  search,       ///< Anything up to the time limit.
  wide_search,  ///< The same, with every core and the whole memory limit: best one at a time.
  unsettled     ///< A moment of plain IDA*, after which tables are made and the pace is another.
};

/// Where no file fits, none was named, and the method is automatic, it makes tables in memory,
/// once: every state up to 12 cells, and small pattern databases up to 16. It writes nothing to
/// disk.
///
/// A shared handle, like Database: cheap to copy, and safe for any number of threads at once.
class Solver {
 public:
  /// Throws Error if `options.database` cannot be opened.
  explicit Solver(SolverOptions options = {});

  [[nodiscard]] const SolverOptions& options() const;
  /// One that shares this one's files and tables, but solves in another way.
  [[nodiscard]] Solver with(Method method, std::string heuristic, SearchLimits limits) const;
  /// One that on 15 and 16 cells, where it finds no file, makes the tables that a file would have.
  /// That takes a second or two and up to 450 MB, once, and its searches are then far faster.
  [[nodiscard]] Solver for_long_job() const;

  /// The goal to use when none is named: that of `options.database` for boards of its shape,
  /// else the standard one.
  [[nodiscard]] Board default_goal(Shape shape) const;
  /// The metric to use when none is named: that of `options.database`, else stm.
  [[nodiscard]] Metric default_metric() const;

  /// A shortest solution. is_solvable() alone decides that there is none. Throws Error:
  /// not_found if a database is required and none fits; bad_file; limit, with the lower bound
  /// that the search has proved.
  [[nodiscard]] Answer solve(const Board& board, const Puzzle& puzzle) const;
  [[nodiscard]] Answer solve(const Board& board, const Puzzle& puzzle,
                             const SearchLimits& limits) const;

  /// A short solution of a board of any shape, with a proved lower bound; a shortest one where that
  /// is cheap. It ignores `method` and `heuristic`, and of the limits heeds only `seconds`, after
  /// which it finishes in haste, `threads` and `stop`. Short of the time limit, the same board,
  /// puzzle, effort and files give the same answer. Throws Error: bad_input for an effort out of
  /// range; not_found if `options.database` does not serve `puzzle`; bad_file; interrupted.
  [[nodiscard]] QuickAnswer solve_quickly(
      const Board& board, const Puzzle& puzzle, int effort = kDefaultEffort,
      const std::optional<SearchLimits>& limits = std::nullopt) const;

  [[nodiscard]] Pace pace(const Puzzle& puzzle) const;

  /// The file that serves `puzzle`: a complete one if there is one, else pattern databases.
  [[nodiscard]] std::optional<Database> find_database(const Puzzle& puzzle) const;
  /// The same, but throws Error (not_found) that names the missing puzzle.
  [[nodiscard]] Database require_database(const Puzzle& puzzle) const;
  /// For analyses: that file, or else tables made in memory. A complete table is preferred, and is
  /// required up to 14 cells, where a file could hold one. Throws as require_database() does.
  [[nodiscard]] Database tables_for(const Puzzle& puzzle) const;
  /// `options.database` alone if set, else every readable database on the search path, in order.
  [[nodiscard]] std::vector<Database> databases() const;

  /// For slidedb's own use: SolutionMemory is not a public type.
  [[nodiscard]] SolutionMemory& memory() const;

 private:
  class State;
  std::shared_ptr<State> state_;
};

/// The command that builds a database for `puzzle`, such as `slidedb-build 3x4 --goal snail`.
[[nodiscard]] std::string build_command(const Puzzle& puzzle);

}  // namespace slidedb
