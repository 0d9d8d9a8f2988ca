// One request: checked options, the solver that will answer, and what the options mean for it.
// Every front end asks here which puzzle is meant. Safe for any number of threads at once.
//
//   const Request request(options, solver);
//   const auto [board, puzzle] = request.read("412/503");
//   const Solution solution = request.solve(board, puzzle, request.limits);
#pragma once

#include <map>

#include "query/coach/marking.hpp"
#include "query/coach/solution.hpp"
#include "query/request/options.hpp"
#include "query/text/characters.hpp"
#include "query/text/input/board_reader.hpp"

namespace slidedb {

// For a Solver of these options: `base`, with db, time_limit, threads and mirror.
[[nodiscard]] SolverOptions solver_options(const Options& options, SolverOptions base = {});

// The board as an array holds it.
[[nodiscard]] std::vector<int> numbers_of(const Board& board, const Puzzle& puzzle);

class Request {
 public:
  // `shared` brings the files, the tables, and the limits that no option sets. Throws Error
  // (bad_input) if the options contradict each other.
  Request(Options given, const Solver& shared);

  // The metric that is named, else that of the solver's one file, else stm.
  [[nodiscard]] Metric metric() const { return metric_.value_or(solver.default_metric()); }
  // For boards of that shape. The goal is the one that is named, else `own_goal`, else that of the
  // solver's one file, else the standard one. Throws Error (bad_input) if it does not fit.
  [[nodiscard]] Puzzle puzzle(Shape shape, const std::optional<Board>& own_goal = {}) const;
  // Where there is no board. The shape is 3x3 unless an option implies another.
  [[nodiscard]] Puzzle puzzle() const { return puzzle(hints.shape.value_or(Shape(3, 3))); }
  // One board, as people write it. Throws Error (bad_input).
  [[nodiscard]] Problem read(std::string_view text) const;
  // The same from the numbers of an array.
  [[nodiscard]] Problem read(Shape shape, std::span<const int> numbers) const;
  // The same for an entry that has a board, in the metric `counting`.
  [[nodiscard]] Problem read(const Entry& entry, Metric counting) const;

  // The puzzle of the board at `index` of an array. The front end tells of each that has a variant,
  // and of the next that has none, in order.
  [[nodiscard]] Puzzle puzzle_at(std::size_t index, Shape shape) const;
  [[nodiscard]] const Puzzle* variant_at(std::size_t index) const;
  void set_variant_at(std::size_t index, const Puzzle* puzzle);

  // By the method that is named. `within` is `limits`, or what the scheduler makes of them.
  [[nodiscard]] Solution solve(const Board& board, const Puzzle& puzzle,
                               const SearchLimits& within) const {
    return find_solution(solver, board, puzzle, effort, within);
  }
  // The same, where the moves do not matter.
  [[nodiscard]] Solution measure(const Board& board, const Puzzle& puzzle,
                                 SearchLimits within) const;
  // -1 if it is unsolvable. Throws Error (limit) if the quick method leaves it unproved.
  [[nodiscard]] int distance(const Board& board, const Puzzle& puzzle,
                             const SearchLimits& within) const;
  // What can be proved within the limits, which are then no failure.
  [[nodiscard]] Bounds bounds(const Board& board, const Puzzle& puzzle,
                              const SearchLimits& within) const;
  [[nodiscard]] Hint hint(const Board& board, const Puzzle& puzzle,
                          const SearchLimits& within) const;
  // Why an unsolvable board is so, and what would cure it.
  [[nodiscard]] std::string why_unsolvable(const Board& board, const Puzzle& puzzle) const;

  // From count, seed, each, up_to and uniform. Without a seed it takes a fresh one.
  [[nodiscard]] SampleOptions sample_options() const;
  // Gives the boards of `sample` in turn, each with its distance if the options ask for some.
  void sample(const Puzzle& puzzle,
              const std::function<void(const Board&, std::optional<int> distance)>& take) const;
  // The same as a list. Throws Error (limit) at once if that would not fit in memory.
  [[nodiscard]] std::vector<SampledBoard> sample(const Puzzle& puzzle) const;
  // Whether the options ask for distances, and the sample if they do. `found` is as in
  // SampleOptions.
  [[nodiscard]] bool samples_by_distance() const;
  [[nodiscard]] std::vector<SampledBoard> sample_at_distances(
      const Puzzle& puzzle, std::function<void(std::span<const SampledBoard>)> found = {}) const;
  // Makes the tables of a puzzle that has any, so that its first answer need not wait.
  void prepare(const Puzzle& puzzle) const;
  // Whether the puzzle's complete table is at hand, or can be made in a moment.
  [[nodiscard]] bool has_complete_table(const Puzzle& puzzle) const;

  // A copy with the solver that suits so many searches, each about as hard as a random board's. It
  // gives the same distances and solutions, but counts other nodes.
  [[nodiscard]] Request for_searches(const Puzzle& puzzle, double searches) const;
  [[nodiscard]] Request for_sample(const Puzzle& puzzle) const;

  [[nodiscard]] Work work() const { return {limits.threads, limits.progress}; }

  const Options options;
  SearchLimits limits;  // the front end adds `stop` and `progress`
  Solver solver;
  const std::optional<int> effort;    // if the method is quick
  const std::optional<Puzzle> named;  // that of the goal or the one file, if its tiles have names
  const Hints hints;
  const MoveStyle style;
  const Marking marking;
  // For an array, the `own_goal` of all its boards of a shape. The front end adds them as it reads.
  std::vector<Board> own_goals;
  // If the front end gives room, the scheduler marks each board of an array once it is answered.
  std::span<bool> finished;

 private:
  // Throws Error (bad_input) unless the options allow that board's own puzzle.
  [[nodiscard]] Problem checked(Problem problem, Metric counting) const;

  std::optional<Metric> metric_;
  std::map<std::size_t, std::optional<Puzzle>> variants_;  // each from that index on
};

}  // namespace slidedb
