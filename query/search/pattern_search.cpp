// Invariant: a stack of nodes is sorted by their paths, with the first in the order of Move on top.
// Expanding a batch from the top keeps it so. When a solution turns up, everything under it is
// dropped and what lies above it is still searched, so the first solution is the one that stays.
#include "query/search/pattern_search.hpp"

#include <algorithm>
#include <numeric>
#include <utility>

#include "base/once.hpp"
#include "query/search/deadline.hpp"
#include "query/search/pattern_expander.hpp"
#include "query/search/subtrees.hpp"
#include "schema/index/split.hpp"

namespace slidedb {
namespace {

constexpr std::uint64_t kBatchesPerCheck = 64;
// For learning duplicate paths. Fewer paths hold none but the move straight back.
constexpr std::uint64_t kNodesPerPath = 2;
constexpr std::uint64_t kFewestPaths = 1 << 12;
constexpr std::uint64_t kMostPaths = 1 << 20;  // they take 60 MB for a moment

// For any shortest solution. Beyond so many nodes, keeping them would cost more than it saves.
constexpr std::size_t kMostKept = 1 << 18;
constexpr std::size_t kUsualGrowth = 10;
constexpr std::uint64_t kPathsForKept = 1 << 15;  // a kept node needs one automaton throughout

// From up to so many `paths`. Each is learnt once, and serves every search.
const DuplicatePathAutomaton& automaton_for(Shape shape, std::uint64_t paths) {
  constexpr int kSides = kMaxCells / 2 + 1;
  using ByBits = std::array<Once<DuplicatePathAutomaton>, std::bit_width(kMostPaths) + 1>;
  static std::array<std::array<ByBits, kSides>, kSides> by_shape;
  paths = paths < kFewestPaths ? 0 : std::bit_floor(std::min(paths, kMostPaths));
  return by_shape.at(shape.rows()).at(shape.columns()).at(std::bit_width(paths)).get([&] {
    return std::make_unique<DuplicatePathAutomaton>(shape, paths);
  });
}

// A stack whose top is taken a batch at a time. A batch's children are most of the next one, so
// they stay where they were written.
template <class Node, std::size_t kBatch>
class BatchStack {
 public:
  std::vector<Node> below;  // all but the last batch

  // For the children of that batch.
  [[nodiscard]] Node* room() { return &(*rooms_)[turn_][kBatch]; }

  // Pushes `children`, which lie in room(), and pops the next batch.
  [[nodiscard]] std::span<const Node> next(std::span<Node> children) {
    turn_ ^= 1;
    const std::size_t own = std::min(children.size(), kBatch);
    const std::size_t more = std::min(below.size(), kBatch - own);
    Node* const first =
        std::copy_backward(below.end() - more, below.end(), children.last(own).data());
    below.resize(below.size() - more);
    below.insert(below.end(), children.begin(), children.end() - own);
    return {first, more + own};
  }

 private:
  // Each is for a batch from below, and four children of each node.
  using Rooms = std::array<std::array<Node, 5 * kBatch>, 2>;

  std::unique_ptr<Rooms> rooms_ = std::make_unique_for_overwrite<Rooms>();
  std::size_t turn_ = 0;
};

template <int kTracks>
class PatternSearch {
 public:
  PatternSearch(std::span<const Table> patterns, const Board& goal, std::vector<Symmetry> views,
                const SearchLimits& limits, const Machine& machine)
      : any_table_(patterns.front()),
        expander_(patterns, goal.shape(), std::move(views), machine),
        goal_(to_word_board(goal)),
        deadline_(limits, machine),
        machine_(machine) {}

  Answer solve(const Board& board, bool any_shortest) {
    if (to_word_board(board) == goal_) return {true, {}, Method::idastar, 0, Metric::stm, 0};
    auto [root, estimate] = expander_.root(board);
    Searched last;
    std::uint64_t generated = 0;
    if (any_shortest) kept_ = {started(root, automaton_for(board.shape(), kPathsForKept))};
    for (bound_ = estimate; !last.solution; bound_ += single_tile::kBoundStep) {
      if (bound_ > MovePath::kCapacity) any_table_.throw_inconsistent();
      last = kept_.empty() ? search_in_order(root, board.shape(), last.nodes)
                           : search_deepest_first(automaton_for(board.shape(), kPathsForKept));
      nodes_ += last.nodes;
      generated += last.generated;
      widen(root);
    }
    return {true, *last.solution, Method::idastar, nodes_, Metric::stm, generated};
  }

 private:
  using Expander = PatternExpander<kTracks>;
  using Node = typename Expander::Node;
  using Stack = std::vector<Node>;

  static void widen(Node& node) {
    for (std::uint8_t& slack : node.slacks) slack += single_tile::kBoundStep;
  }

  static Node started(Node root, const DuplicatePathAutomaton& automaton) {
    root.state = automaton.start(to_cell(root.blank));
    return root;
  }

  // `nodes` are those of the last iteration.
  Searched search_in_order(Node root, Shape shape, std::uint64_t nodes) {
    automaton_ = &automaton_for(shape, nodes / kNodesPerPath);  // what this one is likely to repay
    root = started(root, *automaton_);
    const std::size_t subtrees = subtrees_after(nodes);
    return subtrees == 1 ? search(root, [] { return false; }) : search_in_parallel(root, subtrees);
  }

  // The same nodes in another order, as in A*: it goes on with the moves that the last iteration
  // ruled out, from those that seemed nearest to the goal. So the last iteration, which would be
  // the largest, mostly ends at once.
  Searched search_deepest_first(const DuplicatePathAutomaton& automaton) {
    const Stack roots = std::exchange(kept_, {});
    std::vector<std::uint32_t> order = shallowest_first(roots);
    kept_.reserve(std::min(kMostKept, kUsualGrowth * roots.size()));
    Searched outcome;
    BatchStack<Node, Expander::kBatch> stack;
    std::span<Node> children(stack.room(), stack.room());
    for (std::uint64_t batches = 0;; ++batches) {
      if (batches % kBatchesPerCheck == 0) deadline_.check(bound_, nodes_);
      for (; stack.below.size() + children.size() < Expander::kBatch && !order.empty();
           order.pop_back())
        stack.below.push_back(roots[order.back()]);
      const std::span batch = stack.next(children);
      if (batch.empty()) break;
      std::array<std::uint8_t, Expander::kBatch> ruled_out{};
      const auto [born, tried] = expander_.expand(batch, automaton, stack.room(), ruled_out.data());
      children = {stack.room(), born};
      outcome.add({{}, batch.size(), tried});
      for (std::size_t i = 0; i < batch.size() && kept_.size() < kMostKept; ++i) {
        if (ruled_out[i] == 0) continue;
        Node& node = kept_.emplace_back(batch[i]);
        node.state = DuplicatePathAutomaton::only(node.state, ruled_out[i]);
        widen(node);
      }
      if (take_solution(children, outcome)) return outcome;
    }
    if (kept_.size() == kMostKept) kept_ = Stack();
    return outcome;
  }

  // Their places, by counting.
  static std::vector<std::uint32_t> shallowest_first(const Stack& nodes) {
    std::array<std::uint32_t, MovePath::kCapacity + 1> ends{};
    for (const Node& node : nodes) ++ends[node.depth];
    std::partial_sum(ends.begin(), ends.end(), ends.begin());
    std::vector<std::uint32_t> places(nodes.size());
    for (std::uint32_t place = 0; const Node& node : nodes) places[--ends[node.depth]] = place++;
    return places;
  }

  // Whether the goal is among `children`. If so, only those above it are left.
  bool take_solution(std::span<Node>& children, Searched& outcome) const {
    const auto goal = std::find_if(children.rbegin(), children.rend(),
                                   [&](const Node& node) { return node.tiles == goal_.word; });
    if (goal == children.rend()) return false;
    outcome.solution = goal->path.first(goal->depth);
    children = {goal.base(), children.end()};
    return true;
  }

  // Writes the children of `nodes` in `room`, and returns those to put on `stack`.
  std::span<Node> expand(std::span<const Node> nodes, Node* room, Stack& stack,
                         Searched& outcome) const {
    const auto [kept, tried] = expander_.expand(nodes, *automaton_, room);
    outcome.add({{}, nodes.size(), tried});
    std::span children(room, kept);
    if (take_solution(children, outcome)) stack.clear();
    return children;
  }

  template <class Abandon>
  [[nodiscard]] Searched search(const Node& root, Abandon abandon) const {
    Searched outcome;
    BatchStack<Node, Expander::kBatch> stack;
    std::span<const Node> batch(&root, 1);
    for (std::uint64_t batches = 0; !batch.empty() && !abandon(); ++batches) {
      if (batches % kBatchesPerCheck == 0) deadline_.check(bound_, nodes_);
      batch = stack.next(expand(batch, stack.room(), stack.below, outcome));
    }
    return outcome;
  }

  Searched search_in_parallel(const Node& root, std::size_t subtrees) {
    Searched total;
    Stack roots{root};
    Stack room(4 * Expander::kBatch);
    while (!roots.empty() && roots.size() < subtrees) {
      const Stack layer = std::exchange(roots, {});
      for (std::size_t start = 0; start < layer.size(); start += Expander::kBatch) {
        const std::size_t count = std::min(layer.size() - start, Expander::kBatch);
        const std::span children =
            expand(std::span(layer).subspan(start, count), room.data(), roots, total);
        roots.insert(roots.end(), children.begin(), children.end());
      }
    }
    std::reverse(roots.begin(), roots.end());

    total.add(search_subtrees(machine_, roots.size(), [&](std::size_t index, const auto& abandon) {
      return search(roots[index], abandon);
    }));
    return total;
  }

  const Table& any_table_;
  Expander expander_;
  WordBoard goal_;
  Deadline deadline_;
  const Machine& machine_;
  Stack kept_;  // the nodes of which the last iteration ruled a move out, or none
  const DuplicatePathAutomaton* automaton_ = nullptr;
  int bound_ = 0;
  std::uint64_t nodes_ = 0;  // of the iterations that have ended
};

}  // namespace

Answer pattern_search(std::span<const Table> patterns, const Board& board, const Board& goal,
                      const SearchLimits& limits, const Machine& machine) {
  const std::vector<Symmetry> views = distinct_views(patterns, goal, limits.mirror);
#ifndef SLIDEDB_NO_FILES  // the split on demand has three patterns
  // Nodes are as small as can be, since every child copies one.
  const std::size_t tracks = views.size() * patterns.size();
  if (tracks <= 4)
    return PatternSearch<4>(patterns, goal, views, limits, machine)
        .solve(board, limits.any_shortest);
  if (tracks > 8)
    return PatternSearch<2 * kMaxPatterns>(patterns, goal, views, limits, machine)
        .solve(board, limits.any_shortest);
#endif
  return PatternSearch<8>(patterns, goal, views, limits, machine).solve(board, limits.any_shortest);
}

}  // namespace slidedb
