"""`loopscope serve`, with Chromium painting in software."""
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from chromium import Chromium
from measuring import MILLION, report
from serving import Link, Server

# From the key's event until the first changed picture's pixels exist. Reading one waits for that.
STOPWATCH = """
    const gl = document.querySelector("canvas").getContext("webgl2"), clear = gl.clear;
    window.times = [];
    let pressed = null;
    addEventListener("keydown", (event) => { pressed = event.timeStamp; }, true);
    gl.clear = (bits) => {
      clear.call(gl, bits);
      if (pressed !== null && loopscope.events.length > 0) queueMicrotask(() => {
        gl.readPixels(0, 0, 1, 1, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(4));
        times.push(performance.now() - pressed);
        pressed = null;
      });
    };"""


def time_keys(page, address, where, target):
    page.go_to(address)
    page.wait("step ", "position")
    page.evaluate("loopscope.screenText = undefined")
    page.reload()  # as a student has it, without the text for tests
    page.until(lambda: page.evaluate("window.loopscope && document.getElementById('banner').hidden"), "picture")
    page.evaluate(STOPWATCH)
    for count, key in enumerate(["ArrowRight"] * 12 + ["ArrowLeft"] * 12, start=1):
        time.sleep(0.8)  # for the last step's animation
        page.strike(key, [])
        time.sleep(0.3)
        page.until(lambda: page.evaluate("times.length") >= count, "picture")
    times = page.evaluate("times")
    report(f"serve: from a key to its picture, {where}", median(times), "ms", at_most=target,
           note=f"slowest {max(times):.0f} ms")


def megabytes(process, field):
    """Of a process and all that it has started."""
    own = int((process / "status").read_text().split(field + ":")[1].split()[0]) * 1024 / MILLION
    children = [child for listed in process.glob("task/*/children") for child in listed.read_text().split()]
    return own + sum(megabytes(Path("/proc", child), field) for child in children)


def serve():
    with closing(Server("8")) as server, closing(Chromium()) as page:
        time_keys(page, server.address, "on loopback", 100)
        with closing(Link(server, delay=0.05, bits_a_second=10 * MILLION)) as link:
            time_keys(page, link.address, "50 ms each way", 300)
            time.sleep(2)
            before = link.bytes
            time.sleep(10)
            report("serve: traffic in 10 idle seconds", link.bytes - before, "bytes", at_most=0.001)

        # The fonts are largest on a dense screen, with Chinese.
        page.go_to(server.address)
        page.resize((1440, 900), 2)
        page.wait("step ", "position")
        page.press("/")
        page.type("回调")
        page.wait("回调")
        report("serve: a student's processes, at their peaks", megabytes(Path(f"/proc/{server.process.pid}"), "VmHWM"),
               "MB", at_most=150, note="without the compiler")
