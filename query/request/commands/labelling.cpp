#include "query/request/commands/labelling.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <numeric>

#include "query/request/commands/analyses.hpp"
#include "query/request/commands/values.hpp"
#include "query/request/scheduler.hpp"
#include "query/sample/work.hpp"

namespace slidedb {
namespace {

// For boards that are all of one puzzle, and are no array of the caller's.
Request for_puzzle(Request request, const Puzzle& puzzle) {
  request.set_variant_at(0, &puzzle);
  request.finished = {};
  return request;
}

Labelled label(const Request& request, std::vector<Board> boards, const MoveColumns& columns) {
  const std::size_t count = boards.size();
  Labelled all{std::move(boards), std::vector<std::int32_t>(count),
               std::vector<std::uint8_t>(count * columns.size())};
  find_optimal_moves(request, all.boards, all.distances, [&](std::size_t index, Push push) {
    all.optimal[index * columns.size() + columns.of(push)] = 1;
  });
  return all;
}

// The boards of `from` at those places, in that order.
void append(Labelled& to, const Labelled& from, std::span<const std::size_t> places) {
  for (const std::size_t place : places) {
    const std::size_t width = from.optimal.size() / from.boards.size();
    const auto row = std::span(from.optimal).subspan(place * width, width);
    to.boards.push_back(from.boards[place]);
    to.distances.push_back(from.distances[place]);
    to.optimal.insert(to.optimal.end(), row.begin(), row.end());
  }
}

std::vector<std::size_t> all_places(const Labelled& labelled) {
  std::vector<std::size_t> places(labelled.boards.size());
  std::iota(places.begin(), places.end(), 0);
  return places;
}

void sort_by_distance(Labelled& labelled) {
  const Labelled drawn = std::exchange(labelled, {});
  std::vector<std::size_t> places = all_places(drawn);
  std::ranges::stable_sort(places, {}, [&](std::size_t place) { return drawn.distances[place]; });
  append(labelled, drawn, places);
}

class PolicyAuditor {
 public:
  PolicyAuditor(const Request& request, PolicyAudit& audit, const Policy& policy)
      : request_(for_puzzle(request, audit.puzzle)),
        columns_(request, longest_side({&audit.puzzle.goal, 1})),
        audit_(audit),
        policy_(policy) {}

  void add(std::span<const Board> boards) {
    constexpr std::size_t kAtOnce = 1 << 16;
    for (const Board& board : boards) {
      if (audit_.puzzle.is_solved(board) || !is_solvable(board, audit_.puzzle)) continue;
      waiting_.push_back(board);
      if (waiting_.size() == kAtOnce) finish();
    }
  }

  void finish() {
    if (waiting_.empty()) return;
    const std::vector<std::int64_t> chosen = policy_(waiting_);
    const Labelled truth = label(request_, std::exchange(waiting_, {}), columns_);
    for (std::size_t index = 0; index < chosen.size(); ++index) {
      const auto optimal =
          std::span(truth.optimal).subspan(index * columns_.size(), columns_.size());
      count(truth.boards[index], truth.distances[index], optimal, chosen[index]);
    }
  }

  void stop_reporting() { request_.limits.progress = {}; }

 private:
  void count(const Board& board, int distance, std::span<const std::uint8_t> optimal,
             std::int64_t chosen) {
    if (chosen < 0 || chosen >= std::ssize(optimal)) {
      throw Error(ErrorKind::bad_input,
                  fmt::format("the policy chose move {} for {}; give one from 0 to {}", chosen,
                              to_string(board, audit_.puzzle), optimal.size() - 1));
    }
    const std::vector<Push> legal = audit_.puzzle.legal_pushes(board);
    audit_.layers.resize(std::max<std::size_t>(audit_.layers.size(), distance + 1));
    const auto is_chosen = [&](Push push) { return std::cmp_equal(columns_.of(push), chosen); };
    for (PolicyAudit::Counts* counts : {&audit_.total, &audit_.layers[distance]}) {
      ++counts->states;
      counts->optimal += optimal[chosen];
      counts->illegal += has(legal, is_chosen) ? 0 : 1;
      counts->by_chance += static_cast<double>(std::ranges::count(optimal, 1)) / std::ssize(legal);
    }
  }

  Request request_;
  MoveColumns columns_;
  PolicyAudit& audit_;
  const Policy& policy_;
  std::vector<Board> waiting_;
};

}  // namespace

// Boards are labelled while others are drawn, so that those which a failure leaves are whole.
void draw_dataset(const Request& request, Labelled& labelled) {
  constexpr std::size_t kWorthLabelling = 256;
  const Puzzle puzzle = request.puzzle();
  Request quietly = for_puzzle(request.for_sample(puzzle), puzzle);
  quietly.limits.progress = {};
  const MoveColumns columns(request, longest_side({&puzzle.goal, 1}));
  std::vector<Board> waiting;
  const auto label_waiting = [&] {
    const Labelled more = label(quietly, std::exchange(waiting, {}), columns);
    append(labelled, more, all_places(more));
  };
  const auto take = [&](std::span<const SampledBoard> found) {
    for (const SampledBoard& each : found) waiting.push_back(each.board);
    if (waiting.size() >= kWorthLabelling) label_waiting();
  };
  try {
    static_cast<void>(request.sample_at_distances(puzzle, take));
    label_waiting();
  } catch (const Error&) {
    sort_by_distance(labelled);
    throw;
  }
  sort_by_distance(labelled);
}

PolicyAudit audit_policy(const Request& request, std::string name, const Policy& policy,
                         const std::optional<std::vector<Board>>& own) {
  const std::optional<SampleOptions> sampling = sampling_of(request);
  if (sampling && own)
    throw request.options.refusal("{sample} draws boards of its own; leave out either it or yours");
  PolicyAudit audit{std::move(name),
                    own ? common_puzzle(request, *own, "audit") : request.puzzle()};
  PolicyAuditor auditor(request, audit, policy);
  if (own) {
    auditor.add(*own);
  } else if (sampling) {
    audit.seed = sampling->seed;
    auditor.add(sample(audit.puzzle, *sampling));
  } else {
    require_all_or_sample(request, audit.puzzle, "audit");
    auditor.stop_reporting();
    const auto take = [&](std::span<const SolvedState> states) {
      for (const SolvedState& state : states) auditor.add({&state.board, 1});
    };
    stream_states(request.solver.tables_for(audit.puzzle), audit.puzzle,
                  {0, std::numeric_limits<int>::max()}, take, request.limits.progress);
  }
  auditor.finish();
  if (audit.total.states > 0) return audit;
  throw Error(ErrorKind::bad_input,
              "each of the boards is solved, or cannot reach " + goal_text(audit.puzzle),
              Remedy::name_goal);
}

}  // namespace slidedb
