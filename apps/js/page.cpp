// The routes of docs/api.md that the page asks, for the page that has no server: see
// apps/page/static/backend.js. Each has a board and moves, which may be empty.
#include "apps/js/calls.hpp"
#include "query/request/pasted.hpp"

namespace slidedb::js {
namespace {

// Of the statistics, the page shows only these.
void add_distribution(Record& record, const Request& request) {
  const Database tables = request.solver.tables_for(request.puzzle());
  const Distribution& counts = tables.info().distribution;
  std::uint64_t states = 0;
  for (const std::uint64_t count : counts) states += count;
  record.add("states", states).add("distribution", counts);
}

void add_random(Record& record, const Request& request) {
  const Puzzle puzzle = request.puzzle();
  request.sample(puzzle, [&](const Board& board, std::optional<int> distance) {
    add_sampled(record, request, {board, puzzle}, distance);
  });
  record.add("goal_name", name_of_goal(puzzle));
}

}  // namespace

void answer(Record& record, std::span<const std::string> words) {
  const std::string& route = words[0];
  const Request request = request_for(command::solve | command::sample, words.subspan(3));
  if (route == "databases") return add_served_puzzles(record, request);
  if (route == "stats") return add_distribution(record, request);
  if (route == "random") return add_random(record, request);
  if (route == "replay") return add_pasted_solve(record, request, words[1], words[2]);
  const Problem problem = read_pasted(request, words[1]);
  if (route == "board") return add_reading(record, request, problem);
  add_solution(record, request, problem,
               request.solve(problem.board, problem.puzzle, request.limits), request.limits);
}

}  // namespace slidedb::js
