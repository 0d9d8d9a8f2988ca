// Stands in for query/tables/ where there is no SQLite: no file opens, and none is found.
#include "query/tables/catalog.hpp"

namespace slidedb {

Database Database::open(const std::filesystem::path& /*path*/) {
  throw Error(ErrorKind::not_found,
              "this build of slidedb reads no files; name none, and it makes its tables in memory");
}

std::vector<std::filesystem::path> Catalog::usual_places() { return {}; }

const Database* Catalog::find(const Puzzle& /*puzzle*/, bool /*complete*/) { return nullptr; }

std::vector<Database> Catalog::all() { return {}; }

}  // namespace slidedb
