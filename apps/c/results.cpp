#include "apps/c/results.hpp"

namespace slidedb::c {

OwnedSolution::OwnedSolution(const Request& request, const Problem& problem, const Moves& found,
                             Bounds bounds)
    : moves_(moves_text(problem.board, problem.puzzle, found, request.style)),
      reason_(bounds.upper < 0 ? request.why_unsolvable(problem.board, problem.puzzle) : "") {
  for (const Tile tile : tiles_moved(problem.board, found))
    tiles_.push_back(number_of(tile, problem.puzzle));
  distance = distance_of(bounds);
  lower_bound = bounds.lower;
  length = bounds.upper;
  tile_count = static_cast<std::int32_t>(tiles_.size());
  tiles = tiles_.data();
  moves = moves_.c_str();
  reason = reason_.c_str();
}

OwnedHints::OwnedHints(const Request& request, const Problem& problem, const Hint& hint)
    : solution_(request, problem, hint.solution, hint.distance), moves_(hint.options.size()) {
  for (const RatedMove& option : hint.options) {
    OwnedMove& own = moves_[options_.size()];
    own.text =
        moves_text(problem.board, problem.puzzle, Moves(option.tiles, option.move), request.style);
    own.distance = distance_of(option.distance);
    own.lower_bound = option.distance.lower;
    own.upper_bound = option.distance.upper;
    own.tile = number_of(option.tile, problem.puzzle);
    own.tile_count = option.tiles;
    own.best = option.best ? 1 : 0;
    own.move = own.text.c_str();
    options_.push_back(&own);
  }
  distance = distance_of(hint.distance);
  lower_bound = hint.distance.lower;
  upper_bound = hint.distance.upper;
  count = static_cast<std::int32_t>(options_.size());
  options = options_.data();
  solution = &solution_;
}

OwnedVerdict::OwnedVerdict(const Mark& mark) : remarks_(mark.remarks) {
  const Verdict* const moves = mark.grade ? &mark.grade->verdict : nullptr;  // there may be none
  legal = moves == nullptr || moves->legal ? 1 : 0;
  solves = moves != nullptr && moves->solves ? 1 : 0;
  optimal = mark.correct ? solves * static_cast<int>(*mark.correct) : SLIDEDB_UNPROVED;
  length = moves != nullptr ? moves->length : 0;
  first_mistake = moves != nullptr ? moves->first_mistake.value_or(0) : 0;
  distance = distance_of(mark.distance);
  lower_bound = mark.distance.lower;
  upper_bound = mark.distance.upper;
  remarks = remarks_.c_str();
}

OwnedBoards::OwnedBoards(const Puzzle& puzzle, const std::vector<SampledBoard>& boards,
                         bool with_distances) {
  const Shape shape = puzzle.shape();
  tiles_.reserve(boards.size() * shape.cells());
  for (const SampledBoard& each : boards) {
    for (int cell = 0; cell < shape.cells(); ++cell) {
      tiles_.push_back(number_of(each.board.at(to_cell(cell)), puzzle));
    }
    if (with_distances) distances_.push_back(each.distance);
  }
  count = static_cast<std::int32_t>(boards.size());
  rows = shape.rows();
  columns = shape.columns();
  tiles = tiles_.data();
  distances = with_distances ? distances_.data() : nullptr;
}

}  // namespace slidedb::c
