#include "schema/text/holes.hpp"

#include <algorithm>

#include "slidedb/error.hpp"

namespace slidedb {
namespace {

// The places that a word or a column takes up, both ends included.
struct Span {
  int first;
  int last;
};
using Spans = std::vector<Span>;

Spans character_spans(std::string_view text, Row row) {
  Spans spans;
  for (const TextWord& word : row) {
    const std::size_t at = word.text.data() - text.data();
    const int first = static_cast<int>(at - (text.rfind('\n', at) + 1));
    spans.push_back({first, first + static_cast<int>(word.text.size()) - 1});
  }
  return spans;
}

Spans field_spans(Row row, char delimiter) {
  Spans spans;
  for (const int field : fields_of(row, delimiter)) spans.push_back({field, field});
  spans.pop_back();
  return spans;
}

// The one column that has no word under it, if each word is under exactly one.
std::optional<std::size_t> empty_column(const Spans& columns, const Spans& words) {
  std::vector<bool> filled(columns.size());
  for (const Span word : words) {
    const auto above = [&](Span column) {
      return column.first <= word.last && word.first <= column.last;
    };
    if (std::count_if(columns.begin(), columns.end(), above) != 1) return std::nullopt;
    filled[std::find_if(columns.begin(), columns.end(), above) - columns.begin()] = true;
  }
  if (std::count(filled.begin(), filled.end(), false) != 1) return std::nullopt;
  return std::find(filled.begin(), filled.end(), false) - filled.begin();
}

std::optional<std::size_t> only_short_row(const std::vector<Row>& rows) {
  const auto shorter = [](Row a, Row b) { return a.size() < b.size(); };
  const auto shortest = std::min_element(rows.begin(), rows.end(), shorter);
  const auto full = [&](Row row) { return row.size() == shortest->size() + 1; };
  if (std::count_if(rows.begin(), rows.end(), full) + 1 != std::ssize(rows)) return std::nullopt;
  return shortest - rows.begin();
}

}  // namespace

std::optional<std::size_t> hole_in_list(Row list, char delimiter, bool wanted) {
  if (delimiter == 0) return std::nullopt;
  const std::vector<int> fields = fields_of(list, delimiter);
  std::vector<std::size_t> holes;
  for (std::size_t i = 1; i < list.size(); ++i) {
    holes.insert(holes.end(), std::max(fields[i] - fields[i - 1] - 1, 0), i);
  }
  if (delimiter == '\t' && !wanted) return std::nullopt;  // tabs also pad
  if (holes.empty() && wanted) {
    const int frame = delimiter == '|' ? 1 : 0;
    if (fields.front() > frame) holes.push_back(0);
    if (fields.back() - fields[list.size() - 1] > frame) holes.push_back(list.size());
  }
  if (holes.size() > 1) {
    throw Error(ErrorKind::bad_input,
                "several cells are empty, but a board has one blank; write it as 0");
  }
  if (holes.empty()) return std::nullopt;
  return holes[0];
}

std::optional<Hole> hole_in_rows(std::string_view text, const Rows& cut) {
  const std::optional<std::size_t> row = only_short_row(cut.rows);
  if (!row || (cut.delimiter == 0 && !cut.lined)) return std::nullopt;
  const auto spans_of = [&](Row words) {
    return cut.delimiter == 0 ? character_spans(text, words) : field_spans(words, cut.delimiter);
  };
  Spans columns = spans_of(cut.rows[*row == 0 ? 1 : 0]);
  for (const Row full : cut.rows) {
    if (full.size() != columns.size()) continue;
    const Spans spans = spans_of(full);
    for (std::size_t i = 0; i < spans.size(); ++i) {
      columns[i].first = std::min(columns[i].first, spans[i].first);
      columns[i].last = std::max(columns[i].last, spans[i].last);
    }
  }
  const std::optional<std::size_t> column = empty_column(columns, spans_of(cut.rows[*row]));
  if (!column) return std::nullopt;
  // Editors strip spaces and tabs from the ends of lines, but a missing comma is a missing cell.
  const bool may_be_stripped = cut.lined && (cut.delimiter == 0 || cut.delimiter == '\t');
  if (!may_be_stripped &&
      fields_of(cut.rows[*row], cut.delimiter).back() < columns[*column].first) {
    return std::nullopt;
  }
  return Hole{*row, *column};
}

bool fields_agree(Row a, Row b, char delimiter) {
  if (delimiter == 0 || delimiter == '\t') return true;
  const std::vector<int> fields = fields_of(a, delimiter);
  return std::equal(fields.begin(), fields.end() - 1, fields_of(b, delimiter).begin());
}

}  // namespace slidedb
