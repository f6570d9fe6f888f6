"""Drives headless Chromium as a user would, through the DevTools protocol on a pair of pipes."""

import base64
import json
import os
import select
import shutil
import subprocess
import tempfile
from pathlib import Path

from page import PATIENCE, Page

FLAGS = [
    "--headless", "--remote-debugging-pipe", "--no-first-run", "--disable-quic", "--disable-sync",
    "--disable-background-networking", "--disable-component-update",
    "--use-angle=swiftshader", "--enable-unsafe-swiftshader",
]


class Chromium(Page):
    def __init__(self, *flags, size=(1366, 768), density=1):
        self.errors = []
        self.requests = []
        self._documents = 0  # how many the tab has begun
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
        self.downloads = Path(self._profile.name, "downloads")
        self.call("Page.setDownloadBehavior", behavior="allow", downloadPath=str(self.downloads))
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
        if event == "Page.frameNavigated":
            self._documents += 1
        if event == "Network.requestWillBeSent":
            self.requests.append(details["request"]["url"].split("?")[0])
        if (event == "Runtime.exceptionThrown"
                or (event == "Runtime.consoleAPICalled" and details["type"] == "error")
                or (event == "Log.entryAdded" and details["entry"]["level"] == "error")):
            self.errors.append(details)

    def evaluate(self, expression):
        answer = self.call("Runtime.evaluate", expression=expression, returnByValue=True)
        return answer["result"].get("value")

    def resize(self, size, density, phone=False):
        self.call("Emulation.setDeviceMetricsOverride", width=size[0], height=size[1],
                  deviceScaleFactor=density, mobile=phone)
        self.call("Emulation.setTouchEmulationEnabled", enabled=phone)

    def go_to(self, address):
        before = self._documents
        if "loaderId" in self.call("Page.navigate", url=address):  # or else only the part after # is new
            self._await_document(before)

    def reload(self):
        before = self._documents
        self.call("Page.reload")
        self._await_document(before)

    def _await_document(self, before):
        while self._documents == before:
            message = self._receive()
            self._note(message.get("method"), message.get("params"))

    def click_at(self, x, y):
        for kind, buttons in (("mousePressed", 1), ("mouseReleased", 0)):
            self.call("Input.dispatchMouseEvent", type=kind, x=x, y=y, button="left", buttons=buttons, clickCount=1)

    def scroll(self, x, y, distance):
        self.call("Input.dispatchMouseEvent", type="mouseWheel", x=x, y=y, deltaX=0, deltaY=distance)

    def put_on_clipboard(self, text):
        self.call("Runtime.evaluate", expression=f"navigator.clipboard.writeText({json.dumps(text)})",
                  userGesture=True, awaitPromise=True)

    def strike(self, key, held):
        modifiers = sum({"Control": 2, "Shift": 8}[name] for name in held)
        # The browser's own shortcuts, such as pasting, go by this code.
        code = ord(key.upper()) if key.isascii() and key.isalpha() and len(key) == 1 else 0
        event = {"key": key, "modifiers": modifiers, "windowsVirtualKeyCode": code}
        self.call("Input.dispatchKeyEvent", type="keyDown", text=key if len(key) == 1 and not held else "", **event)
        self.call("Input.dispatchKeyEvent", type="keyUp", **event)

    def compose(self, spelling, text):
        """As an input method does."""
        self.call("Input.imeSetComposition", text=spelling, selectionStart=len(spelling), selectionEnd=len(spelling))
        self.call("Input.insertText", text=text)

    def touch(self, *points):
        """One finger goes down at the first, moves through the rest, and lifts."""
        for index, (x, y) in enumerate(points):
            self.call("Input.dispatchTouchEvent", type="touchMove" if index else "touchStart",
                      touchPoints=[{"x": x, "y": y}])
        self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def pinch_open(self, x, y):
        for reach in range(30, 130, 10):
            self.call("Input.dispatchTouchEvent", type="touchMove" if reach > 30 else "touchStart",
                      touchPoints=[{"x": x, "y": y - reach, "id": 0}, {"x": x, "y": y + reach, "id": 1}])
        self.call("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def choose(self, *files):
        field = self.call("Runtime.evaluate", expression="document.querySelector('input[type=file]')")
        self.call("DOM.setFileInputFiles", files=list(map(str, files)), objectId=field["result"]["objectId"])

    def press_at_once(self, *keys):
        """All before the next frame, as on a busy machine."""
        self.evaluate(f"for (const key of {json.dumps(keys)}) "
                      "dispatchEvent(new KeyboardEvent('keydown', { key }))")
        self.until(self.pieces, "frame")

    def drop(self, file):
        data = {"items": [], "files": [str(file)], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            self.call("Input.dispatchDragEvent", type=kind, x=400, y=300, data=data)

    def screenshot(self, file):
        Path(file).write_bytes(base64.b64decode(self.call("Page.captureScreenshot")["data"]))
