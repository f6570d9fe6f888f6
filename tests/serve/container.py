"""The work of tests/install/container."""

import json
import os
import shutil
import signal
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import urlparse

from bare_page import BarePage, request
from serving import ROOT

# As an engine gives them: processes of its own, /proc and a few devices. The mounts end with the command.
ENTER = """
set -e; root=$1 user=$2 folder=$3; shift 3
mount -t proc proc "$root/proc"; mount -t tmpfs tmpfs "$root/dev/shm"
exec chroot --userspec="$user:$user" "$root" env -C "$folder" "$@"
"""


class Container:
    def __init__(self, root):
        self.root, self.user, self.folder = root, "root", "/"
        self.entry_point = []

    def command(self, *words):
        proxies = [f"{name}={value}" for name, value in os.environ.items() if name.lower().endswith("_proxy")]
        home = "/root" if self.user == "root" else f"/home/{self.user}"
        return ["unshare", "--mount", "--pid", "--fork", "--kill-child", "sh", "-c", ENTER, "sh", self.root, self.user,
                self.folder, "-i", "PATH=/usr/local/bin:/usr/sbin:/usr/bin:/sbin:/bin", f"HOME={home}",
                *proxies, *words]

    def copy(self, source, target):
        listed = subprocess.run(["git", "ls-files", "-z", source], capture_output=True, text=True, check=True).stdout
        for name in listed.split("\0")[:-1]:
            copy = self.root / target.lstrip("/") / Path(name).relative_to(source)
            copy.parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(name, copy)

    def build(self, built):
        for line in (ROOT / "Containerfile").read_text().replace("\\\n", "").splitlines():
            if not line or line.startswith("#"):
                continue
            print(line, flush=True)
            instruction, rest = line.split(" ", 1)
            if instruction == "FROM":
                assert "debian:12" in rest
                subprocess.run(["debootstrap", "--variant=minbase", "bookworm", self.root], check=True,
                               stdout=subprocess.DEVNULL)
                shutil.copy("/etc/hosts", self.root / "etc")
            elif instruction == "COPY":
                self.copy(*rest.split())
            elif instruction == "RUN" and built and "cmake --build" in rest:
                print(f"  Only configured. What is installed comes from {built}.", flush=True)
                subprocess.run(self.command("sh", "-c", rest.split("&&")[0]), check=True, stdout=subprocess.DEVNULL)
                subprocess.run(["cmake", "--install", built, "--prefix", self.root / "usr/local"], check=True,
                               stdout=subprocess.DEVNULL)
            elif instruction == "RUN":
                subprocess.run(self.command("sh", "-c", rest), check=True, stdout=subprocess.DEVNULL)
            elif instruction == "USER":
                self.user = rest
            elif instruction == "WORKDIR":
                self.folder = rest
            elif instruction == "ENTRYPOINT":
                self.entry_point = json.loads(rest)
            else:
                assert instruction in ("VOLUME", "EXPOSE"), f"this script does not know {instruction}"

    @contextmanager
    def serving(self, *words):
        with subprocess.Popen(self.command(*words), stdout=subprocess.PIPE, text=True) as outer:
            assert outer.stdout
            address = urlparse(outer.stdout.readline().strip())
            inner = int(Path(f"/proc/{outer.pid}/task/{outer.pid}/children").read_text())
            try:
                assert Path(f"/proc/{inner}").stat().st_uid != 0, "it runs as root"
                yield SimpleNamespace(port=address.port, path=address.path)
            finally:
                os.kill(inner, signal.SIGTERM)
        assert outer.returncode == 0


def turn_a_page(server):
    assert request(server, "GET /") == (403, b"")
    assert request(server, f"GET {server.path}input.js")[0] == 200
    page = BarePage(server)
    page.wait("UP NEXT")
    page.click("Start")
    page.wait("step 0")  # so the lesson's program has been compiled, and runs
    page.press("pagedown")
    page.wait("2 of")


def main(built=None):
    with tempfile.TemporaryDirectory(prefix="loopscope-root-", dir="/var/tmp") as folder:
        container = Container(Path(folder, "root"))
        container.build(built)
        # The network is this machine's own, so the test keeps to loopback.
        entry_point = [word.replace("0.0.0.0", "127.0.0.1") for word in container.entry_point]
        with container.serving(*entry_point) as server:
            turn_a_page(server)
        with container.serving(*entry_point) as server:
            BarePage(server).wait("Continue")
        print("The entry point serves a live lesson as an ordinary user, and progress outlasts it.")

        data = "/usr/local/share/loopscope"
        for words in (("egg-timer", f"{data}/lessons/exercises/01-egg-timer/solution.c"),
                      ("lab-heap", f"{data}/reactor/support/min_heap.cpp")):
            subprocess.run(container.command("loopscope", "grade", *words), check=True, stdout=subprocess.DEVNULL)
        print("An exercise and a lab pass there.")

        subprocess.run(container.command("cp", "-r", "/usr/src/loopscope", "workspace"), check=True)
        container.folder += "/workspace"
        start = json.loads((ROOT / ".devcontainer/devcontainer.json").read_text())["postAttachCommand"]
        with container.serving(*start.split()) as server:
            turn_a_page(server)
        assert list((container.root / container.folder.lstrip("/") / "my-work").rglob("progress*"))
        print("The dev container's command does the same, and keeps the work in my-work.")


if __name__ == "__main__":
    main(*sys.argv[1:])
