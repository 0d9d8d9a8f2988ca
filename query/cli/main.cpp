#include "console/program.hpp"
#include "query/cli/commands.hpp"

int main(int argc, char** argv) {
  return slidedb::console::run_program(slidedb::cli::slidedb_program(), argc, argv);
}
