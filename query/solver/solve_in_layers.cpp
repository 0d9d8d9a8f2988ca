// layered_search(), with its aids from the folders that it cannot see.
#include "builder/in_memory.hpp"
#include "builder/splits.hpp"
#include "query/quick/search.hpp"
#include "query/search/layered_search.hpp"
#include "query/solver/solve_with.hpp"

namespace slidedb {

Answer solve_in_layers(const Contents& contents, const Board& board, const Board& goal,
                       const SearchLimits& limits) {
  // A byte of tables takes as long as 0.07 nodes, and they save a third of the nodes or more.
  constexpr double kNodesPerByte = 0.2;
  const Machine machine = this_machine(limits.threads);
  SearchAids aids{.scout = [&](std::uint64_t nodes, const SearchAids::Check& check) {
    return quick::scout(board, goal, nodes, machine, check);
  }};
  const std::uint64_t usual = SearchLimits().memory_bytes;
  if (limits.memory_bytes > usual && !goal.shape().fits_word()) {
    const std::uint64_t spare = limits.memory_bytes - usual;
    aids.tables_cost = kNodesPerByte * static_cast<double>(spare);
    aids.make_tables = [&, spare](const SearchAids::Check& check) {
      const std::uint64_t free = machine.free_memory();
      const DatabaseInfo& info = contents.info();
      return build_patterns_in_memory(
          info.goal, further_patterns(info, std::min(spare, free - std::min(free, usual))),
          {.threads = machine.threads, .progress = [&](const Progress&) { check(); }});
    };
  }
  return layered_search(contents, board, goal, limits, machine, aids);
}

}  // namespace slidedb
