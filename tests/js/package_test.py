"""The packed package, in Node.js and in Chromium, against the native program. See scripts/test-js."""

import json
import re
import shutil
import tarfile
import unittest

from browser import Browser
from programs import BUILD, SOURCE, ProgramTest
from static_host import StaticHost

(PACKED,) = BUILD.glob("slidedb-*.tgz")
QUICK = {"method": "quick"}
MTM = {"metric": "mtm"}
# Published by R. Korf, with the goal blank-first: see tests/data/fifteen.txt.
KORF = {"E19648C57230ABDF": 45, "D8E39107F54AC26B": 41, "D54A9C8E23710FB6": 55}

SAMPLES = [
    ("2x2", {"n": 12}),
    ("3x3", {"n": 4, "distance": "18..22"}),
    ("3x3", {"n": 2, "distance": "30..31", "each": True}),
    ("3x3", {"n": 3, "goal": "snail", "seed": "18446744073709551615"}),
    ("3x3", {"n": 3, "distance": 20, **MTM}),
    ("5x2", {"n": 3, "goal": "blank-first", **MTM}),
    ("3x4", {"n": 2, "distance": 30}),
    ("4x3", {"n": 2, "distance": 25, **MTM}),
    ("4x4", {"n": 2}),
    ("4x4", {"distance": 30}),
    ("4x4", {"distance": 44}),
    ("4x4", {"distance": 44, "uniform": False}),
    ("4x4", {"distance": 6, **MTM}),
    ("5x5", {"distance": 20}),
    ("5x5", {**QUICK, "effort": 2}),
    ("6x6", {**QUICK, "effort": 2, **MTM}),
    ("7x9", {**QUICK, "effort": 2, "goal": "snail"}),
    ("17x16", {**QUICK, "effort": 1}),
]
OTHERS = [
    ("213/450", {}),
    ("213/450", QUICK),
    ("123/450", {}),
    ("867/254/301", {"notation": "number"}),
    ("867/254/301", {"notation": "tile", "compact": True, **MTM}),
    ("723B/FA48/61D5/09CE", MTM),
    ("0123456/789ABCD", {"goal": "1234056/789ABCD"}),
    *((board, {"goal": "blank-first"}) for board in KORF),
]


def flags(options):
    named = {"count" if name == "n" else name: value for name, value in options.items()}
    forms = {"True": "--{}", "False": "--no-{}"}
    return [forms.get(str(value), "--{}={}").format(name, value) for name, value in named.items()]


def without(names, record):
    return {name: value for name, value in record.items() if name not in names}


def comparable(answer):
    """Which search answers depends on the calls before. Only the command line names flags."""
    if not isinstance(answer, dict):
        return answer
    if "reason" in answer:
        answer = {**answer, "reason": answer["reason"].replace("--goal ", "the goal ")}
    return (
        answer
        if answer.get("method") == "quick"
        else without(("method", "nodes", "generated"), answer)
    )


class Package(ProgramTest):
    native = None

    def setUp(self):
        super().setUp()
        with tarfile.open(PACKED) as packed:
            packed.extractall(self.home / "node_modules")
        (self.home / "node_modules/package").rename(self.home / "node_modules/slidedb")
        shutil.copytree(SOURCE / "tests/js", self.home, dirs_exist_ok=True)
        (self.home / "package.json").write_text('{"type": "module"}')

    def native_answers(self):
        """Pairs of a call and what the command line gives for it."""
        if Package.native:
            return Package.native
        pairs, boards = [], list(OTHERS)
        for shape, options in SAMPLES:
            drawing = {"seed": 7, **without(("method", "effort"), options)}
            drawn = self.records("sample", "--shape", shape, *flags(drawing))
            pairs.append((["sample", shape, drawing], drawn))
            solving = without(("n", "distance", "each", "uniform", "seed"), options)
            boards += [(each["board"], solving) for each in drawn[:2]]
        for board, options in boards:
            for command in ("hint", "solve"):
                (record,) = self.records(command, board, *flags(options))
                pairs.append(([command, board, options], record))
            pairs.append((["distance", board, options], record["distance"]))
        Package.native = pairs
        return pairs

    def assert_native(self, run):
        pairs = self.native_answers()
        answers = json.loads(run([call for call, _ in pairs]))
        for (call, expected), answer in zip(pairs, answers, strict=True):
            with self.subTest(str(call)[:100]):
                self.assertEqual(comparable(answer), comparable(expected))

    def in_node(self, calls):
        return self.run_program("node", "in_node.js", stdin=json.dumps(calls)).stdout

    def browse(self, folder, page=""):
        host = StaticHost(folder)
        self.addCleanup(host.stop)
        browser = Browser()
        self.addCleanup(browser.driver.quit)
        browser.emulate()
        browser.driver.set_script_timeout(300)
        browser.driver.get(host.url + page)
        return browser

    def test_it_is_small_and_holds_no_sqlite(self):
        self.assertLessEqual(PACKED.stat().st_size, 420_000)
        module = (self.home / "node_modules/slidedb/slidedb.wasm").read_bytes()
        self.assertIn(b"does not belong", module, "its text can be searched")
        self.assertNotIn(b"sqlite_master", module)

    def test_node_gives_the_native_answers(self):
        self.assert_native(self.in_node)

    def test_a_worker_in_chromium_gives_the_native_answers(self):
        script = """const [calls, done] = arguments;
            const worker = new Worker("in_worker.js", { type: "module" });
            worker.onmessage = ({ data }) => done(data);
            worker.onerror = (event) => done(event.message);
            worker.postMessage(calls);"""
        driver = self.browse(self.home).driver
        self.assert_native(lambda calls: driver.execute_async_script(script, calls))

    def test_published_distances_and_a_search_with_the_native_count_of_nodes(self):
        calls = [["solve", board, {"goal": "blank-first"}] for board in KORF]
        answers = json.loads(self.in_node(calls))
        self.assertEqual([answer["distance"] for answer in answers], list(KORF.values()))
        self.assertEqual(answers[:1], self.records("solve", calls[0][1], "--goal", "blank-first"))

    def test_the_interface(self):
        for file in ("interface.test.js", "worker.test.js"):
            done = self.run_program("node", file, status=None)
            self.assertEqual(done.returncode, 0, done.stdout + done.stderr)

    def test_its_readme_runs_and_links_only_to_its_own_files(self):
        package = self.home / "node_modules/slidedb"
        links = re.findall(r"\]\((.*?)\)", (package / "README.md").read_text())
        self.assertEqual({(package / link).is_file() for link in links}, {True})
        self.assert_prints_its_comments(package / "README.md")

    def test_the_types_serve_a_strict_project(self):
        for resolution, module in (("node", "es2022"), ("node16", "node16")):
            settings = f"--module {module} --moduleResolution {resolution} --target es2022"
            done = self.run_program(
                "tsc", "--strict", "--noEmit", *settings.split(), "typed.ts", status=None
            )
            self.assertEqual((done.returncode, done.stdout), (0, ""))

    def test_the_manuals_examples_print_their_comments(self):
        for page in ("javascript.md", "guides/game.md"):
            self.assert_prints_its_comments(SOURCE / "docs" / page)

    def assert_prints_its_comments(self, page):
        manual = page.read_text()
        code = "".join(re.findall(r"^```js\n(.*?)^```$", manual, re.MULTILINE | re.DOTALL))
        (self.home / "manual.js").write_text(code)
        shown = re.findall(r"; +// (.*)", code)
        self.assertGreater(len(shown), 2)
        self.assertEqual(self.run_program("node", "manual.js").stdout.splitlines(), shown)

    def test_the_game_is_won_by_its_hints_in_the_fewest_moves(self):
        browser = self.browse(BUILD / "game", "?seed=7")

        def says(text):
            browser.wait(lambda: text in browser.text("#status"))
            self.assertIn(text, browser.text("#status"))

        def win(distance, seed, metric):
            puzzle = ("--metric", metric)
            dealt = self.records("sample", "--distance", distance, "--seed", seed, *puzzle)[0]
            says(f"It can be done in {distance} moves")
            for left in range(distance, 0, -1):
                dealt = self.records("hint", dealt["board"], *puzzle)[0]["options"][0]
                browser.click("#hint")
                says(f"Slide tile {dealt['tile']}. Moves to go: {left}.")
                browser.click(".hinted")
            says(f"Solved in {distance} moves")

        win(20, 7, "stm")
        browser.click("[value=mtm]")
        win(14, 8, "mtm")
        browser.driver.get(browser.driver.current_url)
        says("It can be done in 20 moves")
        browser.click("#board :first-child")
        says("Moves so far: 2.")  # in 170/452/386, tile 1 pushes tile 7
        browser.find("#shape").send_keys("4x4")
        says("It can be done in 36 moves")
        browser.click("#hint")
        says("Moves to go: 36.")
        self.assertEqual(browser.faults(), [])


if __name__ == "__main__":
    unittest.main()
