#include "builder/chunks/paged/disk.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstring>

#include "slidedb/error.hpp"

namespace slidedb {
namespace {

// Work files are not a released format. Raise this when their layout or the search's order changes.
constexpr int kLayout = 1;

std::uint64_t offset_of(std::uint64_t slot) { return (slot - 1) * kBufferBytes; }

Checkpoint open_checkpoint(const WorkFolder& folder, const ProcessGroup& group,
                           std::string_view kind, const Pages& ledger, std::size_t ledger_bytes) {
  return {
      folder.file(group.own(), kind),
      folder.calls,
      fmt::format("{}, rank {} of {}, layout {}", folder.build, group.own(), group.size(), kLayout),
      {ledger.as<std::byte>(), ledger_bytes}};
}

}  // namespace

std::filesystem::path WorkFolder::file(int process, std::string_view kind) const {
  return path / fmt::format("slidedb-{}.{}", process, kind);
}

std::uint64_t DiskPager::ledger_bytes(const Bitmaps& bitmaps) {
  return bitmaps.states * sizeof(ChunkState) + bitmaps.ids * sizeof(Place);
}

std::uint64_t DiskPager::memory_for(const Bitmaps& bitmaps) {
  return ledger_bytes(bitmaps) + 2 * bitmaps.ids * sizeof(std::uint32_t);
}

int DiskPager::rounds_per_checkpoint(const Bitmaps& bitmaps, int processes, bool temporary) {
  constexpr std::uint64_t kSmallTable = 256'000'000;
  return temporary && processes == 1 && bitmaps.ids * kBufferBytes < kSmallTable ? 16 : 1;
}

DiskPager::DiskPager(const Space& space, const WorkFolder& folder, ProcessGroup& group)
    : bitmaps_(space),
      all_lanes_((Word{1} << space.layout().lanes()) - 1),
      all_blocks_(BlockSet::first(space.layout().blocks())),
      folder_(folder),
      group_(group),
      ledger_(ledger_bytes(bitmaps_)),
      places_(reinterpret_cast<Place*>(states() + bitmaps_.states)),
      file_(folder.file(group.own(), "chunks"), folder.calls),
      checkpoint_(open_checkpoint(folder, group, "checkpoint", ledger_, ledger_bytes(bitmaps_))),
      backup_(open_checkpoint(folder, group, "backup", ledger_, ledger_bytes(bitmaps_))),
      rounds_per_checkpoint_(rounds_per_checkpoint(bitmaps_, group.size(), folder.temporary)) {}

template <class Visit>
void DiskPager::for_each_run(std::span<const LoadedChunk> buffers, Visit visit) const {
  const auto slot = [&](std::size_t index) { return places_[buffers[index].id].slot; };
  std::vector<std::size_t> order;
  for (std::size_t index = 0; index < buffers.size(); ++index) {
    if (slot(index) != 0) order.push_back(index);
  }
  std::ranges::sort(order, {}, slot);
  for (std::span<const std::size_t> left = order; !left.empty();) {
    std::size_t count = 1;
    while (count < left.size() && slot(left[count]) == slot(left[0]) + count) ++count;
    visit(slot(left[0]), left.first(count));
    left = left.subspan(count);
  }
}

bool DiskPager::is_full(std::uint64_t id) const {
  return id < bitmaps_.first_stored && states()[id].full == all_blocks_;
}

std::int64_t DiskPager::checksum_of(LoadedChunk buffer) const {
  return work_checksum(buffer.id, std::as_bytes(std::span(buffer.words, bitmaps_.chunk_words)));
}

void DiskPager::expect(std::span<const LoadedChunk> buffers) const {
  for_each_run(buffers, [&](std::uint64_t slot, std::span<const std::size_t> run) {
    file_.expect(offset_of(slot), run.size() * kBufferBytes);
  });
}

void DiskPager::load(std::span<LoadedChunk> buffers, Word* room) {
  for_each_run(buffers, [&](std::uint64_t slot, std::span<const std::size_t> run) {
    bool sound = file_.read(offset_of(slot),
                            std::as_writable_bytes(std::span(room, run.size() * kBufferWords)));
    for (const std::size_t index : run) {
      buffers[index].words = std::exchange(room, room + kBufferWords);
      sound = sound && checksum_of(buffers[index]) == places_[buffers[index].id].checksum;
    }
    if (sound) return;
    throw Error(ErrorKind::bad_file,
                fmt::format("{} is damaged: a chunk fails its checksum", file_.path().string()),
                Remedy::clear_work_folder);
  });
  for (LoadedChunk& buffer : buffers) {
    if (places_[buffer.id].slot != 0) continue;
    buffer.words = std::exchange(room, room + kBufferWords);
    std::fill_n(buffer.words, bitmaps_.chunk_words, is_full(buffer.id) ? all_lanes_ : 0);
  }
}

// One that it was given since the last checkpoint is written over.
bool DiskPager::needs_slot(std::uint64_t id) const {
  const std::uint64_t slot = places_[id].slot;
  return !is_full(id) && (slot == 0 || (slot < kept_.size() && kept_[slot]));
}

void DiskPager::save(std::span<const LoadedChunk> buffers) {
  std::uint64_t taken = slots_taken_.fetch_add(
      std::ranges::count_if(buffers, [&](LoadedChunk buffer) { return needs_slot(buffer.id); }));
  for (const LoadedChunk buffer : buffers) {
    Place& place = places_[buffer.id];
    if (needs_slot(buffer.id)) {
      const std::uint64_t free = free_slots_.size();
      place.slot = taken < free ? free_slots_[taken] : end_slot_ + taken - free;
      ++taken;
    }
    place = is_full(buffer.id) ? Place{} : Place{place.slot, checksum_of(buffer)};
  }
  for_each_run(buffers, [&](std::uint64_t slot, std::span<const std::size_t> run) {
    std::vector<std::span<const std::byte>> pieces;
    for (const std::size_t index : run) {
      pieces.push_back(std::as_bytes(std::span(buffers[index].words, kBufferWords)));
    }
    file_.write(offset_of(slot), pieces);
    if (rounds_per_checkpoint_ == 1)
      file_.start_syncing(offset_of(slot), run.size() * kBufferBytes);
  });
}

Message DiskPager::usable_rounds() {
  if (file_.size() != 0 && !checkpoint_.file.exists() && !backup_.file.exists()) {
    throw Error(ErrorKind::bad_file,
                fmt::format("{} has no checkpoint of this version of slidedb beside it",
                            file_.path().string()),
                Remedy::clear_work_folder);
  }
  Message rounds;
  for (Checkpoint* copy : {&checkpoint_, &backup_}) {
    if (const auto saved = copy->restore()) {
      rounds.push_back(saved->round);
    } else if (copy->file.size() != 0 && folder_.notice) {
      folder_.notice(
          fmt::format("{} is unfinished or damaged, and is not used", copy->file.path().string()));
    }
  }
  return rounds;
}

// The last that every process has, or 0.
std::uint64_t DiskPager::round_to_resume() {
  Message own;
  group_.require_of_all([&] { own = usable_rounds(); });
  const std::vector<Message> all = group_.share(own);
  std::uint64_t round = 0;
  std::uint64_t newest = 0;
  for (const Message& rounds : all) {
    for (const std::uint64_t each : rounds) {
      const auto has_it = [&](const Message& some) { return std::ranges::count(some, each) != 0; };
      if (std::ranges::all_of(all, has_it)) round = std::max(round, each);
      newest = std::max(newest, each);
    }
  }
  // No process starts a round before all have saved the one before, so they differ by at most one.
  group_.require_of_all([&] {
    if (round != 0 || newest <= 1) return;
    throw Error(ErrorKind::bad_file,
                fmt::format("some ranks' work files in {} reach round {}, and others' are "
                            "missing or do not fit them",
                            folder_.path.string(), newest),
                Remedy::clear_work_folder);
  });
  return round;
}

std::optional<Message> DiskPager::resume() {
  const std::uint64_t round = round_to_resume();
  for (WorkFile* file : {&checkpoint_.file, &backup_.file, &file_}) file->create();
  if (round == 0) {
    checkpoint_.file.clear();
    backup_.file.clear();
    std::memset(ledger_.as<void>(), 0, ledger_bytes(bitmaps_));
    return std::nullopt;
  }
  std::optional<Checkpoint::Saved> saved = checkpoint_.restore();
  const bool from_backup = !saved || saved->round != round;
  if (from_backup) saved = backup_.restore();
  (from_backup ? checkpoint_ : backup_).save(saved.value());
  find_free_slots();
  if (folder_.notice && group_.own() == 0) {
    folder_.notice(fmt::format("resuming after round {}", round));
  }
  return std::move(saved->notes);
}

void DiskPager::end_round(int round, Message notes) {
  if ((round - 1) % rounds_per_checkpoint_ != 0) return;
  const Checkpoint::Saved saved{static_cast<std::uint64_t>(round), std::move(notes)};
  file_.sync();
  checkpoint_.save(saved);
  group_.barrier();  // until all have this round, the backups must keep the last
  backup_.save(saved);
  find_free_slots();
}

void DiskPager::find_free_slots() {
  const std::span<const Place> places(places_, bitmaps_.ids);
  end_slot_ = std::ranges::max(places, {}, &Place::slot).slot + 1;
  kept_.assign(end_slot_, false);
  for (const Place& place : places) kept_[place.slot] = true;
  free_slots_.clear();
  for (std::uint32_t slot = 1; slot < end_slot_; ++slot) {
    if (!kept_[slot]) free_slots_.push_back(slot);
  }
  slots_taken_ = 0;
}

void DiskPager::remove() {
  for (WorkFile* file : {&checkpoint_.file, &backup_.file, &file_}) file->remove();
  std::error_code ignored;  // the build has succeeded all the same
  if (folder_.temporary) std::filesystem::remove(folder_.path, ignored);  // if it is empty
}

std::array<std::uint64_t, 2> DiskPager::traffic() const {
  std::array<std::uint64_t, 2> bytes{};
  for (const WorkFile* file : {&checkpoint_.file, &backup_.file, &file_}) {
    bytes[0] += file->bytes_read;
    bytes[1] += file->bytes_written;
  }
  return bytes;
}

}  // namespace slidedb
