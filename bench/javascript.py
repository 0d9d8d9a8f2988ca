"""Times the JavaScript package beside the native program, as Markdown. Run scripts/test-js first.

A cold time runs from before the import to the answer, in a new process or worker. The native
program makes its tables too, on one thread, and is timed from start to exit.
"""

import functools
import gzip
import importlib
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Callable
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from typing import Any

from measure import BUILD, ROOT, duration, output, row, table

Options = dict[str, str]
Clock = Callable[[str, list[str], Options], list[float]]

# What is timed: its name, the method, the shape, the options, and how many seeded boards.
WORK: list[tuple[str, str, str, Options, int]] = [
    ("a 3x3 hint", "hint", "3x3", {}, 9),
    ("a 3x3 hint in `mtm`", "hint", "3x3", {"metric": "mtm"}, 3),
    ("a 3x4 hint", "hint", "3x4", {}, 9),
    ("a 4x4 solution", "solve", "4x4", {}, 15),
    ("a 4x4 solution in `mtm`", "solve", "4x4", {"metric": "mtm"}, 3),
    ("a quick 7x7 solution, effort 3", "solve", "7x7", {"method": "quick", "effort": "3"}, 3),
]
IN_WORKER = """const [given, done] = arguments;
const worker = new Worker("worker.js", { type: "module" });
worker.onmessage = ({ data }) => { worker.terminate(); done(data); };
worker.postMessage(given);"""
WORKER = """import { timed } from "./javascript.mjs";
onmessage = async ({ data }) => postMessage(await timed("./slidedb/index.js", ...data));"""
ASK_HINT = """const timer = setInterval(() => {
  if (!document.querySelector("#board .marked")) return document.getElementById("hint")?.click();
  window.hinted = performance.now();
  clearInterval(timer);
}, 10);"""


class Uncached(SimpleHTTPRequestHandler):
    def end_headers(self) -> None:
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, format: str, *args: object) -> None:
        pass


def in_node(method: str, boards: list[str], options: Options) -> list[float]:
    given = json.dumps([method, boards, options])
    script = f"""import {{ timed }} from "./javascript.mjs";
        console.log(JSON.stringify(await timed("./slidedb/node/index.js", ...{given})));"""
    return list(json.loads(output("node", "--input-type=module", "--eval", script)))


def native(method: str, boards: list[str], options: Options) -> list[float]:
    flags = [f"--{name}={value}" for name, value in options.items()]
    start = time.perf_counter()
    command = ["./slidedb-native", method, boards[0], "--threads=1", *flags]
    subprocess.run(command, check=True, capture_output=True)
    return [time.perf_counter() - start]


def report(clocks: list[Clock]) -> None:
    table("JavaScript", "Median of random boards", "Node.js", "Chromium worker", "Native")
    for name, method, shape, options, count in WORK:
        boards = output("./slidedb-native", "sample", "--shape", shape, "-n", count, "--seed", 1)
        listed = boards.splitlines()
        cold = [[clock(method, [board], options)[0] for clock in clocks] for board in listed]
        *ours, theirs = map(statistics.median, zip(*cold, strict=True))
        cells = [f"{duration(each)} ({each / theirs:.1f}×)" for each in ours]
        row(f"Loading, and {name}", *cells, duration(theirs))
        warm = [clock(method, listed + listed, options)[count:] for clock in clocks[:-1]]
        row("The same, on a later call", *(duration(statistics.median(each)) for each in warm), "")


def page(browser: Any, url: str) -> None:
    """A first visit each time, since the service worker is kept out."""
    browser.driver.execute_cdp_cmd("Network.enable", {})
    browser.driver.execute_cdp_cmd("Network.setBlockedURLs", {"urls": ["*/offline.js"]})
    browser.driver.execute_cdp_cmd("Network.setBypassServiceWorker", {"bypass": True})
    browser.driver.execute_cdp_cmd("Page.addScriptToEvaluateOnNewDocument", {"source": ASK_HINT})
    for name, board in (("3x3", "867/254/301"), ("4x4", "723B/FA48/61D5/09CE")):
        times = []
        for visit in range(5):
            browser.driver.get(f"{url}?board={board}&visit={visit}")
            times.append(browser.wait(lambda: browser.script("window.hinted")) / 1000)
        row(f"The page, to a first {name} hint", "", duration(statistics.median(times)), "")
    files = [file.read_bytes() for file in Path("page").rglob("*.*")]
    plain, packed = (sum(len(form(file)) for file in files) for form in (bytes, gzip.compress))
    print(f"\nThe page has {plain // 1000:,} kB, or {packed // 1000} kB with gzip.")


def main() -> None:
    sys.path.append(str(ROOT / "tests/server"))
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        os.environ.update(XDG_DATA_HOME=folder, SLIDEDB_PATH="")
        shutil.copy(BUILD / "bin/slidedb", "slidedb-native")  # away from its bundled databases
        shutil.copytree(BUILD / "game/slidedb", "slidedb")
        shutil.copytree(BUILD / "page", "page")
        shutil.copy(ROOT / "bench/javascript.mjs", ".")
        Path("worker.js").write_text(WORKER)
        handler = functools.partial(Uncached, directory=folder)
        server = ThreadingHTTPServer(("127.0.0.1", 0), handler)
        threading.Thread(target=server.serve_forever, daemon=True).start()
        browser = importlib.import_module("browser").Browser()
        driver = browser.driver
        try:
            driver.set_script_timeout(300)
            driver.get(f"http://127.0.0.1:{server.server_port}/")
            report([in_node, lambda *given: driver.execute_async_script(IN_WORKER, given), native])
            page(browser, f"http://127.0.0.1:{server.server_port}/page/")
        finally:
            driver.quit()


if __name__ == "__main__":
    main()
