#include "query/coach/grading.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cstring>
#include <map>
#include <tuple>
#include <unordered_set>

#include "base/process.hpp"
#include "query/text/characters.hpp"

namespace slidedb {
namespace {

using BoardSet = std::unordered_set<Board, Board::Hash>;

class Grader {
 public:
  Grader(const Solver& solver, const SolverToGrade& graded, const GradingRules& rules,
         const SearchLimits& limits)
      : solver_(solver), graded_(graded), rules_(rules), limits_(limits) {}

  // An attempt that is yet to be run. Its mark holds the true distance.
  [[nodiscard]] Attempt prepare(const Board& board, const Puzzle& puzzle) const {
    if (limits_.stop != nullptr && *limits_.stop)
      throw Error(ErrorKind::interrupted, "interrupted");
    const int distance = solver_.solve(board, puzzle, limits_).distance();
    return {board, puzzle, {}, {.distance = {distance, distance}, .correct = false}};
  }

  void run(Attempt& attempt) {
    tried_.insert(attempt.board);
    attempt.reply = graded_(attempt.board, attempt.puzzle);
    timed_out_ |= attempt.reply.timed_out;
    if (attempt.reply.failure) {
      attempt.mark.remarks = *attempt.reply.failure;
    } else {
      judge(attempt);
    }
  }

  // Follows the failure towards the goal, and spends the runs that are left on the nearest boards.
  Attempt shrink(Attempt failure) {
    while (std::optional<Attempt> nearer = failing_neighbour(failure)) failure = *std::move(nearer);
    return failure_nearer_than(failure).value_or(failure);
  }

 private:
  void judge(Attempt& attempt) const {
    const std::string returned = attempt.reply.returned.value_or("");
    Mark& found = attempt.mark;
    try {
      found = mark(solver_, attempt.board, attempt.puzzle, attempt.reply.answer, rules_.marking,
                   limits_);
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::bad_input) throw;
      found.remarks = fmt::format("it answered {}: {}", returned, error.what());
    }
    if (rules_.require_moves && attempt.right() && found.distance.upper > 0 && !found.grade) {
      found.correct = false;
      found.remarks = fmt::format("it answered {}, a distance, but moves are required", returned);
    }
  }

  [[nodiscard]] bool may_run() const { return runs_left_ > 0 && !timed_out_; }

  std::optional<Attempt> run_if_new(Attempt attempt) {
    if (!may_run() || tried_.count(attempt.board) > 0) return std::nullopt;
    --runs_left_;
    run(attempt);
    return attempt.right() ? std::nullopt : std::optional(std::move(attempt));
  }

  std::optional<Attempt> failing_neighbour(const Attempt& failure) {
    if (!may_run()) return std::nullopt;
    for (const auto& move : hint(solver_, failure.board, failure.puzzle, limits_).options) {
      Attempt next = prepare(move.board, failure.puzzle);
      if (next.mark.distance.upper >= failure.mark.distance.upper) break;
      if (std::optional<Attempt> failed = run_if_new(std::move(next))) return failed;
    }
    return std::nullopt;
  }

  // The first, breadth first from the goal.
  std::optional<Attempt> failure_nearer_than(const Attempt& failure) {
    const Puzzle& puzzle = failure.puzzle;
    std::vector<Board> queue{puzzle.goal};
    BoardSet queued{puzzle.goal};
    for (std::size_t index = 0; index < queue.size() && may_run(); ++index) {
      const Board board = queue[index];
      Attempt next = prepare(board, puzzle);
      if (next.mark.distance.upper >= failure.mark.distance.upper) break;
      if (std::optional<Attempt> failed = run_if_new(std::move(next))) return failed;
      for (const Push push : legal_pushes(board.shape(), board.blank(), puzzle.metric)) {
        const Board after = pushed(board, push);
        if (queued.insert(after).second) queue.push_back(after);
      }
    }
    return std::nullopt;
  }

  const Solver& solver_;
  const SolverToGrade& graded_;
  const GradingRules& rules_;
  const SearchLimits& limits_;
  BoardSet tried_;
  int runs_left_ = kMostShrinkingRuns;
  bool timed_out_ = false;
};

// The last that is not blank.
std::string_view last_line(std::string_view text) {
  text = trim(text);
  return trim(text.substr(text.find_last_of("\r\n") + 1));
}

bool is_lone_number(std::string_view line) {
  return has(line, is_digit) && line.find_first_not_of("-.0123456789") == std::string_view::npos;
}

// A lone number is a distance, unless it is known to stand for moves.
bool is_distance(std::string_view line, const Board& board, const Puzzle& puzzle,
                 const GradingRules& rules) {
  if (!is_lone_number(line)) return false;
  if (line[0] == '-') return true;
  if (!rules.marking.actions.empty()) return board == puzzle.goal;
  if (line[0] == '0') return true;
  if (rules.marking.notation == Notation::number) return false;
  const auto solves = [&](Push push) {
    const Tile tile = board.at(end_of(board.shape(), board.blank(), push));
    return pushed(board, push) == puzzle.goal && line == std::to_string(number(tile));
  };
  return !rules.require_moves ||
         !has(legal_pushes(board.shape(), board.blank(), puzzle.metric), solves);
}

void read_answer(SolverReply& reply, std::string_view output, const Board& board,
                 const Puzzle& puzzle, const GradingRules& rules) {
  std::string_view line = last_line(output);
  // The goal's solution is a blank line.
  const std::string_view after = output.substr(output.find_last_not_of(" \t\r\n") + 1);
  const bool ends_blank = std::count(after.begin(), after.end(), '\n') > 1;
  if (board == puzzle.goal && ends_blank && !is_lone_number(line)) line = "";
  if (line.empty() && board != puzzle.goal) {
    reply.failure = "it printed nothing";
    return;
  }
  reply.returned = quote(line);
  (is_distance(line, board, puzzle, rules) ? reply.answer.distance : reply.answer.moves) = line;
}

constexpr std::size_t kMostOutputMegabytes = 16;

std::optional<std::string> failure_of(const ProcessResult& result, double timeout) {
  using Ending = ProcessResult::Ending;
  if (result.ending == Ending::timed_out)
    return fmt::format("no answer within the timeout of {} s", timeout);
  if (result.ending == Ending::flooded)
    return fmt::format("it printed more than {} MB", kMostOutputMegabytes);
  if (result.ending == Ending::crashed) return "it was ended by " + result.crash;
  if (result.code == 0) return std::nullopt;
  const std::string_view complaint = last_line(result.errors);
  return fmt::format("it exited with status {}{}", result.code,
                     complaint.empty() ? "" : ": " + quote(complaint, /*most_shown=*/200));
}

}  // namespace

Grading grade_solver(const Solver& solver, const std::vector<Attempt>& planned,
                     const SolverToGrade& graded, const GradingRules& rules,
                     const SearchLimits& limits) {
  if (planned.empty()) {
    throw Error(ErrorKind::bad_input,
                "there is no board to grade on; give some, or a distance that has some");
  }
  Grader grader(solver, graded, rules, limits);
  std::multimap<std::tuple<bool, int, int>, Attempt> easiest_first;
  for (const Attempt& each : planned) {
    Attempt attempt = grader.prepare(each.board, each.puzzle);
    const int distance = attempt.mark.distance.upper;
    easiest_first.emplace(std::tuple(distance < 0, each.board.shape().cells(), distance),
                          std::move(attempt));
  }
  Grading grading{.total = planned.size()};
  for (auto& next : easiest_first) {
    Attempt& attempt = grading.attempts.emplace_back(std::move(next.second));
    grader.run(attempt);
    grading.right += attempt.right() ? 1 : 0;
    if (!attempt.right() && !grading.smallest_failure) grading.smallest_failure = attempt;
    if (attempt.reply.timed_out) break;
    if (limits.progress)
      limits.progress({"grading", grading.attempts.size(), grading.total, {}, "boards"});
  }
  if (rules.shrink && grading.smallest_failure)
    grading.smallest_failure = grader.shrink(*grading.smallest_failure);
  return grading;
}

std::string input_text(const Board& board, InputForm form) {
  const Shape shape = board.shape();
  const bool listed = form == InputForm::leetcode;
  const char* const between_rows = listed ? "],[" : form == InputForm::flat ? " " : "\n";
  std::string text = listed ? "[[" : "";
  if (form == InputForm::algs4) {
    if (shape.rows() != shape.columns()) {
      throw Error(ErrorKind::bad_input,
                  fmt::format("algs4 is a form for square boards, and this is {}; choose another",
                              to_string(shape)));
    }
    text = fmt::format("{}\n", shape.rows());
  }
  for (int cell = 0; cell < shape.cells(); ++cell) {
    if (cell > 0) text += cell % shape.columns() == 0 ? between_rows : listed ? "," : " ";
    text += std::to_string(number(board.at(to_cell(cell))));
  }
  return text + (listed ? "]]\n" : "\n");
}

SolverToGrade as_solver(ProgramToGrade program, const GradingRules& rules,
                        const std::atomic<bool>* stop) {
  return [program = std::move(program), rules, stop](const Board& board, const Puzzle& puzzle) {
    constexpr std::size_t kErrorBytesKept = 2000;
    using Clock = std::chrono::steady_clock;
    const Clock::time_point began = Clock::now();
    const ProcessResult result =
        run_process(program.command, input_text(board, program.input),
                    {program.timeout, kMostOutputMegabytes * 1'000'000, stop});
    SolverReply reply{.failure = failure_of(result, program.timeout),
                      .timed_out = result.ending == ProcessResult::Ending::timed_out,
                      .seconds = std::chrono::duration<double>(Clock::now() - began).count()};
    if (const std::size_t size = result.errors.size(); size > 0)
      reply.error = result.errors.substr(size - std::min(size, kErrorBytesKept));
    if (!reply.failure) read_answer(reply, result.output, board, puzzle, rules);
    return reply;
  };
}

}  // namespace slidedb
