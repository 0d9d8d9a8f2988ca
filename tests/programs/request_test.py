"""What every command gets from the request layer: options, deadlines, batches and pictures."""

import csv
import io
import json
import unittest

from programs import PipeTest, posix_only


def quick_solution(test, board):
    return test.records("solve", board, "--method", "quick", "--effort", "4")[0]["moves"]


class Options(PipeTest):
    def test_every_spelling_of_an_option_means_the_same(self):
        expected = self.slidedb("sample", "--count", "3", "--seed", "1").stdout
        for words in (["--count=3"], ["-n", "3"], ["-n3"]):
            self.assertEqual(self.slidedb("sample", *words, "--seed=1").stdout, expected)

    def test_a_bad_option_is_named_with_its_remedy(self):
        for words, message in (
            (["--effort", "3"], "--effort is for --method quick"),
            (["--time-limit", "0"], "--time-limit must be a number of seconds"),
            (["--time-limit", "1e"], "--time-limit must be a number of seconds"),
            (["--metric", "stm", "--metric", "mtm"], "--metric is given twice"),
            (["--steps=yes"], "--steps takes no value"),
            (["--goal"], "--goal needs its GOAL"),
            (["--json"], "use --format json"),
            (["--actions", "URDL", "--compact"], "leave out either"),
        ):
            self.assertIn(message, self.slidedb("solve", "412/503", *words, status=2).stderr)

    def test_the_help_offers_every_heuristic_that_there_is(self):
        refusal = self.slidedb("estimate", "412/503", "--heuristic", "x", status=2).stderr
        names = refusal.partition("choose one of ")[2].strip()
        self.assertIn("manhattan", names)
        self.assertIn(f"[{names}]", " ".join(self.slidedb("estimate", "--help").stdout.split()))

    def test_actions_are_the_places_of_the_moves_among_the_letters(self):
        (record,) = self.records("solve", "412/503", "--actions", "URDL")
        self.assertEqual(record["moves"], " ".join(str("URDL".index(way)) for way in "LURRD"))


class Records(PipeTest):
    def test_csv_has_every_key_of_json_and_the_metric(self):
        sheet = "name,board,moves,distance\nAda,412/503,RDLLU,5\nBob,213/450,,-1\nCy,11,,\n"
        for words in (
            ["solve", "--steps", "--all", "--method", "astar"],
            ["solve", "--method", "quick"],
            ["distance", "--method", "idastar"],
            ["check", "--explain"],
            ["check", "--method", "quick"],
            ["estimate"],
            ["apply", "--undo", "--notation", "tile"],
            ["sample", "--distance", "3", "--scramble"],
            ["export", "--shape", "2x2"],
            ["list"],
        ):
            with self.subTest(words):
                records = self.records(*words, stdin=sheet, status=None)
                table = self.slidedb(*words, "--format", "csv", stdin=sheet, status=None).stdout
                columns = csv.DictReader(io.StringIO(table)).fieldnames
                self.assertEqual({key for each in records for key in each} - set(columns), set())
                self.assertEqual(columns.count("metric"), 1)

    def test_a_rows_metric_is_obeyed_unless_the_option_names_one(self):
        rows = "board,metric\n867/254/301,mtm\n867/254/301,stm\n"
        self.assertEqual(self.slidedb("distance", stdin=rows).stdout, "20\n31\n")
        self.assertEqual(self.slidedb("distance", "--metric=stm", stdin=rows).stdout, "31\n31\n")
        unknown = self.slidedb("distance", stdin="board,metric\n412/503,qtm\n", status=2)
        self.assertIn("qtm", unknown.stderr)

    def test_no_text_that_is_echoed_becomes_a_formula(self):
        sheet = 'name,board,moves,note\n"a,=1+1",412/503,LURRD,=2+2\n'
        text = self.slidedb("check", "--keep", stdin=sheet).stdout
        self.assertIn("'=1+1", text)
        self.assertNotRegex(text, r"(^|[,;\t])=")

    def test_a_batch_that_is_scanned_has_the_distances_that_solve_finds(self):
        boards = self.slidedb("sample", "--shape", "2x4", "-n", "20160", "--seed", "1").stdout
        boards = boards * 2 + "2134/5670\n11\n" + boards
        options = {"stdin": boards, "status": 2}
        scanned = self.records("distance", "--threads", "1", **options)
        solved = self.records("solve", **options)
        self.assertEqual(len(scanned), 3 * 20160 + 2)
        self.assertTrue(
            [each.get("distance") for each in scanned] == [each.get("distance") for each in solved]
        )


class Pictures(PipeTest):
    def draw(self, *more, **options):
        return self.slidedb("solve", "412/503", "--svg", "mine.svg", *more, **options)

    def test_only_an_unchanged_picture_of_ours_is_replaced_without_force(self):
        picture = self.home / "mine.svg"
        self.draw()
        ours = picture.read_text()
        self.draw()
        for text in ("<html>mine</html>", ours.replace("start", "begin")):
            picture.write_text(text)
            self.assertIn("--force", self.draw(status=2).stderr)
            self.assertEqual(picture.read_text(), text)
        self.draw("--force")
        self.assertEqual(picture.read_text(), ours)

    @posix_only
    def test_a_failed_write_leaves_the_old_picture_and_nothing_else(self):
        import resource

        self.draw()
        before = (self.home / "mine.svg").read_text()
        done = self.draw(
            status=1, preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))
        )
        self.assertIn("LURRD", done.stdout)
        self.assertEqual((self.home / "mine.svg").read_text(), before)
        self.assertEqual([file.name for file in self.home.iterdir()], ["mine.svg"])

    def test_a_sheet_holds_exactly_its_limit_of_cells(self):
        words = ["sample", "--shape", "2x5", "--svg", "sheet.svg", "-n"]
        self.slidedb(*words, "10000")
        self.assertIn("10,000 boards", self.slidedb(*words, "10001", status=1).stderr)


class LargeBoards(PipeTest):
    def test_following_quick_hints_reaches_the_goal(self):
        for shape, metric in (("6x6", "stm"), ("5x5", "mtm")):
            board = self.slidedb("sample", "--shape", shape, "--seed", "1").stdout.strip()
            words = ["hint", "--method=quick", "--effort=1", "--format=json", "--metric", metric]
            process = self.start(*words)
            left = None
            while left != 0:
                process.stdin.write(f"{board}\n".encode())
                hint = json.loads(process.stdout.readline())
                if left is None:
                    solved = self.slidedb("apply", board, hint["solution"]).stdout.strip()
                    self.assertEqual(solved, hint["goal"])
                else:
                    self.assertLess(hint["upper_bound"], left)
                self.assertTrue(
                    hint["upper_bound"] == 0
                    or hint["solution"].startswith(hint["options"][0]["move"])
                )
                left, board = hint["upper_bound"], hint["options"][0]["board"]

    def test_check_gives_a_verdict_and_bounds_without_an_exact_search(self):
        board = self.slidedb("sample", "--shape", "7x7", "--seed", "1").stdout.strip()
        moves = quick_solution(self, board)
        back = {"U": "D", "D": "U", "L": "R", "R": "L"}[moves[0]]
        for given, status, solves in (
            (moves, 1, True),
            (moves[0] + back + moves, 3, True),
            (moves[:-1], 3, False),
        ):
            (mark,) = self.records("check", board, given, "--time-limit", "1000", status=status)
            self.assertEqual((mark["legal"], mark["solves"]), (True, solves))
            self.assertIsNone(mark["distance"])
            self.assertLess(mark["lower_bound"], mark["upper_bound"])
            self.assertLessEqual(mark["upper_bound"], len(moves))

    def test_explaining_many_moves_on_a_large_board_lists_no_boards(self):
        goal = self.slidedb("apply", "standard", "", "--shape", "32x32").stdout.strip()
        done = self.slidedb("check", goal, "L31R31" * 100, "--explain", status=3)
        self.assertEqual(done.stdout.count("farther"), 3100)
        self.assertLess(len(done.stdout), 50 * 6200)


class Marking(PipeTest):
    def test_an_empty_cell_of_moves_is_right_only_where_there_are_none_to_give(self):
        rows = {
            "412/503,,5": False,
            "412/503,,": False,
            "412/503,,-1": False,
            "213/450,,": False,
            "213/450,,-1": True,
            "123/450,,0": True,
            "123/450,,": True,
            "412/503,LURRD,": True,
        }
        sheet = "board,moves,distance\n" + "\n".join(rows)
        marks = self.records("check", stdin=sheet, status=3)
        self.assertEqual([mark["correct"] for mark in marks], list(rows.values()))
        self.assertEqual([mark["unanswered"] for mark in marks[:4]], [True, True, False, True])

    def test_the_roster_names_who_is_missing_and_who_is_not_on_it(self):
        (self.home / "roster.txt").write_bytes(b"\xef\xbb\xbfName\r\nada  lovelace\r\n\r\nBob\r\n")
        sheet = "name,board,moves\nAda Lovelace,412/503,LURRD\nCy,412/503,LURRD\n"
        notes = self.slidedb("check", "--roster", "roster.txt", stdin=sheet, status=3).stderr
        self.assertIn("'Bob': handed nothing in", notes)
        self.assertIn("'Cy': 1 right, 0 wrong; not on the roster", notes)
        self.assertIn("1 of the 2 on the roster", notes)
        nameless = "board,moves\n412/503,LURRD\n"
        done = self.slidedb("check", "--roster", "roster.txt", stdin=nameless, status=2)
        self.assertIn("--name-column", done.stderr)


if __name__ == "__main__":
    unittest.main()
