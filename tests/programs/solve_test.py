"""solve, distance, hint and check, on one board at a time."""

import csv
import io
import os
import subprocess
import unittest

from programs import BUNDLED, SLIDEDB, ProgramTest, posix_only


class Solve(ProgramTest):
    def test_leetcode_773_examples(self):
        examples = {
            "[[1,2,3],[4,0,5]]": 1,
            "[[1,2,3],[5,4,0]]": -1,
            "[[4,1,2],[5,0,3]]": 5,
            "[[3,2,4],[1,5,0]]": 14,
        }
        for board, distance in examples.items():
            self.assertEqual(self.slidedb("distance", board).stdout, f"{distance}\n")

    def test_the_json_record_is_as_documented(self):
        self.assertEqual(
            self.slidedb("solve", "412/503", "--format", "json").stdout,
            '{"board":"412/503","shape":"2x3","goal":"123/450","solvable":true,"distance":5,'
            '"moves":"LURRD","tiles":[5,4,1,2,3],"method":"lookup","metric":"stm"}\n',
        )

    def test_a_board_may_be_unquoted_or_start_with_a_dash(self):
        for words in ("0 1 2 5 3 4", "[[0, 1, 2], [5, 3, 4]]", "-12/534", "- 1 2 5 3 4", "-,1,2,5,3,4", "-- -12534"):
            [answer] = self.slidedb("solve", *words.split()).stdout.splitlines()
            self.assertEqual(answer, "012/534: 15 moves of the blank: RRDLLURRDLULDRR", words)

    def test_text_names_its_notation(self):
        for notation, text in (("tile", "of the tiles: RDLLU"), ("number", "tile number: 5 4 1 2 3")):
            self.assertIn(text, self.slidedb("solve", "412/503", "--notation", notation).stdout)

    def test_textbook_boards_reach_their_own_goals(self):
        self.assertEqual(self.records("solve", "283/164/705", "--goal", "snail")[0]["moves"], "UULDR")
        [answer] = self.records("distance", "724/506/831", "--goal", "blank-first", "--method", "lookup")
        self.assertEqual(answer["distance"], 26)

    def test_an_unsolvable_board_names_the_goal_that_it_can_reach(self):
        [answer] = self.records("solve", "283/164/705")
        self.assertEqual([answer[key] for key in ("solvable", "distance", "moves", "tiles")], [False, -1, None, None])
        self.assertIn("--goal snail", answer["reason"])
        self.assertIn("swapping tiles 14 and 15", self.slidedb("solve", "1234/5678/9ABC/DFE0").stdout)

    def test_a_flat_list_takes_its_shape_from_the_options(self):
        self.build("3x2", "-o", "tall.db", "--goal", "blank-first")
        for options in (["--shape", "3x2"], ["--db", "tall.db"], ["--goal", "01/23/45"]):
            self.assertEqual(self.records("solve", "102345", *options)[0]["board"], "10/23/45")
        self.assertEqual(self.records("solve", "102345", "--db", "tall.db")[0]["moves"], "L")
        self.assertEqual(self.records("solve", "1023/4567", "--goal", "01234567")[0]["moves"], "L")

    def test_steps_mark_the_tile_that_moved(self):
        text = self.slidedb("solve", "123/045", "--steps").stdout
        self.assertIn("Move 1: R (tile 4 slides left)\n  1  2  3\n [4] _  5\n", text)
        self.assertEqual(self.records("solve", "123/045", "--steps")[0]["steps"], ["123/045", "123/405", "123/450"])

    def test_the_hardest_board_has_40_shortest_solutions(self):
        solutions = self.records("solve", "867/254/301", "--all")[0]["solutions"]
        self.assertEqual((len(set(solutions)), {len(moves) for moves in solutions}), (40, {31}))
        self.assertEqual(self.slidedb("solve", "867/254/301", "--all").stdout.splitlines()[1:], solutions)

    def test_each_search_reports_its_nodes(self):
        for method in ("bfs", "astar", "idastar"):
            [answer] = self.records("solve", "012/534", "--method", method)
            self.assertEqual((answer["distance"], answer["method"]), (15, method))
            self.assertGreaterEqual(answer["nodes"], 15)
        weak, strong = (
            self.records("solve", "813/402/765", "--method", "astar", "--heuristic", name)[0]["nodes"]
            for name in ("misplaced", "manhattan")
        )
        self.assertGreater(weak, strong)

    def test_errors_have_their_status_and_print_no_result(self):
        hard = "0C9D/FBAE/3725/4861"
        for status, cause, *words in (
            (2, "tile 5 appears twice", "412/553"),
            (2, "--shape", "12345670"),
            (2, "--shape says 3x2", "412/503", "--shape", "3x2"),
            (2, "is not a goal", "412/503", "--goal", "snale"),
            (2, "no option '--gaol'", "412/503", "--gaol", "snail"),
            (2, "--threads", "412/503", "--threads", "-1"),
            (2, "--time-limit", "412/503", "--time-limit", "nan"),
            (2, "overestimate", "412/503", "--method", "astar", "--heuristic", "digit-difference"),
            (2, "holds no board"),
            (2, "is a database", "-f", BUNDLED / "2x3.db"),
            (1, "missing.txt", "-f", "missing.txt"),
            (1, "slidedb-build 4x4", hard, "--method", "lookup"),
            (1, "--time-limit", hard, "--time-limit", "0.05", "--heuristic", "manhattan"),
        ):
            done = self.slidedb("solve", *words, "--format", "csv", status=status)
            self.assertIn(cause, done.stderr)
            self.assertEqual(done.stdout, "")


class Coach(ProgramTest):
    def test_a_hint_lists_the_best_move_first(self):
        [hint] = self.records("hint", "412/503")
        self.assertEqual(hint["options"][0], {"move": "L", "tile": 5, "board": "412/053", "distance": 4})
        rows = csv.DictReader(io.StringIO(self.slidedb("hint", "412/503", "--format", "csv").stdout))
        self.assertEqual([row["move"] + row["next_distance"] for row in rows], ["L4", "U6", "R6"])

    def test_check_gives_a_verdict_and_its_status(self):
        keys = ("legal", "solves", "optimal", "length", "first_mistake")
        for moves, verdict in {
            "left, up, R2 d": (True, True, True, 5, None),
            "[5,4,1,2,3]": (True, True, True, 5, None),
            "LRLURRD": (True, True, False, 7, 2),
            "LUR": (True, False, False, 3, None),
            "LLU": (False, False, False, 3, 2),
            "5 3 4": (False, False, False, 3, 2),
        }.items():
            for board in ("412/503", "4 1 2 5 0 3"):
                [found] = self.records("check", *board.split(), *moves.split(), status=0 if verdict[2] else 3)
                self.assertEqual(tuple(found[key] for key in keys), verdict, moves)

    def test_check_notices_the_other_notation(self):
        self.assertIn("--notation tile", self.slidedb("check", "412/503", "RDLLU", status=3).stdout)
        done = self.slidedb("check", "412/503", "LURRD", "--notation", "tile", status=3)
        self.assertIn("--notation blank", done.stdout)
        done = self.slidedb("check", "412/503", "LURRD", "--notation", "number", status=2)
        self.assertIn("--notation blank", done.stderr)

    def test_a_class_is_marked_in_one_command(self):
        answers = (
            b"name,board,moves,distance\n"
            b"Ren\xe9,412/503,LURRD,5\n"
            b"=1+1,412/503,LURRD,6\n"
            b'"Cy ""C""",412/503,LRLURRD,\n'
            b"Di,123/540,,-1\n"
            b"Ed,412/503,unsolvable,\n"
        )
        marks = self.records("check", "-f", "-", stdin=answers, status=3)
        self.assertEqual([mark["correct"] for mark in marks], [True, False, False, True, False])
        self.assertEqual([mark.get("distance_correct") for mark in marks], [True, False, None, True, False])
        table = self.slidedb("check", "-f", "-", "--format", "csv", stdin=answers, status=3).stdout
        names = [row["name"] for row in csv.DictReader(io.StringIO(table))]
        self.assertEqual(names[:3], ["Ren\ufffd", "'=1+1", 'Cy "C"'])
        self.slidedb("check", "-f", "-", stdin='{"board":"412/503","distance":5}\n')
        self.slidedb("check", "-f", "-", stdin="412/503\n", status=2)

    def test_empty_moves_beside_a_distance_are_not_right(self):
        table = "name,board,moves,distance\nBob,412/503,,5\nCy,412/503,,4\nDi,412/503,,\n"
        marks = self.records("check", "-f", "-", stdin=table, status=3)
        self.assertEqual([mark["correct"] for mark in marks], [False, False, False])

    def test_common_slips_are_told_their_remedy(self):
        for command, remedy in (
            ("solve 412503 012534", "use -f"),
            ("solve 283/164/705 --goal 1 2 3 8 0 4 7 6 5", "put quotes around"),
            ("stats --goal 1 2 3 8 0 4 7 6 5", "put quotes around"),
            ("solve -f - --column board", "name one of 'name, start'"),
            ("stats 2x3", "use --shape 2x3"),
            ("solve 412/503 --json", "use --format json"),
        ):
            done = self.slidedb(*command.split(), stdin="name,start\nAda,412/503\n", status=2)
            self.assertIn(remedy, done.stderr, command)

    @posix_only
    def test_colour_is_for_terminals_that_want_it(self):
        import pty

        def on_terminal(**variables):
            ours, theirs = pty.openpty()
            self.addCleanup(os.close, ours)
            self.addCleanup(os.close, theirs)
            env = {**self.env, "TERM": "xterm", **variables}
            subprocess.run([SLIDEDB, "hint", "412/503"], stdout=theirs, env=env, check=True)
            return os.read(ours, 4096)

        self.assertIn(b"\x1b[", on_terminal())
        self.assertNotIn(b"\x1b[", on_terminal(NO_COLOR="1"))
        self.assertNotIn("\x1b[", self.slidedb("hint", "412/503").stdout)


if __name__ == "__main__":
    unittest.main()
