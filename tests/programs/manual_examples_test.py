"""The examples in the README and the manual print what they show, and their links lead somewhere."""

import re
import sys
import unittest

from programs import BUILD, SOURCE, ProgramTest, posix_only

README = SOURCE / "README.md"
SQL = SOURCE / "docs/sql.md"
PAGES = [README, *sorted((SOURCE / "docs").rglob("*.md"))]
PROGRESS = r"(?m)^\w+: \d+%.*\n"
INTERACTIVE = ("slidedb serve", "curl ", "sqlite> ")  # the server's and extension's tests do these


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```$", page.read_text(), re.M | re.S)


def prose(page):
    """The page without its blocks of code, in which `#` starts no heading."""
    return re.sub(r"^```.*?^```$", "", page.read_text(), flags=re.M | re.S)


def anchors(page):
    """The anchors that GitHub gives the headings. A repeated one gets -1, -2 and so on."""
    found = set()
    for heading in re.findall(r"^#+ (.*)", prose(page), re.M):
        anchor = name = re.sub(r"[^\w -]", "", heading.strip().lower()).replace(" ", "-")
        repeats = 0
        while anchor in found:
            repeats += 1
            anchor = f"{name}-{repeats}"
        found.add(anchor)
    return found


class Examples(ProgramTest):
    def setUp(self):
        super().setUp()
        (self.home / "build").symlink_to(BUILD)
        self.env["PATH"] = f"{BUILD / 'bin'}:{self.env['PATH']}"

    @posix_only
    def test_each_transcript_is_what_the_programs_print(self):
        for page in PAGES:  # a block that follows a file's name and a colon is that file
            for name, text in re.findall(r"`(\w+\.\w+)`:\n\n```\w+\n(.*?)^```$", page.read_text(), re.M | re.S):
                (self.home / name).write_text(text)
        transcripts = [text for page in PAGES for text in blocks(page, "console")]
        transcripts = [text for text in transcripts if not any(word in text for word in INTERACTIVE)]
        self.assertGreater(len(transcripts), 5)
        for transcript in transcripts:
            for command, shown in re.findall(r"^\$ (.*)\n((?:(?!\$ ).*\n)*)", transcript, re.M):
                with self.subTest(command):
                    done = self.run_program("bash", "-c", command, status=None)
                    self.assertEqual(done.stdout + re.sub(PROGRESS, "", done.stderr), shown)

    @posix_only
    def test_the_python_that_reads_a_file_prints_its_comments(self):
        (code,) = blocks(SQL, "python")
        printed = self.run_program(sys.executable, "-c", code).stdout
        self.assertEqual(printed.splitlines(), re.findall(r"  # (.*)", code))

    def test_links_lead_to_files_and_headings(self):
        for page in PAGES:
            for link in re.findall(r"\]\((?!http)([^)]+)\)", prose(page)):
                with self.subTest(f"{page.name}: {link}"):
                    path, _, anchor = link.partition("#")
                    target = page.parent / path if path else page
                    self.assertTrue(target.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(target))


if __name__ == "__main__":
    unittest.main()
