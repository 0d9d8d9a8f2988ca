// Lookup beside each search, on the same boards. bench/report.py prepares the inputs in the folder
// that $SLIDEDB_BENCH_DATA names: NAME.txt holds a goal and then boards, one a line.
#include <benchmark/benchmark.h>

#include <cstdlib>
#include <fstream>

#include "slidedb/parse.hpp"
#include "slidedb/solver.hpp"

namespace slidedb {
namespace {

// One iteration solves every board on one thread, with the tables already in memory.
void solve(benchmark::State& state, const std::string& name, Method method,
           const std::string& heuristic = {}) {
  const char* variable = std::getenv("SLIDEDB_BENCH_DATA");
  if (variable == nullptr) return state.SkipWithError("run this through scripts/bench");
  const std::filesystem::path folder = variable;
  std::vector<Board> boards;
  std::ifstream file(folder / (name + ".txt"));
  for (std::string line; std::getline(file, line);) boards.push_back(parse_board(line));
  const Board goal = boards.at(0);
  boards.erase(boards.begin());

  const Solver solver({.search_path = {folder},
                       .method = method,
                       .heuristic = heuristic,
                       .limits = {.seconds = 3600, .threads = 1}});
  const auto solve_all = [&] {
    double nodes = 0;
    double moves = 0;
    for (const Board& board : boards) {
      const Answer answer = solver.solve(board, goal);
      nodes += static_cast<double>(answer.nodes.value_or(0));
      moves += answer.distance();
    }
    state.counters = {
        {"boards", static_cast<double>(boards.size())}, {"nodes", nodes}, {"moves", moves}};
  };
  if (method == Method::automatic) solve_all();
  for ([[maybe_unused]] auto iteration : state) solve_all();
}

BENCHMARK_CAPTURE(solve, lookup, "eight", Method::automatic);
BENCHMARK_CAPTURE(solve, bfs, "eight", Method::bfs);
BENCHMARK_CAPTURE(solve, astar_manhattan, "eight", Method::astar, "manhattan");
BENCHMARK_CAPTURE(solve, astar, "eight", Method::astar);
BENCHMARK_CAPTURE(solve, idastar_manhattan, "eight", Method::idastar, "manhattan");
BENCHMARK_CAPTURE(solve, idastar, "eight", Method::idastar);
BENCHMARK_CAPTURE(solve, fifteen, "fifteen", Method::automatic);
BENCHMARK_CAPTURE(solve, easy_patterns, "easy", Method::automatic);
BENCHMARK_CAPTURE(solve, easy_manhattan, "easy", Method::idastar, "manhattan");

}  // namespace
}  // namespace slidedb
