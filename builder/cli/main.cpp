#include "builder/cli/command.hpp"
#include "console/program.hpp"

int main(int argc, char** argv) {
  return slidedb::console::run_program(slidedb::describe_builder(), argc, argv);
}
