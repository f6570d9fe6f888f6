"""Speaks the page's side of the WebSocket without a browser, so that it can also speak it wrongly."""

import json
import socket
import struct
import zlib

PATIENCE = 120  # seconds; only a failing test waits this long
UPGRADE = {"Connection": "Upgrade", "Upgrade": "websocket", "Sec-WebSocket-Version": "13",
           "Sec-WebSocket-Key": "bG9vcHNjb3BlIHRlc3RzIQ=="}


def start_request(server, line, headers, body=b""):
    connection = socket.create_connection(("127.0.0.1", server.port), PATIENCE)
    fields = "".join(f"{name}: {value}\r\n" for name, value in {"Host": f"127.0.0.1:{server.port}", **headers}.items())
    connection.sendall(f"{line} HTTP/1.1\r\n{fields}\r\n".encode() + body)
    return connection


def request(server, line, headers=None, body=b""):
    """The status and the body of the answer."""
    length = {"Content-Length": len(body)} if body else {}
    with start_request(server, line, {**length, **(headers or {})}, body) as connection:
        with connection.makefile("rb") as answer:
            head, _, rest = answer.read().partition(b"\r\n\r\n")
    return int(head.split()[1]), rest


class Closed(Exception):
    """Its argument is the WebSocket's closing code."""


class BarePage:
    def __init__(self, server, name="page"):
        headers = {**UPGRADE, "Origin": f"http://127.0.0.1:{server.port}"}
        self._socket = start_request(server, f"GET {server.path}socket", headers)
        self._stream = self._socket.makefile("rb")
        assert b" 101 " in self._stream.readline()
        while self._stream.readline().strip():
            pass
        self.events = 0  # how many it has sent
        self._pieces = []
        self.send(type="hello", page=name)
        self.send(type="describe")
        self.send(type="size", width=1366, height=768, density=1)

    def close(self):
        self._stream.close()
        self._socket.close()

    def send(self, **message):
        self.send_bytes(json.dumps(message).encode())

    def send_bytes(self, payload, times=1):
        size = len(payload)
        length = (struct.pack("!B", 0x80 | size) if size < 126 else
                  struct.pack("!BH", 0xfe, size) if size < 65536 else struct.pack("!BQ", 0xff, size))
        self._socket.sendall((b"\x81" + length + bytes(4) + payload) * times)

    def report(self, **event):
        self.events += 1
        self.send(number=self.events, **event)

    def press(self, name):
        self.report(type="key", name=name)

    def click(self, text):
        x, y, _, _ = next(piece["box"] for piece in self._pieces if piece["text"] == text)
        for left in (False, True, False):
            self.report(type="pointer", x=x + 4, y=y + 8, left=left)

    def receive(self):
        """The header of the next picture, and its pieces of text."""
        kind, size = self._stream.read(2)
        if size >= 126:
            size = int.from_bytes(self._stream.read(2 if size == 126 else 8), "big")
        payload = self._stream.read(size)
        if kind == 0x88:
            raise Closed(int.from_bytes(payload[:2], "big"))
        header, _, text = map(json.loads, zlib.decompress(payload).split(b"\n", 3)[:3])
        return header, text["texts"]

    def wait(self, text):
        """The words of the first settled picture that has this text, once every event is taken."""
        while True:
            header, self._pieces = self.receive()
            self.send(type="shown")
            words = " ".join(piece["text"] for piece in self._pieces)
            if header["settled"] and header["taken"] >= self.events and text in words:
                return words

    def closing_code(self):
        try:
            while True:
                self.receive()
        except Closed as closed:
            return closed.args[0]
