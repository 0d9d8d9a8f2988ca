// Choosing how to draw. Where the boards at the distances can be listed, the sample is picked from
// the list; otherwise it comes from the trials of methods.hpp.
#include "slidedb/sample.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "builder/variant/variant_tables.hpp"
#include "query/sample/layers.hpp"
#include "query/sample/methods.hpp"
#include "query/sample/shuffle.hpp"
#include "query/search/breadth_first.hpp"

namespace slidedb {
namespace {

using Boards = std::vector<SampledBoard>;

void require_room_for(Shape shape, std::uint64_t count) {
  const std::uint64_t bytes =
      2 * sizeof(SampledBoard) + (shape.fits_word() ? 0 : shape.cells() * sizeof(Tile));
  constexpr std::uint64_t kBeyondAnyMemory = std::uint64_t{1} << 48;
  require_memory(std::min(count, kBeyondAnyMemory) * bytes,
                 fmt::format("a sample of {} boards", count), "ask for fewer");
}

// Throws Error once the caller has asked to stop, or the time is up.
void check_limits(const SearchLimits& limits, DistanceRange distances) {
  stop_if_asked(limits);
  if (limits.seconds_left() > 0) return;
  throw Error(ErrorKind::limit,
              fmt::format("drawing boards at {} takes more than the time limit of {:g} s",
                          describe(distances), limits.seconds),
              Remedy::more_time);
}

// `limits` must outlive it.
Work work_within(const SearchLimits& limits, DistanceRange distances) {
  return with_threads({limits.threads, [&limits, distances](const Progress& now) {
                         check_limits(limits, distances);
                         if (limits.progress) limits.progress(now);
                       }});
}

// How many to draw of those in `distribution`. Throws Error (bad_input) if they are too few.
std::uint64_t count_to_draw(const Puzzle& puzzle, const Distribution& distribution,
                            DistanceRange distances, const SampleOptions& options) {
  if (options.up_to) return std::min(options.count, count_within(distribution, distances));
  require_enough(puzzle, distribution, distances, options.count);
  return options.count;
}

// Keeps, of the boards offered, the `count` that come first in a shuffle.
class EarliestBoards {
 public:
  EarliestBoards(std::uint64_t count, int workers) : count_(count), kept_(workers) {}

  // One worker's calls must not overlap.
  void offer(int worker, std::uint64_t position, int distance) {
    Kept& kept = kept_[worker];
    const std::uint64_t entry = position << 16 | distance;
    if (entry > kept.too_late) return;
    kept.entries.push_back(entry);
    if (kept.entries.size() <= 2 * count_) return;
    const auto first_dropped = kept.entries.begin() + static_cast<std::ptrdiff_t>(count_);
    std::nth_element(kept.entries.begin(), first_dropped, kept.entries.end());
    kept.too_late = *first_dropped;
    kept.entries.resize(count_);
  }

  template <class BoardAt>
  [[nodiscard]] Boards take(const BoardAt& board_at) {
    std::vector<std::uint64_t> entries;
    for (Kept& kept : kept_) {
      entries.insert(entries.end(), kept.entries.begin(), kept.entries.end());
      kept = {};
    }
    std::sort(entries.begin(), entries.end());
    entries.resize(std::min<std::uint64_t>(entries.size(), count_));
    Boards boards;
    boards.reserve(entries.size());
    for (const std::uint64_t entry : entries) {
      boards.push_back({board_at(entry >> 16), static_cast<int>(entry & 0xFFFF)});
    }
    return boards;
  }

 private:
  struct alignas(64) Kept {
    std::vector<std::uint64_t> entries;  // position, then two bytes of distance
    std::uint64_t too_late = ~std::uint64_t{0};
  };

  std::uint64_t count_;
  std::vector<Kept> kept_;
};

// Rejection and listing give the same boards, so rejection may have the time that listing takes.
Boards from_complete_table(const Database& database, const Puzzle& puzzle, DistanceRange distances,
                           SampleOptions options) {
  constexpr double kSecondsPerOffer = 60e-9;
  constexpr double kLeastSecondsPerDraw = 100e-9;
  const TableView table(database, puzzle);
  const Shape shape = puzzle.shape();
  const SearchLimits& limits = options.limits;
  options.count = count_to_draw(puzzle, table.distribution(), distances, options);
  if (options.count == 0) return {};
  require_room_for(shape, options.count);
  const Work work = work_within(limits, distances);
  const auto exist = static_cast<double>(count_within(table.distribution(), distances));
  const double draws = static_cast<double>(options.count) * solvable_boards(shape) / exist;
  SearchLimits briefly = limits;
  briefly.started_at.reset();
  briefly.seconds = std::min(visit_seconds(table, distances, work) + kSecondsPerOffer * exist,
                             limits.seconds_left());
  if (draws * kLeastSecondsPerDraw < briefly.seconds) {
    TrialResults drawn =
        run_trials(rejection_trials({puzzle, distances, options.seed, limits, database}),
                   options.count, briefly);
    if (drawn.boards.size() == options.count) return std::move(drawn.boards);
  }
  const Shuffle shuffle(shape, options.seed);
  EarliestBoards earliest(options.count, work.threads);
  visit_boards(table, distances, work, [&](int worker, const SampledBoard& found) {
    earliest.offer(worker, shuffle.position_of(found.board), found.distance);
  });
  return earliest.take([&](std::uint64_t position) { return shuffle.at(position).value(); });
}

// The same two ways, with a shuffle of the table's ranks.
Boards from_variant_table(const Database& database, const Puzzle& puzzle, DistanceRange distances,
                          SampleOptions options) {
  constexpr double kSecondsPerMove = 200e-9;
  const Distribution& distribution = database.info().distribution;
  options.count = count_to_draw(puzzle, distribution, distances, options);
  if (options.count == 0) return {};
  require_room_for(puzzle.shape(), options.count);
  const VariantTable& table = *database.contents().variant_table();
  const VariantSpace& space = table.space();
  const IndexShuffle shuffle(space.size(), options.seed);
  const double lookups = static_cast<double>(options.count) * static_cast<double>(space.size()) /
                         static_cast<double>(count_within(distribution, distances));
  if (lookups * table.max_distance() * kSecondsPerMove <
      variant_search_seconds(VariantSize(*puzzle.variant))) {
    const auto trial = [&](std::uint64_t position) -> std::optional<SampledBoard> {
      const std::optional<std::uint64_t> rank = shuffle.at(position);
      const std::optional<Moves> moves = rank ? table.solve(space.state(*rank)) : std::nullopt;
      if (!moves || !distances.contains(static_cast<int>(moves->size()))) return std::nullopt;
      return SampledBoard{space.board_of(space.state(*rank)), static_cast<int>(moves->size())};
    };
    TrialResults drawn = run_trials({trial, shuffle.size(), false}, options.count, options.limits);
    if (drawn.boards.size() == options.count) return std::move(drawn.boards);
  }
  const Work work = work_within(options.limits, distances);
  EarliestBoards earliest(options.count, work.threads);
  visit_ranks(space, distances.least, distances.most, work,
              [&](int worker, int distance, std::uint64_t rank) {
                earliest.offer(worker, shuffle.position_of(rank), distance);
              });
  return earliest.take([&](std::uint64_t position) {
    return space.board_of(space.state(shuffle.at(position).value()));
  });
}

// count_to_draw(), if `layers` reach the distances.
template <class Layers>
std::optional<std::uint64_t> count_to_draw_from(const Layers& layers, const Puzzle& puzzle,
                                                DistanceRange distances,
                                                const SampleOptions& options) {
  if (std::ssize(layers) <= distances.most && !layers.back().empty()) return std::nullopt;
  Distribution distribution;
  for (const auto& layer : layers) {
    if (!layer.empty()) distribution.push_back(layer.size());
  }
  return count_to_draw(puzzle, distribution, distances, options);
}

// Close to the goal, a plain search lists the boards. Seeds depend on how close that is.
std::optional<Boards> from_packed_layers(const Puzzle& puzzle, DistanceRange distances,
                                         const SampleOptions& options) {
  constexpr std::uint64_t kMostBoards = 200'000;
  constexpr double kMostInUniformLayer = 4e6;
  const Shape shape = puzzle.shape();
  auto layers = layers_around<WordBoard>(puzzle, distances.most, kMostBoards);
  if (options.uniform && std::ssize(layers) <= distances.most && !layers.back().empty()) {
    const auto last = static_cast<double>(layers.back().size());
    const double growth = std::sqrt(last / static_cast<double>(layers[layers.size() - 3].size()));
    const int more = distances.most - static_cast<int>(layers.size() - 1);
    if (last * std::pow(growth, more) > kMostInUniformLayer) return std::nullopt;
    layers = layers_around<WordBoard>(puzzle, distances.most, ~std::uint64_t{0},
                                      [&] { check_limits(options.limits, distances); });
  }
  const auto count = count_to_draw_from(layers, puzzle, distances, options);
  if (!count) return std::nullopt;
  const Shuffle shuffle(shape, options.seed);
  EarliestBoards earliest(*count, 1);
  for (int distance = distances.least; distance < std::ssize(layers); ++distance) {
    check_limits(options.limits, distances);
    for (const WordBoard board : layers[distance]) {
      earliest.offer(0, shuffle.position_of(to_board(shape, board)), distance);
    }
  }
  return earliest.take([&](std::uint64_t position) { return shuffle.at(position).value(); });
}

// The same for variants and beyond 16 cells, where boards have no position in a Shuffle.
std::optional<Boards> from_large_layers(const Puzzle& puzzle, DistanceRange distances,
                                        const SampleOptions& options) {
  constexpr std::uint64_t kMostCells = 2'000'000;
  const Shape shape = puzzle.shape();
  // Only a list can show that a distance has no more boards.
  const std::uint64_t most_boards =
      std::max<std::uint64_t>(kMostCells / shape.cells(), options.up_to ? 4 * options.count : 0);
  const auto layers = puzzle.variant
                          ? variants::layers_around(*puzzle.variant, distances.most, most_boards)
                          : layers_around<Board>(puzzle, distances.most, most_boards);
  std::uint64_t listed = 0;
  for (const std::vector<Board>& layer : layers) listed += layer.size();
  const auto wanted =
      listed > most_boards ? std::nullopt : count_to_draw_from(layers, puzzle, distances, options);
  if (!wanted) return std::nullopt;
  Boards boards;
  for (int distance = distances.least; distance <= distances.most && distance < std::ssize(layers);
       ++distance) {
    for (const Board& board : layers[distance]) boards.push_back({board, distance});
  }
  Random random(options.seed);
  const int count = static_cast<int>(*wanted);
  for (int drawn = 0; drawn < count; ++drawn) {
    std::swap(boards[drawn], boards[drawn + random.below(static_cast<int>(boards.size()) - drawn)]);
  }
  boards.erase(boards.begin() + count, boards.end());
  return boards;
}

// What the published distributions of 2x8, 3x5 and 4x4 say of their farthest boards (OEIS A151944,
// and lightln2/SlidingTilesSolver).
struct FarTail {
  int rare;      // under one board in a million is this far, and each further move halves that
  int greatest;  // no board is farther
};

// Those are for a goal with the blank in a corner. Any other is a few moves from such a one.
std::optional<FarTail> far_tail(const Puzzle& puzzle) {
  constexpr std::array<FarTail, 3> kSingleTile{{{129, 140}, {76, 84}, {74, 80}}};
  constexpr std::array<FarTail, 3> kMultiTile{{{52, 57}, {40, 44}, {41, 43}}};
  const Shape shape = puzzle.shape();
  if (shape.cells() < 15 || !shape.fits_word()) return std::nullopt;
  const int row = shape.row_of(puzzle.goal.blank());
  const int column = shape.column_of(puzzle.goal.blank());
  Moves to_corner(std::min(row, shape.rows() - 1 - row), Move::up);
  to_corner.resize(to_corner.size() + std::min(column, shape.columns() - 1 - column), Move::left);
  const int extra = count_moves(to_corner, puzzle.metric);
  const int narrow = std::min(shape.rows(), shape.columns());
  const FarTail tail = (puzzle.metric == Metric::stm ? kSingleTile : kMultiTile)[narrow - 2];
  return FarTail{tail.rare + extra, tail.greatest + extra};
}

TrialResults run_telling(Trials trials, const SampleOptions& options, const SearchLimits& limits) {
  trials.kept = options.found;
  return run_trials(trials, options.count, limits);
}

TrialResults draw_uniformly(const DrawRequest& request, const SampleOptions& options) {
  if (is_out_of_reach(request, options.count)) return {};
  Trials trials = uniform_trials(request);
  const std::optional<FarTail> tail = far_tail(request.puzzle);
  if (tail && request.distances.least >= tail->rare) {
    const double solvable =
        solvable_boards(request.puzzle.shape()) / static_cast<double>(trials.count);
    trials.best_chance = solvable * std::ldexp(1e-6, tail->rare - request.distances.least);
  }
  return run_telling(trials, options, request.limits);
}

TrialResults draw_with_bias(const DrawRequest& request, const SampleOptions& options) {
  SearchLimits in_turn = request.limits;
  in_turn.threads = 1;
  return run_telling(biased_trials(request), options, in_turn);
}

Boards all_or_fail(TrialResults drawn, const DrawRequest& request, const SampleOptions& options) {
  const Puzzle& puzzle = request.puzzle;
  const DistanceRange distances = request.distances;
  if (drawn.boards.size() == options.count || (drawn.all_tried && options.up_to))
    return std::move(drawn.boards);
  if (drawn.all_tried) throw too_few(puzzle, drawn.boards.size(), distances, options.count);
  throw Error(ErrorKind::limit,
              fmt::format("a {}draw of {} board{} at {} on {} needs more than the time limit of "
                          "{:g} s (it found {})",
                          options.uniform ? "uniform " : "", options.count,
                          options.count == 1 ? "" : "s", describe(distances),
                          to_string(puzzle.shape()), options.limits.seconds, drawn.boards.size()),
              options.uniform && !puzzle.variant ? Remedy::accept_biased : Remedy::more_time);
}

Boards without_complete_table(const std::optional<Database>& tables, const Puzzle& puzzle,
                              DistanceRange distances, const SampleOptions& options) {
  const Shape shape = puzzle.shape();
  if (!options.up_to) require_enough(puzzle, options.count);
  require_room_for(shape, options.count);
  if (const auto tail = far_tail(puzzle); tail && distances.least > tail->greatest) {
    throw Error(ErrorKind::bad_input,
                fmt::format("{} has 0 boards at {}; none is more than {} moves from the goal",
                            to_string(shape), describe(distances), tail->greatest));
  }
  const auto from_layers = shape.fits_word() ? from_packed_layers : from_large_layers;
  if (auto listed = from_layers(puzzle, distances, options)) return std::move(*listed);

  const DrawRequest request{puzzle, distances, options.seed, options.limits, tables};
  return all_or_fail((options.uniform ? draw_uniformly : draw_with_bias)(request, options), request,
                     options);
}

// Every draw is uniform.
Boards without_variant_table(const Solver& solver, const Puzzle& puzzle, DistanceRange distances,
                             const SampleOptions& options) {
  require_room_for(puzzle.shape(), options.count);
  if (auto listed = from_large_layers(puzzle, distances, options)) return std::move(*listed);
  const DrawRequest request{puzzle, distances, options.seed, options.limits};
  return all_or_fail(run_telling(variant_trials(request, solver), options, options.limits), request,
                     options);
}

// One sample, from its start to its end. A variant that has no tables needs `solver`.
class Sampler {
 public:
  Sampler(std::optional<Database> tables, const Solver* solver, const Puzzle& puzzle,
          const SampleOptions& options)
      : tables_(std::move(tables)),
        solver_(solver),
        puzzle_(puzzle),
        given_(options),
        greatest_(tables_ ? tables_->info().max_distance() : std::nullopt) {
    options_.limits = given_.limits.started();
    options_.found = [this](std::span<const SampledBoard> found) { keep(found); };
  }

  Boards draw(DistanceRange distances) {
    if (distances.least < 0 || distances.least > distances.most) {
      throw Error(ErrorKind::bad_input,
                  fmt::format("{}..{} is not a range of distances; start at 0 or more, with the "
                              "smaller number first",
                              distances.least, distances.most));
    }
    if (given_.count == 0) return {};
    given_.each ? draw_at_each(distances) : draw_within(distances);
    return std::move(boards_);
  }

 private:
  void keep(std::span<const SampledBoard> found) {
    boards_.insert(boards_.end(), found.begin(), found.end());
    if (given_.found && !found.empty()) given_.found(found);
  }

  // Trials tell of their boards as they come; the others are kept at the end.
  void draw_within(DistanceRange range) {
    check_limits(options_.limits, range);
    const std::size_t before = boards_.size();
    Boards drawn;
    if (puzzle_.variant) {
      drawn = tables_ ? from_variant_table(*tables_, puzzle_, range, options_)
                      : without_variant_table(*solver_, puzzle_, range, options_);
    } else {
      drawn = greatest_ ? from_complete_table(*tables_, puzzle_, range, options_)
                        : without_complete_table(tables_, puzzle_, range, options_);
    }
    keep(std::span(drawn).subspan(boards_.size() - before));
  }

  void draw_at_each(DistanceRange distances) {
    const std::optional<FarTail> tail = puzzle_.variant ? std::nullopt : far_tail(puzzle_);
    if (greatest_ >= distances.least) distances.most = std::min(distances.most, *greatest_);
    double expected = static_cast<double>(given_.count) * (distances.most - distances.least + 1.0);
    if (given_.limits.progress) {
      options_.limits.progress = [&](const Progress& /*part*/) {
        given_.limits.progress({"drawing",
                                boards_.size(),
                                static_cast<std::uint64_t>(std::min(expected, 1e18)),
                                {},
                                "boards"});
      };
    }
    // Except in a Shuffle, one seed would give neighbouring boards at neighbouring distances.
    const bool shuffled = given_.uniform && puzzle_.shape().fits_word() && !puzzle_.variant;
    std::vector<int> together;
    // The farthest goes first, as the likeliest to fail.
    for (int distance = distances.most; distance >= distances.least; --distance) {
      if (shuffled && tail && distance < tail->rare &&
          !draws_by_walks({puzzle_, {distance, distance}})) {
        together.insert(together.begin(), distance);
        continue;
      }
      if (!greatest_ && !shuffled) options_.seed = given_.seed + Random::mix(distance);
      const std::size_t before = boards_.size();
      draw_within({distance, distance});
      expected -= static_cast<double>(given_.count - (boards_.size() - before));
    }
    draw_together(together);
    std::ranges::stable_sort(boards_, {}, &SampledBoard::distance);
  }

  // Each of `distances` gets the first boards of the Shuffle that are at it, so one pass serves
  // all. A distance is dropped once it is full, which makes the rest of the pass cheaper.
  void draw_together(std::vector<int> distances) {
    require_room_for(puzzle_.shape(), given_.count * distances.size());
    std::map<int, std::uint64_t> missing;
    for (const int distance : distances) missing[distance] = given_.count;
    for (std::uint64_t position = 0; !distances.empty();) {
      const DrawRequest request{
          puzzle_, {distances.front(), distances.back()}, given_.seed, options_.limits, tables_};
      Trials trials = rejection_trials(request, distances, position);
      trials.kept = [&](std::span<const SampledBoard> found) {
        for (const SampledBoard& each : found) {
          if (missing[each.distance] == 0) continue;
          --missing[each.distance];
          keep({&each, 1});
        }
      };
      SampleOptions stretch = options_;
      stretch.count = std::max(missing[distances.back()], missing[distances.front()]);
      const Boards drawn =
          all_or_fail(run_trials(trials, stretch.count, options_.limits), request, stretch);
      position = Shuffle(puzzle_.shape(), given_.seed).position_of(drawn.back().board) + 1;
      std::erase_if(distances, [&](int distance) { return missing[distance] == 0; });
    }
  }

  const std::optional<Database> tables_;
  const Solver* solver_;
  const Puzzle& puzzle_;
  const SampleOptions& given_;
  const std::optional<int> greatest_;
  SampleOptions options_ = given_;  // for the draw at hand
  Boards boards_;
};

}  // namespace

std::vector<Board> sample(const Puzzle& puzzle, const SampleOptions& options) {
  require_enough(puzzle, options.count);
  require_room_for(puzzle.shape(), options.count);
  SolvableDraws draws(puzzle, options.seed);
  std::vector<Board> boards;
  boards.reserve(options.count);
  while (boards.size() < options.count) boards.push_back(draws.next());
  return boards;
}

std::vector<SampledBoard> sample_at_distance(const Database& database, const Puzzle& puzzle,
                                             DistanceRange distances,
                                             const SampleOptions& options) {
  database.require_serves(puzzle);
  return Sampler(database, nullptr, puzzle, options).draw(distances);
}

std::vector<SampledBoard> sample_at_distance(const Solver& solver, const Puzzle& puzzle,
                                             DistanceRange distances,
                                             const SampleOptions& options) {
  const bool needs_tables = puzzle.variant
                                ? solver.options().database || has_complete_table(solver, puzzle)
                                : puzzle.shape().fits_word();
  return Sampler(needs_tables ? solver.tables_for(puzzle) : solver.find_database(puzzle), &solver,
                 puzzle, options)
      .draw(distances);
}

QuickAnswer answer_key(const Solver& solver, const Board& board, const Puzzle& puzzle,
                       const std::optional<SearchLimits>& limits) {
  const int walls = puzzle.variant ? puzzle.variant->walls() : 0;
  if (board.shape().cells() - walls > kMaxCells)
    return solver.solve_quickly(board, puzzle, kDefaultEffort, limits);
  const Answer answer = solver.solve(board, puzzle, limits.value_or(solver.options().limits));
  return {.solvable = answer.solvable,
          .moves = answer.moves,
          .lower_bound = answer.distance(),
          .metric = puzzle.metric};
}

}  // namespace slidedb
