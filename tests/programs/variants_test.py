"""Goals with alike tiles, free cells, walls and names, from what a user types to what is printed."""

import csv
import io
import itertools
import json
import random
import unittest
from xml.etree import ElementTree

from plain import WAYS, play
from programs import ProgramTest

GOALS = ["112/230", "12?/???", "1?2/?0?", "123/4=5/670", "a?b/a??/==?"]
ODD_GOALS = ["a=b/a??/==?", "1=0/2=3", "RE/DE/R0"]


def neighbours(board):
    """The board after each move that meets no wall."""
    walls = [cell == "=" for cell in board]
    after = {way: play(board, way) for way in WAYS}
    return {w: b for w, b in after.items() if b and [cell == "=" for cell in b] == walls}


def distances(goal):
    """A textbook BFS from every solved board."""
    places = [goal.index("0")] if "0" in goal else [i for i, c in enumerate(goal) if c == "?"]
    queue = [goal[:place] + "0" + goal[place + 1 :] for place in places]
    found = dict.fromkeys(queue, 0)
    for board in queue:
        for after in neighbours(board).values():
            if after not in found:
                found[after] = found[board] + 1
                queue.append(after)
    return found


def shuffled(goal, count):
    """Boards with the tiles of the goal, solvable or not."""
    solved, chance = next(iter(distances(goal))), random.Random(goal)
    tiles = [cell for cell in solved if cell not in "=/"]
    for _ in range(count):
        order = iter(chance.sample(tiles, len(tiles)))
        yield "".join(cell if cell in "=/" else next(order) for cell in solved)


class Answers(ProgramTest):
    def batch(self, command, goal, lines, *more, **options):
        return self.records(command, "--goal", goal, *more, stdin="\n".join(lines), **options)

    def test_solutions_and_hints_are_those_of_a_plain_search(self):
        for goal in GOALS + ODD_GOALS:
            truth, boards = distances(goal), list(shuffled(goal, 40))
            solved, hints = self.batch("solve", goal, boards), self.batch("hint", goal, boards)
            for board, found, hint in zip(boards, solved, hints, strict=True):
                self.assertEqual((found["board"], found["goal"]), (board, goal))
                self.assertEqual(found["distance"], truth.get(board, -1), board)
                if board in truth:
                    self.assertEqual(truth[play(board, found["moves"])], 0)
                self.assertEqual(
                    {move["move"]: (move["board"], move["distance"]) for move in hint["options"]},
                    {way: (to, truth.get(to, -1)) for way, to in neighbours(board).items()},
                )

    def test_a_search_needs_no_table(self):
        for goal in GOALS + ODD_GOALS:
            truth, boards = distances(goal), list(shuffled(goal, 20))
            found = self.batch("distance", goal, boards, "--method", "idastar")
            self.assertEqual([row["distance"] for row in found], [truth.get(b, -1) for b in boards])

    def test_a_quick_solution_gets_round_walls(self):
        goal = "aabbcc/d=ee=f/gghhii/j=kk=m/nnppq0"
        board = self.slidedb("sample", "--goal", goal, "--seed", 1).stdout.strip()
        (found,) = self.batch("solve", goal, [board], "--method", "quick", "--effort", 1)
        for way in found["moves"]:
            board = neighbours(board)[way]
        self.assertEqual(board, goal)

    def test_advice_builds_the_table_that_is_missing(self):
        refused = self.slidedb("stats", "--goal", "12345/67???" + "/?????" * 3, status=None)
        advice = refused.stderr.replace('"', "'")  # as Windows quotes it
        self.assertIn("`slidedb-build 5x5 --goal '12345/67???/?????/?????/?????'`", advice)
        refused = self.slidedb("stats", "--goal", "1123/4567/89AB/CDE0", status=None)
        self.assertIn("too large for one, or estimate the distances", refused.stderr)

    def test_check_rates_every_move_of_a_random_walk(self):
        for goal in GOALS:
            truth, chance, rows, expected = distances(goal), random.Random(1), [], []
            for start in chance.sample(sorted(truth), 10):
                moves, path = "", [start]
                for _ in range(6):
                    way, after = chance.choice(list(neighbours(path[-1]).items()))
                    moves += way
                    path.append(after)
                rows.append(json.dumps({"board": start, "moves": moves}))
                expected.append((path[-1], [truth[board] for board in path[1:]]))
            marks = self.batch("check", goal, rows, "--explain", status=None)
            ends = self.batch("apply", goal, rows)
            for mark, end, (board, steps) in zip(marks, ends, expected, strict=True):
                self.assertEqual((mark["distances"], mark["solves"]), (steps, steps[-1] == 0))
                self.assertEqual((end["board"], end["solved"]), (board, steps[-1] == 0))

    def test_export_stats_and_audit_see_every_state(self):
        for goal in GOALS:
            truth = distances(goal)
            table = self.slidedb("export", "--goal", goal).stdout
            rows = list(csv.DictReader(io.StringIO(table)))
            self.assertEqual({row["board"]: int(row["distance"]) for row in rows}, truth)
            (stats,) = self.records("stats", "--goal", goal)
            layers = [len(list(same)) for _, same in itertools.groupby(truth.values())]
            self.assertEqual((stats["states"], stats["distribution"]), (len(truth), layers))
            self.assertEqual({truth[board] for board in stats["hardest"]}, {len(layers) - 1})
            estimates = table.replace("distance", "estimate")
            (audit,) = self.records("audit", "--goal", goal, "--estimates", "-", stdin=estimates)
            self.assertEqual((audit["goal"], audit["exact"]), (goal, len(truth)))

    def test_a_sample_brings_its_goal_to_the_next_command(self):
        for goal, form in itertools.product(GOALS, ("csv", "json")):
            asked = ("--goal", goal, "--distance", 3, "--seed", 1, "--format", form)
            drawn = self.slidedb("sample", *asked).stdout
            self.assertEqual(self.slidedb("distance", stdin=drawn).stdout, "3\n")

    def test_project_euler_244_takes_32_moves(self):
        found = self.slidedb("distance", "0122/1122/1122/1122", "--goal", "0212/2121/1212/2121")
        self.assertEqual(found.stdout, "32\n")

    def test_no_move_passes_a_wall(self):
        (mark,) = self.records("check", "123/4=5/607", "U", status=3)
        self.assertEqual((mark["legal"], mark["first_mistake"]), (False, 1))
        self.assertIn(
            "a wall is in the way", self.slidedb("apply", "123/4=5/607", "U", status=2).stderr
        )


class Writing(ProgramTest):
    def test_every_form_of_a_board_is_that_board(self):
        for goal, board, forms in (
            ("112/230", "121/203", ["121203", "1 2 1\n2 _ 3", "[[1,2,1],\n [2,0,3]]", "start: 121/2x3",
                                    "1,2,1;2,0,3", "name,board\nAda,121/203", '{"board":[1,2,1,2,0,3]}']),
            ("1?2/???", "?12/?0?", ["[[-1,1,2],[-1,0,-1]]", "? 1 2\n? 0 ?"]),
            ("sky sky/sun 0", "sky 0/sun sky", ['[["sky",null],["sun","sky"]]', "sky _\nsun sky", "1 0 2 1"]),
            ("🟥🟥/🟦_", "🟥0/🟦🟥", ["🟥_/🟦🟥", "🟥 0 🟦 🟥"]),
            (None, "=12/3=4/506", ["=12/3=4/506", "= 1 2\n3 = 4\n5 0 6", "[[-2,1,2],[3,-2,4],[5,0,6]]",
                                   "=123=4506", "board\n=12/3=4/506", "id,board\n7,=12/3=4/506"]),
            (None, "10 11 12/1 = 2/13 14 15/3 0 4", ["10 11 12\n1 = 2\n13 14 15\n3 0 4"]),
        ):  # fmt: skip
            for form in forms:
                with self.subTest(form):
                    (found,) = self.records(
                        "distance", *(["--goal", goal] if goal else []), stdin=form
                    )
                    self.assertEqual(found["board"], board)

    def test_a_goal_in_the_input_is_obeyed(self):
        for text in (
            "Start:\n412/503\nGoal:\n? 1 2\n? ? ?",
            '{"board":"412/503","final":"?12/???"}',
        ):
            self.assertEqual(self.slidedb("distance", stdin=text).stdout, "0\n")

    def test_the_goal_of_a_walled_board_has_its_tiles_in_rising_order(self):
        self.assertEqual(self.records("distance", "168/452/=30")[0]["goal"], "123/456/=80")

    def test_answers_name_the_tiles_that_were_given(self):
        for board, goal, tiles in (
            ("412/503", "1??/???", [5, 4, 1]),
            ("CA0/DOT", "CAT/DO_", ["T"]),
            ("DAB/E0C", "ABC/DE0", list("EDABC")),
        ):
            asked = (board, "--goal", goal, "--notation", "number")
            (found,) = self.records("solve", *asked)
            self.assertEqual((found["board"], found["tiles"]), (board, tiles))
            self.slidedb("check", *asked, found["moves"])

    def test_a_name_that_fits_two_tiles_is_no_move(self):
        refused = self.slidedb("apply", "101/223", "1", "--goal", "112/230", status=2)
        self.assertIn("2 tiles beside the blank", refused.stderr)

    def test_tiles_named_for_a_colour_have_it(self):
        self.slidedb("solve", "RR/G0", "--goal", "RR/G0", "--svg", "red.svg")
        paths = ElementTree.parse(self.home / "red.svg").getroot().findall(".//{*}path")
        self.assertIn("#f7c6c0", [path.get("fill") for path in paths])

    def test_names_stay_text(self):
        goal = "<b> <b>/@ 0"
        self.slidedb("solve", "<b> 0/@ <b>", "--goal", goal, "--svg", "steps.svg")
        self.assertIn("<b>", list(ElementTree.parse(self.home / "steps.svg").getroot().itertext()))
        table = self.slidedb("distance", "=12/340", "--format", "csv").stdout
        self.assertTrue(table.splitlines()[1].startswith("'=12/340,"))

    def test_what_is_not_served_is_refused_by_name(self):
        alike = ("--goal", "112/230")
        for cause, *words in (
            ("the goal has 2 of tile 4|'5' is not a tile", "solve", "412/503", "--goal", "123/440"),
            ("tile 5 appears twice", "solve", "412/550"),
            ("tile 3 appears twice", "solve", "12=/330"),
            (
                "the goal has 1 of tile 1, but the board has 2",
                "solve",
                "112/340",
                "--goal",
                "1??/???",
            ),
            ("wall in row 1, column 3", "solve", "12=/340", "--goal", "123/4=0"),
            ("the board has walls", "solve", "12=/340", "--goal", "snail"),
            ("several blanks", "solve", "120/340"),
            ("several blanks", "sample", "--goal", "110/220"),
            ("large pieces", "sample", "--goal", "ABBC/ABBC/DEEF/DGHF/I00J"),
            ("tile costs", "solve", "412/503", "--costs", "1,2"),
            ("tile costs", "solve", "412/503", "--metric", "weighted"),
            ("wrap-around", "solve", "412/503", "--wrap"),
            ("mtm", "solve", "112/203", *alike, "--metric", "mtm"),
            ("mtm", "solve", "12=/340", "--metric", "mtm"),
            ("grade does not serve", "grade", *alike, "--", "true"),
            ("heuristic", "estimate", "112/203", *alike),
            ("no place for the blank", "sample", "--goal", "12?/???", "--scramble"),
        ):
            with self.subTest(words):
                self.assertRegex(self.slidedb(*words, status=2).stderr, cause)


if __name__ == "__main__":
    unittest.main()
