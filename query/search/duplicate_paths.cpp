#include "query/search/duplicate_paths.hpp"

#include "query/search/breadth_first.hpp"

namespace slidedb {
namespace {

using State = DuplicatePathAutomaton::State;

// A path of which no part is a duplicate. Paths are numbered from 1, shortest first.
struct Path {
  WordBoard tiles;  // after it
  State parent = 0;
  State suffix = 0;  // the same without its first move
  DuplicatePathAutomaton::Transitions transitions{};
  Cell start{};
  std::uint8_t length = 0;
  bool needed = false;  // it is empty, or some duplicate begins with it
};

// Tries paths from every cell at once, shortest first, and extends only those that the automaton so
// far allows. It stops at the end of a length, as the next would about double it.
std::vector<Path> try_paths(Shape shape, std::uint64_t wanted) {
  std::vector<Path> paths(1);
  paths.reserve(wanted + wanted / 4);
  std::vector<Visited> seen;  // by start
  for (int cell = 0; cell < shape.cells(); ++cell) {
    const Board board = blank_first_goal(shape).swapped(Cell{}, to_cell(cell));
    paths.push_back({.tiles = to_word_board(board), .start = to_cell(cell), .needed = true});
    seen.emplace_back(board, Visited::Limits());
  }
  const MoveTable moves(shape);
  const auto extend = [&](State from, Cell blank, Move move, Cell next) {
    const Path path = paths[from];
    const State suffix =
        path.length == 0 ? 1 + number(next) : paths[path.suffix].transitions[number(move)];
    if (suffix == DuplicatePathAutomaton::kBarred) return;
    const Path longer{path.tiles.swapped(blank, next),           from, suffix, {}, path.start,
                      static_cast<std::uint8_t>(path.length + 1)};
    Visited& boards = seen[number(path.start)];
    boards.make_room(0);
    if (boards.improve(longer.tiles, longer.length, {move})) {
      paths[from].transitions[number(move)] = paths.size();
      paths.push_back(longer);
    } else {
      for (State prefix = from; !paths[prefix].needed; prefix = paths[prefix].parent)
        paths[prefix].needed = true;
    }
  };
  for (State next = 1;
       next < paths.size() && (paths.back().length < 2 || 2 * paths.size() < wanted);) {
    for (const std::size_t end = paths.size(); next < end; ++next) {
      const Cell blank = paths[next].tiles.blank();
      for (const Exit exit : moves.from(blank)) extend(next, blank, exit.move, exit.cell);
    }
  }
  return paths;
}

}  // namespace

// The state after a path is the longest end of it that is needed.
DuplicatePathAutomaton::DuplicatePathAutomaton(Shape shape, std::uint64_t paths)
    : transitions_(kMaxCells / 4) {
  const std::vector<Path> tried = try_paths(shape, paths);
  std::vector<State> states(tried.size(), kBarred);
  for (std::size_t index = 1; index < tried.size(); ++index) {
    const Path& path = tried[index];
    states[index] = path.needed ? transitions_.size() << 4 : states[path.suffix];
    if (!path.needed) continue;
    transitions_.push_back(path.transitions);
    for (int move = 0; move < 4; ++move)
      states[index] |= (path.transitions[move] != kBarred ? 1U : 0U) << move;
  }
  for (int cell = 0; cell < shape.cells(); ++cell) transitions_[cell / 4][cell % 4] = 1 + cell;
  for (Transitions& transitions : transitions_) {
    for (State& next : transitions) next = states[next];
  }
}

}  // namespace slidedb
