"""Drives headless Chromium as a user would, through the DevTools protocol on a pair of pipes."""

import base64
import json
import os
import select
import shutil
import subprocess
import tempfile
import time
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SITE = ROOT / "build" / "test-site"
PATIENCE = 120  # seconds; only a failing test waits this long

FLAGS = [
    "--headless", "--remote-debugging-pipe", "--no-first-run", "--disable-quic", "--disable-sync",
    "--disable-background-networking", "--disable-component-update",
    "--use-angle=swiftshader", "--enable-unsafe-swiftshader",
]


class Browser:
    def __init__(self, *flags, size=(1366, 768), density=1):
        self.errors = []  # all that the console has shown as an error
        self.requests = []
        self._session = None
        self._calls = 0
        self._unread = b""
        self._profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        words = [shutil.which("chromium"), *FLAGS, f"--user-data-dir={self._profile.name}", *flags]
        if os.geteuid() == 0:
            words.append("--no-sandbox")
        # Chromium reads commands from descriptor 3, and answers on 4.
        self._process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1', "sh", *words],
            stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0)
        target = self.call("Target.createTarget", url="about:blank")
        self._session = self.call("Target.attachToTarget", flatten=True, **target)["sessionId"]
        for domain in ("Page", "Runtime", "Log", "Network"):
            self.call(f"{domain}.enable")
        self.call("Page.addScriptToEvaluateOnNewDocument", source="""
            addEventListener("DOMContentLoaded", () => {
              if (window.loopscope) loopscope.screenText = "";
            })""")
        self.resize(size, density)

    def close(self):
        self._process.terminate()
        self._process.communicate()
        self._profile.cleanup()

    def call(self, method, **params):
        self._calls += 1
        command = {"id": self._calls, "method": method, "params": params}
        if self._session:
            command["sessionId"] = self._session
        assert self._process.stdin
        self._process.stdin.write(json.dumps(command).encode() + b"\0")
        while (message := self._receive()).get("id") != self._calls:
            self._note(message.get("method"), message.get("params"))
        assert "error" not in message, message
        return message["result"]

    def _receive(self):
        assert self._process.stdout
        while b"\0" not in self._unread:
            assert select.select([self._process.stdout], [], [], PATIENCE)[0], "Chromium is silent"
            more = self._process.stdout.read(1 << 20)
            assert more, "Chromium has ended"
            self._unread += more
        message, self._unread = self._unread.split(b"\0", 1)
        return json.loads(message)

    def _note(self, event, details):
        if event == "Network.requestWillBeSent":
            self.requests.append(details["request"]["url"].split("?")[0])
        if (event == "Runtime.exceptionThrown"
                or (event == "Runtime.consoleAPICalled" and details["type"] == "error")
                or (event == "Log.entryAdded" and details["entry"]["level"] == "error")):
            self.errors.append(details)

    def evaluate(self, expression):
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True)
        return answer["result"].get("value")

    def resize(self, size, density):
        self.call("Emulation.setDeviceMetricsOverride", width=size[0], height=size[1],
                  deviceScaleFactor=density, mobile=False)

    def open(self, address="", site=SITE):
        self.call("Page.navigate", url=(site / "index.html").as_uri() + address)

    def reload(self):
        self.evaluate("loopscope.screenText = undefined")
        self.call("Page.reload")

    def until(self, condition, what):
        deadline = time.monotonic() + PATIENCE
        while not (found := condition()):
            assert time.monotonic() < deadline, f"no {what} in: {self.text()}\n{self.errors}"
            time.sleep(0.1)
        return found

    def pieces(self, region=None):
        """What the canvas shows, or nothing while it is still changing."""
        frame = json.loads(
            self.evaluate("window.loopscope?.events.length === 0 && loopscope.screenText") or "{}")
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

    def click(self, text, region=None):
        matches = self.until(
            lambda: [piece for piece in self.pieces(region) if text in piece["text"]], repr(text))
        x, y, width, height = min(matches, key=lambda piece: len(piece["text"]))["box"]
        for kind in ("mousePressed", "mouseReleased"):
            self.call("Input.dispatchMouseEvent", type=kind, x=x + width / 2, y=y + height / 2,
                      button="left", clickCount=1)

    def press(self, *keys):
        for key in keys:
            self.call("Input.dispatchKeyEvent", type="keyDown", key=key,
                      text=key if len(key) == 1 else "")
            self.call("Input.dispatchKeyEvent", type="keyUp", key=key)
            self.until(self.pieces, "frame")

    def press_at_once(self, *keys):
        """All before the next frame, as on a busy machine."""
        self.evaluate(f"for (const key of {json.dumps(keys)}) "
                      "dispatchEvent(new KeyboardEvent('keydown', { key }))")
        self.until(self.pieces, "frame")

    def progress(self):
        return json.loads(self.evaluate("localStorage['loopscope-progress']") or "{}")

    def drop(self, file):
        data = {"items": [], "files": [str(file)], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            self.call("Input.dispatchDragEvent", type=kind, x=400, y=300, data=data)

    def screenshot(self, file):
        Path(file).write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))
