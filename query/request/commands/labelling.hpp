// Boards with their distances and optimal moves: to train on, and to judge a policy by.
#pragma once

#include "query/report/comparison.hpp"
#include "query/request/arrays.hpp"

namespace slidedb {

struct Labelled {
  std::vector<Board> boards;
  std::vector<std::int32_t> distances;
  std::vector<std::uint8_t> optimal;  // 0 or 1, by board and then as MoveColumns says
};

// Adds the boards of request.sample() to `labelled`, the nearest first. After an Error it holds
// those that were finished.
void draw_dataset(const Request& request, Labelled& labelled);

// For each board, the column of the move that it would make.
using Policy = std::function<std::vector<std::int64_t>(std::span<const Board>)>;

// On `own` boards, on the option sample, or else on every state. The policy is called on the
// calling thread, with many boards at a time, none of which is solved or unsolvable.
[[nodiscard]] PolicyAudit audit_policy(const Request& request, std::string name,
                                       const Policy& policy,
                                       const std::optional<std::vector<Board>>& own);

}  // namespace slidedb
