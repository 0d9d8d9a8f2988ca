#include "query/quick/scorer.hpp"

#include <cstdlib>

#include "base/once.hpp"

namespace slidedb::quick {
namespace {

// Calls visit(offset) for each between two cells of `shape`.
template <class Visit>
void for_each_offset(Shape shape, const Visit& visit) {
  for (int down = 1 - shape.rows(); down < shape.rows(); ++down) {
    for (int right = 1 - shape.columns(); right < shape.columns(); ++right)
      visit(Offset{down, right});
  }
}

}  // namespace

WeightTables::WeightTables(std::span<const Weight> weights, Size size)
    : by_feature(weights.begin(), weights.end()) {
  for (int heading = 0; heading < kBlankHeading; ++heading) {
    for (int way = 0; way < std::ssize(kAround); ++way) {
      for (int other = 0; other < kHeadings; ++other) {
        near[heading][way][other] = weights[near_feature(heading, way, other)] -
                                    weights[near_feature(kBlankHeading, way, other)];
        if (way >= kTouching) continue;
        destined[heading][way][other] = weights[destined_feature(heading, way, other)];
      }
    }
  }
  for (int block = 0; block < std::ssize(kBlocks); ++block) {
    for (int code = 0; code < block_codes(block); ++code) {
      blocks[block][code] = weights[block_feature(block, code)];
      if (size == Size::small) home_blocks[block][code] = weights[home_block_feature(block, code)];
    }
  }
  std::vector<Feature> features;
  for (int down = 0; down < kMaxSide; ++down) {
    for (int right = 0; right < kMaxSide; ++right, features.clear()) {
      add_tile_features({down, right}, features);
      for (const auto [index, count] : features) tile[down][right] += weights[index] * count;
    }
  }
}

const WeightTables& WeightTables::fitted(Size size) {
  static std::array<Once<WeightTables>, 2> by_size;
  return by_size.at(static_cast<int>(size)).get([&] {
    return std::make_unique<WeightTables>(fitted_weights(size), size);
  });
}

Scorer::Scorer(const WeightTables& weights, Shape shape)
    : weights_(weights),
      shape_(shape),
      small_(size_of(shape) == Size::small),
      stride_(shape.columns() + kReach),
      courses_(4 * shape.cells()),
      places_((shape.rows() + 2 * kReach) * stride_ + kReach),
      squares_(2 * shape.cells()) {
  for (int way = 0; way < kTouching; ++way) {
    steps_[way] = kAround[way].down * stride_ + kAround[way].right;
  }
  for_each_offset(shape, [&](Offset offset) {
    courses_[courses_.size() / 2 + place_of(offset)] = {
        weights.tile[std::abs(offset.down)][std::abs(offset.right)], heading_of(offset)};
  });
  for (int index = 0; index < shape.cells(); ++index) {
    const Cell cell = to_cell(index);
    const int place = place_of({shape.row_of(cell), shape.column_of(cell)});
    places_[square_of(cell)] = place;
    squares_[place] = square_of(cell);
    if (small_) spots_.push_back(spot(square_of(cell)));
  }
  if (small_) weigh_passings();
}

void Scorer::weigh_passings() {
  const int row = static_cast<int>(courses_.size());
  for (int axis = 0; axis < 2; ++axis) {
    std::vector<std::int16_t>& steps = passing_steps_[axis];
    steps.resize(row * row);
    for_each_offset(shape_, [&](Offset apart) {
      const Offset stepped = apart - kAround[2 * axis];
      std::int16_t* const own = &steps[steps.size() / 2 + place_of(apart) * row];
      for_each_offset(shape_, [&](Offset homes) {
        own[place_of(homes)] = weights_.by_feature[passing_feature(stepped, homes)] -
                               weights_.by_feature[passing_feature(apart, homes)];
      });
    });
  }
}

void Scorer::lay_out(const Scramble& scramble, const std::vector<bool>& settled,
                     Square* board) const {
  std::fill_n(board, squares(), Square{0, kWallHeading, kWallHeading});
  for (int index = 0; index < shape_.cells(); ++index) {
    const Cell cell = to_cell(index);
    const int home = square_of(scramble.home(cell));
    board[square_of(cell)].home = places_[home];
    if (settled[index]) continue;
    board[square_of(cell)].heading = board[home].owner_heading =
        cell == scramble.blank() ? kBlankHeading : heading_of(scramble.offset(cell));
  }
}

}  // namespace slidedb::quick
