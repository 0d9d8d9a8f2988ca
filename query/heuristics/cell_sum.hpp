// A sum over the cells, each term depending on the cell and on the tile in it.
#pragma once

#include <array>
#include <cstdint>

#include "query/heuristics/slide.hpp"

namespace slidedb {

template <class Number>
class CellSum {
 public:
  using Memo = Number;

  // term(Cell, Tile) gives the terms.
  template <class Term>
  CellSum(Shape shape, const Term& term) {
    // Terms are kept relative to the blank's, so that a move changes two of them, not four, and
    // cells beyond the shape, which read as blank, add nothing.
    for (int cell = 0; cell < shape.cells(); ++cell) {
      const Number empty = term(to_cell(cell), kBlank);
      all_empty_ += empty;
      for (int tile = 1; tile < shape.cells(); ++tile) {
        terms_[cell][tile] = term(to_cell(cell), to_tile(tile)) - empty;
      }
    }
    for (int pair = 0; pair < kPairs; ++pair) {
      for (int tiles = 0; tiles < 256; ++tiles) {
        pair_terms_[pair][tiles] = terms_[2 * pair][tiles % 16] + terms_[2 * pair + 1][tiles / 16];
      }
    }
  }

  [[nodiscard]] Memo start(std::uint64_t board) const {
    Number sum = all_empty_;
    for (int pair = 0; pair < kPairs; ++pair) sum += pair_terms_[pair][board >> (8 * pair) & 255];
    return sum;
  }
  [[nodiscard]] Memo after(Memo sum, const TileMove& slide) const {
    const int tile = number(slide.tile);
    return sum + terms_[number(slide.to)][tile] - terms_[number(slide.from)][tile];
  }
  [[nodiscard]] static int value(Memo sum) { return static_cast<int>(sum); }

 private:
  static constexpr int kPairs = kMaxCells / 2;

  Number all_empty_ = 0;
  std::array<std::array<Number, kMaxCells>, kMaxCells> terms_{};
  std::array<std::array<Number, 256>, kPairs> pair_terms_{};  // a byte of the board is two cells
};

}  // namespace slidedb
