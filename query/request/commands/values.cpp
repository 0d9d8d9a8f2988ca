#include "query/request/commands/values.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "query/analysis/near_goal.hpp"
#include "query/request/commands/analyses.hpp"
#include "query/request/records.hpp"
#include "query/request/scheduler.hpp"
#include "query/sample/layers.hpp"
#include "query/text/input/goals.hpp"

namespace slidedb {
namespace {

std::optional<std::string> item_of(const Sheet::Column& column, std::size_t index) {
  return column ? std::optional((*column)[index]) : std::nullopt;
}

// With the first cell in the highest digit, words sort as their boards do as text.
std::uint64_t reversed_digits(std::uint64_t word) {
  constexpr std::uint64_t kLowDigits = 0x0F0F0F0F0F0F0F0F;
  word = __builtin_bswap64(word);
  return (word & kLowDigits) << 4 | (word >> 4 & kLowDigits);
}

// Collects the estimates of boards, which it asks for many at a time.
class EstimateBatches {
 public:
  EstimateBatches(Estimates into, const EstimateFn& source)
      : estimates_(std::move(into)), source_(source) {}

  void add(const Board& board) {
    constexpr std::size_t kBoardsInBatch = 1 << 16;
    if (batch_.size() == kBoardsInBatch) flush();
    batch_.push_back(board);
  }

  Audit audit(std::string name, const Work& work) {
    flush();
    return estimates_.audit(std::move(name), work);
  }

 private:
  void flush() {
    const std::vector<double> values = source_(batch_);
    for (std::size_t index = 0; index < batch_.size(); ++index)
      estimates_.add(batch_[index], values[index], ++added_);
    batch_.clear();
  }

  Estimates estimates_;
  const EstimateFn& source_;
  std::vector<Board> batch_;
  std::uint64_t added_ = 0;
};

}  // namespace

std::string json_record(const std::function<void(Record&)>& fill) {
  std::string text;
  Record record(text);
  fill(record);
  record.end();
  return text;
}

void require_room_for_boards(std::uint64_t count, std::uint64_t bytes_each) {
  constexpr std::uint64_t kTooFewToAsk = 1 << 14;
  constexpr std::uint64_t kBeyondAnyMemory = std::uint64_t{1} << 62;
  if (count < kTooFewToAsk) return;
  require_memory(std::min(count, kBeyondAnyMemory / bytes_each) * bytes_each,
                 fmt::format("an array of {} boards", count), "take fewer at a time");
}

void require_one_shape(std::span<const Board> boards, std::string_view task) {
  if (boards.empty())
    throw Error(ErrorKind::bad_input, fmt::format("there is no board to {}; give some", task));
  for (std::size_t index = 1; index < boards.size(); ++index) {
    if (boards[index].shape() == boards[0].shape()) continue;
    throw Error(ErrorKind::bad_input,
                fmt::format("this board is {}, but the first is {}; {} one shape at a time",
                            to_string(boards[index].shape()), to_string(boards[0].shape()), task))
        .at_index(index);
  }
}

Puzzle common_puzzle(const Request& request, std::span<const Board> boards, std::string_view task) {
  require_one_shape(boards, task);
  const Puzzle* const first = request.variant_at(0);
  for (std::size_t index = 1; index < boards.size(); ++index) {
    const Puzzle* const own = request.variant_at(index);
    if (own == first ||
        (own != nullptr && first != nullptr && goal_text(*own) == goal_text(*first)))
      continue;
    throw Error(
        ErrorKind::bad_input,
        fmt::format("this board has other walls or tiles than the first; {} one puzzle at a time",
                    task))
        .at_index(index);
  }
  return first != nullptr ? Puzzle(*first->variant) : request.puzzle(boards[0].shape());
}

Problem start_named(const Request& request, std::string_view name) {
  const Puzzle puzzle = request.puzzle();
  if (!puzzle.variant) return {read_goal(name, puzzle.shape(), {}), puzzle};
  throw Error(ErrorKind::bad_input,
              fmt::format("{} is no board of the goal {}; write the board out", quote(name),
                          goal_text(puzzle)));
}

std::optional<Problem> goal_named(const Request& request, std::string_view text) {
  return names_goal(text) ? std::optional(start_named(request, text)) : std::nullopt;
}

void require_one_start(const Puzzle& puzzle) {
  if (!puzzle.variant || !puzzle.variant->blank_is_free()) return;
  throw Error(
      ErrorKind::bad_input,
      "a scramble starts at the goal, but this one has no place for the blank; put a 0 in it");
}

Database complete_table(const Request& request, const Puzzle& puzzle, std::string_view task) {
  if (puzzle.variant) return request.solver.tables_for(puzzle);
  require_every_state(puzzle.shape(), task);
  Database database = request.solver.tables_for(puzzle);
  static_cast<void>(TableView(database, puzzle, task));
  return database;
}

bool lists_from_goal(const Request& request, const Puzzle& puzzle) {
  const std::optional<std::string_view> range = request.options.text("distance");
  return range && !range->ends_with("..") && !puzzle.variant && !request.has_complete_table(puzzle);
}

QuickAnswer key_for(const Request& request, const Problem& problem, const SearchLimits& limits) {
  const auto& [board, puzzle] = problem;
  if (is_solvable(board, puzzle)) return answer_key(request.solver, board, puzzle, limits);
  throw Error(ErrorKind::bad_input, to_string(board, puzzle) +
                                        " is unsolvable: " + request.why_unsolvable(board, puzzle));
}

std::string worksheet_for(const Request& request, std::span<const Board> boards) {
  const Puzzle common = common_puzzle(request, boards, "draw");
  require_room_to_draw(boards[0].shape(), boards.size());
  std::vector<Exercise> exercises(boards.size(), {boards[0], {}});
  for_each_board(
      request, boards, [&](std::size_t index, const Puzzle& puzzle, const SearchLimits& limits) {
        const Board& board = boards[index];
        exercises[index] = {board, key_for(request, {board, puzzle}, limits), puzzle.names};
      });
  return worksheet(common, exercises, request.style);
}

std::vector<std::string> mark_sheet(const Request& request, const Sheet& sheet) {
  std::vector<std::string> records(sheet.boards.size());
  Totals totals;
  std::mutex adding;
  const auto judge = [&](std::size_t index, const Puzzle& puzzle, const SearchLimits& limits) {
    const Board& board = sheet.boards[index];
    const Submission answer{item_of(sheet.moves, index), item_of(sheet.distances, index)};
    const std::optional<std::string> name = item_of(sheet.names, index);
    Record record(records[index]);
    if (name) record.add("name", *name);
    try {
      const Mark found = mark(request.solver, board, puzzle, answer, request.marking, limits);
      add_mark(record, request, {board, puzzle}, found);
      const auto lock = lock_briefly_held(adding);
      add_to(totals, {board, puzzle}, found, index, name);
    } catch (const Error& error) {
      const bool unreadable = error.kind() == ErrorKind::bad_input;
      if (!unreadable && error.kind() != ErrorKind::limit) throw;
      record.with_names(puzzle.names)
          .add("board", board)
          .add("correct", unreadable ? std::optional(false) : std::nullopt);
      record.add("remarks", request.options.dialect().explain(error));
      const auto lock = lock_briefly_held(adding);
      totals.add(unreadable ? Outcome::unreadable : Outcome::unchecked, index, name);
    }
    record.end();
  };
  for_each_board(request, sheet.boards, judge);
  records.push_back(json_record([&](Record& record) { add_totals(record, totals); }));
  return records;
}

StateList::StateList(const Request& request)
    : puzzle_(request.puzzle()),
      range_(request.options.distances("distance")
                 .value_or(DistanceRange{0, std::numeric_limits<int>::max()})) {
  const std::uint64_t bytes = puzzle_.shape().cells() * sizeof(std::int16_t) + sizeof(std::int32_t);
  const auto take = [&](std::span<const SolvedState> states) {
    states_.insert(states_.end(), states.begin(), states.end());
  };
  if (lists_from_goal(request, puzzle_)) {
    stream_near_goal(puzzle_, range_, take, request.work());
    size_ = states_.size();
  } else {
    const Database table = complete_table(request, puzzle_, "a list of states");
    size_ = count_within(table.info().distribution, range_);
    require_room_for_boards(
        size_, bytes + 2 * (puzzle_.variant ? sizeof(SolvedState) : sizeof(WordBoard)));
    puzzle_.variant ? stream_states(table, puzzle_, range_, take, request.limits.progress)
                    : static_cast<void>(table_ = table);
  }
  std::ranges::sort(states_, [&](const SolvedState& a, const SolvedState& b) {
    if (a.distance != b.distance) return a.distance < b.distance;
    for (int cell = 0; cell < puzzle_.shape().cells(); ++cell) {
      const int in_a = number_of(a.board.at(to_cell(cell)), puzzle_);
      const int in_b = number_of(b.board.at(to_cell(cell)), puzzle_);
      if (in_a != in_b) return in_a < in_b;
    }
    return false;
  });
}

void StateList::write(std::span<std::int16_t> tiles, std::span<std::int32_t> distances,
                      Work work) const {
  for (std::size_t index = 0; index < states_.size(); ++index) {
    put_board(tiles, index, states_[index].board, puzzle_);
    distances[index] = states_[index].distance;
  }
  if (!table_) return;
  using Words = std::vector<std::uint64_t>;
  const TableView table(*table_, puzzle_);
  work = with_threads(work);
  const Distribution& sizes = table.distribution();
  std::vector found(work.threads, std::vector<Words>(sizes.size()));
  visit_boards(table, range_, work, [&](int worker, const SampledBoard& state) {
    found[worker][state.distance].push_back(reversed_digits(to_word_board(state.board).word));
  });
  parallel_for(work.threads, sizes.size(), [&](int /*worker*/, std::size_t depth) {
    if (work.progress) work.progress({});
    Words layer;
    for (std::vector<Words>& share : found) {
      const Words part = std::move(share[depth]);
      layer.insert(layer.end(), part.begin(), part.end());
    }
    std::sort(layer.begin(), layer.end());
    const int distance = static_cast<int>(depth);
    std::size_t index = count_within(sizes, {range_.least, distance}) - layer.size();
    for (const std::uint64_t word : layer) {
      put_board(tiles, index, to_board(puzzle_.shape(), {reversed_digits(word)}), puzzle_);
      distances[index++] = distance;
    }
  });
}

Audit audit_function(const Request& request, std::string name, const EstimateFn& estimates,
                     const std::optional<std::vector<Board>>& own) {
  const Solver& solver = request.solver;
  if (const std::optional<SampleOptions> sample = sampling_of(request)) {
    if (!own) return audit_sample(solver, request.puzzle(), std::move(name), estimates, *sample);
    throw request.options.refusal("{sample} draws boards of its own; leave out either it or yours");
  }
  if (!own) {
    const Puzzle puzzle = request.puzzle();
    require_all_or_sample(request, puzzle, "audit");
    const Database tables = solver.tables_for(puzzle);
    EstimateBatches batches({tables, puzzle}, estimates);
    const auto take = [&](std::span<const SolvedState> states) {
      for (const SolvedState& state : states) batches.add(state.board);
    };
    stream_states(tables, puzzle, {0, std::numeric_limits<int>::max()}, take,
                  request.limits.progress);
    return batches.audit(std::move(name), request.work());
  }
  const Puzzle puzzle = common_puzzle(request, *own, "audit");
  if (!has(*own, [&](const Board& board) { return is_solvable(board, puzzle); })) {
    throw Error(ErrorKind::bad_input, "none of the boards can reach " + goal_text(puzzle),
                Remedy::name_goal);
  }
  // Estimates searches within its solver's limits.
  EstimateBatches batches({solver.with(Method::automatic, "", request.limits), puzzle}, estimates);
  for (const Board& board : *own) batches.add(board);
  return batches.audit(std::move(name), request.work());
}

}  // namespace slidedb
