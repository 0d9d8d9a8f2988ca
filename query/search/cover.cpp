#include "query/search/cover.hpp"

#include <algorithm>
#include <bit>

namespace slidedb {

void CoverFinder::add(std::uint32_t tiles) {
  const int term = terms_++;
  tiles_[term] = tiles;
  for (int other = 0; other < term; ++other) {
    if ((tiles_[other] & tiles) != 0) continue;
    apart_[other] |= TermSet{1} << term;
    apart_[term] |= TermSet{1} << other;
  }
  for (; tiles != 0; tiles &= tiles - 1) following_[std::countr_zero(tiles)] |= TermSet{1} << term;
}

CoverFinder::Wants CoverFinder::with_last(Wants wants, int need) const {
  for (int met = 0; met < std::min(need, kMostNeeded); ++met)
    wants[met] |= TermSet{1} << (terms_ - 1);
  return wants;
}

std::optional<CoverFinder::Cover> CoverFinder::find(const Wants& wants, int detours) const {
  Cover cover{};
  return search(wants, detours, ~std::uint32_t{0}, cover) ? std::optional(cover) : std::nullopt;
}

// Gives a detour to each of the neediest term's tiles in turn. Only `tiles` may have one, so no
// cover is tried in two orders.
bool CoverFinder::search(Wants wants, int detours, std::uint32_t tiles, Cover& cover) const {
  if (wants[0] == 0) return true;
  // Terms that share no tile share no detour.
  int least = 0;
  std::uint32_t neediest = 0;
  std::uint32_t theirs = 0;
  TermSet open = ~TermSet{0};
  for (int need = kMostNeeded; need > 0; --need) {
    for (; (wants[need - 1] & open) != 0; least += need) {
      const int term = std::countr_zero(wants[need - 1] & open);
      if (least == 0) neediest = tiles_[term];
      theirs |= tiles_[term];
      open &= apart_[term];
    }
  }
  if (least > detours) return false;
  if (least == detours) tiles &= theirs;

  for (std::uint32_t rest = neediest & tiles; rest != 0; rest &= rest - 1) {
    const int tile = std::countr_zero(rest);
    const TermSet others = ~following_[tile];
    const Wants left{(wants[0] & others) | wants[1], (wants[1] & others) | wants[2],
                     (wants[2] & others) | wants[3], wants[3] & others};
    if (search(left, detours - 1, tiles, cover)) {
      ++cover[tile];
      return true;
    }
    tiles ^= 1U << tile;
  }
  return false;
}

}  // namespace slidedb
