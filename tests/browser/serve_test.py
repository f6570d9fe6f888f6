"""`loopscope serve` in each browser. A browser is slow to start, so each is started once."""

import tempfile
import unittest
from pathlib import Path
from typing import Any

from chromium import Chromium
from firefox import Firefox
from page import ROOT
from serving import Link, Server


class Served(unittest.TestCase):
    page: Any

    def serve(self, *words):
        server = Server(*words)
        self.addCleanup(server.close)
        link = Link(server)
        self.addCleanup(link.close)
        self.addCleanup(self.page.go_to, "about:blank")
        self.page.go_to(link.address)
        return server, link

    def check_that_a_dropped_link_and_a_reload_lose_nothing(self):
        page = self.page
        _, link = self.serve("1")
        page.wait("step 0", "position")
        page.click("Next", "lesson")
        page.wait("2 of", "lesson")
        page.type("mone")
        page.until(page.pieces, "frame")
        link.cut()
        page.wait_for_message("connection to loopscope is lost")
        page.type(" two")
        link.up = True
        page.until(page.pieces, "frame")
        page.reload()
        page.until(page.pieces, "frame")
        page.type(" three ")
        page.press("Control+a", "Control+c", "End", "Control+v", "Enter")
        page.wait("one two three one two three", "note")
        page.wait("2 of", "lesson")

    def check_that_files_come_in_and_go_out(self):
        page = self.page
        server, _ = self.serve()
        with tempfile.TemporaryDirectory() as folder:
            program = Path(folder, "计时 器.c")
            program.write_bytes((ROOT / "lessons/01-first-timer/program.c").read_bytes())
            page.click("Open a program", "toolbar")
            page.wait("Upload from my computer")
            page.choose(program)
            page.wait("step 0", "position")
        page.wait(program.name)
        page.press("Control+s", "Enter")
        page.wait("among your downloads", "notice")
        [saved] = server.home.glob("*.trace")
        copy = page.downloads / saved.name
        page.until(lambda: copy.exists() and copy.read_bytes() == saved.read_bytes(), "download")


class InChromium(Served):
    @classmethod
    def setUpClass(cls):
        cls.page = Chromium()
        cls.addClassCleanup(cls.page.close)

    def test_a_dropped_link_and_a_reload_lose_nothing(self):
        self.check_that_a_dropped_link_and_a_reload_lose_nothing()

    def test_files_come_in_and_go_out(self):
        self.check_that_files_come_in_and_go_out()

    def test_an_input_method_types_at_the_caret_on_a_dense_screen(self):
        page = self.page
        self.addCleanup(page.resize, (1366, 768), 1)
        page.resize((1100, 620), 2)
        self.serve()
        page.wait("UP NEXT")
        self.assertEqual(page.evaluate("document.querySelector('canvas').width"), 2200)
        page.errors.clear()
        page.press("/")
        caret = "document.activeElement.offsetLeft"
        before = page.evaluate(caret)
        page.compose("huidiao", "回调")
        page.until(lambda: page.evaluate(caret) > before + 20, "caret after the word")
        page.wait("callback", "results")
        self.assertEqual(page.errors, [])


class InFirefox(Served):
    @classmethod
    def setUpClass(cls):
        cls.page = Firefox()
        cls.addClassCleanup(cls.page.close)

    def test_a_dropped_link_and_a_reload_lose_nothing(self):
        self.check_that_a_dropped_link_and_a_reload_lose_nothing()

    def test_files_come_in_and_go_out(self):
        self.check_that_files_come_in_and_go_out()
