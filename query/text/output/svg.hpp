// Just enough SVG for charts and boards: a page, and a plot with two labelled axes to draw in.
#pragma once

#include <span>
#include <string>
#include <string_view>

namespace slidedb {

struct Point {  // on the page, where y grows downward
  double x = 0;
  double y = 0;
};

// Path data, to be joined.
[[nodiscard]] std::string box_path(Point corner, Point opposite);
[[nodiscard]] std::string line_path(Point from, Point to);
[[nodiscard]] std::string polyline_path(std::span<const Point> points);
// A box whose top is exact enough for the lowest bar beside a tall one to bear enlarging.
[[nodiscard]] std::string bar_path(Point foot, Point top);

class Svg {
 public:
  Svg(int width, int height, std::string_view title);

  // `attributes` are written as they are, `words` escaped.
  void path(std::string_view data, std::string_view attributes);
  void text(Point at, std::string_view words, std::string_view attributes = "");

  // The document, which ends with a comment that holds a checksum of the rest.
  [[nodiscard]] std::string finish() const;

 private:
  std::string body_;
};

// Whether Svg::finish() gave that document, and nobody has changed it since.
[[nodiscard]] bool is_own_picture(std::string_view document);

inline constexpr std::string_view kCentred = R"(text-anchor="middle")";
inline constexpr std::string_view kHeadline =
    R"(text-anchor="middle" font-size="15" font-weight="bold")";
inline constexpr std::string_view kDashed = R"(stroke="#222" stroke-dasharray="4 3")";

// The attributes of one of several lines, in the colours of M. Okabe and K. Ito, which most
// colour-blind readers can tell apart.
[[nodiscard]] std::string stroke_of(std::size_t index);

// An axis, from `least` to `most`. A logarithmic one is given, and placed, by its exponents.
struct Scale {
  std::string_view label;
  double least = 0;
  double most = 1;
  bool logarithmic = false;
};

// The least of 1, 2, 5, 10, 20 and so on that divides `span` into few enough ticks.
[[nodiscard]] double tick_step(double span);

struct Plot {
  Point top_left;
  Point bottom_right;
  Scale across;
  Scale up;

  [[nodiscard]] Point place(double x, double y) const;
  // Grid, axes, ticks and labels, with two lines of heading above them.
  void draw(Svg& svg, std::string_view title, std::string_view subtitle) const;
};

}  // namespace slidedb
