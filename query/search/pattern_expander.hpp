// Expands boards for IDA* on pattern databases, many at a time.
//
// A move changes the distance of one pattern, by one, and the stored bit says which way. So a node
// carries each pattern's position and distance, and a child costs one bit. That bit is almost
// never in cache. The expander therefore works in stages over a batch of nodes: it asks for every
// child's bit before it looks at any, and the waits overlap.
//
// If a symmetry of the board keeps the goal's blank in place, the tables are read through it too,
// as a second *view*. The view with the higher estimate is read first, and the other only for the
// children that it does not rule out.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <span>
#include <vector>

#include "query/heuristics/pattern_sums.hpp"
#include "query/search/duplicate_paths.hpp"
#include "schema/index/split.hpp"
#include "schema/puzzle/metric.hpp"
#include "schema/table/table.hpp"

namespace slidedb {

// Up to kCapacity moves, 2 bits each. Only `MovePath{}` is empty, so that lists of them are made
// at no cost.
class MovePath {
 public:
  static constexpr int kCapacity = 160;

  void set(unsigned index, Move move) {
    words_[index / 32] |= static_cast<std::uint64_t>(move) << (index % 32 * 2);
  }
  [[nodiscard]] Moves first(int count) const {
    Moves moves(count);
    for (int i = 0; i < count; ++i) moves[i] = kMoves[words_[i / 32] >> (i % 32 * 2) & 3];
    return moves;
  }

 private:
  std::array<std::uint64_t, kCapacity / 32> words_;
};

// One or two.
[[nodiscard]] inline std::vector<Symmetry> distinct_views(std::span<const Table> patterns,
                                                          const Board& goal, bool mirror) {
  const auto split_in = [&](const Symmetry& view) {
    std::array<std::uint32_t, kMaxPatterns> sets{};
    for (std::size_t index = 0; index < patterns.size(); ++index)
      sets[index] = tiles_followed(patterns[index], view);
    return sets;
  };
  const std::vector<Symmetry> all = Symmetry::all(goal, patterns.front().space.goal(), mirror);
  // The last of several is the least like the first.
  if (std::ranges::is_permutation(split_in(all.front()), split_in(all.back())))
    return {all.front()};
  return {all.front(), all.back()};
}

// A node has room for kTracks patterns in all its views together.
template <int kTracks>
class PatternExpander {
 public:
  static constexpr std::size_t kBatch = 64;
  static constexpr unsigned kViews = 2;

  // Where one pattern stands in its table.
  struct alignas(8) Track {
    PatternSteps::State state;
    std::uint16_t distance;
  };

  struct Node {
    std::array<Track, kTracks> tracks;  // by view, then pattern
    MovePath path;
    std::uint64_t tiles;                      // a WordBoard, which an array of nodes need not clear
    DuplicatePathAutomaton::State state;      // whose open moves are the ones to try
    std::array<std::uint8_t, kViews> slacks;  // the bound, less the depth and the view's estimate
    std::uint8_t blank;
    std::uint8_t depth;
  };

  PatternExpander(std::span<const Table> patterns, Shape shape, std::vector<Symmetry> views,
                  const Machine& machine)
      : patterns_(patterns), symmetries_(std::move(views)) {
    const MoveTable moves(shape);
    for (unsigned view = 0; view < symmetries_.size(); ++view) {
      const Symmetry& symmetry = symmetries_[view];
      for (int cell = 0; cell < shape.cells(); ++cell) {
        for (const Exit exit : moves.from(to_cell(cell))) {
          const Cell from = exit.cell;
          steps_[step_number(cell, exit.move, view)] = {
              as_nibble(1, number(from)) | as_nibble(1, cell),
              static_cast<std::uint8_t>(4 * number(from)),
              patterns.front().steps(machine).border(symmetry.inner(from),
                                                     symmetry.inner(to_cell(cell)))};
        }
      }
      for (unsigned track = view * patterns_.size(); const Table& table : patterns) {
        const std::uint8_t* const whole = table.bits->expect_search();
        // One copy of them takes less of the cache.
        const PatternSteps& steps =
            std::ranges::find(patterns, table.space.layout().tiles(), [](const Table& other) {
              return other.space.layout().tiles();
            })->steps(machine);
        for (int label = 0; label < table.space.layout().tiles(); ++label) {
          followers_[number(symmetry.outer(table.space.tile_of(label))) * kViews + view] = {
              &steps, table.bits.get(), whole, track};
        }
        ++track;
      }
    }
  }

  // It lacks its state, and comes with the least bound that its estimates allow. That is the bound
  // of PatternSums for two views; it is added up here because the node needs each pattern's place
  // as well.
  [[nodiscard]] std::pair<Node, int> root(const Board& board) const {
    Node node{};
    node.tiles = to_word_board(board).word;
    node.blank = number(board.blank());
    std::array<int, kViews> estimates{};
    for (unsigned view = 0; view < symmetries_.size(); ++view) {
      for (unsigned track = view * patterns_.size(); const Table& table : patterns_) {
        const Position at = table.space.position(symmetries_[view].inner(board));
        Track& own = node.tracks[track++];
        own.state = PatternSteps::state(table.space, at);
        own.distance = table.distance(at);
        estimates[view] += own.distance;
      }
    }
    const int bound = std::ranges::max(estimates);
    for (unsigned view = 0; view < kViews; ++view) node.slacks[view] = bound - estimates[view];
    return {node, bound};
  }

  struct Counts {
    std::size_t kept;
    std::size_t tried;
  };
  // Writes at `children` those of up to kBatch `nodes` that stay within the bound: node by node,
  // and for each node the last Move first. There must be room for four a node. Unless `ruled_out`
  // is null, it marks there each node's other moves, a bit each.
  Counts expand(std::span<const Node> nodes, const DuplicatePathAutomaton& automaton,
                Node* children, std::uint8_t* ruled_out = nullptr) const {
    Probes first;
    list_moves(nodes, automaton, first);
    read(nodes.data(), first);
    const bool twice = symmetries_.size() == kViews;
    Probes second;
    second.count = twice ? first.passed_count : 0;
    for (std::size_t i = 0; i < second.count; ++i) second.moves[i] = first.passed[i]->move ^ 1;
    read(nodes.data(), second);

    const Probes& last = twice ? second : first;
    if (ruled_out != nullptr) {
      const auto flip = [&](unsigned move) { ruled_out[move / kSteps] ^= 1 << move / kViews % 4; };
      for (std::size_t i = 0; i < first.count; ++i) flip(first.moves[i]);
      for (std::size_t i = 0; i < last.passed_count; ++i) flip(last.passed[i]->move);
    }
    for (std::size_t i = 0, count = last.passed_count; i < count; ++i) {
      const Probe& probe = *last.passed[i];
      const unsigned move = probe.move;
      const Node& parent = nodes[move / kSteps];
      const Step step = steps_[move % kSteps];
      const auto direction = static_cast<Move>(move / kViews % 4);
      Node& child = children[i] = parent;
      child.tiles = parent.tiles ^ (parent.tiles >> step.tile_shift & 15) * step.both_nibbles;
      child.state = automaton.transitions(parent.state)[number(direction)];
      child.path.set(parent.depth, direction);
      child.blank = step.tile_shift / 4;
      child.depth = parent.depth + 1;
      take_probe(probe, child);
      if (twice) take_probe(*first.passed[&probe - second.all.data()], child);
    }
    return {last.passed_count, first.count};
  }

 private:
  static constexpr unsigned kSteps = kMaxCells * 4 * kViews;
  static constexpr unsigned step_number(int blank, Move move, unsigned view) {
    return (blank * 4 + number(move)) * kViews + view;
  }

  // A tile's move between two cells.
  struct Step {
    std::uint64_t both_nibbles;
    std::uint8_t tile_shift;
    PatternSteps::Border border;  // in the view's terms
  };
  // The pattern that follows a tile, in one view.
  struct Follower {
    const PatternSteps* steps;
    const Bits* bits;
    const std::uint8_t* whole;  // or null
    std::size_t track;
  };

  // A move, read in one view, and what it has made of the pattern that follows its tile.
  struct Probe {
    Track track;
    const Follower* follower;
    const std::atomic<PatternSteps::Exit>* exit;
    const std::uint8_t* byte;
    std::int16_t slack;
    std::uint16_t move;
    std::uint8_t bit;
  };
  template <class Item>
  using List = std::array<Item, 4 * kBatch>;
  struct Probes {
    std::size_t count;
    List<std::uint16_t> moves;  // kSteps times the node's place, plus the step's number
    List<Probe> all;
    std::size_t passed_count;
    List<const Probe*> passed;  // those that stay within the bound
  };

  // For each set of moves, a bit each: what they add to a step's number, the last Move first.
  struct MoveList {
    std::array<std::uint16_t, 4> moves;
    std::size_t count;
  };
  static constexpr auto kMoveLists = [] {
    std::array<MoveList, 16> lists{};
    for (unsigned open = 0; open < lists.size(); ++open) {
      for (int move = 3; move >= 0; --move) {
        if ((open >> move & 1) != 0) lists[open].moves[lists[open].count++] = move * kViews;
      }
    }
    return lists;
  }();

  // Lists are filled without branches: an item is written, and counted only if it belongs.
  static void list_moves(std::span<const Node> nodes, const DuplicatePathAutomaton& automaton,
                         Probes& probes) {
    std::size_t count = 0;
    for (unsigned place = 0; const Node& node : nodes) {
      __builtin_prefetch(&automaton.transitions(node.state));
      const MoveList& list = kMoveLists[DuplicatePathAutomaton::open_moves(node.state)];
      const std::uint64_t first =
          place++ * kSteps +
          step_number(node.blank, Move{}, node.slacks[1] < node.slacks[0] ? 1 : 0);
      const std::uint64_t four =
          std::bit_cast<std::uint64_t>(list.moves) + first * 0x0001000100010001;
      std::memcpy(&probes.moves[count], &four, sizeof four);
      count += list.count;
    }
    probes.count = count;
  }

  // Each loop misses the cache once a turn, and is short enough for many turns to overlap.
  void read(const Node* nodes, Probes& probes) const {
    const std::span all = std::span(probes.all).first(probes.count);
    for (const std::uint16_t* moves = probes.moves.data(); Probe & probe : all) {
      const std::size_t move = *moves++;
      const Node& node = nodes[move / kSteps];
      const Step& step = steps_[move % kSteps];
      const Follower& follower =
          followers_[(node.tiles >> step.tile_shift & 15) * kViews + move % kViews];
      const Track& track = node.tracks[follower.track];
      __builtin_prefetch(probe.exit = &follower.steps->slot(track.state, step.border));
      probe.track = track;
      probe.follower = &follower;
      probe.slack = node.slacks[move % kViews];
      probe.move = move;
    }
    for (Probe& probe : all) {
      const Follower& follower = *probe.follower;
      const PatternSteps& steps = *follower.steps;
      const PatternSteps::State state =
          steps.after(probe.track.state, steps.exit(probe.track.state, *probe.exit));
      const Rank rank = steps.rank(state);
      __builtin_prefetch(probe.byte = follower.bits->byte_of(rank, follower.whole), 0, 2);
      probe.bit = number(rank) % 8;
      probe.track.state = state;
    }
    std::size_t passed = 0;
    for (Probe& probe : all) {
      const int before = probe.track.distance;
      const int after = single_tile::neighbour_distance(before, *probe.byte >> probe.bit & 1);
      const int slack = probe.slack - 1 - (after - before);
      probe.track.distance = after;
      probe.slack = slack;
      probes.passed[passed] = &probe;
      passed += (slack | after) >= 0 ? 1 : 0;  // only wrong bits lead below distance 0
    }
    probes.passed_count = passed;
  }

  static void take_probe(const Probe& probe, Node& child) {
    child.tracks[probe.follower->track] = probe.track;
    child.slacks[probe.move % kViews] = probe.slack;
  }

  std::span<const Table> patterns_;
  std::vector<Symmetry> symmetries_;                      // one for each view
  std::array<Follower, kMaxCells * kViews> followers_{};  // by tile, then view
  std::array<Step, kSteps> steps_{};
};

}  // namespace slidedb
