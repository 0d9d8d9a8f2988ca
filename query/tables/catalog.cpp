#include "query/tables/catalog.hpp"

#include <algorithm>

#include "base/environment.hpp"
#include "base/parallel.hpp"

namespace slidedb {

namespace fs = std::filesystem;

namespace {

// Whether the name starts like `3x4`, for a shape that is not `shape` either way round.
bool is_named_for_another(Shape shape, const fs::path& file) {
  const std::string name = file.filename().string();
  const auto is_side = [](char c) { return c >= '2' && c <= '8'; };
  return name.size() > 2 && is_side(name[0]) && name[1] == 'x' && is_side(name[2]) &&
         !name.starts_with(to_string(shape)) && !name.starts_with(to_string(shape.transposed()));
}

}  // namespace

std::vector<fs::path> Catalog::usual_places() {
  std::vector<fs::path> places = paths_in("SLIDEDB_PATH");
  if (const auto folder = user_data_folder()) places.push_back(*folder);
  if (const auto prefix = prefix_of(program_file()))
    places.push_back(*prefix / "share" / "slidedb");
  return places;
}

std::vector<fs::path> Catalog::files() const {
  std::vector<fs::path> found;
  for (const fs::path& place : search_path_) {
    std::error_code ignored;  // a folder that is not there holds no databases
    std::vector<fs::path> here;
    if (fs::is_regular_file(place, ignored)) here.push_back(place);
    for (const fs::directory_entry& entry : fs::directory_iterator(place, ignored)) {
      const fs::path ending = entry.path().extension();
      if (ending == ".db" || ending == ".sqlite" || ending == ".sqlite3") here.push_back(entry);
    }
    std::sort(here.begin(), here.end());
    for (const fs::path& file : here) {
      if (std::find(found.begin(), found.end(), file) == found.end()) found.push_back(file);
    }
  }
  return found;
}

const Database* Catalog::open(const fs::path& file) {
  if (const auto known = opened_.find(file); known != opened_.end()) return &known->second;
  try {
    return &opened_.emplace(file, Database::open(file)).first->second;
  } catch (const Error& error) {
    passed_over_(std::string("passing over a file: ") + error.what());
    return nullptr;
  }
}

const Database* Catalog::find_variant(const Puzzle& puzzle) {
  const auto lock = lock_briefly_held(mutex_);
  Finding& finding = variant_finding_;
  if (last_variant_ == puzzle &&
      (finding.database != nullptr || Clock::now() < finding.next_look.load())) {
    return finding.database;
  }
  last_variant_ = puzzle;
  finding.next_look = Clock::now() + std::chrono::seconds(1);
  for (const fs::path& file : files()) {
    const Database* database = open(file);
    if (database != nullptr && database->serves(puzzle)) return finding.database = database;
  }
  return finding.database = nullptr;
}

const Database* Catalog::find(const Puzzle& puzzle, bool complete) {
  if (puzzle.variant) return complete ? find_variant(puzzle) : nullptr;
  if (!has_database(puzzle)) return nullptr;
  Finding& finding = findings_.of(puzzle)[complete ? 1 : 0];
  const auto is_settled = [&] {
    return finding.database != nullptr || Clock::now() < finding.next_look.load();
  };
  if (is_settled()) return finding.database;
  const std::scoped_lock lock(mutex_);
  if (is_settled()) return finding.database;

  // Opening a file takes a good part of the time of a whole lookup, so try unlikely ones last.
  std::vector<fs::path> candidates = files();
  std::stable_partition(candidates.begin(), candidates.end(), [&](const fs::path& file) {
    return !is_named_for_another(puzzle.shape(), file);
  });
  for (const fs::path& file : candidates) {
    const Database* database = open(file);
    if (database != nullptr && database->info().is_complete() == complete &&
        database->serves(puzzle)) {
      return finding.database = database;
    }
  }
  finding.next_look = Clock::now() + std::chrono::seconds(1);
  return nullptr;
}

std::vector<Database> Catalog::all() {
  const std::scoped_lock lock(mutex_);
  std::vector<Database> databases;
  for (const fs::path& file : files()) {
    if (const Database* database = open(file)) databases.push_back(*database);
  }
  return databases;
}

}  // namespace slidedb
