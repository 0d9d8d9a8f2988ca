#include "query/request/request.hpp"

#include <fmt/format.h>

#include <random>

#include "base/machine.hpp"
#include "query/coach/unsolvable.hpp"
#include "query/sample/layers.hpp"
#include "query/sample/shuffle.hpp"
#include "query/tables/on_demand.hpp"
#include "query/text/characters.hpp"
#include "query/text/input/goals.hpp"
#include "query/text/input/variants.hpp"
#include "slidedb/parse.hpp"

namespace slidedb {
namespace {

SearchLimits limits_of(const Options& options, SearchLimits limits) {
  if (options.has("time_limit")) limits.seconds = *options.seconds("time_limit");
  if (const auto threads = options.whole("threads")) limits.threads = static_cast<int>(*threads);
  if (const auto bytes = options.whole("memory")) limits.memory_bytes = *bytes;
  if (options.has("mirror")) limits.mirror = options.flag("mirror");
  return limits;
}

std::optional<int> effort_of(const Options& options) {
  if (options.text("method") != "quick") {
    if (!options.has("effort") || options.is_inherited("effort")) return std::nullopt;
    throw options.refusal("{effort} is for {method=quick}; add that, or leave it out");
  }
  const std::string_view exact_only = options.has("heuristic")  ? "{heuristic}"
                                      : options.flag("all")     ? "{all=true}"
                                      : options.flag("explain") ? "{explain=true}"
                                                                : "";
  if (exact_only.empty()) return options.whole("effort");
  throw options.refusal(fmt::format(
      "{} is for shortest solutions; leave out either it or {{method=quick}}", exact_only));
}

Solver solver_for(const Options& options, const Solver& shared, const SearchLimits& limits) {
  Method method = Method::automatic;
  for (const Method each : {Method::lookup, Method::bfs, Method::astar, Method::idastar}) {
    if (options.text("method") == to_string(each)) method = each;
  }
  // For the other commands, the heuristic is their subject and guides no search.
  const bool guides = (options.commands() & (command::estimate | command::audit)) == 0;
  const std::string_view heuristic = guides ? options.text("heuristic").value_or("") : "";
  if (!heuristic.empty() && (method == Method::lookup || method == Method::bfs)) {
    throw options.refusal(
        fmt::format("{{method={}}} uses no heuristic; leave out {{heuristic}}, or choose astar or "
                    "idastar",
                    to_string(method)));
  }
  const SolverOptions& own = shared.options();
  if (method == own.method && heuristic == own.heuristic && limits.mirror == own.limits.mirror)
    return shared;
  return shared.with(method, std::string(heuristic), limits);
}

// The shape is the one that is named, else that of the solver's one file.
Hints hints_before_goal(const Options& options, const Solver& solver) {
  Hints hints{.blank = plain_text(options.text("blank").value_or("")),
              .noted = options.dialect().caller == Caller::terminal};
  if (hints.blank.find_first_of(" \t\n,;/|") != std::string::npos) {
    throw Error(
        ErrorKind::bad_input,
        quote(hints.blank) + options.dialect().word(" parts cells, so it cannot be the "
                                                    "blank; an empty cell needs no {blank}"));
  }
  if (const auto shape = options.text("shape")) {
    hints.shape = parse_shape(*shape);
    if (options.dialect().caller >= Caller::script)
      hints.required_by = options.dialect().spell("shape", "");
    return hints;
  }
  if (solver.options().database) hints.shape = solver.databases().front().info().goal.shape();
  return hints;
}

std::optional<Puzzle> named_puzzle(const Options& options, const Solver& solver) {
  if (const auto goal = options.text("goal"))
    return puzzle_with_names(*goal, hints_before_goal(options, solver));
  if (!solver.options().database) return std::nullopt;
  const Puzzle own = solver.databases().front().info().puzzle();
  return own.variant ? std::optional(own) : std::nullopt;
}

// A goal written in rows has the last word on a shape that is not named.
Hints hints_of(const Options& options, const Solver& solver, const std::optional<Puzzle>& named) {
  Hints hints = hints_before_goal(options, solver);
  if (named) hints.variant = named->variant;
  if (options.has("shape")) return hints;
  if (named) {
    hints.shape = named->shape();
  } else if (const auto goal = options.text("goal")) {
    if (const auto own = shape_of_goal(*goal, hints.shape, hints.blank)) hints.shape = own;
  }
  return hints;
}

std::optional<Notation> notation_in(const Options& options) {
  const std::optional<std::string_view> name = options.text("notation");
  return name ? std::optional(parse_notation(*name)) : std::nullopt;
}

MoveStyle style_of(const Options& options) {
  MoveStyle style(notation_in(options).value_or(Notation::blank), options.flag("compact"));
  if (!options.has("actions")) return style;
  if (style.notation != Notation::blank || style.compact) {
    throw options.refusal(
        "{actions} writes one digit for each move of the blank; leave out either it, or "
        "{notation} and {compact}");
  }
  style.actions = parse_actions(*options.text("actions"));
  return style;
}

}  // namespace

SolverOptions solver_options(const Options& options, SolverOptions base) {
  if (const auto file = options.text("db")) base.database = *file;
  base.limits = limits_of(options, std::move(base.limits));
  base.limits.seconds = options.seconds("time_limit").value_or(base.limits.seconds);
  return base;
}

std::vector<int> numbers_of(const Board& board, const Puzzle& puzzle) {
  std::vector<int> numbers = board.tiles();
  for (int& tile : numbers) tile = number_of(to_tile(tile), puzzle);
  return numbers;
}

Request::Request(Options given, const Solver& shared)
    : options(std::move(given)),
      limits(limits_of(options, shared.options().limits)),
      solver(solver_for(options, shared, limits)),
      effort(effort_of(options)),
      named(named_puzzle(options, solver)),
      hints(hints_of(options, solver, named)),
      style(style_of(options)),
      marking{.notation = notation_in(options),
              .blank = hints.blank,
              .effort = effort,
              .explain = options.flag("explain"),
              .spell = options.dialect().spell,
              .decimal = options.flag("decimal"),
              .actions = style.actions} {
  if (const auto name = options.text("metric")) metric_ = parse_metric(*name);
  if (hints.variant) static_cast<void>(named->with_metric(metric()));  // one error, not one a board
}

Puzzle Request::puzzle(Shape shape, const std::optional<Board>& own_goal) const {
  if (named && named->shape() == shape && (!own_goal || options.has("goal")))
    return named->with_metric(metric());
  if (hints.variant && options.has("goal"))
    throw other_shape(named->shape(), "is " + to_string(shape));
  if (const auto goal = options.text("goal"))
    return {read_goal(*goal, shape, hints.blank), metric()};
  if (own_goal) return {*own_goal, metric()};
  for (const Board& goal : own_goals) {
    if (goal.shape() == shape) return {goal, metric()};
  }
  return {solver.default_goal(shape), metric()};
}

Problem Request::checked(Problem problem, Metric counting) const {
  const auto goal = options.text("goal");
  if (goal && !hints.variant && problem.puzzle.variant && !is_standard(*goal))
    throw goal_without_walls();
  problem.puzzle = problem.puzzle.with_metric(counting);
  return problem;
}

Problem Request::read(Shape shape, std::span<const int> numbers) const {
  if (auto own = read_variant(shape, numbers, hints)) return checked(*std::move(own), metric());
  return {Board(shape, numbers), puzzle(shape)};
}

Problem Request::read(const Entry& entry, Metric counting) const {
  const Board& board = entry.board.value();
  if (entry.puzzle) return checked({board, *entry.puzzle}, counting);
  // The reader takes what is plainly a permutation as it stands.
  if (hints.variant && !entry.goal) return checked(read(board.shape(), board.tiles()), counting);
  return {board, puzzle(board.shape(), entry.goal).with_metric(counting)};
}

Puzzle Request::puzzle_at(std::size_t index, Shape shape) const {
  const Puzzle* const own = variant_at(index);
  return own != nullptr ? *own : puzzle(shape);
}

const Puzzle* Request::variant_at(std::size_t index) const {
  auto run = variants_.upper_bound(index);
  return run == variants_.begin() || !(--run)->second ? nullptr : &*run->second;
}

void Request::set_variant_at(std::size_t index, const Puzzle* puzzle) {
  if (puzzle != nullptr && !puzzle->variant) puzzle = nullptr;
  const Puzzle* const last = variant_at(index);
  if (puzzle == last ||
      (puzzle != nullptr && last != nullptr && *puzzle == *last && *puzzle->names == *last->names))
    return;
  variants_[index] = puzzle != nullptr ? std::optional(*puzzle) : std::nullopt;
}

Problem Request::read(std::string_view text) const {
  if (auto own = read_variant(text, {}, hints)) return checked(*std::move(own), metric());
  const Reading read = read_one(text, hints);
  return {read.board, puzzle(read.board.shape(), read.goal)};
}

Solution Request::measure(const Board& board, const Puzzle& puzzle, SearchLimits within) const {
  within.any_shortest = solver.options().method == Method::automatic;  // IDA* by name stays IDA*
  return solve(board, puzzle, within);
}

int Request::distance(const Board& board, const Puzzle& puzzle, const SearchLimits& within) const {
  const Bounds bounds = measure(board, puzzle, within).distance;
  if (bounds.exact()) return bounds.lower;
  throw Error(ErrorKind::limit,
              fmt::format("the quick method proves only that the distance is from {}; a solution "
                          "has both bounds, as lower_bound and length",
                          bounds_text(bounds)),
              Remedy::none, {.lower_bound = bounds.lower});
}

// The quick method goes first, so that there is an upper bound whatever becomes of the search.
Bounds Request::bounds(const Board& board, const Puzzle& puzzle, const SearchLimits& within) const {
  constexpr int kModestEffort = 2;
  if (solver.pace(puzzle) == Pace::lookup) return measure(board, puzzle, within).distance;
  SearchLimits shared = within.started();
  Bounds found =
      solver.solve_quickly(board, puzzle, effort.value_or(kModestEffort), shared).distance();
  if (effort || found.exact()) return found;
  shared.most_moves = found.upper - 1;
  try {
    return measure(board, puzzle, shared).distance;
  } catch (const Error& error) {
    if (error.kind() != ErrorKind::limit) throw;
    found.lower = std::clamp(error.details().lower_bound.value_or(0), found.lower, found.upper);
    return found;
  }
}

Hint Request::hint(const Board& board, const Puzzle& puzzle, const SearchLimits& within) const {
  return effort ? quick_hint(solver, board, puzzle, *effort, within)
                : slidedb::hint(solver, board, puzzle, within);
}

std::string Request::why_unsolvable(const Board& board, const Puzzle& puzzle) const {
  return unsolvable_reason(board, puzzle, marking.spell);
}

SampleOptions Request::sample_options() const {
  const std::optional<std::uint64_t> seed = options.whole("seed");
  // A fresh one may be printed, so it is short enough to type, and for JSON readers to keep.
  return {.count = options.whole("sample").value_or(options.whole("count").value_or(1)),
          .seed = seed ? *seed : std::random_device()(),
          .limits = limits,
          .each = options.flag("each"),
          .uniform = options.flag("uniform"),
          .up_to = options.flag("up_to")};
}

std::vector<SampledBoard> Request::sample_at_distances(
    const Puzzle& puzzle, std::function<void(std::span<const SampledBoard>)> found) const {
  SampleOptions wanted = sample_options();
  wanted.found = std::move(found);
  const std::optional<DistanceRange> distances = options.distances("distance");
  if (wanted.up_to && !wanted.each)
    throw options.refusal("{up_to=true} is for {each=true}; add that, or leave it out");
  // Only a complete table knows where the distances end.
  const bool endless = options.text("distance").value_or("").ends_with("..");
  if (!distances || (wanted.each && endless && !has_complete_table(puzzle)))
    throw options.refusal("{each} needs a range with an end; give one, such as {distance=5..25}");
  if (wanted.each && !options.has("time_limit"))
    wanted.limits.seconds *= std::clamp(distances->most - distances->least + 1.0, 1.0, 1000.0);
  return sample_at_distance(for_sample(puzzle).solver, puzzle, *distances, wanted);
}

bool Request::samples_by_distance() const {
  return options.has("distance") || options.flag("each") || options.flag("up_to");
}

void Request::sample(
    const Puzzle& puzzle,
    const std::function<void(const Board&, std::optional<int> distance)>& take) const {
  if (samples_by_distance()) {
    for (const SampledBoard& found : sample_at_distances(puzzle)) take(found.board, found.distance);
    return;
  }
  const SampleOptions wanted = sample_options();
  if (puzzle.variant) {
    for (const Board& board : slidedb::sample(puzzle, wanted)) take(board, std::nullopt);
    return;
  }
  require_enough(puzzle.goal, wanted.count);
  SolvableDraws draws(puzzle.goal, wanted.seed);
  for (std::uint64_t given = 0; given < wanted.count; ++given) take(draws.next(), std::nullopt);
}

std::vector<SampledBoard> Request::sample(const Puzzle& puzzle) const {
  if (samples_by_distance()) return sample_at_distances(puzzle);
  std::vector<SampledBoard> boards;
  for (const Board& board : slidedb::sample(puzzle, sample_options())) boards.push_back({board});
  return boards;
}

void Request::prepare(const Puzzle& puzzle) const {
  if (puzzle.variant) {
    if (solver.options().database || has_complete_table(puzzle))
      static_cast<void>(solver.tables_for(puzzle));
  } else if (solver.options().database || OnDemand::stands_in_for_file(puzzle.shape())) {
    static_cast<void>(solver.tables_for(puzzle).contents().tables());
  }
}

Request Request::for_searches(const Puzzle& puzzle, double searches) const {
  constexpr double kWorthLargerTables = 200;
  constexpr std::uint64_t kBytesToSpare = 1'000'000'000;
  Request copy = *this;
  const Shape shape = puzzle.shape();
  if (searches >= kWorthLargerTables && !puzzle.variant && shape.cells() > kMaxPackedCells &&
      shape.fits_word() && this_machine().free_memory() > kBytesToSpare)
    copy.solver = solver.for_long_job();
  return copy;
}

Request Request::for_sample(const Puzzle& puzzle) const {
  const DistanceRange distances = options.distances("distance").value_or(DistanceRange());
  const int hard = metric() == Metric::stm ? 36 : 24;  // about where a search takes as long as most
  const double layers = options.flag("each")
                            ? distances.most - std::max(distances.least, hard) + 1.0
                            : distances.most >= hard;
  // The boards of a draw that is not uniform depend on the tables.
  return for_searches(puzzle, options.flag("uniform") ? 10 * layers * sample_options().count : 0);
}

bool Request::has_complete_table(const Puzzle& puzzle) const {
  if (const std::optional<Database> file = solver.find_database(puzzle)) {
    if (file->info().is_complete()) return true;
  }
  return !solver.options().database && OnDemand::has_every_state(puzzle);
}

}  // namespace slidedb
