// Boards are cut into parts: a run of lookups, or one search. Threads take parts in order, and
// whoever finishes the part that is next in line delivers it, and any finished ones behind it.
#include "query/request/scheduler.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <mutex>

#include "base/machine.hpp"
#include "query/analysis/distances.hpp"
#include "query/heuristics/large_board.hpp"
#include "slidedb/estimate.hpp"

namespace slidedb {
namespace {

constexpr std::size_t kLookupsInPart = 512;
// About what lookups take in a table of 12 cells.
constexpr double kSecondsForDistance = 3e-6;
constexpr double kSecondsForHint = 15e-6;

class Scheduler {
 public:
  Scheduler(const Request& request, const Workload& workload)
      : request_(request), workload_(workload) {}

  void run() {
    for (std::size_t index = 0; index < workload_.count; ++index) {
      const Pace pace = pace_of(workload_.puzzle(index));
      // Until the pace is settled boards go one by one, so that no race decides which gets a table.
      const bool alone = pace == Pace::unsettled || pace == Pace::wide_search;
      if (alone) answer_parts();
      if (pace == Pace::lookup && !parts_.empty() && parts_.back().has_room()) {
        ++parts_.back().end;
      } else {
        parts_.push_back({index, index + 1, pace != Pace::lookup});
      }
      if (alone || parts_.size() == kMostParts) answer_parts();
    }
    answer_parts();
  }

 private:
  static constexpr std::size_t kMostParts = 1 << 13;

  struct Part {
    std::size_t first;
    std::size_t end;
    bool is_search;
    bool is_answered = false;
    Delivery delivery{};

    [[nodiscard]] bool has_room() const { return !is_search && end - first < kLookupsInPart; }
  };

  Pace pace_of(const Puzzle* puzzle) {
    if (puzzle == nullptr) return Pace::lookup;
    Pace& pace = paces_.try_emplace(puzzle, Pace::unsettled).first->second;
    if (pace != Pace::unsettled) return pace;
    pace = request_.solver.pace(*puzzle);
    // A quick answer needs little memory, and only a hint depends on those before it.
    if (pace != Pace::lookup && request_.effort)
      pace = request_.options.commands() == command::hint ? Pace::wide_search : Pace::search;
    return pace;
  }

  void answer_parts() {
    if (parts_.empty()) return;
    const int cores = this_machine(request_.limits.threads).threads;
    const auto searches =
        std::count_if(parts_.begin(), parts_.end(), std::mem_fn(&Part::is_search));
    const int threads = searches_that_fit(request_.solver.options(), cores);
    SearchLimits limits = request_.limits;
    if (limits.stop == nullptr) limits.stop = &failed_;
    if (searches > 1) limits.threads = std::max(1, cores / static_cast<int>(searches));
    if (parts_.size() > 1) limits.progress = {};  // it then counts boards, not nodes
    delivered_ = 0;
    this_machine(threads).for_each(parts_.size(), [&](int /*worker*/, std::size_t index) {
      deliver_in_turn(parts_[index], answer(parts_[index], limits));
    });
    parts_.clear();
  }

  [[nodiscard]] Delivery answer(const Part& part, const SearchLimits& limits) const {
    try {
      if (*limits.stop) throw Error(ErrorKind::interrupted, "the work was stopped");
      return workload_.answer(part.first, part.end, limits);
    } catch (...) {
      return [failure = std::current_exception()] { std::rethrow_exception(failure); };
    }
  }

  void deliver_in_turn(Part& answered, Delivery delivery) {
    const std::scoped_lock lock(delivering_);
    answered.is_answered = true;
    answered.delivery = std::move(delivery);
    try {
      for (; !failed_ && delivered_ < parts_.size() && parts_[delivered_].is_answered;
           ++delivered_) {
        const Delivery next = std::exchange(parts_[delivered_].delivery, {});
        if (next) next();
        if (const ProgressFn& progress = request_.limits.progress; progress && workload_.count > 1)
          progress({"solving", parts_[delivered_].end, workload_.count, {}, "boards"});
      }
    } catch (...) {
      failed_ = true;  // nobody will see the searches that are still running
      throw;
    }
  }

  const Request& request_;
  const Workload& workload_;
  std::map<const Puzzle*, Pace> paces_;
  std::vector<Part> parts_;
  std::mutex delivering_;
  std::size_t delivered_ = 0;
  std::atomic<bool> failed_ = false;
};

// A lookup walks to the goal, where a scan knows every distance at a few nanoseconds each.
bool scan_if_quicker(const Request& request, std::span<const Board> boards, const Puzzle& puzzle,
                     bool nearer_moves, const FoundVisitor& found) try {
  constexpr std::size_t kTooFewToAsk = 1000;
  if (puzzle.variant) return false;
  const Method method = request.solver.options().method;
  const bool looks_up = request.solver.pace(puzzle) == Pace::lookup ||
                        (method == Method::automatic && request.solver.options().heuristic.empty());
  if (boards.size() < kTooFewToAsk || !looks_up || !request.has_complete_table(puzzle))
    return false;
  const Work work = with_threads(request.work());
  const double lookups = (nearer_moves ? kSecondsForHint : kSecondsForDistance) *
                         static_cast<double>(boards.size()) / work.threads;
  const TableView table(request.solver.tables_for(puzzle), puzzle);
  if (lookups < scan_seconds(table, work)) return false;
  scan_for(table, boards, nearer_moves, work, found);
  return true;
} catch (const Error& error) {  // lookups and searches need less memory
  if (error.kind() != ErrorKind::limit) throw;
  return false;
}

using BoardJob = std::function<void(std::size_t index, const Puzzle&, const SearchLimits&)>;
// Returns whether it has answered those boards, which are all of that puzzle.
using Scan = std::function<bool(std::size_t first, std::span<const Board>, const Puzzle&)>;

template <class Action>
auto at_index(std::size_t index, const Action& action) {
  try {
    return action();
  } catch (const Error& error) {
    throw error.at_index(index);
  }
}

void mark_finished(const Request& request, std::size_t first, std::size_t end) {
  if (!request.finished.empty())
    std::ranges::fill(request.finished.subspan(first, end - first), true);
}

// Each run of boards of one shape goes by `scan`, or else by `job`.
void answer_array(const Request& request, std::span<const Board> boards, bool solves,
                  const Scan& scan, const BoardJob& job) {
  std::map<Shape, Puzzle> puzzles;
  std::vector<bool> scanned(boards.size());
  bool any_left = false;
  for (std::size_t first = 0, end = 0; first < boards.size(); first = end) {
    const Shape shape = boards[first].shape();
    if (request.variant_at(end++) != nullptr) {
      any_left = true;
      continue;
    }
    while (end < boards.size() && boards[end].shape() == shape &&
           request.variant_at(end) == nullptr)
      ++end;
    if (!puzzles.contains(shape))
      puzzles.emplace(shape, at_index(first, [&] { return request.puzzle(shape); }));
    const bool done = scan && scan(first, boards.subspan(first, end - first), puzzles.at(shape));
    std::fill(scanned.begin() + first, scanned.begin() + end, done);
    if (done) mark_finished(request, first, end);
    any_left = any_left || !done;
  }
  if (!any_left) return;
  const auto puzzle_of = [&](std::size_t index) {
    const Puzzle* const own = request.variant_at(index);
    return own != nullptr ? own : &puzzles.at(boards[index].shape());
  };
  const auto answer = [&](std::size_t first, std::size_t end, const SearchLimits& limits) {
    for (std::size_t index = first; index < end; ++index) {
      if (!scanned[index]) at_index(index, [&] { job(index, *puzzle_of(index), limits); });
      mark_finished(request, index, index + 1);
    }
    return Delivery();
  };
  schedule(request, {boards.size(),
                     [&](std::size_t index) {
                       return solves && !scanned[index] ? puzzle_of(index) : nullptr;
                     },
                     answer});
}

// For an array of one puzzle, whose boards may be many and far from the goal.
Request for_array(const Request& request, std::span<const Board> boards) {
  constexpr std::size_t kTooFewToAsk = 100;
  constexpr int kFar = 30;  // most random boards of 15 and 16 cells have a greater estimate
  const auto is_other = [&](const Board& board) { return board.shape() != boards[0].shape(); };
  if (boards.size() < kTooFewToAsk || boards[0].shape().cells() <= kMaxPackedCells ||
      has(boards, is_other))
    return request;
  const Puzzle puzzle = at_index(0, [&] { return request.puzzle_at(0, boards[0].shape()); });
  const auto is_far = [&](const Board& board) {
    return manhattan_distance(board, puzzle.goal) >= kFar;
  };
  return request.for_searches(puzzle, static_cast<double>(std::ranges::count_if(boards, is_far)));
}

}  // namespace

void schedule(const Request& request, const Workload& workload) {
  Scheduler(request, workload).run();
}

bool scan_distances(const Request& request, std::span<const Board> boards, const Puzzle& puzzle,
                    std::span<std::int32_t> distances) {
  return scan_if_quicker(request, boards, puzzle, false,
                         [&](std::size_t index, const StateBatch& batch, std::size_t place) {
                           distances[index] = batch.distances[place];
                         });
}

void for_each_board(const Request& request, std::span<const Board> boards, const BoardJob& answer) {
  answer_array(request, boards, true, {}, answer);
}

void find_distances(const Request& request, std::span<const Board> boards,
                    std::span<std::int32_t> distances) {
  const Request prepared = for_array(request, boards);
  std::fill(distances.begin(), distances.end(), -1);
  const auto scan = [&](std::size_t first, std::span<const Board> run, const Puzzle& puzzle) {
    return scan_distances(prepared, run, puzzle, distances.subspan(first));
  };
  const auto solve = [&](std::size_t index, const Puzzle& puzzle, const SearchLimits& limits) {
    distances[index] = prepared.distance(boards[index], puzzle, limits);
  };
  answer_array(prepared, boards, true, scan, solve);
}

void find_optimal_moves(const Request& request, std::span<const Board> boards,
                        std::span<std::int32_t> distances,
                        const std::function<void(std::size_t index, Push)>& found) {
  const Request prepared = for_array(request, boards);
  std::ranges::fill(distances, -1);
  const auto scan = [&](std::size_t first, std::span<const Board> run, const Puzzle& puzzle) {
    return scan_if_quicker(prepared, run, puzzle, true,
                           [&](std::size_t index, const StateBatch& batch, std::size_t place) {
                             distances[first + index] = batch.distances[place];
                             for (std::size_t bit = 0; bit < batch.pushes.size(); ++bit) {
                               if ((batch.nearer[place] >> bit & 1) != 0)
                                 found(first + index, batch.pushes[bit]);
                             }
                           });
  };
  const auto solve = [&](std::size_t index, const Puzzle& puzzle, const SearchLimits& limits) {
    SearchLimits any = limits;
    any.any_shortest = true;
    const Hint rated = hint(prepared.solver, boards[index], puzzle, any);
    distances[index] = rated.distance.upper;
    for (const RatedMove& option : rated.options) {
      if (option.best) found(index, {option.move, option.tiles});
    }
  };
  answer_array(prepared, boards, true, scan, solve);
}

void find_bounds(const Request& request, std::span<const Board> boards,
                 std::span<std::int32_t> lower, std::span<std::int32_t> upper) {
  const Request prepared = for_array(request, boards);
  std::ranges::fill(lower, -1);
  const auto scan = [&](std::size_t first, std::span<const Board> run, const Puzzle& puzzle) {
    if (!scan_distances(prepared, run, puzzle, lower.subspan(first))) return false;
    std::ranges::copy(lower.subspan(first, run.size()), upper.subspan(first).begin());
    return true;
  };
  const auto solve = [&](std::size_t index, const Puzzle& puzzle, const SearchLimits& limits) {
    const Bounds found = prepared.bounds(boards[index], puzzle, limits);
    lower[index] = found.lower;
    upper[index] = found.upper;
  };
  answer_array(prepared, boards, true, scan, solve);
}

void find_estimates(const Request& request, std::span<const Board> boards,
                    std::span<std::int32_t> estimates) {
  const Estimator estimator(request.solver, request.options.text("heuristic").value_or(""));
  answer_array(request, boards, false, {},
               [&](std::size_t index, const Puzzle& puzzle, const SearchLimits& /*limits*/) {
                 estimates[index] = estimator.estimate(boards[index], puzzle);
               });
}

}  // namespace slidedb
