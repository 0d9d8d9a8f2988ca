// Which field of a record is which, by its name and by what it holds.
#pragma once

#include <array>

#include "query/text/input/board_reader.hpp"

namespace slidedb {

using Field = KeptField;

// A board and the fields around it, from a table, from JSON or from plain text.
struct InputRecord {
  std::size_t line = 0;
  std::vector<Field> fields{};
  bool is_text = false;  // the first field is the board, already rid of labels and comments

  // Adds the fields of `around` that have a role, unless this has its own for that.
  void inherit(const InputRecord& around);
  // Six or more columns whose names count up, as `t1,t2,...` do, become one if they hold a board.
  void join_tile_columns();
};

// Those before `unread` are looked for. That is for a time, a count of nodes, a hint's next board.
enum class FieldRole {
  board,
  goal,
  shape,
  rows,
  columns,
  name,
  scramble,
  metric,
  moves,
  distance,
  unread,
  none
};

// What a label, a key or the name of a column says of its field.
struct FieldMeaning {
  FieldRole role = FieldRole::none;
  std::string_view keyword{};
  std::size_t rank = npos;  // of the keyword: the lower is preferred
  bool exact = false;  // its other words add nothing: `Your answer`, but not `Explain your answer`

  // `final` and `end` may well name something else.
  [[nodiscard]] bool says_goal() const {
    return keyword.starts_with("goal") || keyword.starts_with("target");
  }
};
[[nodiscard]] FieldMeaning meaning_of(std::string_view name);
[[nodiscard]] inline FieldRole role_of(const Field& field) { return meaning_of(field.name).role; }

// Whether a field of that role matters to the reader or to its caller.
[[nodiscard]] bool is_obeyed(FieldRole role, const ReadOptions& options);

// From least to most telling.
enum class CellContent { empty, text, number, perhaps_moves, directions, board };
[[nodiscard]] CellContent content_of(std::string_view cell, std::string_view blank);

struct Columns {
  using Index = std::optional<std::size_t>;

  std::array<Index, static_cast<int>(FieldRole::unread)> roles{};
  std::vector<Index> fields{};            // those of ReadOptions
  std::vector<std::size_t> others{};      // which must hold no second board, nor moves
  std::vector<std::size_t> name_parts{};  // which follow that of the name
  bool says_goal = false;                 // so any word in the goal's column is meant as a goal
  bool may_say_goal = false;              // as under `final`, which may also head a grade or a time
  bool is_scramble = false;               // the board's column is called that
  bool undecided = false;                 // a further row might show where the board or moves are
  std::string note{};                     // which was taken for what, unless their names say it
  // Such as `h` and `w`, or `row` and `col`: the shape if they fit the board, and else no matter.
  std::optional<std::pair<std::size_t, std::size_t>> short_sides{};

  Index operator[](FieldRole role) const { return roles[static_cast<int>(role)]; }
};

// Throws Error (bad_input) if two columns could have one role, or one that the user named is
// missing.
[[nodiscard]] Columns choose_columns(const InputRecord& sample, const ReadOptions& options);

// The one called `wanted`, whatever its case, and perhaps with more in brackets. Throws Error
// (bad_input) if there are two.
[[nodiscard]] Columns::Index column_called(const InputRecord& record, std::string_view wanted);

}  // namespace slidedb
