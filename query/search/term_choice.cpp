#include "query/search/term_choice.hpp"

#include <algorithm>
#include <atomic>
#include <bit>
#include <numeric>
#include <queue>

#include "query/search/cover.hpp"
#include "query/search/split_expander.hpp"

namespace slidedb {
namespace {

using Sum = PatternSums::Sum;
using Work = NeedSample::ByBoard;  // what is left to do below each

// A term must repay its time as if a node cost so many already. That is more than it does, since a
// small sample shows less than a term saves.
constexpr std::size_t kTermsPerNode = 150;
constexpr std::size_t kTermsOfFirstSums = 8;  // before single terms are tried
constexpr std::size_t kSumsTaken = SplitExpander::kMaxPackings / 2;
constexpr int kMostListingSteps = 1 << 18;  // small patterns make far too many packings

// What a board stands for in the next, wider search, if it has that `slack` in half detours. It has
// no branch and no table, so that loops over it run in vector registers.
constexpr std::uint8_t work_with(std::int8_t slack) {
  const auto from = [&](std::int8_t least, std::uint8_t more) {
    return static_cast<std::uint8_t>(-static_cast<int>(slack >= least) & more);
  };
  return from(-2, 2) + from(0, 6) + from(2, 24) + from(4, 96) + from(6, 127);
}

std::uint32_t total_of(const Work& work) { return std::accumulate(work.begin(), work.end(), 0U); }

// Were `other` to prune as well.
std::uint32_t saving(const Work& work, const Work& other) {
  std::int32_t total = 0;
  for (std::size_t i = 0; i < work.size(); ++i) {
    const std::uint8_t least = work[i] < other[i] ? work[i] : other[i];
    total += std::abs(work[i] - least);  // which compilers know an instruction for
  }
  return total;
}

std::size_t place_of(int term, const Choice& choice) {
  return std::ranges::find(choice.terms, term) - choice.terms.begin();
}
bool lacks(const Choice& choice, int term) { return place_of(term, choice) == choice.terms.size(); }

// Those of `choice`, if it took `sum` too.
std::size_t terms_with(const Sum& sum, const Choice& choice) {
  return choice.terms.size() +
         std::ranges::count_if(sum, [&](int term) { return lacks(choice, term); });
}

void add_sum(const Sum& sum, Choice& choice) {
  TermSet terms = 0;
  for (const int term : sum) {
    if (lacks(choice, term)) choice.terms.push_back(term);
    terms |= TermSet{1} << place_of(term, choice);
  }
  choice.packings.push_back({terms, terms});
}

// The packings that have room for no further term, of terms that follow those `tiles`.
struct PackingList {
  explicit PackingList(std::span<const std::uint32_t> by_term) : tiles(by_term) {
    extend({}, 0, 0, 0);
  }

  // By terms from the `first` on. Some term of `start` follows the tiles in `once`, and two follow
  // those in `full`.
  void extend(Packing start, std::size_t first, std::uint32_t once, std::uint32_t full) {
    if (++steps > kMostListingSteps) return;
    bool room = false;
    for (std::size_t term = 0; term < tiles.size(); ++term) {
      if ((tiles[term] & full) != 0) continue;
      room = true;
      if (term < first) continue;
      const TermSet own = TermSet{1} << term;
      extend({start.terms | own, start.twice | (start.terms & own)}, term, once | tiles[term],
             full | (once & tiles[term]));
    }
    if (!room) packings.push_back(start);
  }

  std::span<const std::uint32_t> tiles;
  std::vector<Packing> packings;
  int steps = 0;
};

// The least cover of one board of the sample, as terms are chosen.
struct LeastCover {
  CoverFinder::Wants wants{};
  int detours = 0;  // none has fewer
};

// Each step takes one thing after another, each time the one that saves the most.
class Chooser {
 public:
  Chooser(const PatternSums& all, const NeedSample& sample, const Machine& machine)
      : all_(all), sample_(sample), machine_(machine), work_(sample.spare.size(), 255) {
    for (const Sum& sum : all.sums()) {
      const TermSet each = (TermSet{1} << sum.size()) - 1;
      sum_works_.push_back(work_under({each, each}, sum));
    }
  }

  [[nodiscard]] const Choice& choice() const { return choice_; }

  void add_sums(std::size_t most_terms) {
    while (choice_.packings.size() < kSumsTaken) {
      const std::uint64_t total = total_of(work_);
      auto least = choice_.terms.empty() ? ~std::uint64_t{0}
                                         : total * (kTermsPerNode + choice_.terms.size());
      std::optional<std::size_t> best;
      for (std::size_t index = 0; index < sum_works_.size(); ++index) {
        const std::size_t terms = terms_with(all_.sums()[index], choice_);
        if (terms > most_terms) continue;
        const std::uint64_t time =
            (total - saving(work_, sum_works_[index])) * (kTermsPerNode + terms);
        if (time < least) std::tie(least, best) = std::pair(time, index);
      }
      if (!best) return;
      add_sum(all_.sums()[*best], choice_);
      prune(sum_works_[*best]);
    }
  }

  // By what each adds to the least covers.
  void add_terms(const std::function<void()>& check) {
    CoverFinder finder;
    std::vector<LeastCover> covers(work_.size());
    for (std::size_t known = 0; choice_.terms.size() < kMaxReadTerms;) {
      for (; known < choice_.terms.size(); ++known) {
        finder.add(all_.terms()[choice_.terms[known]].tiles);
        const NeedSample::ByBoard& needs = sample_.needs[choice_.terms[known]];
        for (std::size_t board = 0; board < covers.size(); ++board)
          covers[board].wants = finder.with_last(covers[board].wants, needs[board]);
      }
      std::vector<std::atomic<std::uint32_t>> savings(all_.terms().size());
      std::atomic<std::uint32_t> work = 0;
      in_parallel(covers.size(), check, [&](std::size_t board) {
        work += weigh_terms(finder, board, covers[board], savings);
      });
      const auto best = std::max_element(savings.begin(), savings.end());
      if (*best * (kTermsPerNode + choice_.terms.size()) <= work) return;
      choice_.terms.push_back(best - savings.begin());
    }
  }

  // Of the chosen terms. A saving never grows, so only the greatest is worked out anew.
  void add_packings(const std::function<void()>& check) {
    std::vector<std::uint32_t> tiles;
    for (const int term : choice_.terms) tiles.push_back(all_.terms()[term].tiles);
    const std::vector<Packing> packings = PackingList(tiles).packings;
    std::vector<std::pair<std::uint32_t, std::size_t>> savings(packings.size());
    in_parallel(packings.size(), check, [&](std::size_t index) {
      savings[index] = {saving(work_, work_under(packings[index], choice_.terms)), index};
    });
    std::priority_queue queue(std::less<>{}, std::move(savings));
    while (!queue.empty() && choice_.packings.size() < SplitExpander::kMaxPackings) {
      const auto [earlier, index] = queue.top();
      queue.pop();
      const Work work = work_under(packings[index], choice_.terms);
      const std::uint32_t saved = saving(work_, work);
      if (saved == earlier) {
        choice_.packings.push_back(packings[index]);
        prune(work);
      } else if (saved != 0) {
        queue.emplace(saved, index);
      }
    }
  }

 private:
  template <class Job>
  void in_parallel(std::size_t count, const std::function<void()>& check, const Job& job) const {
    constexpr std::size_t kPerTask = 512;
    machine_.for_each((count + kPerTask - 1) / kPerTask, [&](int /*worker*/, std::size_t task) {
      check();
      for (std::size_t item = task * kPerTask; item < std::min(count, (task + 1) * kPerTask);
           ++item)
        job(item);
    });
  }

  void prune(const Work& work) {
    std::ranges::transform(work_, work, work_.begin(), std::ranges::min);
  }

  // What is left to do below each board, if that packing of `terms` is all that prunes.
  [[nodiscard]] Work work_under(Packing packing, std::span<const int> terms) const {
    Work work = sample_.spare;
    const std::span slacks(work);
    for (std::uint8_t& slack : slacks) slack *= Packing::kMostPerTile;
    for (const TermSet some : {packing.terms, packing.twice}) {
      for (TermSet rest = some; rest != 0; rest &= rest - 1) {
        const std::uint8_t* need = sample_.needs[terms[std::countr_zero(rest)]].data();
        for (std::uint8_t& slack : slacks) slack -= *need++;
      }
    }
    for (std::uint8_t& slack : slacks) slack = work_with(static_cast<std::int8_t>(slack));
    return work;
  }

  // Returns the work below a board, and adds to `savings` what each term would take from it.
  int weigh_terms(const CoverFinder& finder, std::size_t board, LeastCover& least,
                  std::span<std::atomic<std::uint32_t>> savings) const {
    const int spare = sample_.spare[board];
    if (spare >= CoverFinder::kMostDetours) return work_[board];
    const auto work_after = [&](int detours) {
      return work_with(static_cast<std::int8_t>(2 * (spare - detours)));
    };
    std::vector<CoverFinder::Cover> covers;
    while (covers.empty()) {
      if (work_after(least.detours) == 0) return 0;
      const auto cover = finder.find(least.wants, least.detours);
      if (cover) covers.push_back(*cover);
      least.detours += cover ? 0 : 1;
    }
    for (std::size_t term = 0; term < savings.size(); ++term) {
      const int need = std::min<int>(sample_.needs[term][board], CoverFinder::kMostNeeded);
      const std::uint32_t tiles = all_.terms()[term].tiles;
      const auto meets = [&](const CoverFinder::Cover& cover) {
        int given = 0;
        for (std::uint32_t rest = tiles; rest != 0; rest &= rest - 1)
          given += cover[std::countr_zero(rest)];
        return given >= need;
      };
      if (need == 0 || std::ranges::any_of(covers, meets)) continue;
      CoverFinder wider = finder;
      wider.add(tiles);
      if (const auto cover = wider.find(wider.with_last(least.wants, need), least.detours)) {
        covers.push_back(*cover);
      } else {
        savings[term] += work_after(least.detours) - work_after(least.detours + 1);
      }
    }
    return work_after(least.detours);
  }

  const PatternSums& all_;
  const NeedSample& sample_;
  const Machine& machine_;
  Choice choice_;
  Work work_;                    // under the chosen packings
  std::vector<Work> sum_works_;  // under each sum alone
};

}  // namespace

Choice first_sums(const PatternSums& all) {
  Choice choice;
  for (const Sum& sum : all.sums()) {
    if (choice.packings.size() < SplitExpander::kMaxPackings &&
        terms_with(sum, choice) <= kMaxReadTerms)
      add_sum(sum, choice);
  }
  return choice;
}

Choice best_packings(const PatternSums& all, const NeedSample& sample, const Machine& machine,
                     const std::function<void()>& check) {
  Chooser chooser(all, sample, machine);
  chooser.add_sums(kTermsOfFirstSums);
  chooser.add_terms(check);
  if (chooser.choice().terms.size() < kMaxReadTerms) chooser.add_sums(kMaxReadTerms);
  chooser.add_packings(check);
  return chooser.choice();
}

}  // namespace slidedb
