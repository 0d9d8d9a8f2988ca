// Tables that are made in memory where no file fits: those that take about 0.1 s or less, or for a
// long job the patterns that a file would have. Each is made once, and kept. Safe for several
// threads.
#pragma once

#include <atomic>
#include <memory>

#include "base/lazy.hpp"
#include "query/tables/per_puzzle.hpp"
#include "schema/puzzle/symmetry.hpp"
#include "slidedb/database.hpp"

namespace slidedb {

class OnDemand {
 public:
  explicit OnDemand(bool full_size = false) : full_size_(full_size) {}

  // Whether it has tables for that shape, and whether they are complete.
  [[nodiscard]] static bool covers(Shape shape) { return shape.fits_word(); }
  [[nodiscard]] static bool has_every_state(Shape shape) { return shape.cells() <= 12; }
  // Whether they are of the kind that a file would hold, so that analyses can use them.
  [[nodiscard]] static bool stands_in_for_file(Shape shape) {
    return has_every_state(shape) || (covers(shape) && shape.cells() > kMaxPackedCells);
  }

  // Whether a complete table is made even for one board, and whether it is for an analysis.
  [[nodiscard]] static bool has_every_state(const Puzzle& puzzle) { return is_made(puzzle, 0.3); }
  [[nodiscard]] static bool analyses_every_state(const Puzzle& puzzle) {
    return is_made(puzzle, 5);
  }
  // Makes it if need be. Goals are without number, so only the last few tables are kept.
  [[nodiscard]] Database variant_table(const Variant& variant, int threads);

  // The rest require covers().

  // Makes them if need be. They last as long as this does.
  [[nodiscard]] const Database& tables(const Puzzle& puzzle, int threads);

  // Boards near the goal should not wait for tables. So plain IDA* goes first, until all the boards
  // of a puzzle together have used an allowance of nodes: a fraction of the tables' cost. This is
  // what is left of it, and 0 once the tables exist.
  [[nodiscard]] std::uint64_t plain_nodes_left(const Puzzle& puzzle);
  void spend_plain_nodes(const Puzzle& puzzle, std::uint64_t nodes);

 private:
  // That of a variant is, if it takes about `seconds` or less on one core.
  [[nodiscard]] static bool is_made(const Puzzle& puzzle, double seconds);

  struct Use {
    std::atomic<const Database*> tables = nullptr;
    std::atomic<std::uint64_t> plain_nodes = 0;
  };

  bool full_size_;
  PerPuzzle<Use> uses_;
  PerPuzzle<Lazy<Database>> made_;  // by the one goal that stands for all that symmetries join

  struct Kept {
    explicit Kept(Variant own) : variant(std::move(own)) {}
    Variant variant;
    Lazy<Database> table;
  };
  std::mutex keeping_;
  std::vector<std::shared_ptr<Kept>> kept_;  // the last used first
};

}  // namespace slidedb
