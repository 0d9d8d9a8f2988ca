#include "query/search/frontier.hpp"

#include <algorithm>
#include <bit>
#include <numeric>

namespace slidedb {
namespace {

using Node = SplitExpander::Node;

constexpr std::size_t kPagesPerTask = 2;

Page::Mark mark_of(const Node& node, const SplitExpander& expander) {
  const int back = number(opposite(kMoves[node.link % 4]));
  return {node.hash, node.link,
          static_cast<std::uint8_t>(expander.legal_moves(node.blank) & ~(1U << back))};
}

// Of all packings together: the more, the nearer the goal seems.
std::size_t slack_of(const Node& node) {
  return std::accumulate(node.slacks.begin(), node.slacks.end(), std::size_t{0});
}

int count_moves(std::uint8_t moves) { return moves - (moves >> 1) - (moves >> 2) - (moves >> 3); }

}  // namespace

// What one task yields.
struct FrontierSearch::Expansion {
  Frontier pages;
  std::uint64_t parents = 0;
  std::uint64_t children = 0;  // before any was ruled out
  std::optional<std::uint32_t> goal_link;
};

Page& FrontierSearch::add_page(Frontier& layer) {
  const std::scoped_lock lock(spare_mutex_);
  if (spare_.empty()) spare_.push_back(std::make_unique_for_overwrite<Page>());
  layer.push_back(std::move(spare_.back()));
  spare_.pop_back();
  layer.back()->size = 0;
  return *layer.back();
}

Frontier FrontierSearch::first(const Node& root) {
  Frontier layer;
  Page& page = add_page(layer);
  page.size = 1;
  page.nodes[0] = root;
  page.marks[0] = {0, 0, expander_.legal_moves(root.blank)};
  return layer;
}

void FrontierSearch::expand(Frontier& layer, std::size_t task, std::span<std::uint32_t> trail,
                            SplitExpander::Batch& batch, Expansion& expansion) {
  const std::size_t first = task * kPagesPerTask;
  const std::span pages =
      std::span(layer).subspan(first, std::min(layer.size() - first, kPagesPerTask));
  std::size_t count = 0;
  std::size_t moves = 0;
  for (std::uint32_t start = first * Page::kCapacity; const auto& page : pages) {
    batch.parents.resize(count + page->size);
    for (std::uint32_t row = 0; row < page->size; ++row) {
      const Page::Mark mark = page->marks[row];
      trail[start + row] = mark.link;
      batch.parents[count] = {&page->nodes[row], 4 * (start + row), mark.moves};
      count += static_cast<int>(mark.moves != 0);
      moves += count_moves(mark.moves);
    }
    start += Page::kCapacity;
  }
  batch.parents.resize(count);
  expansion.parents = count;
  expansion.children = moves;

  const std::uint32_t goal_hash = SplitExpander::hash_of(goal_);
  for (batch.try_moves(expander_); batch.has_more();) {
    const bool room =
        !expansion.pages.empty() &&
        expansion.pages.back()->size + SplitExpander::kChildrenAtOnce <= Page::kCapacity;
    Page& out = room ? *expansion.pages.back() : add_page(expansion.pages);
    const std::size_t full = out.size + batch.write_children(expander_, &out.nodes[out.size]);
    for (; out.size < full; ++out.size) {
      const Node& child = out.nodes[out.size];
      out.marks[out.size] = mark_of(child, expander_);
      if (child.hash == goal_hash && child.cells == goal_ && !expansion.goal_link)
        expansion.goal_link = child.link;
    }
  }
  const std::scoped_lock lock(spare_mutex_);
  std::ranges::move(pages, std::back_inserter(spare_));
}

// Each share of the hashes is for one thread, so no two touch one board.
void FrontierSearch::merge_duplicates(Frontier& layer, std::size_t share, std::size_t shares) {
  constexpr std::size_t kAhead = 16;
  std::vector<std::uint64_t>& seen = seen_[share];  // a hash, and above it the board's place + 1
  std::array<std::uint64_t, Page::kCapacity + kAhead> own{};
  const auto is_own = [&](std::uint32_t hash) {
    return (std::uint64_t{hash} * shares >> 32) == share ? 1 : 0;
  };
  std::size_t total = 0;
  for (const auto& page : layer) {
    for (const Page::Mark& mark : std::span(page->marks).first(page->size))
      total += is_own(mark.hash);
  }
  seen.assign(std::bit_ceil(2 * total + 1), 0);
  const std::uint64_t mask = seen.size() - 1;

  for (std::size_t index = 0; index < layer.size(); ++index) {
    Page& page = *layer[index];
    std::size_t count = 0;
    for (std::size_t row = 0; row < page.size; ++row) {
      own[count] = std::uint64_t{index * Page::kCapacity + row + 1} << 32 | page.marks[row].hash;
      count += is_own(page.marks[row].hash);
    }
    for (std::size_t i = 0; i < count; ++i) {
      __builtin_prefetch(&seen[own[i + kAhead] & mask]);
      const std::size_t row = ((own[i] >> 32) - 1) % Page::kCapacity;
      for (std::uint64_t slot = own[i] & mask;; slot = (slot + 1) & mask) {
        if (seen[slot] == 0) {
          seen[slot] = own[i];
          break;
        }
        if (static_cast<std::uint32_t>(seen[slot] ^ own[i]) != 0) continue;
        const std::size_t place = (seen[slot] >> 32) - 1;
        Page& first = *layer[place / Page::kCapacity];
        if (first.nodes[place % Page::kCapacity].cells != page.nodes[row].cells) continue;
        first.marks[place % Page::kCapacity].moves &= std::exchange(page.marks[row].moves, 0);
        break;
      }
    }
  }
}

std::optional<Moves> FrontierSearch::advance(Frontier& layer, int depth,
                                             const std::function<void()>& check) {
  trails_.resize(depth);
  auto& trail = trails_.emplace_back(layer.size() * Page::kCapacity);
  std::vector<Expansion> expansions((layer.size() + kPagesPerTask - 1) / kPagesPerTask);
  machine_.for_each(expansions.size(), [&](int worker, std::size_t task) {
    check();
    expand(layer, task, trail, batches_[worker], expansions[task]);
  });

  layer.clear();
  std::optional<std::uint32_t> link;
  for (Expansion& expansion : expansions) {
    expanded_ += expansion.parents;
    generated_ += expansion.children;
    if (!link) link = expansion.goal_link;
    for (auto& page : expansion.pages)
      (page->size != 0 ? layer : spare_).push_back(std::move(page));
  }
  if (link) return path(*link, depth + 1);
  const std::size_t shares = std::clamp<std::size_t>(expansions.size() / 2, 1, machine_.threads);
  seen_.resize(std::max(seen_.size(), shares));
  machine_.for_each(
      shares, [&](int /*worker*/, std::size_t share) { merge_duplicates(layer, share, shares); });
  return std::nullopt;
}

// To the board at `depth` that has this link.
Moves FrontierSearch::path(std::uint32_t link, int depth) const {
  Moves moves(depth);
  for (; depth-- > 0; link = trails_[depth][link / 4]) moves[depth] = kMoves[link % 4];
  return moves;
}

void FrontierSearch::add_to(PathSample& sample, const Frontier& layer, int depth) const {
  for (const auto& page : layer) {
    for (; sample.skip < page->size; sample.skip += sample.stride) {
      if (page->marks[sample.skip].moves == 0) continue;
      sample.paths.push_back(path(page->nodes[sample.skip].link, depth));
      if (sample.paths.size() < sample.most) continue;
      for (std::size_t i = 0; i < sample.most / 2; ++i)
        sample.paths[i].swap(sample.paths[2 * i + 1]);
      sample.paths.resize(sample.most / 2);
      sample.stride *= 2;
    }
    sample.skip -= page->size;
  }
}

void FrontierSearch::narrow(Frontier& layer, std::size_t width) {
  std::vector<std::uint32_t> counts(SplitExpander::kMaxPackings * SplitExpander::kMaxBound + 1);
  for (const auto& page : layer) {
    for (std::size_t row = 0; row < page->size; ++row)
      counts[slack_of(page->nodes[row])] += page->marks[row].moves != 0 ? 1 : 0;
  }
  std::size_t least = counts.size() - 1;
  for (; least > 0 && counts[least] < width; --least) width -= counts[least];
  for (const auto& page : layer) {
    for (std::size_t row = 0; row < page->size; ++row) {
      const std::size_t slack = slack_of(page->nodes[row]);
      std::uint8_t& moves = page->marks[row].moves;
      const bool last_in = slack == least && moves != 0 && width != 0;
      width -= last_in ? 1 : 0;
      moves &= -static_cast<int>(last_in || slack > least);
    }
  }
}

std::uint64_t FrontierSearch::trail_bytes(int depth) const {
  std::uint64_t bytes = 0;
  for (const auto& trail : std::span(trails_).first(depth)) bytes += trail.size() * sizeof trail[0];
  return bytes;
}

}  // namespace slidedb
