// What stands around a board is obeyed, refused by name, or passed over because it cannot matter.
#include <gmock/gmock.h>
#include <unistd.h>

#include "query/text/input/moves.hpp"
#include "tests/support/scratch.hpp"
#include "tests/text/reading.hpp"

namespace slidedb {
namespace {

using testing::entries_of;
using testing::error_from;
using ::testing::HasSubstr;
using testing::read_all;
using Cases = std::vector<std::pair<std::string, std::string>>;

const ReadOptions kSheet{.fields = {"moves", "distance", "name"}, .required = 2};

// Each entry as `board>goal|field|field`, with `-` for an absent field; or as its error.
std::string described(std::string_view text, const ReadOptions& options = {}) {
  std::string found;
  for (const Entry& entry : entries_of(text, options)) {
    if (!found.empty()) found += ' ';
    found += entry.board ? to_string(*entry.board) : entry.error.value().what();
    if (entry.board && entry.goal) found += '>' + to_string(*entry.goal);
    for (const auto& field : entry.board ? entry.fields : Fields())
      found += '|' + field.value_or("-");
  }
  return found;
}

void expect_described(const Cases& cases, const ReadOptions& options = {}) {
  for (const auto& file : cases)
    EXPECT_EQ(described(file.first, options), file.second) << file.first;
}

void expect_refused(const Cases& cases, const ReadOptions& options = {}) {
  for (const auto& file : cases) {
    EXPECT_THAT(described(file.first, options), HasSubstr(file.second)) << file.first;
    EXPECT_THAT(read_all(file.first, options), ::testing::AnyOf("!1", "!2", "!3", "!4"))
        << file.first;
  }
}

TEST(ReaderRecord, ARowsFirstCellMayStartWithALineBreak) {
  EXPECT_EQ(described("name,board\n\"\nAda\",412/503\n"), "412/503");
}

TEST(ReaderRecord, AGoalIsObeyedInAnySpellingFormAndOrder) {
  for (const std::string goal : {"goal", "Target", "FINAL", "end", "goal_state", "endState",
                                 "goalstate", "Final position"}) {
    for (const std::string& file :
         {"start," + goal + "\n412/503,321/054", goal + ";board\n321054;412503",
          "Start:\n4 1 2\n5 0 3\n\n" + goal + ":\n3 2 1\n0 5 4\n",
          goal + "\n3 2 1\n0 5 4\nInitial state\n4 1 2\n5 0 3",
          "4 1 2\n5 0 3\n" + goal + ":\n321\n054", "412/503\n" + goal + ": 321/054",
          "start = 412/503, " + goal + " = 321/054",
          goal + " = [[3,2,1],\n [0,5,4]]\nb = [[4,1,2],\n [5,0,3]]",
          "start(4,1,2,5,0,3).\n" + goal + "(3,2,1,0,5,4).", "412/503 " + goal + " 321/054",
          "{'" + goal + "': (3,2,1,0,5,4), 'start': (4,1,2,5,0,3)}",
          R"({"puzzles":[{"tiles":[4,1,2,5,0,3]}],")" + goal + R"(":{"tiles":"321/054"}})",
          goal + ": 321/054\nid,board\n1,412/503"}) {
      EXPECT_EQ(described(file), "412/503>321/054") << file;
      error_from(ErrorKind::bad_input, [&] { static_cast<void>(parse_board(file)); });
    }
  }
}

TEST(ReaderRecord, AGoalAboveAllBoardsHoldsUntilTheNextAndOneBelowIsForItsBoard) {
  expect_described(
      {{"goal: snail\n412/503\n412/530\ngoal blank-first\n412/053",
        "412/503>123/054 412/530>123/054 412/053>012/345"},
       {"start: 412/503\ngoal: 321/054\nstart: 412/530\nstart: 412/053\ngoal:\nsnail",
        "412/503>321/054 412/530 412/053>123/054"},
       {"2\n1 2\n3 0\n# goal\n2\n0 1\n2 3", "12/30>01/23"},
       {"s0,s1,s2,s3,s4,s5,goal0,goal1,goal2,goal3,goal4,goal5\n4,1,2,5,0,3,3,2,1,0,5,4",
        "412/503>321/054"},
       {"Boards for the final exam:\n412/503\n412/530", "412/503 412/530"},
       {"Start time,End time,state,solved\n10:00,10:05,412/503,true", "412/503"},
       {"start goal\n412503 321054", "412/503>321/054"},
       {"goal = [[1,2],[3,0]]", "12/30"}});
  EXPECT_EQ(described("start: 412/503\ngoal: spiral", {.own_goals = false}), "412/503");
  EXPECT_EQ(described("a,b\n412/503,321/054", {.goal_column = "B"}), "412/503>321/054");
}

TEST(ReaderRecord, AnUnknownGoalOrAnUnlabelledSecondBoardIsRefusedByName) {
  expect_refused(
      {{"board,goal\n412/503,spiral", "'spiral' is not a goal; give standard, blank-first, snail"},
       {"board,final\n412/503,spiral", "'spiral' is not a goal"},
       {"412/503\nsolution: 321/054", "'solution' is a second board"},
       {"goal: spiral\n412/503", "'spiral' is not a goal"},
       {R"({"board":"412/503","target":"spiral"})", "'spiral' is not a goal"},
       {"board,other\n412/503,321/054", "'other' is a second board"},
       {R"({"a":[4,1,2,5,0,3],"b":[3,2,1,0,5,4]})", "'a' and 'b'"},
       {"a = 412/503, b = 321/054", "'b' is a second board"},
       {"412/503\ngoal: 321/054\ngoal: 012/345", "second board"},
       {"412/503 321/054", "a second board, '321/054'"}});
  EXPECT_EQ(read_all("board,other\n412/503,\n412/503,321/054"), "412/503 !3");
}

TEST(ReaderRecord, AGoalIsObeyedWhereverItsLabelStands) {
  for (const char* const file :
       {"--- Start ---\n4 1 2\n5 0 3\n--- Goal ---\n3 2 1\n0 5 4",
        "412503  # start\n321054  # goal", "412/503 (start)\n321/054 (goal)",
        "# goal: 321/054\n412/503",
        "Please enter the final state:\n321/054\nPlease enter the initial state:\n412/503",
        R"({"board":"412/503","meta":{"options":{"goal":"321/054"}}})",
        R"({"columns":["board","goal"],"index":[0],"data":[["412503","321054"]]})"}) {
    EXPECT_EQ(described(file), "412/503>321/054") << file;
  }
  expect_described({{"412/503\n123/450 # goal", "412/503 123/450"},
                    {"# Goal: find a shortest path\n412/503", "412/503"},
                    {"# Goal:\n# 3 2 1\n# 0 5 4\n412/503\n412/530", "412/503 412/530"},
                    {"final int[][] a = {{4,1,2},{5,0,3}};\n412/530", "412/503 412/530"}});
  expect_refused({{"from: 412/503\nto: 321/054", "'to' is a second board"},
                  {"Start:\n4 1 2\n5 0 3\nWanted:\n3 2 1\n0 5 4", "'Wanted' is a second board"}});
  EXPECT_EQ(read_all("name,board\ngoal,012/345\nstart,412/503\ngoal,321/054"),
            "012/345 412/503 !4");
  EXPECT_THAT(testing::notes_on("a = 412/503\nb = 412/530\ngoal = 321/054"),
              ::testing::ElementsAre(HasSubstr("the last board above it alone")));
}

TEST(ReaderRecord, AContestsCountsAndAnswersAreNoBoards) {
  for (const auto& [grid, board] :
       Cases{{"1 2\n0 3\n", "12/03"}, {"123\n405\n786\n", "123/405/786"}}) {
    for (const int count : {10, 11, 100}) {
      std::string file = std::to_string(count) + '\n';
      std::string boards;
      for (int i = 0; i < count; ++i) {
        file += grid;
        boards += (i > 0 ? " " : "") + board;
      }
      EXPECT_EQ(read_all(file), boards) << file;
    }
  }
  expect_described(
      {{"2 3\n4 1 2\n5 0 3\n0 0\n", "412/503"},
       {"Input:\n412/503\nOutput:\n5\nInput:\n123/405\nOutput:\n1", "412/503 123/405"}});
}

// Runs of these take a shortcut, which must keep their lines and stop where a label matters.
TEST(ReaderRecord, ARunOfPlainBoardsKeepsItsLinesAndTheGoalOfItsLast) {
  for (const std::string record : {"1 2 3\n4 0 5\n7 8 6\n\n", "3\n1 2 3\n4 0 5\n7 8 6\n",
                                   "Puzzle 7: 123/405/786\n", "1 2 3 4 0 5 7 8 6 2\n"}) {
    std::string file;
    for (int i = 0; i < 600; ++i) file += record;
    const std::vector<Entry> entries = entries_of(file + "goal: 123/804/765");
    ASSERT_EQ(entries.size(), 600) << record;
    const std::size_t first = record[0] == '3' ? 2 : 1;
    for (std::size_t i = 0; i < entries.size(); ++i) {
      ASSERT_EQ(entries[i].board, parse_board("123/405/786")) << record;
      ASSERT_EQ(entries[i].line, first + i * std::ranges::count(record, '\n')) << record;
      ASSERT_EQ(entries[i].goal.has_value(), i == 599) << record;
    }
  }
}

TEST(ReaderRecord, RowsAndColumnsSetTheShape) {
  for (const char* const file :
       {"rows,cols,board\n3,2,412503", "Width;Height;state\n2;3;4 1 2 5 0 3",
        "rows = 3\ncolumns = 2\n412503", "width 2 height 3\n4 1 2 5 0 3", "412503\nsize: 3x2",
        "# rows: 3\n# cols: 2\n412503", "3 rows, 2 columns\n412503", "3\n2\n4 1 2 5 0 3",
        "rows=3 cols=2\n412503", "rows=3\ncols=2\n412503", "412503\nrows=3",
        "w,h,board\n2,3,412503", R"({"n":3,"m":2,"tiles":[4,1,2,5,0,3]})",
        "row,col,board\n3,2,412503", "Number of rows: 3\n412503",
        R"({"width":2,"tiles":[4,1,2,5,0,3]})",
        R"({"size":{"rows":3,"cols":2},"levels":[[4,1,2,5,0,3]]})"}) {
    EXPECT_EQ(read_all(file), "41/25/03") << file;
  }
  expect_refused({{"rows,cols,board\n3,2,412/503", "the shape beside it says 3x2"},
                  {"3 2 4 1 2 5 0 3", "may be the rows and columns"}});
  EXPECT_EQ(read_all("row,col,board\n2,2,412503\n1,0,412035"), "412/503 412/035");
  EXPECT_EQ(read_all("N=3\n123\n405\n786"), "123/405/786");
  EXPECT_EQ(read_all("d=9\n123\n405\n786"), "123/405/786");
}

TEST(ReaderRecord, NamingOneTileOfAPictureAsTheBlankMakesThePictureTheGoal) {
  EXPECT_EQ(described("1 2 3\n4 5 6", {{.blank = "3"}}), "120/345>120/345");
  EXPECT_EQ(described("0 1 2\n3 4 5", {{.blank = "1"}}), "102/345>102/345");
  EXPECT_EQ(described("1 2 3\n4 5 6", {{.blank = "6"}}), "123/450");
  EXPECT_EQ(described("1 2 3\n4 99 5", {{.blank = "99"}}), "123/405");
}

TEST(ReaderRecord, FiguresSettingsAndLabelsAroundABoardChangeNothing) {
  for (const char* const file :
       {"7 1 2 3 4 0 5 7 8 6 2 1,204,377 0.05",
        "12\t123/405/786\t2\t1,204",
        "3, [1, 2, 3, 4, 0, 5, 7, 8, 6], 2",
        "123405786 2 97",
        "1. 123/405/786",
        "123/405/786 easy",
        "Puzzle 12 123/405/786",
        "1_2_3_4_0_5_7_8_6",
        "N=3\nIDA*\n1 2 3\n4 0 5\n7 8 6\nheuristic manhattan\nnodes: 123456\ntime limit 50",
        "   0  1  2\n0  1  2  3\n1  4  0  5\n2  7  8  6",
        ",0,1,2\n0,1,2,3\n1,4,0,5\n2,7,8,6",
        "  A B C\n1 1 2 3\n2 4 _ 5\n3 7 8 6",
        "|   | 1 | 2 | 3 |\n|-|-|-|-|\n| 1 | 1 | 2 | 3 |\n| 2 | 4 |   | 5 |\n| 3 | 7 | 8 | 6 |",
        "   c0 c1 c2\nr0  1  2  3\nr1  4  0  5\nr2  7  8  6",
        "   0 1 2 3 4 5 6 7 8\n0  1 2 3 4 0 5 7 8 6",
        "- [1, 2, 3]\n- [4, 0, 5]\n- [7, 8, 6]",
        "board([1,2,3,4,0,5,7,8,6]).",
        "1 2 3 4 0 5 7 8 6  2 (0.3s)",
        "Ada,123/405/786,RD",
        "Row 1: 1 2 3\nRow 2: 4 0 5\nRow 3: 7 8 6"}) {
    EXPECT_EQ(described(file), "123/405/786") << file;
  }
  // The lines above show which end has the index.
  EXPECT_EQ(read_all("5 1 2 3 4 0 5 7 8 6\n6 1 2 3 4 0 5 7 8 6\n9 1 2 3 4 0 5 7 8 6"),
            "123/405/786 123/405/786 123/405/786");
  EXPECT_EQ(read_all("1\n1 2 3\n4 0 5\n7 8 6\n\n2\n1 2 3\n4 5 0\n7 8 6"),
            "123/405/786 123/450/786");
}

TEST(ReaderRecord, BoardsAreFoundAtAnyDepthOfJson) {
  for (const char* const file :
       {R"({"a":{"b":[{"grid":[[4,1,2],[5,0,3]]},{"c":{"board":"123/450"}}]},"n":2})",
        R"({"boards":["412/503",[1,2,3,4,5,0]]})", "[[[4,1,2,5,0,3],5],[[1,2,3,4,5,0],0]]",
        R"({"412503":5,"123450":0})", R"({"board":{"0":"412/503","1":"123/450"}})",
        "[[5,[4,1,2,5,0,3]],[0,[1,2,3,4,5,0]]]", "[[[4 1 2]\n  [5 0 3]]\n\n [[1 2 3]\n  [4 5 0]]]",
        R"({"states":["412/503","123/450"],"distances":[2,1,3,0]})",
        R"({"easy":[[4,1,2,5,0,3]],"hard":[[1,2,3,4,5,0]]})",
        "const levels = [\n  {id: 1, tiles: '412/503'}, // first\n  {id: 2, tiles: '123/450'},\n];",
        "boards = [\n  (4, 1, 2, 5, 0, 3),  # hard\n  (1, 2, 3, 4, 5, 0),\n]"}) {
    EXPECT_EQ(read_all(file), "412/503 123/450") << file;
  }
  EXPECT_EQ(read_all("{\"all\": [\n{\"board\": \"412/503\"},\n{\"board\": \"412/553\"}\n]}"),
            "412/503 !3");
  EXPECT_EQ(described("[[[4,1,2,5,0,3],5],[[1,2,3,4,5,0],0]]", kSheet),
            "412/503|-|5|- 123/450|-|0|-");
}

TEST(ReaderSheet, AColumnOfMovesIsFoundWhateverItIsCalled) {
  expect_described(
      {{"board,distance,Your answer\n412/503,5,LLUU", "412/503|LLUU|5|-"},
       {"board,Your solution,Moves\n412/503,LURRD,5", "412/503|LURRD|5|-"},
       {"board,distance,Q2\n412/503,5,\n412/503,5,Left Up", "412/503||5|- 412/503|Left Up|5|-"},
       {"board,distance,Q2\n412/503,5,5 4 1 2 3", "412/503|5 4 1 2 3|5|-"},
       {"board,distance,Q2\n123/405,1,L", "123/405|L|1|-"},
       {"board,num_moves\n412/503,5", "412/503|-|5|-"},
       {"t1,t2,t3,t4,t5,t6,moves\n4,1,2,5,0,3,LURRD\n1,2,3,4,0,5,R",
        "412/503|LURRD|-|- 123/405|R|-|-"},
       {"Name,Give the moves for 412/503,Give the moves for 412/503 [Score]\nAda,LURRD,1",
        "412/503|LURRD|-|Ada"},
       {"board,distance,moves\n412/503,5,", "412/503||5|-"},
       {"Timestamp,Name,Solve 412/503,\"How far is [[1,2],[3,0]]?\"\n1/2/24,Ada,LURRD,0",
        "412/503|LURRD|-|Ada 12/30|-|0|Ada"},
       {"board,answer,student\n412/503,5,Lulu", "412/503|-|5|Lulu"},
       {"board,moves,manhattan_distance\n123/405,5,1", "123/405|5|-|-"},
       {"Timestamp,Email Address,Score,Your name,Which board?,Your solution,How many "
        "moves?,Comments\n"
        "2024/03/01 10:02:11 AM,a@b.c,1 / 2,Ada,412/503,LURRD,5,",
        "412/503|LURRD|5|Ada"},
       {"ID,Start time,Completion time,Email,Name,\"Puzzle\n(as given)\",Moves\n"
        "123450,3/1/24 10:02,3/1/24 10:05,a@b.c,Ada,412503,LURRD",
        "412/503|LURRD|-|Ada"}},
      kSheet);
  const std::vector<Entry> entries =
      entries_of("state,Your solution,Moves\n412/503,LURRD,5\n123/405,R,1", kSheet);
  ASSERT_EQ(entries[0].notes.size() + entries[1].notes.size(), 1);
  EXPECT_STREQ(
      entries[0].notes[0].what(),
      "'state' is taken for the board, 'Your solution' for the moves, 'Moves' for the distance");
}

TEST(ReaderSheet, MovesWithASlipAreStillTheColumnOfMoves) {
  EXPECT_EQ(described("board,distance,Q2\n412/503,5,LURXD", kSheet), "412/503|LURXD|5|-");
}

TEST(ReaderSheet, ColumnsThatCouldBothBeTheAnswerAreRefusedUntilOneIsNamed) {
  const std::string sheet = "board,first try,second try,who\n412/503,LLUU,LURRD,Ada";
  expect_refused({{sheet, "'first try' and 'second try'"},
                  {"board,Key,Your answer\n412/503,LURRD,", "'Key' and 'Your answer'"},
                  {"board,distance,Your answer\n412/503,5,7", "'distance' and 'Your answer'"}},
                 kSheet);
  EXPECT_EQ(read_all("board,moves,x\n412/503,LURRD,ok\n412/503,LURRD,LLUU", kSheet), "412/503 !3");
  ReadOptions named = kSheet;
  named.moves_column = "Second try";
  named.name_column = "who";
  EXPECT_EQ(described(sheet, named), "412/503|LURRD|-|Ada");
  named.distance_column = "far";
  expect_refused({{sheet, "no column is called 'far'"}}, named);
}

TEST(ReaderSheet, ASolveInPlainTextIsABoardAndItsMoves) {
  for (const char* const file :
       {"4 1 2/5 0 3\nRDL2U", "4 1 2/5 0 3 RDL2U", "4 1 2\n5 0 3\nSolution:\nRDL2U",
        "Time: 1.234\nTPS: 4.05\nScramble: 4 1 2/5 0 3\nSolution: RDL2U"}) {
    EXPECT_EQ(described(file, kSheet), "412/503|RDL2U|-|-") << file;
    EXPECT_EQ(entries_of(file, kSheet)[0].tile_notation, file[0] == 'T') << file;
    EXPECT_EQ(described(file), "412/503") << file;
  }
  EXPECT_EQ(described("Moves: 5\nScramble: 412/503\nSolution: RDL2U\n\nMoves: 1\nScramble: "
                      "123/405\nSolution: L",
                      kSheet),
            "412/503|RDL2U|-|- 123/405|L|-|-");
}

TEST(ReaderMoves, ALabelIsPassedOverAndActionsAreDigits) {
  const Board board = parse_board("412/503");
  for (const char* const text :
       {"Solution: L U R R D", "My answer (5 moves): LURRD", "moves = lurrd", "Solution LURRD"})
    EXPECT_EQ(to_string(read_moves(text, board).directions), "LURRD") << text;
  for (const char* const text : {"30112", "[3, 0, 1, 1, 2]", "actions: 3 0 1 1 2",
                                 "tensor([3.0, 0.0, 1., 1., 2.])", "LURRD"})
    EXPECT_EQ(to_string(read_moves(text, board, {}, parse_actions("urdl")).directions), "LURRD")
        << text;
  error_from(ErrorKind::bad_input,
             [&] { static_cast<void>(read_moves("3 4", board, {}, "URDL")); });
  error_from(ErrorKind::bad_input, [&] { static_cast<void>(parse_actions("UUDL")); });
}

#ifndef _WIN32  // which has no name for a pipe
// The rest of the text is written only when the reader says that it waits.
TEST(ReaderPipe, ALineThatMayBeATopRowWaitsAndSaysSoOnce) {
  std::array<int, 2> ends{};
  ASSERT_EQ(::pipe(ends.data()), 0);
  const auto send = [&](std::string_view text) {
    return ::write(ends[1], text.data(), text.size());
  };
  std::vector<std::uint64_t> waited;
  ReadOptions options;
  options.waiting = [&](const Error& note) {
    waited.push_back(note.details().line.value_or(0));
    send("5 6 7 4\n9 10 11 8\n13 14 15 12\n");
    ::close(ends[1]);
  };
  BoardReader reader(LineSource::open("/dev/fd/" + std::to_string(ends[0])), options);
  Entry entry;
  for (const char* const line :
       {"412/503\n", "[[4,1,2],[5,0,3]]\n", "[4,1,2,5,0,3]\n", "{\"board\":412503}\n"}) {
    send(line);
    ASSERT_TRUE(reader.next(entry));
    EXPECT_EQ(entry.board, parse_board("412/503")) << line;
  }
  send("1 2 3 0\n");
  ASSERT_TRUE(reader.next(entry));
  EXPECT_EQ(entry.board, parse_board("1230/5674/9AB8/DEFC"));
  EXPECT_FALSE(reader.next(entry));
  EXPECT_THAT(waited, ::testing::ElementsAre(5));
  ::close(ends[0]);
}
#endif

}  // namespace
}  // namespace slidedb
