#include "slidedb/solver.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

#include "base/environment.hpp"
#include "query/solver/solve_with.hpp"
#include "query/solver/variant_solver.hpp"
#include "query/variant/obstacle.hpp"
#include "schema/puzzle/boards.hpp"
#include "schema/puzzle/symmetry.hpp"

namespace slidedb {
namespace {

Error none_found(const Puzzle& puzzle) { return no_database(none_found_for(puzzle), puzzle); }

Error no_lookup(const Puzzle& puzzle, bool has_patterns) {
  const Shape shape = puzzle.shape();
  const bool builds_patterns = has_database(puzzle) && shape.cells() > kMaxPackedCells;
  if (!has_patterns && !builds_patterns) return none_found(puzzle);
  return {ErrorKind::not_found,
          fmt::format("a lookup needs every state, and {} only pattern databases",
                      has_patterns ? "the file for this board holds"
                                   : fmt::format("`{}` makes", build_command({standard_goal(shape),
                                                                              puzzle.metric}))),
          Remedy::allow_search};
}

}  // namespace

std::vector<std::filesystem::path> default_search_path() { return Catalog::usual_places(); }

bool is_solvable(const Board& board, const Puzzle& puzzle) {
  return puzzle.variant ? !find_obstacle(board, *puzzle.variant) : is_solvable(board, puzzle.goal);
}

std::string build_command(const Puzzle& puzzle) {
  const Board& goal = puzzle.goal;
  const char mark = kOnWindows ? '"' : '\'';
  std::string command = "slidedb-build " + to_string(goal.shape());
  if (puzzle.variant || goal != standard_goal(goal.shape()))
    command += " --goal " + (puzzle.variant ? mark + goal_text(puzzle) + mark : goal_name(goal));
  if (puzzle.metric != Metric::stm)
    command += fmt::format(" --metric {}", to_string(puzzle.metric));
  return command;
}

Solver::Solver(SolverOptions options) {
  auto shared = std::make_shared<State::Shared>(options);
  state_ = std::make_shared<State>(std::move(options), std::move(shared));
}

const SolverOptions& Solver::options() const { return state_->options; }

Solver Solver::with(Method method, std::string heuristic, SearchLimits limits) const {
  SolverOptions changed = options();
  changed.method = method;
  changed.heuristic = std::move(heuristic);
  changed.limits = std::move(limits);
  Solver other = *this;
  other.state_ = std::make_shared<State>(std::move(changed), state_->shared, state_->full_size);
  return other;
}

Solver Solver::for_long_job() const {
  Solver other = *this;
  other.state_ = std::make_shared<State>(options(), state_->shared, true);
  return other;
}

SolutionMemory& Solver::memory() const { return state_->shared->memory; }

Board Solver::default_goal(Shape shape) const {
  const std::optional<Database>& chosen = state_->chosen;
  return chosen && chosen->info().goal.shape() == shape ? chosen->info().goal
                                                        : standard_goal(shape);
}

Metric Solver::default_metric() const {
  return state_->chosen ? state_->chosen->info().metric : Metric::stm;
}

Answer Solver::solve(const Board& board, const Puzzle& puzzle) const {
  return solve(board, puzzle, options().limits);
}

Answer Solver::solve(const Board& board, const Puzzle& puzzle, const SearchLimits& limits) const {
  if (puzzle.variant) return State::Variants(*this, puzzle).solve(board, limits);
  if (state_->chosen) state_->chosen->require_serves(puzzle);
  const Method method = options().method;
  if (!is_solvable(board, puzzle.goal)) {
    return {.method = method == Method::automatic ? Method::lookup : method,
            .metric = puzzle.metric};
  }
  const State::Route route = state_->route(puzzle);
  if (route.file != nullptr) return solve_with(*route.file, board, puzzle, limits);
  if (method == Method::lookup) throw no_lookup(puzzle, state_->find(puzzle, false) != nullptr);
  return state_->solve_without_file(board, puzzle, route, limits);
}

Pace Solver::pace(const Puzzle& puzzle) const {
  if (puzzle.variant) return State::Variants(*this, puzzle).pace();
  const State::Route route = state_->route(puzzle);
  if (route.on_demand && state_->on_demand.plain_nodes_left(puzzle) > 0) return Pace::unsettled;
  const bool complete = route.file != nullptr
                            ? route.file->info().is_complete()
                            : route.on_demand && OnDemand::has_every_state(puzzle.shape());
  if (route.file != nullptr && !puzzle.shape().fits_word()) return Pace::wide_search;
  return complete ? Pace::lookup : Pace::search;
}

std::optional<Database> Solver::find_database(const Puzzle& puzzle) const {
  if (state_->chosen) return state_->chosen->serves(puzzle) ? state_->chosen : std::nullopt;
  for (const bool complete : {true, false}) {
    if (const Database* database = state_->find(puzzle, complete)) return *database;
  }
  return std::nullopt;
}

Database Solver::require_database(const Puzzle& puzzle) const {
  if (state_->chosen) state_->chosen->require_serves(puzzle);
  const std::optional<Database> database = find_database(puzzle);
  if (!database) throw none_found(puzzle);
  return *database;
}

Database Solver::tables_for(const Puzzle& puzzle) const {
  if (puzzle.variant) {
    if (state_->chosen || find_database(puzzle) || !OnDemand::analyses_every_state(puzzle))
      return require_database(puzzle);
    return state_->on_demand.variant_table(*puzzle.variant, options().limits.threads);
  }
  const Shape shape = puzzle.shape();
  if (state_->chosen || !OnDemand::stands_in_for_file(shape)) return require_database(puzzle);
  const std::optional<Database> file = find_database(puzzle);
  if (file && (file->info().is_complete() || !OnDemand::has_every_state(shape))) return *file;
  return state_->on_demand.tables(puzzle, options().limits.threads);
}

std::vector<Database> Solver::databases() const {
  return state_->chosen ? std::vector{*state_->chosen} : state_->catalog.all();
}

}  // namespace slidedb
