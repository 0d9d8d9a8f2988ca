"""Times the installed Python package against the command line, sqlite3 and two peers from PyPI.

`scripts/bench --only python` installs them and runs this.
"""

import argparse
import importlib
import os
import sqlite3
import statistics
import subprocess
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

import gymnasium
import numpy as np
from measure import compare, table

import slidedb

PACKAGE = Path(slidedb.__file__).parent
# Boards 79, 12, 42, 55 and 97, which took the fewest nodes in R. Korf, "Depth-First
# Iterative-Deepening", Artificial Intelligence 27, 1985. Their goal is blank-first.
KORF = {
    "0197BD53EC4286AF": 42,
    "E19648C57230ABDF": 45,
    "45729ECD036B81FA": 42,
    "D8E39107F54AC26B": 41,
    "9E578F12A4D6C0B3": 44,
}


def race(*runners: Callable[[], object], rounds: int) -> list[float]:
    """Each one's median seconds. They take turns."""
    samples: list[list[float]] = [[] for _ in runners]
    for _ in range(rounds):
        for runner, seconds in zip(runners, samples, strict=True):
            start = time.perf_counter()
            runner()
            seconds.append(time.perf_counter() - start)
    return [statistics.median(seconds) for seconds in samples]


def million() -> None:
    """Both open the file anew each time, and the program starts without Python's help."""
    database = slidedb.build((3, 4), "3x4.db").path
    boards = slidedb.sample((3, 4), n=1_000_000, seed=1)
    Path("boards.txt").write_text("\n".join(slidedb.texts(boards)))
    command = [str(PACKAGE / "bin/slidedb"), "distance", "-f", "boards.txt", "--db", database]
    printed = np.array(subprocess.check_output(command).split(), dtype=int)
    assert np.array_equal(slidedb.distances(boards, db=database), printed)
    ours, mask, theirs = race(
        lambda: slidedb.distances(boards, db=database),
        lambda: slidedb.optimal_moves(boards, db=database),
        lambda: subprocess.run(command, stdout=subprocess.DEVNULL, check=True),
        rounds=5,
    )
    compare("`distances` on a million 3x4 boards", ours, "`slidedb distance -f`", theirs)
    compare("`optimal_moves` on them", mask, "the same", theirs)


def single() -> None:
    boards = slidedb.sample((3, 3), n=10_000, seed=1)
    keys = [text.replace("/", "") for text in slidedb.texts(boards)]
    lists = boards.tolist()
    address = (PACKAGE / "share/slidedb/3x3.db").as_uri()
    usual, unlocked = (
        sqlite3.connect(f"{address}?{option}", uri=True) for option in ("mode=ro", "immutable=1")
    )
    query = "SELECT distance FROM states WHERE board = ?"

    def by_sql(file: sqlite3.Connection) -> list[int]:
        return [file.execute(query, (key,)).fetchone()[0] for key in keys]

    assert [slidedb.distance(key) for key in keys] == by_sql(usual)
    times = race(
        lambda: [slidedb.distance(key) for key in keys],
        lambda: [slidedb.distance(rows) for rows in lists],
        lambda: by_sql(usual),
        lambda: by_sql(unlocked),
        rounds=9,
    )
    of_text, of_lists, query_time, unlocked_time = (seconds / len(keys) for seconds in times)
    compare("One 3x3 `distance`, of a string", of_text, "a query through `sqlite3`", query_time)
    compare("The same", of_text, "with `immutable=1`, so no file locks", unlocked_time)
    compare("The same, of lists", of_lists, "a query through `sqlite3`", query_time)


def against_slidingpuzzle(work: str, boards: list[list[list[int]]]) -> None:
    """Its default is A* with linear conflicts. That is slow, so it runs once."""
    peer = importlib.import_module("slidingpuzzle")
    lengths = [slidedb.solve(board).distance for board in boards]
    (ours,) = race(lambda: [slidedb.solve(board) for board in boards], rounds=9)
    start = time.perf_counter()
    found = [len(peer.search(peer.from_rows(*board)).solution) for board in boards]
    theirs = time.perf_counter() - start
    assert found == lengths
    compare(work, ours, "`slidingpuzzle`", theirs)


def eights() -> None:
    boards = slidedb.sample((3, 3), n=100, seed=1)
    against_slidingpuzzle("`solve` on 100 random 3x3 boards", boards.tolist())


def fifteens() -> None:
    slidedb.build((4, 4))
    # Turned half round and renumbered, they are as far from the one goal that the peer knows.
    boards = (16 - np.array([slidedb.Board(board) for board in KORF])[:, ::-1, ::-1]) % 16
    assert slidedb.distances(boards).tolist() == list(KORF.values())
    against_slidingpuzzle("The 5 easiest of Korf's 4x4, tables ready", boards.tolist())


def dataset() -> None:
    slidedb.build((4, 4), force=True)
    made: list[slidedb.Dataset] = []
    (ours,) = race(lambda: made.append(slidedb.dataset((4, 4), distance=(1, 60), seed=1)), rounds=1)
    (theirs,) = race(lambda: slidedb.optimal_moves(made[0].boards), rounds=1)
    compare(f"`dataset`, {len(made[0]):,} boards of 4x4", ours, "labelling them alone", theirs)


def environment() -> None:
    """Random steps on 3x3. The peer's `info` has no distances."""
    peer = importlib.import_module("sliding_puzzles").make(w=3, variation="raw", seed=1)
    name, count = "slidedb.gym:Puzzle-v0", 4096
    one: gymnasium.Env[object, object] = gymnasium.make(name, shape=(3, 3))
    many = gymnasium.make_vec(name, num_envs=count, shape=(3, 3))
    actions = np.random.default_rng(1).integers(4, size=count)

    def walk(env: gymnasium.Env[object, object]) -> None:
        env.reset()
        for action in actions:
            if any(env.step(action)[2:4]):
                env.reset()

    many.reset(seed=1)
    times = race(lambda: walk(one), lambda: many.step(actions), lambda: walk(peer), rounds=7)
    for form, ours in zip(("one board", "the vector form"), times, strict=False):
        compare(f"{count:,} steps, {form}", ours, "`sliding-puzzles`", times[2])


def main() -> None:
    parts = {
        part.__name__: part for part in (million, single, eights, fifteens, dataset, environment)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=parts, default=parts)
    chosen = parser.parse_args().only
    table("Python")
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.update(XDG_DATA_HOME=folder, SLIDEDB_PATH="")  # none of the user's databases
        for name in chosen:
            parts[name]()


if __name__ == "__main__":
    main()
