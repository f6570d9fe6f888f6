"""A browser is slow to start, so the tests share one of each."""

import atexit
import base64
import shutil
import tempfile
import unittest
from functools import cache
from pathlib import Path
from typing import Any

from chromium import Chromium
from firefox import Firefox
from page import ROOT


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

    def lesson_with_an_image(self, folder):
        """The first lesson, with a magenta image of 64 by 48 on its first page."""
        shutil.copytree(ROOT / "lessons" / "01-first-timer", folder)
        shutil.copy(ROOT / "tests/visualizer/course/samples/magenta.png", folder / "图.png")
        text = (folder / "lesson.md").read_text()
        prose = text.index("\n\n", text.index("\n## "))
        (folder / "lesson.md").write_text(text[:prose] + "\n\n![A box](图.png)" + text[prose:])
        return folder

    def magenta_pixels(self):
        self.page.screenshot(self.folder / "screen.png")
        encoded = base64.b64encode((self.folder / "screen.png").read_bytes()).decode()
        self.page.evaluate("""(() => {
          window.counted = "";
          const bytes = Uint8Array.from(atob("%s"), (letter) => letter.charCodeAt(0));
          createImageBitmap(new Blob([bytes])).then((image) => {
            const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
            pen.drawImage(image, 0, 0);
            const pixels = new Uint32Array(pen.getImageData(0, 0, image.width, image.height).data.buffer);
            window.counted = String(pixels.filter((pixel) => pixel === 0xffff00ff).length);
          });
          return "";
        })()""" % encoded)
        return int(self.page.until(lambda: self.page.evaluate("window.counted"), "count"))

    def check_that_the_image_shows_and_enlarges(self):
        page = self.page
        page.wait("Click to enlarge", "lesson")
        page.until(lambda: 1000 < self.magenta_pixels() < 5000, "small image")
        page.click("Click to enlarge", "lesson")
        page.until(lambda: self.magenta_pixels() > 20000, "large image")
        page.press("Escape")

    def resize(self, size, density, phone=False):
        self.addCleanup(self.page.resize, (1366, 768), 1)
        self.page.resize(size, density, phone)


def also_in_firefox(case):
    return type(case.__name__ + "InFirefox", (case,), {"browser": Firefox, "__module__": case.__module__})
