"""Drives the page in headless Chromium."""

import os
import shutil
import time

from selenium import webdriver
from selenium.webdriver.chrome.service import Service
from selenium.webdriver.common.by import By


def program(name):
    path = shutil.which(name)
    assert path, f"{name} is not on PATH; install Debian's chromium and chromium-driver"
    return path


class Browser:
    def __init__(self):
        options = webdriver.ChromeOptions()
        options.binary_location = program("chromium")
        for flag in ("headless", "disable-gpu", "disable-quic", "no-first-run", "disable-sync",
                     "disable-background-networking", "disable-component-update",
                     "disable-dev-shm-usage"):
            options.add_argument(f"--{flag}")
        if os.geteuid() == 0:
            options.add_argument("--no-sandbox")  # Chromium refuses to start as root otherwise
        options.set_capability("goog:loggingPrefs", {"browser": "SEVERE"})
        options.ignore_local_proxy_environment_variables()
        self.driver = webdriver.Chrome(service=Service(program("chromedriver")), options=options)

    def emulate(self, width=1100, height=800, scheme="light", motion="reduce"):
        metrics = {"width": width, "height": height, "deviceScaleFactor": 1, "mobile": False}
        features = [{"name": "prefers-color-scheme", "value": scheme},
                    {"name": "prefers-reduced-motion", "value": motion}]
        self.driver.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", metrics)
        self.driver.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})

    def find(self, selector):
        return self.driver.find_element(By.CSS_SELECTOR, selector)

    def click(self, selector):
        self.find(selector).click()

    def take_help(self, selector):
        """Presses Hint, Solve or Coach, and agrees if the page asks."""
        self.click(selector)
        if self.find("#take-help").is_displayed():
            self.click("#take-help")

    def text(self, selector):
        """What is visible of the element: nothing if it is hidden."""
        return self.find(selector).text

    def script(self, expression):
        return self.driver.execute_script(f"return {expression}")

    def press(self, *keys):
        webdriver.ActionChains(self.driver, duration=0).send_keys(*keys).perform()

    def slide(self, *tiles):
        for tile in tiles:
            self.click(f'#board [aria-label^="Tile {tile},"]')

    def tiles(self, selector=".cell"):
        """The tiles drawn in those cells, in reading order: `412503` for a whole board."""
        return self.script(f"[...document.querySelectorAll('#board {selector}')]"
                           ".map((cell) => Number(cell.textContent).toString(16)).join('')")

    def faults(self):
        """Script errors and breaches of the content policy since the last call."""
        return [entry["message"] for entry in self.driver.get_log("browser")
                if entry["source"] != "network"]

    @staticmethod
    def wait(condition):
        """The first true value of `condition()`; else, after a long while, its last."""
        deadline = time.monotonic() + 20
        while not (value := condition()) and time.monotonic() < deadline:
            time.sleep(0.02)
        return value
