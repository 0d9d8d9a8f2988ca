#include "query/request/commands/serving.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "base/units.hpp"
#include "query/tables/catalog.hpp"
#include "slidedb/build.hpp"

namespace slidedb {

namespace fs = std::filesystem;

ServedFiles::ServedFiles(SolverOptions options)
    : options_(std::move(options)), seen_(stamps()), solver_(options_) {}

Solver ServedFiles::solver() const {
  const std::scoped_lock lock(mutex_);
  return solver_;
}

bool ServedFiles::reopen(const Solver& failed, const Puzzle& puzzle, const Error& failure) {
  if (failure.kind() != ErrorKind::bad_file && failure.kind() != ErrorKind::io &&
      !failure.details().missing) {
    return false;
  }
  std::vector<Stamp> now = stamps();
  const std::scoped_lock lock(mutex_);
  // Copies of a Solver share their options, so this tells that another request has replaced it.
  if (&failed.options() != &solver_.options()) return true;
  const std::optional<Database> used = failed.find_database(puzzle);
  if (used && failure.kind() == ErrorKind::bad_file) {
    for (const Stamp& stamp : seen_) {
      if (stamp.first == used->path()) damaged_.insert(stamp);
    }
  }
  std::stable_partition(now.begin(), now.end(),
                        [&](const Stamp& each) { return !damaged_.contains(each); });
  if (now == seen_) return false;

  SolverOptions options = options_;
  options.search_path.clear();
  for (const Stamp& stamp : now) options.search_path.push_back(stamp.first);
  for (const fs::path& place : options_.search_path) options.search_path.push_back(place);
  try {
    solver_ = Solver(std::move(options));
  } catch (const Error&) {  // the one chosen file is no better yet
    return false;
  }
  seen_ = std::move(now);
  return true;
}

Error ServedFiles::for_client(const Error& failure) const {
  if (failure.kind() == ErrorKind::bad_input) return failure;
  const auto& missing = failure.details().missing;
  const Error error =
      missing && !options_.database ? why_unreadable(missing->shape()).value_or(failure) : failure;
  std::string cause(error.cause());
  for (const fs::path& file : files()) {
    if (const std::size_t at = cause.find(file.string()); at != std::string::npos) {
      cause.replace(at, file.string().size(), file.filename().string());
    }
  }
  return {error.kind(), cause, error.remedy(), error.details()};
}

std::vector<fs::path> ServedFiles::files() const {
  if (options_.database) return {*options_.database};
  return Catalog(options_.search_path, {}).files();
}

std::vector<ServedFiles::Stamp> ServedFiles::stamps() const {
  std::vector<Stamp> found;
  for (const fs::path& file : files()) {
    if (const std::optional<FileStatus> status = status_of(file)) found.emplace_back(file, *status);
  }
  return found;
}

// A file that cannot be opened cannot say what it is for. It counts if it is named for the shape,
// or if it is a damaged database that is named for none.
std::optional<Error> ServedFiles::why_unreadable(Shape shape) const {
  for (const fs::path& file : files()) {
    const std::string name = file.filename().string();
    const bool own =
        name.starts_with(to_string(shape)) || name.starts_with(to_string(shape.transposed()));
    try {
      if (own || !is_digit(name.front())) Database::open(file);
    } catch (const Error& error) {
      if (own || error.remedy() == Remedy::rebuild_file) return error;
    }
  }
  return std::nullopt;
}

void add_missing_database(Record& record, const Solver& solver, const Puzzle& puzzle,
                          const Error& error) {
  if (solver.options().database) return;
  const bool searched_without =
      error.details().lower_bound && has_database(puzzle) && !solver.find_database(puzzle);
  if (!error.details().missing && !searched_without) return;
  record.add("build_command", build_command(puzzle));
  record.add("build_memory", plan_build({puzzle}).memory_without_disk);
}

std::string build_command_with_memory(const Puzzle& puzzle) {
  return fmt::format("`{}`, which needs {} of memory", build_command(puzzle),
                     format_bytes(plan_build({puzzle}).memory_without_disk));
}

}  // namespace slidedb
