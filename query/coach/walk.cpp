#include "query/coach/walk.hpp"

#include <fmt/format.h>

#include "schema/puzzle/boards.hpp"
#include "slidedb/coach.hpp"

namespace slidedb {

Walk::Walk(const Board& start, const Puzzle& puzzle, const std::vector<Push>& pushes, int most_kept)
    : end(start), path{start} {
  for (; played < std::ssize(pushes) && puzzle.can_push(end, pushes[played]); ++played) {
    end = pushed(end, pushes[played]);
    if (played < most_kept) path.push_back(end);
  }
  legal = played == std::ssize(pushes);
}

Board apply_moves(const Board& board, const Moves& moves) {
  return apply_moves(board, board, moves);
}

Board apply_moves(const Board& board, const Puzzle& puzzle, const Moves& moves) {
  const Walk walk(board, puzzle, pushes_of(moves, Metric::stm));
  if (walk.legal) return walk.end;
  throw Error(
      ErrorKind::bad_input,
      fmt::format("move {} ({}) is illegal on {}: {}", walk.played + 1, letter(moves[walk.played]),
                  to_string(walk.end, puzzle),
                  walk.end.can_move(moves[walk.played]) ? "a wall is in the way"
                                                        : "the blank would leave the board"));
}

Moves reversed(const Moves& moves) { return undone(moves); }

}  // namespace slidedb
