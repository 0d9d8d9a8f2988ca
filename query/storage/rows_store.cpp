// A few boards are answered row by row. Once so many rows have been fetched that reading them all
// would have cost about as much, all are read, into the same one-bit table as a packed file's.
#include <fmt/core.h>

#include <algorithm>

#include "query/storage/lazy.hpp"
#include "query/storage/store.hpp"
#include "query/storage/stored_rows.hpp"

namespace slidedb {
namespace {

// Rows have no checksum of their own, so none is believed alone.
class RowReader {
 public:
  RowReader(const sql::Connection& file, const DatabaseInfo& info)
      : file_(file),
        info_(info),
        select_(file.prepare("SELECT distance, next_move FROM main.states WHERE board = ?")) {}

  // Follows `next_move`, along which the distance must count down to the goal.
  Moves follow(Board board) {
    Row row = fetch(board);
    // A longer way round counts down too. It would show in a neighbour that is nearer still.
    for (const Move move : kMoves) {
      if (board.can_move(move) && fetch(board.moved(move)).distance < row.distance - 1) fail(board);
    }
    Moves moves;
    while (board != info_.goal) {
      if (!row.next_move || !board.can_move(*row.next_move)) fail(board);
      const Row next = fetch(board.moved(*row.next_move));
      if (next.distance != row.distance - 1) fail(board);
      moves.push_back(*row.next_move);
      board = board.moved(*row.next_move);
      row = next;
    }
    if (row.distance != 0) fail(board);
    return moves;
  }

  // The first solution in the order of `frame`'s outer moves, given the proven distance.
  Moves descend(Board board, const Frame& frame, int distance) {
    Moves moves;
    while (distance-- > 0) {
      const auto* const down = std::find_if(kMoves.begin(), kMoves.end(), [&](Move move) {
        return board.can_move(frame.inner(move)) &&
               fetch(board.moved(frame.inner(move))).distance == distance;
      });
      if (down == kMoves.end()) fail(board);
      moves.push_back(*down);
      board = board.moved(frame.inner(*down));
    }
    if (board != info_.goal) fail(board);
    return moves;
  }

 private:
  struct Row {
    std::int64_t distance;
    std::optional<Move> next_move;
  };

  Row fetch(const Board& board) {
    const std::string key = to_key(board);
    if (!select_.with(key).step()) {
      sql::throw_damaged(file_.name(), fmt::format("the row of {} is missing", key));
    }
    Row row{select_.integer(0), std::nullopt};
    for (const Move move : kMoves) {
      if (select_.text(1) == std::string{letter(move)}) row.next_move = move;
    }
    select_.reset();
    if (row.distance < 0 || row.distance >= std::ssize(info_.distribution)) fail(board);
    return row;
  }

  [[noreturn]] void fail(const Board& board) const {
    sql::throw_damaged(file_.name(), fmt::format("the distances round {} do not count down to the "
                                                 "goal",
                                                 to_key(board)));
  }

  const sql::Connection& file_;
  const DatabaseInfo& info_;
  sql::Statement select_;
};

class RowsStore : public Store {
 public:
  using Store::Store;

  Answer solve(const Board& board, const Board& goal,
               const SearchLimits& /*unused*/) const override {
    if (table_.if_made() != nullptr || ++solved_ > 16 + goal.shape().states() / kStatesPerSolve) {
      const Table& whole = table(0);
      return {true, whole.solve(board, *Frame::between(goal, whole.space.goal()))};
    }
    const Frame frame = *Frame::between(goal, info().goal);
    return with_file([&](const sql::Connection& file) -> Answer {
      RowReader rows(file, info());
      const Moves own = rows.follow(frame.inner(board));
      if (frame.keeps_moves()) return {true, own};
      return {true, rows.descend(frame.inner(board), frame, static_cast<int>(own.size()))};
    });
  }

  const Table& table(std::size_t /*unused*/) const override {
    return table_.get([this] { return read_all(); });
  }

 private:
  // One solve by rows takes about as long as reading this many in a scan.
  static constexpr std::uint64_t kStatesPerSolve = 1024;

  std::unique_ptr<Table> read_all() const {
    Space space(upright(info().goal));
    const Frame frame = *Frame::between(info().goal, space.goal());
    std::vector<std::uint8_t> bytes((space.size() + 7) / 8);
    for_each_stored_row(*this, [&](const StoredRow& row) {
      if (row.distance < 0) return;
      const std::uint64_t rank = number(space.rank(frame.inner(row.board)));
      bytes[rank / 8] |= stored_bit(row.distance) << rank % 8;
    });
    return std::make_unique<Table>(
        path(), std::move(space), [bytes](std::uint64_t index, std::span<std::uint8_t> data) {
          std::copy_n(&bytes[index * kBlobBytes], data.size(), data.begin());
        });
  }

  mutable std::atomic<std::uint64_t> solved_ = 0;
  Lazy<Table> table_;
};

}  // namespace

std::shared_ptr<const Store> open_rows(sql::Connection file, Header header) {
  return std::make_shared<RowsStore>(std::move(file), std::move(header));
}

}  // namespace slidedb
