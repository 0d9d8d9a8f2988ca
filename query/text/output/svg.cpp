#include "query/text/output/svg.hpp"

#include <fmt/format.h>

#include <cmath>
#include <vector>

#include "base/random.hpp"
#include "query/text/characters.hpp"
#include "query/text/output/figures.hpp"

namespace slidedb {
namespace {

constexpr double kTickLength = 4;
constexpr std::string_view kRightAligned = R"(text-anchor="end")";

// A tenth of a pixel is enough, and keeps the file small.
std::string pixels(double value) { return decimal(std::round(value * 10) / 10); }

// XML cannot hold control characters, nor U+FFFE and U+FFFF, even escaped.
std::string escaped(std::string_view text) {
  std::string out;
  while (!text.empty()) {
    const char32_t character = take_character(text);
    if (character == '&' || character == '<' || character == '>') {
      out += fmt::format("&#{};", static_cast<int>(character));
    } else {
      const bool allowed = character >= ' ' && character != 0xFFFE && character != 0xFFFF;
      append_character(out, allowed ? character : kReplacementCharacter);
    }
  }
  return out;
}

std::string signed_document(std::string_view body) {
  std::uint64_t sum = 0;
  for (const char c : body) sum = Random::mix(sum + static_cast<unsigned char>(c));
  return fmt::format("{}<!-- slidedb {:016x} -->\n</svg>\n", body, sum);
}

std::vector<double> ticks_of(const Scale& scale) {
  const double step = tick_step(scale.most - scale.least);
  std::vector<double> ticks;
  const int first = scale.logarithmic ? static_cast<int>(std::ceil(scale.least / step)) : 0;
  for (int index = first; index * step <= scale.most; ++index) ticks.push_back(index * step);
  return ticks;
}

std::string power_of_ten(int exponent) {
  constexpr std::array<std::string_view, 10> kRaised{"⁰", "¹", "²", "³", "⁴",
                                                     "⁵", "⁶", "⁷", "⁸", "⁹"};
  std::string text = exponent < 0 ? "10⁻" : "10";
  for (const char digit : std::to_string(std::abs(exponent))) text += kRaised[digit - '0'];
  return text;
}

std::string tick_label(const Scale& scale, double tick) {
  if (scale.logarithmic) return power_of_ten(static_cast<int>(tick));
  if (tick >= 1e9) return decimal(tick / 1e9) + " G";
  if (tick >= 1e6) return decimal(tick / 1e6) + " M";
  return with_commas(static_cast<std::uint64_t>(tick));
}

}  // namespace

std::string box_path(Point corner, Point opposite) {
  return fmt::format("M{0} {1}H{2}V{3}H{0}z", pixels(corner.x), pixels(corner.y),
                     pixels(opposite.x), pixels(opposite.y));
}

std::string line_path(Point from, Point to) {
  return fmt::format("M{} {}L{} {}", pixels(from.x), pixels(from.y), pixels(to.x), pixels(to.y));
}

std::string polyline_path(std::span<const Point> points) {
  std::string path;
  for (const Point point : points)
    path += fmt::format("{}{} {}", path.empty() ? 'M' : 'L', pixels(point.x), pixels(point.y));
  return path;
}

std::string bar_path(Point foot, Point top) {
  return fmt::format("M{0} {1}H{2}V{3}H{0}z", pixels(foot.x), pixels(foot.y), pixels(top.x),
                     decimal(top.y));
}

Svg::Svg(int width, int height, std::string_view title)
    : body_(fmt::format(
          R"(<svg xmlns="http://www.w3.org/2000/svg" width="{0}" height="{1}" )"
          R"(viewBox="0 0 {0} {1}" role="img" font-family="Helvetica,Arial,sans-serif" )"
          R"(font-size="12" fill="#222">)"
          "\n<title>{2}</title>\n"
          R"(<rect width="{0}" height="{1}" fill="#fff"/>)"
          "\n",
          width, height, escaped(title))) {}

std::string Svg::finish() const { return signed_document(body_); }

bool is_own_picture(std::string_view document) {
  return document == signed_document(document.substr(0, document.rfind("<!--")));
}

void Svg::path(std::string_view data, std::string_view attributes) {
  if (!data.empty()) body_ += fmt::format("<path {} d=\"{}\"/>\n", attributes, data);
}

void Svg::text(Point at, std::string_view words, std::string_view attributes) {
  body_ += fmt::format("<text x=\"{}\" y=\"{}\"{}{}>{}</text>\n", pixels(at.x), pixels(at.y),
                       attributes.empty() ? "" : " ", attributes, escaped(words));
}

std::string stroke_of(std::size_t index) {
  constexpr std::array kColours{"0072b2", "d55e00", "009e73", "cc79a7",
                                "222222", "e69f00", "56b4e9"};
  constexpr std::array kDashes{"none", "7 3", "2 3", "9 3 2 3"};
  return fmt::format(R"(fill="none" stroke="#{}" stroke-width="1.6" stroke-linejoin="round" )"
                     R"(stroke-dasharray="{}")",
                     kColours[index % kColours.size()],
                     kDashes[index / kColours.size() % kDashes.size()]);
}

double tick_step(double span) {
  constexpr int kMostSteps = 9;
  for (std::uint64_t power = 1;; power *= 10) {
    for (const int digit : {1, 2, 5}) {
      const auto step = static_cast<double>(digit * power);
      if (span <= kMostSteps * step) return step;
    }
  }
}

Point Plot::place(double x, double y) const {
  return {std::lerp(top_left.x, bottom_right.x, (x - across.least) / (across.most - across.least)),
          std::lerp(bottom_right.y, top_left.y, (y - up.least) / (up.most - up.least))};
}

void Plot::draw(Svg& svg, std::string_view title, std::string_view subtitle) const {
  const Point origin{top_left.x, bottom_right.y};
  std::string axes = line_path(origin, top_left) + line_path(origin, bottom_right);
  std::string grid;
  for (const double tick : ticks_of(across)) {
    const Point at = place(tick, up.least);
    axes += line_path(at, {at.x, at.y + kTickLength});
    svg.text({at.x, at.y + 17}, tick_label(across, tick), kCentred);
  }
  for (const double tick : ticks_of(up)) {
    const Point at = place(across.least, tick);
    axes += line_path(at, {at.x - kTickLength, at.y});
    grid += line_path(at, {bottom_right.x, at.y});
    svg.text({at.x - 7, at.y + 4}, tick_label(up, tick), kRightAligned);
  }
  svg.path(grid, R"(stroke="#e4e4e4")");
  svg.path(axes, R"(stroke="#222")");

  const Point middle{(top_left.x + bottom_right.x) / 2, (top_left.y + bottom_right.y) / 2};
  const double widest = static_cast<double>(tick_label(up, ticks_of(up).back()).size());
  const double label_x = top_left.x - 18 - 6.5 * (up.logarithmic ? 4 : widest);
  svg.text({middle.x, bottom_right.y + 36}, across.label, kCentred);
  svg.text({-middle.y, label_x},
           fmt::format("{}{}", up.label, up.logarithmic ? " (log scale)" : ""),
           R"*(text-anchor="middle" transform="rotate(-90)")*");
  svg.text({middle.x, top_left.y - 30}, title,
           R"(text-anchor="middle" font-size="13" font-weight="bold")");
  svg.text({middle.x, top_left.y - 13}, subtitle, kCentred);
}

}  // namespace slidedb
