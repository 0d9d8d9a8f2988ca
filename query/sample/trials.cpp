#include "query/sample/trials.hpp"

#include <algorithm>
#include <atomic>
#include <cmath>
#include <unordered_set>
#include <utility>

#include "base/machine.hpp"

namespace slidedb {
namespace {

// Consecutive trials, for one thread.
struct Block {
  std::uint64_t next = 0;
  std::uint64_t end = 0;
  std::vector<SampledBoard> boards{};
  bool gave_up = false;  // on the trial `next`
};

class TrialRunner {
 public:
  TrialRunner(const Trials& trials, std::uint64_t wanted, const SearchLimits& limits)
      : trials_(trials),
        wanted_(wanted),
        limits_(limits.started()),
        machine_(this_machine(limits.threads)),
        began_(machine_.seconds()) {}

  // Rounds start small, so that an easy draw starts no thread, and grow until they take a while.
  TrialResults run() {
    constexpr double kSecondsWorthThreads = 0.001;
    constexpr double kSecondsPerRound = 0.05;
    constexpr std::uint64_t kBlocksPerThread = 32;
    std::uint64_t size = 1;
    std::uint64_t blocks = 1;
    while (missing() > 0 && next_ < trials_.count && limits_.seconds_left() > 0) {
      if (limits_.progress) {
        limits_.progress(
            {.stage = "drawing", .done = boards_.size(), .total = wanted_, .unit = "boards"});
      }
      const double start = machine_.seconds();
      const std::uint64_t first = next_;
      if (!run_round(std::min(size, trials_.count - next_), blocks) || is_too_slow()) break;
      const double seconds = machine_.seconds() - start;
      if (seconds > kSecondsWorthThreads) blocks = kBlocksPerThread * machine_.threads;
      const bool was_whole = next_ - first == size;
      if (was_whole && (seconds < kSecondsPerRound || size < blocks)) size *= 2;
    }
    return {std::move(boards_), next_ == trials_.count};
  }

 private:
  struct Checkpoint {
    double seconds = 0;
    std::uint64_t trials = 0;
    std::size_t boards = 0;
  };

  [[nodiscard]] std::uint64_t missing() const { return wanted_ - boards_.size(); }

  // Keeps the boards up to the first trial that was not decided. False if that one never will be.
  bool run_round(std::uint64_t size, std::uint64_t most_blocks) {
    const std::uint64_t each = (size + most_blocks - 1) / most_blocks;
    std::vector<Block> blocks;
    for (std::uint64_t first = next_; first < next_ + size; first += each) {
      blocks.push_back({first, std::min(first + each, next_ + size)});
    }
    std::atomic<std::uint64_t> found = 0;
    std::atomic<bool> has_gap = false;  // so that no later block could be kept
    machine_.for_each(blocks.size(), [&](int /*worker*/, std::size_t index) {
      stop_if_asked(limits_);
      const std::uint64_t found_before = found;
      if (has_gap || found_before >= missing() || limits_.seconds_left() <= 0) return;
      Block& block = blocks[index];
      block = after_running(block, missing() - found_before);
      found += block.boards.size();
      if (block.next < block.end) has_gap = true;
    });
    for (const Block& block : blocks) {
      const std::size_t before = boards_.size();
      for (const SampledBoard& drawn : block.boards) keep(drawn);
      if (trials_.kept && boards_.size() > before) trials_.kept(std::span(boards_).subspan(before));
      next_ = block.next;
      if (block.next < block.end) return !block.gave_up;
    }
    return true;
  }

  [[nodiscard]] Block after_running(Block block, std::uint64_t enough) const {
    try {
      for (; block.next < block.end && block.boards.size() < enough; ++block.next) {
        if (auto drawn = trials_.run(block.next)) block.boards.push_back(std::move(*drawn));
      }
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::limit || !error.details().lower_bound) throw;
      block.gave_up = true;
    }
    return block;
  }

  void keep(const SampledBoard& drawn) {
    if (missing() == 0 || (trials_.may_repeat && !seen_.insert(drawn.board).second)) return;
    boards_.push_back(drawn);
  }

  // Whenever the time spent has doubled, it asks whether the time left would do at twice the best
  // pace that the later half makes credible. The earlier half may have gone on loading tables.
  bool is_too_slow() {
    const Checkpoint now{machine_.seconds() - began_, next_, boards_.size()};
    const double first_checkpoint = std::min(limits_.seconds / 8, 1.0);
    if (now.seconds < std::max(2 * checkpoint_.seconds, first_checkpoint)) return false;
    const Checkpoint before = std::exchange(checkpoint_, now);
    if (before.seconds == 0) return false;
    const auto found = static_cast<double>(now.boards - before.boards);
    const auto tried = static_cast<double>(now.trials - before.trials);
    const double credible = std::min(found + 3 * std::sqrt(found) + 5, tried * trials_.best_chance);
    return 2 * credible * limits_.seconds_left() <
           static_cast<double>(missing()) * (now.seconds - before.seconds);
  }

  const Trials& trials_;
  std::uint64_t wanted_;
  SearchLimits limits_;
  Machine machine_;
  double began_;
  Checkpoint checkpoint_;
  std::uint64_t next_ = 0;  // every trial before it has been decided
  std::vector<SampledBoard> boards_;
  std::unordered_set<Board, Board::Hash> seen_;
};

}  // namespace

TrialResults run_trials(const Trials& trials, std::uint64_t wanted, const SearchLimits& limits) {
  return TrialRunner(trials, wanted, limits).run();
}

void stop_if_asked(const SearchLimits& limits) {
  if (limits.stop != nullptr && *limits.stop) {
    throw Error(ErrorKind::interrupted, "the sampling was stopped");
  }
}

}  // namespace slidedb
