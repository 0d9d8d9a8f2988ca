#include "query/text/input/columns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <unordered_map>

#include "query/text/characters.hpp"
#include "query/text/input/moves.hpp"

namespace slidedb {
namespace {

constexpr std::array<std::string_view, static_cast<int>(FieldRole::unread)> kRoleNames{
    "board", "goal", "shape", "rows", "columns", "name", "scramble", "metric", "moves", "distance"};

// The first that a name has gives its role, so `Start time` is unread and `Goal board` a goal.
constexpr std::array<std::pair<FieldRole, std::string_view>, 11> kKeywords{{
    {FieldRole::unread,
     "next time timestamp date seed limit score points feedback correct heuristic estimate "
     "manhattan hamming nodes explored expanded generated stm mtm astar ida idastar bfs dfs ucs "
     "greedy misplaced index ids distances lengths depths costs labels comment comments notes"},
    {FieldRole::distance, "distance length many"},
    {FieldRole::moves, "solution moves actions answer path steps move"},
    {FieldRole::scramble, "scramble"},
    {FieldRole::metric, "metric"},
    {FieldRole::shape, "shape size dimensions dims"},
    {FieldRole::rows, "rows nrows height"},
    {FieldRole::columns, "columns cols ncols width"},
    {FieldRole::goal,
     "goal goals target targets final end ending finish solved destination desired objective "
     "objetivo"},
    {FieldRole::board,
     "start starting initial inicial init source current board state puzzle tiles grid"},
    {FieldRole::name, "name student email username id"},
}};
constexpr std::string_view kFillerWords =
    "the your my full is of n num number count what please enter input optimal shortest "
    "state estado board puzzle grid tiles position "
    "config configuration layout matrix node array list type name int const let var self";

// A filler is `exact`: it adds nothing to a keyword beside it.
FieldMeaning meaning_of_word(std::string_view word) {
  static const auto known = [] {
    std::unordered_map<std::string_view, FieldMeaning> words;
    for (const auto& [role, keywords] : kKeywords) {
      for (const Token& keyword : tokenise(keywords, Spelling::numbers))
        words.emplace(keyword.text, FieldMeaning{role, keyword.text, words.size()});
    }
    for (const Token& filler : tokenise(kFillerWords, Spelling::numbers))
      words[filler.text].exact = true;
    return words;
  }();
  if (word.size() > 5 && (word.ends_with("state") || word.ends_with("board")))
    word.remove_suffix(5);
  const auto found = known.find(word);
  return found == known.end() ? FieldMeaning() : found->second;
}

// A list of numbers, one direction, prose with several, or letters with a slip, such as `LURXD`.
// `1,204` is a figure, and `D` a grade.
bool may_be_moves(std::string_view text) {
  const auto letters =
      std::ranges::count_if(text, [](char c) { return std::string_view("UDLR").find(c) != npos; });
  if (letters >= 3 && letters + 1 == std::ssize(text)) return true;
  const Tokens words = tokenise(text, Spelling::numbers);
  if (text.find_first_not_of("0123456789 ,;[]()\n") == npos)
    return words.size() >= (text.find_first_of(" [") == npos ? 3 : 2);
  const auto directions = std::ranges::count_if(
      words, [](const Token& word) { return count_directions(word.text) == 1; });
  return directions >= 2 || (count_directions(text) == 1 && text != "D");
}

// Whether `name` is `first` with a number that is `steps` higher, as `t11` is `t1` with 10.
bool counts_on(std::string_view first, std::string_view name, std::ptrdiff_t steps) {
  const std::string_view stem = first.substr(0, first.size() - 1);
  return name.starts_with(stem) &&
         whole_number(name.substr(stem.size())) == first.back() - '0' + steps;
}

struct Candidate : FieldMeaning {
  CellContent content;
  bool taken = false;
};

// Two columns that fit a role so well are an error. Among weaker fits, the keywords settle it.
constexpr int kPlainFit = 4;

// How well a column fits a role, or 0 if it does not.
int fit_of(const Candidate& column, FieldRole role) {
  using enum FieldRole;
  const CellContent content = column.content;
  const bool named = column.role == role;
  const bool figure = content <= CellContent::perhaps_moves;
  if (role == board) {
    if (content != CellContent::board || column.role == goal) return 0;
    if (column.role == moves || column.role == unread) return 0;
    return named || column.role == scramble ? kPlainFit + 1 : column.role == name ? 1 : kPlainFit;
  }
  if (role == goal) return named * (2 * (content == CellContent::board) + column.exact);
  if (role == name) return named * (1 + (column.exact || column.keyword != "name"));
  if (role == metric) return named && column.exact;
  return named && (figure || role == scramble);
}

int fit_for_moves(const Candidate& column) {
  const CellContent content = column.content;
  if (content == CellContent::directions) return column.role == FieldRole::name ? 0 : kPlainFit;
  if (column.role != FieldRole::moves)
    return content == CellContent::perhaps_moves && column.role != FieldRole::unread ? 1 : 0;
  if (content > CellContent::number) return kPlainFit;
  if (content != CellContent::number) return column.exact ? 2 + (content == CellContent::text) : 1;
  // One number may be a tile to move, but under `answer` or `steps` it is their count.
  return column.exact && column.rank < meaning_of("answer").rank ? 2 : 0;
}

int fit_for_distance(const Candidate& column) {
  const bool number = column.content == CellContent::number;
  if (column.keyword == "distance" ? column.exact : column.keyword == "answer" && number)
    return kPlainFit;
  if (column.content > CellContent::number) return 0;
  if (column.role == FieldRole::distance) return 2;
  return column.role == FieldRole::moves && (number || column.exact) ? 1 : 0;
}

Columns::Index best_column(FieldRole role, const std::vector<Candidate>& all,
                           const InputRecord& sample) {
  const bool moves = role == FieldRole::moves;
  const bool distance = role == FieldRole::distance;
  std::vector<std::tuple<int, std::size_t, std::size_t>> fits;  // the best sorts first
  for (std::size_t i = 0; i < all.size(); ++i) {
    const int fit = moves      ? fit_for_moves(all[i])
                    : distance ? fit_for_distance(all[i])
                               : fit_of(all[i], role);
    if (fit > 0 && !all[i].taken) fits.emplace_back(-fit, all[i].rank, i);
  }
  std::ranges::sort(fits);
  if (fits.empty()) return std::nullopt;
  const auto [fit, rank, best] = fits[0];
  if (fits.size() == 1 || -fit < kPlainFit) return best;
  const auto [next_fit, next_rank, next] = fits[1];
  // An empty `Your answer` is not to be marked by the teacher's key beside it.
  const bool unanswered = moves && all[best].role != role && all[next].role == role &&
                          all[next].exact && all[next].content < CellContent::number;
  if (next_fit != fit && !unanswered) return best;
  const auto [left, right] = std::minmax(best, next);
  throw bad_input(
      fmt::format("the columns {} and {} could both be the {}", quote(sample.fields[left].name),
                  quote(sample.fields[right].name), kRoleNames[static_cast<int>(role)]),
      moves      ? Remedy::name_moves_column
      : distance ? Remedy::name_distance_column
                 : Remedy::name_column);
}

// Those that the user named, and `board`.
Columns named_columns(const InputRecord& sample, const ReadOptions& options) {
  Columns columns;
  if (sample.is_text || options.column.empty())
    columns.roles[0] = sample.is_text ? 0 : column_called(sample, "board");
  for (const auto& [role, wanted] : {std::pair(FieldRole::board, options.column),
                                     {FieldRole::goal, options.goal_column},
                                     {FieldRole::moves, options.moves_column},
                                     {FieldRole::distance, options.distance_column},
                                     {FieldRole::name, options.name_column}}) {
    Columns::Index& column = columns.roles[static_cast<int>(role)];
    if (wanted.empty() || column || (column = column_called(sample, wanted))) continue;
    std::string names;
    for (const Field& field : sample.fields) names += (names.empty() ? "" : ", ") + field.name;
    throw bad_input(
        fmt::format("no column is called {}; name one of {}", quote(wanted), quote(names)));
  }
  return columns;
}

// The rows and the columns by their short names. Of `n` and `m`, the first is the rows.
std::optional<std::pair<std::size_t, std::size_t>> short_sides(const InputRecord& sample) {
  const auto find = [&](std::string_view name) -> std::size_t {
    const auto is_called = [&](const Field& field) { return lower_case(field.name) == name; };
    return std::ranges::find_if(sample.fields, is_called) - sample.fields.begin();
  };
  const auto [first, second] = std::minmax({find("n"), find("m")});
  for (const auto& sides : {std::pair(first, second),
                            {find("h"), find("w")},
                            {find("r"), find("c")},
                            {find("row"), std::min(find("col"), find("column"))}}) {
    if (std::max(sides.first, sides.second) < sample.fields.size()) return sides;
  }
  return std::nullopt;
}

// The other columns of a name that comes in parts, as `Last name` is beside `First name`.
std::vector<std::size_t> name_parts(const InputRecord& sample, Columns::Index name) {
  const auto is_part = [&](std::size_t column) {
    const std::string called = lower_case(sample.fields[column].name);
    const auto starts = [&](std::string_view word) { return called.starts_with(word); };
    return called.ends_with("name") &&
           has(std::array{"first", "given", "fore", "middle", "last", "family", "sur"}, starts);
  };
  std::vector<std::size_t> parts;
  for (std::size_t column = 0; name && is_part(*name) && column < sample.fields.size(); ++column) {
    if (column != name && is_part(column)) parts.push_back(column);
  }
  return parts;
}

std::string note_on(const Columns& columns, const InputRecord& sample) {
  std::string note;
  bool needed = false;
  for (std::size_t role = sample.is_text ? 1 : 0; role < kRoleNames.size(); ++role) {
    if (!columns.roles[role]) continue;
    const std::string& name = sample.fields[*columns.roles[role]].name;
    needed = needed || lower_case(name) != kRoleNames[role];
    note += fmt::format(fmt::runtime(note.empty() ? "{} is taken for the {}" : ", {} for the {}"),
                        quote(name), kRoleNames[role]);
  }
  return needed ? note : "";
}

}  // namespace

void InputRecord::inherit(const InputRecord& around) {
  const std::size_t own = fields.size();
  for (const Field& field : around.fields) {
    const FieldRole role = role_of(field);
    if (role < FieldRole::unread &&
        std::ranges::count(std::span(fields).first(own), role, role_of) == 0)
      fields.push_back(field);
  }
}

void InputRecord::join_tile_columns() {
  for (auto first = fields.begin(); fields.end() - first >= 6; ++first) {
    const std::string& name = first->name;
    if (!name.ends_with('0') && !name.ends_with('1')) continue;
    std::string tiles = first->text;
    auto end = first + 1;
    while (end != fields.end() && counts_on(name, end->name, end - first))
      (tiles += ',') += end++->text;
    if (end - first < 6) continue;
    if (!read_plain(tiles, {}) && !Tally(plain_text(tiles), {}).is_near_board()) continue;
    *first = {name + " to " + end[-1].name, std::move(tiles)};
    fields.erase(first + 1, end);
  }
}

// The words of `goalState_2` and of `goalstate` are `goal` and `state`.
FieldMeaning meaning_of(std::string_view name) {
  if (const std::size_t java = name.find("final int["); java != npos) name.remove_prefix(java + 5);
  const auto ends_word = [](char c, char next) {
    return !is_wordy(next) || (is_lower(c) && !is_lower(next));
  };
  FieldMeaning best{.exact = true};
  bool exact = true;
  bool counts = false;
  for (const auto* start = name.begin();
       (start = std::find_if(start, name.end(), is_wordy)) != name.end();) {
    const auto* const end =
        std::min(std::adjacent_find(start, name.end(), ends_word), &name.back());
    const std::string lower = lower_case(std::string_view(start, end + 1 - start));
    counts = counts || lower == "n" || lower.starts_with("num") || lower == "count";
    FieldMeaning word = meaning_of_word(lower);
    if (word.rank < best.rank) std::swap(word, best);
    exact = exact && (word.exact || (word.rank == best.rank && word.rank != npos));
    start = end + 1;
  }
  if (counts && exact && best.role == FieldRole::moves) best = meaning_of_word("length");
  best.exact = exact && best.role != FieldRole::none;
  const bool measure = best.role >= FieldRole::shape && best.role <= FieldRole::columns;
  return measure && !exact ? FieldMeaning() : best;
}

bool is_obeyed(FieldRole role, const ReadOptions& options) {
  return role <= FieldRole::columns ||
         (role < FieldRole::unread &&
          std::ranges::count(options.fields, kRoleNames[static_cast<int>(role)]) > 0);
}

CellContent content_of(std::string_view cell, std::string_view blank) {
  const std::string text(trim(plain_text(cell)));
  if (text.empty() || text == "null") return CellContent::empty;
  if (text.find_first_not_of("0123456789.", text[0] == '-' ? 1 : 0) == npos) {
    const Tally tally(text, blank);
    return tally.cells >= 6 && tally.is_permutation() ? CellContent::board : CellContent::number;
  }
  if (count_directions(text) >= 2) return CellContent::directions;
  if (holds_board(text, blank)) return CellContent::board;
  return may_be_moves(text) ? CellContent::perhaps_moves : CellContent::text;
}

Columns::Index column_called(const InputRecord& record, std::string_view wanted) {
  for (const char* const ends : {"", "(["}) {
    const auto matches = [&](const Field& field) {
      const std::string name = field.name.substr(0, field.name.find_first_of(ends));
      return lower_case(trim(plain_text(name))) == lower_case(wanted);
    };
    const auto found = std::ranges::find_if(record.fields, matches);
    if (found == record.fields.end() || role_of(*found) != meaning_of(wanted).role) continue;
    if (std::none_of(found + 1, record.fields.end(), matches)) return found - record.fields.begin();
    throw bad_input(fmt::format("two columns are called {}; rename the one to ignore", wanted));
  }
  return std::nullopt;
}

Columns choose_columns(const InputRecord& sample, const ReadOptions& options) {
  Columns columns = named_columns(sample, options);
  std::vector<Candidate> all;
  for (const Field& field : sample.fields) {
    all.push_back({meaning_of(field.name), content_of(field.text, options.hints.blank),
                   std::ranges::count(columns.roles, all.size()) > 0});
  }
  for (FieldRole role{}; Columns::Index & column : columns.roles) {
    if (!column && is_obeyed(role, options) && (column = best_column(role, all, sample)))
      all[*column].taken = true;
    role = static_cast<FieldRole>(static_cast<int>(role) + 1);
  }
  const Columns::Index board = columns[FieldRole::board];
  const Columns::Index goal = columns[FieldRole::goal];
  const Columns::Index moves = columns[FieldRole::moves];
  const bool open = is_obeyed(FieldRole::moves, options) &&
                    (!moves || all[*moves].content < CellContent::perhaps_moves);
  columns.undecided =
      (!board && options.start.empty()) ||
      (open && std::ranges::count(all, CellContent::empty, &Candidate::content) > 0);
  columns.says_goal =
      goal && ((all[*goal].says_goal() && all[*goal].exact) || !options.goal_column.empty());
  columns.may_say_goal = goal && all[*goal].exact;
  columns.short_sides = short_sides(sample);
  columns.is_scramble = board && all[*board].role == FieldRole::scramble;
  // Beside a scramble, a number of `Moves` counts the solve's own, and claims no distance.
  Columns::Index& distance = columns.roles[static_cast<int>(FieldRole::distance)];
  if (columns.is_scramble && distance && options.distance_column.empty() &&
      all[*distance].role == FieldRole::moves)
    distance.reset();
  if (options.name_column.empty())
    columns.name_parts = name_parts(sample, columns[FieldRole::name]);
  columns.note = note_on(columns, sample);
  for (const std::string& field : options.fields) {
    const std::size_t role = std::ranges::find(kRoleNames, field) - kRoleNames.begin();
    columns.fields.push_back(role < kRoleNames.size() ? columns.roles[role]
                                                      : column_called(sample, field));
  }
  for (std::size_t i = 0; i < all.size(); ++i) {
    if (!all[i].taken && all[i].keyword != "next" && all[i].role != FieldRole::name)
      columns.others.push_back(i);
  }
  return columns;
}

}  // namespace slidedb
