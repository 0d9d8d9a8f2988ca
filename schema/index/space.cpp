#include "schema/index/space.hpp"

#include <algorithm>

namespace slidedb {
namespace {

std::vector<Tile> every_tile(Shape shape) {
  std::vector<Tile> tiles;
  for (int tile = 1; tile < shape.cells(); ++tile) tiles.push_back(to_tile(tile));
  return tiles;
}

// The next larger number with as many bits set.
CellSet next_of_same_size(CellSet cells) {
  const CellSet filled = cells | (cells - 1);
  return (filled + 1) | (((~filled & (filled + 1)) - 1) >> (std::countr_zero(cells) + 1));
}

}  // namespace

Space::Space(const Board& goal) : Space(goal, every_tile(goal.shape())) {}

Space::Space(const Board& goal, std::span<const Tile> pattern)
    : goal_(goal),
      grid_(goal.shape()),
      layout_(static_cast<int>(pattern.size())),
      chunk_size_(layout_.blocks() * layout_.words() * layout_.lanes()),
      plane_size_(layout_.chunks() * chunk_size_) {
  labels_.fill(kNoLabel);
  for (const Tile tile : pattern) goal_cells_ |= only(goal.cell_of(tile));
  for (const Tile tile : pattern) {
    const int label = count_before(goal_cells_, goal.cell_of(tile));
    labels_[number(tile)] = label;
    tiles_[label] = tile;
  }
  for (std::size_t pair = 0; pair < label_pairs_.size(); ++pair) {
    label_pairs_[pair] = labels_[pair % 16] | labels_[pair / 16] << 4;
  }
  if (layout_.tiles() < goal.shape().cells() - 1) {
    list_pattern_placements();
    return;
  }
  for (CellSet blank = 1; blank < grid_.all(); blank <<= 1) {
    placements_.push_back(
        {static_cast<std::uint16_t>(grid_.all() ^ blank), static_cast<std::uint16_t>(blank)});
  }
}

void Space::list_pattern_placements() {
  parity_bits_ = layout_.tiles() > 1 ? 1 : 0;
  directory_.resize(grid_.all() + 1);
  for (CellSet cells = (1U << layout_.tiles()) - 1; cells <= grid_.all();
       cells = next_of_same_size(cells)) {
    std::uint64_t entry = std::uint64_t{placements_.size()} << kFirstPlacementShift;
    std::uint64_t regions = 0;
    for (CellSet free = grid_.all() ^ cells; free != 0; ++regions) {
      const CellSet reached = grid_.region(first_cell(free), cells);
      for (CellSet rest = regions == 0 ? 0 : reached; rest != 0; rest &= rest - 1) {
        entry |= regions << (3 * number(first_cell(rest)));
      }
      placements_.push_back(
          {static_cast<std::uint16_t>(cells), static_cast<std::uint16_t>(reached)});
      free ^= reached;
    }
    directory_[cells] = entry;
  }
}

int Space::parity(std::uint32_t plane) const {
  if (!is_complete()) return static_cast<int>(plane & parity_bits_);
  // Each vertical move takes one tile past a row's worth of others, less itself.
  const Shape shape = goal_.shape();
  const int rows_apart = shape.row_of(first_cell(region(plane))) + shape.row_of(goal_.blank());
  return rows_apart * (shape.columns() - 1) % 2;
}

int Space::colour(std::uint32_t plane) const {
  return std::popcount((occupied(plane) ^ goal_cells_) & grid_.dark()) % 2;
}

std::vector<Edge> Space::edges(std::uint32_t plane) const {
  std::vector<Edge> result;
  result.reserve(kMaxCells);
  const CellSet cells = occupied(plane);
  const int old_parity = parity(plane);
  for (CellSet free = region(plane); free != 0; free &= free - 1) {
    const Cell to = first_cell(free);
    for (CellSet movers = grid_.around(only(to)) & cells; movers != 0; movers &= movers - 1) {
      const Cell from = first_cell(movers);
      const Slide slide = slide_between(cells, from, to);
      result.push_back({plane_of(cells ^ only(from) ^ only(to), from, old_parity ^ slide.parity()),
                        slide, from});
    }
  }
  return result;
}

Position Space::position(Rank rank) const {
  const std::uint64_t chunk = number(rank) / chunk_size_;
  const auto in_chunk = static_cast<std::uint32_t>(number(rank) % chunk_size_);
  const std::uint32_t word = in_chunk / layout_.lanes();
  return {static_cast<std::uint32_t>(chunk / layout_.chunks()),
          {static_cast<std::uint32_t>(chunk % layout_.chunks()),
           static_cast<std::uint8_t>(word / layout_.words()),
           static_cast<std::uint8_t>(word % layout_.words()),
           static_cast<std::uint8_t>(in_chunk % layout_.lanes())}};
}

Position Space::position(const Board& board) const {
  Order labels = 0;  // by cell
  for (int shift = 0; shift < 4 * board.shape().cells(); shift += 8) {
    labels |= Order{label_pairs_[board.packed() >> shift & 0xFF]} << shift;
  }
  Order order = 0;
  CellSet cells = 0;
  if (is_complete()) {
    order = erase_nibble(labels, number(board.blank()));
  } else {
    for (int index = board.shape().cells() - 1; index >= 0; --index) {
      // Arithmetic in place of a branch, which would be mispredicted at every tile not followed.
      const std::uint32_t followed = nibble(labels, index) != kNoLabel ? 1 : 0;
      order = order << (4 * followed) | nibble(labels, index) * followed;
      cells = cells << 1 | followed;
    }
  }
  const OrderLayout::Numbered numbered = layout_.number(order);
  return {plane_of(cells, board.blank(), numbered.parity), numbered.slot};
}

Board Space::board_at(Position at) const {
  Order order = layout_.order_at(at.slot, parity(at.plane));
  const Cell blank = first_cell(region(at.plane));
  std::uint64_t packed = 0;
  int filler = 0;
  for (int index = 0; index < goal_.shape().cells(); ++index) {
    if ((occupied(at.plane) & only(to_cell(index))) != 0) {
      packed |= as_nibble(number(tiles_[nibble(order, 0)]), index);
      order >>= 4;
    } else if (to_cell(index) != blank) {
      while (labels_[++filler] != kNoLabel) {
      }
      packed |= as_nibble(filler, index);
    }
  }
  return Board::from_packed(goal_.shape(), packed);
}

}  // namespace slidedb
