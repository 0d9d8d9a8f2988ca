"""Every test runs in an empty folder, which is also the only place for databases."""

import json
import subprocess
import sys
from pathlib import Path

import pytest

import slidedb


def pytest_runtest_setup(item):
    if item.get_closest_marker("posix") and sys.platform == "win32":
        pytest.skip("it needs a POSIX system")


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path))
    monkeypatch.setenv("LOCALAPPDATA", str(tmp_path))
    monkeypatch.delenv("SLIDEDB_PATH", raising=False)
    slidedb._solvers.look_again()
    return tmp_path


@pytest.fixture
def cli():
    """Runs the program, and gives its text or, for `json`, its objects."""

    def run(*words, format="json"):
        program = Path(slidedb.__file__).parent / "bin/slidedb"
        command = [program, *map(str, words), "--format", format]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        assert done.stdout, done.stderr
        if format != "json":
            return done.stdout
        return [json.loads(line) for line in done.stdout.splitlines()]

    return run


@pytest.fixture
def python():
    """Runs code in a new interpreter."""

    def run(code):
        command = [sys.executable, "-c", code]
        return subprocess.run(command, capture_output=True, text=True, check=False, timeout=120)

    return run
