#include "query/request/commands/analyses.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <charconv>
#include <cmath>
#include <map>
#include <set>

#include "query/request/commands/boards.hpp"
#include "query/request/commands/picture_file.hpp"
#include "query/sample/work.hpp"
#include "query/text/characters.hpp"
#include "schema/puzzle/symmetry.hpp"
#include "slidedb/estimate.hpp"

namespace slidedb {
namespace {

using Setting = std::pair<std::string_view, std::string>;

// Every way to take one value of each option that may be repeated.
std::vector<std::vector<Setting>> combinations(const Options& options) {
  std::vector<std::vector<Setting>> all(1);
  for (const auto& [name, values] : {std::pair("db", options.texts("db")),
                                     {"shape", options.texts("shape")},
                                     {"goal", options.texts("goal")},
                                     {"metric", options.texts("metric")}}) {
    if (values.empty()) continue;
    for (const std::vector<Setting>& before : std::exchange(all, {})) {
      for (const std::string& value : values) all.emplace_back(before).emplace_back(name, value);
    }
  }
  return all;
}

Request request_with_own_solver(const Request& like, const Options& options) {
  Request request(options, Solver(solver_options(options, like.solver.options())));
  request.limits = like.limits;
  return request;
}

void require_statistics_possible(const Request& request) {
  const Options& options = request.options;
  const Puzzle puzzle = request.puzzle();
  if (options.has("sample") && options.flag("paths"))
    throw options.refusal("{paths=true} counts over every state; leave out either it or {sample}");
  if (options.flag("paths") && !puzzle.variant)
    require_every_state(puzzle.shape(), options.dialect().word("stats {paths=true}"));
  if (options.has("by") && !options.has("sample"))
    require_all_or_sample(request, puzzle, "stats {by=blank}");
}

// The combinations that fit together: a goal that is written out goes only with its own shape, and
// a file with what it serves. A value that fits in none is an error, before any long work.
std::vector<Options> subjects_of(const Request& whole) {
  std::vector<Options> subjects;
  std::set<Setting> fitting;
  std::map<Setting, Error> faults;
  for (const std::vector<Setting>& settings : combinations(whole.options)) {
    Options options = whole.options;
    for (const auto& [name, value] : settings) options = options.with(name, value);
    const Solver solver(solver_options(options, whole.solver.options()));
    try {
      const Puzzle puzzle = Request(options, solver).puzzle();
      if (options.has("db")) static_cast<void>(solver.require_database(puzzle));
    } catch (const Error& error) {
      for (const Setting& setting : settings) faults.emplace(setting, error);
      continue;
    }
    require_statistics_possible(Request(options, solver));
    subjects.push_back(options);
    fitting.insert(settings.begin(), settings.end());
  }
  for (const auto& [setting, error] : faults) {
    if (!fitting.contains(setting)) throw error;
  }
  return subjects;
}

Database tables_of(const Request& request, const Puzzle& puzzle) try {
  return tables_to_describe(request.solver, puzzle);
} catch (const Error& error) {
  const Dialect& dialect = request.options.dialect();
  if (error.kind() != ErrorKind::not_found || !(puzzle.variant || puzzle.shape().fits_word()))
    throw;
  throw Error(error.kind(), dialect.explain(error) +
                                dialect.word(", or estimate the distances with {sample=1000}"));
}

// A comma is a decimal comma: no estimate runs into the thousands.
double estimate_in(const Entry& entry) {
  if (entry.fields.empty() || !entry.fields.front()) {
    throw Error(ErrorKind::bad_input,
                "there is no estimate; give CSV with the header board,estimate or JSON Lines with "
                "those keys");
  }
  const std::string& written = *entry.fields.front();
  std::string plain = plain_text(written);
  std::replace(plain.begin(), plain.end(), ',', '.');
  std::string_view text = trim(plain);
  if (text.starts_with('+')) text.remove_prefix(1);
  double value = 0;
  const auto read = std::from_chars(text.data(), text.data() + text.size(), value);
  if (read.ec == std::errc{} && read.ptr == text.data() + text.size() && std::isfinite(value))
    return value;
  throw Error(ErrorKind::bad_input,
              fmt::format("the estimate is {}; write a finite number, such as 12 or 7.5",
                          written.empty() ? "empty" : quote(written)));
}

// An entry's board, whose puzzle must be that of the first, and its estimate.
std::pair<Problem, double> read_estimate(const Request& request, const Entry& entry,
                                         const std::optional<Puzzle>& first) try {
  if (!entry.board) throw Error(entry.error.value());
  const Board& board = *entry.board;
  if (first && board.shape() != first->shape()) {
    throw Error(ErrorKind::bad_input,
                fmt::format("this board is {}, but the first is {}; audit one shape at a time",
                            to_string(board.shape()), to_string(first->shape())));
  }
  // An ordinary goal is read only once.
  const bool as_first = first && request.options.has("goal") && !first->variant && !entry.puzzle;
  const Metric metric = metric_of(request, entry);
  const Problem problem =
      as_first ? Problem{board, first->with_metric(metric)} : request.read(entry, metric);
  const Puzzle& own = problem.puzzle;
  if (first && (own.variant || first->variant ? goal_text(own) != goal_text(*first)
                                              : own.goal != first->goal)) {
    throw Error(ErrorKind::bad_input,
                fmt::format("this board's goal is {}, but the first's is {}; audit one goal at a "
                            "time",
                            goal_text(own), goal_text(*first)));
  }
  if (first && own.metric != first->metric)
    throw Error(ErrorKind::bad_input, "its metric is not the first's; audit one metric at a time");
  return {problem, is_solvable(problem.board, own) ? estimate_in(entry) : 0};
} catch (const Error& error) {
  throw error.on_line(entry.line);
}

// The first bad line ends it: a verdict that left lines out could mislead.
Audit audit_estimates(const Invocation& run, std::string_view path, std::vector<Board>* boards) {
  const Request& request = run.request;
  BoardReader reader(open_input(request, path), read_options(request, {.fields = {"estimate"}}));
  Entry entry;
  try {
    reader.next(entry);
  } catch (const Error& error) {
    throw error.prefixed("no estimates were read: ");
  }
  std::optional<Puzzle> puzzle = read_estimate(request, entry, std::nullopt).first.puzzle;
  if (puzzle->variant) puzzle->names = puzzle->variant->names();  // not those of one board
  Estimates estimates(request.solver, *puzzle);
  const Work work = request.work();
  SharedProgress progress(work, "reading", 0);
  do {
    for (const Error& note : entry.notes) run.out.note(placed_note(run, note));
    const auto [problem, estimate] = read_estimate(request, entry, puzzle);
    estimates.add(problem.board, estimate, entry.line);
    if (boards != nullptr) boards->push_back(problem.board);
    progress.add(1);
  } while (reader.next(entry));
  Audit audit = estimates.audit(
      path == "-" ? "estimates" : std::filesystem::path(path).filename().string(), work);
  if (audit.total.states > 0) return audit;
  throw Error(ErrorKind::bad_input, "none of the boards can reach " + goal_text(*puzzle),
              Remedy::name_goal);
}

// A built-in heuristic, on the boards of another audit.
Audit audit_beside(const Request& request, const Audit& other, std::span<const Board> boards,
                   const std::string& name) {
  const Estimator estimator(request.solver, name);
  Estimates estimates(request.solver, other.puzzle());
  for (const Board& board : boards)
    estimates.add(board, estimator.estimate(board, other.puzzle()), 0);
  return estimates.audit(name, request.work());
}

std::vector<Audit> chosen_audits(const Invocation& run) {
  const Request& request = run.request;
  Options options = request.options;
  const std::optional<std::string_view> path = request.options.text("estimates");
  const std::vector<std::string> names = options.texts("heuristic");
  if (names.empty() && !path) {
    throw options.refusal(
        fmt::format("give {{heuristic=NAME}} or {{estimates=FILE}}; the names are {}",
                    fmt::join(estimator_names(), ", ")));
  }
  for (const std::string& name : names) static_cast<void>(Estimator(request.solver, name));
  if (const auto sample = sampling_of(request)) {
    if (path) {
      throw options.refusal(
          "{estimates} brings its own boards; leave out {sample}, and draw them with `slidedb "
          "sample`");
    }
    options = options.with("seed", std::to_string(sample->seed));
  }
  std::vector<Audit> audits;
  std::vector<Board> boards;
  if (path) audits.push_back(audit_estimates(run, *path, names.empty() ? nullptr : &boards));
  for (const std::string& name : names) {
    Request one(options.with("heuristic", name), request.solver);
    one.limits = request.limits;
    audits.push_back(path ? audit_beside(one, audits.front(), boards, name) : audit_for(one));
  }
  return audits;
}

}  // namespace

std::optional<SampleOptions> sampling_of(const Request& request) {
  if (request.options.has("sample")) return request.sample_options();
  if (!request.options.has("seed")) return std::nullopt;
  throw request.options.refusal("{seed} is for {sample}; add that, or leave it out");
}

ChartStyle chart_style_of(const Request& request) {
  const Options& options = request.options;
  return {options.flag("log"), options.flag("shares"), options.flag("overlay")};
}

void require_all_or_sample(const Request& request, const Puzzle& puzzle, std::string_view task) {
  const Shape shape = puzzle.shape();
  if (puzzle.variant || shape.cells() <= kMaxPackedCells) return;
  throw request.options.refusal(
      fmt::format("{} needs every state, but {} has too many to store; add {{sample=1000}} to use "
                  "random boards",
                  task, to_string(shape)));
}

Statistics statistics_for(const Request& request) {
  require_statistics_possible(request);
  const Puzzle puzzle = request.puzzle();
  const bool by_blank = request.options.has("by");
  if (const std::optional<SampleOptions> sample = sampling_of(request))
    return sample_statistics(request.solver, puzzle, *sample, by_blank);
  return statistics_of(tables_of(request, puzzle), puzzle,
                       {request.options.flag("paths"), by_blank, request.work()});
}

Audit audit_for(const Request& request) {
  const Puzzle puzzle = request.puzzle();
  const std::string_view name = request.options.text("heuristic").value_or("");
  if (const std::optional<SampleOptions> sample = sampling_of(request))
    return audit_sample(request.solver, puzzle, name, *sample);
  require_all_or_sample(request, puzzle, "audit");
  return audit_heuristic(request.solver, puzzle, name, request.work());
}

Status run_stats(const Invocation& run) {
  Options shared = run.request.options;
  const PictureFile picture(run);
  const ChartStyle style = chart_style_of(run.request);
  if (style.overlay && !picture.wanted())
    throw shared.refusal("{overlay} is for the picture; add {svg=FILE}");
  // One seed serves all the puzzles.
  if (const auto sample = sampling_of(run.request))
    shared = shared.with("seed", std::to_string(sample->seed));
  std::vector<Statistics> several;
  // Each has a solver of its own, whose tables go before the next are made.
  for (const Options& options : subjects_of(Request(shared, run.request.solver)))
    several.push_back(statistics_for(request_with_own_solver(run.request, options)));

  const bool decimal = run.request.marking.decimal;
  if (run.format() == Format::text)
    run.out.write(to_text(several, run.out.width(), style, decimal));
  if (run.format() == Format::csv) run.out.write(to_csv(several, decimal));
  for (const Statistics& statistics : several) {
    if (run.format() == Format::json) run.out.write(to_json(statistics, decimal));
  }
  if (picture.wanted()) picture.write(distribution_chart(several, style));
  return Status::answered;
}

Status run_audit(const Invocation& run) {
  const PictureFile picture(run);
  const std::vector<Audit> audits = chosen_audits(run);
  const Audit& audit = audits.front();
  if (audit.unsolvable > 0) {
    run.out.note(
        fmt::format("passed over {} that cannot reach {}; if another goal was meant, name "
                    "it with {}",
                    counted(audit.unsolvable, "board"), goal_text(audit.puzzle()),
                    run.request.marking.spell("goal", "")));
  }
  const bool decimal = run.request.marking.decimal;
  const bool alone = audits.size() == 1;
  if (run.format() == Format::text)
    run.out.write(alone ? to_text(audit, decimal) : to_text(audits, decimal));
  if (run.format() == Format::csv) run.out.write(to_csv(audits, decimal));
  for (const Audit& each : audits) {
    if (run.format() == Format::json) run.out.write(to_json(each, decimal));
  }
  if (run.format() != Format::text &&
      has(audits, [](const Audit& each) { return !each.admissible().has_value(); }))
    run.out.note("a subset cannot prove that a heuristic is admissible or consistent");
  if (picture.wanted()) picture.write(alone ? heat_map(audit) : comparison_chart(audits));
  return Status::answered;
}

}  // namespace slidedb
