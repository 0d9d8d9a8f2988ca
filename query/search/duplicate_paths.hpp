// An automaton that bars *duplicate paths*: runs of moves with the same effect as a shorter run, or
// as one as short that comes first in the order of Move. The first shortest solution has none.
//
// The idea is from L. Taylor and R. Korf, "Pruning Duplicate Nodes in Depth-First Search", 1993.
// Here a state also knows the blank's cell, so it bars the moves that leave the board as well.
#pragma once

#include <array>
#include <cstdint>
#include <vector>

#include "slidedb/board.hpp"

namespace slidedb {

class DuplicatePathAutomaton {
 public:
  using State = std::uint32_t;
  using Transitions = std::array<State, 4>;  // by Move
  static constexpr State kBarred = 0;

  // Learns the duplicates of as many moves as it can by trying about so many `paths`, and at least
  // the move straight back. The shape must fit a word.
  DuplicatePathAutomaton(Shape shape, std::uint64_t paths);

  [[nodiscard]] State start(Cell blank) const {
    return transitions_[number(blank) / 4][number(blank) % 4];
  }
  [[nodiscard]] const Transitions& transitions(State state) const {
    return transitions_[state >> 4];
  }
  // The moves that are not barred, a bit each.
  [[nodiscard]] static std::uint8_t open_moves(State state) { return state & 15; }
  // The same state, of whose open moves only `moves` stay so.
  [[nodiscard]] static State only(State state, std::uint8_t moves) {
    return state & (~15U | moves);
  }

 private:
  // A state is its place here, above its open moves. The first few hold the states to start from.
  std::vector<Transitions> transitions_;
};

}  // namespace slidedb
