#include "apps/sqlite/files.hpp"

#include <fmt/format.h>

#include <future>

namespace slidedb::extension {
namespace {

namespace fs = std::filesystem;

std::string identifier(std::string_view name) {
  std::string quoted = "\"";
  for (const char c : name) quoted.append(c == '"' ? 2 : 1, c);
  return quoted + '"';
}

[[noreturn]] void throw_replaced() {
  throw Error(ErrorKind::not_found,
              "the open database is in memory, or its file was replaced; open the file again");
}

// On Windows SQLite cannot say that its file has moved, but nobody can move it either.
bool is_still_on_disk(sqlite3* host, const std::string& name) {
  int moved = 0;
  void* handle = nullptr;
  const auto ask = [&](int question, void* answer) {
    return sqlite3_file_control(host, name.c_str(), question, answer) == SQLITE_OK;
  };
  return ask(SQLITE_FCNTL_HAS_MOVED, &moved) ? moved == 0
                                             : ask(SQLITE_FCNTL_WIN32_GET_HANDLE, &handle);
}

// Returns search(limits), whose flag to stop is raised when the host is interrupted.
template <class Search>
Answer search_until_interrupted(sqlite3* host, SearchLimits limits, const Search& search) {
  std::atomic<bool> stop = false;
  limits.stop = &stop;
  std::future<Answer> answer = std::async(std::launch::async, search, limits);
  while (answer.wait_for(kInterruptPeriod) != std::future_status::ready)
    stop = is_interrupted(host);
  return answer.get();
}

}  // namespace

File::File(const fs::path& path) : database_(Database::open(path)), status_(status_of(path)) {
  if (!status_) throw_replaced();
}

const StateTable& File::states() {
  if (!states_) states_.emplace(database_);
  return *states_;
}

bool File::is_at(const fs::path& path) const {
  const std::optional<FileStatus> now = status_of(path);
  return now && now->is_same_file(*status_);
}

Files::Files(sqlite3* host, Solver installed) : host_(host), installed_(std::move(installed)) {
  if (is_ours("main")) main_ = named("main");
}

std::shared_ptr<File> Files::named(const std::string& name) {
  if (main_ && name == "main") return main_;
  const char* path = sqlite3_db_filename(host_, name.c_str());
  if (path == nullptr || !is_ours(name)) {
    throw Error(ErrorKind::not_found,
                fmt::format("no slidedb file is open as '{}'; give 'main', or 'b' after "
                            "ATTACH 'FILE' AS b",
                            name));
  }
  if (!is_still_on_disk(host_, name)) throw_replaced();
  // A name may have been detached and given to another file.
  std::shared_ptr<File>& file = opened_[name];
  if (!file || !file->is_at(path)) file = std::make_shared<File>(path);
  return file;
}

std::shared_ptr<File> Files::file_for(const Puzzle& puzzle) {
  if (main_ && main_->database().serves(puzzle)) return main_;
  if (installed_.find_database(puzzle)) return nullptr;
  for (const std::string& name : attached()) {
    std::shared_ptr<File> file = is_ours(name) ? named(name) : nullptr;
    if (file && file->database().serves(puzzle)) return file;
  }
  return nullptr;
}

Answer Files::solve(const Board& board, const Puzzle& puzzle) {
  if (!is_solvable(board, puzzle)) return {};
  const std::shared_ptr<File> file = file_for(puzzle);
  const auto solve_within = [&](const SearchLimits& limits) {
    return file ? file->database().solve(board, puzzle, limits)
                : installed_.solve(board, puzzle, limits);
  };
  const SearchLimits& limits = installed_.options().limits;
  if (file ? file->info().is_complete() : installed_.pace(puzzle) == Pace::lookup) {
    return solve_within(limits);
  }
  if (!last_search_ || last_search_->board != board || last_search_->puzzle != puzzle) {
    last_search_ = {board, puzzle, search_until_interrupted(host_, limits, solve_within)};
  }
  return last_search_->answer;
}

int Files::estimate(const Board& board, const Puzzle& puzzle, std::string_view heuristic) {
  const bool own = main_ && !main_->info().is_complete() && main_->database().serves(puzzle);
  const std::pair key(std::string(heuristic), own);
  if (!estimators_.contains(key)) {
    estimators_.try_emplace(key, own ? Solver({.database = main_->database().path()}) : installed_,
                            heuristic);
  }
  return estimators_.at(key).estimate(board, puzzle);
}

std::optional<std::string> Files::attached_without(std::string_view table) const {
  for (const std::string& name : attached()) {
    // ATTACH makes an empty database of a mistyped path.
    const bool expected = is_ours(name) || pragma(name, "page_count") == 0;
    if (expected && !has_table(name, table)) return name;
  }
  return std::nullopt;
}

bool Files::has_table(const std::string& name, std::string_view table) const {
  return !execute(host_,
                  fmt::format("SELECT 1 FROM {}.sqlite_master WHERE name = '{}' COLLATE NOCASE",
                              identifier(name), table))
              .empty();
}

std::vector<std::string> Files::attached() const {
  std::vector<std::string> names = execute(host_, "PRAGMA database_list", 1);
  std::erase_if(names, [](const std::string& name) { return name == "main" || name == "temp"; });
  return names;
}

std::int64_t Files::pragma(const std::string& name, std::string_view setting) const {
  return std::stoll(execute(host_, fmt::format("PRAGMA {}.{}", identifier(name), setting)).at(0));
}

bool Files::is_ours(const std::string& name) const {
  return pragma(name, "application_id") == kApplicationId;
}

}  // namespace slidedb::extension
