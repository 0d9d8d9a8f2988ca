#include "builder/recipe.hpp"

#include <fmt/format.h>

#include "base/environment.hpp"
#include "builder/splits.hpp"
#include "schema/file/format.hpp"
#include "schema/puzzle/boards.hpp"
#include "schema/table/table.hpp"

namespace slidedb {
namespace {

namespace fs = std::filesystem;

Storage usual_storage(Shape shape) {
  if (shape.cells() <= kMaxRowsCells) return Storage::rows;
  return shape.cells() <= kMaxPackedCells ? Storage::packed : Storage::patterns;
}

Storage choose_storage(const BuildRequest& request) {
  const Shape shape = request.puzzle.shape();
  if (shape.cells() > kMaxPatternCells) {
    throw Error(ErrorKind::bad_input,
                fmt::format("a database is for at most {} cells, and {} has {}", kMaxPatternCells,
                            to_string(shape), shape.cells()),
                Remedy::use_quick);
  }
  if (!shape.fits_word() && request.puzzle.metric == Metric::mtm) {
    throw Error(ErrorKind::bad_input,
                fmt::format("a multi-tile database is for at most {} cells, and {} has {}",
                            kMaxCells, to_string(shape), shape.cells()),
                Remedy::use_quick);
  }
  const bool has_splits = !request.splits.empty();
  const Storage storage =
      request.storage.value_or(has_splits ? Storage::patterns : usual_storage(shape));
  if (!shape.fits_word() && storage != Storage::patterns) {
    throw Error(ErrorKind::bad_input,
                fmt::format("{} storage holds every state, and {} has far too many",
                            to_string(storage), to_string(shape)),
                Remedy::use_patterns);
  }
  if (has_splits && storage != Storage::patterns) {
    throw Error(ErrorKind::bad_input,
                fmt::format("a split needs patterns storage, and this is {}; drop one of the two",
                            to_string(storage)));
  }
  if (request.include_unsolvable && storage != Storage::rows) {
    throw Error(ErrorKind::bad_input,
                fmt::format("including unsolvable boards needs rows storage, and this is {}; leave "
                            "them out, as parity tells which they are",
                            to_string(storage)));
  }
  if (storage == Storage::rows && shape.cells() > kMaxRowsCells) {
    throw Error(ErrorKind::bad_input,
                fmt::format("rows storage is for up to {} cells, and {} would take {} rows",
                            kMaxRowsCells, to_string(shape), shape.states()),
                Remedy::use_packed);
  }
  return storage;
}

DatabaseInfo choose_info(const BuildRequest& request) {
  const Storage storage = choose_storage(request);
  const bool by_default = storage == Storage::patterns && request.splits.empty();
  DatabaseInfo info = blank_info(request.puzzle, storage,
                                 by_default ? default_splits(request.puzzle) : request.splits);
  info.includes_unsolvable = request.include_unsolvable;
  return info;
}

}  // namespace

Recipe::Recipe(const BuildRequest& request)
    : info(choose_info(request)),
      spaces(spaces_for(info)),
      entries(info.includes_unsolvable ? info.goal.shape().states() : 0) {
  for (const Space& space : spaces) {
    entries += info.storage == Storage::rows ? space.size() : stored_bits(space);
  }
}

// `3x3.db`, `3x3-snail.db`, `3x3-mtm.db`, `3x3-packed.db`. A variant's goal may have any
// characters, so a hash stands for it: `4x4-goal-5c1e09ab.db`.
fs::path default_path(const DatabaseInfo& info, std::optional<Storage> usual) {
  const Board& goal = info.goal;
  const auto folder = user_data_folder();
  if (!folder) {
    throw Error(ErrorKind::bad_input,
                fmt::format("{} is not set, so there is no data folder", kHomeVariable),
                Remedy::choose_output);
  }
  std::error_code ignored;  // creating the file reports it
  fs::create_directories(*folder, ignored);
  std::string name = to_string(goal.shape());
  if (info.variant) {
    name += fmt::format("-goal-{:08x}", static_cast<std::uint32_t>(checksum(goal_key(info))));
  } else if (goal != standard_goal(goal.shape())) {
    name += fmt::format("-{}", goal_name(goal));
  }
  if (info.metric != Metric::stm) name += fmt::format("-{}", to_string(info.metric));
  if (info.storage != usual.value_or(usual_storage(goal.shape()))) {
    name += fmt::format("-{}", to_string(info.storage));
  }
  return *folder / (name + ".db");
}

}  // namespace slidedb
