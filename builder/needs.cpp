// The traffic and time of a plan come from a model. docs/large-builds.md holds it to real builds.
#include "builder/needs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>
#include <thread>

#include "base/environment.hpp"
#include "base/file.hpp"
#include "base/machine.hpp"
#include "base/resources.hpp"
#include "base/units.hpp"
#include "builder/variant_build.hpp"
#include "builder/windowed_search.hpp"
#include "schema/file/format.hpp"

namespace slidedb {
namespace {

namespace fs = std::filesystem;

constexpr std::uint64_t kMessageBytes = 4'000'000;  // on their way
constexpr std::uint64_t kBytesPerRareBoard = 160;   // over all distances, and to sort one's keys
constexpr std::uint64_t kBytesPerBuffer = kBufferBytes + 256;  // with its place in two windows
// Processes exchange blocks after each window. On disk, more buffers read less twice.
constexpr std::uint64_t kBuffersInMemory = 256;
constexpr std::uint64_t kMostBuffers = 4096;

std::uint64_t file_bytes_of(const Recipe& recipe) {
  constexpr std::uint64_t kSmallTables = 8 * kPageBytes;
  constexpr std::uint64_t kRowOverhead = 10;
  constexpr std::uint64_t kRareRowBytes = 24;
  const DatabaseInfo& info = recipe.info;
  const Shape shape = info.goal.shape();
  if (info.storage == Storage::rows) {
    const int longer_moves = info.metric == Metric::mtm ? 1 : 0;
    return kSmallTables + recipe.entries * (shape.cells() + kRowOverhead + longer_moves);
  }
  const std::uint64_t rare =
      recipe.is_packed() ? std::min(recipe.entries, 8 * rare_limit(shape)) : 0;
  return kSmallTables + blob_count(recipe.entries) * (kPageBytes + kRowOverhead) +
         rare * kRareRowBytes;
}

struct Borrowing {
  std::uint64_t most = 0;  // chunks, by one process
  double sources = 0;
};

// Counted exactly up to 14 cells, and beyond that from a sample, which counts a few twice.
Borrowing count_borrowed(const Space& space, int processes) {
  const Bitmaps bitmaps(space);
  const std::uint64_t stride = space.goal().shape().cells() > kMaxPackedCells ? 101 : 1;
  std::vector<std::uint64_t> by_process(processes);
  Borrowing borrowing;
  const auto rounds = Rounds::of(space, VectorPath::portable);
  for (const Loan loan :
       find_loans(bitmaps, rounds->all_jobs(), processes, stride, [](Loan) { return true; })) {
    borrowing.most = std::max(borrowing.most, by_process[loan.borrower] += stride);
    borrowing.sources += 1.0 * stride / (loan.id < bitmaps.first_stored ? 1 : multi_tile::kDigits);
  }
  return borrowing;
}

// The path itself, or the nearest folder above it that exists.
fs::path nearest_existing(const fs::path& path) {
  fs::path found = real_path(path);
  std::error_code unknown;
  while (!fs::exists(found, unknown) && found.has_relative_path()) found = found.parent_path();
  return found;
}

constexpr double kReadsOfAChange = 2.3;  // as a target, and as a source in each window
constexpr double kChangedBlocks = 0.6;   // of a chunk that changes

// In bytes a second, on one core where that matters.
constexpr double kSearchRate = 3e9;  // of chunks that change
constexpr double kCopyRate = 3e9;    // between buffers and the page cache, with checksums
constexpr double kDiskRate = 1e9;
constexpr double kNetworkRate = 1e9;
constexpr double kFileRate = 0.9e9;
constexpr double kRowsFileRate = 0.03e9;
constexpr double kPatternRate = 0.15e9;  // of their file

// How many rounds change a chunk. Its states differ only in where the nine lowest tiles stand, so
// this hardly grows with the board. Wider ones than 3 are taken to be like that.
double changes_of_a_chunk(const Space& space) {
  if (space.metric() == Metric::mtm) return 17;
  return space.goal().shape().columns() == 2 ? 23.4 : 16.2;
}

void add_traffic(const Space& space, const Needs& needs, BuildPlan& plan) {
  const Bitmaps bitmaps(space);
  const Shape shape = space.goal().shape();
  const bool single = space.metric() == Metric::stm;
  const double changes = changes_of_a_chunk(space);
  const double changed = changes * bitmaps.first_stored * bitmaps.chunk_bytes();
  // Each change of a column line marks a digit, and every other one of a plane sets bits.
  const double stored =
      changed * (single ? 0.5 : 1.0 * shape.columns() / (shape.rows() + shape.columns()));
  const double borrowed = changes * needs.borrowed_sources * bitmaps.chunk_bytes();
  const double gathered = 1.0 * part_words(space) * sizeof(Word) * stored_parts(space).size();
  plan.traffic.sent = kChangedBlocks * borrowed + gathered * (plan.ranks - 1) / plan.ranks;
  double busy = changed / kSearchRate;
  if (plan.on_disk) {
    plan.traffic.written = changed + stored + borrowed;
    plan.traffic.read = kReadsOfAChange * changed + stored + borrowed + gathered;
    busy += (plan.traffic.read + plan.traffic.written) / kCopyRate;
  }
  const double waiting = plan.traffic.written / kDiskRate + plan.traffic.sent / kNetworkRate;
  plan.seconds = std::max(busy / needs.threads, waiting) / plan.ranks + plan.file_bytes / kFileRate;
}

}  // namespace

Disk disk_of(const fs::path& path) {
  const fs::path existing = nearest_existing(path);
  std::error_code unknown;
  const fs::space_info space = fs::space(existing, unknown);
  return {
      std::hash<std::string>()(machine_name()) ^ status_of(existing).value_or(FileStatus()).disk,
      unknown || space.capacity == 0 ? ~std::uint64_t{0} : space.available};
}

Resources::Resources(const BuildRequest& request, int process_count, int sharing)
    : processes(process_count),
      threads(this_machine(request.threads).threads),
      memory(available_memory() / sharing),
      memory_was_named(request.memory && *request.memory < memory),
      folder_was_named(request.work_folder.has_value()) {
  if (memory_was_named) memory = *request.memory;
  if (request.threads == 0 && sharing > 1) {
    threads = std::clamp<int>(std::thread::hardware_concurrency() / sharing, 1, threads);
  }
}

Needs::Needs(const Recipe& recipe, const Resources& resources, std::optional<bool> wants_disk)
    : file_bytes(file_bytes_of(recipe)), threads(resources.threads) {
  for (const Space& space : recipe.spaces) {
    memory = memory_without_disk = std::max(memory, search_memory(space) + kProgramBytes);
  }
  if (!recipe.is_packed()) return;

  const Space& space = recipe.spaces.front();
  const Bitmaps bitmaps(space);
  const auto [borrowed, sources] = count_borrowed(space, resources.processes);
  borrowed_sources = sources;
  const std::uint64_t numbers = (bitmaps.chunks + resources.processes - 1) / resources.processes;
  const std::uint64_t held = bitmaps.ids / bitmaps.chunks * numbers + borrowed;
  const std::uint64_t fixed = kProgramBytes + (resources.processes > 1 ? kMessageBytes : 0) +
                              rare_limit(space.goal().shape()) * kBytesPerRareBoard +
                              borrowed * (sizeof(std::uint64_t) + sizeof(Loan));
  memory = memory_without_disk =
      fixed + held * bitmaps.chunk_bytes() + bitmaps.states * sizeof(ChunkState);
  buffers = resources.processes > 1 ? kBuffersInMemory : 0;
  on_disk = wants_disk.value_or(memory > resources.memory);
  if (!on_disk) return;

  // A round writes anew at most half of what is held, and several rounds all, while the checkpoint
  // keeps the old.
  const int halves = DiskPager::rounds_per_checkpoint(bitmaps, resources.processes,
                                                      !resources.folder_was_named) == 1
                         ? 3
                         : 4;
  work_bytes = held * kBufferBytes * halves / 2 + 2 * DiskPager::ledger_bytes(bitmaps);
  memory = fixed + DiskPager::memory_for(bitmaps);
  const std::uint64_t spare =
      (resources.memory - std::min(resources.memory, memory)) / kBytesPerBuffer;
  threads = static_cast<int>(std::clamp<std::uint64_t>(spare / kTaskBuffers, 1, threads));
  // Each worker should have several windows in a pass.
  buffers =
      std::clamp<std::uint64_t>(std::min(spare, held / 4) / threads, kTaskBuffers, kMostBuffers);
  memory += threads * buffers * kBytesPerBuffer;
}

std::string memory_shortage(const Recipe& recipe, const Resources& resources,
                            std::uint64_t needed) {
  return fmt::format(
      "{} {} needs {} of memory{}, and {} is {}",
      recipe.info.is_complete() ? "storing every state of" : "building these patterns for",
      to_string(recipe.info.goal.shape()), format_bytes(needed),
      resources.processes > 1 ? " in each rank" : "", format_bytes(resources.memory),
      resources.memory_was_named ? "allowed" : "available");
}

void require_memory(const Recipe& recipe, const Resources& resources, const Needs& needs) {
  if (needs.memory <= resources.memory) return;
  const Remedy smaller =
      recipe.info.is_complete() ? Remedy::use_patterns : Remedy::smaller_patterns;
  throw Error(
      ErrorKind::limit,
      (needs.on_disk ? "even on disk, " : "") + memory_shortage(recipe, resources, needs.memory),
      resources.memory_was_named ? Remedy::more_memory : smaller);
}

void require_disk(const fs::path& folder, const Disk& disk, std::uint64_t file_bytes) {
  if (file_bytes <= disk.free) return;
  throw Error(ErrorKind::limit,
              fmt::format("the file needs about {} of disk space, and {} has {} free",
                          format_bytes(file_bytes), folder.string(), format_bytes(disk.free)),
              Remedy::choose_output);
}

// A network file system has another id on each machine. So each process also leaves an empty file
// on its disk for a moment, and looks for those of the others.
WorkSpace share_work_space(const fs::path& folder, const Disk& disk, std::uint64_t own_bytes,
                           ProcessGroup& group) {
  if (group.size() == 1) return {folder, disk.free, own_bytes, 1};
  const auto marker = [existing = nearest_existing(folder)](std::uint64_t name) {
    return existing / fmt::format(".slidedb-{:x}.marker", name);
  };
  std::random_device random;
  const std::uint64_t own_name = std::uniform_int_distribution<std::uint64_t>()(random);
  (void)SystemFile(marker(own_name), SystemFile::Mode::create_new);
  WorkSpace space{folder, disk.free, 0, 0};
  std::error_code ignored;
  for (const Message& each : group.share({own_bytes, disk.id, own_name})) {
    if (each[1] != disk.id && !fs::exists(marker(each[2]), ignored)) continue;
    space.needed += each[0];
    ++space.processes;
  }
  group.barrier();
  fs::remove(marker(own_name), ignored);
  return space;
}

void require_work_space(const Recipe& recipe, const Resources& resources, const Needs& needs,
                        const WorkSpace& space) {
  if (space.needed <= space.free) return;
  const std::string shortage = fmt::format(
      "working on disk needs {}{}, and the work folder {} has {} free", format_bytes(space.needed),
      space.processes > 1 ? fmt::format(" for the {} ranks that share it", space.processes) : "",
      space.folder.string(), format_bytes(space.free));
  if (needs.memory_without_disk <= resources.memory) {
    throw Error(ErrorKind::limit, shortage, Remedy::choose_work_folder);
  }
  throw Error(ErrorKind::limit,
              memory_shortage(recipe, resources, needs.memory_without_disk) + "; " + shortage,
              Remedy::use_patterns);
}

BuildPlan plan_build(const BuildRequest& request, int ranks) {
  if (request.puzzle.variant) return plan_variant(request);
  const Recipe recipe(request);
  Resources resources(request, recipe.is_packed() ? ranks : 1, 1);
  resources.memory = request.memory.value_or(resources.memory);  // it may be for another machine
  const Needs needs(recipe, resources, request.work_folder ? std::optional(true) : std::nullopt);
  BuildPlan plan{recipe.info,  resources.processes,       needs.threads,    needs.on_disk,
                 needs.memory, needs.memory_without_disk, needs.work_bytes, needs.file_bytes};
  if (recipe.is_packed()) {
    add_traffic(recipe.spaces.front(), needs, plan);
  } else {
    plan.seconds = plan.file_bytes / (recipe.info.is_complete() ? kRowsFileRate : kPatternRate);
  }
  return plan;
}

}  // namespace slidedb
