// slidedb._core, which slidedb/_core.pyi describes. It is private to the package. A record crosses
// as the JSON that the command line prints.
#include "define.hpp"
#include "query/request/commands/databases.hpp"
#include "query/request/commands/grading.hpp"
#include "query/request/commands/values.hpp"
#include "query/request/records.hpp"
#include "query/request/scheduler.hpp"
#include "slidedb/verify.hpp"

namespace slidedb::python {
namespace {

std::optional<std::string> optional_text(Value given) {
  return given.is_none() ? std::nullopt : std::optional<std::string>(text_of(given));
}

// One board.

nb::object read(Call& call, Value given) {
  const auto [board, puzzle] = problem_from(given, call.request);
  nb::list tiles;
  for (const int tile : numbers_of(board, puzzle)) tiles.append(tile);
  return nb::make_tuple(tiles, board.shape().columns(),
                        puzzle.names ? nb::object(nb::make_tuple(
                                           to_python(to_string(board, puzzle)), own_goal(puzzle)))
                                     : nb::none());
}

nb::object solvable(Call& call, Value board) {
  const Problem problem = problem_from(board, call.request);
  return nb::bool_(is_solvable(problem.board, problem.puzzle));
}

nb::object distance(Call& call, Value board) {
  const Problem problem = problem_from(board, call.request);
  int found = 0;
  call.run_for(problem.puzzle, [&] {
    found = call.request.distance(problem.board, problem.puzzle, call.request.limits);
  });
  return nb::int_(found);
}

nb::object record_for(Call& call, Value board,
                      const std::function<void(Record&, const Request&, const Problem&)>& fill) {
  const Problem problem = problem_from(board, call.request);
  std::string text;
  call.run_for(problem.puzzle, [&] {
    text = json_record([&](Record& record) { fill(record, call.request, problem); });
  });
  return to_python(text);
}

void add_solved(Record& record, const Request& request, const Problem& problem,
                const SearchLimits& limits) {
  add_solution(record, request, problem, request.solve(problem.board, problem.puzzle, limits),
               limits);
}

nb::object solve(Call& call, Value board) {
  return record_for(call, board,
                    [](Record& record, const Request& request, const Problem& problem) {
                      add_solved(record, request, problem, request.limits);
                    });
}

nb::object rate_moves(Call& call, Value board) {
  return record_for(call, board,
                    [](Record& record, const Request& request, const Problem& problem) {
                      add_hint(record, request, problem,
                               request.hint(problem.board, problem.puzzle, request.limits));
                    });
}

nb::object check_answer(Call& call, Value board, Value moves, Value claimed) {
  const Submission answer{optional_text(moves), optional_text(claimed)};
  return record_for(call, board,
                    [&](Record& record, const Request& request, const Problem& problem) {
                      add_mark(record, request, problem,
                               mark(request.solver, problem.board, problem.puzzle, answer,
                                    request.marking, request.limits));
                    });
}

nb::object apply_to(Call& call, Value board, Value moves) {
  Request& request = call.request;
  const bool undo = request.options.flag("undo");
  const auto goal =
      PyUnicode_Check(board.ptr()) ? goal_named(request, text_of(board)) : std::nullopt;
  const auto [start, puzzle] = goal ? *goal : problem_from(board, request);
  const Replay replay = replay_moves(start, puzzle, text_of(moves), undo, request.marking);
  return nb::make_tuple(to_python(to_string(undo ? replay.from : replay.to, puzzle)),
                        own_goal(puzzle));
}

nb::object scramble(Call& call, Value board) {
  const Problem problem = problem_from(board, call.request);
  require_one_start(problem.puzzle);
  Moves moves;
  call.run_for(problem.puzzle,
               [&] { moves = key_for(call.request, problem, call.request.limits).moves; });
  return to_python(moves_text(apply_moves(problem.board, moves), problem.puzzle, reversed(moves),
                              call.request.style));
}

nb::object estimate(Call& call, Value board) {
  const Problem problem = problem_from(board, call.request);
  const Estimator& estimator = call.estimator();
  const int found = [&] {
    const Unlocked unlocked;
    return estimator.estimate(problem.board, problem.puzzle);
  }();
  return nb::int_(found);
}

// Many boards.

std::shared_ptr<const TileNames> names_at(const Request& request, std::size_t index) {
  const Puzzle* const own = request.variant_at(index);
  return own != nullptr ? own->names : request.named ? request.named->names : nullptr;
}

nb::object texts(Call& call, Value given, Value decimal) {
  nb::list list;
  for (std::size_t index = 0; const Board& board : boards_from(given, call.request)) {
    list.append(
        to_python(board_text(board, decimal.is(Py_True), names_at(call.request, index++).get())));
    heed_signals();
  }
  return list;
}

nb::object solutions(Call& call, Value given) {
  const std::vector<Board> boards = boards_from(given, call.request);
  std::vector<std::string> records(boards.size());
  const auto answer = [&](std::size_t index, const Puzzle& puzzle, const SearchLimits& limits) {
    records[index] = json_record([&](Record& record) {
      add_solved(record, call.request, {boards[index], puzzle}, limits);
    });
  };
  const auto finished = [&] {
    std::erase(records, "");
    return list_of(records);
  };
  call.run_on(
      boards, [&] { for_each_board(call.request, boards, answer); }, finished);
  return list_of(records);
}

nb::object checks(Call& call, Value given, Value moves, Value distances, Value names) {
  std::vector<Board> boards = boards_from(given, call.request);
  const std::size_t count = boards.size();
  const Sheet sheet{std::move(boards), column_from(moves, count, "moves"),
                    column_from(distances, count, "distances"), column_from(names, count, "names")};
  std::vector<std::string> records;
  call.run([&] { records = mark_sheet(call.request, sheet); });
  return list_of(records);
}

// Grading.

// From a _Reply of _grading.py.
SolverReply reply_from(Value given) {
  const auto text = [&](const char* name) { return optional_text(nb::getattr(given, name)); };
  return {.answer = {text("moves"), text("distance")},
          .returned = text("returned"),
          .failure = text("failure"),
          .error = text("error"),
          .timed_out = nb::cast<bool>(given.attr("timed_out")),
          .seconds = nb::cast<double>(given.attr("seconds"))};
}

// JSON and text.
nb::object grade(Call& call, Value run, Value given) {
  const Request& request = call.request;
  std::optional<std::vector<Attempt>> own;
  if (!given.is_none()) {
    own.emplace();
    for (const Board& board : boards_from(given, call.request))
      own->push_back({board, request.puzzle_at(own->size(), board.shape())});
  }
  const auto ask_python = [&](const Board& board, const Puzzle& /*puzzle*/) {
    SolverReply reply;
    call.in_python([&] { reply = reply_from(run(to_python(to_string(board)))); });
    return reply;
  };
  Grading grading;
  call.run([&] { grading = grade_for(request, ask_python, own); });
  const std::string json = json_record([&](Record& record) {
    add_grading(record, request, grading);
    record.add_objects("attempts", grading.attempts, [&](Record& object, const Attempt& attempt) {
      add_attempt(object, request, attempt);
    });
  });
  return list_of(std::array{json, grading_text(request, grading)});
}

// Pictures.

nb::object steps(Call& call, Value board, Value moves) {
  auto [now, puzzle] = problem_from(board, call.request);
  const Replay solution = replay_moves(now, puzzle, text_of(moves), false, call.request.marking);
  std::vector<std::string> boards{to_string(now, puzzle)};
  for (const Push push : pushes_of(solution.moves, puzzle.metric))
    boards.push_back(to_string(now = pushed(now, push), puzzle));
  return list_of(boards);
}

nb::object draw_solution(Call& call, Value board, Value moves) {
  const Problem problem = problem_from(board, call.request);
  const Replay solution =
      replay_moves(problem.board, problem.puzzle, text_of(moves), false, call.request.marking);
  return to_python(solution_picture(problem, solution.moves, call.request.style));
}

nb::object draw(Call& call, Value given, Value given_captions, Value title) {
  const std::vector<Board> boards = boards_from(given, call.request);
  require_one_shape(boards, "draw");
  require_room_to_draw(boards.front().shape(), boards.size());
  const auto captions = column_from(given_captions, boards.size(), "captions");
  std::vector<Captioned> panels;
  for (std::size_t index = 0; index < boards.size(); ++index)
    panels.push_back(
        {boards[index], captions ? (*captions)[index] : "", {}, names_at(call.request, index)});
  return to_python(boards_picture(panels, text_of(title)));
}

nb::object draw_sheet(Call& call, Value given) {
  const std::vector<Board> boards = boards_from(given, call.request);
  std::string picture;
  call.run([&] { picture = worksheet_for(call.request, boards); });
  return to_python(picture);
}

// Files.

// Its path, as bytes, and JSON.
nb::object build_file(Call& call) {
  const Request& request = call.request;
  std::string path;
  std::string json;
  call.run([&] {
    const BuildReport report = build(build_request(request, request.puzzle().shape()));
    if (report.warning) request.solver.options().notice(*report.warning);
    path = report.path.string();
    json = json_record([&](Record& record) { add_build(record, report); });
  });
  return nb::make_tuple(nb::bytes(path.data(), path.size()), to_python(json));
}

nb::object describe_file(Call& call) {
  return to_python(json_record(
      [&](Record& record) { add_listing(record, call.request.solver.databases().front()); }));
}

nb::object verify_file(Call& call) {
  const Request& request = call.request;
  VerifyReport report{};
  call.run([&] {
    report =
        verify(request.solver.databases().front(),
               {request.options.flag("full"), request.limits.threads, request.limits.progress});
  });
  return nb::make_tuple(report.entries, report.checked);
}

// Each name has its type, its default and its choices.
nb::object option_table() {
  constexpr std::array kTypes{"flag",      "whole",  "seconds", "bytes",
                              "distances", "choice", "text",    "path"};
  nb::dict table;
  for (const Option* option : options_of(~Commands{0}, Caller::script)) {
    table[to_python(option->name)] = list_of(
        std::array<std::string, 3>{kTypes[static_cast<int>(option->type)],
                                   std::string(option->by_default), std::string(option->choices)});
  }
  return table;
}

void define_all(nb::module_& module) {
  module.def("refuse_other_puzzles",
             [](Value name) { Options::refuse_other_puzzles(text_of(name)); });
  nb::class_<SharedSolver>(module, "Solver")
      .def(nb::init<Value, Value>(), nb::arg().none(), nb::arg().none());
  module.attr("VERSION") = SLIDEDB_VERSION;
  module.attr("OPTIONS") = option_table();
  module.attr("OPTIONS_OF") = nb::dict();
  define_arrays(module);
  define_analyses(module);
  define(module, "read", read);
  define(module, "is_solvable", solvable);
  define(module, "distance", distance, command::distance);
  define(module, "solve", solve, command::solve);
  define(module, "hint", rate_moves, command::hint);
  define(module, "check", check_answer, command::check);
  define(module, "apply", apply_to, command::apply);
  define(module, "scramble", scramble, command::sample);
  define(module, "estimate", estimate, command::estimate);
  define(module, "texts", texts);
  define(module, "solutions", solutions, command::solve);
  define(module, "checks", checks, command::check);
  define(module, "grade", grade, command::grade);
  define(module, "steps", steps, command::solve);
  define(module, "draw_solution", draw_solution, command::solve);
  define(module, "draw", draw);
  define(module, "worksheet", draw_sheet, command::sample);
  define(module, "build", build_file, command::build);
  define(module, "describe", describe_file);
  define(module, "verify", verify_file, command::verify);
}

}  // namespace
}  // namespace slidedb::python

NB_MODULE(_core, module) {  // NOLINT(performance-unnecessary-value-param)
  // A notebook or a traceback may well hold a Database until the process ends.
  nanobind::set_leak_warnings(false);
  slidedb::python::translate_errors();
  slidedb::python::define_all(module);
}
