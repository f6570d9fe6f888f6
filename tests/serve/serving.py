"""Starts `loopscope serve` for a test or a benchmark, and stands in for the network before it."""

import os
import queue
import socket
import subprocess
import tempfile
import threading
import time
from contextlib import suppress
from pathlib import Path
from urllib.parse import urlparse

ROOT = Path(__file__).resolve().parents[2]
LOOPSCOPE = os.environ.get("LOOPSCOPE", ROOT / "build" / "bin" / "loopscope")


def environment(home):
    """With no display, and nothing of the user's own."""
    kept = {name: value for name, value in os.environ.items() if "DISPLAY" not in name and "XDG_" not in name}
    return {**kept, "HOME": str(home)}


class Server:
    def __init__(self, *words):
        self._home = tempfile.TemporaryDirectory(prefix="loopscope 家 ")
        self.home = Path(self._home.name)
        self.process = subprocess.Popen(
            [LOOPSCOPE, "serve", "--port", "0", *words], cwd=self.home, env=environment(self.home), text=True,
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.PIPE)
        assert self.process.stdout
        self.address = self.process.stdout.readline().strip()
        assert self.address, self.process.communicate()[1]
        self.port = urlparse(self.address).port
        self.path = urlparse(self.address).path

    def close(self):
        self.process.terminate()
        self.process.communicate()
        self._home.cleanup()


class Link:
    """Passes connections on to a server, `delay` seconds late each way, and counts their bytes."""

    def __init__(self, server, delay=0.0, bits_a_second=float("inf")):
        self.bytes = 0
        self.up = True
        self._delay, self._rate = delay, bits_a_second / 8
        self._sockets = []
        self._listener = socket.create_server(("127.0.0.1", 0))
        self.address = f"http://127.0.0.1:{self._listener.getsockname()[1]}{server.path}"
        threading.Thread(target=self._accept, args=(server.port,), daemon=True).start()

    def cut(self):
        self.up = False
        for end in self._sockets:
            with suppress(OSError):
                end.shutdown(socket.SHUT_RDWR)
            end.close()

    def close(self):
        self.cut()
        self._listener.shutdown(socket.SHUT_RDWR)
        self._listener.close()

    def _accept(self, port):
        with suppress(OSError):
            while near := self._listener.accept()[0]:
                if not self.up:
                    near.close()
                    continue
                far = socket.create_connection(("127.0.0.1", port))
                for source, sink in ((near, far), (far, near)):
                    source.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    self._sockets.append(source)
                    on_the_way: queue.Queue = queue.Queue()
                    threading.Thread(target=self._take, args=(source, on_the_way), daemon=True).start()
                    threading.Thread(target=self._give, args=(sink, on_the_way), daemon=True).start()

    def _take(self, source, on_the_way):
        sent_at = 0.0
        with suppress(OSError):
            while chunk := source.recv(16384):
                self.bytes += len(chunk)
                sent_at = max(sent_at, time.monotonic()) + len(chunk) / self._rate
                on_the_way.put((sent_at + self._delay, chunk))
        on_the_way.put(None)

    def _give(self, sink, on_the_way):
        with suppress(OSError):
            while piece := on_the_way.get():
                due, chunk = piece
                time.sleep(max(due - time.monotonic(), 0))
                sink.sendall(chunk)
            sink.shutdown(socket.SHUT_WR)
