// Bounds from patterns that overlap.
//
// A *detour* is a move that takes a tile away from its home. Each makes a solution two moves longer
// than the Manhattan distance. So a term's distance (pattern_sums.hpp) says how many detours its
// tiles *need* among them, and a solution's detours must meet every term's need at once.
//
// A *packing* is some terms of which at most two follow any tile. A detour then serves at most two,
// so a solution has at least half as many detours as they need in all. A sum is the packing that
// has each of its terms twice.
//
// That is "post-hoc optimization" (F. Pommerening, G. Röger and M. Helmert, "Getting the Most Out
// of Pattern Databases for Classical Planning", 2013), with its weights held to halves.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace slidedb {

inline constexpr int kMaxReadTerms = 24;  // by one search; more prune little more
using TermSet = std::uint32_t;            // a bit for each of those

struct Packing {
  static constexpr int kMostPerTile = 2;

  TermSet terms = 0;
  TermSet twice = 0;  // some of those

  [[nodiscard]] int times(int term) const { return (terms >> term & 1) + (twice >> term & 1); }
};

// What a search reads.
struct Choice {
  std::vector<int> terms{};         // places in PatternSums::terms()
  std::vector<Packing> packings{};  // of places in `terms`
};

// The detours that each term needs. Plane i has bit i of them all.
class Needs {
 public:
  [[nodiscard]] int of(int term) const {
    int need = 0;
    for (int bit = 0; bit < kBits; ++bit) need |= (planes_[bit] >> term & 1) << bit;
    return need;
  }
  // The terms that need any.
  [[nodiscard]] TermSet needy() const {
    TermSet terms = 0;
    for (const TermSet plane : planes_) terms |= plane;
    return terms;
  }

  // Once for each term.
  void set(int term, unsigned need) {
    for (int bit = 0; bit < kBits; ++bit) planes_[bit] |= (need >> bit & 1) << term;
  }
  // Becomes `before`, with one more for each of `terms`, or one less.
  void step(const Needs& before, TermSet terms, bool less) {
    for (int bit = 0; bit < kBits; ++bit) {
      const TermSet plane = before.planes_[bit];
      planes_[bit] = plane ^ terms;
      terms &= plane ^ -TermSet{less};
    }
  }

 private:
  static constexpr int kBits = 7;  // for half of any distance

  std::array<TermSet, kBits> planes_{};
};

}  // namespace slidedb
