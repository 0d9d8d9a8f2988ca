#include "query/heuristics/pattern_sums.hpp"

#include <algorithm>

#include "schema/table/sweep.hpp"

namespace slidedb {

std::uint32_t tiles_followed(const Table& table, const Symmetry& symmetry) {
  std::uint32_t tiles = 0;
  for (int label = 0; label < table.space.layout().tiles(); ++label)
    tiles |= 1U << number(symmetry.outer(table.space.tile_of(label)));
  return tiles;
}

PatternSums::PatternSums(const Contents& patterns, const Board& goal, bool mirror)
    : goal_(goal),
      tables_(patterns.tables()),
      symmetries_(Symmetry::all(goal, tables_.front().space.goal(), mirror)) {
  for (std::size_t symmetry = 0; symmetry < symmetries_.size(); ++symmetry) {
    for (Sum sum : patterns.info().splits) {
      for (int& index : sum) index = add_term(tables_[index], symmetry);
      add_sum(std::move(sum));
    }
  }
}

// A table knows the goal's blank only by its region, so it serves wherever in that the blank is.
void PatternSums::recombine(std::span<const Table> tables, std::size_t most_sums) {
  for (const Symmetry& symmetry : Symmetry::of_board(goal_, tables_.front().space.goal())) {
    symmetries_.push_back(symmetry);
    for (const Table& table : tables) {
      const CellSet region = table.space.region(table.space.position(table.goal).plane);
      if ((region & only(symmetry.inner(goal_.blank()))) != 0 && terms_.size() < kMaxTerms)
        add_term(table, symmetries_.size() - 1);
    }
  }
  Sum empty;
  complete(empty, 1U << number(kBlank), most_sums);
}

// Adds the sums that begin with `start`, whose terms follow the `covered` tiles.
void PatternSums::complete(Sum& start, std::uint32_t covered, std::size_t most_sums) {
  const int tile = std::countr_one(covered);
  if (tile == goal_.shape().cells()) return add_sum(start);
  for (int term = 0; term < std::ssize(terms_) && sums_.size() < most_sums; ++term) {
    const std::uint32_t tiles = terms_[term].tiles;
    if (std::countr_zero(tiles) != tile || (tiles & covered) != 0) continue;
    start.push_back(term);
    complete(start, covered | tiles, most_sums);
    start.pop_back();
  }
}

void PatternSums::add_sum(Sum sum) {
  std::ranges::sort(sum);
  if (std::ranges::find(sums_, sum) == sums_.end()) sums_.push_back(std::move(sum));
}

// Two terms of the same tiles agree, whatever their tables, so one will do.
int PatternSums::add_term(const Table& table, std::size_t symmetry) {
  const std::uint32_t tiles = tiles_followed(table, symmetries_[symmetry]);
  const auto place = std::ranges::find(terms_, tiles, &Term::tiles) - terms_.begin();
  if (place == std::ssize(terms_)) terms_.push_back({&table, symmetry, tiles});
  return static_cast<int>(place);
}

void PatternSums::keep_distances(const Machine& machine) {
  for (const Table& table : tables_) {
    std::vector<std::uint8_t>& kept = kept_.emplace_back(table.space.size());
    sweep(table, machine, [&](int, Position first, std::span<const std::uint8_t> distances) {
      std::copy(distances.begin(), distances.end(), &kept[number(table.space.rank(first))]);
    });
  }
}

PatternSums::Distances PatternSums::distances(const Board& board) const {
  Distances each;
  for (std::size_t index = 0; index < terms_.size();) {
    const std::size_t symmetry = terms_[index].symmetry;
    const Board seen = symmetries_[symmetry].inner(board);
    for (; index < terms_.size() && terms_[index].symmetry == symmetry; ++index) {
      const Table& table = *terms_[index].table;
      const Position at = table.space.position(seen);
      each[index] = kept_.empty() ? table.distance(at)
                                  : kept_[&table - tables_.data()][number(table.space.rank(at))];
    }
  }
  return each;
}

int PatternSums::total(const Sum& sum, const Distances& distances) {
  int total = 0;
  for (const int term : sum) total += distances[term];
  return total;
}

int PatternSums::of(const Board& board) const {
  const Distances each = distances(board);
  int most = 0;
  for (const Sum& sum : sums_) most = std::max(most, total(sum, each));
  return most;
}

}  // namespace slidedb
