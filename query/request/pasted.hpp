// What the page asks about a text that was pasted into it, whether the server answers or the
// browser does.
#pragma once

#include "query/request/records.hpp"

namespace slidedb {

// One board, alone or as a record of JSON or CSV. Throws Error (bad_input).
[[nodiscard]] Problem read_pasted(const Request& request, std::string_view text);

// board, shape, goal, goal_name, metric and solvable; and if it is not, reason and the cures.
void add_reading(Record& record, const Request& request, const Problem& problem);

// The same for a solve: a board, or the moves that scramble the goal, and then the moves that were
// played, which may come apart as `moves`. It adds moves, which are the blank's; notation, which
// they were read in; solved, stm_length and mtm_length. Throws Error (bad_input).
void add_pasted_solve(Record& record, const Request& request, std::string_view text,
                      std::string_view moves);

// metric; databases, with the kind of each file; and puzzles, with what serves each named goal of
// each shape up to 16 cells.
void add_served_puzzles(Record& record, const Request& request);

}  // namespace slidedb
