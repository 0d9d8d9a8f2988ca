"""Every example in any --help must work as it is written."""

import re
import subprocess
import tempfile
import unittest

from programs import BUILD, SLIDEDB, SLIDEDB_BUILD, ProgramTest, posix_only


class Help(ProgramTest):
    def invocations(self):
        listing = self.slidedb("--help").stdout.partition("Commands:\n")[2].partition("\n\n")[0]
        names = re.findall(r"^  (\w+)", listing, re.MULTILINE)
        self.assertIn("solve", names)
        return [[SLIDEDB, name] for name in names] + [[SLIDEDB_BUILD]]

    def run_example(self, example, folder):
        env = {**self.env, "HOME": folder, "PATH": f"{BUILD / 'bin'}:{self.env['PATH']}"}
        command = ["bash", "-o", "pipefail", "-c", example]
        done = subprocess.run(
            command, cwd=folder, env=env, input=b"", capture_output=True, timeout=300
        )
        self.assertEqual(done.returncode, 0, done.stderr)

    @posix_only
    def test_every_command_has_examples_that_work(self):
        for invocation in self.invocations():
            text = self.run_program(*invocation, "--help").stdout
            examples = re.findall(r"^  \$ (.*)", text, re.MULTILINE)
            self.assertTrue(examples, f"{invocation} has no example")
            with tempfile.TemporaryDirectory(dir=self.home) as folder:
                for example in examples:
                    with self.subTest(example):
                        self.run_example(example, folder)

    def test_both_programs_give_their_version(self):
        self.assertRegex(self.slidedb("--version").stdout, r"^slidedb \d+\.\d+\.\d+\n$")
        self.assertRegex(self.build("--version").stdout, r"^slidedb-build \d+\.\d+\.\d+\n$")

    def test_a_missing_or_unknown_command_is_bad_usage(self):
        self.assertIn("Commands:", self.slidedb(status=2).stderr)
        self.assertIn("solve, distance", self.slidedb("412/503", status=2).stderr)


if __name__ == "__main__":
    unittest.main()
