#include "builder/engine/search.hpp"

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <exception>
#include <numeric>
#include <thread>
#include <utility>

#include "base/parallel.hpp"
#include "builder/engine/line_rounds.hpp"
#include "builder/engine/placement_rounds.hpp"
#include "builder/engine/plane_rounds.hpp"

namespace slidedb {
namespace {

constexpr std::uint64_t kWordsPerThread = 1 << 16;  // less work does not repay a thread
constexpr int kSpins = 2000;

class PassRunner {
 public:
  PassRunner(const Space& space, const Passes& passes, SearchState start,
             const SearchOptions& options)
      : space_(space),
        passes_(passes),
        options_(options),
        state_(std::move(start)),
        finished_(state_.progress(space).done == space.size()),
        pass_(static_cast<int>(state_.distribution.size() - 1) * passes.per_round + 1) {}

  Distribution run() {
    const std::uint64_t words = space_.size() / space_.layout().lanes();
    const auto threads =
        static_cast<int>(std::clamp<std::uint64_t>(words / kWordsPerThread, 1, options_.threads));
    shares_ = std::vector<Share>(threads);
    run_workers(threads, [&](int worker) {
      while (!finished_) {
        guard([&] { work(worker); });
        wait_for_next_pass();
      }
    });
    if (failure_) std::rethrow_exception(failure_);
    return state_.distribution;
  }

 private:
  struct alignas(64) Share {
    std::atomic<std::uint64_t> taken = 0;
    Found found;
  };

  // A worker that left by an exception would strand the others at the barrier.
  template <class Action>
  void guard(Action action) noexcept {
    try {
      action();
    } catch (...) {
      if (!failed_.exchange(true)) failure_ = std::current_exception();
    }
  }

  // The last worker to arrive ends the pass. GCC 12's std::barrier can miss its wake-up on Windows.
  void wait_for_next_pass() {
    const int pass = pass_;
    if (++arrived_ == shares_.size()) {
      if (!failed_) guard([&] { end_pass(); });
      finished_ = finished_ || failed_;
      arrived_ = 0;
      const std::scoped_lock lock(mutex_);
      ++pass_;
      passed_.notify_all();
      return;
    }
    // Rounds are short, and waking a sleeping thread is slow, so stay awake for a while.
    for (int spin = 0; spin < kSpins; ++spin) {
      if (pass_ != pass) return;
      std::this_thread::yield();
    }
    std::unique_lock lock(mutex_);
    passed_.wait(lock, [&] { return pass_ != pass; });
  }

  void end_pass() {
    Found found;
    for (Share& share : shares_) {
      share.taken = 0;
      found += share.found;
    }
    in_round_ += passes_.end_pass ? passes_.end_pass(pass_, found) : found;
    if (pass_ % passes_.per_round == 0) end_round(std::exchange(in_round_, {}));
  }

  void end_round(Found found) {
    const std::uint64_t states = found.here + std::exchange(state_.beyond, found.beyond);
    finished_ = states == 0;
    if (finished_) return;
    state_.distribution.push_back(states);
    if (passes_.end_round) passes_.end_round(state_);
    const Progress progress = state_.progress(space_);
    finished_ = progress.done == progress.total;
    if (options_.progress) options_.progress(progress);
  }

  // A worker starts on the same share of the tasks in every round, which its cache may still hold,
  // and then helps the others.
  std::optional<std::uint64_t> take_task(std::size_t worker, std::uint64_t tasks) {
    for (std::size_t tried = 0; tried < shares_.size() && !failed_; ++tried) {
      const std::size_t owner = (worker + tried) % shares_.size();
      const std::uint64_t index = tasks * owner / shares_.size() + shares_[owner].taken++;
      if (index < tasks * (owner + 1) / shares_.size()) return index;
    }
    return std::nullopt;
  }

  void work(int worker) {
    const std::uint64_t tasks = passes_.tasks(pass_);
    shares_[worker].found = passes_.work(pass_, worker, [&] { return take_task(worker, tasks); });
  }

  const Space& space_;
  const Passes& passes_;
  const SearchOptions& options_;

  // Changed only between passes.
  SearchState state_;
  Found in_round_;
  bool finished_;

  std::vector<Share> shares_;  // by worker
  std::atomic<int> pass_;
  std::atomic<std::size_t> arrived_ = 0;
  std::mutex mutex_;
  std::condition_variable passed_;
  std::atomic<bool> failed_ = false;
  std::exception_ptr failure_;
};

}  // namespace

Progress SearchState::progress(const Space& space) const {
  return {"searching", std::accumulate(distribution.begin(), distribution.end(), std::uint64_t{0}),
          space.size(), static_cast<int>(distribution.size()) - 1};
}

Distribution run_passes(const Space& space, const Passes& passes, SearchState start,
                        const SearchOptions& options) {
  return PassRunner(space, passes, std::move(start), options).run();
}

std::unique_ptr<const Rounds> Rounds::of(const Space& space, VectorPath path) {
  if (space.metric() == Metric::mtm) return std::make_unique<LineRounds>(space, path);
  return std::make_unique<PlaneRounds>(space, path);
}

Distribution Engine::search(const Space& space, ChunkStore& store, const SearchOptions& options) {
  const Chunks chunks = store.chunks();
  if (!PlacementRounds::suit(space)) {
    const auto rounds = Rounds::of(space, options.path);
    const Passes passes{rounds->passes(), [&](int pass) { return rounds->tasks(pass); },
                        [&](int pass, int worker, const TakeTask& take) {
                          return rounds->work(pass, chunks, take, options.witness_for(worker));
                        }};
    return run_passes(space, passes, {.beyond = rounds->plant_goal(chunks, options.witness_for(0))},
                      options);
  }
  if (!graph_) graph_ = std::make_shared<PlacementGraph>(space);
  PlacementRounds rounds(space, chunks, options.path, *graph_);
  rounds.plant_goal(options.witness_for(0));
  const Passes passes{1, [&](int pass) { return rounds.tasks(pass); },
                      [&](int pass, int worker, const TakeTask& take) {
                        return Found{rounds.work(pass, take, options.witness_for(worker))};
                      }};
  return run_passes(space, passes, {}, options);
}

std::uint64_t search_memory(const Space& space) {
  return ChunkStore::memory_for(space) + PlaneRounds::memory_for(space);
}

}  // namespace slidedb
