"""What the tests of the page share: a server, a browser, and the steps of a visitor.

With SLIDEDB_PAGE=static they visit the page that has no server, and with SLIDEDB_BROWSER=firefox they
use Firefox.
"""

import os
import unittest

from browser import Browser
from firefox import Firefox
from programs import BUILD
from proxy import Proxy
from selenium.webdriver.common.keys import Keys
from selenium.webdriver.support.select import Select
from server import Server
from static_host import StaticHost

STATIC = os.environ.get("SLIDEDB_PAGE") == "static"

# The arrow key for each way that the blank goes.
KEYS = {"U": Keys.ARROW_DOWN, "D": Keys.ARROW_UP, "L": Keys.ARROW_RIGHT, "R": Keys.ARROW_LEFT}


def page_url(server):
    if not STATIC:
        return server.url
    host = StaticHost(BUILD)
    unittest.addModuleCleanup(host.stop)
    return f"{host.url}page/"


class Visit(unittest.TestCase):
    page = None

    @classmethod
    def setUpClass(cls):
        if Visit.page is None:
            Visit.server = Server()
            unittest.addModuleCleanup(Visit.server.stop)
            Visit.url = page_url(Visit.server)
            Visit.page = Firefox() if os.environ.get("SLIDEDB_BROWSER") == "firefox" else Browser()
            unittest.addModuleCleanup(Visit.page.driver.quit)

    def setUp(self):
        self.page.emulate()

    def tearDown(self):
        self.page.script("location.host && localStorage.clear()")
        self.assertEqual(self.page.faults(), [])

    def needs_server(self):
        if STATIC:
            self.skipTest("it is about the server")

    def own_server(self, *arguments, **options):
        self.needs_server()
        self.server = Server(*arguments, **options)
        self.addCleanup(self.server.stop)
        self.url = self.server.url

    def through_proxy(self, **options):
        self.needs_server()
        proxy = Proxy(self.server, **options)
        self.addCleanup(proxy.stop)
        self.url = proxy.url
        return proxy

    def go(self, query):
        self.page.driver.get(self.url + query)

    def open(self, query="?board=412/503"):
        self.go(query)
        self.assertTrue(self.page.wait(lambda: self.page.text("#fewest") not in ("…", "searching")))

    def until(self, read, expected):
        self.page.wait(lambda: read() == expected)
        self.assertEqual(read(), expected)

    def expect(self, selector, text):
        self.until(lambda: self.page.text(selector), text)

    def expect_part(self, selector, part):
        seen = []
        self.page.wait(lambda: seen.append(self.page.text(selector)) or part in seen[-1])
        self.assertIn(part, seen[-1])

    def expect_tiles(self, tiles, selector=".cell"):
        self.until(lambda: self.page.tiles(selector), tiles)

    def type(self, text):
        """Puts `text` in the paste box, all at once as a paste does."""
        self.page.find("#pasted").clear()
        self.page.click("#pasted")
        self.page.driver.execute_cdp_cmd("Input.insertText", {"text": text})

    def paste(self, text):
        self.type(text)
        self.page.click("#load")

    def choose(self, selector, text):
        Select(self.page.find(selector)).select_by_visible_text(text)

    def play(self, moves):
        """Moves the blank, by the arrow keys."""
        self.page.press(*(KEYS[move] for move in moves))

    def box(self, selector):
        """Where the element is in the window."""
        return self.page.script(f"document.querySelector('{selector}').getBoundingClientRect()")

    def middle(self, selector):
        box = self.box(selector)
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def touch(self, start, *later):
        """Puts a finger down, moves it through the later points, and lifts it."""
        events = [("touchStart", [start]), *(("touchMove", [each]) for each in later)]
        for kind, points in (*events, ("touchEnd", [])):
            self.page.driver.execute_cdp_cmd(
                "Input.dispatchTouchEvent",
                {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in points]},
            )
