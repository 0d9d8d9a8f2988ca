#include "query/analysis/near_goal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "base/resources.hpp"
#include "query/sample/work.hpp"
#include "query/search/breadth_first.hpp"

namespace slidedb {
namespace {

// The layers grow ever more slowly, so the first of them tell how far memory will reach.
template <class AnyBoard>
void require_room_to_list(const Puzzle& puzzle, int deepest, double bytes_per_board) {
  constexpr std::uint64_t kEnoughToJudge = 20'000;
  constexpr double kMostBytes = 4e9;
  const auto layers = layers_around<AnyBoard>(puzzle, deepest, kEnoughToJudge);
  int reach = static_cast<int>(layers.size()) - 1;
  if (reach >= deepest) return;
  double layer = static_cast<double>(layers.back().size());
  const double growth = std::sqrt(layer / static_cast<double>(layers[reach - 2].size()));
  const double room = std::min<double>(kMostBytes, available_memory()) / bytes_per_board;
  for (double boards = 2 * layer; (boards += layer *= growth) < room;) ++reach;
  if (reach >= deepest) return;
  throw Error(
      ErrorKind::limit,
      fmt::format("the boards of {} can be listed only up to distance {}; give a range that "
                  "ends there, or draw a sample",
                  to_string(puzzle.shape()), reach));
}

// `as_board` and `as_key` make a Board of an AnyBoard, and of either one something to sort by.
template <class AnyBoard, class AsBoard, class AsKey>
void stream_layers(const Puzzle& puzzle, DistanceRange distances, const AsBoard& as_board,
                   const AsKey& as_key,
                   const std::function<void(std::span<const SolvedState>)>& take,
                   const Work& work) {
  constexpr std::size_t kInGroup = 4096;
  SharedProgress progress(work, "listing", 0);
  const auto layers = layers_around<AnyBoard>(puzzle, distances.most, ~std::uint64_t{0},
                                              [&] { progress.add(kBoardsPerLayerCheck); });
  for (int distance = distances.least; distance <= distances.most; ++distance) {
    std::vector<decltype(as_key(puzzle.goal))> nearer;
    for (std::size_t index = 0; distance > 0 && index < layers[distance - 1].size(); ++index)
      nearer.push_back(as_key(as_board(layers[distance - 1][index])));
    std::ranges::sort(nearer);
    std::vector<SolvedState> group;
    for (const AnyBoard& each : layers[distance]) {
      SolvedState& state = group.emplace_back(SolvedState{as_board(each), distance});
      for (const Push push : puzzle.legal_pushes(state.board)) {
        if (!std::ranges::binary_search(nearer, as_key(pushed(state.board, push)))) continue;
        state.next_move = push.move;
        state.next_tiles = push.tiles;
        break;
      }
      if (group.size() == kInGroup) take(std::exchange(group, {}));
      progress.add(1);
    }
    take(group);
  }
}

}  // namespace

void stream_near_goal(const Puzzle& puzzle, DistanceRange distances,
                      const std::function<void(std::span<const SolvedState>)>& take,
                      const Work& work) {
  const Shape shape = puzzle.shape();
  if (shape.fits_word()) {
    require_room_to_list<WordBoard>(puzzle, distances.most, 48);
    return stream_layers<WordBoard>(
        puzzle, distances, [&](WordBoard board) { return to_board(shape, board); },
        [](const Board& board) { return to_word_board(board).word; }, take, work);
  }
  require_room_to_list<Board>(puzzle, distances.most, 200 + 8 * shape.cells());
  stream_layers<Board>(
      puzzle, distances, std::identity(), [](const Board& board) { return board.tiles(); }, take,
      work);
}

}  // namespace slidedb
