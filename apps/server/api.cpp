#include "apps/server/api.hpp"

#include <fmt/format.h>

#include <array>
#include <chrono>
#include <future>

#include "query/request/commands/analyses.hpp"
#include "query/request/pasted.hpp"

namespace slidedb::server {
namespace {

// The name of a goal is also part of a `reason`, which is for a player to read.
std::string spell_parameter(std::string_view name, std::string_view value) {
  if (value.empty()) return fmt::format("the parameter {}", name);
  return name == "goal" ? spell_plainly(name, value) : fmt::format("{}={}", name, value);
}

const Dialect kParameters{Caller::client, spell_parameter, build_command_with_memory};

// For as long as it lives, it sets `stop` soon after the client has left.
class ClientWatcher {
 public:
  ClientWatcher(const HasLeft& has_left, std::atomic<bool>& stop)
      : thread_(start_thread([&, ended = ended_.get_future().share()] {
          constexpr std::chrono::milliseconds kPause{20};
          while (!stop && ended.wait_for(kPause) == std::future_status::timeout) stop = has_left();
        })) {}
  ClientWatcher(const ClientWatcher&) = delete;
  ClientWatcher& operator=(const ClientWatcher&) = delete;
  ~ClientWatcher() {
    ended_.set_value();
    thread_.join();
  }

 private:
  std::promise<void> ended_;
  std::thread thread_;
};

std::string_view value_in(const Query& query, const char* name) {
  const auto found = query.find(name);
  return found != query.end() ? found->second : std::string_view();
}

std::string_view board_in(const Query& query) {
  if (const std::string_view board = value_in(query, "board"); !board.empty()) return board;
  throw Error(ErrorKind::bad_input, "no board was given; add one, as in ?board=412/503");
}

// As much of a request as was understood before it failed.
struct Understood {
  std::optional<Board> board{};
  std::optional<Puzzle> puzzle{};
};

// The work of one request. Each route gives the body of its reply.
class Call {
 public:
  Call(Request& request, const Query& query, Problem problem, std::atomic<int>& searches,
       const HasLeft& has_left)
      : request_(request),
        query_(query),
        problem_(std::move(problem)),
        searches_(searches),
        has_left_(has_left) {
    request.limits.stop = &stop_;
  }
  Call(const Call&) = delete;
  Call& operator=(const Call&) = delete;
  ~Call() {
    if (searching_) --searches_;
  }

  std::string board() {
    add_reading(record_, request_, problem_);
    return finish();
  }

  std::string replay() {
    add_pasted_solve(record_, request_, board_in(query_), value_in(query_, "moves"));
    return finish();
  }

  std::string solve() {
    admit_board();
    const Solution solution = request_.solve(problem_.board, problem_.puzzle, request_.limits);
    add_solution(record_, request_, problem_, solution, request_.limits);
    return finish();
  }

  std::string position() {
    admit_board();
    add_hint(record_, request_, problem_,
             request_.hint(problem_.board, problem_.puzzle, request_.limits));
    if (!solvable()) add_cures(record_, problem_);
    return finish();
  }

  std::string random() {
    if (request_.options.has("distance") || problem_.puzzle.variant) {
      if (!has_every_state() && !count_as_search()) throw busy();
      watcher_.emplace(has_left_, stop_);  // even in a table, a rare distance takes a scan
    }
    request_.sample(problem_.puzzle, [&](const Board& board, std::optional<int> distance) {
      add_sampled(record_, request_, {board, problem_.puzzle}, distance);
    });
    record_.add("goal_name", name_of_goal(problem_.puzzle));
    return finish();
  }

  std::string stats() {
    // A client may name any number of goals, and each has a table of its own.
    if (problem_.puzzle.variant && !has_every_state() && !count_as_search()) throw busy();
    return to_json(statistics_of(request_.solver.tables_for(problem_.puzzle), problem_.puzzle));
  }

  std::string databases() {
    add_served_puzzles(record_, request_);
    return finish();
  }

 private:
  [[nodiscard]] bool solvable() const { return is_solvable(problem_.board, problem_.puzzle); }

  // Tables are made at once, as more requests will follow, and a missing file is an error.
  [[nodiscard]] bool has_every_state() const {
    if (problem_.puzzle.variant) return request_.solver.pace(problem_.puzzle) == Pace::lookup;
    return problem_.puzzle.shape().cells() <= kMaxCells &&
           request_.solver.tables_for(problem_.puzzle).info().is_complete();
  }

  // A board that takes a search counts against the limit, unless it is near its goal.
  void admit_board() {
    if (!solvable()) return;
    if (request_.effort ? request_.solver.pace(problem_.puzzle) == Pace::lookup : has_every_state())
      return;
    if (!count_as_search() && !is_near_goal()) throw busy();
    watcher_.emplace(has_left_, stop_);
  }

  // Returns false if too many are running. One that starts alone has every core.
  bool count_as_search() {
    const int running = ++searches_;
    if (running == 1) request_.limits.threads = 0;
    searching_ = running <= Api::kSearchesAtOnce;
    if (!searching_) --searches_;
    return searching_;
  }

  [[nodiscard]] bool is_near_goal() const {
    SearchLimits moment = request_.limits;
    moment.nodes = 4000;
    try {
      return request_.solver.solve(problem_.board, problem_.puzzle, moment).solvable;
    } catch (const Error&) {
      return false;
    }
  }

  static Error busy() {
    return {ErrorKind::limit, fmt::format("{} searches are running already; try again shortly",
                                          Api::kSearchesAtOnce)};
  }

  std::string finish() {
    record_.end();
    return std::move(body_);
  }

  Request& request_;
  const Query& query_;
  const Problem problem_;  // where a route takes no board, this has the goal
  std::atomic<int>& searches_;
  const HasLeft& has_left_;
  bool searching_ = false;
  std::atomic<bool> stop_ = false;
  std::optional<ClientWatcher> watcher_;
  std::string body_;
  Record record_{body_};
};

struct Route {
  std::string_view path;
  Commands options_of;
  bool takes_board;
  std::string (Call::*answer)();
};

// All that a client may give to `estimate` is which puzzle is meant.
constexpr std::array kRoutes{Route{"/api/solve", command::solve, true, &Call::solve},
                             Route{"/api/position", command::hint, true, &Call::position},
                             Route{"/api/board", command::estimate, true, &Call::board},
                             Route{"/api/replay", command::apply, false, &Call::replay},
                             Route{"/api/random", command::sample, false, &Call::random},
                             Route{"/api/stats", command::stats, false, &Call::stats},
                             Route{"/api/databases", command::estimate, false, &Call::databases}};

const Route& find_route(std::string_view path) {
  for (const Route& route : kRoutes) {
    if (route.path == path) return route;
  }
  std::string known = "/";
  for (const Route& route : kRoutes) known.append(", ").append(route.path);
  throw Error(ErrorKind::not_found, fmt::format("{} is not here; try {}", quote(path), known));
}

Options options_in(const Query& query, const Route& route) {
  Options options(route.options_of, kParameters);
  for (const auto& [name, value] : query) {
    if (query.count(name) > 1)
      throw Error(ErrorKind::bad_input, quote(name) + " is given twice; give it once");
    const bool absent = value.empty() && find_option(name, route.options_of, Caller::client);
    const bool operand = route.answer == &Call::replay ? name == "board" || name == "moves"
                                                       : route.takes_board && name == "board";
    if (!absent && !operand) options.set(name, value);
  }
  return options;
}

int status_of(ErrorKind kind) {
  switch (kind) {
    case ErrorKind::bad_input:
      return 400;
    case ErrorKind::not_found:
      return 404;
    case ErrorKind::limit:
    case ErrorKind::interrupted:
      return 503;
    case ErrorKind::bad_file:
    case ErrorKind::io:
      break;
  }
  return 500;
}

Reply failure_reply(const Error& error, const Understood& understood, const Solver& solver) {
  Reply reply{.status = status_of(error.kind())};
  Record record(reply.body);
  record.add("error", kParameters.explain(error)).add("cause", error.cause());
  if (understood.puzzle) record.with_names(understood.puzzle->names);
  if (understood.board) record.add("board", *understood.board);
  if (understood.puzzle) {
    record.add("goal", *understood.puzzle);
    add_missing_database(record, solver, *understood.puzzle, error);
  }
  if (const auto bound = error.details().lower_bound) record.add("lower_bound", *bound);
  record.end();
  return reply;
}

SolverOptions on_one_thread(SolverOptions options) {
  options.limits.threads = 1;
  return options;
}

}  // namespace

Reply error_reply(int status, std::string_view message) {
  Reply reply{.status = status};
  Record(reply.body).add("error", message).end();
  return reply;
}

Api::Api(SolverOptions options) : files_(on_one_thread(std::move(options))) {}

Reply Api::answer(std::string_view path, const Query& query, const HasLeft& has_left) {
  for (bool first = true;; first = false) {
    const Solver solver = files_.solver();
    Understood understood;
    auto& [board, puzzle] = understood;
    try {
      const Route& route = find_route(path);
      const std::string_view text = route.takes_board ? board_in(query) : "";
      Request request(options_in(query, route), solver);
      if (route.takes_board) {
        const Problem problem = read_pasted(request, text);
        understood = {problem.board, problem.puzzle};
      } else {
        puzzle = request.puzzle();
      }
      Call call(request, query, {board.value_or(puzzle->goal), *puzzle}, searches_, has_left);
      return {.body = (call.*route.answer)()};
    } catch (const Error& error) {
      if (puzzle && files_.reopen(solver, *puzzle, error) && first) continue;
      return failure_reply(files_.for_client(error), understood, solver);
    }
  }
}

}  // namespace slidedb::server
