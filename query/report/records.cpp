#include "query/report/records.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "query/analysis/statistics.hpp"
#include "query/report/comparison.hpp"
#include "query/text/output/record.hpp"
#include "schema/variant/variant_space.hpp"

namespace slidedb {
namespace {

using Ends = std::optional<std::vector<double>>;

Ends ends_of(const std::optional<Interval>& interval) {
  return interval ? Ends({interval->low, interval->high}) : std::nullopt;
}

void add_sample(Record& record, std::uint64_t size, std::uint64_t seed) {
  record.add("sample", size).add("seed", seed).add("confidence", kConfidence);
}

void add_intervals(Record& record, const Distribution& distribution,
                   const SampledStatistics& sample) {
  add_sample(record, summarize(distribution).states, sample.seed);
  record.add("mean_interval", ends_of(sample.mean)).add("median_interval", ends_of(sample.median));
  record.add("stddev_interval", ends_of(sample.stddev));
  std::vector<double> shares;
  std::vector<Ends> intervals;
  for (const LayerShare& layer : layer_shares(distribution)) shares.push_back(layer.share);
  std::transform(sample.shares.begin(), sample.shares.end(), std::back_inserter(intervals),
                 ends_of);
  record.add("shares", shares).add("share_intervals", intervals);
}

void add_intervals(Record& record, std::uint64_t size, const SampledAudit& sample) {
  add_sample(record, size, sample.seed);
  record.add("mean_interval", ends_of(sample.mean));
  record.add("mean_distance_interval", ends_of(sample.mean_distance));
  record.add("mean_absolute_error_interval", ends_of(sample.mean_absolute_error));
  record.add("mean_squared_error_interval", ends_of(sample.mean_squared_error));
  record.add("exact_share_interval", ends_of(sample.exact_share));
  record.add("overestimate_share_interval", ends_of(sample.overestimate_share));
  record.add("optimal_move_share_interval", ends_of(sample.optimal_move_share));
}

void add_errors(Record& record, const EstimateCounts& counts) {
  record.add("mean_absolute_error", counts.mean_absolute_error());
  record.add("mean_squared_error", counts.mean_squared_error());
  record.add("followed", counts.followed).add("optimal_move_share", counts.optimal_move_share());
}

void add_summary(Record& record, const Distribution& distribution) {
  const Summary summary = summarize(distribution);
  record.add("max_distance", summary.max_distance).add("mean", summary.mean);
  record.add("median", summary.median).add("stddev", summary.stddev);
  record.add("distribution", distribution);
}

void add_paths(Record& record, const PathCounts& paths) {
  record.add("optimal_solutions", paths.optimal_solutions);
  record.add("most_solutions", paths.most_solutions).add("most_solved", paths.most_solved);
  record.add("dead_ends", paths.dead_ends);
}

std::string blank_column(std::size_t cell) { return fmt::format("blank_{}", cell); }

std::vector<std::string> statistics_columns(std::span<const Statistics> several) {
  bool sampled = false;
  bool patterns = false;
  bool paths = false;
  std::size_t cells = 0;
  for (const Statistics& statistics : several) {
    sampled = sampled || statistics.sample;
    patterns = patterns || !statistics.patterns.empty();
    paths = paths || !statistics.paths.empty();
    cells = std::max(cells, statistics.by_blank.size());
  }
  std::vector<std::string> columns{"shape", "goal", "distance", "states", "cumulative_share",
                                   "growth"};
  if (patterns) columns.emplace(columns.begin() + 2, "tiles");
  if (paths) {
    columns.insert(columns.end(),
                   {"optimal_solutions", "most_solutions", "most_solved", "dead_ends"});
  }
  for (std::size_t cell = 0; cell < cells; ++cell) columns.push_back(blank_column(cell));
  columns.emplace_back("share");
  if (sampled) columns.insert(columns.end(), {"share_low", "share_high"});
  columns.emplace_back("metric");
  return columns;
}

void append_rows(std::string& out, const RecordFormat& format, const Statistics& statistics,
                 const PatternInfo& table) {
  const std::vector<LayerShare> shares = layer_shares(table.distribution);
  const Puzzle puzzle = statistics.puzzle();
  for (std::size_t distance = 0; distance < shares.size(); ++distance) {
    Record row(out, format);
    row.with_names(puzzle.names)
        .add("shape", puzzle.shape())
        .add("goal", puzzle)
        .add("tiles", table.tiles);
    row.add("distance", distance).add("states", table.distribution[distance]);
    row.add("cumulative_share", shares[distance].cumulative).add("growth", shares[distance].growth);
    if (!statistics.paths.empty()) add_paths(row, statistics.paths[distance]);
    for (std::size_t cell = 0; cell < statistics.by_blank.size(); ++cell) {
      row.add(blank_column(cell), statistics.by_blank[cell][distance]);
    }
    row.add("share", shares[distance].share);
    if (statistics.sample) {
      const Interval interval = statistics.sample->shares[distance];
      row.add("share_low", interval.low).add("share_high", interval.high);
    }
    row.add("metric", to_string(statistics.metric)).end();
  }
}

void add_layer(Record& record, const Audit& audit, int distance) {
  const EstimateCounts& layer = audit.layers[distance];
  record.add("distance", distance).add("states", layer.states).add("mean", layer.mean());
  record.add("min", layer.least).add("max", layer.most);
  record.add("exact", layer.exact).add("overestimates", layer.overestimates);
  add_errors(record, layer);
}

void add_rated(Record& record, const RatedBoard& rated) {
  record.add("board", rated.board).add("distance", rated.distance).add("estimate", rated.estimate);
}

}  // namespace

StateCounts counts_of(const Statistics& statistics) {
  const Puzzle puzzle = statistics.puzzle();
  if (!puzzle.variant) return {state_count(puzzle.shape()), 2 * state_count(puzzle.shape())};
  StateCounts counts;
  if (!statistics.sample) counts.states = summarize(statistics.distribution).states;
  if (const VariantSize size(*puzzle.variant); size.is_numbered())
    counts.arrangements = size.arrangements;
  return counts;
}

std::string to_json(const Statistics& statistics, bool decimal) {
  const Puzzle puzzle = statistics.puzzle();
  const StateCounts counts = counts_of(statistics);
  std::string out;
  const RecordFormat format(Format::json, {}, decimal);
  Record record(out, format);
  record.with_names(puzzle.names).add("shape", puzzle.shape()).add("goal", puzzle);
  record.add("states", counts.states).add("arrangements", counts.arrangements);
  if (statistics.patterns.empty()) {
    add_summary(record, statistics.distribution);
    record.add("hardest", statistics.hardest);
  } else {
    record.add_objects(
        "patterns", statistics.patterns, [](Record& object, const PatternInfo& table) {
          object.add("tiles", table.tiles).add("entries", summarize(table.distribution).states);
          add_summary(object, table.distribution);
        });
    record.add("splits", statistics.splits);
  }
  if (statistics.sample) add_intervals(record, statistics.distribution, *statistics.sample);
  if (!statistics.paths.empty()) add_paths(record, total_of(statistics.paths));
  if (!statistics.by_blank.empty()) record.add("by_blank", statistics.by_blank);
  record.add("metric", to_string(statistics.metric)).end();
  return out;
}

std::string to_csv(std::span<const Statistics> several, bool decimal) {
  const RecordFormat format(Format::csv, statistics_columns(several), decimal);
  std::string out = format.header();
  for (const Statistics& statistics : several) {
    append_rows(out, format, statistics, {{}, statistics.distribution});
    for (const PatternInfo& table : statistics.patterns)
      append_rows(out, format, statistics, table);
  }
  return out;
}

std::string to_json(const Audit& audit, bool decimal) {
  std::string out;
  const RecordFormat format(Format::json, {}, decimal);
  Record record(out, format);
  record.with_names(audit.puzzle().names)
      .add("heuristic", audit.heuristic)
      .add("shape", audit.goal.shape())
      .add("goal", audit.puzzle());
  record.add("states", audit.total.states).add("complete", audit.complete());
  record.add("unsolvable", audit.unsolvable);
  record.add("admissible", audit.admissible()).add("consistent", audit.consistent());
  record.add("overestimates", audit.total.overestimates).add("exact", audit.total.exact);
  record.add("mean", audit.total.mean()).add("mean_distance", audit.total.mean_distance());
  add_errors(record, audit.total);
  if (audit.sample) add_intervals(record, audit.total.states, *audit.sample);
  record.add_objects("counterexamples", audit.smallest.overestimates, add_rated);
  record.add("moves", audit.moves).add("inconsistent_moves", audit.inconsistent_moves);
  record.add_objects("inconsistencies", audit.smallest.inconsistencies,
                     [](Record& object, const Inconsistency& move) {
                       add_rated(object, move.further);
                       object.add("next_board", move.nearer.board);
                       object.add("next_estimate", move.nearer.estimate);
                     });
  record.add_objects("by_distance", occupied(audit.layers),
                     [&](Record& object, int distance) { add_layer(object, audit, distance); });
  record.add("metric", to_string(audit.metric)).end();
  return out;
}

std::string to_csv(std::span<const Audit> several, bool decimal) {
  const RecordFormat format(
      Format::csv,
      {"heuristic", "admissible", "consistent", "distance", "states", "mean", "min", "max", "exact",
       "overestimates", "mean_absolute_error", "mean_squared_error", "followed",
       "optimal_move_share", "shape", "goal", "metric"},
      decimal);
  std::string out = format.header();
  for (const Audit& audit : several) {
    for (const int distance : occupied(audit.layers)) {
      Record row(out, format);
      row.add("heuristic", audit.heuristic);
      row.add("admissible", audit.admissible()).add("consistent", audit.consistent());
      add_layer(row, audit, distance);
      row.add("shape", audit.goal.shape()).add("goal", audit.puzzle());
      row.add("metric", to_string(audit.metric)).end();
    }
  }
  return out;
}

}  // namespace slidedb
