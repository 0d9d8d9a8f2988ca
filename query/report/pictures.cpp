#include "query/report/pictures.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <set>

#include "query/text/characters.hpp"
#include "query/text/input/named_cells.hpp"
#include "query/text/output/figures.hpp"
#include "query/text/output/svg.hpp"
#include "slidedb/error.hpp"

namespace slidedb {
namespace {

constexpr int kPageWidth = 720;  // 19 cm, which A4 and Letter both have room for
constexpr int kMargin = 12;
constexpr int kLine = 18;
constexpr int kTitleHeight = 32;

// Of a tile, the blank and a wall; then the tints of alike tiles, and their initials.
constexpr std::array<std::string_view, 9> kFills{
    "#fff", "#8a8a8a", "#222", "#bfdcf5", "#f7c6c0", "#c8e8c0", "#dccdf0", "#bfeae6", "#f8d9b0"};
constexpr std::size_t kFirstTint = 3;
constexpr std::string_view kTintInitials = "brgpco";

// A place in kFills for each label that is not white. A tile called R or red is red.
std::map<std::string, std::size_t> fills_of(const std::vector<std::string>& labels) {
  std::map<std::string, std::size_t> fills{{"", 1}, {"=", 2}};
  std::set<std::string> seen;
  std::set<std::string> alike;
  for (const std::string& label : labels) {
    if (!seen.insert(label).second && label != "?" && label != "=") alike.insert(label);
  }
  std::string left(kTintInitials);
  const auto give = [&](const std::string& label, char tint) {
    if (left.find(tint) == npos || fills.contains(label)) return;
    fills[label] = kFirstTint + kTintInitials.find(tint);
    std::erase(left, tint);
    if (left.empty()) left = kTintInitials;
  };
  for (const std::string& label : alike) give(label, to_lower(label[0]));
  for (const std::string& label : alike) give(label, left[0]);
  return fills;
}

// For each cell; the blank has none.
std::vector<std::string> labels_of(const Captioned& each) {
  std::vector<std::string> labels;
  for (const int tile : each.board.tiles()) {
    if (tile == 0) {
      labels.emplace_back(each.blank_is_free ? "?" : "");
    } else {
      labels.push_back(each.names ? each.names->name_of(to_tile(tile)) : std::to_string(tile));
    }
  }
  return labels;
}

// Boards of one shape in rows, each above its caption.
class Gallery {
 public:
  Gallery(std::span<const Captioned> boards, int side)
      : boards_(boards), shape_(boards.front().board.shape()), side_(side) {
    constexpr int kGap = 20;
    constexpr int kCaptionLetter = 7;
    int longest = 0;
    for (const Captioned& each : boards)
      longest = std::max(longest, static_cast<int>(each.caption.size()));
    step_x_ = std::max(side * shape_.columns(), kCaptionLetter * longest) + kGap;
    step_y_ = side * shape_.rows() + kGap + (longest > 0 ? kLine : 0);
    across_ = std::clamp(kPageWidth / step_x_, 1, static_cast<int>(boards.size()));
  }

  [[nodiscard]] int width() const { return across_ * step_x_; }
  [[nodiscard]] int height() const {
    return (static_cast<int>(boards_.size()) + across_ - 1) / across_ * step_y_;
  }

  void draw(Svg& svg, Point corner) const {
    for (int index = 0; const Captioned& each : boards_) {
      const int row = index / across_;
      const Point middle{corner.x + step_x_ * (index++ % across_ + 0.5),
                         corner.y + step_y_ * row + 10};
      draw_board(svg, {middle.x - side_ * shape_.columns() / 2.0, middle.y}, each);
      if (!each.caption.empty())
        svg.text({middle.x, middle.y + side_ * shape_.rows() + kLine}, each.caption, kCentred);
    }
  }

 private:
  void draw_board(Svg& svg, Point corner, const Captioned& each) const {
    const auto corner_of = [&](Cell cell) {
      return Point{corner.x + side_ * shape_.column_of(cell),
                   corner.y + side_ * shape_.row_of(cell)};
    };
    const std::vector<std::string> labels = labels_of(each);
    std::array<std::string, kFills.size()> boxes;
    std::map<std::string, std::size_t> fills = fills_of(labels);
    std::string marks;
    for (int cell = 0; cell < shape_.cells(); ++cell) {
      const Point at = corner_of(to_cell(cell));
      const bool marked = std::ranges::count(each.marked, each.board.at(to_cell(cell))) > 0;
      (marked ? marks : boxes[fills[labels[cell]]]) += box_path(at, {at.x + side_, at.y + side_});
    }
    for (std::size_t fill = 0; fill < kFills.size(); ++fill)
      svg.path(boxes[fill], fmt::format(R"(fill="{}" stroke="#222")", kFills[fill]));
    svg.path(marks, R"(fill="#ffe29a" stroke="#222" stroke-width="2")");
    for (int cell = 0; cell < shape_.cells(); ++cell) {
      const Point at = corner_of(to_cell(cell));
      const std::string& label = labels[cell];
      if (label.empty() || label == "=") continue;
      const int letters = static_cast<int>(characters_of(label).size());
      int size = side_ * (shape_.cells() > 100 ? 4 : 5) / 10;
      if (each.names) size = std::min(size, side_ * 4 / (3 * letters));
      svg.text({at.x + side_ / 2.0, at.y + side_ / 2.0 + 0.35 * size}, label,
               fmt::format(R"({} font-size="{}")", kCentred, size));
    }
  }

  std::span<const Captioned> boards_;
  Shape shape_;
  int side_;  // of a tile
  int step_x_ = 0;
  int step_y_ = 0;
  int across_ = 0;
};

std::string describe_key(const QuickAnswer& key) {
  return counted(key.length(), "move") + (key.optimal() ? "" : ", perhaps not the fewest");
}

// The moves in groups of five, which are easier to follow, and in lines that fit the page.
std::vector<std::string> key_lines(const Exercise& exercise, Puzzle puzzle,
                                   const MoveStyle& style) {
  constexpr std::size_t kRoom = 88;
  constexpr int kGroup = 5;
  std::vector<std::string> lines(1);
  puzzle.names = exercise.names;
  Board board = exercise.board;
  const std::vector<Push> pushes =
      pushes_of(exercise.key.moves, style.compact ? Metric::mtm : puzzle.metric);
  for (std::size_t first = 0; first < pushes.size(); first += kGroup) {
    const Board start = board;
    Moves moves;
    for (std::size_t index = first; index < std::min(first + kGroup, pushes.size()); ++index) {
      moves.insert(moves.end(), pushes[index].tiles, pushes[index].move);
      board = pushed(board, pushes[index]);
    }
    const std::string group = moves_text(start, puzzle, moves, style);
    if (!lines.back().empty() && lines.back().size() + group.size() >= kRoom) lines.emplace_back();
    lines.back() += (lines.back().empty() ? "" : " ") + group;
  }
  return lines;
}

}  // namespace

void require_room_to_draw(Shape shape, std::uint64_t boards) {
  const std::uint64_t most = kMostCellsDrawn / shape.cells();
  if (boards <= most) return;
  throw Error(ErrorKind::limit,
              fmt::format("a picture holds at most {} of {}, not {}; do without it, or draw fewer",
                          counted(most, "board"), to_string(shape), with_commas(boards)));
}

std::string boards_picture(std::span<const Captioned> boards, std::string_view title) {
  constexpr int kTitleLetter = 9;
  require_room_to_draw(boards.front().board.shape(), boards.size());
  const Gallery gallery(boards, boards.size() == 1 ? 36 : 24);
  const int width = std::max(gallery.width(), kTitleLetter * static_cast<int>(title.size()));
  const int top = title.empty() ? 0 : kTitleHeight;
  Svg svg(
      width, top + gallery.height(),
      title.empty() ? board_text(boards.front().board, false, boards.front().names.get()) : title);
  if (!title.empty()) svg.text({width / 2.0, 24}, title, kHeadline);
  gallery.draw(svg, {(width - gallery.width()) / 2.0, 1.0 * top});
  return svg.finish();
}

std::string solution_picture(const Problem& problem, const Moves& moves, const MoveStyle& style) {
  const auto& [board, puzzle] = problem;
  const Metric metric = puzzle.metric;
  const std::vector<Push> pushes = pushes_of(moves, metric);
  require_room_to_draw(board.shape(), pushes.size() + 1);
  std::vector<Captioned> steps{{board, "start", {}, puzzle.names}};
  for (const Push push : pushes) {
    const Board before = steps.back().board;
    steps.push_back(
        {pushed(before, push),
         fmt::format("{}: {}", steps.size(), moves_text(before, puzzle, push.moves(), style)),
         tiles_moved(before, push.moves()), puzzle.names});
  }
  return boards_picture(steps,
                        count_of_moves(static_cast<int>(pushes.size()), style.notation, metric));
}

std::string worksheet(const Puzzle& puzzle, std::span<const Exercise> exercises,
                      const MoveStyle& style) {
  require_room_to_draw(puzzle.shape(), exercises.size());
  std::vector<Captioned> boards{
      {puzzle.goal, "goal", {}, puzzle.names, puzzle.variant && puzzle.variant->blank_is_free()}};
  std::vector<std::vector<std::string>> keys;
  int key_height = 0;
  for (const Exercise& exercise : exercises) {
    boards.push_back({exercise.board, fmt::format("puzzle {}", boards.size()), {}, exercise.names});
    keys.push_back(key_lines(exercise, puzzle, style));
    key_height += kLine * (static_cast<int>(keys.back().size()) + 1);
  }
  const Gallery gallery(boards, puzzle.shape().columns() <= 4 ? 36 : 28);
  const int width = std::max(kPageWidth, gallery.width());
  const double cut = kTitleHeight + 2 * kLine + gallery.height() + kMargin;
  const std::string title = fmt::format("{} sliding puzzles", to_string(puzzle.shape()));
  Svg svg(width, static_cast<int>(cut) + kTitleHeight + key_height + 2 * kMargin, title);
  svg.text({width / 2.0, 24}, title, kHeadline);
  svg.text({width / 2.0, 24.0 + kLine},
           fmt::format("Slide tiles into the grey gap to reach the goal. {} is one move.",
                       puzzle.metric == Metric::stm ? "Each slide of a tile"
                                                    : "Any run of tiles in a line"),
           kCentred);
  svg.text({width / 2.0, 24.0 + 2 * kLine},
           fmt::format("Write down the moves {}.", describe(style.notation)), kCentred);
  gallery.draw(svg, {(width - gallery.width()) / 2.0, kTitleHeight + 2 * kLine});

  svg.path(line_path({0, cut}, {1.0 * width, cut}), kDashed);
  double y = cut + kTitleHeight - 4;
  svg.text({width / 2.0, y}, fmt::format("Answer key: moves {}", describe(style.notation)),
           kHeadline);
  for (std::size_t index = 0; index < keys.size(); ++index) {
    svg.text({kMargin, y += kLine},
             fmt::format("puzzle {}: {}", index + 1, describe_key(exercises[index].key)),
             R"(font-weight="bold")");
    for (const std::string& line : keys[index])
      svg.text({3 * kMargin, y += kLine}, line, R"(font-family="monospace")");
  }
  return svg.finish();
}

}  // namespace slidedb
