// Searches from one board towards another, within one bound after another. Each search leaves a
// sample, on which the terms for the next can be chosen.
#pragma once

#include "query/search/frontier.hpp"
#include "slidedb/answer.hpp"

namespace slidedb {

class BoundedSearch {
 public:
  // Towards the goal of `sums`, of which there must be some. It calls check(), which may throw, now
  // and then on any thread. The other references must outlive it as well.
  BoundedSearch(PatternSums sums, const Board& board, const SearchLimits& limits,
                const Machine& machine, const std::function<void()>& check);
  BoundedSearch(const BoundedSearch&) = delete;
  BoundedSearch& operator=(const BoundedSearch&) = delete;

  // No solution is shorter.
  [[nodiscard]] int estimate() const;

  // As PatternSums::recombine(), for the next choice.
  void recombine(std::span<const Table> tables, std::size_t most_sums);
  // On the sample of the last full search, if there has been one.
  void choose();

  // Both give a solution within `bound`, which is at least the estimate. The first finds one if
  // there is any. The second keeps only the `width` most likely boards of each layer.
  [[nodiscard]] std::optional<Moves> in_full(int bound);
  [[nodiscard]] std::optional<Moves> by_beam(int bound, std::size_t width);

  // In all its searches.
  [[nodiscard]] std::uint64_t expanded() const { return search_.expanded(); }
  [[nodiscard]] std::uint64_t generated() const { return search_.generated(); }
  // In the last full one, or so far.
  [[nodiscard]] std::uint64_t nodes() const { return nodes_; }
  [[nodiscard]] double share_done() const { return done_; }

 private:
  [[nodiscard]] Frontier first_layer(int bound);
  std::optional<Moves> exhaust(Frontier layer, int depth, std::uint64_t held, double share);
  std::optional<Moves> advance(Frontier& layer, int depth);

  Board board_;
  const SearchLimits& limits_;
  const Machine& machine_;
  const std::function<void()>& check_;
  PatternSums sums_;
  PatternSums::Distances distances_;  // of the board
  SplitExpander expander_;
  FrontierSearch search_;

  // Of the last full search.
  int bound_ = 0;
  PathSample sample_;
  std::uint64_t nodes_ = 0;
  double done_ = 0;
};

}  // namespace slidedb
