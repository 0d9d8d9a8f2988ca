"""Starts the programs that the package holds. It stands outside, to spare them importing numpy."""

import os
import signal
import sys


def _become(name: str) -> None:
    program = os.path.join(os.path.dirname(__file__), "slidedb", "bin", name)
    if sys.platform == "win32":  # where a process cannot become another
        import subprocess

        signal.signal(signal.SIGINT, lambda *_: None)  # the program hears Ctrl-C itself
        sys.exit(subprocess.call([f"{program}.exe", *sys.argv[1:]]))
    # Python ignores these, and a program would inherit that.
    for number in (signal.SIGPIPE, signal.SIGXFSZ):
        signal.signal(number, signal.SIG_DFL)
    os.execv(program, [program, *sys.argv[1:]])


def slidedb() -> None:
    _become("slidedb")


def slidedb_build() -> None:
    _become("slidedb-build")
