"""Times programs and Google Benchmark cases, and prints rows of a Markdown table."""

import json
import os
import statistics
import subprocess
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
BUILD = Path(os.environ.get("SLIDEDB_BUILD", ROOT / "build"))


def output(*command, **options):
    words = [str(word) for word in command]
    return subprocess.run(words, check=True, capture_output=True, text=True, **options).stdout


def race(*commands, rounds=7, before=lambda: None):
    """Each command's median seconds from start to exit. They take turns, so that a slow spell of
    the machine falls on all alike."""
    samples = [[] for _ in commands]
    for _ in range(rounds):
        for command, seconds in zip(commands, samples):
            before()
            start = time.perf_counter()
            subprocess.run(list(map(str, command)), check=True, stdout=subprocess.DEVNULL,
                           stderr=subprocess.DEVNULL)
            seconds.append(time.perf_counter() - start)
    return [statistics.median(seconds) for seconds in samples]


def peak_bytes(*command):
    output("/usr/bin/time", "--format=%M", "--output=peak.txt", *command)
    return 1024 * int(Path("peak.txt").read_text())


def cases(pattern, rounds=5):
    """The median run of each matching case, by name: its `seconds` and its counters."""
    text = output(
        BUILD / "bench/slidedb_bench",
        f"--benchmark_filter={pattern}",
        f"--benchmark_repetitions={rounds}",
        "--benchmark_enable_random_interleaving=true",
        # Several iterations, as a virtual machine can be slow to give out memory the first time.
        "--benchmark_min_time=0.5",
        "--benchmark_format=json",
        env={**os.environ, "SLIDEDB_BENCH_DATA": os.getcwd()},
    )
    found = {}
    for run in json.loads(text)["benchmarks"]:
        if run.get("error_occurred"):
            raise RuntimeError(f"{run['name']}: {run['error_message']}")
        if rounds == 1 or run.get("aggregate_name") == "median":
            name = run["run_name"].removesuffix("/real_time")
            found[name] = {**run, "seconds": run["real_time"] / 1e9}
    return found


def figure(value):
    """Three significant digits."""
    return f"{float(f'{value:.3g}'):,g}" if value < 1e5 else f"{float(f'{value:.3g}'):,.0f}"


def duration(seconds):
    unit, scale = ("s", 1) if seconds >= 1 else ("ms", 1e3) if seconds >= 1e-3 else ("µs", 1e6)
    return f"{figure(seconds * scale)} {unit}"


def row(*cells):
    print("|", " | ".join(cells), "|", flush=True)


def table(title, *columns):
    print(f"\n### {title}\n")
    columns = columns or ("Work", "slidedb", "Baseline", "Ratio")
    row(*columns)
    row(*["---"] * len(columns))


def compare(work, ours, baseline, theirs):
    ratio = theirs / ours
    verdict = f"{figure(ratio)}× as fast" if ratio >= 1 else f"{figure(1 / ratio)}× as long"
    row(work, duration(ours), f"{baseline}: {duration(theirs)}", verdict)
