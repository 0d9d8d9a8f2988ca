// The functions of slidedb._core that give arrays.
#include "define.hpp"
#include "query/request/commands/labelling.hpp"
#include "query/request/commands/values.hpp"
#include "query/request/scheduler.hpp"

namespace slidedb::python {
namespace {

// For each board: the four directions and, in mtm, the lengths of a run. Then come `more`.
std::vector<std::uint64_t> by_move(const Request& request, std::size_t boards,
                                   const MoveColumns& columns,
                                   std::initializer_list<int> more = {}) {
  std::vector<std::uint64_t> sides{boards, kMoves.size()};
  if (request.metric() == Metric::mtm) sides.push_back(columns.runs());
  sides.insert(sides.end(), more.begin(), more.end());
  return sides;
}

template <auto kFind>
nb::object number_for_each(Call& call, Value given) {
  const std::vector<Board> boards = boards_from(given, call.request, false);
  nb::object array = new_array("int32", {boards.size()});
  const auto found = values_of<std::int32_t>(array);
  call.run_on(
      boards, [&] { kFind(call.request, boards, found); }, [&] { return array; });
  return array;
}

nb::object bounds(Call& call, Value given) {
  const std::vector<Board> boards = boards_from(given, call.request, false);
  nb::object arrays =
      nb::make_tuple(new_array("int32", {boards.size()}), new_array("int32", {boards.size()}));
  const auto lower = values_of<std::int32_t>(nb::object(arrays[0]));
  const auto upper = values_of<std::int32_t>(nb::object(arrays[1]));
  call.run_on(
      boards, [&] { find_bounds(call.request, boards, lower, upper); }, [&] { return arrays; });
  return arrays;
}

// The distances too.
nb::object optimal_moves(Call& call, Value given) {
  const std::vector<Board> boards = boards_from(given, call.request, false);
  const MoveColumns columns(call.request, longest_side(boards));
  nb::object arrays =
      nb::make_tuple(new_array("int32", {boards.size()}),
                     new_array("bool", by_move(call.request, boards.size(), columns)));
  const auto distances = values_of<std::int32_t>(nb::object(arrays[0]));
  const auto mask = values_of<bool>(nb::object(arrays[1]));
  const auto mark = [&](std::size_t index, Push push) {
    mask[index * columns.size() + columns.of(push)] = true;
  };
  call.run_on(
      boards, [&] { find_optimal_moves(call.request, boards, distances, mark); },
      [&] { return arrays; });
  return arrays;
}

Shape one_shape(const Request& request, std::span<const Board> boards, std::string_view task) {
  if (boards.empty()) return request.puzzle().shape();
  require_one_shape(boards, task);
  return boards.front().shape();
}

nb::object children(Call& call, Value given) {
  const Request& request = call.request;
  const std::vector<Board> boards = boards_from(given, call.request);
  const Shape shape = one_shape(request, boards, "expand");
  const MoveColumns columns(request, std::max(shape.rows(), shape.columns()));
  require_room_for_boards(boards.size() * columns.size(), shape.cells() * sizeof(std::int16_t));
  const nb::object after =
      new_array("int16", by_move(request, boards.size(), columns, {shape.rows(), shape.columns()}));
  const nb::object legal = new_array("bool", by_move(request, boards.size(), columns));
  const auto tiles = values_of<std::int16_t>(after);
  const auto mask = values_of<bool>(legal);
  call.run_briefly(boards.size(), [&] { write_children(request, boards, columns, tiles, mask); });
  return nb::make_tuple(after, legal);
}

// The values, and for each of their columns the numbers of its pattern's tiles.
nb::object pattern_parts(Call& call, Value given) {
  const Request& request = call.request;
  const std::vector<Board> boards = boards_from(given, call.request, false);
  const Puzzle puzzle = common_puzzle(request, boards, "estimate");
  std::optional<PatternParts> parts;
  call.run([&] { parts.emplace(request.solver, puzzle); });
  const std::size_t terms = parts->sums.terms().size();
  const nb::object array = new_array("int32", {boards.size(), terms});
  const auto values = values_of<std::int32_t>(array);
  const auto write = [&](std::size_t index, const Puzzle& /*puzzle*/,
                         const SearchLimits& /*limits*/) {
    std::copy_n(parts->sums.distances(boards[index]).begin(), terms, &values[index * terms]);
  };
  call.run([&] { for_each_board(request, boards, write); });
  nb::list patterns;
  for (const PatternSums::Term& term : parts->sums.terms()) {
    nb::list tiles;
    for (int tile = 1; tile < puzzle.shape().cells(); ++tile) {
      if ((term.tiles >> tile & 1) != 0) tiles.append(tile);
    }
    patterns.append(tiles);
  }
  return nb::make_tuple(array, patterns);
}

nb::object rank(Call& call, Value given) {
  const std::vector<Board> boards = boards_from(given, call.request, false);
  nb::object array = new_array("int64", {boards.size()});
  if (boards.empty()) return array;
  const BoardRanks ranks(common_puzzle(call.request, boards, "rank"));
  const auto found = values_of<std::int64_t>(array);
  call.run_briefly(boards.size(), [&] { ranks.rank(boards, found); });
  return array;
}

// `given` is a contiguous array of int64.
nb::object unrank(Call& call, Value given) {
  const Puzzle puzzle = call.request.puzzle();
  const BoardRanks ranks(puzzle);
  const auto wanted = values_of<const std::int64_t>(given);
  nb::object array = new_boards(wanted.size(), puzzle.shape());
  const auto tiles = values_of<std::int16_t>(array);
  call.run_briefly(wanted.size(), [&] { ranks.unrank(wanted, tiles); });
  return array;
}

nb::object table(Call& call) {
  const Request& request = call.request;
  const Puzzle puzzle = request.puzzle();
  const BoardRanks ranks(puzzle);
  std::optional<Database> stored;
  call.run([&] { stored = complete_table(request, puzzle, "a table"); });
  require_room_for_boards(ranks.size(), sizeof(std::int8_t));
  nb::object array = new_array("int8", {static_cast<std::uint64_t>(ranks.size())});
  const auto distances = values_of<std::int8_t>(array);
  call.run([&] { ranks.write_distances(*stored, distances, request.work()); });
  return array;
}

// `given` is a contiguous array of int16, with boards of the request's puzzle.
nb::object lots(Call& call, Value given) {
  nb::object array = new_array("float64", {nb::len(given)});
  const auto tiles = values_of<const std::int16_t>(given);
  const auto drawn = values_of<double>(array);
  const Request& request = call.request;
  call.run([&] { draw_lots(request.puzzle(), request.sample_options().seed, tiles, drawn); });
  return array;
}

nb::object draw_sample(Call& call) {
  const Request& request = call.request;
  const Puzzle puzzle = request.puzzle();
  if (request.samples_by_distance()) {  // how many there are is known only at the end
    std::vector<SampledBoard> found;
    const auto keep = [&](std::span<const SampledBoard> more) {
      found.insert(found.end(), more.begin(), more.end());
    };
    const auto as_array = [&] {
      nb::object array = new_boards(found.size(), puzzle.shape());
      const auto tiles = values_of<std::int16_t>(array);
      for (std::size_t index = 0; index < found.size(); ++index)
        put_board(tiles, index, found[index].board, puzzle);
      return array;
    };
    call.run([&] { found = request.sample_at_distances(puzzle, keep); }, as_array);
    return as_array();
  }
  const std::uint64_t count = *request.options.whole("count");
  nb::object array = new_boards(count, puzzle.shape());
  const auto tiles = values_of<std::int16_t>(array);
  std::size_t drawn = 0;
  const auto take = [&](const Board& board, auto /*distance*/) {
    constexpr std::size_t kBetweenReports = 64;
    if (drawn % kBetweenReports == 0)
      request.limits.progress({"drawing", drawn, count, {}, "boards"});
    put_board(tiles, drawn++, board, puzzle);
  };
  call.run([&] { request.sample(puzzle, take); },
           [&] { return nb::object(array[nb::slice(drawn)]); });
  return array;
}

// Boards, distances, optimal moves, the goal and the metric.
nb::object dataset(Call& call) {
  const Request& request = call.request;
  const Puzzle puzzle = request.puzzle();
  const MoveColumns columns(request, longest_side({&puzzle.goal, 1}));
  Labelled found;
  const auto as_arrays = [&] {
    const std::size_t count = found.boards.size();
    const nb::object distances = new_array("int32", {count});
    const nb::object mask = new_array("bool", by_move(request, count, columns));
    std::ranges::copy(found.distances, values_of<std::int32_t>(distances).begin());
    std::ranges::copy(found.optimal, values_of<bool>(mask).begin());
    return nb::object(nb::make_tuple(array_of(found.boards, puzzle), distances, mask,
                                     to_python(goal_text(puzzle)),
                                     to_python(to_string(puzzle.metric))));
  };
  call.run([&] { draw_dataset(request, found); }, as_arrays);
  return as_arrays();
}

nb::object states(Call& call) {
  std::optional<StateList> list;
  call.run([&] { list.emplace(call.request); });
  const nb::object boards = new_boards(list->size(), call.request.puzzle().shape());
  const nb::object distances = new_array("int32", {list->size()});
  const auto tiles = values_of<std::int16_t>(boards);
  const auto numbers = values_of<std::int32_t>(distances);
  call.run([&] { list->write(tiles, numbers, call.request.work()); });
  return nb::make_tuple(boards, distances, own_goal(call.request.puzzle()));
}

}  // namespace

void define_arrays(nb::module_& module) {
  define(module, "distances", number_for_each<find_distances>, command::distance);
  define(module, "estimates", number_for_each<find_estimates>, command::estimate);
  define(module, "bounds", bounds, command::distance);
  define(module, "optimal_moves", optimal_moves, command::hint);
  define(module, "children", children, command::apply);
  define(module, "pattern_parts", pattern_parts, command::estimate);
  define(module, "rank", rank);
  define(module, "unrank", unrank);
  define(module, "table", table);
  define(module, "lots", lots, command::sample);
  define(module, "sample", draw_sample, command::sample);
  define(module, "dataset", dataset, command::sample);
  define(module, "states", states, command::export_states);
}

}  // namespace slidedb::python
