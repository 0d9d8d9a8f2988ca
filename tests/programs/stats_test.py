"""`slidedb stats`, `sample` and `export`, against published figures.

The 3x3 mean and solution counts are A. Reinefeld's ("Complete Solution of the Eight-Puzzle", 1993),
and the distributions are OEIS A089473 and its relatives.
"""

import csv
import io
import math
import re
import statistics
import unittest
from xml.etree import ElementTree

from programs import BUNDLED, SLIDEDB, ProgramTest, posix_only

LAYERS_2X3 = [1, 2, 3, 5, 6, 7, 10, 12, 12, 16, 23, 25, 28, 39, 44, 40, 29, 21, 18, 12, 6, 1]
SVG = "{http://www.w3.org/2000/svg}"


def rows_of(done):
    return list(csv.DictReader(io.StringIO(done.stdout)))


class Stats(ProgramTest):
    def test_figures_of_2x3_in_both_storages(self):
        self.build("2x3", "--storage", "packed", "-o", "packed.db")
        files = ("--db", BUNDLED / "2x3.db", "--db", "packed.db")
        rows, packed = self.records("stats", "--paths", *files)
        self.assertEqual(rows, packed)
        distances = [distance for distance, count in enumerate(LAYERS_2X3) for _ in range(count)]
        self.assertAlmostEqual(rows["mean"], 12.6222, places=4)
        self.assertAlmostEqual(rows["stddev"], statistics.pstdev(distances))
        expected = {
            "shape": "2x3", "goal": "123/450", "states": 360, "arrangements": 720,
            "max_distance": 21, "median": 13, "distribution": LAYERS_2X3, "hardest": ["450/123"],
            "optimal_solutions": 488, "most_solutions": 6, "dead_ends": 47,
        }  # fmt: skip
        self.assertEqual({key: rows[key] for key in expected}, expected)

    def test_figures_of_3x3(self):
        (found,) = self.records("stats", "--paths", "--by", "blank")
        self.assertAlmostEqual(found["mean"], 21.9724, places=4)
        expected = {
            "median": 22, "hardest": ["647/850/321", "867/254/301"],
            "optimal_solutions": 500880, "most_solutions": 64, "dead_ends": 25077,
        }  # fmt: skip
        self.assertEqual({key: found[key] for key in expected}, expected)
        self.assertEqual([sum(cell) for cell in found["by_blank"]], [20160] * 9)
        self.assertEqual([sum(layer) for layer in zip(*found["by_blank"])], found["distribution"])

    def test_text_and_csv_give_share_and_growth(self):
        text = self.slidedb("stats", "--shape", "2x3", "--paths", "--by", "blank").stdout
        self.assertRegex(text, r"\n +14 +44 +64\.72% +1\.128 +█+\n")
        for figure in ("12.6222", "450/123", "488", "cell 5"):
            self.assertIn(figure, text)
        rows = rows_of(self.slidedb("stats", "--shape", "2x3", "--paths", "--format", "csv"))
        self.assertEqual(list(rows[0].items())[-2:], [("share", str(1 / 360)), ("metric", "stm")])
        self.assertEqual([int(row["states"]) for row in rows], LAYERS_2X3)
        self.assertEqual(sum(int(row["dead_ends"]) for row in rows), 47)
        self.assertEqual((rows[1]["growth"], rows[-1]["cumulative_share"]), ("2", "1"))

    def bar_heights(self, *options):
        """For each panel of the chart."""
        self.slidedb("stats", "--svg", "chart.svg", *options)
        chart = ElementTree.parse(self.home / "chart.svg")
        labels = [text.text for text in chart.iter(SVG + "text")]
        self.assertIn("distance (moves)", labels)
        self.assertIn("states (log scale)" if "--log" in options else "states", labels)
        panels = [path.get("d") for path in chart.iter(SVG + "path") if path.get("fill")]
        bar = re.compile(r" ([\d.]+)H[\d.]+V([\d.]+)")
        return [[float(foot) - float(top) for foot, top in bar.findall(d)] for d in panels]

    def test_the_charts_bars_are_to_scale(self):
        small, large = self.bar_heights("--db", BUNDLED / "2x3.db", "--db", BUNDLED / "3x3.db")
        self.assertEqual((len(small), len(large)), (22, 32))
        (logs,) = self.bar_heights("--shape", "2x3", "--log")
        for count, plain, log in zip(LAYERS_2X3, small, logs):
            self.assertAlmostEqual(plain / max(small), count / 44, places=2)
            self.assertAlmostEqual((log - logs[0]) / (max(logs) - logs[0]), math.log(count, 44), 2)

    def test_a_chart_never_replaces_another_kind_of_file(self):
        (self.home / "notes").write_text("keep me")
        self.assertIn("not a picture", self.slidedb("stats", "--svg", "notes", status=2).stderr)
        self.assertEqual((self.home / "notes").read_text(), "keep me")
        self.assertIn("no folder", self.slidedb("stats", "--svg", "a/b.svg", status=1).stderr)

    def test_a_missing_database_names_the_build_command(self):
        done = self.slidedb("stats", "--shape", "2x7", status=1)
        self.assertIn("slidedb-build 2x7", done.stderr)


def shuffled_boards(cells, seed):
    """Every arrangement in the order that docs/sampling.md specifies."""

    def mix(bits):
        bits = (bits ^ bits >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        bits = (bits ^ bits >> 27) * 0x94D049BB133111EB % 2**64
        return bits ^ bits >> 31

    keys = [mix((seed + turn * 0x9E3779B97F4A7C15) % 2**64) for turn in range(1, 9)]
    half = 2 ** max(6, (math.factorial(cells).bit_length() + 1) // 2)
    for position in range(half * half):
        high, low = divmod(position, half)
        for key in keys:
            high, low = low, high ^ mix(low ^ key) % half
        index, unused, tiles = high * half + low, list(range(cells)), []
        while unused:
            index, digit = divmod(index, len(unused))
            tiles.append(unused.pop(digit))
        if index == 0:
            yield tiles


class Sample(ProgramTest):
    def test_a_seed_gives_the_boards_that_the_manual_specifies(self):
        expected = []
        for tiles in shuffled_boards(16, 2**64 - 1):
            inversions = sum(a > b > 0 for i, a in enumerate(tiles) for b in tiles[i:])
            if (inversions + tiles.index(0) // 4) % 2 == 1:
                expected.append("".join(f"{tile:X}" for tile in tiles))
            if len(expected) == 20:
                break
        done = self.slidedb("sample", "--shape", "4x4", "-n", 20, "--seed", 2**64 - 1)
        self.assertEqual(done.stdout.replace("/", "").split(), expected)

    def test_without_a_seed_the_boards_differ(self):
        draws = {self.slidedb("sample", "--shape", "4x4").stdout for _ in range(2)}
        self.assertEqual(len(draws), 2)

    def test_boards_have_the_distances_asked_for(self):
        options = ("--goal", "blank-first")
        drawn = self.slidedb("sample", "-n", 40, "--distance", "9..12", "--format", "csv", *options)
        solved = self.slidedb("distance", "-f", "-", *options, stdin=drawn.stdout).stdout.split()
        self.assertEqual([row["distance"] for row in rows_of(drawn)], solved)
        self.assertLessEqual(set(solved), {"9", "10", "11", "12"})
        self.assertEqual(len({row["board"] for row in rows_of(drawn)}), 40)

    def test_bad_requests_say_what_is_wrong(self):
        for options, phrase in [
            (("--distance", "31", "-n", "3"), "only 2 boards"),
            (("--distance", "32.."), "0 to 31"),
            (("-n", "181441"), "181440"),
            (("--distance", "9..3"), "18..22"),
            (("--distance", "3-9"), "18..22"),
            (("--seed", "-1"), "whole number"),
        ]:
            done = self.slidedb("sample", *options, status=2)
            self.assertEqual(done.stdout, "")
            self.assertIn(phrase, done.stderr)


class PatternDatabases(ProgramTest):
    def setUp(self):
        super().setUp()
        self.build("2x5", "--patterns", "1,2,6,7/3,4,5,8,9", "-o", "patterns.db")
        self.db = ("--db", "patterns.db")

    def test_stats_describes_each_table(self):
        (found,) = self.records("stats", *self.db, "--svg", "tables.svg")
        tiles = [table["tiles"] for table in found["patterns"]]
        self.assertEqual(tiles, [[1, 2, 6, 7], [3, 4, 5, 8, 9]])
        for table in found["patterns"]:
            self.assertEqual(sum(table["distribution"]), table["entries"])
            self.assertGreaterEqual(table["entries"], math.perm(10, len(table["tiles"])))
        self.assertIn("tiles 3 4 5 8 9", self.slidedb("stats", *self.db).stdout)
        self.assertIn("tiles 1 2 6 7", (self.home / "tables.svg").read_text())

    def test_biased_samples_are_proved_and_marked(self):
        self.build("2x5", "--storage", "packed", "-o", "complete.db")
        for least, most in [(3, 3), (30, 30), (33, 38), (46, 46)]:
            request = ("-n", 5, "--seed", 1, "--distance", f"{least}..{most}", "--format", "csv")
            drawn = self.slidedb("sample", *self.db, *request, "--no-uniform")
            self.assertEqual({row["uniform"] for row in rows_of(drawn)}, {"false"})
            truth = self.records("distance", "-f", "-", "--db", "complete.db", stdin=drawn.stdout)
            claimed = {row["board"]: int(row["distance"]) for row in rows_of(drawn)}
            self.assertEqual(claimed, {board["board"]: board["distance"] for board in truth})
            self.assertEqual([least <= d <= most for d in claimed.values()], [True] * 5)

    def test_a_distance_that_no_board_has_ends_with_an_error(self):
        done = self.slidedb("sample", *self.db, "--distance", 56, "--time-limit", 0.1, status=1)
        self.assertIn("time limit", done.stderr)
        done = self.slidedb("sample", *self.db, "--distance", 1, "-n", 3, status=2)
        self.assertIn("only 2 boards", done.stderr)

    def test_commands_that_need_every_state_say_so(self):
        commands = ("export", "audit --heuristic manhattan", "stats --paths", "stats --by blank")
        for command in commands:
            done = self.slidedb(*command.split(), *self.db, status=2)
            self.assertIn("needs every state", done.stderr)


class Export(ProgramTest):
    def test_rows_agree_with_solve_in_every_notation(self):
        for notation in ("blank", "tile", "number"):
            options = ("--shape", "3x2", "--notation", notation)
            exported = self.slidedb("export", *options)
            rows, objects = rows_of(exported), self.records("export", *options)
            solved = self.records("solve", "-f", "-", *options, stdin=exported.stdout)
            self.assertEqual(len({row["board"] for row in rows}), 360)
            for row, state, answer in zip(rows, objects, solved, strict=True):
                moves = answer["tiles" if notation == "number" else "moves"]
                expected = {key: answer[key] for key in ("board", "distance")}
                self.assertEqual(state, {**expected, "next_move": moves[0] if moves else None, "metric": "stm"})
                self.assertEqual(row, {k: "" if v is None else str(v) for k, v in state.items()})

    def test_distance_keeps_those_rows_alone(self):
        rows = rows_of(self.slidedb("export", "--distance", "30.."))
        self.assertEqual(sorted(row["distance"] for row in rows), ["30"] * 221 + ["31"] * 2)

    @posix_only
    def test_a_reader_that_leaves_ends_it_quietly(self):
        done = self.run_program("sh", "-c", '"$0" export | head -1', SLIDEDB)
        self.assertEqual((done.stdout, done.stderr), ("board,distance,next_move,metric\n", ""))

    def test_pandas_keeps_leading_zeros(self):
        import pandas

        as_csv = io.StringIO(self.slidedb("export", "--shape", "2x3").stdout)
        as_json = io.StringIO(self.slidedb("export", "--shape", "2x3", "--format", "json").stdout)
        for states in (pandas.read_csv(as_csv), pandas.read_json(as_json, lines=True)):
            states.index = states.board.str.replace("/", "")
            self.assertEqual(list(states.loc["012534"]), ["012/534", 15, "R", "stm"])


if __name__ == "__main__":
    unittest.main()
