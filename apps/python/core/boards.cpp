#include "boards.hpp"

#include <fmt/format.h>

#include <charconv>
#include <cmath>

#include "query/request/commands/values.hpp"

namespace slidedb::python {
namespace {

bool is_sequence(nb::handle given) {
  return PyList_Check(given.ptr()) || PyTuple_Check(given.ptr());
}

Error too_large() {
  return bad_input(fmt::format(
      "a board has at most {0} rows of {0} tiles; for many, call a function such as distances()",
      kMaxSide));
}

// Arrays, their scalars and tables as Python's own lists and numbers.
nb::object unwrapped(nb::handle given) {
  if (is_sequence(given) || PyLong_CheckExact(given.ptr())) return nb::borrow(given);
  double cells = 1;  // a broadcast array may have any number, in no memory
  for (const nb::handle side : nb::getattr(given, "shape", nb::tuple()))
    cells *= std::max(nb::cast<double>(side), 1.0);
  if (cells > kMaxSide * kMaxSide) throw too_large();
  if (nb::hasattr(given, "to_numpy")) return given.attr("to_numpy")().attr("tolist")();
  return nb::hasattr(given, "tolist") ? given.attr("tolist")() : nb::borrow(given);
}

bool holds_cells(nb::handle given) {
  PyObject* const object = given.ptr();
  if (is_sequence(given)) return true;
  return !PyLong_Check(object) && !PyUnicode_Check(object) && !PyBytes_Check(object) &&
         !PyDict_Check(object) && !PyAnySet_Check(object) && nb::isinstance<nb::iterable>(given);
}

Problem from_text(std::string_view text, Request& request) {
  Problem problem = request.read(text);
  const auto& [board, puzzle] = problem;
  // A blank that is one tile of a whole picture makes that picture the goal.
  if (!request.hints.blank.empty() && !puzzle.variant && puzzle != request.puzzle(board.shape()))
    request.own_goals.push_back(puzzle.goal);
  return problem;
}

// `rows` is 0 for a flat list.
Shape shape_of(std::size_t rows, std::size_t cells, const Hints& hints) {
  const bool required = hints.shape && !hints.required_by.empty();
  if (rows > 0) {
    const Shape own(static_cast<int>(rows), static_cast<int>(cells / rows));
    if (!required || own == hints.shape) return own;
    throw bad_input(fmt::format("the board is {}, but shape= says {}; correct one of them",
                                to_string(own), to_string(*hints.shape)));
  }
  if (const auto flat = required ? hints.shape : flat_shape(static_cast<int>(cells), hints))
    return *flat;
  throw bad_input(fmt::format("no shape follows from a flat list of length {}", cells),
                  Remedy::name_shape);
}

// The cells of a board, as they were given.
class Cells {
 public:
  explicit Cells(nb::handle board) {
    for (const nb::handle item : board) {
      const nb::object row = unwrapped(item);
      const std::size_t before = cells_.size();
      if (holds_cells(row)) {
        for (const nb::handle cell : row) add(unwrapped(cell));
        if (rows_ == kMaxSide) throw too_large();
        if (rows_++ == 0) columns_ = cells_.size();
      } else {
        add(row);
      }
      if (rows_ > 0 &&
          (cells_.size() - before != columns_ || before + columns_ != rows_ * columns_))
        throw bad_input("the rows differ in length; give each the same number of tiles");
    }
  }

  // Numbers are taken as they stand. Anything else, such as None for the blank, is for the reader.
  [[nodiscard]] Problem read(Request& request) const {
    const Hints& hints = request.hints;
    if (tiles_.size() == cells_.size() && hints.blank.empty())
      return request.read(shape_of(rows_, tiles_.size(), hints), tiles_);
    std::string text;
    for (std::size_t index = 0; index < cells_.size(); ++index) {
      if (index > 0) text += rows_ > 0 && index % columns_ == 0 ? '/' : ',';
      text += nb::repr(cells_[index]).c_str();
    }
    return from_text(text, request);
  }

 private:
  void add(nb::object cell) {
    if (holds_cells(cell)) {
      throw bad_input(
          "this is a list of boards; give one, or call a function for many, such as distances()");
    }
    if (cells_.size() == kMaxSide * kMaxSide) throw too_large();
    if (PyLong_Check(cell.ptr()) || PyFloat_Check(cell.ptr())) add_number(cell);
    cells_.push_back(std::move(cell));
  }

  void add_number(nb::handle cell) {
    double value = HUGE_VAL;
    nb::try_cast(cell, value);
    if (std::isnan(value)) return;  // how pandas holds None
    if (std::abs(value) > std::numeric_limits<int>::max() || value != std::floor(value)) {
      throw bad_input(fmt::format("{} is not a tile; number them from 1, with 0 for the blank",
                                  nb::repr(cell).c_str()));
    }
    tiles_.push_back(static_cast<int>(value));
  }

  std::vector<nb::object> cells_;
  std::vector<int> tiles_;
  std::size_t rows_ = 0;
  std::size_t columns_ = 0;
};

void append(std::vector<Board>& boards, Problem problem, Request& request, bool shown) {
  if (problem.puzzle.variant && !shown) problem.puzzle.names = problem.puzzle.variant->names();
  request.set_variant_at(boards.size(), &problem.puzzle);
  boards.push_back(std::move(problem.board));
}

// An array's tiles, with 0 for the blank; empty if they need the reader. They do if the blank may
// be a tile of a whole picture, or the tiles may count from 0.
std::optional<std::vector<int>> with_usual_blank(std::span<const int> given, const Hints& hints) {
  std::vector<int> tiles(given.begin(), given.end());
  int blank = 0;
  if (hints.blank.empty()) return tiles;
  const auto read =
      std::from_chars(hints.blank.data(), hints.blank.data() + hints.blank.size(), blank);
  if (*read.ptr != '\0' || blank >= 0 || hints.variant || std::ranges::count(tiles, 0) != 0)
    return std::nullopt;
  std::ranges::replace(tiles, blank, 0);
  return tiles;
}

// `array` is contiguous, and of C ints.
void append_array(std::vector<Board>& boards, nb::handle array, std::span<const int> tiles,
                  Request& request, bool shown) {
  const Hints& hints = request.hints;
  const nb::object sides = array.attr("shape");
  const std::size_t cells = tiles.size() / nb::len(array);
  const Shape shape = shape_of(nb::len(sides) == 3 ? nb::cast<int>(sides[1]) : 0, cells, hints);
  const Unlocked unlocked;
  const bool ordinary = !hints.variant && std::count(tiles.begin(), tiles.end(), kWall) == 0;
  if (ordinary) request.set_variant_at(boards.size(), nullptr);
  for (std::size_t first = 0; first < tiles.size(); first += cells) {
    if (ordinary) {
      boards.emplace_back(shape, tiles.subspan(first, cells));
    } else {
      append(boards, request.read(shape, tiles.subspan(first, cells)), request, shown);
    }
  }
}

void append_each(std::vector<Board>& boards, nb::handle items, Request& request, bool shown) {
  for (const nb::handle item : items) {
    heed_signals();
    try {
      append(boards, problem_from(item, request), request, shown);
    } catch (const nb::builtin_exception& wrong_type) {
      throw bad_input(wrong_type.what());
    }
  }
}

}  // namespace

Problem problem_from(nb::handle given, Request& request) {
  if (PyUnicode_Check(given.ptr())) return from_text(text_of(given), request);
  const nb::object plain = unwrapped(given);
  if (holds_cells(plain)) return Cells(plain).read(request);
  throw nb::type_error(fmt::format("a board is a string, a list, a tuple or an array, not {}",
                                   nb::inst_name(given).c_str())
                           .c_str());
}

std::vector<Board> boards_from(nb::handle given, Request& request, bool shown) {
  const auto count = nb::cast<std::uint64_t>(given[0]);
  const auto cells = nb::cast<std::uint64_t>(given[1]);
  require_room_for_boards(count, sizeof(Board) + (cells > kMaxCells ? cells * sizeof(Tile) : 0));
  std::vector<Board> boards;
  boards.reserve(count);
  try {
    for (const nb::handle part : nb::object(given[2])) {
      const auto tiles = PyIter_Check(part.ptr())
                             ? std::nullopt
                             : with_usual_blank(values_of<const int>(part), request.hints);
      if (tiles) {
        append_array(boards, part, *tiles, request, shown);
      } else {
        append_each(boards, part, request, shown);
      }
    }
  } catch (const Error& error) {
    throw error.at_index(boards.size());
  }
  return boards;
}

std::optional<std::vector<std::string>> column_from(nb::handle given, std::size_t boards,
                                                    const std::string& name) {
  if (given.is_none()) return std::nullopt;
  std::vector<std::string> texts;
  for (const nb::handle item : given) {
    texts.emplace_back(text_of(item));
    if (texts.size() > boards) break;
  }
  if (texts.size() == boards) return texts;
  throw bad_input(name + " must have one item for every board");
}

std::span<std::byte> bytes_of(nb::handle array) {
  Py_buffer buffer;
  if (PyObject_GetBuffer(array.ptr(), &buffer, PyBUF_SIMPLE) != 0) throw nb::python_error();
  const std::span bytes(static_cast<std::byte*>(buffer.buf), buffer.len);
  PyBuffer_Release(&buffer);
  return bytes;
}

nb::object new_array(const char* type, const std::vector<std::uint64_t>& sides) {
  nb::list shape;
  for (const std::uint64_t side : sides) shape.append(side);
  return nb::module_::import_("numpy").attr("zeros")(shape, type);
}

nb::object new_boards(std::uint64_t count, Shape shape) {
  require_room_for_boards(count, shape.cells() * sizeof(std::int16_t));
  return new_array("int16", {count, static_cast<std::uint64_t>(shape.rows()),
                             static_cast<std::uint64_t>(shape.columns())});
}

nb::object array_of(std::span<const Board> boards, const Puzzle& puzzle) {
  nb::object array = new_boards(boards.size(), puzzle.shape());
  const auto tiles = values_of<std::int16_t>(array);
  for (std::size_t index = 0; index < boards.size(); ++index)
    put_board(tiles, index, boards[index], puzzle);
  return array;
}

}  // namespace slidedb::python
