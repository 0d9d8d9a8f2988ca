#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "query/analysis/intervals.hpp"
#include "query/report/charts.hpp"
#include "query/sample/layers.hpp"
#include "query/text/output/figures.hpp"
#include "query/text/output/svg.hpp"

namespace slidedb {
namespace {

constexpr std::string_view kTitle = "States at each distance from the goal";

// One distribution to draw.
struct Series {
  std::string title;
  std::string_view noun;
  const Distribution& distribution;
  std::vector<Interval> shares{};  // of a sample
  Summary summary = summarize(distribution);

  [[nodiscard]] std::string size() const {
    return fmt::format("{} {}", with_commas(summary.states), noun);
  }
};

// Series that are drawn in rows of their own.
struct Group {
  std::string heading;
  int across;
  std::vector<Series> series{};
};

Group split_by_blank(const Statistics& statistics) {
  const Shape shape = statistics.goal.shape();
  const auto variant = statistics.puzzle().variant;
  Group group{short_title(statistics.puzzle()), shape.columns()};
  for (int cell = 0; cell < shape.cells(); ++cell) {
    const bool home =
        to_cell(cell) == statistics.goal.blank() && !(variant && variant->blank_is_free());
    Series series{fmt::format("blank in cell {}{}", cell, home ? ", its goal" : ""),
                  statistics.sample ? "boards" : "states", statistics.by_blank[cell]};
    if (statistics.sample && series.summary.states > 0) {
      const double boards = variant ? HUGE_VAL : solvable_boards(shape) / shape.cells();
      series.shares = Inference(series.summary.states, boards).of_shares(series.distribution);
    }
    group.series.push_back(std::move(series));
  }
  return group;
}

// The splits by the blank's cell, each laid out as its board is; then all that are whole.
std::vector<Group> groups_of(std::span<const Statistics> several) {
  std::vector<Group> groups;
  Group whole{"", 1};
  for (const Statistics& statistics : several) {
    const std::string title = short_title(statistics.puzzle());
    if (!statistics.by_blank.empty()) {
      groups.push_back(split_by_blank(statistics));
    } else if (statistics.sample) {
      whole.series.push_back(
          {title, "random boards", statistics.distribution, statistics.sample->shares});
    } else if (statistics.patterns.empty()) {
      whole.series.push_back({title, "states", statistics.distribution});
    }
    for (const PatternInfo& table : statistics.patterns) {
      whole.series.push_back({to_string(statistics.goal.shape()) + ", " + pattern_title(table),
                              "entries", table.distribution});
    }
  }
  if (whole.series.empty()) return groups;
  constexpr int kMostAcross = 3;
  const int count = static_cast<int>(whole.series.size());
  const int rows = (count + kMostAcross - 1) / kMostAcross;
  whole.across = (count + rows - 1) / rows;
  groups.push_back(std::move(whole));
  return groups;
}

// The two scales that hold every series.
class Axes {
 public:
  Axes(const std::vector<Group>& groups, ChartStyle style) : style_(style) {
    double least = 1;
    double most = 0;
    for (const Group& group : groups) {
      for (const Series& series : group.series) {
        deepest_ = std::max(deepest_, series.summary.max_distance);
        entries_ = entries_ && series.noun == "entries";
        for (int distance = 0; distance < std::ssize(series.distribution); ++distance) {
          if (series.distribution[distance] == 0) continue;
          least = std::min(least, amount(series, distance));
          most = std::max({most, amount(series, distance),
                           series.shares.empty() ? 0 : series.shares[distance].high});
        }
      }
    }
    // A logarithmic scale starts below the least, so that even that has a bar.
    bottom_ = style.log_scale ? std::floor(std::log10(least)) - 0.3 : 0;
    const double step = style.log_scale ? 1 : tick_step(height(most));
    top_ = style.log_scale ? std::floor(height(most)) + 1 : std::ceil(height(most) / step) * step;
  }

  [[nodiscard]] Plot plot(Point top_left, Point bottom_right, Metric metric) const {
    constexpr std::array<std::string_view, 6> kLabels{
        "states",          "entries",         "share of states (%)", "share of entries (%)",
        "share of states", "share of entries"};
    const int kind = style_.shares ? 1 + int{style_.log_scale} : 0;
    return {top_left,
            bottom_right,
            {metric == Metric::stm ? "distance (moves)" : "distance (multi-tile moves)", -1,
             deepest_ + 1.0},
            {kLabels[2 * kind + int{entries_}], bottom_, top_, style_.log_scale}};
  }

  // A count, or a share; and where on the scale that stands.
  [[nodiscard]] double amount(const Series& series, int distance) const {
    const auto count = static_cast<double>(series.distribution[distance]);
    return style_.shares ? count / static_cast<double>(series.summary.states) : count;
  }
  [[nodiscard]] double height(double amount) const {
    if (style_.log_scale) return std::max(std::log10(amount), bottom_);
    return style_.shares ? 100 * amount : amount;
  }

 private:
  ChartStyle style_;
  int deepest_ = 0;
  bool entries_ = true;
  double bottom_ = 0;
  double top_ = 1;
};

// A sample's confidence intervals.
std::string whiskers(const Series& series, const Axes& axes, const Plot& plot) {
  std::string path;
  for (int distance = 0; distance < std::ssize(series.shares); ++distance) {
    if (series.distribution[distance] == 0) continue;
    const Interval share = series.shares[distance];
    path += line_path(plot.place(distance, axes.height(share.low)),
                      plot.place(distance, axes.height(share.high)));
  }
  return path;
}

void draw_panel(Svg& svg, const Series& series, const Axes& axes, const Plot& plot) {
  const double mean = series.summary.mean;
  if (series.summary.states == 0) return plot.draw(svg, series.title, series.size());
  plot.draw(svg, series.title, fmt::format("{}, mean {:.2f} (dashed)", series.size(), mean));
  std::string bars;
  for (int distance = 0; distance <= series.summary.max_distance; ++distance) {
    if (series.distribution[distance] == 0) continue;
    bars += bar_path(plot.place(distance - 0.4, plot.up.least),
                     plot.place(distance + 0.4, axes.height(axes.amount(series, distance))));
  }
  svg.path(bars, series.shares.empty() ? R"(fill="#3b78b0")" : R"(fill="#8fb8dc")");
  svg.path(whiskers(series, axes, plot), R"(stroke="#222")");
  svg.path(line_path(plot.place(mean, plot.up.least), plot.place(mean, plot.up.most)), kDashed);
}

std::string panels(const std::vector<Group>& groups, const Axes& axes, Metric metric,
                   std::string_view note) {
  constexpr int kHeading = 34;
  const Point size = groups.front().heading.empty() ? Point{400, 320} : Point{310, 230};
  const auto height_of = [&](const Group& group) {
    const int rows = (static_cast<int>(group.series.size()) + group.across - 1) / group.across;
    return rows * size.y + (group.heading.empty() ? 0 : kHeading);
  };
  Point page{0, note.empty() ? 0.0 : 22.0};
  for (const Group& group : groups)
    page = {std::max(page.x, group.across * size.x), page.y + height_of(group)};
  Svg svg(static_cast<int>(page.x), static_cast<int>(page.y), kTitle);
  for (double top = 0; const Group& group : groups) {
    const bool headed = !group.heading.empty();
    if (headed) svg.text({group.across * size.x / 2, top + 24}, group.heading, kHeadline);
    for (int index = 0; const Series& series : group.series) {
      const int row = index / group.across;
      const Point corner{size.x * (index++ % group.across),
                         top + size.y * row + (headed ? kHeading : 0)};
      draw_panel(svg, series, axes,
                 axes.plot({corner.x + 80, corner.y + 50},
                           {corner.x + size.x - 16, corner.y + size.y - 48}, metric));
    }
    top += height_of(group);
  }
  if (!note.empty()) svg.text({page.x / 2, page.y - 10}, note, kCentred);
  return svg.finish();
}

std::string overlay(const std::vector<Group>& groups, const Axes& axes, Metric metric,
                    std::string_view note) {
  constexpr int kKeyTop = 420;
  constexpr int kKeyLine = 19;
  int count = 0;
  for (const Group& group : groups) count += static_cast<int>(group.series.size());
  Svg svg(680, kKeyTop + count * kKeyLine, kTitle);
  const Plot plot = axes.plot({80, 50}, {660, 360}, metric);
  plot.draw(svg, kTitle, note);
  for (int index = 0; const Group& group : groups) {
    for (const Series& series : group.series) {
      // A cell of the blank has boards only at every other distance, and the line joins those.
      std::vector<Point> points;
      for (int distance = 0; distance < std::ssize(series.distribution); ++distance) {
        if (series.distribution[distance] == 0) continue;
        points.push_back(plot.place(distance, axes.height(axes.amount(series, distance))));
      }
      const Point key{80, kKeyTop + 1.0 * kKeyLine * index};
      svg.path(polyline_path(points) + whiskers(series, axes, plot) +
                   line_path(key, {key.x + 28, key.y}),
               stroke_of(index++));
      svg.text({key.x + 36, key.y + 4}, fmt::format("{}{}{}: {}, mean {:.2f}", group.heading,
                                                    group.heading.empty() ? "" : ", ", series.title,
                                                    series.size(), series.summary.mean));
    }
  }
  return svg.finish();
}

}  // namespace

std::string distribution_chart(std::span<const Statistics> several, ChartStyle style) {
  bool sampled = false;
  Metric metric = Metric::mtm;  // of all of them, or else their titles say which
  for (const Statistics& statistics : several) {
    sampled = sampled || statistics.sample.has_value();
    if (statistics.metric != Metric::mtm) metric = Metric::stm;
  }
  style.shares = style.shares || sampled;
  const std::vector<Group> groups = groups_of(several);
  return (style.overlay ? overlay : panels)(
      groups, Axes(groups, style), metric,
      sampled ? "Upright strokes are 95% confidence intervals." : "");
}

}  // namespace slidedb
