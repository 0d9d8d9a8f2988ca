"""Levels, scrambles, marking a class, and the pictures of boards."""

import csv
import io
import json
import re
import unittest
from xml.etree import ElementTree

import plain
from programs import ProgramTest

GOAL = "123/450"
TRUTH = plain.distances(GOAL)


class Levels(ProgramTest):
    def test_each_deals_every_distance_of_the_range(self):
        found = self.records("sample", "--shape", "2x3", "--distance", "5..20", "--each", "-n", 3)
        self.assertEqual([TRUTH[each["board"]] for each in found], sorted([*range(5, 21)] * 3))
        self.assertEqual(len({each["board"] for each in found}), 48)

    def test_each_says_what_it_cannot_deal(self):
        done = self.slidedb("sample", "--distance", "1..9", "--each", "-n", 3, status=2)
        self.assertEqual(done.stdout, "")
        self.assertIn("only 2 boards at distance 1", done.stderr)
        for request in ((), ("--shape", "5x5", "--distance", "5..")):
            self.assertIn("5..25", self.slidedb("sample", "--each", *request, status=2).stderr)

    def test_scrambles_give_their_boards_back_in_every_notation_and_format(self):
        request = ("sample", "--shape", "2x3", "-n", 360, "--seed", 1)
        boards = self.slidedb(*request).stdout
        for each in self.records(*request, "--scramble"):
            self.assertEqual(plain.play(GOAL, each["scramble"]), each["board"])
            self.assertEqual(len(each["scramble"]), TRUTH[each["board"]])
        for notation in ("blank", "tile", "number"):
            for form in ("text", "csv", "json"):
                way = ("--notation", notation)
                drawn = self.slidedb(*request, "--scramble", "--compact", *way, "--format", form)
                applied = self.slidedb("apply", "--shape", "2x3", *way, stdin=drawn.stdout)
                self.assertEqual(applied.stdout, boards, (notation, form))

    def test_a_large_board_has_a_scramble_too(self):
        request = ("sample", "--shape", "5x6", "--seed", 2)
        scramble = self.slidedb(*request, "--scramble").stdout
        applied = self.slidedb("apply", "standard", scramble, "--shape", "5x6")
        self.assertEqual(applied.stdout, self.slidedb(*request).stdout)


class Apply(ProgramTest):
    def test_moves_lead_there_and_back(self):
        for line, board in (
            ("412/503 LUR", "102/453"),
            ("4 1 2 5 0 3 Left Up Right", "102/453"),
            ("412/503 5 4 1", "102/453"),
            ("102/453 LUR --undo", "412/503"),
            ("102/453 5 4 1 --undo", "412/503"),
            ("102/453 RDL --undo --notation tile", "412/503"),
            ("snail U", "103/824/765"),
            ("LU --shape 2x3", "103/425"),
        ):
            self.assertEqual(self.slidedb("apply", *line.split()).stdout, board + "\n", line)

    def test_a_solution_alone_gives_its_board_and_scramble(self):
        for metric in ("stm", "mtm"):
            solved = self.records("solve", "--metric", metric, stdin="\n".join(TRUTH))[1:]
            lines = "\n".join(each["moves"] for each in solved)
            found = self.records("apply", "--undo", "--shape", "2x3", stdin=lines)
            self.assertEqual([each["board"] for each in found], list(TRUTH)[1:])
            for each in found:
                self.assertEqual(plain.play(GOAL, each["scramble"]), each["board"])

    def test_a_table_of_moves_is_found_inside_a_fence_and_after_a_title(self):
        request = ("apply", "--shape", "2x3")
        fenced = self.slidedb(*request, stdin="```csv\nname,moves\nAda,L\n```\n")
        self.assertEqual(fenced.stdout, "123/405\n")
        titled = self.slidedb(*request, stdin="Week 3\nstart,moves\n412/503,L\n", status=2)
        self.assertEqual(titled.stdout, "error on line 1\n412/053\n")

    def test_an_illegal_move_is_named_and_keeps_its_place_in_a_file(self):
        done = self.slidedb("apply", "412/503", "LULL", status=2)
        self.assertIn("move 3 (L) is illegal on 012/453", done.stderr)
        self.assertIn("--notation tile", self.slidedb("apply", GOAL, "RD", status=2).stderr)
        done = self.slidedb("apply", GOAL, "-f", "-", stdin="L\nUU\nU\n", status=2)
        self.assertEqual(done.stdout, "123/405\nerror on line 2\n120/453\n")


class Marking(ProgramTest):
    CLASS = (
        "name,group,board,moves\n"
        "Ada,007,412/503,LURRD\n"
        'Bob,"a, b",867/254/301,U\n'
        "Ada,=1+1,412/503,LRLURRD\n"
        "Bob,,123/405,L\n"
        "Cy,x,412/553,L\n"
    )

    def test_explain_rates_every_move(self):
        moves = "LRULDURRDUD"
        (mark,) = self.records("check", "412/503", moves, "--explain", status=3)
        far = [TRUTH[plain.play("412/503", moves[:made])] for made in range(len(moves) + 1)]
        lost = [place for place in range(1, len(far)) if far[place] > far[place - 1]]
        self.assertEqual((mark["distances"], mark["mistakes"]), (far[1:], lost))
        text = self.slidedb("check", "412/503", moves, "--explain", status=3).stdout
        self.assertEqual(
            re.findall(r"^ +(\d+) .* farther$", text, re.MULTILINE), list(map(str, lost))
        )

    def test_explain_stops_at_an_illegal_move(self):
        (mark,) = self.records("check", "412/503", "LLU", "--explain", status=3)
        self.assertEqual((mark["distances"], mark["mistakes"]), ([4], [2]))

    def test_a_whole_name_is_taken_from_its_parts_and_before_an_address(self):
        for header, row in (
            ("First name,Last name", "Ada,King"),
            ("Email,Full name", "a@b,Ada King"),
        ):
            (mark,) = self.records("check", stdin=f"{header},board,moves\n{row},412/503,LURRD\n")
            self.assertEqual(mark["name"], "Ada King")

    def test_a_count_of_moves_beside_a_scramble_claims_no_distance(self):
        solve = "Moves: 4\nScramble: 4 1 2/5 0 3\nSolution: RDL2U\n"
        self.assertTrue(self.records("check", stdin=solve)[0]["correct"])

    def test_a_file_ends_with_totals_by_name_and_the_smallest_failure(self):
        totals = self.slidedb("check", stdin=self.CLASS, status=2).stderr.splitlines()[-5:]
        self.assertEqual(
            [line.removeprefix("slidedb: ") for line in totals],
            [
                "'Ada': 1 right, 1 wrong",
                "'Bob': 0 right, 2 wrong",
                "'Cy': 0 right, 0 wrong, 1 unreadable",
                "the smallest failing board is 123/405, at distance 1, on line 5 ('Bob')",
                "1 right, 3 wrong, 1 unreadable",
            ],
        )

    def test_keep_carries_columns_through_as_text_even_past_a_bad_row(self):
        for command in ("check", "solve", "distance", "estimate", "apply"):
            found = self.records(command, "--keep", stdin=self.CLASS, status=2)
            self.assertEqual([each["group"] for each in found], ["007", "a, b", "=1+1", "", "x"])
            done = self.slidedb(command, "--keep", "--format", "csv", stdin=self.CLASS, status=2)
            rows = list(csv.DictReader(io.StringIO(done.stdout)))
            self.assertEqual([row["group"] for row in rows], ["007", "a, b", "'=1+1", "", "x"])
            self.assertEqual([row["name"] for row in rows], ["Ada", "Bob", "Ada", "Bob", "Cy"])

    def test_keep_renames_a_column_that_the_answer_has_and_keeps_json_types(self):
        record = {"board": "412/503", "distance": 7, "tags": [1, {"a": None}], "note": '"\n'}
        (found,) = self.records("distance", "--keep", stdin=json.dumps(record))
        kept = [found[key] for key in ("distance", "input_distance", "tags", "note")]
        self.assertEqual(kept, [5, 7, record["tags"], record["note"]])


class Pictures(ProgramTest):
    def texts(self, name):
        return list(ElementTree.parse(self.home / name).iter("{http://www.w3.org/2000/svg}text"))

    def boards_in(self, name):
        """Each caption, with the 2x3 board that the places of the numerals above it spell."""
        boards, numerals = {}, {}
        for text in self.texts(name):
            if text.text.isdigit():
                numerals[float(text.get("y")), float(text.get("x"))] = text.text
            elif numerals:
                rows, columns = (sorted(set(axis)) for axis in zip(*numerals, strict=True))
                boards[text.text] = "/".join(
                    "".join(numerals.get((y, x), "0") for x in columns) for y in rows
                )
                numerals = {}
        return boards

    def test_solve_draws_each_step(self):
        self.slidedb("solve", "412/503", "--svg", "steps.svg")
        steps = {f"{n}: {'LURRD'[n - 1]}": plain.play("412/503", "LURRD"[:n]) for n in range(1, 6)}
        self.assertEqual(self.boards_in("steps.svg"), {"start": "412/503", **steps})

    def test_a_sheets_key_solves_its_boards(self):
        done = self.slidedb(
            "sample", "--shape", "2x3", "--distance", "9..14", "-n", 7, "--svg", "sheet.svg"
        )
        boards = list(self.boards_in("sheet.svg").values())
        self.assertEqual(boards, [GOAL, *done.stdout.split()])
        keys = [
            text.text.replace(" ", "")
            for text in self.texts("sheet.svg")
            if text.get("font-family") == "monospace"
        ]
        for board, key in zip(boards[1:], keys, strict=True):
            self.assertEqual((plain.play(board, key), len(key)), (GOAL, TRUTH[board]))

    def test_a_sheet_too_large_to_draw_is_refused_before_any_board(self):
        for request in (("-n", 100_000), ("-n", 1500, "--distance", "14..26", "--each")):
            done = self.slidedb("sample", *request, "--svg", "sheet.svg", status=1)
            self.assertEqual(done.stdout, "")
            self.assertIn("at most", done.stderr)


if __name__ == "__main__":
    unittest.main()
