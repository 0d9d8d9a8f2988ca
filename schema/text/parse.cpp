#include "slidedb/parse.hpp"

#include <fmt/core.h>

#include <charconv>

#include "schema/text/characters.hpp"
#include "schema/text/goals.hpp"
#include "slidedb/error.hpp"

namespace slidedb {
namespace {

std::optional<int> whole_number(std::string_view text) {
  text = trim(text);
  int value = 0;
  const auto read = std::from_chars(text.data(), text.data() + text.size(), value);
  if (read.ec != std::errc{} || read.ptr != text.data() + text.size()) return std::nullopt;
  return value;
}

const NamedGoal* find_named_goal(std::string_view text) {
  const std::string name = lower_case(trim(text));
  for (const NamedGoal& goal : kNamedGoals) {
    if (goal.name == name) return &goal;
  }
  return nullptr;
}

}  // namespace

Shape parse_shape(std::string_view text) {
  const std::string plain = lower_case(plain_text(text));
  if (const std::size_t cross = plain.find('x'); cross != std::string::npos) {
    const std::optional<int> rows = whole_number(std::string_view(plain).substr(0, cross));
    const std::optional<int> columns = whole_number(std::string_view(plain).substr(cross + 1));
    if (rows && columns) return {*rows, *columns};
  }
  throw Error(ErrorKind::bad_input,
              fmt::format("{} is not a shape; write rows x columns, such as 3x4", quote(text)));
}

Board parse_board(std::string_view text, std::optional<Shape> shape) {
  std::vector<int> tiles;
  int rows = 1;
  for (const char c : trim(text)) {
    if (c == '/') {
      ++rows;
    } else if (hex_value(c) >= 0) {
      tiles.push_back(hex_value(c));
    } else {
      throw Error(ErrorKind::bad_input, quote(text) + " is not a board; write one like 412/503");
    }
  }
  const int cells = static_cast<int>(tiles.size());
  if (rows == 1 && shape) return {*shape, tiles};
  if (rows == 1) rows = cells == 16 ? 4 : 2 + (cells == 9 ? 1 : 0);
  return {Shape(rows, cells / rows), tiles};
}

Board parse_goal(std::string_view text, Shape shape) {
  if (const NamedGoal* named = find_named_goal(text)) return named->make(shape);
  const Board goal = parse_board(text, shape);
  if (goal.shape() == shape) return goal;
  throw Error(ErrorKind::bad_input,
              fmt::format("the goal is {} but the board is {}; give both the same shape",
                          to_string(goal.shape()), to_string(shape)));
}

std::optional<Shape> shape_of_goal(std::string_view text, std::optional<Shape> hint) {
  if (find_named_goal(text) != nullptr) return std::nullopt;
  return parse_board(text, hint).shape();
}

}  // namespace slidedb
