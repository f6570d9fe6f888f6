"""Long traces, and the real window under Xvfb."""
import json
import os
import re
import subprocess
import time
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import median

from measuring import (HERE, LOOPSCOPE, MILLION, PROGRAMS, busy_trace, cpu_seconds, instructions, output_of, record,
                       report, wait_until)

SHAPES = ("few", "crowd", "churn")
SCREEN = Path("screen.json")


def moves(trace):
    with subprocess.Popen([PROGRAMS / "bench-viewer", "moves", trace], stdout=subprocess.PIPE) as viewer:
        return json.loads(viewer.communicate()[0])


def traces():
    for shape in SHAPES:
        both = [busy_trace(shape, steps) for steps in (MILLION, 10 * MILLION)]
        runs = [moves(both[1]) for _ in range(5)]
        for move in ("jump", "back"):
            report(f"10 million steps, {shape}: slowest {move}", median(run[move] for run in runs), "ms", at_most=16)
        counts = [instructions(PROGRAMS / "bench-viewer", "open", trace) for trace in both]
        report(f"10 million steps, {shape}: opening, beside 1 million", counts[1] / counts[0], "times", at_most=10,
               note=f"in instructions; {median(run['open'] for run in runs):.0f} ms of CPU")
    for engine in ("classic", "modern"):
        frames = json.loads(output_of(PROGRAMS / "bench-viewer", "frames", busy_trace("crowd", 10 * MILLION, engine)))
        assert frames["pending"] > 99_000
        report(f"a frame with 100,000 timers pending: {engine}", frames["median"], "ms", at_most=4,
               note=f"slowest {frames['worst']:.2f} ms")


def seconds_to_diagnose(trace):
    """Of CPU, for the whole command."""
    before = os.times()
    output_of(LOOPSCOPE, "diagnose", trace, stderr=subprocess.DEVNULL)
    return sum(os.times()[2:4]) - sum(before[2:4])


def traffic_trace(steps):
    trace = Path(f"traffic-{steps}.trace")
    record(trace, steps, HERE / "traffic.c", "--clock", "virtual")
    return trace


def diagnosis():
    for shape in (*SHAPES, "traffic"):
        both = [traffic_trace(steps) if shape == "traffic" else busy_trace(shape, steps)
                for steps in (MILLION, 10 * MILLION)]
        report(f"10 million steps, {shape}: diagnose", median(seconds_to_diagnose(both[1]) for _ in range(5)), "s",
               at_most=2)
        counts = [instructions(LOOPSCOPE, "diagnose", trace) for trace in both]
        report(f"10 million steps, {shape}: diagnose, beside 1 million", counts[1] / counts[0], "times", at_most=10.5,
               note="in instructions")


@contextmanager
def running(*command, **options):
    with subprocess.Popen(command, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


def shows(text):
    return SCREEN.exists() and text in SCREEN.read_text()


@contextmanager
def window_on(*arguments):
    SCREEN.unlink(missing_ok=True)
    with running(LOOPSCOPE, *arguments) as process:
        wait_until(partial(shows, "step 0"))
        yield process


def wait_for_rest():
    wait_until(lambda: json.loads(SCREEN.read_text())["settled"])


def seconds_to_open(trace):
    began = time.monotonic()
    with window_on("open", trace):
        return time.monotonic() - began


def peak_megabytes(trace):
    with window_on("open", trace) as process:
        wait_for_rest()
        status = Path(f"/proc/{process.pid}/status").read_text()
        return int(status.split("VmHWM:")[1].split()[0]) * 1024 / MILLION


def idle_percent(*arguments):
    with window_on(*arguments) as process:
        wait_for_rest()
        time.sleep(1)
        before = cpu_seconds(process.pid)
        time.sleep(5)
        return 100 * (cpu_seconds(process.pid) - before) / 5


def seconds_from_saving():
    program = Path("small.c")

    def save(version):
        program.write_text((HERE / "busy.c").read_text().replace("**argv) {", f"**argv) {{ // version{version}."))

    save(0)
    with window_on("run", program):
        for version in range(1, 8):
            wait_for_rest()
            began = time.monotonic()
            save(version)
            wait_until(partial(shows, f"version{version}."))
            yield time.monotonic() - began


def click(label: str, offset: int = 0) -> None:
    wait_until(partial(shows, f'"{label}"'))
    wait_for_rest()
    x, y, _, _ = next(text["box"] for text in json.loads(SCREEN.read_text())["texts"] if text["text"] == label)
    output_of("xdotool", "mousemove", str(int(x) + 4 + offset), str(int(y) + 8), "sleep", "0.2", "click", "1",
              "sleep", "0.2")


def finding_beside_recording() -> float:
    """From Enter to the picture of the step at 60 s, over the time that `record` takes for as many steps."""
    program = (HERE / "ticks.c", "--clock", "virtual")
    with window_on("run", *program):
        click("Find")
        click("Time")
        click("Go there", offset=-60)
        output_of("xdotool", "type", "60 s")
        wait_for_rest()
        began = time.monotonic()
        output_of("xdotool", "key", "Return")
        wait_until(partial(shows, "t = 60"))
        finding = time.monotonic() - began
        steps = int(re.sub(r"\D", "", re.findall(r"t = 60.*?step ([\d,]+)", SCREEN.read_text())[0]))
    return finding / record("ticks.trace", steps, *program)[0]


def window():
    with running("Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "1366x768x24",
                 stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        os.environ.update(DISPLAY=":" + server.stdout.readline().strip(), XDG_STATE_HOME=os.getcwd(),
                          LOOPSCOPE_SCREEN_TEXT=str(SCREEN.resolve()))
        os.environ.pop("WAYLAND_DISPLAY", None)
        for shape in SHAPES:
            trace = busy_trace(shape, MILLION)
            report(f"1 million steps, {shape}: first picture", median(seconds_to_open(trace) for _ in range(7)), "s",
                   at_most=0.5)
            report(f"10 million steps, {shape}: the window's memory", peak_megabytes(busy_trace(shape, 10 * MILLION)),
                   "MB", at_most=1000)
        report("an idle window, on a paused program", idle_percent("run", HERE / "busy.c"), "%", at_most=2)
        report("from saving to the first step", median(seconds_from_saving()), "s", at_most=1)
        report("finding 60 s in a live run, beside recording it",
               median(finding_beside_recording() for _ in range(5)), "times", at_most=3)
