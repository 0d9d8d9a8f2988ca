#include "query/report/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "query/text/output/figures.hpp"
#include "query/text/output/record.hpp"
#include "query/text/output/svg.hpp"

namespace slidedb {
namespace {

constexpr std::string_view kDistanceAxis = "true distance (moves)";
constexpr std::string_view kOptimalAxis = "optimal moves (%)";
constexpr int kLegendTop = 400;
constexpr int kLegendLine = 19;

// Through height(layer), at each distance that has one.
template <class Counts, class Height>
std::string curve(const Plot& plot, const std::vector<Counts>& layers, const Height& height) {
  std::vector<Point> points;
  for (const int distance : occupied(layers)) {
    if (const std::optional<double> value = height(layers[distance]))
      points.push_back(plot.place(distance, std::clamp(*value, plot.up.least, plot.up.most)));
  }
  return points.size() == 1 ? line_path(points[0], {points[0].x + 3, points[0].y})
                            : polyline_path(points);
}

// Draws `path`, and line `index` of the key.
void draw_named(Svg& svg, std::size_t index, const std::string& path, std::string_view style,
                std::string_view name) {
  const Point key{60, kLegendTop + kLegendLine * static_cast<double>(index)};
  svg.path(path + line_path(key, {key.x + 28, key.y}), style);
  svg.text({key.x + 36, key.y + 4}, name);
}

std::string extent_of(const Puzzle& puzzle, std::uint64_t states) {
  return short_title(puzzle) + ", " + counted(states, "state");
}

std::string yes_or_no(std::optional<bool> verdict) {
  return verdict ? (*verdict ? "yes" : "no") : "not proved";
}

void add_policy_counts(Record& record, const PolicyAudit::Counts& counts) {
  record.add("states", counts.states).add("optimal", counts.optimal).add("illegal", counts.illegal);
  record.add("optimal_move_share", counts.share_of(counts.optimal));
  record.add("random_move_share", counts.share_of(counts.by_chance));
}

}  // namespace

std::string to_text(std::span<const Audit> several, bool decimal) {
  const Audit& first = several.front();
  std::vector<TableRow> rows{{"heuristic", "admissible", "consistent", "mean", "mean error",
                              "exact", "too high", "optimal move"}};
  for (const Audit& audit : several) {
    const EstimateCounts& total = audit.total;
    const auto share = [&](std::uint64_t count) { return percent(1.0 * count / total.states); };
    const std::optional<double> optimal = total.optimal_move_share();
    rows.push_back({audit.heuristic, yes_or_no(audit.admissible()), yes_or_no(audit.consistent()),
                    fmt::format("{:.2f}", total.mean()),
                    fmt::format("{:.2f}", total.mean_absolute_error()), share(total.exact),
                    share(total.overestimates), optimal ? percent(*optimal) : "-"});
  }
  return fmt::format(
      "{}: {}{}{}, at a mean distance of {:.2f}\n\n{}", puzzle_title(first.puzzle(), decimal),
      first.complete() ? "all " : "", counted(first.total.states, "state"),
      first.sample ? fmt::format(" drawn at random (seed {})", first.sample->seed) : "",
      first.total.mean_distance(), table_text(rows));
}

std::string comparison_chart(std::span<const Audit> several) {
  const Audit& first = several.front();
  const double deepest = std::max(occupied(first.layers).back(), 1);
  double highest = deepest;
  for (const Audit& audit : several) {
    for (const int distance : occupied(audit.layers))
      highest = std::max(highest, std::min(audit.layers[distance].mean(), 4 * deepest));
  }
  const Plot means{{60, 50}, {410, 340}, {kDistanceAxis, 0, deepest}, {"estimate", 0, highest}};
  const Plot moves{{490, 50}, {840, 340}, {kDistanceAxis, 0, deepest}, {kOptimalAxis, 0, 100}};
  Svg svg(860, kLegendTop + kLegendLine * (std::ssize(several) + 1),
          "Heuristics against the truth");
  means.draw(svg, "Mean estimate", extent_of(first.puzzle(), first.total.states));
  moves.draw(svg, "Following the estimate", "the move to the neighbour with the least estimate");
  const auto mean = [](const EstimateCounts& layer) { return layer.mean(); };
  const auto optimal = [](const EstimateCounts& layer) {
    const std::optional<double> share = layer.optimal_move_share();
    return share ? std::optional(100 * *share) : std::nullopt;
  };
  for (std::size_t index = 0; index < several.size(); ++index) {
    const Audit& audit = several[index];
    draw_named(svg, index, curve(means, audit.layers, mean) + curve(moves, audit.layers, optimal),
               stroke_of(index), audit.heuristic);
  }
  draw_named(svg, several.size(), line_path(means.place(0, 0), means.place(deepest, deepest)),
             kDashed, "exact");
  return svg.finish();
}

std::string to_json(const PolicyAudit& audit) {
  std::string out;
  Record record(out);
  record.with_names(audit.puzzle.names).add("policy", audit.name);
  record.add("shape", audit.puzzle.shape()).add("goal", audit.puzzle);
  add_policy_counts(record.add("metric", to_string(audit.puzzle.metric)), audit.total);
  if (audit.seed) record.add("seed", *audit.seed);
  record.add_objects("by_distance", occupied(audit.layers), [&](Record& object, int distance) {
    add_policy_counts(object.add("distance", distance), audit.layers[distance]);
  });
  record.end();
  return out;
}

std::string to_csv(std::span<const PolicyAudit> several) {
  const RecordFormat format(Format::csv,
                            {"policy", "distance", "states", "optimal", "illegal",
                             "optimal_move_share", "random_move_share"},
                            false);
  std::string out = format.header();
  for (const PolicyAudit& audit : several) {
    for (const int distance : occupied(audit.layers)) {
      Record row(out, format);
      add_policy_counts(row.add("policy", audit.name).add("distance", distance),
                        audit.layers[distance]);
      row.end();
    }
  }
  return out;
}

std::string to_text(std::span<const PolicyAudit> several) {
  const PolicyAudit& first = several.front();
  std::vector<TableRow> rows{{"distance", "states", "at random"}};
  for (const PolicyAudit& audit : several) rows.front().push_back(audit.name);
  const auto add_row = [&](std::string label, const auto& counts_in) {
    const PolicyAudit::Counts& any = counts_in(first);
    rows.push_back(
        {std::move(label), with_commas(any.states), percent(any.share_of(any.by_chance))});
    for (const PolicyAudit& audit : several)
      rows.back().push_back(percent(any.share_of(counts_in(audit).optimal)));
  };
  for (const int distance : occupied(first.layers))
    add_row(std::to_string(distance),
            [&](const PolicyAudit& audit) { return audit.layers[distance]; });
  add_row("all", [](const PolicyAudit& audit) { return audit.total; });
  rows.push_back({"illegal", "", ""});
  for (const PolicyAudit& audit : several)
    rows.back().push_back(percent(audit.total.share_of(audit.total.illegal)));
  return fmt::format("The share of moves that are optimal on {}{}\n\n{}",
                     puzzle_title(first.puzzle),
                     first.seed ? fmt::format(", for random boards (seed {})", *first.seed) : "",
                     table_text(rows));
}

std::string comparison_chart(std::span<const PolicyAudit> several) {
  using Counts = PolicyAudit::Counts;
  const PolicyAudit& first = several.front();
  const double deepest = occupied(first.layers).back();
  const Plot plot{{60, 50}, {620, 340}, {kDistanceAxis, 0, deepest}, {kOptimalAxis, 0, 100}};
  constexpr std::string_view kHeading = "Moves that lead nearer";
  Svg svg(640, kLegendTop + kLegendLine * (std::ssize(several) + 1), kHeading);
  plot.draw(svg, kHeading, extent_of(first.puzzle, first.total.states));
  const auto optimal = [](const Counts& layer) { return 100 * layer.share_of(layer.optimal); };
  const auto chance = [](const Counts& layer) { return 100 * layer.share_of(layer.by_chance); };
  for (std::size_t index = 0; index < several.size(); ++index) {
    draw_named(svg, index, curve(plot, several[index].layers, optimal), stroke_of(index),
               several[index].name);
  }
  draw_named(svg, several.size(), curve(plot, first.layers, chance),
             fmt::format(R"({} fill="none")", kDashed), "a random legal move");
  return svg.finish();
}

}  // namespace slidedb
