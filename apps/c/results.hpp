// The results of slidedb.h. Each is the C struct, followed by the memory that it points into.
#pragma once

#include <string>
#include <vector>

#include "base/environment.hpp"
#include "query/request/request.hpp"

#define SLIDEDB_API SLIDEDB_EXPORT

#include "slidedb.h"

namespace slidedb::c {

// What slidedb.h calls a distance.
[[nodiscard]] inline std::int32_t distance_of(Bounds bounds) {
  return bounds.exact().value_or(SLIDEDB_UNPROVED);
}

class OwnedSolution : public slidedb_solution {
 public:
  OwnedSolution(const Request& request, const Problem& problem, const Moves& found, Bounds bounds);
  OwnedSolution(const OwnedSolution&) = delete;

 private:
  std::vector<std::int32_t> tiles_;
  std::string moves_;
  std::string reason_;
};

class OwnedHints : public slidedb_hints {
 public:
  OwnedHints(const Request& request, const Problem& problem, const Hint& hint);
  OwnedHints(const OwnedHints&) = delete;

 private:
  struct OwnedMove : slidedb_move {
    std::string text;
  };
  OwnedSolution solution_;
  std::vector<OwnedMove> moves_;
  std::vector<const slidedb_move*> options_;
};

class OwnedVerdict : public slidedb_verdict {
 public:
  explicit OwnedVerdict(const Mark& mark);
  OwnedVerdict(const OwnedVerdict&) = delete;

 private:
  std::string remarks_;
};

class OwnedBoards : public slidedb_boards {
 public:
  OwnedBoards(const Puzzle& puzzle, const std::vector<SampledBoard>& boards, bool with_distances);
  OwnedBoards(const OwnedBoards&) = delete;

 private:
  std::vector<std::int32_t> tiles_;
  std::vector<std::int32_t> distances_;
};

}  // namespace slidedb::c
