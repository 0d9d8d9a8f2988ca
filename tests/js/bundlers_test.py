"""A web project installs the package with npm, and uses both its forms with no settings."""

import re
import subprocess
import unittest

from browser import Browser
from programs import BUILD, ProgramTest
from static_host import StaticHost

(PACKED,) = BUILD.glob("slidedb-*.tgz")
SCRIPT = """
import { load } from "slidedb";
import * as threaded from "slidedb/worker";

Promise.all([load(), threaded.load()]).then(async ([here, there]) => {
  document.title = `${here.distance("412/503")} ${await there.distance("867/254/301")}`;
}).catch((error) => { document.title = error.message; });
"""


class Bundlers(ProgramTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.driver.quit)

    def install(self, *packages):
        (self.home / "src").mkdir()
        (self.home / "src/index.js").write_text(SCRIPT)
        (self.home / "package.json").write_text('{"type": "module"}')
        command = ["npm", "install", "--silent", "--no-audit", "--no-fund", PACKED, *packages]
        subprocess.run(command, cwd=self.home, check=True)

    def assert_answers(self, url):
        self.browser.driver.get(url)
        self.assertEqual(self.browser.wait(lambda: self.browser.driver.title), "5 31")

    def assert_build_answers(self):
        host = StaticHost(self.home / "dist")
        self.addCleanup(host.stop)
        self.assert_answers(host.url)

    def try_vite(self, version):
        self.install(f"vite@{version}")
        (self.home / "index.html").write_text('<script type="module" src="/src/index.js"></script>')
        vite = self.home / "node_modules/.bin/vite"
        server = subprocess.Popen(
            [vite, "--host", "127.0.0.1"],
            cwd=self.home,
            env={**self.env, "NO_COLOR": "1"},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            text=True,
        )
        self.enterContext(server)
        self.addCleanup(server.kill)
        self.assert_answers(
            next(url for line in server.stdout for url in re.findall("http.*/", line))
        )
        self.run_program(vite, "build")
        self.assert_build_answers()

    def test_vite_6(self):
        self.try_vite(6)

    def test_vite_7(self):
        self.try_vite(7)

    def test_webpack_5(self):
        self.install("webpack@5", "webpack-cli@6")
        self.run_program(self.home / "node_modules/.bin/webpack", "--mode", "production")
        (self.home / "dist/index.html").write_text('<script src="main.js"></script>')
        self.assert_build_answers()


if __name__ == "__main__":
    unittest.main()
