// Each function checks its pointers and runs inside guarded(), so no exception leaves it.
#include <fmt/format.h>

#include <array>
#include <atomic>
#include <filesystem>
#include <memory>
#include <mutex>

#include "apps/c/results.hpp"

using namespace slidedb;
using namespace slidedb::c;

struct slidedb_solver {
  // The calls under way share one flag. An interruption raises it, and leaves none for the next.
  std::shared_ptr<const std::atomic<bool>> stop_flag() {
    const std::scoped_lock lock(mutex);
    if (!stop) stop = std::make_shared<std::atomic<bool>>(false);
    return stop;
  }

  const Solver solver;
  const Options standing;
  std::mutex mutex{};
  std::shared_ptr<std::atomic<bool>> stop{};
};

namespace {

const Dialect kOptionText{Caller::embedder};

// With a destructor, it would keep an engine from unloading the library while a thread lives.
thread_local std::array<char, 2048> last_error{};

void keep_message(std::string_view text) {
  std::size_t length = std::min(text.size(), last_error.size() - 1);
  while (length < text.size() && (text[length] & 0xC0) == 0x80) --length;  // inside a character
  last_error[text.copy(last_error.data(), length)] = '\0';
}

slidedb_status status_of(ErrorKind kind) {
  switch (kind) {
    case ErrorKind::bad_input:
      return SLIDEDB_BAD_INPUT;
    case ErrorKind::not_found:
      return SLIDEDB_NOT_FOUND;
    case ErrorKind::bad_file:
      return SLIDEDB_BAD_FILE;
    case ErrorKind::io:
      return SLIDEDB_IO;
    case ErrorKind::limit:
      return SLIDEDB_LIMIT;
    case ErrorKind::interrupted:
      return SLIDEDB_INTERRUPTED;
  }
  return SLIDEDB_INTERNAL;
}

slidedb_status report_failure() noexcept {
  try {
    try {
      throw;
    } catch (const Error& error) {
      keep_message(valid_utf8(kOptionText.explain(error)));
      return status_of(error.kind());
    } catch (const std::bad_alloc&) {
      throw;
    } catch (const std::exception& error) {
      keep_message(valid_utf8(std::string("internal error: ") + error.what()));
      return SLIDEDB_INTERNAL;
    }
  } catch (...) {  // for the call, or for its message
    keep_message("out of memory");
    return SLIDEDB_LIMIT;
  }
}

template <class Action>
slidedb_status guarded(const Action& action) noexcept {
  try {
    action();
    return SLIDEDB_OK;
  } catch (...) {
    return report_failure();
  }
}

template <class Value>
Value* required(Value* pointer, std::string_view name) {
  if (pointer != nullptr) return pointer;
  throw Error(ErrorKind::bad_input, fmt::format("{} is NULL; pass a pointer", name));
}

// Clears a result, before anything else can fail.
template <class Value>
Value& cleared(Value* result) {
  return *required(result, "the last argument") = {};
}

// As the value in `goal=snail,metric=mtm` does. Any other sign in a value is a wall.
bool holds_option(std::string_view value) {
  return value.find('=') != std::string_view::npos &&
         has(options_of(~Commands{0}, Caller::embedder), [&](const Option* option) {
           return value.find(std::string(option->name) + '=') != std::string_view::npos;
         });
}

// Any call takes the options of all, so that a solver's may stand for each.
Options options_in(const char* text) {
  Options options(command::distance | command::hint | command::apply | command::sample,
                  kOptionText);
  for (std::string_view rest = text == nullptr ? "" : text; !rest.empty();) {
    const std::string_view option = rest.substr(0, rest.find('&'));
    rest.remove_prefix(std::min(option.size() + 1, rest.size()));
    if (trim(option).empty()) continue;
    const std::size_t sign = option.find('=');
    if (sign == std::string_view::npos || holds_option(option.substr(sign + 1))) {
      throw Error(ErrorKind::bad_input,
                  quote(option) + " is not an option; write them as in goal=snail&metric=mtm");
    }
    options.set(trim(option.substr(0, sign)), trim(option.substr(sign + 1)));
  }
  return options;
}

Solver solver_at(const char* path, const Options& standing) {
  SolverOptions options = solver_options(standing, {.search_path = {}});
  std::error_code ignored;  // opening it as a file will say what is wrong
  if (path != nullptr && std::filesystem::is_directory(path, ignored)) {
    options.search_path = {path};
  } else if (path != nullptr) {
    options.database = path;
  }
  return Solver(options);
}

// A request with the solver's standing options, which slidedb_interrupt() can end.
class Call : public Request {
 public:
  Call(slidedb_solver* owner, Options given)
      : Request(with_standing(std::move(given), required(owner, "the solver")->standing),
                required(owner, "the solver")->solver),
        stop_(owner->stop_flag()) {
    limits.stop = stop_.get();
  }

 private:
  static Options with_standing(Options given, const Options& standing) {
    given.inherit(standing);
    return given;
  }

  std::shared_ptr<const std::atomic<bool>> stop_;
};

// Sets `*result` to `answer(request)`.
template <class Result, class Answer>
slidedb_status ask(slidedb_solver* solver, const char* options, Result* result,
                   const Answer& answer) noexcept {
  return guarded([&] {
    Result& out = cleared(result);
    out = answer(Call(solver, options_in(options)));
  });
}

// The same with `answer(request, problem)`.
template <class Result, class Answer>
slidedb_status ask_about(slidedb_solver* solver, const int32_t* tiles, int32_t rows,
                         int32_t columns, const char* options, Result* result,
                         const Answer& answer) noexcept {
  return ask(solver, options, result, [&](const Request& request) {
    const Shape shape(rows, columns);
    return answer(request, request.read(shape, {required(tiles, "tiles"),
                                                static_cast<std::size_t>(shape.cells())}));
  });
}

}  // namespace

const char* slidedb_version() { return SLIDEDB_VERSION; }

const char* slidedb_error() { return last_error.data(); }

slidedb_status slidedb_open(const char* path, const char* options, slidedb_solver** solver) {
  return guarded([&] {
    slidedb_solver*& out = cleared(solver);
    const Options standing = options_in(options);
    const Request checked(standing, solver_at(path, standing));
    out = new slidedb_solver{checked.solver, standing};
  });
}

void slidedb_close(slidedb_solver* solver) { delete solver; }

slidedb_status slidedb_prepare(slidedb_solver* solver, int32_t rows, int32_t columns,
                               const char* options) {
  bool done = false;
  return ask(solver, options, &done, [&](const Request& request) {
    request.prepare(request.puzzle({rows, columns}));
    return true;
  });
}

void slidedb_interrupt(slidedb_solver* solver) {
  if (solver == nullptr) return;
  const std::scoped_lock lock(solver->mutex);
  if (const auto stop = std::move(solver->stop)) *stop = true;
}

slidedb_status slidedb_is_solvable(slidedb_solver* solver, const int32_t* tiles, int32_t rows,
                                   int32_t columns, const char* options, int32_t* solvable) {
  return ask_about(solver, tiles, rows, columns, options, solvable,
                   [](const Request& /*request*/, const Problem& problem) {
                     return is_solvable(problem.board, problem.puzzle) ? 1 : 0;
                   });
}

slidedb_status slidedb_distance(slidedb_solver* solver, const int32_t* tiles, int32_t rows,
                                int32_t columns, const char* options, int32_t* distance) {
  return ask_about(
      solver, tiles, rows, columns, options, distance,
      [](const Request& request, const Problem& problem) {
        return distance_of(request.solve(problem.board, problem.puzzle, request.limits).distance);
      });
}

slidedb_status slidedb_solve(slidedb_solver* solver, const int32_t* tiles, int32_t rows,
                             int32_t columns, const char* options, slidedb_solution** solution) {
  return ask_about(solver, tiles, rows, columns, options, solution,
                   [](const Request& request, const Problem& problem) {
                     const Solution found =
                         request.solve(problem.board, problem.puzzle, request.limits);
                     return new OwnedSolution(request, problem, found.moves, found.distance);
                   });
}

slidedb_status slidedb_hint(slidedb_solver* solver, const int32_t* tiles, int32_t rows,
                            int32_t columns, const char* options, slidedb_hints** hints) {
  return ask_about(solver, tiles, rows, columns, options, hints,
                   [](const Request& request, const Problem& problem) {
                     return new OwnedHints(
                         request, problem,
                         request.hint(problem.board, problem.puzzle, request.limits));
                   });
}

slidedb_status slidedb_apply(slidedb_solver* solver, const int32_t* tiles, int32_t rows,
                             int32_t columns, const char* moves, const char* options,
                             slidedb_boards** boards) {
  return ask_about(
      solver, tiles, rows, columns, options, boards,
      [&](const Request& request, const Problem& problem) {
        const bool undo = request.options.flag("undo");
        const Replay replay = replay_moves(problem.board, problem.puzzle, required(moves, "moves"),
                                           undo, request.marking);
        return new OwnedBoards(problem.puzzle, {{undo ? replay.from : replay.to}}, false);
      });
}

slidedb_status slidedb_check(slidedb_solver* solver, const int32_t* tiles, int32_t rows,
                             int32_t columns, const char* moves, const char* options,
                             slidedb_verdict** verdict) {
  return ask_about(solver, tiles, rows, columns, options, verdict,
                   [&](const Request& request, const Problem& problem) {
                     return new OwnedVerdict(mark(request.solver, problem.board, problem.puzzle,
                                                  {required(moves, "moves"), std::nullopt},
                                                  request.marking, request.limits));
                   });
}

slidedb_status slidedb_sample(slidedb_solver* solver, int32_t rows, int32_t columns, int32_t count,
                              uint64_t seed, const char* options, slidedb_boards** boards) {
  return guarded([&] {
    slidedb_boards*& out = cleared(boards);
    Options given = options_in(options);
    given.set("count", std::to_string(count));
    given.set("seed", std::to_string(seed));
    const Call call(solver, std::move(given));
    const Puzzle puzzle = call.puzzle({rows, columns});
    out = new OwnedBoards(puzzle, call.sample(puzzle), call.options.has("distance"));
  });
}

slidedb_status slidedb_parse(slidedb_solver* solver, const char* text, const char* options,
                             slidedb_boards** boards) {
  return ask(solver, options, boards, [&](const Request& request) {
    const auto [board, puzzle] = request.read(required(text, "the text"));
    return new OwnedBoards(puzzle, {{board}}, false);
  });
}

void slidedb_free_solution(slidedb_solution* solution) {
  delete static_cast<OwnedSolution*>(solution);
}

void slidedb_free_hints(slidedb_hints* hints) { delete static_cast<OwnedHints*>(hints); }

void slidedb_free_boards(slidedb_boards* boards) { delete static_cast<OwnedBoards*>(boards); }

void slidedb_free_verdict(slidedb_verdict* verdict) { delete static_cast<OwnedVerdict*>(verdict); }
