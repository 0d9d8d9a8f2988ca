#include "query/request/pasted.hpp"

#include "query/tables/on_demand.hpp"
#include "schema/puzzle/boards.hpp"
#include "slidedb/parse.hpp"

namespace slidedb {
namespace {

struct Pasted {
  Problem problem;
  std::string moves{};
  bool tile_notation = false;  // is the likelier
};

// Empty unless the text has a board. Throws Error (bad_input) if it has several.
std::optional<Pasted> only_record(const Request& request, std::string_view text) {
  BoardReader reader(LineSource::of_text(text), {.hints = request.hints,
                                                 .own_goals = !request.options.has("goal"),
                                                 .fields = {"moves", "metric"}});
  Entry entry;
  if (!reader.next(entry) || !entry.board) return std::nullopt;
  if (Entry other; reader.next(other) && other.board)
    throw Error(ErrorKind::bad_input, "this holds several boards; give one at a time");
  const std::string metric = lower_case(trim(entry.fields[1].value_or("")));
  const bool own_metric = !metric.empty() && !request.options.has("metric");
  return Pasted{request.read(entry, own_metric ? parse_metric(metric) : request.metric()),
                entry.fields[0].value_or(""), entry.tile_notation || entry.like_slidysim};
}

// In the notation that solves the board; or failing that, in the first in which they are legal.
Replay replay_either_way(const Request& request, const Pasted& pasted) {
  const Puzzle& puzzle = pasted.problem.puzzle;
  const auto replay_in = [&](std::optional<Notation> notation) {
    Marking marking = request.marking;
    marking.notation = notation;
    return replay_moves(pasted.problem.board, pasted.problem.puzzle, pasted.moves, false, marking);
  };
  std::vector<std::optional<Notation>> notations{request.marking.notation};
  if (!request.marking.notation)
    notations.insert(notations.begin() + (pasted.tile_notation ? 0 : 1), Notation::tile);
  std::optional<Replay> legal;
  for (const std::optional<Notation> notation : notations) {
    try {
      Replay replay = replay_in(notation);
      if (puzzle.is_solved(replay.to)) return replay;
      if (!legal) legal = std::move(replay);
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::bad_input) throw;
    }
  }
  return legal ? *legal : replay_in(notations.front());
}

Pasted read_solve(const Request& request, std::string_view text, std::string_view moves) {
  text = trim(text);
  const std::string_view first_line = text.substr(0, text.find('\n'));
  const std::string_view scramble = first_line.substr(first_line.find(':') + 1);
  const std::string_view before_numbers = scramble.substr(0, scramble.find_first_of("0123456789"));
  if (count_directions(before_numbers) > 0 && count_directions(scramble) > 0) {
    const Puzzle puzzle = request.puzzle();
    const Replay scrambling =
        replay_either_way(request, {{puzzle.goal, puzzle}, std::string(scramble)});
    return {{scrambling.to, puzzle},
            std::string(moves.empty() ? text.substr(first_line.size()) : moves),
            scrambling.notation == Notation::tile};
  }
  if (!moves.empty()) return {read_pasted(request, text), std::string(moves)};
  std::optional<Pasted> record = only_record(request, text);
  return record ? *std::move(record) : Pasted{request.read(text)};
}

}  // namespace

Problem read_pasted(const Request& request, std::string_view text) try {
  return request.read(text);
} catch (const Error& error) {
  const bool has_names = lower_case(text).find("board") != std::string::npos ||
                         lower_case(text).find("scramble") != std::string::npos;
  if (error.kind() != ErrorKind::bad_input || !has_names) throw;
  if (const std::optional<Pasted> record = only_record(request, text)) return record->problem;
  throw;
}

void add_reading(Record& record, const Request& request, const Problem& problem) {
  const auto& [board, puzzle] = problem;
  const bool solvable = is_solvable(board, puzzle);
  add_problem(record, problem);
  record.add("goal_name", name_of_goal(puzzle)).add("metric", to_string(puzzle.metric));
  record.add("solvable", solvable);
  if (!solvable) add_cures(record.add("reason", request.why_unsolvable(board, puzzle)), problem);
}

void add_pasted_solve(Record& record, const Request& request, std::string_view text,
                      std::string_view moves) {
  const Pasted pasted = read_solve(request, text, trim(moves));
  if (trim(pasted.moves).empty()) {
    throw Error(ErrorKind::bad_input,
                "there are no moves to review; write them after the board, as in 412/503 LURRD");
  }
  const Replay replay = replay_either_way(request, pasted);
  add_reading(record, request, pasted.problem);
  record.add("moves", moves_text(replay.from, replay.moves, Notation::blank));
  record.add("notation", to_string(replay.notation));
  record.add("solved", pasted.problem.puzzle.is_solved(replay.to));
  record.add("stm_length", count_moves(replay.moves, Metric::stm));
  record.add("mtm_length", count_moves(replay.moves, Metric::mtm));
}

void add_served_puzzles(Record& record, const Request& request) {
  const Solver& solver = request.solver;
  record.add("metric", to_string(request.metric()));
  record.add_objects("databases", solver.databases(), [](Record& item, const Database& file) {
    add_kind(item, file.info());
    item.add("metric", to_string(file.info().metric));
  });
  std::vector<std::pair<std::string_view, Board>> goals;
  for (int rows = 2; rows <= kMaxCells / 2; ++rows) {
    for (int columns = 2; rows * columns <= kMaxCells; ++columns) {
      for (const NamedGoal& goal : kNamedGoals)
        goals.emplace_back(goal.name, goal.make(Shape(rows, columns)));
    }
  }
  record.add_objects("puzzles", goals, [&](Record& item, const auto& named) {
    const auto& [name, goal] = named;
    const std::optional<Database> file = solver.find_database({goal, request.metric()});
    item.add("shape", goal.shape()).add("goal", goal).add("name", name);
    item.add("storage", file ? std::optional(to_string(file->info().storage)) : std::nullopt);
    item.add("on_demand", !solver.options().database && OnDemand::stands_in_for_file(goal.shape()));
  });
}

}  // namespace slidedb
