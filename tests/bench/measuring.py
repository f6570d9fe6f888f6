"""What the benchmarks share."""
import os
import re
import statistics
import subprocess
import time
from pathlib import Path

HERE = Path(__file__).resolve().parent
BUILD = HERE.parent.parent / "build"
LOOPSCOPE = BUILD / "bin/loopscope"
PROGRAMS = BUILD / "tests/bench"
MILLION = 1_000_000

missed = []


def report(what, figure, unit, at_most=None, at_least=None, note=""):
    target = f"at most {at_most}" if at_most else f"at least {at_least}" if at_least else ""
    met = (at_least or 0) <= figure <= (at_most or figure)
    if not met:
        missed.append(what)
    print(f"{what:<50}{figure:>9.2f} {unit:<6}{target:<14}{'' if met else 'MISSED':<7}{note}".rstrip(), flush=True)


def output_of(*command, stderr=None):
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, stderr=stderr, text=True).stdout


def in_turns(rounds, *contenders):
    """A list of results for each. They take turns, and turns at going first, so that noise treats them alike."""
    results: list[list] = [[] for _ in contenders]
    for first in range(rounds):
        for turn in range(first, first + len(contenders)):
            results[turn % len(contenders)].append(contenders[turn % len(contenders)]())
    return results


def median_ratio(ours, theirs):
    return statistics.median(one / other for one, other in zip(ours, theirs))


def instructions(*command):
    log = subprocess.run(["valgrind", "--tool=callgrind", "--callgrind-out-file=callgrind.out", *command],
                         check=True, capture_output=True, text=True).stderr
    return int(re.findall(r"Collected : (\d+)", log)[0])


def cpu_seconds(pid):
    """Of all the threads of a process that is alive."""
    return sum(int((task / "schedstat").read_text().split()[0]) for task in Path(f"/proc/{pid}/task").iterdir()) / 1e9


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        if time.monotonic() > deadline:
            raise TimeoutError
        time.sleep(0.002)


def record(trace, steps, *arguments):
    """Records an endless program up to a limit. Returns the seconds that took: on the clock, and of CPU."""
    began, before = time.monotonic(), os.times()
    ended = subprocess.run([LOOPSCOPE, "record", "-o", trace, "--max-steps", str(steps), *arguments],
                           stdin=subprocess.DEVNULL, capture_output=True, text=True)
    assert ended.returncode == 124, ended.stderr
    return time.monotonic() - began, sum(os.times()[2:4]) - sum(before[2:4])


def busy_trace(shape, steps, engine="modern"):
    trace = Path(f"{shape}-{steps}-{engine}.trace")
    if not trace.exists():
        record(trace, steps, HERE / "busy.c", "--clock", "virtual", "--engine", engine, "--", shape)
    return trace
