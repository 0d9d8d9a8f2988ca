// sample and export: the commands that print boards.
#include "query/analysis/near_goal.hpp"
#include "query/coach/walk.hpp"
#include "query/report/pictures.hpp"
#include "query/request/commands/picture_file.hpp"
#include "query/request/commands/values.hpp"
#include "query/request/records.hpp"
#include "query/request/scheduler.hpp"
#include "query/sample/layers.hpp"
#include "slidedb/analysis.hpp"

namespace slidedb {
namespace {

// Prints boards as they come, a few thousand at a time, and keeps those for a sheet.
class SampleWriter {
 public:
  SampleWriter(const Invocation& run, const Puzzle& puzzle) : run_(run), puzzle_(puzzle) {
    request_.limits.progress = {};  // the boards themselves show it
    require_room(request_.sample_options().count);
    if (scrambles_) require_one_start(puzzle);
  }

  void add(const Board& board, std::optional<int> distance) {
    constexpr std::size_t kMostGathered = 1 << 12;
    require_room(++count_);
    gathered_.push_back({board, distance});
    // A sheet that proves too large is refused before any board is printed.
    if (gathered_.size() == kMostGathered && !picture_.wanted()) write_gathered();
  }

  void finish() {
    write_gathered();
    if (picture_.wanted()) picture_.write(worksheet(puzzle_, sheet_, request_.style));
  }

 private:
  struct Drawn {
    Board board;
    std::optional<int> distance;
  };

  [[nodiscard]] std::vector<std::string> columns() const {
    const bool distances = request_.options.has("distance");
    std::vector<std::string> names{"board", "shape", "goal"};
    if (distances) names.emplace_back("distance");
    if (scrambles_) names.emplace_back("scramble");
    names.emplace_back("metric");
    if (distances) names.emplace_back("uniform");
    return names;
  }

  void require_room(std::uint64_t boards) const {
    if (picture_.wanted()) require_room_to_draw(puzzle_.shape(), boards);
  }

  void write_gathered() {
    run_.out.write(std::exchange(header_, {}));
    const Puzzle* const solved = scrambles_ || picture_.wanted() ? &puzzle_ : nullptr;
    const auto answer = [&](std::size_t first, std::size_t end, const SearchLimits& limits) {
      std::string text;
      std::vector<Exercise> exercises;
      for (const Drawn& drawn : std::span(gathered_).subspan(first, end - first)) {
        std::optional<std::string> scramble;
        if (solved != nullptr) {
          const QuickAnswer key = answer_key(request_.solver, drawn.board, puzzle_, limits);
          if (scrambles_)
            scramble = moves_text(puzzle_.goal, puzzle_, reversed(key.moves), request_.style);
          if (picture_.wanted()) exercises.push_back({drawn.board, key, puzzle_.names});
        }
        write(text, drawn, scramble);
      }
      return [this, text, exercises, took_search = end - first == 1] {
        sheet_.insert(sheet_.end(), exercises.begin(), exercises.end());
        run_.out.write(text);
        if (took_search) run_.out.flush();
      };
    };
    schedule(request_, {gathered_.size(), [&](std::size_t /*index*/) { return solved; }, answer});
    gathered_.clear();
  }

  void write(std::string& out, const Drawn& drawn,
             const std::optional<std::string>& scramble) const {
    if (!text_) {
      Record record(out, records_);
      add_sampled(record, request_, {drawn.board, puzzle_}, drawn.distance, scramble);
      return record.end();
    }
    if (!scramble) {
      records_.append(out, drawn.board, puzzle_);
    } else if (scramble->empty()) {  // an empty line would be passed over
      out += request_.style.actions.empty() ? "0" : "[]";
    } else {
      out += *scramble;
    }
    out += '\n';
  }

  const Invocation& run_;
  const Puzzle& puzzle_;
  Request request_ = run_.request;
  const bool text_ = run_.format() == Format::text;
  const bool scrambles_ = request_.options.flag("scramble");
  const RecordFormat records_ = run_.records(columns());
  const PictureFile picture_{run_};
  std::string header_ = records_.header();  // until it is printed
  std::uint64_t count_ = 0;
  std::vector<Drawn> gathered_;
  std::vector<Exercise> sheet_;
};

const std::vector<std::string> kExportColumns{"board", "distance", "next_move", "metric"};

// A table has hundreds of millions of rows, so each is put together from parts: its board, then one
// of a few thousand endings that are formatted once.
class StateWriter {
 public:
  StateWriter(const Invocation& run, const TableView& table)
      : out_(run.out),
        puzzle_(table.goal()),
        style_(run.request.style),
        json_(run.format() == Format::json),
        records_(json_ ? Format::json : Format::csv, kExportColumns, run.request.marking.decimal) {
    out_.write(records_.header());
    const std::size_t ending_start =
        opening().size() + records_.spell(table.goal(), puzzle_).size();
    endings_.resize(table.distribution().size());
    for (int distance = 0; distance < std::ssize(endings_); ++distance) {
      for (int code = 0; code < kCodes; ++code) {
        std::string row;
        Record record(row, records_);
        record.add("board", table.goal()).add("distance", distance);
        add_move(record, table.goal(), distance > 0 ? std::optional(code) : std::nullopt);
        record.add("metric", to_string(table.metric())).end();
        endings_[distance][code] = row.substr(ending_start);
      }
    }
  }

  void write(std::span<const SolvedState> states) {
    text_.clear();
    for (const SolvedState& state : states) {
      text_ += opening();
      records_.append(text_, state.board, puzzle_);
      const int code =
          state.next_move ? code_of(state.board, {*state.next_move, state.next_tiles}) : 0;
      text_ += endings_[state.distance][code];
    }
    out_.write(text_);
  }

 private:
  static constexpr int kWays = kMoves.size();
  static constexpr int kCodes = kWays * kMaxCells / 2;

  [[nodiscard]] std::string_view opening() const { return json_ ? R"({"board":")" : ""; }

  // The number of the tile that is pushed; or that of the Move, plus kWays for each further tile.
  [[nodiscard]] int code_of(const Board& board, Push push) const {
    if (style_.notation == Notation::number) return number(tile_pushed(board, push));
    return number(push.move) + kWays * (push.tiles - 1);
  }

  // Directions are spelt alike on any board.
  void add_move(Record& record, const Board& any, std::optional<int> code) const {
    if (!code || style_.notation == Notation::number) {
      record.add("next_move", code);
    } else {
      record.add("next_move",
                 moves_text(any, Moves(*code / kWays + 1, kMoves[*code % kWays]), style_));
    }
  }

  Output& out_;
  Puzzle puzzle_;
  MoveStyle style_;
  bool json_;
  RecordFormat records_;
  std::vector<std::array<std::string, kCodes>> endings_;  // by distance and code_of()
  std::string text_;
};

// Where names differ in length and may need quotes, or there is no table, each row is a record of
// its own. The header comes with the first.
std::function<void(std::span<const SolvedState>)> record_writer(const Invocation& run,
                                                                const Puzzle& puzzle) {
  const RecordFormat records(run.format() == Format::json ? Format::json : Format::csv,
                             kExportColumns, run.request.marking.decimal);
  return [&, records, header = records.header()](std::span<const SolvedState> states) mutable {
    const MoveStyle& style = run.request.style;
    std::string text = std::exchange(header, {});
    for (const auto& [board, distance, move, tiles] : states) {
      Record record(text, records);
      record.with_names(puzzle.names).add("board", board).add("distance", distance);
      if (move && style.notation == Notation::number) {
        record.add("next_move", tile_pushed(board, {*move, tiles}));
      } else {
        record.add("next_move", move ? std::optional(moves_text(board, Moves(tiles, *move), style))
                                     : std::nullopt);
      }
      record.add("metric", to_string(puzzle.metric)).end();
    }
    run.out.write(text);
  };
}

}  // namespace

Status run_sample(const Invocation& run) {
  const Puzzle puzzle = run.request.puzzle();
  SampleWriter writer(run, puzzle);
  run.request.sample(puzzle, std::bind_front(&SampleWriter::add, &writer));
  writer.finish();
  return Status::answered;
}

Status run_export(const Invocation& run) {
  const Request& request = run.request;
  const Puzzle puzzle = request.puzzle();
  if (lists_from_goal(request, puzzle)) {
    stream_near_goal(puzzle, *request.options.distances("distance"), record_writer(run, puzzle),
                     request.work());
    return Status::answered;
  }
  const Database database = complete_table(request, puzzle, "export");
  const Distribution& sizes = database.info().distribution;
  const DistanceRange distances = request.options.distances("distance")
                                      .value_or(DistanceRange{0, static_cast<int>(sizes.size())});
  require_enough(puzzle, sizes, distances, 1);
  if (puzzle.names) {
    stream_states(database, puzzle, distances, record_writer(run, puzzle), request.limits.progress);
    return Status::answered;
  }
  const TableView table(database, puzzle, "export");
  StateWriter writer(run, table);
  stream_states(database, puzzle, distances, std::bind_front(&StateWriter::write, &writer),
                request.limits.progress);
  return Status::answered;
}

}  // namespace slidedb
