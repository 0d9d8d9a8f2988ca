#include "query/search/bounded_search.hpp"

#include <algorithm>

#include "query/search/term_choice.hpp"

namespace slidedb {
namespace {

// A search that has come so far will read most blobs, and can as well read them in order.
constexpr std::uint64_t kNodesBeforeLoading = 20'000;
// A larger layer is searched in halves, which now and then meet the same board. Parts eight times
// as large save about 5% of the nodes, and lose more in the cache.
constexpr std::size_t kMostPages = 64;
constexpr std::size_t kFewestPages = 2;

constexpr std::uint64_t kNodesPerSampled = 64;  // of the search before the one that is sampled
constexpr std::size_t kSmallestSample = 512;
constexpr std::size_t kLargestSample = 8192;

}  // namespace

BoundedSearch::BoundedSearch(PatternSums sums, const Board& board, const SearchLimits& limits,
                             const Machine& machine, const std::function<void()>& check)
    : board_(board),
      limits_(limits),
      machine_(machine),
      check_(check),
      sums_(std::move(sums)),
      distances_(sums_.distances(board)),
      expander_(sums_, first_sums(sums_)),
      search_(expander_, sums_.goal(), machine) {}

int BoundedSearch::estimate() const {
  int most = expander_.estimate(board_, distances_);
  for (const PatternSums::Sum& sum : sums_.sums())
    most = std::max(most, PatternSums::total(sum, distances_));
  return most;
}

void BoundedSearch::recombine(std::span<const Table> tables, std::size_t most_sums) {
  sums_.recombine(tables, most_sums);
  distances_ = sums_.distances(board_);
}

void BoundedSearch::choose() {
  if (sample_.paths.empty()) return;
  const NeedSample needs =
      sample_needs(sums_, board_, distances_, bound_, sample_.paths, machine_, check_);
  expander_ = {sums_, best_packings(sums_, needs, machine_, check_)};
}

std::optional<Moves> BoundedSearch::in_full(int bound) {
  bound_ = bound;
  sample_ = {std::clamp<std::size_t>(nodes_ / kNodesPerSampled, kSmallestSample, kLargestSample)};
  nodes_ = 0;
  done_ = 0;
  return exhaust(first_layer(bound), 0, 0, 1);
}

std::optional<Moves> BoundedSearch::by_beam(int bound, std::size_t width) {
  Frontier layer = first_layer(bound);
  for (int depth = 0; !layer.empty(); ++depth) {
    if (std::optional<Moves> found = advance(layer, depth)) return found;
    FrontierSearch::narrow(layer, width);
  }
  return std::nullopt;
}

Frontier BoundedSearch::first_layer(int bound) {
  return search_.first(expander_.root(board_, distances_, bound));
}

// Below `layer`, which is that `share` of the search. The halves that wait their turn take `held`
// bytes.
std::optional<Moves> BoundedSearch::exhaust(Frontier layer, int depth, std::uint64_t held,
                                            double share) {
  for (; !layer.empty(); ++depth) {
    // Its children, and theirs, must fit as well.
    const std::uint64_t memory = limits_.memory_bytes;
    const std::uint64_t left = memory - std::min(memory, held + search_.trail_bytes(depth));
    while (layer.size() >
           std::clamp<std::uint64_t>(left / 8 / sizeof(Page), kFewestPages, kMostPages)) {
      const auto middle = layer.begin() + std::ssize(layer) / 2;
      Frontier half(std::make_move_iterator(layer.begin()), std::make_move_iterator(middle));
      layer.erase(layer.begin(), middle);
      share /= 2;
      if (auto found = exhaust(std::move(half), depth, held + layer.size() * sizeof(Page), share))
        return found;
    }
    search_.add_to(sample_, layer, depth);
    const std::uint64_t before = search_.expanded();
    if (std::optional<Moves> found = advance(layer, depth)) return found;
    nodes_ += search_.expanded() - before;
  }
  done_ += share;
  return std::nullopt;
}

std::optional<Moves> BoundedSearch::advance(Frontier& layer, int depth) {
  check_();
  if (search_.expanded() >= kNodesBeforeLoading) expander_.load_tables(check_);
  return search_.advance(layer, depth, check_);
}

}  // namespace slidedb
