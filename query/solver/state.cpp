#include "query/solver/state.hpp"

#include <fmt/format.h>

#include <utility>

#include "base/machine.hpp"
#include "query/search/classic.hpp"
#include "query/solver/solve_with.hpp"
#include "schema/puzzle/symmetry.hpp"

namespace slidedb {
namespace {

// What building the database for a shape would do for a search.
std::string_view benefit(Shape shape) {
  if (shape.cells() > kMaxPackedCells) return "would make this much faster";
  return shape.cells() == kMaxPackedCells
             ? "would make this instant, given 12 GB of memory to build it"
             : "would make this instant";
}

}  // namespace

Solver::State::Shared::Shared(const SolverOptions& options)
    : catalog(options.search_path, [this](const std::string& text) { notice(text); }),
      listener_(options.notice) {
  if (options.database) chosen = Database::open(*options.database);
}

Solver::State::State(SolverOptions given, std::shared_ptr<Shared> tables, bool full)
    : options(std::move(given)), shared(std::move(tables)), full_size(full) {
  if (!options.heuristic.empty()) require_admissible(options.heuristic);
}

const Database* Solver::State::find(const Puzzle& puzzle, bool complete) {
  if (!chosen) return catalog.find(puzzle, complete);
  return chosen->info().is_complete() == complete ? &*chosen : nullptr;
}

const Database* Solver::State::tables_at_hand(const Puzzle& puzzle, bool with_patterns) {
  if (chosen || !OnDemand::has_every_state(puzzle.shape())) {
    if (!with_patterns) return nullptr;
    const Database* file = find(puzzle, false);
    if (file != nullptr || !OnDemand::covers(puzzle.shape())) return file;
  }
  return &on_demand.tables(puzzle, options.limits.threads);
}

Solver::State::Route Solver::State::route(const Puzzle& puzzle) {
  const bool automatic = options.method == Method::automatic;
  const bool any_bound = options.heuristic.empty();
  const Database* file =
      automatic || options.method == Method::lookup ? find(puzzle, true) : nullptr;
  if (!file && (automatic || (options.method == Method::idastar && any_bound))) {
    file = find(puzzle, false);
  }
  return {file, !file && automatic && any_bound && OnDemand::covers(puzzle.shape())};
}

Answer Solver::State::solve_without_file(const Board& board, const Puzzle& puzzle, Route route,
                                         const SearchLimits& limits) {
  const bool needs_no_file =
      route.on_demand && (full_size || OnDemand::has_every_state(puzzle.shape()));
  if (options.method != Method::automatic || needs_no_file || !has_database(puzzle)) {
    return search(board, puzzle, route, limits);
  }
  // The time is counted as it passes, so that the notice comes while the user waits.
  const auto now = this_machine(1).seconds;
  auto count_time = [&, last = now()]() mutable {
    const double since = std::exchange(last, now());
    count_search_time(puzzle, last - since);
  };
  SearchLimits watched = limits;
  watched.progress = [&](const Progress& progress) {
    count_time();
    if (limits.progress) limits.progress(progress);
  };
  Answer answer = search(board, puzzle, route, watched);
  count_time();
  return answer;
}

Answer Solver::State::search(const Board& board, const Puzzle& puzzle, Route route,
                             const SearchLimits& limits) {
  ClassicSearch plain{options.method == Method::automatic ? Method::idastar : options.method,
                      options.heuristic};
  if (!route.on_demand) return classic_search(board, puzzle, plain, limits, this_machine(1));
  plain.most_nodes = on_demand.plain_nodes_left(puzzle);
  if (plain.most_nodes > 0) {
    Answer answer = classic_search(board, puzzle, plain, limits, this_machine(1));
    on_demand.spend_plain_nodes(puzzle, answer.nodes.value_or(0));
    if (answer.solvable) return answer;
  }
  const Database* tables = nullptr;
  try {
    tables = &on_demand.tables(puzzle, options.limits.threads);
  } catch (const Error& error) {  // a plain search needs neither their memory nor threads
    if (error.kind() != ErrorKind::limit) throw;
    return classic_search(board, puzzle, {}, limits, this_machine(1));
  }
  return solve_with(*tables, board, puzzle, limits);
}

void Solver::State::count_search_time(const Puzzle& puzzle, double seconds) {
  constexpr std::uint64_t kWorthAFile = 1'000'000;
  const auto microseconds = static_cast<std::uint64_t>(seconds * 1e6);
  const std::uint64_t before = shared->microseconds_searched.of(puzzle).fetch_add(microseconds);
  if (before >= kWorthAFile || before + microseconds < kWorthAFile) return;
  shared->notice(fmt::format("{}; `{}` {}", none_found_for(puzzle), build_command(puzzle),
                             benefit(puzzle.shape())));
}

void Solver::State::Shared::notice(const std::string& text) {
  const std::scoped_lock lock(notice_mutex_);
  if (listener_ && noticed_.insert(text).second) listener_(text);
}

}  // namespace slidedb
