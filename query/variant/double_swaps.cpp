#include "query/variant/double_swaps.hpp"

#include <algorithm>
#include <numeric>
#include <queue>

#include "query/variant/blocks.hpp"
#include "schema/puzzle/boards.hpp"

namespace slidedb::variants {

DoubleSwaps::DoubleSwaps(Shape shape, Cell start, std::vector<Cell> cells,
                         const std::vector<Moves>& loops)
    : cells_(std::move(cells)) {
  const std::size_t size = cells_.size();
  for (const Moves& loop : loops) {
    for (const Moves& moves : {loop, undone(loop)}) {
      Kinds board(shape.cells(), kWall);
      board[number(start)] = 0;
      for (std::size_t place = 0; place < size; ++place) board[number(cells_[place])] = place + 1;
      slide(shape, board, moves);
      loops_.push_back({moves, std::vector<int>(size)});
      for (std::size_t place = 0; place < size; ++place)
        loops_.back().to[board[number(cells_[place])] - 1] = place;
    }
  }
  find_swap();
  nearer_.resize(size * size * size * size, -1);
  nearer_[number_of(swapped_)] = 0;
  for (std::queue<Pairs> queue({swapped_}); !queue.empty(); queue.pop()) {
    for (int loop = 0; loop < std::ssize(loops_); ++loop) {
      const Pairs next = loops_[loop].after(queue.front());
      if (nearer_[number_of(next)] >= 0) continue;
      nearer_[number_of(next)] = static_cast<std::int8_t>(loop ^ 1);
      queue.push(next);
    }
  }
}

DoubleSwaps::Pairs DoubleSwaps::Run::after(Pairs pairs) const {
  for (int& place : pairs) place = to[place];
  return pairs;
}

// The same however the pairs are written.
std::size_t DoubleSwaps::number_of(Pairs pairs) const {
  const std::size_t size = cells_.size();
  const auto of_pair = [&](int a, int b) { return std::min(a, b) * size + std::max(a, b); };
  const std::size_t first = of_pair(pairs[0], pairs[1]);
  const std::size_t second = of_pair(pairs[2], pairs[3]);
  return std::min(first, second) * size * size + std::max(first, second);
}

// The commutator of two loops will do, or else a run of six.
void DoubleSwaps::find_swap() {
  Run none{{}, std::vector<int>(cells_.size())};
  std::iota(none.to.begin(), none.to.end(), 0);
  for (std::queue<Run> queue({none});; queue.pop()) {
    const Run& run = queue.front();
    std::vector<int> moved;
    for (int place = 0; place < std::ssize(cells_); ++place) {
      if (run.to[place] > place) moved.insert(moved.end(), {place, run.to[place]});
      if (run.to[run.to[place]] != place) moved.resize(swapped_.size() + 1);
    }
    if (moved.size() == swapped_.size()) {
      std::ranges::copy(moved, swapped_.begin());
      swap_ = run.moves;
      return;
    }
    for (const Run& loop : loops_) {
      Run longer = run;
      longer.moves.insert(longer.moves.end(), loop.moves.begin(), loop.moves.end());
      for (int& place : longer.to) place = loop.to[place];
      queue.push(std::move(longer));
    }
  }
}

Moves DoubleSwaps::moves_for(const std::array<Cell, 4>& pairs) const {
  Pairs places{};
  std::transform(pairs.begin(), pairs.end(), places.begin(),
                 [&](Cell cell) { return std::ranges::find(cells_, cell) - cells_.begin(); });
  Moves moves;
  while (number_of(places) != number_of(swapped_)) {
    const Run& loop = loops_.at(nearer_[number_of(places)]);
    moves.insert(moves.end(), loop.moves.begin(), loop.moves.end());
    places = loop.after(places);
  }
  const Moves back = undone(moves);
  moves.insert(moves.end(), swap_.begin(), swap_.end());
  moves.insert(moves.end(), back.begin(), back.end());
  return moves;
}

}  // namespace slidedb::variants
