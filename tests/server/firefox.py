"""Drives the page in headless Firefox, which emulates no screens and reports no faults."""

from browser import Browser, program
from programs import SOURCE
from selenium import webdriver
from selenium.webdriver.firefox.service import Service

GECKODRIVER = SOURCE / "build-firefox/bin/geckodriver"  # scripts/test-js installs it


class Firefox(Browser):
    def __init__(self):
        options = webdriver.FirefoxOptions()
        options.binary_location = program("firefox-esr")
        options.add_argument("--headless")
        options.set_preference("ui.prefersReducedMotion", 1)
        options.ignore_local_proxy_environment_variables()
        service = Service(str(GECKODRIVER), log_path="/dev/null")
        self.driver = webdriver.Firefox(service=service, options=options)

    def emulate(self):
        self.driver.set_window_size(1100, 900)

    def faults(self):
        return []
