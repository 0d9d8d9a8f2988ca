// All that the copies of one Solver share.
#pragma once

#include <mutex>
#include <optional>
#include <set>
#include <string>

#include "query/solver/solution_memory.hpp"
#include "query/tables/catalog.hpp"
#include "query/tables/on_demand.hpp"
#include "query/variant/kind_tables.hpp"
#include "slidedb/solver.hpp"

namespace slidedb {

class Solver::State {
 public:
  // What does not depend on the method.
  struct Shared {
    explicit Shared(const SolverOptions& options);
    // Passes each text on once.
    void notice(const std::string& text);

    Catalog catalog;
    OnDemand on_demand;
    OnDemand full_size_on_demand{true};
    std::optional<Database> chosen;
    SolutionMemory memory;
    variants::RecentKindTables kind_tables;
    PerPuzzle<std::atomic<std::uint64_t>> microseconds_searched;  // where a file would have helped

   private:
    std::function<void(const std::string&)> listener_;
    std::mutex notice_mutex_;
    std::set<std::string> noticed_;
  };

  class Variants;

  State(SolverOptions given, std::shared_ptr<Shared> tables, bool full = false);

  // Where an answer comes from, by the options and the files there are.
  struct Route {
    const Database* file = nullptr;
    bool on_demand = false;  // if neither, a classic search
  };
  [[nodiscard]] Route route(const Puzzle& puzzle);
  // A file of that kind for `puzzle`, or null. The chosen one, if any, is known to serve it.
  [[nodiscard]] const Database* find(const Puzzle& puzzle, bool complete);
  // For a puzzle without a complete file: every state if that is soon made, else pattern databases
  // from a file or made on demand, else null.
  [[nodiscard]] const Database* tables_at_hand(const Puzzle& puzzle, bool with_patterns);

  // For a solvable board that no file serves.
  [[nodiscard]] Answer solve_without_file(const Board& board, const Puzzle& puzzle, Route route,
                                          const SearchLimits& limits);

  const SolverOptions options;
  const std::shared_ptr<Shared> shared;
  const bool full_size;
  Catalog& catalog = shared->catalog;
  OnDemand& on_demand = full_size ? shared->full_size_on_demand : shared->on_demand;
  const std::optional<Database>& chosen = shared->chosen;

 private:
  [[nodiscard]] Answer search(const Board& board, const Puzzle& puzzle, Route route,
                              const SearchLimits& limits);
  void count_search_time(const Puzzle& puzzle, double seconds);
};

}  // namespace slidedb
