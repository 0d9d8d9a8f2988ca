#include "tests/support/plain_bfs.hpp"

#include <queue>
#include <string_view>

namespace slidedb::testing {

std::optional<std::string> plain_move(const std::string& board, int columns, char move) {
  const int rows = static_cast<int>(board.size()) / columns;
  const int blank = static_cast<int>(board.find('0'));
  const int row = blank / columns + (move == 'D' ? 1 : 0) - (move == 'U' ? 1 : 0);
  const int column = blank % columns + (move == 'R' ? 1 : 0) - (move == 'L' ? 1 : 0);
  if (row < 0 || row >= rows || column < 0 || column >= columns) return std::nullopt;
  std::string next = board;
  std::swap(next[blank], next[row * columns + column]);
  return next;
}

PlainDistances plain_bfs(const std::string& goal, int columns) {
  PlainDistances distances{{goal, 0}};
  std::queue<std::pair<std::string, int>> queue;
  for (queue.emplace(goal, 0); !queue.empty(); queue.pop()) {
    const auto& [board, distance] = queue.front();
    for (const char move : std::string_view("UDLR")) {
      const auto next = plain_move(board, columns, move);
      if (next && distances.try_emplace(*next, distance + 1).second) {
        queue.emplace(*next, distance + 1);
      }
    }
  }
  return distances;
}

std::string plain_solution(const PlainDistances& distances, std::string board, int columns) {
  std::string moves;
  for (int distance = distances.at(board); distance > 0; --distance) {
    for (const char move : std::string_view("UDLR")) {
      const auto next = plain_move(board, columns, move);
      if (!next || distances.at(*next) != distance - 1) continue;
      moves += move;
      board = *next;
      break;
    }
  }
  return moves;
}

}  // namespace slidedb::testing
