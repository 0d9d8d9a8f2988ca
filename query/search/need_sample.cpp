#include "query/search/need_sample.hpp"

#include "query/search/split_expander.hpp"

namespace slidedb {
namespace {

// A table gives only the change that a move makes, so each path is followed to its end.
std::vector<SplitExpander::Node> ends_of(std::span<const Moves> paths,
                                         const SplitExpander& expander,
                                         const SplitExpander::Node& root) {
  std::vector<SplitExpander::Node> ends(paths.size(), root);
  std::vector<SplitExpander::Node> children(SplitExpander::kChildrenAtOnce);
  SplitExpander::Batch batch;
  for (std::size_t depth = 0;; ++depth) {
    batch.parents.clear();
    for (std::uint32_t index = 0; index < paths.size(); ++index) {
      if (depth >= paths[index].size()) continue;
      batch.parents.push_back(
          {&ends[index], 4 * index, static_cast<std::uint8_t>(1 << number(paths[index][depth]))});
    }
    if (batch.parents.empty()) return ends;
    for (batch.try_moves(expander); batch.has_more();) {
      const std::size_t count = batch.write_children(expander, children.data());
      for (const SplitExpander::Node& child : std::span(children).first(count))
        ends[child.link / 4] = child;
    }
  }
}

}  // namespace

NeedSample sample_needs(const PatternSums& all, const Board& board,
                        const PatternSums::Distances& distances, int bound,
                        std::span<const Moves> paths, const Machine& machine,
                        const std::function<void()>& check) {
  const int terms = std::ssize(all.terms());
  NeedSample sample{{}, std::vector<NeedSample::ByBoard>(terms)};
  const int parts = (terms + kMaxReadTerms - 1) / kMaxReadTerms;
  machine.for_each(parts, [&](int /*worker*/, std::size_t part) {
    Choice some{.packings = {Packing{}}};  // whose slack is all the detours that are left
    for (int term = part; term < terms; term += parts) some.terms.push_back(term);
    SplitExpander expander(all, some);
    expander.load_tables(check);
    for (const auto& end : ends_of(paths, expander, expander.root(board, distances, bound))) {
      if (part == 0) sample.spare.push_back(end.slacks[0] / Packing::kMostPerTile);
      for (int place = 0; const int term : some.terms)
        sample.needs[term].push_back(end.needs.of(place++));
    }
  });
  return sample;
}

}  // namespace slidedb
