#include "query/heuristics/linear_conflict.hpp"

namespace slidedb {

LinearConflict::LinearConflict(const Board& goal, Axis axis)
    : distance_(goal.shape(),
                [&](Cell cell, Tile tile) { return lines_from_home(goal, axis, cell, tile); }) {
  const Lines lines(goal.shape(), axis);
  count_ = lines.count();
  length_ = lines.length();
  line_shift_ = 4 * number(lines.cell(1, 0));
  place_shift_ = 4 * number(lines.cell(0, 1));
  for (int index = 0; index < goal.shape().cells(); ++index) {
    const Cell cell = to_cell(index);
    const Tile tile = goal.at(cell);
    const int line = lines.line_of(cell);
    line_of_[index] = line;
    home_line_[number(tile)] = line;
    if (tile != kBlank) place_bits_[line][number(tile)] = 1 << lines.place_of(cell);
  }
}

}  // namespace slidedb
