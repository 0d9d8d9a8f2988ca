// Bounds rise from the estimate, and each is searched in full unless a solution is known within it.
// A full search costs five to nine times the one before, so it pays to prepare each:
//
//   - the terms and packings are chosen anew, on a sample of the last search's boards;
//   - a scout looks for a solution. Once one is as short as the bound it is shortest, as the bound
//     before has failed. That mostly spares the last and largest search;
//   - where the scout has just missed the bound, a beam within it looks too, guided by the tables;
//   - a small bound is searched again from the goal, and the cheaper way is taken from then on;
//   - given the memory, larger tables are made.
//
// Every choice that shapes the answer rests on counts of nodes. The clock only ends the search, and
// never before its limit: any scout may be the last, so no amount of work is certain to be needed.
#include "query/search/layered_search.hpp"

#include <algorithm>

#include "query/search/bounded_search.hpp"
#include "query/search/deadline.hpp"
#include "schema/puzzle/boards.hpp"

namespace slidedb {
namespace {

using single_tile::kBoundStep;

constexpr std::size_t kMostSums = 2048;  // to choose from

// Of the nodes, from one bound to the next.
constexpr double kLeastGrowth = 3;
constexpr double kMostGrowth = 9;

// The rest are in nodes of the last full search.
constexpr std::uint64_t kNodesWorthAChoice = 30'000;

constexpr std::uint64_t kNodesWorthAScout = 15'000;
constexpr std::uint64_t kNodesPerScoutsNode = 3;
constexpr std::uint64_t kBytesPerScoutsNode = 16;
constexpr std::uint64_t kNodesPerBeamBoard = 250;   // so a beam takes about a fifth of them
constexpr std::uint64_t kBytesPerBeamBoard = 2000;  // with its children, and their paths
constexpr std::uint64_t kWidestBeam = 1 << 24;      // so that a link fits its 32 bits

// The ways are compared on the search before the first that has so many.
constexpr std::uint64_t kNodesWorthATurn = 1'000'000;

class LayeredSearch {
 public:
  LayeredSearch(const Contents& contents, const Board& board, const Board& goal,
                const SearchLimits& limits, const Machine& machine, const SearchAids& aids)
      : contents_(contents),
        board_(board),
        goal_(goal),
        limits_(limits),
        machine_(machine),
        aids_(aids),
        deadline_(limits, machine, Remedy::more_time_or_quick),
        way_(std::make_unique<BoundedSearch>(PatternSums(contents, goal, limits.mirror), board,
                                             limits, machine, check_)) {
    raise_to(way_->estimate());
  }

  Answer run() {
    while (!is_solved()) {
      if (aids_.scout && last_.nodes >= kNodesWorthAScout) scout();
      if (limits_.mirror && !is_solved() && last_.nodes >= kNodesWorthATurn &&
          !std::exchange(compared_, true))
        compare_ways();
      if (limits_.mirror && !is_solved() && last_.nodes >= kNodesWorthAChoice) choose();
      if (best_ && std::ssize(*best_) == proved_ + kBoundStep) beam();
      if (!is_solved()) try_in_full();
    }
    return {true,       *best_,      Method::idastar,
            expanded(), Metric::stm, other_generated_ + way_->generated()};
  }

 private:
  struct FullSearch {
    int bound = 0;
    std::uint64_t nodes = 0;
  };

  [[nodiscard]] bool is_solved() const { return best_ && std::ssize(*best_) <= proved_; }
  [[nodiscard]] std::uint64_t expanded() const { return other_expanded_ + way_->expanded(); }

  void raise_to(int bound) {
    proved_ = std::max(proved_, bound);
    // A bound was none, or the searches that failed would have found this solution.
    if (proved_ >= SplitExpander::kMaxBound || (best_ && std::ssize(*best_) < proved_))
      throw_inconsistent();
  }
  [[noreturn]] void throw_inconsistent() const { contents_.tables().front().throw_inconsistent(); }
  void take(Moves solution) {
    if (!best_ || solution.size() < best_->size()) best_ = std::move(solution);
    raise_to(proved_);
  }
  bool take_from_way(const std::optional<Moves>& found) {
    if (found) take(backwards_ ? undone(*found) : *found);
    return found.has_value();
  }

  void scout() {
    const std::uint64_t room = limits_.memory_bytes / kBytesPerScoutsNode;
    take(aids_.scout(std::min(last_.nodes / kNodesPerScoutsNode, room), check_));
  }

  // The tables serve the board as a goal too, if some of their images avoid its blank and make up
  // a sum. One way often takes half the nodes of the other, and does so at every bound.
  void compare_ways() {
    PatternSums sums(contents_, board_, true);
    sums.recombine(contents_.tables(), kMostSums);
    if (sums.sums().empty()) return;
    auto other = std::make_unique<BoundedSearch>(std::move(sums), goal_, limits_, machine_, check_);
    backwards_ = is_cheaper(*other);
    if (backwards_) way_.swap(other);
    other_expanded_ = other->expanded();
    other_generated_ = other->generated();
    raise_to(way_->estimate());
  }

  bool is_cheaper(BoundedSearch& other) {
    for (int bound = other.estimate(); bound <= earlier_.bound;
         bound = std::max(bound + kBoundStep, other.estimate())) {
      if (other.in_full(bound)) throw_inconsistent();
      const double growth = bound < earlier_.bound ? kLeastGrowth : 1;
      if (growth * static_cast<double>(other.nodes()) >= static_cast<double>(earlier_.nodes))
        return false;
      if (bound < earlier_.bound && other.nodes() >= kNodesWorthAChoice) other.choose();
    }
    return true;
  }

  void choose() {
    if (!std::exchange(recombined_, true)) way_->recombine(contents_.tables(), kMostSums);
    // The next search alone must repay them, as the bounds after it are only a scout's guess.
    if (aids_.make_tables && !made_ && next_nodes() > aids_.tables_cost)
      way_->recombine(made_.emplace(aids_.make_tables(check_)), 2 * kMostSums);
    way_->choose();
    raise_to(way_->estimate());
  }

  void beam() {
    take_from_way(
        way_->by_beam(proved_, std::min({last_.nodes / kNodesPerBeamBoard,
                                         limits_.memory_bytes / kBytesPerBeamBoard, kWidestBeam})));
  }

  void try_in_full() {
    in_full_ = true;
    const bool found = take_from_way(way_->in_full(proved_));
    in_full_ = false;
    if (found) return;
    // It seems more in the first bounds, and less after a better choice or a turn.
    growth_ = std::clamp(static_cast<double>(way_->nodes()) / static_cast<double>(last_.nodes + 1),
                         kLeastGrowth, kMostGrowth);
    earlier_ = std::exchange(last_, {proved_, way_->nodes()});
    raise_to(proved_ + kBoundStep);
  }

  [[nodiscard]] double next_nodes() const { return growth_ * static_cast<double>(last_.nodes); }

  // In the full searches from this one on. Unless it is the last, a scout's solution is mostly two
  // moves too long.
  [[nodiscard]] double nodes_to_come() const {
    double nodes = next_nodes();
    double total = nodes;
    for (int bound = proved_ + 2 * kBoundStep; best_ && bound < std::ssize(*best_);
         bound += kBoundStep)
      total += nodes *= growth_;
    return total;
  }

  // In nodes; 0 until there has been a scout. As more of a full search is done, its own nodes count
  // for more than the growth of the last.
  [[nodiscard]] double likely_end() const {
    if (!best_) return 0;
    const double done = in_full_ ? way_->share_done() : 0;
    const double expected = next_nodes();
    const double whole = static_cast<double>(in_full_ ? way_->nodes() : 0) + (1 - done) * expected;
    return static_cast<double>(expanded()) + whole * (nodes_to_come() / expected - done);
  }

  const Contents& contents_;
  const Board& board_;
  const Board& goal_;
  const SearchLimits& limits_;
  const Machine& machine_;
  const SearchAids& aids_;
  Deadline deadline_;
  const std::function<void()> check_ = [this] {
    deadline_.check(proved_, expanded(), likely_end());
  };

  std::optional<std::vector<Table>> made_;
  std::unique_ptr<BoundedSearch> way_;
  bool backwards_ = false;
  std::uint64_t other_expanded_ = 0;  // by the way that was not taken
  std::uint64_t other_generated_ = 0;
  bool recombined_ = false;
  bool compared_ = false;
  bool in_full_ = false;

  int proved_ = 0;  // no solution is shorter
  std::optional<Moves> best_;
  FullSearch last_;
  FullSearch earlier_;  // the one before
  double growth_ = 1;
};

}  // namespace

Answer layered_search(const Contents& contents, const Board& board, const Board& goal,
                      const SearchLimits& limits, const Machine& machine, const SearchAids& aids) {
  if (board == goal) return {true, {}, Method::idastar, 0, Metric::stm, 0};
  return LayeredSearch(contents, board, goal, limits, machine, aids).run();
}

}  // namespace slidedb
