// Commands whose boards and results are values in memory, as a script has them. In an Error about
// one of many boards, `details().index` is that of the board.
#pragma once

#include "base/parallel.hpp"
#include "query/analysis/estimator.hpp"
#include "query/report/pictures.hpp"
#include "query/request/arrays.hpp"
#include "query/sample/view.hpp"
#include "query/text/output/record.hpp"
#include "slidedb/audit.hpp"

namespace slidedb {

// A line of JSON, with the keys that `fill` adds.
[[nodiscard]] std::string json_record(const std::function<void(Record&)>& fill);

// Throws Error (limit) unless so many boards fit in memory.
void require_room_for_boards(std::uint64_t count, std::uint64_t bytes_each);
// Throws Error (bad_input) unless there is a board for `task`, and all have one shape.
void require_one_shape(std::span<const Board> boards, std::string_view task);
// The puzzle of an array of one shape. Throws Error (bad_input) unless all its boards have that
// one.
[[nodiscard]] Puzzle common_puzzle(const Request& request, std::span<const Board> boards,
                                   std::string_view task);

// The goal of that name in the request's shape, as a board to start from. Throws Error (bad_input).
[[nodiscard]] Problem start_named(const Request& request, std::string_view name);
// The same; empty if `text` is no such name.
[[nodiscard]] std::optional<Problem> goal_named(const Request& request, std::string_view text);
// Throws Error (bad_input) if the goal leaves the blank's place open, so that no moves start there.
void require_one_start(const Puzzle& puzzle);

// Throws Error, which names `task`, unless there is one.
[[nodiscard]] Database complete_table(const Request& request, const Puzzle& puzzle,
                                      std::string_view task);

// Whether its states at the option distance are to be listed from the goal, for want of a table.
[[nodiscard]] bool lists_from_goal(const Request& request, const Puzzle& puzzle);

// answer_key(), which here throws Error (bad_input) for an unsolvable board.
[[nodiscard]] QuickAnswer key_for(const Request& request, const Problem& problem,
                                  const SearchLimits& limits);
[[nodiscard]] std::string worksheet_for(const Request& request, std::span<const Board> boards);

// A column that is present has an item for each board.
struct Sheet {
  using Column = std::optional<std::vector<std::string>>;

  std::vector<Board> boards;
  Column moves;
  Column distances;
  Column names;
};

// JSON for each row, and last for the totals. An answer that cannot be judged stops nothing.
[[nodiscard]] std::vector<std::string> mark_sheet(const Request& request, const Sheet& sheet);

// The states of request.puzzle() at the option distance: the nearest first, and then in text order.
class StateList {
 public:
  explicit StateList(const Request& request);

  [[nodiscard]] std::uint64_t size() const { return size_; }
  void write(std::span<std::int16_t> tiles, std::span<std::int32_t> distances, Work work) const;

 private:
  Puzzle puzzle_;
  std::optional<Database> table_;    // of an ordinary puzzle, which is quicker to sort
  std::vector<SolvedState> states_;  // or else
  DistanceRange range_;
  std::uint64_t size_ = 0;
};

// Of any heuristic: on `own` boards, on the option sample, or else on every state. `estimates` is
// called on the calling thread, with many boards at a time.
[[nodiscard]] Audit audit_function(const Request& request, std::string name,
                                   const EstimateFn& estimates,
                                   const std::optional<std::vector<Board>>& own);

}  // namespace slidedb
