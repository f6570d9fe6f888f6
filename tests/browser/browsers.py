"""A browser is slow to start, so the tests share one of each."""

import atexit
import tempfile
import unittest
from functools import cache
from pathlib import Path
from typing import Any

from chromium import Chromium
from firefox import Firefox


@cache
def started(browser):
    page = browser()
    atexit.register(page.close)
    return page


class Case(unittest.TestCase):
    browser: type = Chromium
    page: Any

    def setUp(self):
        folder = tempfile.TemporaryDirectory(prefix="loopscope 课 ")
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.page = started(self.browser)
        self.page.errors.clear()

    def tearDown(self):
        self.page.go_to("about:blank")

    def resize(self, size, density, phone=False):
        self.addCleanup(self.page.resize, (1366, 768), 1)
        self.page.resize(size, density, phone)


def also_in_firefox(case):
    return type(case.__name__ + "InFirefox", (case,), {"browser": Firefox, "__module__": case.__module__})
