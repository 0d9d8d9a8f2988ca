// Finds *covers*: detours (detours.hpp) that meet the needs of all terms at once.
//
// No packing of those terms gives a better bound than the least cover. It takes too long to find at
// every node, but on a sample it shows which terms are worth reading.
#pragma once

#include <optional>

#include "query/search/detours.hpp"
#include "schema/puzzle/symmetry.hpp"

namespace slidedb {

class CoverFinder {
 public:
  static constexpr int kMostDetours = 7;  // the time grows too fast beyond
  static constexpr int kMostNeeded = 4;   // a greater need is taken for this

  // The terms that need at least one detour, at least two, and so on.
  using Wants = std::array<TermSet, kMostNeeded>;
  using Cover = std::array<std::uint8_t, kMaxPatternCells>;  // each tile's detours

  // Adds a term, which follows those `tiles`, a bit each.
  void add(std::uint32_t tiles);
  // `wants`, and the `need` of the term that was added last.
  [[nodiscard]] Wants with_last(Wants wants, int need) const;

  // One of no more than so many `detours`, if there is any.
  [[nodiscard]] std::optional<Cover> find(const Wants& wants, int detours) const;

 private:
  bool search(Wants wants, int detours, std::uint32_t tiles, Cover& cover) const;

  int terms_ = 0;
  std::array<std::uint32_t, kMaxReadTerms> tiles_{};
  std::array<TermSet, kMaxReadTerms> apart_{};  // the terms that share no tile with each
  std::array<TermSet, kMaxPatternCells> following_{};
};

}  // namespace slidedb
