#include "tests/support/databases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <sstream>

#include "base/file.hpp"
#include "slidedb/build.hpp"
#include "tests/support/scratch.hpp"

namespace slidedb::testing {
namespace {

Database build_once(BuildRequest request, std::string_view variant) {
  static const ScratchFolder folder;
  const Puzzle& puzzle = request.puzzle;
  request.output =
      folder / fmt::format("{}-{}-{}-{}.db", to_string(puzzle.shape()), to_key(puzzle.goal),
                           to_string(puzzle.metric), std::hash<std::string_view>{}(variant));
  if (!exists(*request.output)) build(request);
  return Database::open(*request.output);
}

class EditedFile : public sql::File {
 public:
  explicit EditedFile(const std::filesystem::path& path) : file_(path, SystemFile::Mode::update) {}

  [[nodiscard]] std::uint64_t size() const override { return file_.status().value().size; }
  bool read(std::uint64_t offset, std::span<std::uint8_t> bytes) const override {
    std::ranges::fill(bytes, 0);
    return file_.read_at(offset, std::as_writable_bytes(bytes)).has_value();
  }
  bool write(std::uint64_t offset, std::span<const std::uint8_t> page) override {
    return file_.write_at(offset, std::array{std::as_bytes(page)});
  }

 private:
  SystemFile file_;
};

}  // namespace

sql::Connection edit_file(const std::filesystem::path& path) {
  return sql::Connection::for_writing(path, std::make_shared<EditedFile>(path));
}

Database test_database(const Puzzle& puzzle, Storage storage) {
  return build_once({.puzzle = puzzle, .storage = storage}, to_string(storage));
}

Database test_patterns(const Puzzle& puzzle, const std::string& splits) {
  BuildRequest request{puzzle};
  std::istringstream words(splits);
  for (std::string split; words >> split;)
    request.splits.push_back(parse_split(split, puzzle.goal));
  return build_once(request, splits);
}

}  // namespace slidedb::testing
