#include "query/analysis/estimator.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <atomic>
#include <mutex>
#include <unordered_map>

#include "query/heuristics/heuristic.hpp"
#include "query/heuristics/pattern_sums.hpp"
#include "query/sample/work.hpp"
#include "query/search/pattern_search.hpp"
#include "query/text/characters.hpp"

namespace slidedb {
namespace {

Database patterns_for(const Solver& solver, const Puzzle& puzzle) {
  if (puzzle.shape().cells() > kMaxPackedCells) return solver.tables_for(puzzle);
  if (solver.options().database) solver.databases().front().require_serves(puzzle);
  for (const Database& database : solver.databases()) {
    if (!database.info().is_complete() && database.serves(puzzle)) return database;
  }
  throw Error(ErrorKind::not_found,
              fmt::format("no pattern databases were found for {} boards with the goal {}; build "
                          "a database for them with the storage `patterns`",
                          to_string(puzzle.shape()), to_string(puzzle.goal)));
}

Database single_tile_patterns(const Solver& solver, const Puzzle& puzzle) {
  require_ordinary_for_heuristic(puzzle);
  if (puzzle.metric == Metric::stm) return patterns_for(solver, puzzle);
  throw Error(ErrorKind::bad_input,
              "in multi-tile moves the bound is no sum of parts; count single tiles, or take the "
              "whole estimate");
}

RateBoard on_large_boards(const HeuristicKind& kind, const Board& goal) {
  if (kind.of_large_board == nullptr) {
    throw Error(
        ErrorKind::bad_input,
        fmt::format("{} takes boards of up to {} cells, and {} has {}; choose linear-conflict",
                    kind.name, kMaxCells, to_string(goal.shape()), goal.shape().cells()));
  }
  return [of = kind.of_large_board, goal](const Board& board) { return of(board, goal); };
}

RateBoard make_rate(const Solver& solver, std::string_view name, const Puzzle& puzzle) {
  if (name == kPatternsHeuristic) return pattern_bound(solver, puzzle);
  const HeuristicKind& kind = find_heuristic(name);
  if (!puzzle.shape().fits_word()) return on_large_boards(kind, puzzle.goal);
  return [made = kind.make(puzzle.goal)](const Board& board) { return estimate(made, board); };
}

}  // namespace

RateBoard pattern_bound(const Solver& solver, const Puzzle& puzzle,
                        const std::optional<Machine>& machine) {
  const Database patterns = patterns_for(solver, puzzle);
  const bool mirror = solver.options().limits.mirror;
  if (puzzle.metric == Metric::mtm) {
    return [patterns, goal = puzzle.goal, mirror](const Board& board) {
      return line_bound(patterns.contents().tables(), board, goal, mirror);
    };
  }
  const auto sums = std::make_shared<PatternSums>(patterns.contents(), puzzle.goal, mirror);
  if (machine) {
    std::uint64_t entries = 0;
    for (const Table& table : patterns.contents().tables()) entries += table.space.size();
    require_memory(entries, "reading the pattern databases", "draw a sample");
    sums->keep_distances(*machine);
  }
  return [patterns, sums](const Board& board) { return sums->of(board); };  // it reads `patterns`
}

PatternParts::PatternParts(const Solver& solver, const Puzzle& puzzle)
    : patterns(single_tile_patterns(solver, puzzle)),
      sums(patterns.contents(), puzzle.goal, solver.options().limits.mirror) {}

void require_ordinary_for_heuristic(const Puzzle& puzzle) {
  if (!puzzle.variant) return;
  throw Error(ErrorKind::bad_input,
              "the built-in heuristics are not supported with alike tiles, free cells or walls; "
              "audit estimates of your own");
}

std::vector<std::string> estimator_names() {
  std::vector<std::string> names;
  for (const HeuristicKind& kind : heuristic_kinds()) names.emplace_back(kind.name);
  names.emplace_back(kPatternsHeuristic);
  return names;
}

struct Estimator::State {
  State(Solver given, std::string_view heuristic) : solver(std::move(given)), name(heuristic) {}

  Solver solver;
  std::string name;
  // The first puzzle is mostly the only one, and is read without the mutex.
  std::optional<std::pair<Puzzle, RateBoard>> first;
  std::atomic<bool> has_first = false;
  std::mutex mutex;
  // By metric and goal.
  std::array<std::unordered_map<Board, std::shared_ptr<const RateBoard>, Board::Hash>, 2> rates;
};

Estimator::Estimator(const Solver& solver, std::string_view heuristic)
    : state_(std::make_shared<State>(solver, heuristic)) {
  const std::vector<std::string> names = estimator_names();
  if (heuristic.empty() || std::find(names.begin(), names.end(), heuristic) != names.end()) return;
  throw Error(ErrorKind::bad_input, fmt::format("there is no heuristic {}; choose one of {}",
                                                quote(heuristic), fmt::join(names, ", ")));
}

std::string_view Estimator::name(Metric metric) const {
  return state_->name.empty() ? find_heuristic("", metric).name : state_->name;
}

int Estimator::estimate(const Board& board, const Puzzle& puzzle) const {
  require_ordinary_for_heuristic(puzzle);
  if (board.shape() != puzzle.shape()) {
    throw Error(ErrorKind::bad_input,
                fmt::format("the goal is {} but the board is {}; give both the same shape",
                            to_string(puzzle.shape()), to_string(board.shape())));
  }
  if (state_->has_first && state_->first->first == puzzle) return state_->first->second(board);
  constexpr std::size_t kMostGoalsKept = 64;  // every board of a file may bring its own
  std::unique_lock lock(state_->mutex);
  auto& rates = state_->rates[static_cast<int>(puzzle.metric)];
  if (rates.size() > kMostGoalsKept) rates.clear();
  std::shared_ptr<const RateBoard>& kept = rates[puzzle.goal];
  if (!kept)
    kept = std::make_shared<RateBoard>(make_rate(state_->solver, name(puzzle.metric), puzzle));
  const std::shared_ptr<const RateBoard> rate = kept;
  if (!state_->has_first) {
    state_->first.emplace(puzzle, *rate);
    state_->has_first = true;
  }
  lock.unlock();
  return (*rate)(board);
}

}  // namespace slidedb
