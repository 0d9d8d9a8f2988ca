// Prints a shortest solution: solve 3x3.db 867/254/301

#include <iostream>
#include <slidedb/database.hpp>
#include <slidedb/parse.hpp>

int main(int argc, char** argv) try {
  if (argc != 3) throw std::invalid_argument("usage: solve DATABASE BOARD");
  const auto database = slidedb::Database::open(argv[1]);
  const auto answer = database.solve(slidedb::parse_board(argv[2], database.info().goal.shape()));
  std::cout << (answer.solvable ? slidedb::to_string(answer.moves) : "unsolvable") << '\n';
} catch (const std::exception& error) {
  std::cerr << error.what() << '\n';
  return 1;
}
