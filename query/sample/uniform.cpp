// Two exact ways to give every board at some distances the same chance.
//
// Rejection needs a distance that is not too rare among all boards. Nearer the goal, walks serve.
// Every board has exactly one first shortest solution. So if all walks from the goal are equally
// likely, and one is kept only if backwards it is that solution of its board, then all boards are
// equally likely too.
#include <algorithm>
#include <array>
#include <cmath>
#include <memory>
#include <numeric>

#include "base/machine.hpp"
#include "query/heuristics/heuristic.hpp"
#include "query/sample/layers.hpp"
#include "query/sample/methods.hpp"
#include "query/sample/shuffle.hpp"
#include "query/search/classic.hpp"
#include "query/variant/blocks.hpp"
#include "schema/puzzle/boards.hpp"
#include "schema/puzzle/metric.hpp"
#include "schema/puzzle/symmetry.hpp"
#include "schema/table/code.hpp"

namespace slidedb {
namespace {

constexpr int kFarthest = 255;  // no board of up to 16 cells is as far

using Pushes = std::vector<Push>;

// For many small searches, a thread each.
SearchLimits for_one_trial(SearchLimits limits) {
  limits.threads = 1;
  limits.progress = {};
  return limits;
}

Answer search_plainly(const Board& board, const Puzzle& puzzle, const SearchLimits& limits) {
  return classic_search(board, puzzle, {}, limits, this_machine(1));
}

// Decides whether boards lie within some distances, by cheap bounds if it can.
class DistanceTest {
 public:
  explicit DistanceTest(const DrawRequest& request)
      : puzzle_(request.puzzle), tables_(request.tables), limits_(for_one_trial(request.limits)) {
    if (!puzzle_.shape().fits_word()) return;
    const Shape shape = puzzle_.shape();
    for (int cell = 0; cell < shape.cells(); ++cell) {
      costs_[cell][0] = cell << kBlankShift;
      for (int tile = 1; tile < shape.cells() && puzzle_.metric == Metric::stm; ++tile)
        costs_[cell][tile] =
            steps_between(shape, to_cell(cell), puzzle_.goal.cell_of(to_tile(tile)));
    }
    for (const std::string_view name : {"manhattan", "combined", "crossings"}) {
      const HeuristicKind& kind = find_heuristic(name);
      if (kind.counts_runs == (puzzle_.metric == Metric::mtm)) {
        bounds_.push_back(kind.make(puzzle_.goal));
      }
    }
  }

  // A first look, which most of the boards that are drawn for a small distance fail.
  [[nodiscard]] bool may_be_within(WordBoard board, std::span<const DistanceRange> by_blank) const {
    int total = 0;
    for (int cell = 0; cell < kMaxCells; ++cell) total += costs_[cell][board.word >> 4 * cell & 15];
    return total % (1 << kBlankShift) <= by_blank[total >> kBlankShift].most;
  }

  [[nodiscard]] bool bounds_allow(const Board& board, DistanceRange distances) const {
    const bool one_colour = puzzle_.metric == Metric::stm && distances.least == distances.most;
    const auto allows = [&](int bound) {
      return bound <= distances.most &&
             (!one_colour || single_tile::same_colour(bound, distances.most));
    };
    if (bounds_.empty()) {
      return allows(find_heuristic("", puzzle_.metric).of_large_board(board, puzzle_.goal));
    }
    return std::all_of(bounds_.begin(), bounds_.end(),
                       [&](const Heuristic& bound) { return allows(estimate(bound, board)); });
  }

  // Empty if the board is unsolvable or at another distance.
  [[nodiscard]] std::optional<int> distance_within(const Board& board,
                                                   DistanceRange distances) const {
    if (!bounds_allow(board, distances) || !is_solvable(board, puzzle_.goal)) return std::nullopt;
    SearchLimits limits = limits_;
    limits.most_moves = distances.most;
    limits.any_shortest = true;
    try {
      const int distance = (tables_ ? tables_->solve(board, puzzle_, limits)
                                    : search_plainly(board, puzzle_, limits))
                               .distance();
      return distances.contains(distance) ? std::optional(distance) : std::nullopt;
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::limit || error.details().lower_bound <= distances.most) throw;
      return std::nullopt;
    }
  }

 private:
  static constexpr int kBlankShift = 8;

  // By cell and tile: its Manhattan distance, and above that the cell if it is the blank.
  std::array<std::array<std::int16_t, kMaxCells>, kMaxCells> costs_{};
  Puzzle puzzle_;
  std::optional<Database> tables_;
  SearchLimits limits_;
  std::vector<Heuristic> bounds_;  // the cheapest first; none beyond 16 cells
};

// Every trial has its own random numbers, and so has every distance.
Random random_for(const DrawRequest& request, std::uint64_t trial) {
  const std::uint64_t stream = Random::mix(Random(request.seed).next() + request.distances.most);
  return Random(Random::mix(stream + trial));
}

bool may_follow(Metric metric, Move last, Move next) {
  return with_metric(metric, [&](auto rules) { return rules.may_follow(last, next); });
}

// The walks of the blank in which every move may_follow() the one before. They are counted in
// doubles, by additions alone, which every machine rounds alike.
class Walks {
 public:
  explicit Walks(const Puzzle& puzzle)
      : starts_(puzzle.variant ? puzzle.variant->blank_ends() : std::vector{puzzle.goal.blank()}),
        variant_(puzzle.variant),
        metric_(puzzle.metric),
        moves_(puzzle.shape(), puzzle.metric),
        ways_(1, std::vector<Ways>(puzzle.shape().cells(), {1, 1, 1, 1, 1})) {}

  // Counts the walks up to `length`. False if it stopped because they number `too_many`.
  bool count_up_to(int length, double too_many) {
    while (from_goal(longest()) < too_many) {
      if (longest() >= length) return true;
      std::vector<Ways> longer(ways_.back().size());
      for (int cell = 0; cell < std::ssize(longer); ++cell) {
        for (int last = 0; last <= number(kNoMove); ++last) {
          for (const Exit exit : moves_.from(to_cell(cell))) {
            longer[cell][last] += ways_through(static_cast<Move>(last), exit, longest());
          }
        }
      }
      ways_.push_back(std::move(longer));
    }
    return false;
  }

  // Of those with these lengths, which must have been counted, each is as likely. It comes with the
  // cell that it starts in.
  [[nodiscard]] std::pair<Cell, Pushes> draw(DistanceRange lengths, Random& random) const {
    const auto of_length = [&](int extra) { return from_goal(lengths.least + extra); };
    int left = lengths.least + choose(lengths.most - lengths.least + 1, random, of_length);
    const auto from = [&](int place) { return from_start(starts_[place], left); };
    const int starts = static_cast<int>(starts_.size());
    const Cell start = starts_[starts == 1 ? 0 : choose(starts, random, from)];
    Pushes walk;
    for (Exit last{kNoMove, start}; left-- > 0; walk.push_back(last.push())) {
      const std::span<const Exit> exits = moves_.from(last.cell);
      const auto through = [&](int place) { return ways_through(last.move, exits[place], left); };
      last = exits[choose(static_cast<int>(exits.size()), random, through)];
    }
    return {start, walk};
  }

 private:
  using Ways = std::array<double, number(kNoMove) + 1>;  // by the last move

  [[nodiscard]] int longest() const { return static_cast<int>(ways_.size()) - 1; }
  [[nodiscard]] double from_start(Cell start, int length) const {
    return ways_[length][number(start)][number(kNoMove)];
  }
  [[nodiscard]] double from_goal(int length) const {
    double ways = 0;
    for (const Cell start : starts_) ways += from_start(start, length);
    return ways;
  }
  // The ways to go on by `exit`, and then by `left` more moves.
  [[nodiscard]] double ways_through(Move last, Exit exit, int left) const {
    if (!may_follow(metric_, last, exit.move)) return 0;
    if (variant_ && variant_->goal()[number(exit.cell)] == kWall) return 0;
    return ways_[left][number(exit.cell)][number(exit.move)];
  }

  // A number below `choices`, with a chance in proportion to its weight.
  template <class Weight>
  static int choose(int choices, Random& random, const Weight& weight) {
    double total = 0;
    for (int choice = 0; choice < choices; ++choice) total += weight(choice);
    const double mark = static_cast<double>(random.next() >> 11) * 0x1p-53 * total;
    int choice = 0;
    for (double sum = weight(0); sum <= mark;) sum += weight(++choice);
    return choice;
  }

  std::vector<Cell> starts_;
  std::shared_ptr<const Variant> variant_;
  Metric metric_;
  MoveTable moves_;
  std::vector<std::vector<Ways>> ways_;  // by length, then the blank's cell
};

class WalkSampler {
 public:
  explicit WalkSampler(const DrawRequest& request)
      : request_(request),
        limits_(for_one_trial(request.limits)),
        test_(request),
        walks_(request.puzzle) {
    walks_.count_up_to(request.distances.most, std::numeric_limits<double>::infinity());
  }

  [[nodiscard]] std::optional<SampledBoard> trial(std::uint64_t number) const {
    Random random = random_for(request_, number);
    Path path{{request_.puzzle.goal}, {}};
    for (const Push push : walks_.draw(request_.distances, random).second) {
      path.boards.push_back(pushed(path.boards.back(), push));
      path.moves.push_back({opposite(push.move), push.tiles});
    }
    std::reverse(path.boards.begin(), path.boards.end());
    std::reverse(path.moves.begin(), path.moves.end());
    if (!is_first_shortest(path)) return std::nullopt;
    return SampledBoard{path.boards.front(), static_cast<int>(path.moves.size())};
  }

 private:
  // To the goal. moves[i] leads from boards[i] to boards[i + 1].
  struct Path {
    std::vector<Board> boards;
    Pushes moves;
  };

  // Every part of a first shortest solution is one itself. Most walks fail in a part, which costs
  // far less to search than the whole.
  [[nodiscard]] bool is_first_shortest(const Path& path) const {
    const std::size_t length = path.moves.size();
    const std::size_t half = length / 2;
    for (const std::size_t start : {std::size_t{0}, (length - half) / 2, length - half}) {
      if (!is_found_by_plain_search(path, start, half)) return false;
    }
    const std::optional<Database>& tables = request_.tables;
    if (!tables) return is_found_by_plain_search(path, 0, length);
    const Board& board = path.boards.front();
    const Pushes found =
        pushes_of(tables->solve(board, request_.puzzle, limits_).moves, request_.puzzle.metric);
    if (board.shape().fits_word() && tables->info().splits.size() <= 1) return found == path.moves;
    // That search may have found any shortest solution.
    return found.size() == length && !has_earlier_twin(path);
  }

  [[nodiscard]] bool is_found_by_plain_search(const Path& path, std::size_t start,
                                              std::size_t length) const {
    const Puzzle part{path.boards[start + length], request_.puzzle.metric};
    const Pushes found =
        pushes_of(search_plainly(path.boards[start], part, limits_).moves, part.metric);
    const std::span<const Push> walked = std::span(path.moves).subspan(start, length);
    return std::equal(found.begin(), found.end(), walked.begin(), walked.end());
  }

  // Whether a shortest solution could turn off by an earlier move, and be as short.
  [[nodiscard]] bool has_earlier_twin(const Path& path) const {
    const Metric metric = request_.puzzle.metric;
    int left = 0;
    for (std::size_t step = path.moves.size(); step-- > 0; ++left) {
      const Board& board = path.boards[step];
      for (const Push push : legal_pushes(board.shape(), board.blank(), metric)) {
        if (push == path.moves[step]) break;
        if (step > 0 && !may_follow(metric, path.moves[step - 1].move, push.move)) continue;
        if (test_.distance_within(pushed(board, push), {left, left})) return true;
      }
    }
    return false;
  }

  DrawRequest request_;
  SearchLimits limits_;
  DistanceTest test_;
  Walks walks_;
};

void load_tables(const DrawRequest& request) {
  if (!request.tables) return;
  for (const Table& table : request.tables->contents().tables()) {
    stop_if_asked(request.limits);
    if (request.limits.seconds_left() > 0) static_cast<void>(table.bits->whole());
  }
}

// Walks are used while there are this many boards for each. A board that is drawn is mostly ruled
// out by a bound, but a walk always takes a search. Seeds depend on these numbers.
double boards_per_walk(const Puzzle& puzzle) {
  return puzzle.shape().fits_word() && puzzle.metric == Metric::stm ? 32'768 : 64;
}

}  // namespace

Trials rejection_trials(const DrawRequest& request, std::span<const int> distances,
                        std::uint64_t position) {
  const Puzzle& puzzle = request.puzzle;
  const Shape shape = puzzle.shape();
  // The blank's cell shows which of them a board may be at.
  std::array<DistanceRange, kMaxCells> by_blank;
  for (int cell = 0; cell < shape.cells(); ++cell) {
    const int steps = steps_between(shape, to_cell(cell), puzzle.goal.blank());
    DistanceRange& range = by_blank[cell] = {std::numeric_limits<int>::max(), -1};
    for (const int distance : distances) {
      if (puzzle.keeps_parity() && !single_tile::same_colour(steps, distance)) continue;
      range = {std::min(range.least, distance), distance};
    }
  }
  const Shuffle shuffle(shape, request.seed);
  const auto trial = [=, test = std::make_shared<DistanceTest>(request)](
                         std::uint64_t tried) -> std::optional<SampledBoard> {
    const std::optional<WordBoard> word = shuffle.word_at(position + tried);
    if (!word || !test->may_be_within(*word, by_blank)) return std::nullopt;
    const Board board = to_board(shape, *word);
    const std::optional<int> distance =
        test->distance_within(board, by_blank[number(board.blank())]);
    return distance ? std::optional<SampledBoard>({board, *distance}) : std::nullopt;
  };
  return {.run = trial, .count = shuffle.size() - position, .may_repeat = false};
}

Trials rejection_trials(const DrawRequest& request) {
  const DistanceRange range = request.distances;
  if (request.puzzle.shape().fits_word()) {
    std::vector<int> distances(std::max(std::min(range.most, kFarthest) - range.least + 1, 0));
    std::iota(distances.begin(), distances.end(), range.least);
    return rejection_trials(request, distances, 0);
  }
  return {[=, test = std::make_shared<DistanceTest>(request)](std::uint64_t number) {
    const Board board =
        SolvableDraws(request.puzzle.goal, random_for(request, number).next()).next();
    const std::optional<int> distance = test->distance_within(board, range);
    return distance ? std::optional<SampledBoard>({board, *distance}) : std::nullopt;
  }};
}

Trials walk_trials(const DrawRequest& request) {
  return {[sampler = std::make_shared<WalkSampler>(request)](std::uint64_t number) {
    return sampler->trial(number);
  }};
}

bool draws_by_walks(const DrawRequest& request) {
  const Puzzle& puzzle = request.puzzle;
  // Where a complete table could exist, the boards must be those that it would give.
  return puzzle.shape().cells() > kMaxPackedCells &&
         Walks(puzzle).count_up_to(request.distances.most,
                                   solvable_boards(puzzle.shape()) / boards_per_walk(puzzle));
}

Trials uniform_trials(const DrawRequest& request) {
  return draws_by_walks(request) ? walk_trials(request) : rejection_trials(request);
}

Trials variant_trials(const DrawRequest& request, const Solver& solver) {
  constexpr double kBoardsPerWalk = 16;
  const DistanceRange distances = request.distances;
  const auto within = [=, &solver](const Board& board, int most) -> std::optional<Moves> {
    SearchLimits limits = for_one_trial(request.limits);
    limits.most_moves = most;
    try {
      return solver.solve(board, request.puzzle, limits).moves;
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::limit || error.details().lower_bound <= most) throw;
      return std::nullopt;
    }
  };
  const variants::SolvableBoards boards(request.puzzle.variant);
  Walks walks(request.puzzle);
  if (!walks.count_up_to(distances.most, boards.count() / kBoardsPerWalk)) {
    return {[=](std::uint64_t trial) -> std::optional<SampledBoard> {
      Random random = random_for(request, trial);
      const Board board = boards.draw(random);
      const std::optional<Moves> moves = within(board, distances.most);
      if (!moves || !distances.contains(static_cast<int>(moves->size()))) return std::nullopt;
      return SampledBoard{board, static_cast<int>(moves->size())};
    }};
  }
  return {[=](std::uint64_t trial) -> std::optional<SampledBoard> {
    const Variant& variant = *request.puzzle.variant;
    Random random = random_for(request, trial);
    const auto [start, walk] = walks.draw(distances, random);
    Moves moves;
    for (const Push push : walk) moves.push_back(push.move);
    Kinds kinds = variants::goal_with_blank(variant, start);
    variants::slide(variant.shape(), kinds, moves);
    const SampledBoard found{variant.board_of(kinds), static_cast<int>(moves.size())};
    if (within(found.board, found.distance) != undone(moves)) return std::nullopt;
    return found;
  }};
}

// The cost of a board grows exponentially with its distance, until that is a random board's.
bool is_out_of_reach(const DrawRequest& request, std::uint64_t count) {
  constexpr std::uint64_t kBoards = 3;
  constexpr double kLuck = 3;
  const Shape shape = request.puzzle.shape();
  if (shape.cells() <= Shape::kMaxCountedCells) return false;
  // Both are too low rather than too high.
  const bool single = request.puzzle.metric == Metric::stm;
  const int moves_to_double = single ? (request.tables ? 4 : 2) : 1;
  const int of_random_board =
      single ? shape.cells() * (shape.rows() + shape.columns()) / 3 : shape.cells() * 3 / 2;
  const int target = std::clamp(of_random_board, request.distances.least, request.distances.most);
  DrawRequest pilot = request;
  pilot.limits.seconds = std::min(request.limits.seconds / 30, 0.4);
  pilot.limits.progress = {};
  const auto reaches = [&](int distance) {
    pilot.distances = {distance, distance};
    pilot.limits.started_at.reset();
    pilot.limits = pilot.limits.started();
    return run_trials(walk_trials(pilot), kBoards, pilot.limits).boards.size() == kBoards;
  };
  for (int distance = 3 * moves_to_double; distance < target; distance += moves_to_double) {
    if (reaches(distance)) continue;
    load_tables(request);  // the first try may have waited for them, or for the processor
    if (reaches(distance)) continue;
    const double seconds_a_board =
        std::ldexp(pilot.limits.seconds / kBoards, (target - distance) / moves_to_double);
    return seconds_a_board * static_cast<double>(count) > kLuck * request.limits.seconds_left();
  }
  return false;
}

}  // namespace slidedb
