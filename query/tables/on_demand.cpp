#include "query/tables/on_demand.hpp"

#include <algorithm>

#include "base/machine.hpp"
#include "builder/in_memory.hpp"
#include "builder/splits.hpp"
#include "builder/variant/variant_tables.hpp"
#include "schema/puzzle/symmetry.hpp"

namespace slidedb {
namespace {

// Of the goals that are the same puzzle as `goal`: upright, with the tiles in order, and the blank
// as late as can be. So no result depends on which of them was asked about first.
Board representative(const Board& goal) {
  Board candidate = standard_goal(upright(goal).shape());
  while (!Symmetry::between(goal, candidate)) {
    candidate = candidate.swapped(candidate.blank(), to_cell(number(candidate.blank()) - 1));
  }
  return candidate;
}

// Two compact blocks of six cells, and the rest: 6-6-3 on 4x4.
Split small_split(const Board& goal) {
  const Shape shape = goal.shape();
  Split split(3);
  for (int index = 0; index < shape.cells(); ++index) {
    const Cell cell = to_cell(index);
    const bool side_by_side = shape.columns() == 4 && shape.row_of(cell) < 3;
    if (cell == goal.blank()) continue;
    split[side_by_side ? shape.column_of(cell) / 2 : index / 6].push_back(goal.at(cell));
  }
  return split;
}

std::uint64_t plain_allowance(Shape shape) {
  if (shape.cells() <= 10) return 0;  // the table takes no longer than setting up a search
  return OnDemand::has_every_state(shape) ? 1'000'000 : 200'000;
}

}  // namespace

const Database& OnDemand::tables(const Puzzle& puzzle, int threads) {
  Use& use = uses_.of(puzzle);
  if (const Database* known = use.tables) return *known;
  const Puzzle own{representative(puzzle.goal), puzzle.metric};
  const Database& made = made_.of(own).get([&] {
    Split split = has_every_state(own.shape()) ? Split() : small_split(own.goal);
#ifndef SLIDEDB_NO_FILES
    if (full_size_ && !split.empty()) split = default_splits(own).front();
#endif
    return std::make_unique<Database>(build_in_memory(own, split, this_machine(threads).threads));
  });
  use.tables = &made;
  return made;
}

bool OnDemand::is_made(const Puzzle& puzzle, double seconds) {
  if (!puzzle.variant) return has_every_state(puzzle.shape());
  const VariantSize size(*puzzle.variant);
  return size.is_numbered() && variant_search_seconds(size) <= seconds;
}

Database OnDemand::variant_table(const Variant& variant, int threads) {
  constexpr std::size_t kMostKept = 8;
  std::unique_lock lock(keeping_);
  auto found = std::find_if(kept_.begin(), kept_.end(),
                            [&](const auto& kept) { return kept->variant == variant; });
  if (found == kept_.end()) {
    if (kept_.size() == kMostKept) kept_.pop_back();
    found = kept_.insert(kept_.end(), std::make_shared<Kept>(variant));
  }
  std::rotate(kept_.begin(), found, found + 1);
  const std::shared_ptr<Kept> kept = kept_.front();
  lock.unlock();
  return kept->table.get(
      [&] { return std::make_unique<Database>(build_variant_in_memory(variant, threads)); });
}

std::uint64_t OnDemand::plain_nodes_left(const Puzzle& puzzle) {
  const Use& use = uses_.of(puzzle);
  const std::uint64_t allowed =
      use.tables == nullptr && !full_size_ ? plain_allowance(puzzle.shape()) : 0;
  return allowed - std::min<std::uint64_t>(allowed, use.plain_nodes);
}

void OnDemand::spend_plain_nodes(const Puzzle& puzzle, std::uint64_t nodes) {
  constexpr std::uint64_t kSettingUp = 1000;  // takes as long as this many
  uses_.of(puzzle).plain_nodes += kSettingUp + nodes;
}

}  // namespace slidedb
