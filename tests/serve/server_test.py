"""`loopscope serve` without a browser: whom it refuses, its limits, and what outlasts a connection."""

import json
import subprocess
import tempfile
import time
import unittest
from contextlib import suppress
from pathlib import Path

from bare_page import UPGRADE, BarePage, request
from serving import LOOPSCOPE, ROOT, Server, environment

TIMER = (ROOT / "tests/install/user/timer.c").read_bytes()


def upload(server, files, **headers):
    listed = json.dumps([{"name": name, "size": len(content)} for name, content in files.items()])
    return request(server, f"POST {server.path}upload", headers, listed.encode() + b"\n" + b"".join(files.values()))


class Case(unittest.TestCase):
    def server(self, *words):
        server = Server(*words)
        self.addCleanup(server.close)
        return server

    def page(self, server):
        page = BarePage(server)
        self.addCleanup(page.close)
        return page


class Refusing(Case):
    def test_without_the_secret_every_request_gets_403_and_nothing_else(self):
        server = self.server()
        self.assertRegex(server.address, r"^http://127\.0\.0\.1:\d+/[0-9a-f]{32}/$")
        self.assertEqual(request(server, f"GET {server.path}")[0], 200)
        self.assertEqual(request(server, f"GET {server.path[:-1]}")[0], 302)
        wrong = server.path[:-2] + "x/"
        for path in ("/", "/serve.js", "/socket", "/upload", "/download/1", wrong, wrong + "socket",
                     server.path[:-2], server.path[:-1] + "0/", "/x" + server.path):
            for method in ("GET", "POST", "HEAD", "OPTIONS", "PUT", "DELETE", "CONNECT"):
                with self.subTest(method=method, path=path):
                    self.assertEqual(request(server, f"{method} {path}"), (403, b""))
            self.assertEqual(request(server, f"GET {path}", UPGRADE), (403, b""))
        self.assertEqual(request(server, "GET /", {**UPGRADE, "Upgrade": "h2c", "HTTP2-Settings": "AAMAAABk"})[0], 403)
        self.assertEqual(request(server, "POST /upload", body=b"[]\n"), (403, b""))

    def test_another_origin_is_refused_even_with_the_secret(self):
        server = self.server()
        for origin in ("http://example.test", "null", "http://127.0.0.1", f"http://127.0.0.1:{server.port}.test"):
            self.assertEqual(request(server, f"GET {server.path}socket", {**UPGRADE, "Origin": origin}), (403, b""))
            self.assertEqual(upload(server, {"a.c": TIMER}, Origin=origin), (403, b""))
        self.assertEqual(list(server.home.rglob("a.c")), [])

    def test_only_the_pages_own_files_are_served(self):
        server = self.server()
        for name in ("../lessons/01-first-timer/lesson.md", "..%2f..%2fx.js", "download/1", "missing.js"):
            self.assertIn(request(server, f"GET {server.path}{name}")[0], (403, 404))

    def test_messages_have_limits_and_the_next_page_is_served(self):
        server = self.server()
        for payload, code in ((b"{", 1007), (b'{"type":"key","number":-1}', 1007),
                              (b" " * (2 ** 20 + 1), 1009)):
            page = self.page(server)
            with suppress(ConnectionError):
                page.send_bytes(payload)
            self.assertEqual(page.closing_code(), code)
        flooding = self.page(server)
        with self.assertRaises(ConnectionError):
            for _ in range(1000):
                flooding.send_bytes(b'{"type":"hello","page":""}', times=100_000)
        self.assertEqual(request(server, f"POST {server.path}upload", {"Content-Length": 2 ** 28 + 1})[0], 413)
        for name in ("../a.c", "", "..", "a\0.c"):
            self.assertEqual(upload(server, {name: TIMER})[0], 400)
        self.page(server).wait("UP NEXT")


class Secret(Case):
    def test_it_is_in_no_command_line_environment_or_file(self):
        server = self.server("1")
        self.page(server).wait("step 0")
        secret = server.path.strip("/").encode()
        family = [Path(f"/proc/{server.process.pid}")]
        for process in family:
            family += [Path("/proc", child) for listed in process.glob("task/*/children")
                       for child in listed.read_text().split()]
        self.assertGreaterEqual(len(family), 3)  # with the supervisor and the lesson's program
        files = [process / name for process in family for name in ("cmdline", "environ")]
        files += [file for file in server.home.rglob("*") if file.is_file()]
        self.assertEqual([file for file in files if secret in file.read_bytes()], [])

    def test_a_file_that_stdout_goes_to_is_made_private(self):
        with tempfile.TemporaryDirectory() as home, open(f"{home}/log", "w") as output:
            log = Path(output.name)
            log.chmod(0o644)
            with subprocess.Popen([LOOPSCOPE, "serve", "--port", "0"], env=environment(home), stdout=output,
                                  stderr=subprocess.DEVNULL) as process:
                while not log.read_text() and process.poll() is None:
                    time.sleep(0.02)
                process.terminate()
            self.assertEqual((process.returncode, log.stat().st_mode & 0o777), (0, 0o600))


class Keeping(Case):
    def test_an_event_sent_again_acts_once_and_a_new_page_finds_the_place(self):
        server = self.server("1")
        first = self.page(server)
        first.wait("step 0")
        first.press("pagedown")
        first.wait("2 of")
        second = self.page(server)
        self.assertEqual(first.closing_code(), 4000)
        second.press("pagedown")  # the same event, from the same tab
        second.press("pageup")
        self.assertIn("1 of", second.wait(""))

    def test_files_that_are_brought_in_keep_their_names_and_replace_nothing(self):
        server = self.server()
        page = self.page(server)
        for word in (b"first", b"again"):
            files = {"计时 器.c": b'#include "word.h" // ' + word + b"\n" + TIMER, "word.h": b"// " + word}
            self.assertEqual(upload(server, files), (200, b""))
            page.wait("计时 器.c")
        self.assertEqual(sorted(file.read_text() for file in server.home.rglob("word.h")), ["// again", "// first"])


class Starting(Case):
    def fails(self, *words):
        with tempfile.TemporaryDirectory() as home:
            ended = subprocess.run([LOOPSCOPE, *words], env=environment(home), capture_output=True, text=True,
                                   timeout=120)
        self.assertEqual((ended.returncode, ended.stdout), (1, ""))
        return ended.stderr

    def test_what_keeps_it_from_starting_is_named(self):
        self.assertIn("--port 0", self.fails("serve", "--port", str(self.server().port)))
        self.assertIn("not an IPv4 address", self.fails("serve", "--host", "here"))
        self.assertIn("https://HOST", self.fails("serve", "--origin", "example.test"))
        self.assertIn("no-such.c", self.fails("serve", "--port", "0", "no-such.c"))

    def test_with_no_display_loopscope_suggests_it_and_it_needs_no_opengl(self):
        self.assertIn("loopscope serve", self.fails())
        server = self.server()
        self.page(server).wait("UP NEXT")
        self.assertNotRegex(Path(f"/proc/{server.process.pid}/maps").read_text(), r"lib(GL|OpenGL|EGL)")


if __name__ == "__main__":
    unittest.main()
