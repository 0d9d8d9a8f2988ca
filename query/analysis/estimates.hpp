// The audit of a user's own heuristic, given as its estimates of any boards.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "query/analysis/audit.hpp"

namespace slidedb {

class Estimates {
 public:
  explicit Estimates(Tablebase table) : table_(std::move(table)) {}

  // `board` must be solvable and `estimate` finite; `line` is for messages.
  // Throws Error (limit) when memory runs short.
  void add(const Board& board, double estimate, std::uint64_t line);

  // A board that was given twice counts once. Throws Error (bad_input) if its estimates differ.
  [[nodiscard]] Audit audit(std::string name, const Work& work);

 private:
  struct Entry {
    Rank rank;
    double estimate;
    std::uint64_t line : 56;
    std::uint64_t distance : 8;
  };

  void sort_and_drop_repeats();
  void find_distances(const Work& work);
  void check_moves_from(const Entry& entry, Audit& audit) const;
  [[nodiscard]] std::size_t first_from(Rank rank) const;
  [[nodiscard]] RatedBoard rated(const Entry& entry) const;

  Tablebase table_;
  std::vector<Entry> entries_;
};

}  // namespace slidedb
