// Reads a text that holds one board, with whatever people put around it.
#pragma once

#include <string_view>

#include "schema/text/grid.hpp"

namespace slidedb {

// parse_board(), with a hint that may be binding.
[[nodiscard]] Board read_board(std::string_view text, const ShapeHint& hint);

// Whether a lone `number` above the cleaned lines that follow it announces a side length or a
// count of boards, rather than being a cell or a row.
[[nodiscard]] bool is_announcement(int number, std::string_view next, std::string_view after_next);

// The error for words where a board should be.
[[nodiscard]] std::string not_a_board(std::string_view text);

}  // namespace slidedb
