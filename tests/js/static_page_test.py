"""What only the page without a server does. scripts/test-js also runs the page's other tests on it."""

import unittest

from browser import Browser
from firefox import Firefox
from programs import BUILD
from static_host import StaticHost


class Offline(unittest.TestCase):
    def play_offline(self, browser):
        self.addCleanup(browser.driver.quit)
        host = StaticHost(BUILD)
        try:
            browser.driver.get(f"{host.url}page/")
            self.assertTrue(
                browser.wait(lambda: browser.script("navigator.serviceWorker.controller"))
            )
        finally:
            host.stop()
        browser.driver.get(f"{host.url}page/?board=412/503")
        self.assertTrue(browser.wait(lambda: browser.text("#fewest") == "5"))
        browser.slide(5, 4)
        # The driver's own refresh is a forced one, which passes the service worker by.
        browser.script("(window.old = true, location.reload())")
        self.assertTrue(browser.wait(lambda: not browser.script("window.old")))
        self.assertTrue(browser.wait(lambda: browser.tiles() == "012453"))
        browser.take_help("#hint")
        self.assertEqual(browser.wait(lambda: browser.tiles(".marked")), "1")
        browser.slide(1, 2, 3)
        self.assertTrue(browser.wait(lambda: browser.text("#finish-title")))
        self.assertEqual(browser.text("#finish-title"), "Solved in 5 moves, with help")

        browser.driver.get(f"{host.url}page/?board=412/503&moves=RLLURRD")
        self.assertTrue(browser.wait(lambda: "1 wrong turn" in browser.text("#review-text")))
        browser.driver.get(f"{host.url}page/?shape=4x4&distance=30&seed=1")
        self.assertTrue(browser.wait(lambda: browser.text("#fewest") == "30"))

    def test_in_chromium(self):
        self.play_offline(Browser())

    def test_in_firefox(self):
        self.play_offline(Firefox())


if __name__ == "__main__":
    unittest.main()
