"""Runs the benchmarks and prints each figure beside its baseline, as Markdown."""

import argparse
import json
import os
import sys
import tempfile
from pathlib import Path

from measure import BUILD, ROOT, cases, compare, duration, figure, output, peak_bytes, race, row, table

SLIDEDB = BUILD / "bin/slidedb"
BUILDER = BUILD / "bin/slidedb-build"
STATES_3X4 = 239_500_800
FIFTEEN_GOAL = "0123/4567/89AB/CDEF"
HARD = ["0C9D/FBAE/3725/4861", "--goal", "standard"]
TRANSPOSED = ["159D/26AE/37BF/48C0", "--goal", "standard"]


def build_command(shape, *options):
    return [BUILDER, shape, "-o", f"{shape}.db", "--force", "--quiet", *options]


def ensure(shape):
    if not Path(f"{shape}.db").exists():
        output(*build_command(shape))


def sample(shape, count, *options):
    text = output(SLIDEDB, "sample", "--shape", shape, "-n", count, "--seed", 1, *options)
    return [line.split()[0] for line in text.splitlines()]


def write_lines(name, lines):
    Path(name).write_text("".join(f"{line}\n" for line in lines))


def search(_):
    table("The search")
    found = cases("textbook|engine|copy")
    seconds = {name: case["seconds"] for name, case in found.items()}
    for shape in ("3x3", "2x5"):
        size = shape.replace("x", "/")
        ours, theirs = seconds[f"engine/{size}/1/0"], seconds[f"textbook/{size}"]
        compare(f"{shape}, 1 thread", ours, "queue and hash set", theirs)
    for shape in ("3x4", "2x6"):
        one, two = (seconds[f"engine/{shape.replace('x', '/')}/{n}/0"] for n in (1, 2))
        compare(f"{shape}, 2 threads", two, "1 thread", one)
    best = found["engine/3/4/1/0"]
    other = found["engine/3/4/1/1"]
    if other["label"] != best["label"]:
        compare(f"3x4, 1 thread, {best['label']}", best["seconds"], f"{other['label']} path", other["seconds"])
    (traffic,) = cases("traffic", rounds=1).values()
    ours = traffic["bytes"] / seconds["engine/3/4/2/0"] / 1e9
    copy = found["copy/2"]["bytes"] / seconds["copy/2"] / 1e9
    row("3x4 memory traffic, 2 threads", f"{figure(ours)} GB/s", f"memcpy: {figure(copy)} GB/s",
        f"{ours / copy:.0%}")


def building(_):
    table("Whole builds")
    ensure("3x3")
    Path("rows.csv").write_text(output("sqlite3", "-csv", "3x3.db", "SELECT * FROM states"))
    create = "CREATE TABLE s(board TEXT PRIMARY KEY, distance INTEGER, next_move TEXT) WITHOUT ROWID"
    shell = ["sqlite3", "import.db", create, ".import --csv rows.csv s"]
    ours, theirs = race(build_command("3x3"), shell,
                        before=lambda: Path("import.db").unlink(missing_ok=True))
    compare("3x3", ours, "`sqlite3 .import` of its rows", theirs)

    for shape in ("3x4", "4x4"):
        ensure(shape)
        copy = ["dd", f"if={shape}.db", "of=new.db", "bs=1M", "conv=fsync", "status=none"]
        ours, theirs = race([BUILDER, shape, "-o", "new.db"], copy,
                            before=lambda: Path("new.db").unlink(missing_ok=True))
        compare(shape, ours, "copying and syncing the file", theirs)
    row("4x4 file", f"{figure(os.path.getsize('4x4.db') / 1e6)} MB", "",
        f"{figure(peak_bytes(*build_command('4x4')) / 1e6)} MB of memory to build")
    for work, size in (("3x4 file", os.path.getsize("3x4.db")),
                       ("3x4 peak memory", peak_bytes(*build_command("3x4")))):
        row(work, f"{figure(size / 1e6)} MB", "", f"{figure(8 * size / STATES_3X4)} bits a state")


def queries(_):
    table("Queries")
    ensure("3x3")
    ensure("3x4")
    ours, theirs = race([SLIDEDB, "solve", "867/254/301"], ["sqlite3", "3x3.db", "select 1"],
                        rounds=300)
    compare("One 3x3 `solve`, start to exit", ours, "`sqlite3 FILE 'select 1'`", theirs)

    Path("all.txt").write_text(output("sqlite3", "3x3.db", "SELECT board FROM states"))
    solve_all = [SLIDEDB, "solve", "--db", "3x3.db", "-f", "all.txt"]
    text, records, theirs = race(solve_all, [*solve_all, "--format", "json"],
                                 ["sqlite3", "3x3.db", "SELECT * FROM states"])
    compare("`solve -f`, all 181,440 boards", text, "`sqlite3` printing the table", theirs)
    compare("The same as JSON", records, "the same", theirs)

    boards = sample("3x4", 1_000_000)
    write_lines("many.txt", boards)
    write_lines("few.txt", boards[:100_000])
    many, few = ([SLIDEDB, "solve", "--db", "3x4.db", "-f", f"{n}.txt"] for n in ("many", "few"))
    long, short = race(many, few, rounds=3)
    compare("`solve -f`, a million random 3x4 boards", long, "100,000 of them", short)
    row("Its peak memory", f"{figure(peak_bytes(*many) / 1e6)} MB",
        f"100,000 of them: {figure(peak_bytes(*few) / 1e6)} MB", "")

    scans = {"`audit` of `manhattan`": ["audit", "--db", "3x4.db", "--heuristic", "manhattan"],
             "`stats --paths`": ["stats", "--db", "3x4.db", "--paths"],
             "`verify`": ["verify", "3x4.db"]}
    *times, theirs = race(*([SLIDEDB, *scan] for scan in scans.values()), build_command("3x4"), rounds=3)
    for work, ours in zip(scans, times):
        compare(f"{work} on 3x4", ours, "building 3x4", theirs)


def methods(_):
    table("Methods, on 100 random 3x3 boards", "Method", "A board", "Nodes a board", "Against lookup")
    ensure("3x3")
    write_lines("eight.txt", ["123/456/780", *sample("3x3", 100)])
    found = cases("solve/(lookup|bfs|astar|idastar)", rounds=3)
    lookup = found["solve/lookup"]
    for name in ("lookup", "bfs", "astar_manhattan", "astar", "idastar_manhattan", "idastar"):
        case = found[f"solve/{name}"]
        if case["moves"] != lookup["moves"]:
            sys.exit(f"{name} disagrees with the lookup")
        row(name.replace("_", ", "), duration(case["seconds"] / case["boards"]),
            figure(case["nodes"] / case["boards"]), f"{figure(case['seconds'] / lookup['seconds'])}×")


def fifteen(options):
    table("The 15-puzzle")
    output(*build_command("4x4", "--goal", "blank-first"))
    source = options.fifteen_boards or "random.txt"
    write_lines("random.txt", sample("4x4", 100, "--goal", "blank-first"))
    solve = [SLIDEDB, "solve", "--db", "4x4.db"]
    answers = list(map(json.loads, output(*solve, "-f", source, "--format", "json").splitlines()))
    boards = [answer["board"] for answer in sorted(answers, key=lambda answer: answer["nodes"])]
    write_lines("fifteen.txt", [FIFTEEN_GOAL, *boards])
    write_lines("easy.txt", [FIFTEEN_GOAL, *boards[:20]])
    found = {**cases("solve/(fifteen|easy_patterns)"), **cases("solve/easy_manhattan", rounds=1)}
    whole = found["solve/fifteen"]
    work = f"{len(boards)} boards, 1 thread"
    row(f"{work}, tables in memory", duration(whole["seconds"]), "",
        f"{whole['moves']:,.0f} moves, {whole['nodes']:,.0f} nodes")
    compare(f"{work}, start to exit", *race([*solve, "-f", source, "--threads", 1]), "tables in memory",
            whole["seconds"])
    compare("The 20 easiest, tables in memory", found["solve/easy_patterns"]["seconds"],
            "IDA* with `manhattan`", found["solve/easy_manhattan"]["seconds"])
    for name, board in (("The median board", [boards[len(boards) // 2]]), ("An 80-move board", HARD),
                        ("The transposed goal, 72 moves", TRANSPOSED)):
        two, one = race([*solve, *board, "--threads", 2], [*solve, *board, "--threads", 1])
        compare(f"{name}, start to exit, 2 threads", two, "1 thread", one)


def server(_):
    print(f"\n### The server\n\n```text\n{output(sys.executable, ROOT / 'bench/serve_load.py')}```")


def twentyfour(_):
    print(output(sys.executable, ROOT / "bench/twentyfour.py"), end="")


def multi_tile(_):
    print(output(sys.executable, ROOT / "bench/multi_tile.py"), end="")


def variant_tables(_):
    print(output(sys.executable, ROOT / "bench/variant_tables.py"), end="")


def analyses(_):
    print(output(sys.executable, ROOT / "bench/analyses.py"), end="")


def beyond(_):
    print(output(sys.executable, ROOT / "bench/beyond.py"), end="")


def quick(_):
    print(f"\n### Quick solutions\n\n{output(sys.executable, ROOT / 'bench/quick.py')}", end="")


def python(_):
    output(ROOT / "scripts/setup", "python")
    output(sys.executable, "-m", "venv", "venv")
    output("venv/bin/pip", "install", ROOT, "sliding-puzzles==0.9.3")
    output("venv/bin/pip", "install", "--no-deps", "slidingpuzzle==0.1.5")  # it pins an old numpy
    print(output("venv/bin/python", "-B", ROOT / "bench/python_calls.py"), end="")


def main():
    sections = {each.__name__: each for each in (search, building, queries, methods, fifteen, analyses, twentyfour, multi_tile, variant_tables, beyond, quick, server, python)}
    parser = argparse.ArgumentParser(prog="scripts/bench", description=__doc__)
    parser.add_argument("--only", nargs="+", choices=sections, default=sections)
    parser.add_argument("--fifteen-boards", metavar="FILE", type=os.path.abspath,
                        help="4x4 boards for the goal blank-first (default: 100 random ones)")
    options = parser.parse_args()
    if "CMAKE_BUILD_TYPE:STRING=Release" not in (BUILD / "CMakeCache.txt").read_text():
        sys.exit(f"{BUILD} is not a Release build; run scripts/bench")
    with tempfile.TemporaryDirectory(dir=BUILD) as folder:  # /tmp may be memory, not a disk
        os.chdir(folder)
        os.environ.update(XDG_DATA_HOME=folder, SLIDEDB_PATH="")  # none of the user's databases
        for name in options.only:
            sections[name](options)


if __name__ == "__main__":
    main()
