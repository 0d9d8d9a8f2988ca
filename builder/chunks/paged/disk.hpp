// Chunks in a folder, from which a build resumes after any kind of stop.
//
// One file has the chunks, in slots of a buffer each. An empty or full chunk has no slot. A changed
// one is written to a slot that the last checkpoint does not use, in rising order, so writes run
// together and that checkpoint stays good. The *ledger* has each chunk's state, slot and checksum.
//
// After a round the ledger is written to the checkpoint, and then to its backup. Only then are the
// slots of the checkpoint before used again. So whichever of the two is whole, its chunks are too.
#pragma once

#include <array>

#include "base/pages.hpp"
#include "builder/chunks/paged/pager.hpp"
#include "builder/chunks/paged/work_files.hpp"

namespace slidedb {

struct WorkFolder {
  std::filesystem::path path;
  bool temporary;     // the build removes it, and not only its files
  std::string build;  // tells it from any other, in words
  DurableCalls calls{};
  std::function<void(const std::string&)> notice{};

  [[nodiscard]] std::filesystem::path file(int process, std::string_view kind) const;
};

class DiskPager : public Pager {
 public:
  // `group` must outlive it. It creates no file before resume() has accepted those that are there.
  DiskPager(const Space& space, const WorkFolder& folder, ProcessGroup& group);
  // The bytes of its ledger, and of all the memory that it takes.
  [[nodiscard]] static std::uint64_t ledger_bytes(const Bitmaps& bitmaps);
  [[nodiscard]] static std::uint64_t memory_for(const Bitmaps& bitmaps);
  // A small table's rounds are over sooner than a checkpoint, and so it does not have one each,
  // unless a work folder was asked for.
  [[nodiscard]] static int rounds_per_checkpoint(const Bitmaps& bitmaps, int processes,
                                                 bool temporary);

  [[nodiscard]] ChunkState* states() const { return ledger_.as<ChunkState>(); }

  void expect(std::span<const LoadedChunk> buffers) const override;
  // Throws Error (bad_file) if a chunk fails its checksum.
  void load(std::span<LoadedChunk> buffers, Word* room) override;
  void save(std::span<const LoadedChunk> buffers) override;
  void forget(std::uint64_t id) override { places_[id] = {}; }

  // All processes call these three together.
  // First: goes back to the last round that all have, and gives its notes; or starts afresh.
  // If it refuses the files, it leaves them as they were.
  [[nodiscard]] std::optional<Message> resume();
  void end_round(int round, Message notes);
  void remove();

  // Bytes read, and bytes written.
  [[nodiscard]] std::array<std::uint64_t, 2> traffic() const;

 private:
  struct Place {
    std::uint64_t slot;  // from 1; 0 if it has none
    std::int64_t checksum;
  };

  // Calls visit(slot, indexes) for each run of those buffers that have consecutive slots.
  template <class Visit>
  void for_each_run(std::span<const LoadedChunk> buffers, Visit visit) const;
  [[nodiscard]] bool is_full(std::uint64_t id) const;
  [[nodiscard]] std::int64_t checksum_of(LoadedChunk buffer) const;
  [[nodiscard]] Message usable_rounds();
  [[nodiscard]] std::uint64_t round_to_resume();
  [[nodiscard]] bool needs_slot(std::uint64_t id) const;
  void find_free_slots();

  const Bitmaps bitmaps_;
  const Word all_lanes_;
  const BlockSet all_blocks_;
  const WorkFolder folder_;
  ProcessGroup& group_;
  Pages ledger_;
  Place* places_;
  WorkFile file_;
  Checkpoint checkpoint_;
  Checkpoint backup_;

  const int rounds_per_checkpoint_;
  std::vector<bool> kept_;  // by slot: whether the last checkpoint uses it
  // The slots to be used until the next: these, and then all from `end_slot_`.
  std::vector<std::uint32_t> free_slots_;
  std::uint64_t end_slot_ = 1;
  std::atomic<std::uint64_t> slots_taken_ = 0;
};

}  // namespace slidedb
