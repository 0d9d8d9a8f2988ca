#include "query/search/term_reader.hpp"

#include "base/once.hpp"
#include "builder/engine/kernel.hpp"
#include "builder/engine/vectors.hpp"

namespace slidedb {
namespace {

constexpr std::size_t kLanes = BoardColumns::kLanes;
constexpr int kRowShift = 10;  // a cell's row is the cell times a factor, shifted by this

template <class Item>
using ByBoard = std::array<Item, BoardColumns::kCapacity>;

// The rank within a placement, by permutation_index(). It depends on the number of tiles alone.
std::span<const std::uint32_t> order_ranks(const Space& space) {
  static std::array<Once<std::vector<std::uint32_t>>, kCoreTiles + 1> by_tiles;
  const int tiles = space.layout().tiles();
  return by_tiles.at(tiles).get([&] {
    auto ranks =
        std::make_unique<std::vector<std::uint32_t>>(space.size() / space.placements().size());
    for (int index = 0; index < std::ssize(*ranks); ++index) {
      const auto [slot, parity] = space.layout().number(permutation_at(index, tiles));
      (*ranks)[index] = number(space.rank({space.plane_of(0, parity), slot}));
    }
    return ranks;
  });
}

}  // namespace

// In the table's terms.
struct TermStates {
  ByBoard<CellSet> occupied;
  ByBoard<std::uint32_t> orders;  // as permutation_index() numbers them
  ByBoard<std::int16_t> blanks;
};

namespace {

SLIDEDB_INLINE std::int16_t turn(const TermView& view, std::uint8_t cell) {
  const std::uint16_t row = static_cast<std::uint16_t>(cell * view.row_factor) >> kRowShift;
  return static_cast<std::int16_t>(view.origin + view.per_cell * cell + view.per_row * row);
}

// Compilers make vector code of the loop over the lanes.
template <int kTiles>
SLIDEDB_INLINE void find_states(TermView view, const BoardColumns& __restrict boards,
                                TermStates& __restrict states) {
  using Index = std::conditional_t<kTiles <= 8, std::uint16_t, std::uint32_t>;
  const std::size_t lanes = (boards.size + kLanes - 1) / kLanes * kLanes;
  for (std::size_t lane = 0; lane < lanes; ++lane) {
    std::array<std::int16_t, kTiles> cells;
    CellSet occupied = 0;
#pragma GCC unroll 9
    for (int label = 0; label < kTiles; ++label) {
      cells[label] = turn(view, boards.cells[view.tiles[label]][lane]);
      occupied |= 1U << cells[label];
    }
    Index order = 0;
#pragma GCC unroll 9
    for (int label = kTiles - 1; label > 0; --label) {
      order *= label + 1;
#pragma GCC unroll 9
      for (int smaller = 0; smaller < label; ++smaller)
        order += cells[smaller] < cells[label] ? 1 : 0;
    }
    states.occupied[lane] = occupied;
    states.orders[lane] = order;
    states.blanks[lane] = turn(view, boards.cells[number(kBlank)][lane]);
  }
}

template <int kTiles>
#ifdef __x86_64__
SLIDEDB_AVX2
#endif
    void
    find_states_by_avx2(TermView view, const BoardColumns& __restrict boards,
                        TermStates& __restrict states) {
  find_states<kTiles>(view, boards, states);
}

template <int kTiles = kCoreTiles>
decltype(&find_states<1>) finder_for(int tiles) {
  if constexpr (kTiles > 1) {
    if (tiles < kTiles) return finder_for<kTiles - 1>(tiles);
  }
  return default_vector_path() == VectorPath::avx2 ? &find_states_by_avx2<kTiles>
                                                   : &find_states<kTiles>;
}

}  // namespace

TermReader::TermReader(const PatternSums& sums, int term)
    : table_(sums.terms()[term].table),
      order_ranks_(order_ranks(table_->space)),
      find_states_(finder_for(table_->space.layout().tiles())) {
  const Symmetry& symmetry = sums.symmetries()[sums.terms()[term].symmetry];
  for (int label = 0; label < table_->space.layout().tiles(); ++label) {
    view_.tiles[label] = number(symmetry.outer(table_->space.tile_of(label)));
  }
  const int columns = sums.goal().shape().columns();
  const auto inner = [&](int cell) { return number(symmetry.inner(to_cell(cell))); };
  view_.origin = inner(0);
  view_.per_cell = inner(1) - inner(0);
  view_.per_row = inner(columns) - inner(0) - columns * view_.per_cell;
  view_.row_factor = (1 << kRowShift) / columns + 1;
}

void TermReader::read(const BoardColumns& boards, int place, std::uint32_t* bits) const {
  TermStates states;
  find_states_(view_, boards, states);

  const std::size_t count = boards.size;
  const Placements& placements = table_->space.placements();
  ByBoard<const Placements::Group*> groups;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < count; ++i) {
    groups[i] = &placements.group(states.occupied[i]);
    __builtin_prefetch(groups[i]);
  }
  ByBoard<const std::uint8_t*> bytes;
  ByBoard<std::uint8_t> shifts;
  const std::span orders = order_ranks_;
  const std::uint8_t* const whole = whole_;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < count; ++i) {
    const std::uint64_t placement = groups[i]->index_with(to_cell(states.blanks[i]));
    const std::uint64_t rank = placement * orders.size() + orders[states.orders[i]];
    bytes[i] = table_->bits->byte_of(Rank{rank}, whole);
    shifts[i] = rank % 8;
    __builtin_prefetch(bytes[i]);
  }
  const std::uint32_t own = 1U << place;
#pragma GCC unroll 4
  for (std::size_t i = 0; i < count; ++i) bits[i] |= (*bytes[i] >> shifts[i] & 1) * own;
}

}  // namespace slidedb
