"""`slidedb audit`. The expected figures come from a plain breadth-first search."""

import csv
import io
import json
import unittest
from xml.etree import ElementTree

from programs import ProgramTest, posix_only

FIGURES = {  # mean, exact on, too high on
    ("2x3", "manhattan"): (6.8333, 63, 0),
    ("2x3", "misplaced"): (4.1667, 18, 0),
    ("2x3", "digit-difference"): (11.6667, 30, 140),
    ("3x3", "manhattan"): (14, 2351, 0),
    ("3x3", "misplaced"): (7.1111, 79, 0),
    ("3x3", "digit-difference"): (26.6667, 10538, 133440),
}


class BuiltIn(ProgramTest):
    def test_figures_match_a_plain_search(self):
        for (shape, name), figures in FIGURES.items():
            (audit,) = self.records("audit", "--shape", shape, "--heuristic", name)
            found = (round(audit["mean"], 4), audit["exact"], audit["overestimates"])
            self.assertEqual(found, figures)
            sound = figures[2] == 0
            self.assertEqual((audit["admissible"], audit["consistent"]), (sound, sound))
            self.assertEqual(audit["counterexamples"] == [], sound)

    def test_the_stronger_heuristics_pass_and_beat_manhattan(self):
        for name in ("linear-conflict", "walking-distance", "combined"):
            (audit,) = self.records("audit", "--heuristic", name)
            self.assertEqual((audit["admissible"], audit["consistent"]), (True, True), name)
            self.assertGreater(audit["mean"], 14)

    def test_text_csv_and_chart_show_the_faults(self):
        options = ("audit", "--shape", "2x3", "--heuristic", "digit-difference")
        text = self.slidedb(*options, "--svg", "map.svg").stdout
        self.assertRegex(text, "admissible +no")
        self.assertIn("123/405 has estimate 10 but distance 1", text)
        labels = list(ElementTree.parse(self.home / "map.svg").getroot().itertext())
        for label in ("true distance (moves)", "estimate", "orange: too high"):
            self.assertIn(label, labels)
        rows = list(csv.DictReader(io.StringIO(self.slidedb(*options, "--format", "csv").stdout)))
        self.assertEqual(sum(int(row["overestimates"]) for row in rows), 140)
        self.assertEqual(rows[1]["mean"], "8")  # 123/405 gives 10, and 120/453 gives 6

    def test_several_are_compared_on_the_same_boards(self):
        options = ("audit", "--shape", "2x3", "--heuristic", "manhattan", "--heuristic", "misplaced")
        self.assertEqual([audit["exact"] for audit in self.records(*options)], [63, 18])
        self.assertRegex(self.slidedb(*options).stdout, r"manhattan .* 17.50%.*\nmisplaced .* 5.00%")
        audits = self.records(*options, "--estimates", "-", stdin="board,estimate\n412/503,5\n")
        self.assertEqual([audit["states"] for audit in audits], [1, 1, 1])

    def test_bad_requests_name_the_remedy(self):
        for options, phrase in [
            ((), "--heuristic"),
            (("--heuristic", "euclid"), "manhattan"),
            (("--heuristic", "manhattan", "--shape", "4x4"), "every state"),
        ]:
            self.assertIn(phrase, self.slidedb("audit", *options, status=2).stderr)


class OwnEstimates(ProgramTest):
    def audit(self, text):
        (audit,) = self.records("audit", "--estimates", "-", stdin=text)
        return audit

    def audit_of(self, estimate):
        states = self.records("export", "--shape", "2x3")
        return self.audit("\n".join(json.dumps({**s, "estimate": estimate(s)}) for s in states))

    def test_fractions_of_the_truth_are_admissible_and_consistent(self):
        audit = self.audit_of(lambda state: state["distance"] / 2)
        self.assertEqual((audit["states"], audit["exact"], audit["moves"]), (360, 1, 420))
        self.assertEqual((audit["admissible"], audit["consistent"]), (True, True))
        self.assertAlmostEqual(audit["mean"], 12.6222 / 2, places=4)

    def test_rounding_error_is_not_an_overestimate_but_a_thousandth_is(self):
        self.assertEqual(self.audit_of(lambda state: state["distance"] * 0.1 * 10)["exact"], 360)
        audit = self.audit_of(lambda state: state["distance"] + 0.001)
        self.assertEqual((audit["overestimates"], audit["consistent"]), (360, False))

    def test_an_admissible_heuristic_can_be_inconsistent(self):
        audit = self.audit_of(lambda state: 21 if state["board"] == "450/123" else 0)
        self.assertEqual((audit["admissible"], audit["consistent"]), (True, False))
        self.assertEqual([move["board"] for move in audit["inconsistencies"]], ["450/123"] * 2)

    def test_a_subset_can_refute_but_not_prove(self):
        text = "board,estimate\n412/503,5\n012534,14.5\n"
        audit = self.audit(text)
        self.assertEqual((audit["states"], audit["complete"]), (2, False))
        self.assertEqual((audit["admissible"], audit["consistent"]), (None, None))
        self.assertIn("cannot prove", self.slidedb("audit", "--estimates", "-", stdin=text).stdout)
        audit = self.audit(text.replace("14.5", "17"))
        self.assertIs(audit["admissible"], False)
        wrong = {"board": "012/534", "distance": 15, "estimate": 17}
        self.assertEqual(audit["counterexamples"], [wrong])

    def test_repeats_count_once_and_unsolvable_boards_are_passed_over(self):
        audit = self.audit("board,estimate\n412/503,5\n213/450,inf\n412503,5.0\n")
        self.assertEqual((audit["states"], audit["unsolvable"]), (1, 1))

    def test_reads_what_spreadsheets_and_scripts_write(self):
        for text in [
            "\ufeffEstimate;Board\r\n4,5;412/503\r\n",
            'id\tboard\testimate\n7\t"[[4, 1, 2], [5, 0, 3]]"\t4.5\n',
            '{"board": [[4, 1, 2], [5, 0, 3]], "estimate": 45e-1}\n',
            "board,estimate\n412/503,4.5\n".encode("utf-16"),
        ]:
            audit = self.audit(text)
            self.assertEqual((audit["mean"], audit["mean_distance"]), (4.5, 5), text)

    def test_a_bad_line_is_named(self):
        for text, phrase in [
            ("board,estimate\n412/503,5\n412/503,4\n", "line 3"),
            ("board,estimate\n412/503,5\n123/405,nan\n", "line 3"),
            ("board,estimate\n412/503,5\n123/405,\n", "line 3"),
            ("board,estimate\n412/503,5\n123/456/780,0\n", "line 3"),
            ("board,estimate\n412/553,5\n", "line 2"),
            ("board,guess\n412/503,5\n", "estimate"),
            ("board,estimate\n213/450,5\n", "--goal"),
            ("", "estimate"),
        ]:
            done = self.slidedb("audit", "--estimates", "-", stdin=text, status=2)
            self.assertIn(phrase, done.stderr, text)

    @posix_only
    def test_a_files_name_stays_text_in_the_chart(self):
        name = "<b>&.csv"
        (self.home / name).write_text("board,estimate\n412/503,1e300\n123/405,-7\n")
        self.slidedb("audit", "--estimates", name, "--svg", "map.svg")
        self.assertIn(name, "".join(ElementTree.parse(self.home / "map.svg").getroot().itertext()))


if __name__ == "__main__":
    unittest.main()
