// The bound that single-tile pattern databases give: the greatest of several sums.
//
// A *term* is one table seen through one symmetry of the board. A *sum* has exactly one term that
// follows any given tile, and so is a lower bound.
#pragma once

#include <span>
#include <vector>

#include "base/machine.hpp"
#include "schema/index/split.hpp"
#include "schema/table/contents.hpp"

namespace slidedb {

// By a table that is read through that symmetry, a bit each.
[[nodiscard]] std::uint32_t tiles_followed(const Table& table, const Symmetry& symmetry);

class PatternSums {
 public:
  static constexpr std::size_t kMaxTerms = 8 * kMaxTables;  // a square has 8 symmetries

  struct Term {
    const Table* table;
    std::size_t symmetry;  // its place in symmetries()
    std::uint32_t tiles;   // those that it follows, a bit each
  };
  using Sum = std::vector<int>;  // places in terms()
  using Distances = std::array<int, kMaxTerms>;

  // The sums are the splits of `patterns`, which must outlive it; there are none unless they serve
  // `goal`. With `mirror`, each is read through every symmetry that keeps the goal's blank in
  // place.
  PatternSums(const Contents& patterns, const Board& goal, bool mirror);

  // Also reads `tables` through the symmetries that move the goal's blank, and adds the sums that
  // any terms make together, up to `most_sums` in all. Terms and sums keep their places. The tables
  // are those that it has, or others for the same goal that outlive it.
  void recombine(std::span<const Table> tables, std::size_t most_sums);

  // Spends a byte on each entry of each table, so that no distance needs a walk to its goal.
  void keep_distances(const Machine& machine);

  [[nodiscard]] int of(const Board& board) const;
  // The value of each of terms(); the rest is undefined.
  [[nodiscard]] Distances distances(const Board& board) const;
  [[nodiscard]] static int total(const Sum& sum, const Distances& distances);

  [[nodiscard]] const Board& goal() const { return goal_; }
  [[nodiscard]] std::span<const Symmetry> symmetries() const { return symmetries_; }
  [[nodiscard]] std::span<const Term> terms() const { return terms_; }
  [[nodiscard]] std::span<const Sum> sums() const { return sums_; }

 private:
  int add_term(const Table& table, std::size_t symmetry);
  void add_sum(Sum sum);
  void complete(Sum& start, std::uint32_t covered, std::size_t most_sums);

  Board goal_;
  std::span<const Table> tables_;
  std::vector<Symmetry> symmetries_;
  std::vector<Term> terms_;
  std::vector<Sum> sums_;
  std::vector<std::vector<std::uint8_t>> kept_;  // distances by table and rank, or none
};

}  // namespace slidedb
