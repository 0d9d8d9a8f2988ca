#include "query/text/input/records.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "query/text/characters.hpp"
#include "query/text/input/goals.hpp"
#include "query/text/input/moves.hpp"
#include "query/text/input/variants.hpp"

namespace slidedb {
namespace {

std::string_view cell_in(const InputRecord& record, Columns::Index column) {
  const std::string_view cell = column ? record.fields[*column].text : std::string_view();
  return cell == "null" ? "" : cell;
}

bool have_same_names(const std::vector<Field>& a, const std::vector<Field>& b) {
  return std::equal(a.begin(), a.end(), b.begin(), b.end(),
                    [](const Field& left, const Field& right) { return left.name == right.name; });
}

// A number or a truth value, which under `target` means something else than a goal.
bool is_figure(std::string_view text) {
  return text.find_first_not_of("0123456789.,-") == npos ||
         std::string_view(" true false yes no none nan ").find(' ' + lower_case(text) + ' ') !=
             npos;
}

}  // namespace

const Columns& EntryQueue::choose(InputRecord sample) {
  sample.join_tile_columns();
  columns_ = choose_columns(sample, options);
  sample_ = std::move(sample);
  return columns_;
}

Entry EntryQueue::read(InputRecord& record, bool may_choose_anew) {
  Entry entry{.line = record.line};
  record.join_tile_columns();
  entry.error = fault_in([&] {
    if (record.fields.empty() || (may_choose_anew && columns_.undecided) ||
        !have_same_names(record.fields, sample_.fields))
      choose(record);
    if (!columns_.note.empty()) note(record.line, std::exchange(columns_.note, {}));
    read_fields(record, entry);
    read_board(record, entry);
    if (!entry.puzzle) check_others(record, entry);
    check_row_name(record);
  });
  entry.tile_notation = columns_.is_scramble;
  if (entry.error) entry.board.reset();
  return entry;
}

void EntryQueue::read_fields(const InputRecord& record, Entry& entry) {
  const auto checked = [&](std::size_t column) -> const Field& {
    const std::string& cell = record.fields[column].text;
    if (valid_utf8(cell) != cell) {
      note(record.line, quote(cell) + " is not UTF-8, so the file may be in another encoding",
           "encoding", Remedy::name_encoding);
    }
    return record.fields[column];
  };
  for (std::size_t i = 0; i < columns_.fields.size(); ++i) {
    const Columns::Index column = columns_.fields[i];
    if (!column) continue;
    entry.fields.resize(columns_.fields.size());
    std::string text = checked(*column).text;
    if (column == columns_[FieldRole::name]) {
      for (const std::size_t part : columns_.name_parts) (text += ' ') += checked(part).text;
    }
    entry.fields[i] = std::move(text);
  }
  for (std::size_t i = 0; options.keep && !record.is_text && i < record.fields.size(); ++i) {
    if (i != columns_[FieldRole::board] || options.start_for_all) entry.kept.push_back(checked(i));
  }
}

// With the record's own shape: from its rows, its columns or both, or from `3x2` or `(3, 2)`.
Hints EntryQueue::hints_for(const InputRecord& record, std::string_view board) {
  Hints hints = options.hints;
  if (last) hints.figures_before = last->figures_before;
  const auto side = [&](FieldRole role) {
    return columns_[role] ? whole_number(cell_in(record, columns_[role])).value_or(0) : 0;
  };
  int rows = side(FieldRole::rows);
  int width = side(FieldRole::columns);
  const std::string_view shape = cell_in(record, columns_[FieldRole::shape]);
  if (columns_.short_sides && rows == 0 && width == 0 && board.find('/') == npos) {
    rows = whole_number(cell_in(record, columns_.short_sides->first)).value_or(0);
    width = whole_number(cell_in(record, columns_.short_sides->second)).value_or(0);
    if (!is_shape(rows, width) || rows * width != Tally(board, hints.blank).cells) rows = width = 0;
  }
  if (!hints.required_by.empty() || (rows == 0 && width == 0 && shape.empty())) return hints;
  if (const Tokens both = tokenise(shape, Spelling::numbers); both.size() == 2)
    std::tie(rows, width) = std::pair(both[0].value, both[1].value);
  if (const auto crossed = crossed_numbers(plain_text(shape))) std::tie(rows, width) = *crossed;
  if (rows == 0 && width > 0) rows = Tally(board, hints.blank).cells / width;
  if (width == 0 && rows > 0) width = Tally(board, hints.blank).cells / rows;
  if (is_shape(rows, width))
    return {Shape(rows, width), "the shape beside it", hints.blank, hints.noted};
  note(record.line, "a size that is not a board's rows x columns is passed over");
  return hints;
}

// Empty if the record has no goal to obey.
std::string_view EntryQueue::goal_in(const InputRecord& record, std::string_view board) {
  const std::string_view goal = options.own_goals ? cell_in(record, columns_[FieldRole::goal]) : "";
  if (goal.empty() || names_goal(goal)) return goal;
  const bool word = columns_.may_say_goal && goal.size() > 2 && !has(goal, is_digit);
  if ((columns_.says_goal || word) && !is_figure(goal)) return goal;
  // `2013` is a goal only beside a 2x2 board.
  if (read_plain(goal, {}) ? goal.size() > 4 || Tally(board, {}).cells == 4
                           : holds_board(plain_text(goal), options.hints.blank))
    return goal;
  note(record.line, quote(goal) + " is no goal, and is passed over", "goal");
  return "";
}

void EntryQueue::read_board(const InputRecord& record, Entry& entry) {
  std::string_view text = cell_in(record, columns_[FieldRole::board]);
  const std::string_view goal = goal_in(record, text);
  if (options.start_for_all || !columns_[FieldRole::board])
    text = options.start_for_all || options.start.empty() || goal.empty() ? options.start : goal;
  if (text.empty())
    throw bad_input(R"(the record has no board; give it one, as in "board":"412/503")");
  Hints hints = hints_for(record, text);
  if (read_variant_entry(text, goal, hints, options, entry)) {
    last = {*entry.board};
    return;
  }
  if (!goal.empty() && hints.required_by.empty()) {
    if (const auto shape = shape_of_goal(goal, hints.shape, hints.blank)) hints.shape = shape;
  }
  if (!options.start.empty() && names_goal(text)) {
    const Board named = read_goal(text, hints.shape.value_or(Shape(3, 3)), {});
    last = {.board = named, .goal = named};
  } else {
    last = record.is_text ? read_grid(text, hints) : read_one(text, hints);
  }
  entry.board = last->board;
  entry.like_slidysim = record.is_text && text.find('/') != npos && trim(text).find(' ') != npos;
  if (options.own_goals)
    entry.goal = goal.empty() ? last->goal : read_goal(goal, last->board.shape(), hints.blank);
  if (!last->assumed.empty()) note(record.line, last->assumed);
}

// Columns are chosen by the first rows, so a later one may have more to say.
void EntryQueue::check_others(const InputRecord& record, const Entry& entry) const {
  const Shape shape = entry.board->shape();
  for (const std::size_t column : columns_.others) {
    const std::string& cell = record.fields[column].text;
    const std::string& name =
        record.fields[column].name.empty() ? cell : record.fields[column].name;
    if (is_obeyed(FieldRole::moves, options) && options.moves_column.empty() &&
        count_directions(cell) >= 2)
      throw bad_input(quote(name) + " holds moves, unlike the rows above",
                      Remedy::name_moves_column);
    if (std::ssize(cell) < std::max(shape.cells(), 5) || !options.column.empty() ||
        options.start_for_all)
      continue;
    const Tally tally(cell, options.hints.blank);
    std::optional<Reading> other;
    if (tally.cells == shape.cells() && tally.is_permutation())
      fault_in([&] { other = read_one(cell, {shape, "", options.hints.blank, true}); });
    // A list of tiles to move has no blank, and a copy of the board or its goal changes nothing.
    if (other && (other->assumed.empty() || other->assumed == last->assumed) &&
        other->board != entry.board && other->board != entry.goal.value_or(standard_goal(shape))) {
      throw bad_input(quote(name) +
                      " is a second board; call it goal if it is one, or else leave it out or name "
                      "the column of boards");
    }
  }
}

// A row called `goal` under one called `start` comes too late to be obeyed.
void EntryQueue::check_row_name(const InputRecord& record) {
  const auto is_called = [&](std::string_view name) {
    return has(record.fields, [&](const Field& field) {
      return field.text.size() == name.size() && lower_case(field.text) == name;
    });
  };
  if (std::exchange(after_start_, is_called("start")) && options.own_goals && is_called("goal"))
    throw bad_input(
        "this row is called the goal of the one above; give the goal a column of its own");
}

void EntryQueue::add(Entry entry) {
  ready.emplace_back(std::move(entry)).notes.swap(notes_);
  ++count;
}

void EntryQueue::note(std::size_t line, std::string_view text, std::string_view topic,
                      Remedy remedy) {
  constexpr std::size_t kMostNotes = 100;
  if (topic.empty()) topic = text;
  if (noted_.size() == kMostNotes || noted_.contains(topic)) return;
  noted_.emplace(topic);
  notes_.push_back(Error(ErrorKind::bad_input, std::string(text), remedy, {.line = line}));
}

}  // namespace slidedb
