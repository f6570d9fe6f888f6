"""Publishes a site on loopback. Each has its own port, and so its own storage in the browser."""

import threading
from fnmatch import fnmatch
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from typing import Any


class Handler(SimpleHTTPRequestHandler):
    server: Any

    def do_GET(self):
        name = self.path.split("?")[0].lstrip("/")
        self.server.asked_for.append(name)
        if fnmatch(name, self.server.held):
            self.server.let_go.wait()
        if fnmatch(name, self.server.missing):
            self.send_error(404)
        else:
            super().do_GET()

    def end_headers(self):
        self.send_header("Cache-Control", "no-store")
        super().end_headers()

    def log_message(self, *_):
        pass


class WebHost(ThreadingHTTPServer):
    missing = "-"  # a pattern of files that get 404
    held = "-"  # a pattern of files that get no answer until `let_go` is set

    def __init__(self, site):
        super().__init__(("127.0.0.1", 0), partial(Handler, directory=site))
        self.address = f"http://127.0.0.1:{self.server_port}/index.html"
        self.asked_for = []
        self.let_go = threading.Event()
        threading.Thread(target=self.serve_forever, args=(0.05,), daemon=True).start()

    def handle_error(self, *_):
        """A browser may hang up."""

    def close(self):
        self.let_go.set()
        self.shutdown()
        self.server_close()
