// Finds databases on a search path, opening no more files than it must. Safe for several threads.
#pragma once

#include <chrono>
#include <functional>
#include <map>
#include <mutex>
#include <vector>

#include "slidedb/database.hpp"

namespace slidedb {

class Catalog {
 public:
  using Notice = std::function<void(const std::string&)>;

  // Each entry of `search_path` is a folder or a file. `passed_over` hears of unreadable files.
  Catalog(std::vector<std::filesystem::path> search_path, Notice passed_over)
      : search_path_(std::move(search_path)), passed_over_(std::move(passed_over)) {}

  // The first database of that kind that serves `goal`. One that is built later is found too.
  [[nodiscard]] std::optional<Database> find(const Board& goal, bool patterns);
  [[nodiscard]] std::vector<Database> all();

 private:
  struct Finding {
    std::optional<Database> database;
    std::chrono::steady_clock::time_point expires;  // if there is none
  };

  [[nodiscard]] std::vector<std::filesystem::path> files(std::string_view likely_prefix) const;
  std::optional<Database> open(const std::filesystem::path& file);

  std::vector<std::filesystem::path> search_path_;
  Notice passed_over_;
  std::mutex mutex_;
  std::map<std::filesystem::path, Database> opened_;
  // Whether a file serves a goal depends only on the shape and the blank's cell.
  std::map<std::tuple<int, int, Cell, bool>, Finding> findings_;
};

}  // namespace slidedb
