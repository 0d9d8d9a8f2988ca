#include "schema/table/pattern_steps.hpp"

namespace slidedb {

std::vector<std::uint16_t> twisted_states(const OrderLayout& layout, const Slides& slides) {
  std::vector<std::uint16_t> states(std::size_t{kTwists} * layout.words() * layout.lanes());
  auto* state = states.data();
  for (int twist = 0; twist < kTwists; ++twist) {
    for (const int word :
         std::span(slides.word_map(static_cast<Twist>(twist))).first(layout.words())) {
      for (const int lane :
           std::span(slides.lane_map(static_cast<Twist>(twist))).first(layout.lanes())) {
        *state++ = word * layout.lanes() + lane;
      }
    }
  }
  return states;
}

PatternSteps::PatternSteps(const Space& space, const Slides& slides, const Machine& machine)
    : exits_(machine.zeroed(space.placements().size() * kBorders * sizeof(Exit))),
      twisted_(twisted_states(space.layout(), slides)),
      placement_states_(space.size() / space.placements().size()),
      block_states_(std::uint64_t{space.layout().words()} * space.layout().lanes()),
      grid_(space.goal().shape()),
      space_(space) {
  for (int a = 0, count = 0; a < space.goal().shape().cells(); ++a) {
    for (int b = 0; b < a; ++b) {
      if ((grid_.around(only(to_cell(a))) & only(to_cell(b))) == 0) continue;
      borders_[a][b] = borders_[b][a] = static_cast<Border>(count++);
    }
  }
  const int tiles = space.layout().tiles();
  const std::uint32_t blocks = space.layout().blocks();
  block_steps_.resize(row_of(make_slide(tiles, 0)));
  for (int index = 0; index < tiles * tiles; ++index) {
    const Slide slide = make_slide(index / tiles, index % tiles);
    for (std::uint32_t block = 0; block < 2 * blocks; ++block) {
      const Slides::BlockStep step = slides.step_blocks(slide)[block % blocks];
      BlockStep& own = block_steps_[row_of(slide) + block];
      own.block = (block / blocks ^ slide.parity()) * blocks + step.block;
      own.twist_row = number(step.twist) * block_states_;
    }
  }
}

std::size_t PatternSteps::row_of(Slide slide) const {
  const OrderLayout& layout = space_.layout();
  return 1 + std::size_t{2} * layout.blocks() * (slide.from * layout.tiles() + slide.to);
}

PatternSteps::State PatternSteps::state(const Space& space, Position at) {
  const OrderLayout& layout = space.layout();
  const std::uint32_t planes = space.planes() / space.placements().size();  // of a placement
  return {static_cast<std::uint16_t>(at.plane / planes),
          static_cast<std::uint16_t>(at.plane % planes * layout.blocks() + at.slot.block),
          static_cast<std::uint16_t>(at.slot.word * layout.lanes() + at.slot.lane)};
}

void PatternSteps::find_exits(State state) const {
  const Placements& placements = space_.placements();
  const auto [occupied, region] = placements[state.placement];
  for (CellSet free = region; free != 0; free &= free - 1) {
    const Cell to = first_cell(free);
    for (CellSet movers = grid_.around(only(to)) & occupied; movers != 0; movers &= movers - 1) {
      const Cell from = first_cell(movers);
      const Exit found{static_cast<std::uint16_t>(
                           placements.group(occupied ^ only(from) ^ only(to)).index_with(from)),
                       static_cast<std::uint16_t>(row_of(slide_between(occupied, from, to)))};
      slot(state, border(from, to)).store(found, std::memory_order_relaxed);
    }
  }
}

}  // namespace slidedb
