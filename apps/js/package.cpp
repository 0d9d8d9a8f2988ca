// The commands of the package: see slidedb/calls.js. Each has a board or a shape, and then moves.
#include "apps/js/calls.hpp"
#include "slidedb/parse.hpp"

namespace slidedb::js {
namespace {

// Every call takes the options of `hint`, so that one object can serve a whole game.
Commands commands_of(std::string_view name) {
  if (name == "solve") return command::hint | command::solve;
  if (name == "apply") return command::hint | command::apply;
  if (name == "check") return command::hint | command::check;
  return name == "sample" ? command::hint | command::sample : command::hint;
}

void add_sample(Record& record, const Request& request, const Puzzle& puzzle) {
  const bool measured = request.options.has("distance");
  record.add_objects("boards", request.sample(puzzle),
                     [&](Record& item, const SampledBoard& found) {
                       add_sampled(item, request, {found.board, puzzle},
                                   measured ? std::optional(found.distance) : std::nullopt);
                     });
}

}  // namespace

void answer(Record& record, std::span<const std::string> words) {
  const std::string& name = words[0];
  const std::string& moves = words[2];
  const Request request = request_for(commands_of(name), words.subspan(3));
  if (name == "sample") return add_sample(record, request, request.puzzle(parse_shape(words[1])));
  if (name == "prepare") {
    request.prepare(request.puzzle(parse_shape(words[1])));
    record.add("prepared", true);
    return;
  }
  const Problem problem = request.read(words[1]);
  const auto& [board, puzzle] = problem;
  if (name == "read") {
    record.add("columns", board.shape().columns()).add("tiles", numbers_of(board, puzzle));
    record.add("solvable", is_solvable(board, puzzle));
  } else if (name == "hint") {
    add_hint(record, request, problem, request.hint(board, puzzle, request.limits));
  } else if (name == "apply") {
    add_replay(record, request, puzzle,
               replay_moves(board, puzzle, moves, request.options.flag("undo"), request.marking));
  } else if (name == "check") {
    add_mark(record, request, problem,
             mark(request.solver, board, puzzle, {moves, std::nullopt}, request.marking,
                  request.limits));
  } else {
    add_solution(record, request, problem, request.solve(board, puzzle, request.limits),
                 request.limits);
  }
}

}  // namespace slidedb::js
