// A block grows from its shortest cycle by *ears*: paths that leave what is there and join it again
// elsewhere. They are filled and closed in the opposite order.
//
// Invariant: the open cells are biconnected. So the blank can always get round a tile, and any tile
// can be brought anywhere.
#include "query/variant/ear_by_ear.hpp"

#include <algorithm>
#include <set>

#include "query/variant/blocks.hpp"
#include "query/variant/double_swaps.hpp"
#include "schema/puzzle/boards.hpp"
#include "schema/puzzle/metric.hpp"

namespace slidedb::variants {
namespace {

using Path = std::vector<Cell>;  // each beside the one before

Moves moves_along(Shape shape, const Path& path) {
  Moves moves;
  for (std::size_t index = 1; index < path.size(); ++index) {
    moves.push_back(*std::ranges::find_if(kMoves, [&](Move move) {
      return shape.has_neighbour(path[index - 1], move) &&
             shape.neighbour(path[index - 1], move) == path[index];
    }));
  }
  return moves;
}

Path reversed(const Path& path) { return {path.rbegin(), path.rend()}; }
std::span<const Cell> inside_of(const Path& ear) { return {ear.data() + 1, ear.size() - 2}; }
auto is(Cell wanted) {
  return [wanted](Cell cell) { return cell == wanted; };
}

// Some cells, and the shortest ways through them.
class Region {
 public:
  explicit Region(Shape shape) : steps_(shape), has_(shape.cells()), marks_(shape.cells()) {}

  [[nodiscard]] bool has(Cell cell) const { return has_[number(cell)]; }
  void set(std::span<const Cell> cells, bool value) {
    for (const Cell cell : cells) has_[number(cell)] = value;
  }
  [[nodiscard]] std::span<const Exit> around(Cell cell) const { return steps_.from(cell); }

  // To the nearest cell that is_end(), and never through `avoided`. Empty if there is none.
  template <class IsEnd>
  Path route(Cell from, const IsEnd& is_end, std::optional<Cell> avoided = std::nullopt) {
    ++routes_;
    if (avoided) marks_[number(*avoided)].route = routes_;
    marks_[number(from)] = {routes_, from, 0};
    Path queue{from};
    for (std::size_t index = 0; index < queue.size(); ++index) {
      const Cell cell = queue[index];
      if (is_end(cell)) return path_to(cell);
      for (const Exit exit : around(cell)) {
        Mark& mark = marks_[number(exit.cell)];
        if (!has(exit.cell) || mark.route == routes_) continue;
        mark = {routes_, cell, marks_[number(cell)].steps + 1};
        queue.push_back(exit.cell);
      }
    }
    return {};
  }

  // By cell; -1 outside.
  std::vector<int> steps_to(Cell target) {
    std::vector<int> steps(has_.size(), -1);
    route(target, [&](Cell cell) {
      steps[number(cell)] = marks_[number(cell)].steps;
      return false;
    });
    return steps;
  }

 private:
  // What the last route to reach a cell left there.
  struct Mark {
    int route = 0;
    Cell before{};
    int steps = 0;
  };

  [[nodiscard]] Path path_to(Cell cell) const {
    Path path(marks_[number(cell)].steps + 1);
    for (auto place = path.rbegin(); place != path.rend(); cell = marks_[number(cell)].before)
      *place++ = cell;
    return path;
  }

  MoveTable steps_;
  std::vector<bool> has_;
  std::vector<Mark> marks_;
  int routes_ = 0;
};

// Each cell once. Of equals, the one that comes first in `cells`.
Path shortest_cycle(Region& block, const std::vector<Cell>& cells) {
  constexpr std::size_t kSquare = 4;
  Path best;
  for (const Cell cell : cells) {
    for (const Exit first : block.around(cell)) {
      if (!block.has(first.cell)) continue;
      const auto closes = [&](Cell last) {
        return last != first.cell && std::ranges::count(block.around(cell), last, &Exit::cell) > 0;
      };
      Path cycle = block.route(first.cell, closes, cell);
      cycle.push_back(cell);
      if (best.empty() || cycle.size() < best.size()) best = cycle;
      if (best.size() == kSquare) return best;
    }
  }
  return best;
}

// Each ear has the two cells that it joins as its ends. Those earlier in `cells` are taken sooner.
std::vector<Path> ears_around(const Path& cycle, Region rest, const std::vector<Cell>& cells) {
  const Region block = rest;
  rest.set(cycle, false);
  const auto joint = [&](Cell cell, Cell but) -> std::optional<Cell> {
    for (const Exit exit : rest.around(cell)) {
      if (exit.cell != but && block.has(exit.cell) && !rest.has(exit.cell)) return exit.cell;
    }
    return std::nullopt;
  };
  std::vector<Path> ears;
  for (;;) {
    const auto first =
        std::ranges::find_if(cells, [&](Cell cell) { return rest.has(cell) && joint(cell, cell); });
    if (first == cells.end()) return ears;
    const Cell start = *joint(*first, *first);
    Path ear = rest.route(*first, [&](Cell cell) { return joint(cell, start).has_value(); });
    ear.push_back(*joint(ear.back(), start));
    ear.insert(ear.begin(), start);
    rest.set(inside_of(ear), false);
    ears.push_back(std::move(ear));
  }
}

// Puts the tiles of one block in order. The blank starts and ends at its entry.
class BlockSolver {
 public:
  BlockSolver(Shape shape, const Block& block, Kinds board, Kinds goal)
      : shape_(shape),
        board_(std::move(board)),
        goal_(std::move(goal)),
        blank_(block.entry),
        open_(shape) {
    std::vector<Cell> cells = block.cells;
    cells.insert(cells.begin(), block.entry);
    open_.set(cells, true);
    // Free cells are closed last, by when they need no filling.
    std::stable_partition(cells.begin() + 1, cells.end(),
                          [&](Cell cell) { return goal_[number(cell)] == kFree; });
    cycle_ = shortest_cycle(open_, cells);
    ears_ = ears_around(cycle_, open_, cells);
    const auto on_cycle = [&](Cell cell) { return std::ranges::count(cycle_, cell) > 0; };
    const Path way_in = open_.route(blank_, on_cycle);
    slide(shape_, goal_, moves_along(shape_, way_in));
    way_out_ = reversed(way_in);
  }

  std::optional<Moves> solve() {
    if (!ears_.empty() && !is_square() &&
        cycle_.size() + ears_.front().size() > DoubleSwaps::kMostCells)
      return std::nullopt;
    // Which of two alike tiles goes where decides the parity. That is left to the last two.
    std::optional<BlockSolver> other_way;
    if (const std::size_t last = ears_with_last_alike(); !ears_.empty()) {
      while (ears_.size() > last) close_ear();
      const std::pair<Cell, Cell> alike = tell_apart();
      other_way = *this;
      std::swap(other_way->board_[number(alike.first)], other_way->board_[number(alike.second)]);
    }
    std::optional<Moves> moves = finish();
    return moves ? moves : other_way.value().finish();
  }

 private:
  [[nodiscard]] bool is_square() const { return cycle_.size() == 4; }
  [[nodiscard]] bool is_right(std::span<const Cell> cells) const {
    return std::ranges::all_of(
        cells, [&](Cell cell) { return board_[number(cell)] == goal_[number(cell)]; });
  }

  void follow(const Path& path) {
    for (const Move move : moves_along(shape_, path)) play(move);
  }
  void play(Move move) {
    const Cell next = shape_.neighbour(blank_, move);
    std::swap(board_[number(blank_)], board_[number(next)]);
    blank_ = next;
    moves_.push_back(move);
  }
  void walk(Cell to, std::optional<Cell> avoided = std::nullopt) {
    follow(open_.route(blank_, is(to), avoided));
  }

  // Of the steps that lead there, it takes the one that the blank can prepare soonest.
  void bring(Cell tile, Cell target) {
    const std::vector<int> steps = open_.steps_to(target);
    while (tile != target) {
      const auto leads_on = [&](Cell cell) {
        return steps[number(cell)] < steps[number(tile)] && steps_between(shape_, cell, tile) == 1;
      };
      follow(open_.route(blank_, leads_on, tile));
      const Cell next = blank_;
      follow({next, std::exchange(tile, next)});
    }
  }

  // The way to the nearest open cell whose tile `home` wants; empty if there is none.
  Path tile_for(Cell home, Cell from) {
    return open_.route(from,
                       [&](Cell cell) { return board_[number(cell)] == goal_[number(home)]; });
  }

  void close_ear() {
    const Path ear = ears_.back();
    ears_.pop_back();
    const std::span<const Cell> inside = inside_of(ear);
    follow(open_.route(blank_, [&](Cell cell) { return std::ranges::count(inside, cell) == 0; }));
    if (inside.size() == 1) bring(tile_for(inside[0], inside[0]).back(), inside[0]);
    open_.set(inside, false);
    if (is_right(inside)) return;
    for (auto home = inside.rbegin(); home != inside.rend(); ++home)
      load(ear, *home, home != inside.rbegin());
  }

  // An ear is a conveyor: when the blank goes through it backwards, a tile enters at its front, and
  // one leaves at its back. So a tile that is inside too soon is run out, and the rest run back.
  void load(const Path& ear, Cell home, bool keep_the_rest) {
    int turns = 0;
    for (; tile_for(home, ear.front()).empty(); ++turns) {
      walk(ear.back());
      follow(reversed(ear));
    }
    Cell tile = tile_for(home, ear.front()).back();
    if (turns > 0 && keep_the_rest) {
      const auto is_aside = [&](Cell cell) { return cell != ear.front() && cell != ear.back(); };
      const Cell aside = open_.route(tile, is_aside).back();
      bring(std::exchange(tile, aside), aside);
      for (; turns > 0; --turns) {
        walk(ear.front(), tile);
        follow(ear);
      }
    }
    bring(tile, ear.front());
    walk(ear.back(), ear.front());
    follow(reversed(ear));
  }

  // The fewest ears that, with the cycle, want two alike tiles; and never less than the last step
  // needs.
  [[nodiscard]] std::size_t ears_with_last_alike() const {
    std::multiset<int> wanted;
    const auto repeats = [&](Cell cell) {
      return wanted.count(*wanted.insert(goal_[number(cell)])) > 1;
    };
    std::size_t ears = 0;
    for (bool found = std::ranges::any_of(cycle_, repeats); !found && ears < ears_.size(); ++ears)
      found = std::ranges::any_of(inside_of(ears_[ears]), repeats);
    return std::max<std::size_t>(ears, is_square() ? 0 : 1);
  }

  // Gives each open tile a kind of its own. Returns where two stand that were alike, if any were.
  std::pair<Cell, Cell> tell_apart() {
    const auto in_order = [&](const Kinds& kinds) {
      std::vector<std::pair<int, Cell>> tiles;
      for (int cell = 0; cell < shape_.cells(); ++cell) {
        if (open_.has(to_cell(cell)) && kinds[cell] != 0)
          tiles.emplace_back(kinds[cell], to_cell(cell));
      }
      std::sort(tiles.begin(), tiles.end());
      return tiles;
    };
    const auto tiles = in_order(board_);
    const auto homes = in_order(goal_);
    std::pair<Cell, Cell> alike;
    for (int index = 0; index < std::ssize(tiles); ++index) {
      board_[number(tiles[index].second)] = goal_[number(homes[index].second)] = index + 1;
      if (index > 0 && tiles[index].first == tiles[index - 1].first)
        alike = {tiles[index].second, tiles[index - 1].second};
    }
    return alike;
  }

  // Empty if the parity is wrong.
  std::optional<Moves> finish() {
    const Path first_ear = is_square() || ears_.empty() ? Path() : ears_.front();
    while (!ears_.empty()) close_ear();
    walk(way_out_.front());
    if (!turn_cycle() && (first_ear.empty() || !reorder_cycle(first_ear))) return std::nullopt;
    follow(way_out_);
    return moves_;
  }

  // From `start`, once round, and back to it.
  [[nodiscard]] Path loop_from(Cell start) const {
    Path loop = cycle_;
    std::rotate(loop.begin(), std::ranges::find(loop, start), loop.end());
    loop.push_back(start);
    return loop;
  }

  // By the shorter way round, if any turn makes it right.
  bool turn_cycle() {
    const Path loop = loop_from(blank_);
    const Block ring{blank_, {loop.begin() + 1, loop.end() - 1}};
    const Kinds wanted = ring.read(goal_);
    Kinds onward = ring.read(board_);
    Kinds back = onward;
    for (std::size_t turns = 0; turns < wanted.size(); ++turns) {
      if (onward == wanted || back == wanted) {
        for (; turns > 0; --turns) follow(onward == wanted ? loop : reversed(loop));
        return true;
      }
      std::rotate(onward.begin(), onward.begin() + 1, onward.end());
      std::rotate(back.begin(), back.end() - 1, back.end());
    }
    return false;
  }

  // Each swap on the cycle also swaps two tiles of the ear, so an even number leaves those right.
  bool reorder_cycle(const Path& ear) {
    const Path way = open_.route(blank_, is(ear.front()));
    follow(way);
    slide(shape_, goal_, moves_along(shape_, way));
    const Path round = loop_from(blank_);
    std::vector<Moves> loops{moves_along(shape_, round)};
    for (Path arc : {round, reversed(round)}) {
      arc.erase(std::ranges::find(arc, ear.back()), arc.end());
      arc.insert(arc.end(), ear.rbegin(), ear.rend());
      loops.push_back(moves_along(shape_, arc));
    }
    std::vector<Cell> cells(round.begin() + 1, round.end() - 1);
    cells.insert(cells.end(), ear.begin() + 1, ear.end() - 1);
    const DoubleSwaps swaps(shape_, blank_, cells, loops);
    for (const Cell home : inside_of(round)) {
      const Cell tile = tile_for(home, home).back();
      if (tile == home) continue;
      for (const Move move : swaps.moves_for({home, tile, ear[1], ear[2]})) play(move);
    }
    follow(reversed(way));
    return is_right(inside_of(ear));
  }

  Shape shape_;
  Kinds board_;
  Kinds goal_;  // with the blank on the cycle
  Cell blank_;
  Region open_;
  Path cycle_;
  std::vector<Path> ears_;  // those that are still open
  Path way_out_;            // from the blank's cell in `goal_` to the entry
  Moves moves_;
};

}  // namespace

std::optional<Moves> solve_ear_by_ear(const Board& board, const Variant& variant) {
  const Shape shape = board.shape();
  Kinds now = variant.kinds_of(board);
  const Blocks from_start(variant, board.blank());
  const Kinds form = from_start.normal_form(now);
  const std::vector<Cell> ends = variant.blank_ends();
  const Cell end = *std::find_if(ends.rbegin(), ends.rend(), [&](Cell cell) {
    return from_start.reaches(cell) &&
           from_start.normal_form(from_start.goal_at_root(cell)) == form;
  });

  Moves all;
  const auto play = [&](const Moves& moves) {
    slide(shape, now, moves);
    for (const Move move : moves) {
      const bool undoes = !all.empty() && all.back() == opposite(move);
      undoes ? all.pop_back() : all.push_back(move);
    }
  };
  play(from_start.way_to(end));
  const Blocks blocks(variant, end);
  const Kinds goal = goal_with_blank(variant, end);
  for (const Block& block : blocks.all()) {
    if (block.read(now) == block.read(goal)) continue;
    const Moves way = blocks.way_to(block.entry);
    play(way);
    Kinds wanted = now;
    block.write(block.read(goal), wanted);
    const std::optional<Moves> moves = BlockSolver(shape, block, now, wanted).solve();
    if (!moves) return std::nullopt;
    play(*moves);
    play(undone(way));
  }
  return all;
}

}  // namespace slidedb::variants
