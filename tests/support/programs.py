"""Runs the built programs as a user would, each test in a home folder of its own."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("SLIDEDB_BUILD", SOURCE / "build"))
SLIDEDB = str(BUILD / "bin" / "slidedb")
SLIDEDB_BUILD = str(BUILD / "bin" / "slidedb-build")
BUNDLED = BUILD / "share" / "slidedb"  # holds 2x3.db and 3x3.db
posix_only = unittest.skipUnless(os.name == "posix", "it needs a POSIX system or its tools")


class ProgramTest(unittest.TestCase):
    """`self.home` is both the home folder and the working folder of every program run."""

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="slidedb-test-")
        self.addCleanup(folder.cleanup)
        self.home = Path(folder.name)
        dropped = ("XDG_DATA_HOME", "SLIDEDB_PATH", "NO_COLOR")
        self.env = {name: value for name, value in os.environ.items() if name not in dropped}
        self.env["HOME"] = str(self.home)
        self.env["LOCALAPPDATA"] = str(self.home / ".local/share")  # Windows' data folder

    def run_program(self, *command, status=0, stdin="", env=None, **options):
        """Returns the finished process, after checking its exit status (unless that is None)."""
        done = subprocess.run(
            [str(word) for word in command],
            input=stdin if isinstance(stdin, bytes) else stdin.encode(),
            capture_output=True,
            cwd=self.home,
            env={**self.env, **(env or {})},
            timeout=300,
            **options,
        )
        done.stdout = done.stdout.decode()
        done.stderr = done.stderr.decode(errors="replace")
        if status is not None:
            self.assertEqual(done.returncode, status, f"{command}\n{done.stderr}")
        return done

    def slidedb(self, *arguments, **options):
        return self.run_program(SLIDEDB, *arguments, **options)

    def build(self, *arguments, **options):
        return self.run_program(SLIDEDB_BUILD, *arguments, **options)

    def records(self, *arguments, **options):
        """The objects that `slidedb ... --format json` prints."""
        done = self.slidedb(*arguments, "--format", "json", **options)
        return [json.loads(line) for line in done.stdout.splitlines()]


class PipeTest(ProgramTest):
    """Talks with `slidedb` while it runs."""

    def start(self, *arguments, **streams):
        pipes = {name: subprocess.PIPE for name in ("stdin", "stdout", "stderr")} | streams
        command = [SLIDEDB, *arguments]
        process = subprocess.Popen(command, env=self.env, cwd=self.home, bufsize=0, **pipes)
        self.enterContext(process)
        self.addCleanup(process.kill)
        return process
