#include "apps/cli/commands.hpp"

#include <fmt/format.h>

#include <cerrno>
#include <cstring>

#include "apps/cli/command_line.hpp"
#include "base/environment.hpp"
#include "base/process.hpp"

namespace slidedb::cli {
namespace {

constexpr Operand kBoard{
    "BOARD",
    "Tiles row by row, 0 for the blank: 412/503, 4 1 2 5 0 3, [[4,1,2],[5,0,3]], or as most "
    "programs print them",
    false, true};
constexpr Operand kMoveList{
    "MOVES", "LURRD, l u r2 d, Left Up, a JSON list, tile numbers, or the boards on the way", false,
    true};

// Becomes the server's program, with the same options.
Status hand_over(const Invocation& run) {
  if (kOnWindows) {
    throw Error(ErrorKind::not_found,
                "slidedb for Windows has no server; use the page that needs none, or run the "
                "Linux version under WSL");
  }
  const std::string server =
      (prefix_of(program_file()).value_or("/usr") / "libexec/slidedb/slidedb-serve").string();
  std::vector<std::string> words{server};
  for (const auto& [name, value] : run.request.options.all())
    words.insert(words.end(), {kCommandLine.spell(name, ""), value});
  become_program(words);
  throw Error(ErrorKind::io, fmt::format("cannot start {}: {}; build or install all of slidedb",
                                         server, std::strerror(errno)));
}

std::vector<Command> board_commands() {
  return {
      {.name = "solve",
       .id = command::solve,
       .run = run_solve,
       .summary = "Print a shortest solution, or why there is none",
       .operands = {kBoard},
       .examples = {{"slidedb solve 412/503"},
                    {"slidedb solve 283/164/705 --goal snail --steps",
                     "Another goal, move by move"},
                    {"slidedb sample --shape 7x7 | slidedb solve --method quick",
                     "A short solution of a large board"},
                    {"printf '867254301\\n[[4,1,2],[5,0,3]]\\n' | slidedb solve -f - --format json",
                     "Many boards"}}},
      {.name = "distance",
       .id = command::distance,
       .run = run_distance,
       .summary = "Print the fewest moves to the goal, or -1 if there is no way",
       .operands = {kBoard},
       .examples = {{"slidedb distance '[[3,2,4],[1,5,0]]'"},
                    {"slidedb distance 724/506/831 --goal blank-first --method astar --format json",
                     "By A*, with the number of nodes that it expands"}}},
      {.name = "hint",
       .id = command::hint,
       .run = run_hint,
       .summary = "Rate every legal move by the distance after it, best first",
       .operands = {kBoard},
       .examples = {{"slidedb hint 412/503"},
                    {"slidedb hint 867/254/301 --notation number", "Name the tiles to slide"}}},
      {.name = "check",
       .id = command::check,
       .run = run_check,
       .summary = "Say whether moves are a shortest solution, and where they go wrong",
       .description =
           "With -f, marks CSV or JSON Lines that has `board`, and `moves`, `distance` or\n"
           "both, and ends with totals by `name`. The exit status is 3 if anything is wrong\n"
           "or missing, and 1 if anything is left undecided.",
       .operands = {kBoard, kMoveList},
       .examples =
           {{"slidedb check 412/503 LURRD"},
            {"slidedb check 412/503 LURRD --explain --metric mtm", "Move by move, counting runs"},
            {"slidedb check 412/503 'Right, Down, Left, Left, Up' --notation tile",
             "Words, for the way that the tiles go"},
            {"printf 'name,board,moves,distance\\nAda,412/503,LUR2D,5\\n' | slidedb check -f -",
             "Mark a class"}}},
      {.name = "apply",
       .id = command::apply,
       .run = run_apply,
       .summary = "Print the board after some moves, or the one before them",
       .description =
           "With -f, a table has `moves`, `solution` or `scramble`, and may have `board`.\n"
           "Where there is no board the moves start at the goal, and with --undo end there.\n"
           "A goal that is named is 3x3 without --shape.",
       .operands = {{"BOARD", "A board, or a goal's name; with -f it stands for all of the file's",
                     false, true},
                    kMoveList},
       .examples = {{"slidedb apply 412/503 LUR"},
                    {"slidedb apply standard DRU2L2 --undo --notation tile --shape 4x4 --decimal",
                     "The board that a solution solves"},
                    {"slidedb sample -n 3 --scramble | slidedb apply -f -",
                     "Scrambles to boards"}}},
      {.name = "estimate",
       .id = command::estimate,
       .run = run_estimate,
       .summary = "Print a heuristic's value for a board",
       .description =
           "By default the heuristic is that of the searches. `patterns` is the bound of the\n"
           "pattern databases: those of --db, else those that a search would use.",
       .operands = {kBoard},
       .examples = {{"slidedb estimate 867/254/301 --heuristic manhattan"},
                    {"slidedb sample --shape 4x4 -n 3 | slidedb estimate --heuristic patterns"}}}};
}

std::vector<Command> puzzle_commands() {
  return {
      {.name = "stats",
       .id = command::stats,
       .run = run_stats,
       .summary = "Chart how many boards lie at each distance, and name the hardest",
       .description =
           "The shape is 3x3 unless an option names another. For pattern databases, each\n"
           "table is charted, and --sample estimates the puzzle's own distribution.",
       .examples = {{"slidedb stats --shape 2x3"},
                    {"slidedb stats --paths --format json", "Solutions and dead ends of 3x3"},
                    {"slidedb stats --shape 4x4 --sample 20", "A first look at the 15-puzzle"},
                    {"slidedb stats --shape 3x3 --shape 2x5 --shares --overlay --svg both.svg",
                     "A comparison for a paper"}}},
      {.name = "sample",
       .id = command::sample,
       .run = run_sample,
       .summary = "Draw random solvable boards, at any distance or at chosen ones",
       .description =
           "The draw is uniform and has no repeats. The shape is 3x3 unless an option names\n"
           "another.",
       .examples = {{"slidedb sample --shape 4x4 -n 3"},
                    {"slidedb sample --distance 5..25 --each -n 3 --seed 7 --format csv",
                     "Three levels of each difficulty"},
                    {"slidedb sample -n 9 --distance 8..10 --svg sheet.svg", "A sheet for a class"},
                    {"slidedb sample -n 5 | slidedb solve -f -"}}},
      {.name = "audit",
       .id = command::audit,
       .run = run_audit,
       .summary = "Check a heuristic against the true distance, on every board or a sample",
       .description =
           "Says whether it is admissible and consistent, how near it comes at each\n"
           "distance, and where it first fails. The shape is that of the estimates' boards,\n"
           "else 3x3, unless an option names another.",
       .examples = {{"slidedb audit --heuristic manhattan"},
                    {"slidedb audit --heuristic digit-difference --shape 2x3 --svg map.svg",
                     "A heuristic that is not admissible"},
                    {"slidedb audit --heuristic patterns --shape 4x4 --sample 20",
                     "The pattern databases' bound, on random boards"},
                    {R"(printf 'board,estimate\n012/534,17\n' | slidedb audit --estimates -)"}}},
      {.name = "grade",
       .id = command::grade,
       .run = run_grade,
       .summary = "Run a solver in any language on many boards, and mark its answers",
       .description =
           "The program runs once for each board, which it gets on standard input. The last\n"
           "line that it prints is its answer: the distance or the moves, or -1 if there is\n"
           "no way. The shape is 3x3 unless an option names another. The exit status is 3\n"
           "unless all are right.",
       .operands = {{"COMMAND", "The program and its arguments, after --. No shell is used.", true,
                     true}},
       .examples = {{"slidedb grade --shape 2x2 -- slidedb distance", "Every board of 2x2"},
                    {"slidedb grade --input algs4 --distance 0..8 -n 2 -- slidedb distance",
                     "A few easy 8-puzzles, each after a line with its side"}}},
      {.name = "export",
       .id = command::export_states,
       .run = run_export,
       .summary = "Stream every solvable board with its distance and next move",
       .description = "Writes CSV, or JSON Lines with --format json. The rows are not sorted. The\n"
                      "shape is 3x3 unless an option names another.",
       .examples = {{"slidedb export --shape 2x3 > 2x3.csv"},
                    {"slidedb export --distance 30..31 --format json", "The hardest 8-puzzles"}}}};
}

std::vector<Command> file_commands() {
  Command build = builder_program();
  build.name = "build";
  build.examples = {{"slidedb build 2x4", "The same as slidedb-build 2x4"}};
  return {build,
          {.name = "verify",
           .id = command::verify,
           .run = run_verify,
           .summary = "Prove a database right",
           .description =
               "Checks the structure and every checksum, then proves with one-board moves that\n"
               "the answers are those of a BFS. Where that would take over a minute it tests a\n"
               "random sample instead, and says so. Exit status 1 means that the file is wrong.",
           .operands = {{"FILE", "The database"}},
           .examples = {{"slidedb-build 2x4 -o 2x4.db && slidedb verify 2x4.db",
                         "Build a file, then prove it"}}},
          {.name = "list",
           .id = command::list,
           .run = run_list,
           .summary = "The databases found",
           .description =
               "Looks in $SLIDEDB_PATH, in your data folder, then beside the program, and lists\n"
               "what it finds in that order. A file that cannot be read is named on stderr.",
           .examples = {{"slidedb list"}}},
          serve_command()};
}

}  // namespace

Command slidedb_program() {
  Command program{
      .name = "slidedb",
      .summary = "Shortest solutions of sliding-tile puzzles, from endgame tablebases",
      .description = "`slidedb COMMAND --help` gives a command's options and examples."};
  for (const auto group : {board_commands, puzzle_commands, file_commands}) {
    for (Command& each : group()) program.subcommands.push_back(std::move(each));
  }
  return program;
}

Command builder_program() {
  return {.name = "slidedb-build",
          .id = command::build,
          .run = run_build,
          .summary = "Build the database of a sliding-tile puzzle",
          .description =
              "Searches outward from the goal and writes what it finds to an SQLite file.\n"
              "Without -o the file goes to your data folder, where slidedb finds it; the last\n"
              "line of output says where. Storage is rows for up to 10 cells, packed for 12\n"
              "and 14, and patterns for 15 to 25, unless --storage says otherwise.\n"
              "A goal with alike tiles, ? or = gets rows or packed storage, on up to 64 cells.",
          .operands = {{"SHAPE",
                        "Rows by columns, such as 3x3: at most 25 cells for an ordinary goal"}},
          .examples = {
              {"slidedb-build 2x4", "Every state of 2x4, where slidedb finds it"},
              {"slidedb-build 3x3 --goal snail -o snail.db", "Another goal, in a file to ship"},
              {"slidedb-build 2x4 --metric mtm", "A run of tiles in a line is one move"},
              {"slidedb-build 3x3 --goal 111/222/330", "Alike tiles"},
              {"slidedb-build 2x7 --memory 2G --plan", "What a laptop would need for it"},
              {"slidedb-build 3x4 --patterns 4-4-3 -o small.db", "Small pattern databases"}}};
}

Command serve_command() {
  return {.name = "serve",
          .id = command::serve,
          .run = hand_over,
          .summary = "Play and explore in the browser, and answer a JSON API",
          .description =
              "Prints the address to open, and runs until Ctrl-C. The page and the API use every\n"
              "database that `slidedb list` shows, or --db alone.",
          .examples = {{"timeout --preserve-status 1 slidedb serve --port 0",
                        "Serve on a free port, here for one second"}}};
}

}  // namespace slidedb::cli
