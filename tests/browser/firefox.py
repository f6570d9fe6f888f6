"""Drives Firefox as a user would, through Marionette, its built-in form of WebDriver."""

import base64
import json
import os
import shutil
import socket
import subprocess
import tempfile
import time
from pathlib import Path

from page import PATIENCE, Page

# WebDriver's codes for keys that type nothing.
KEYS = {"Backspace": "\ue003", "Tab": "\ue004", "Enter": "\ue006", "Shift": "\ue008", "Control": "\ue009",
        "Escape": "\ue00c", "PageUp": "\ue00e", "PageDown": "\ue00f", "End": "\ue010", "Home": "\ue011",
        "ArrowLeft": "\ue012", "ArrowUp": "\ue013", "ArrowRight": "\ue014", "ArrowDown": "\ue015", "Delete": "\ue017"}


class Firefox(Page):
    def __init__(self):
        self.errors = []  # Marionette does not report them
        self._profile = tempfile.TemporaryDirectory(ignore_cleanup_errors=True)
        profile = Path(self._profile.name)
        self.downloads = profile / "downloads"
        self.downloads.mkdir()
        settings = {"marionette.port": 0, "webgl.force-enabled": True, "browser.download.folderList": 2,
                    "browser.download.dir": str(self.downloads), "browser.download.alwaysOpenPanel": False,
                    "network.dns.disabled": True, "dom.ipc.processPrelaunch.enabled": False}
        (profile / "user.js").write_text(
            "".join(f'user_pref("{name}", {json.dumps(value)});\n' for name, value in settings.items()))
        program = shutil.which("firefox-esr") or "firefox"
        # Headless, it has no WebGL without a graphics card. On a virtual display it draws with Mesa.
        self._display = subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1400x900x24"],
            stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True)
        assert self._display.stdout
        display = ":" + self._display.stdout.readline().strip()
        self._process = subprocess.Popen(
            [program, "--marionette", "--no-remote", "--profile", profile], stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL, env={"PATH": os.environ["PATH"], "HOME": str(profile), "DISPLAY": display})
        port = profile / "MarionetteActivePort"
        while not (port.exists() and port.read_text()):
            assert self._process.poll() is None, "Firefox has ended"
            time.sleep(0.1)
        self._socket = socket.create_connection(("127.0.0.1", int(port.read_text())), PATIENCE)
        self._stream = self._socket.makefile("rb")
        self._receive()
        self.call("NewSession")
        self.call("SetWindowRect", x=0, y=0, width=1366, height=860)

    def close(self):
        self._stream.close()
        self._socket.close()
        self._process.terminate()
        self._process.wait()
        self._display.terminate()
        self._display.communicate()
        self._profile.cleanup()

    def call(self, command, **parameters):
        message = json.dumps([0, 1, f"WebDriver:{command}", parameters]).encode()
        self._socket.sendall(b"%d:%s" % (len(message), message))
        _, _, error, result = self._receive()
        assert not error, error
        return result.get("value")

    def _receive(self):
        length = b"".join(iter(lambda: self._stream.read(1).strip(b":"), b""))
        return json.loads(self._stream.read(int(length)))

    def evaluate(self, expression):
        return self.call("ExecuteScript", script=f"return {expression}", args=[])

    def go_to(self, address):
        self.call("Navigate", url=address)

    def reload(self):
        self.call("Refresh")

    def click_at(self, x, y):
        self._perform("pointer", {"type": "pointerMove", "x": round(x), "y": round(y)},
                      {"type": "pointerDown", "button": 0}, {"type": "pointerUp", "button": 0})

    def strike(self, key, held):
        codes = [KEYS.get(name, name) for name in (*held, key)]
        self._perform("key", *({"type": "keyDown", "value": code} for code in codes),
                      *({"type": "keyUp", "value": code} for code in reversed(codes)))

    def _perform(self, device, *actions):
        self.call("PerformActions", actions=[{"type": device, "id": device, "actions": actions}])

    def choose(self, *files):
        [field] = self.call("FindElement", using="css selector", value="input[type=file]").values()
        self.call("ElementSendKeys", id=field, text="\n".join(map(str, files)))

    def screenshot(self, file):
        Path(file).write_bytes(base64.b64decode(self.call("TakeScreenshot", full=False)))
