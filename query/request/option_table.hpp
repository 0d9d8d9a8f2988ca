// Every option of every command. Flags, help, manual pages, completions, the server's parameters,
// C's option text and the checks of Python and JavaScript all come from this table.
#pragma once

#include <cstdint>
#include <string_view>

namespace slidedb {

// One command, or a set of them.
using Commands = std::uint32_t;

namespace command {
enum : Commands {
  solve = 1 << 0,
  distance = 1 << 1,
  hint = 1 << 2,
  check = 1 << 3,
  apply = 1 << 4,
  estimate = 1 << 5,
  grade = 1 << 6,
  stats = 1 << 7,
  sample = 1 << 8,
  audit = 1 << 9,
  export_states = 1 << 10,
  build = 1 << 11,
  verify = 1 << 12,
  list = 1 << 13,
  serve = 1 << 14,

  solving = solve | distance | hint | check,
  on_boards = solving | apply | estimate,
  on_a_puzzle = grade | stats | sample | audit | export_states,
  reading_boards = on_boards | audit,
  writing_moves = solve | hint | check | apply | sample | export_states,
};
}  // namespace command

// Who may give an option. Each may also give those of the ones before it.
enum class Caller {
  client,    // of the server: it may neither name files nor decide what the machine spends
  embedder,  // C, JavaScript and SQL
  script,    // Python, which may name files
  terminal   // the programs, which also read and print streams
};

enum class OptionType {
  flag,       // `true` or `false`
  whole,      // from `least` to `most`
  seconds,    // above 0
  bytes,      // with a unit: `500M`
  distances,  // `N`, `A..B`, `A..` or `..B`
  choice,     // one of `choices`
  text,       // anything; `choices` are suggestions
  path
};

struct Option {
  std::string_view name{};
  Commands commands = 0;
  OptionType type = OptionType::text;
  std::string_view value{};  // what the help calls it
  std::string_view help{};   // `{name}` and `{name=value}` are spelled as each front end would
  std::string_view by_default{};
  std::string_view choices{};  // separated by spaces
  std::uint64_t least = 0;
  std::uint64_t most = ~std::uint64_t{0};
  char letter = 0;          // of its short flag
  Commands repeats_in = 0;  // these take any number of values
  Caller caller = Caller::client;
};

namespace command {
using enum OptionType;
using enum Caller;

// Rows of one name stand together, and the first that fits the command and the caller counts.
// clang-format off
inline constexpr Option kOptions[] = {
    // What to read.
    {.name = "file", .commands = apply, .type = path, .value = "FILE",
     .help = "Read moves from a file, one list a line or in a table; - is standard input",
     .letter = 'f', .caller = terminal},
    {.name = "file", .commands = on_boards, .type = path, .value = "FILE",
     .help = "Read any number of boards from a file; - is standard input",
     .letter = 'f', .caller = terminal},
    {.name = "file", .commands = grade, .type = path, .value = "FILE",
     .help = "Grade on the boards of this file; - is standard input",
     .letter = 'f', .caller = terminal},
    {.name = "estimates", .commands = audit, .type = path, .value = "FILE",
     .help = "Your own heuristic, as CSV or JSON Lines with board and estimate, for any boards; - "
             "is standard input",
     .caller = terminal},

    // What each command does.
    {.name = "steps", .commands = solve, .type = flag,
     .help = "Draw each board, and mark the tile that moved", .caller = embedder},
    {.name = "all", .commands = solve, .type = flag,
     .help = "List every shortest solution", .caller = embedder},
    {.name = "explain", .commands = check, .type = flag,
     .help = "List the distance after every move, and every mistake"},
    {.name = "roster", .commands = check, .type = path, .value = "FILE",
     .help = "Names, one a line; those who handed nothing in are listed and counted",
     .caller = terminal},
    {.name = "undo", .commands = apply, .type = flag,
     .help = "Print the board from which the moves lead to BOARD"},
    {.name = "input", .commands = grade, .type = choice, .value = "FORM",
     .help = "How the program is given its board", .by_default = "rows",
     .choices = "rows flat algs4 leetcode", .caller = terminal},
    {.name = "require", .commands = grade, .type = choice, .value = "WHAT",
     .help = "A distance alone is not enough", .choices = "moves", .caller = script},
    {.name = "timeout", .commands = grade, .type = seconds, .value = "SECONDS",
     .help = "End the grading when one board takes this long", .by_default = "10",
     .caller = script},
    {.name = "count", .commands = sample, .type = whole, .value = "COUNT",
     .help = "How many", .by_default = "1", .letter = 'n', .caller = embedder},
    {.name = "count", .commands = grade, .type = text, .value = "COUNT",
     .help = "Boards at each distance, or all; by default 10, and all for up to 6 cells",
     .letter = 'n', .caller = script},
    {.name = "unsolvable", .commands = grade, .type = flag,
     .help = "Leave out the unsolvable boards that come last", .by_default = "true",
     .caller = script},
    {.name = "distance", .commands = sample | export_states | grade, .type = distances,
     .value = "N|A..B",
     .help = "Only boards at this distance, or at any from A to B; either end may be left out"},
    {.name = "each", .commands = sample, .type = flag,
     .help = "COUNT boards at each distance of the range", .caller = embedder},
    {.name = "up_to", .commands = sample, .type = flag,
     .help = "With {each}: all the boards of a distance that has fewer than COUNT",
     .caller = embedder},
    {.name = "uniform", .commands = sample, .type = flag,
     .help = "At a distance, accept a draw that is not uniform, which reaches rarer distances",
     .by_default = "true"},
    {.name = "scramble", .commands = sample, .type = flag,
     .help = "Print the moves that lead from the goal to each board", .caller = terminal},
    {.name = "sample", .commands = stats | audit, .type = whole, .value = "N",
     .help = "Solve N random boards in place of all, and give confidence intervals",
     .caller = script},
    {.name = "seed", .commands = sample | stats | audit | grade, .type = whole, .value = "S",
     .help = "A whole number; the same one gives the same boards on any machine"},
    {.name = "paths", .commands = stats, .type = flag,
     .help = "Also count shortest solutions and dead ends", .caller = script},
    {.name = "by", .commands = stats, .type = choice, .value = "WHAT",
     .help = "Also split the distribution by the blank's cell", .choices = "blank",
     .caller = script},
    {.name = "full", .commands = verify, .type = flag,
     .help = "Prove every answer, however long that takes", .caller = script},

    // Pictures.
    {.name = "svg", .commands = solve | stats | sample | audit, .type = path, .value = "FILE",
     .help = "Also draw the result to this file; for sample, a sheet to print with its answer key",
     .caller = terminal},
    {.name = "log", .commands = stats, .type = flag,
     .help = "Chart on a logarithmic scale", .caller = script},
    {.name = "shares", .commands = stats, .type = flag,
     .help = "Show shares of all boards in place of counts", .caller = script},
    {.name = "overlay", .commands = stats, .type = flag,
     .help = "With {svg}, draw lines in one plot in place of panels", .caller = script},

    // Building.
    {.name = "output", .commands = build, .type = path, .value = "FILE",
     .help = "Where to write the database", .letter = 'o', .caller = script},
    {.name = "storage", .commands = build, .type = choice, .value = "STORAGE",
     .help = "One row a state, one bit a state, or pattern databases", .by_default = "auto",
     .choices = "auto rows packed patterns", .caller = script},
    {.name = "patterns", .commands = build, .type = text, .value = "SPLIT",
     .help = "The patterns, by size (6-6-3) or by tile (1,2,3/4,5). The bound is the greatest of "
             "the splits",
     .repeats_in = build, .caller = script},
    {.name = "include_unsolvable", .commands = build, .type = flag,
     .help = "Add a row for each unsolvable board, at distance -1", .caller = script},
    {.name = "memory", .commands = build, .type = bytes, .value = "SIZE",
     .help = "The most memory to use, such as 2G. A larger packed table is built on disk",
     .caller = script},
    {.name = "memory", .commands = solve | distance, .type = bytes, .value = "SIZE",
     .help = "What a search may use besides its file; by default 1GiB. Beyond 16 cells, a long one "
             "makes larger tables with any more",
     .caller = terminal},
    {.name = "work_dir", .commands = build, .type = path, .value = "FOLDER",
     .help = "Build a packed table on disk in this folder, so that it can be resumed",
     .caller = script},
    {.name = "plan", .commands = build, .type = flag,
     .help = "Print the memory, disk and time that it would take, and stop", .caller = terminal},
    {.name = "ranks", .commands = build, .type = whole, .value = "N",
     .help = "For {plan}: the processes of slidedb-build-mpi", .least = 1, .most = 100'000,
     .caller = terminal},
    {.name = "force", .commands = build, .type = flag,
     .help = "Replace the file if it exists", .caller = script},
    {.name = "force", .commands = solve | stats | sample | audit, .type = flag,
     .help = "Let {svg} replace a file that is not a picture as slidedb drew it",
     .caller = terminal},

    // Serving.
    {.name = "port", .commands = serve, .type = whole, .value = "N",
     .help = "The port; 0 picks a free one", .by_default = "8015", .most = 65535,
     .caller = terminal},
    {.name = "host", .commands = serve, .type = text, .value = "ADDRESS",
     .help = "Where to listen", .by_default = "127.0.0.1", .caller = terminal},
    {.name = "allow_host", .commands = serve, .type = text, .value = "NAME",
     .help = "Also answer requests for this name, as a reverse proxy passes them on",
     .repeats_in = serve, .caller = terminal},
    {.name = "allow_origin", .commands = serve, .type = text, .value = "ORIGIN",
     .help = "Let that site's scripts read the API: https://example.org, or *",
     .repeats_in = serve, .caller = terminal},

    // Which puzzle is meant.
    {.name = "shape", .commands = on_boards | on_a_puzzle, .type = text, .value = "RxC",
     .help = "Rows by columns, such as 3x4", .repeats_in = stats},
    {.name = "goal", .commands = on_boards | on_a_puzzle | build, .type = text, .value = "GOAL",
     .help = "The board to reach, written out or by name; by default that of a database that is "
             "named, else standard. It may repeat tiles, and have ? for any tile and = for a wall",
     .choices = "standard blank-first snail", .repeats_in = stats},
    {.name = "metric", .commands = on_boards | on_a_puzzle | build, .type = choice,
     .value = "METRIC",
     .help = "A move slides a single tile (stm), or any run of tiles in a line (mtm); by default "
             "that of a database that is named, else stm",
     .choices = "stm mtm", .repeats_in = stats},
    {.name = "db", .commands = solving | estimate | on_a_puzzle | list | serve, .type = path,
     .value = "FILE", .help = "Use this database and no other", .repeats_in = stats,
     .caller = script},

    // How to solve.
    {.name = "method", .commands = solving, .type = choice, .value = "METHOD",
     .help = "How to solve; auto uses a file if one fits, else tables made in memory, else IDA*. "
             "quick gives a short solution of any board at once, not always a shortest one",
     .by_default = "auto", .choices = "auto lookup bfs astar idastar quick", .caller = script},
    {.name = "method", .commands = solving, .type = choice, .by_default = "auto",
     .choices = "auto quick"},
    {.name = "effort", .commands = solving, .type = whole, .value = "1..9",
     .help = "With {method=quick}: more takes longer, and finds fewer moves", .by_default = "5",
     .least = 1, .most = 9},
    {.name = "heuristic", .commands = solving, .type = text, .value = "NAME",
     .help = "The estimate that guides astar and idastar; by default the best one",
     .caller = script},
    {.name = "heuristic", .commands = estimate | audit, .type = text, .value = "NAME",
     .help = "A built-in heuristic",
     .choices = "misplaced manhattan linear-conflict walking-distance combined crossings digit-difference patterns",
     .repeats_in = audit, .caller = embedder},
    {.name = "mirror", .commands = solving | estimate | audit, .type = flag,
     .help = "Read pattern databases one way only, not also mirrored", .by_default = "true",
     .caller = script},
    {.name = "time_limit", .commands = serve, .type = seconds, .value = "SECONDS",
     .help = "Give up a request's searches after this long", .by_default = "10",
     .caller = terminal},
    {.name = "time_limit", .commands = sample, .type = seconds, .value = "SECONDS",
     .help = "Give up searching for the boards after this long; with {each}, the default is for each "
             "distance", .by_default = "60",
     .caller = embedder},
    {.name = "time_limit", .commands = solving | stats | audit | grade, .type = seconds,
     .value = "SECONDS", .help = "Give up the searches for a board after this long",
     .by_default = "60", .caller = embedder},
    {.name = "threads", .commands = solving | estimate | on_a_puzzle | build | verify,
     .type = whole, .value = "N", .help = "Threads to use; by default every core", .least = 1,
     .most = 1024, .caller = embedder},

    // How boards and moves are written.
    {.name = "notation", .commands = writing_moves | grade, .type = choice, .value = "NAME",
     .help = "A move is the way that the blank goes (the default), the way that the tile goes, or "
             "the tile's number",
     .choices = "blank tile number"},
    {.name = "actions", .commands = writing_moves | grade, .type = text, .value = "LETTERS",
     .help = "Moves are the digits 0 to 3, which stand for these ways of the blank, as in URDL"},
    {.name = "compact", .commands = writing_moves, .type = flag,
     .help = "Print repeated moves as L2U"},
    {.name = "decimal", .commands = on_boards | on_a_puzzle, .type = flag,
     .help = "Print boards of any size as 8 2 0/4 6 1/3 7 5", .caller = terminal},
    {.name = "blank", .commands = reading_boards, .type = text, .value = "TOKEN",
     .help = "What stands for the blank in the input, such as -1, 999 or G"},

    // Tables and streams.
    {.name = "column", .commands = reading_boards, .type = text, .value = "NAME",
     .help = "The column or key of the boards, if a table has several", .caller = terminal},
    {.name = "goal_column", .commands = reading_boards, .type = text, .value = "NAME",
     .help = "The column or key of the goals", .caller = terminal},
    {.name = "moves_column", .commands = check | apply, .type = text, .value = "NAME",
     .help = "The column or key of the moves", .caller = terminal},
    {.name = "distance_column", .commands = check, .type = text, .value = "NAME",
     .help = "The column or key of the distances that are claimed", .caller = terminal},
    {.name = "name_column", .commands = check, .type = text, .value = "NAME",
     .help = "The column or key of the students' names", .caller = terminal},
    {.name = "encoding", .commands = reading_boards, .type = text, .value = "NAME",
     .help = "That of the file, such as windows-1252; by default UTF-8", .caller = terminal},
    {.name = "keep", .commands = on_boards, .type = flag,
     .help = "Pass a table's other columns through to the output", .caller = terminal},
    {.name = "format", .commands = on_boards | on_a_puzzle | build | verify | list, .type = choice,
     .value = "FORMAT", .help = "How to write results; json is one object a line",
     .choices = "text json csv", .caller = terminal},
    {.name = "json", .commands = build, .type = flag,
     .help = "The same as {format=json}", .caller = terminal},
    {.name = "quiet", .commands = build | verify, .type = flag,
     .help = "Show no progress; a build then prints only what {format} asks for", .letter = 'q',
     .caller = terminal},
};
// clang-format on

}  // namespace command

}  // namespace slidedb
