// Breadth-first search within a bound, a layer at a time.
//
// A board that several of a layer's moves reach is kept once, with every way back barred. No move
// stays within a layer (code.hpp), so no board is expanded twice, and no earlier layer is needed.
//
// Invariant: a layer is in the order of its boards' paths, whatever the number of threads. So
// boards that lie near each other in it share most of their paths, and most of their children.
#pragma once

#include <memory>
#include <mutex>
#include <optional>
#include <vector>

#include "base/machine.hpp"
#include "query/search/split_expander.hpp"

namespace slidedb {

// Some boards of a layer.
struct Page {
  static constexpr std::size_t kCapacity = 4096;
  // What is needed of every board between expansions.
  struct Mark {
    std::uint32_t hash;
    std::uint32_t link;
    std::uint8_t moves;  // those to try, a bit each; none if the board was dropped
  };

  std::size_t size = 0;
  std::array<Mark, kCapacity> marks;
  std::array<SplitExpander::Node, kCapacity> nodes;
};
using Frontier = std::vector<std::unique_ptr<Page>>;

// The paths to some of the boards that a search has expanded, spread evenly over them all.
struct PathSample {
  std::size_t most = 0;  // it has at least half as many, or else every board
  std::vector<Moves> paths{};
  std::size_t stride = 1;
  std::size_t skip = 0;  // boards until the next
};

class FrontierSearch {
 public:
  // Both references must outlive it. The expander may change between searches.
  FrontierSearch(const SplitExpander& expander, const Board& goal, const Machine& machine)
      : expander_(expander),
        machine_(machine),
        goal_(SplitExpander::cells_of(goal)),
        batches_(machine.threads) {}

  [[nodiscard]] Frontier first(const SplitExpander::Node& root);

  // Replaces a layer at `depth`, or a part of one, by its children. The layers above it must be the
  // last that were advanced at their depths. Returns the path to the goal, if that is among them.
  // Any thread calls check() between tasks; it may throw.
  [[nodiscard]] std::optional<Moves> advance(Frontier& layer, int depth,
                                             const std::function<void()>& check);

  // Adds some of a layer that could be advanced.
  void add_to(PathSample& sample, const Frontier& layer, int depth) const;

  // Drops all but the `width` boards with the most slack.
  static void narrow(Frontier& layer, std::size_t width);

  [[nodiscard]] std::uint64_t expanded() const { return expanded_; }
  [[nodiscard]] std::uint64_t generated() const { return generated_; }
  // What the paths to a layer at `depth` take.
  [[nodiscard]] std::uint64_t trail_bytes(int depth) const;

 private:
  struct Expansion;

  [[nodiscard]] Page& add_page(Frontier& layer);
  void expand(Frontier& layer, std::size_t task, std::span<std::uint32_t> trail,
              SplitExpander::Batch& batch, Expansion& expansion);
  [[nodiscard]] Moves path(std::uint32_t link, int depth) const;
  void merge_duplicates(Frontier& layer, std::size_t share, std::size_t shares);

  const SplitExpander& expander_;
  const Machine& machine_;
  SplitExpander::Cells goal_;
  std::uint64_t expanded_ = 0;
  std::uint64_t generated_ = 0;
  // By depth, each board's link: four times its parent's place in the layer above, plus its move.
  std::vector<std::vector<std::uint32_t>> trails_;
  std::vector<std::vector<std::uint64_t>> seen_;  // a hash table for each share
  std::vector<SplitExpander::Batch> batches_;     // by worker
  std::mutex spare_mutex_;
  Frontier spare_;  // since fresh memory costs more than filling it
};

}  // namespace slidedb
