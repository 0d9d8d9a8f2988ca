// Random solvable boards, for games and experiments.
//
//   const auto database = slidedb::Database::open("3x3.db");
//   const auto levels = slidedb::sample_at_distance(database, database.info().goal, {18, 22},
//                                                   {.count = 10, .seed = 7});
//
// No board is repeated. The boards depend on the goal, the distances and the seed alone: not on the
// compiler, the machine or the threads, nor on which file serves a uniform draw. (For a Variant,
// whether there is a complete table does matter.) Asking for more gives the same boards first. Any
// number of threads may call these at once.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "slidedb/solver.hpp"

namespace slidedb {

/// The distances from `least` to `most`, both included.
struct DistanceRange {
  int least = 0;
  int most = 0;

  [[nodiscard]] bool contains(int distance) const { return least <= distance && distance <= most; }
};

struct SampledBoard {
  Board board;
  int distance = 0;

  friend bool operator==(const SampledBoard&, const SampledBoard&) = default;
};

struct SampleOptions {
  std::uint64_t count = 1;
  std::uint64_t seed = 0;
  /// `seconds` bounds all of sample_at_distance(), once its tables are made. In an analysis of a
  /// sample, it bounds the search for each board.
  SearchLimits limits{};
  /// `count` boards at each distance of the range, the nearest first.
  bool each = false;
  /// Every board at the distances is as likely. False accepts a draw that leans to boards with a
  /// high estimate, which reaches distances that are too rare for a uniform one.
  bool uniform = true;
  /// With `each`: all the boards of a distance that has fewer than `count`.
  bool up_to = false;
  /// Told of every board once, as soon as it is sure to be in the sample, so that a caller can keep
  /// those that a failure leaves. The boards of one distance come in their order.
  std::function<void(std::span<const SampledBoard>)> found{};
};

/// Boards drawn uniformly from all that can reach the goal. Needs no database.
/// Throws Error: bad_input, saying how many exist, if `count` is more; limit if they would not fit
/// in memory.
[[nodiscard]] std::vector<Board> sample(const Puzzle& puzzle, const SampleOptions& options = {});

/// Boards that are proved to be at one of `distances` from the goal. Throws Error: as sample() and
/// Database::solve() do; bad_input for an empty range; limit if the time will not do, with
/// Remedy::accept_biased where that would help.
[[nodiscard]] std::vector<SampledBoard> sample_at_distance(const Database& database,
                                                           const Puzzle& puzzle,
                                                           DistanceRange distances,
                                                           const SampleOptions& options = {});

/// The same for any shape, from Solver::tables_for(). Beyond 16 cells it needs no tables, but uses
/// those that it finds.
[[nodiscard]] std::vector<SampledBoard> sample_at_distance(const Solver& solver,
                                                           const Puzzle& puzzle,
                                                           DistanceRange distances,
                                                           const SampleOptions& options = {});

/// A solution to hand out with a board, whose reverse is its scramble: a shortest one up to 16
/// open cells, and beyond that a quick one. Throws as Solver::solve() does.
[[nodiscard]] QuickAnswer answer_key(const Solver& solver, const Board& board, const Puzzle& puzzle,
                                     const std::optional<SearchLimits>& limits = std::nullopt);

}  // namespace slidedb
