#include "schema/text/one_board.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "schema/text/characters.hpp"
#include "schema/text/line.hpp"
#include "schema/text/words.hpp"
#include "slidedb/error.hpp"

namespace slidedb {
namespace {

// The cleaned lines that hold cells, after any title.
std::vector<std::string> lines_of_cells(std::string_view text) {
  std::vector<std::string> lines;
  std::string title;
  Nesting nesting;
  while (!text.empty()) {
    const std::size_t end = std::min(text.find_first_of("\r\n"), text.size());
    CleanLine line = clean_line(text.substr(0, end));
    text.remove_prefix(std::min(end + 1, text.size()));
    if (line.kind == LineKind::prose && lines.empty()) {
      if (title.empty()) title = std::move(line.text);
    } else if (line.kind == LineKind::prose || line.kind == LineKind::cells) {
      nesting.read_line(line.text);
      lines.push_back(std::move(line.text));
    }
  }
  if (lines.empty() && !title.empty()) throw Error(ErrorKind::bad_input, not_a_board(title));
  nesting.require_balanced();
  return lines;
}

}  // namespace

bool is_announcement(int number, std::string_view next, std::string_view after_next) {
  const Words words = cut_words(next, Extent::row);
  if (words.size() < 2) return false;
  const bool run = words[1].before.empty();
  if (number > 99) return number < 1'000'000 && words.size() == 4 && !run;
  if (words.size() > 2 || number != 2 || run) return words.size() > 2;
  // A 2 above rows of two is their side if they hold tile 2; if not, it is that tile, by a hole.
  const auto holds_two = [](const Words& row) {
    return std::any_of(row.begin(), row.end(),
                       [](const TextWord& word) { return tile_named(word.text) == 2; });
  };
  return holds_two(words) || holds_two(cut_words(after_next, Extent::row));
}

std::string not_a_board(std::string_view text) {
  return fmt::format("{} is not a board; write one row by row, with 0 for the blank, as in 412/503",
                     quote(trim(text)));
}

Board read_board(std::string_view text, const ShapeHint& hint) {
  if (const std::optional<Board> board = read_compact(text, hint)) return *board;
  if (text.size() > kMostBytes) {
    throw Error(
        ErrorKind::bad_input,
        fmt::format("the text is longer than the limit of {} bytes; give one board at a time",
                    kMostBytes));
  }
  const std::vector<std::string> lines = lines_of_cells(text);
  const int side = lines.size() > 1 ? lone_number(lines[0]).value_or(0) : 0;
  const bool announced = side > 0 && side <= kMaxCells &&
                         is_announcement(side, lines[1], lines.size() > 2 ? lines[2] : "");
  std::string cells;
  for (std::size_t i = announced ? 1 : 0; i < lines.size(); ++i) {
    cells += lines[i];
    cells += '\n';
  }
  const Board board = read_grid(cells, hint);
  const Shape shape = board.shape();
  if (announced && side != 1 && (side != shape.rows() || side != shape.columns())) {
    throw Error(ErrorKind::bad_input,
                fmt::format("the first line says {}, but one {} board follows; correct that line "
                            "or leave it out",
                            side, to_string(shape)));
  }
  return board;
}

}  // namespace slidedb
