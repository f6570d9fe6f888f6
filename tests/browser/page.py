"""What a test does with loopscope's page, in either browser."""

import json
import time
from abc import ABC, abstractmethod
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SITE = ROOT / "build" / "test-site"
PATIENCE = 120  # seconds; only a failing test waits this long


class Page(ABC):
    errors: list  # all that the console has shown as an error

    @abstractmethod
    def evaluate(self, expression): ...

    @abstractmethod
    def go_to(self, address): ...

    @abstractmethod
    def click_at(self, x, y): ...

    @abstractmethod
    def strike(self, key, held): ...

    def until(self, condition, what):
        deadline = time.monotonic() + PATIENCE
        while not (found := condition()):
            assert time.monotonic() < deadline, f"no {what} in: {self.text()}\n{self.errors}"
            time.sleep(0.05)
        return found

    def pieces(self, region=None):
        """What the canvas shows, or nothing while it is still changing."""
        frame = json.loads(self.evaluate(
            "window.loopscope?.events.length === 0 && (loopscope.screenText ??= '')") or "{}")
        shown = frame["texts"] if frame.get("settled") else []
        return [piece for piece in shown if region in (None, piece["region"])]

    def text(self, region=None):
        return " ".join(" ".join(piece["text"] for piece in self.pieces(region)).split())

    def wait(self, text, region=None):
        self.until(lambda: text in self.text(region), repr(text))

    def wait_for_address(self, address):
        self.until(lambda: self.evaluate("location.hash") == address, repr(address))

    def wait_for_message(self, text):
        """For what the page says in place of the canvas."""
        self.until(lambda: text in (self.evaluate("document.body?.innerText") or ""), repr(text))

    def middle_of(self, text, region=None):
        matches = self.until(
            lambda: [piece for piece in self.pieces(region) if text in piece["text"]], repr(text))
        x, y, width, height = min(matches, key=lambda piece: len(piece["text"]))["box"]
        return x + width / 2, y + height / 2

    def click(self, text, region=None):
        self.click_at(*self.middle_of(text, region))

    def press(self, *keys):
        """Each is a name such as "a", "Enter" or "Control+v", and waits for the one before to show."""
        for key in keys:
            *held, name = key.split("+") if len(key) > 1 else [key]
            self.strike(name, held)
            self.until(self.pieces, "frame")

    def replace(self, old, new):
        """In the editor, which must have the keyboard: finds the one, and types the other over it."""
        self.press("Control+f")
        self.type(old)
        self.press("Escape")
        self.type(new)

    def type(self, text):
        """Without waiting."""
        for letter in text:
            self.strike("Enter" if letter == "\n" else letter, [])

    def progress(self):
        return json.loads(self.evaluate("localStorage['loopscope-progress']") or "{}")
