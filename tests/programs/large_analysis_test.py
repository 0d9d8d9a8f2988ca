"""Analyses of 3x4, and the examples and pictures of the manual."""

import os
import re
import unittest
from pathlib import Path
from xml.etree import ElementTree

from programs import BUILD, SOURCE, ProgramTest, posix_only

DOCS = SOURCE / "docs"


class TwelveCells(ProgramTest):
    def setUp(self):
        super().setUp()
        self.build("3x4")

    def test_samples_have_their_distance_however_they_are_found(self):
        for distance in (1, 18, 35, 49, 53):  # listed, searched for, drawn, scanned, listed
            request = ("sample", "--shape", "4x3", "--distance", distance, "-n", 2, "--seed", 3)
            boards = self.slidedb(*request).stdout
            self.assertEqual(len(set(boards.split())), 2)
            self.assertEqual(self.slidedb(*request, "--threads", 3).stdout, boards)
            solved = self.slidedb("distance", "-f", "-", stdin=boards).stdout
            self.assertEqual(solved.split(), [str(distance)] * 2)

    def test_the_18_hardest_boards_are_exported(self):
        (found,) = self.records("stats", "--shape", "3x4")
        exported = self.records("export", "--shape", "3x4", "--distance", 53)
        self.assertEqual(len(exported), 18)
        self.assertEqual(sorted(state["board"] for state in exported), found["hardest"])

    @posix_only
    def test_paths_are_refused_when_memory_will_not_do(self):
        import resource

        def limit():
            resource.setrlimit(resource.RLIMIT_AS, (400_000_000, 400_000_000))

        done = self.slidedb("stats", "--shape", "3x4", "--paths", status=1, preexec_fn=limit)
        self.assertRegex(done.stderr, "needs 5.* MB of memory, but .* is free")


class Manual(ProgramTest):
    def audit_in(self, page):
        """Runs the page's example that goes from `export` through Python to `audit`."""
        (script,) = re.findall(r"```sh\n(slidedb export .*?)```", (DOCS / page).read_text(), re.S)
        path = f"{BUILD / 'bin'}{os.pathsep}{os.environ['PATH']}"
        return self.run_program("sh", "-ec", script, env={"PATH": path}).stdout

    @posix_only
    def test_linear_conflict_counted_in_pairs_fails(self):
        report = self.audit_in("worked-analyses.md")
        self.assertRegex(report, "too high on +7 states")
        self.assertIn("870/654/321 has estimate 28 but distance 26", report)

    @posix_only
    def test_the_script_redraws_each_picture_with_the_same_labels(self):
        self.run_program(SOURCE / "scripts" / "draw-figures", BUILD, self.home / "images")
        shown = re.findall(r"\((images/.*?\.svg)\)", "".join(map(Path.read_text, DOCS.glob("*.md"))))
        self.assertEqual(len(shown), len(list((self.home / "images").iterdir())))
        for picture in shown:
            kept, drawn = (ElementTree.parse(top / picture).getroot() for top in (DOCS, self.home))
            self.assertEqual(list(kept.itertext()), list(drawn.itertext()), picture)


if __name__ == "__main__":
    unittest.main()
