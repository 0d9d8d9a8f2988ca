// Bounds rise from the estimate, and each is searched in full unless a solution is known within it.
// A full search costs five to nine times the one before, so it pays to prepare each:
//
//   - the terms and packings are chosen anew, on a sample of the last search's boards;
//   - a scout looks for a solution. Once one is as short as the bound it is shortest, as the bound
//     before has failed. That mostly spares the last and largest search;
//   - where the scout has just missed the bound, a beam within it looks too, guided by the tables;
//   - given the memory, larger tables are made.
//
// Every choice that shapes the answer rests on counts of nodes. The clock only ends the search, and
// never before its limit: any scout may be the last, so no amount of work is certain to be needed.
#include "query/search/layered_search.hpp"

#include <algorithm>

#include "query/search/deadline.hpp"
#include "query/search/frontier.hpp"
#include "query/search/term_choice.hpp"

namespace slidedb {
namespace {

using single_tile::kBoundStep;

// A search that has come so far will read most blobs, and can as well read them in order.
constexpr std::uint64_t kNodesBeforeLoading = 20'000;
// A larger layer is searched in halves, which now and then meet the same board. Parts eight times
// as large save about 5% of the nodes, and lose more in the cache.
constexpr std::size_t kMostPages = 64;
constexpr std::size_t kFewestPages = 2;

// The rest are in nodes of the last full search.
constexpr std::uint64_t kNodesWorthAChoice = 30'000;
constexpr std::uint64_t kNodesPerSampled = 64;
constexpr std::size_t kSmallestSample = 512;
constexpr std::size_t kLargestSample = 8192;
constexpr std::size_t kMostSums = 2048;  // to choose from

constexpr std::uint64_t kNodesWorthAScout = 15'000;
constexpr std::uint64_t kNodesPerScoutsNode = 3;
constexpr std::uint64_t kBytesPerScoutsNode = 16;
constexpr std::uint64_t kNodesPerBeamBoard = 250;   // so a beam takes about a fifth of them
constexpr std::uint64_t kBytesPerBeamBoard = 2000;  // with its children, and their paths
constexpr std::uint64_t kWidestBeam = 1 << 24;      // so that a link fits its 32 bits

class LayeredSearch {
 public:
  LayeredSearch(const Contents& contents, const Board& board, const Board& goal,
                const SearchLimits& limits, const Machine& machine, const SearchAids& aids)
      : contents_(contents),
        board_(board),
        limits_(limits),
        machine_(machine),
        aids_(aids),
        deadline_(limits, machine, Remedy::more_time_or_quick),
        sums_(contents, goal, limits.mirror),
        distances_(sums_.distances(board)),
        expander_(sums_, first_sums(sums_)),
        search_(expander_, goal, machine) {
    raise_to_estimate();
  }

  Answer run() {
    while (!is_solved()) {
      if (aids_.scout && last_nodes_ >= kNodesWorthAScout) scout();
      if (!is_solved() && limits_.mirror && last_nodes_ >= kNodesWorthAChoice) choose();
      if (best_ && std::ssize(*best_) == proved_ + kBoundStep) beam();
      if (!is_solved()) try_in_full();
    }
    return {true, *best_, Method::idastar, search_.expanded(), Metric::stm, search_.generated()};
  }

 private:
  [[nodiscard]] bool is_solved() const { return best_ && std::ssize(*best_) <= proved_; }

  void raise_to_estimate() {
    for (const PatternSums::Sum& sum : sums_.sums())
      proved_ = std::max(proved_, PatternSums::total(sum, distances_));
    proved_ = std::max(proved_, expander_.estimate(board_, distances_));
    // No board is so much farther than a sum of its tiles' moves.
    if (proved_ >= SplitExpander::kMaxBound) throw_inconsistent();
    if (best_ && std::ssize(*best_) < proved_) throw_inconsistent();
  }

  void scout() {
    const std::uint64_t room = limits_.memory_bytes / kBytesPerScoutsNode;
    Moves found = aids_.scout(std::min(last_nodes_ / kNodesPerScoutsNode, room), check_);
    if (!best_ || found.size() < best_->size()) take(std::move(found));
  }

  void choose() {
    const bool wants_tables = aids_.make_tables && !made_ && nodes_to_come() > aids_.tables_cost;
    const std::size_t terms = sums_.terms().size();
    if (!std::exchange(recombined_, true)) sums_.recombine(contents_.tables(), kMostSums);
    if (wants_tables) sums_.recombine(made_.emplace(aids_.make_tables(check_)), 2 * kMostSums);
    if (sums_.terms().size() != terms) distances_ = sums_.distances(board_);
    const NeedSample needs = sample_needs(sums_, board_, distances_, proved_ - kBoundStep,
                                          sample_.paths, machine_, check_);
    expander_ = {sums_, best_packings(sums_, needs, machine_, check_)};
    raise_to_estimate();
  }

  void beam() {
    const std::size_t width = std::min(
        {last_nodes_ / kNodesPerBeamBoard, limits_.memory_bytes / kBytesPerBeamBoard, kWidestBeam});
    Frontier layer = first_layer();
    for (int depth = 0; !layer.empty() && !advance(layer, depth); ++depth)
      FrontierSearch::narrow(layer, width);
  }

  Frontier first_layer() { return search_.first(expander_.root(board_, distances_, proved_)); }

  void try_in_full() {
    start_ = search_.expanded();
    done_ = 0;
    guess_the_end();
    sample_ = {
        std::clamp<std::size_t>(last_nodes_ / kNodesPerSampled, kSmallestSample, kLargestSample)};
    if (exhaust(first_layer(), 0, 0, 1)) return;
    const std::uint64_t nodes = search_.expanded() - start_;
    // A better choice makes it seem less for a while.
    growth_ = std::max(static_cast<double>(nodes) / static_cast<double>(last_nodes_ + 1), 3.0);
    last_nodes_ = nodes;
    proved_ += kBoundStep;
    raise_to_estimate();
  }

  // In the full searches from this one on. Unless it is the last, a scout's solution is mostly two
  // moves too long.
  [[nodiscard]] double nodes_to_come() const {
    double nodes = growth_ * static_cast<double>(last_nodes_);
    double total = nodes;
    for (int bound = proved_ + 2 * kBoundStep; best_ && bound < std::ssize(*best_);
         bound += kBoundStep)
      total += nodes *= growth_;
    return total;
  }

  // As more of this search is done, its own nodes count for more than the growth of the last.
  void guess_the_end() {
    if (!best_) return;
    const double expected = growth_ * static_cast<double>(last_nodes_);
    const double whole = static_cast<double>(search_.expanded() - start_) + (1 - done_) * expected;
    likely_end_ =
        static_cast<double>(search_.expanded()) + whole * (nodes_to_come() / expected - done_);
  }

  // Whether the goal lies below `layer`, which is that `share` of the search. The halves that wait
  // their turn take `held` bytes.
  bool exhaust(Frontier layer, int depth, std::uint64_t held, double share) {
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
        if (exhaust(std::move(half), depth, held + layer.size() * sizeof(Page), share)) return true;
      }
      search_.add_to(sample_, layer, depth);
      if (advance(layer, depth)) return true;
    }
    done_ += share;
    guess_the_end();
    return false;
  }

  // Whether it met the goal.
  bool advance(Frontier& layer, int depth) {
    check_();
    if (search_.expanded() >= kNodesBeforeLoading) expander_.load_tables(check_);
    std::optional<Moves> found = search_.advance(layer, depth, check_);
    if (found) take(std::move(*found));
    return found.has_value();
  }

  void take(Moves solution) {
    // A sum was no lower bound, or the searches that failed would have found this.
    if (std::ssize(solution) < proved_) throw_inconsistent();
    best_ = std::move(solution);
  }

  [[noreturn]] void throw_inconsistent() const {
    sums_.terms().front().table->throw_inconsistent();
  }

  const Contents& contents_;
  const Board& board_;
  const SearchLimits& limits_;
  const Machine& machine_;
  const SearchAids& aids_;
  Deadline deadline_;
  const std::function<void()> check_ = [this] {
    deadline_.check(proved_, search_.expanded(), likely_end_);
  };

  std::optional<std::vector<Table>> made_;
  PatternSums sums_;
  bool recombined_ = false;
  PatternSums::Distances distances_;  // of the board
  SplitExpander expander_;
  FrontierSearch search_;

  int proved_ = 0;  // no solution is shorter
  std::optional<Moves> best_;

  // Of the last full search.
  std::uint64_t last_nodes_ = 0;
  double growth_ = 1;
  PathSample sample_;
  // Of this one.
  std::uint64_t start_ = 0;
  double done_ = 0;
  double likely_end_ = 0;  // in nodes; 0 until there has been a scout
};

}  // namespace

Answer layered_search(const Contents& contents, const Board& board, const Board& goal,
                      const SearchLimits& limits, const Machine& machine, const SearchAids& aids) {
  if (board == goal) return {true, {}, Method::idastar, 0, Metric::stm, 0};
  return LayeredSearch(contents, board, goal, limits, machine, aids).run();
}

}  // namespace slidedb
