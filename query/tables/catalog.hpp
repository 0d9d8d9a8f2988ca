// Finds databases on a search path, opening no more files than it must. Safe for several threads.
#pragma once

#include <atomic>
#include <chrono>
#include <functional>
#include <map>
#include <mutex>
#include <vector>

#include "query/tables/per_puzzle.hpp"
#include "schema/puzzle/symmetry.hpp"
#include "slidedb/database.hpp"

namespace slidedb {

// Whether a database can be built for it.
[[nodiscard]] bool has_database(const Puzzle& puzzle);

// `no database was found for 3x4 boards with the goal ...`
[[nodiscard]] std::string none_found_for(const Puzzle& puzzle);
// The error (not_found) for a puzzle that has none.
[[nodiscard]] Error no_database(const std::string& cause, const Puzzle& puzzle);

class Catalog {
 public:
  using Notice = std::function<void(const std::string&)>;

  // Each entry of `search_path` is a folder or a file. `passed_over` hears of unreadable files.
  Catalog(std::vector<std::filesystem::path> search_path, Notice passed_over)
      : search_path_(std::move(search_path)), passed_over_(std::move(passed_over)) {}

  [[nodiscard]] static std::vector<std::filesystem::path> usual_places();

  // The first database of that kind that serves `puzzle`, or null. One that is built later is found
  // too. It lasts as long as the catalog, and asking for it again takes no lock.
  [[nodiscard]] const Database* find(const Puzzle& puzzle, bool complete);
  [[nodiscard]] std::vector<Database> all();
  // Those on the search path now, readable or not.
  [[nodiscard]] std::vector<std::filesystem::path> files() const;

 private:
  using Clock = std::chrono::steady_clock;
  struct Finding {
    std::atomic<const Database*> database = nullptr;
    std::atomic<Clock::time_point> next_look{};  // while there is none
  };

  const Database* find_variant(const Puzzle& puzzle);
  const Database* open(const std::filesystem::path& file);

  std::vector<std::filesystem::path> search_path_;
  Notice passed_over_;
  std::mutex mutex_;
  std::map<std::filesystem::path, Database> opened_;
  PerPuzzle<std::array<Finding, 2>> findings_;  // of patterns, and complete
  // Variants are without number, so only the last one that was looked for is remembered.
  std::optional<Puzzle> last_variant_;
  Finding variant_finding_;
};

}  // namespace slidedb
