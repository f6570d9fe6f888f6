"""The engines beside libevent, untraced and recorded."""
import os
import signal
import socket
import subprocess
from functools import partial
from pathlib import Path
from statistics import median

from measuring import (LOOPSCOPE, MILLION, PROGRAMS, in_turns, instructions, median_ratio, output_of, record,
                       report, wait_until)

ENGINES = ("classic", "modern")


def beside_libevent(prefix, engines, workloads):
    """Each program is named `prefix`, and then libevent or an engine."""
    for workload, count in workloads:
        def nanoseconds(peer):
            return float(output_of(PROGRAMS / f"{prefix}-{peer}", workload, str(count)))

        def instructions_each(peer):
            short, long = (instructions(PROGRAMS / f"{prefix}-{peer}", workload, str(n)) for n in (10_000, 30_000))
            return (long - short) / 20_000

        theirs, *ours = in_turns(240, *(partial(nanoseconds, peer) for peer in ("libevent", *engines)))
        report(f"{workload}: libevent", median(theirs), "ns", note=f"{instructions_each('libevent'):.0f} instructions")
        for engine, times in zip(engines, ours):
            report(f"{workload}: {engine}", median_ratio(times, theirs), "times", at_most=1.05,
                   note=f"{instructions_each(engine):.0f} instructions")


def engines():
    beside_libevent("bench", ENGINES, (("timers", 100_000), ("activate", MILLION), ("sockets", 5_000)))


def buffers():
    """The classic engine's flat buffer is another design, and Debian has no 1.4 to compare it with."""
    beside_libevent("bench-buffers", ("modern",),
                    (("pieces", 500_000), ("crlf-lines", 200_000), ("any-lines", 200_000), ("moves", 500_000),
                     ("echo", 3_000)))


def record_anew(steps, *program):
    Path("steps.trace").unlink(missing_ok=True)
    return record("steps.trace", steps, *program)


def nanoseconds_a_step(program, workload, first):
    """On the clock and of CPU, over 10 million steps. A run that stops before them takes away the cost of starting."""
    steps = 10 * MILLION
    short, long = (record_anew(last, program, "--", workload, str(steps)) for last in (first, first + steps))
    return [(whole - start) * 1e9 / steps for whole, start in zip(long, short)]


def recording():
    for workload, first in (("activate", 200_000), ("timers", 3 * MILLION)):
        for engine in ENGINES:
            program = PROGRAMS / f"bench-{engine}"
            clock, cpu = zip(*(nanoseconds_a_step(program, workload, first) for _ in range(15)))
            what = f"a recorded step: {workload}, {engine}"
            report(what, median(clock), "ns", at_most=60, note=f"{median(cpu):.0f} ns of CPU, on two cores")
            report(what, os.path.getsize("steps.trace") / (first + 10 * MILLION), "bytes", at_most=40)


def requests_a_second(*launcher):
    with socket.create_server(("127.0.0.1", 0)) as finder:
        port = finder.getsockname()[1]

    def listens():
        with socket.socket() as client:
            return client.connect_ex(("127.0.0.1", port)) == 0

    options = ("-l", "127.0.0.1", "-p", str(port), "-U", "0", "-t", "4", "-u", "nobody")  # -u is only for root
    with subprocess.Popen([*launcher, *options], stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                          stderr=subprocess.DEVNULL) as server:
        try:
            wait_until(listens)
            return float(output_of(PROGRAMS / "bench-load", str(port), "100000"))
        finally:
            server.send_signal(signal.SIGINT)


def memcached():
    theirs, ours = in_turns(
        11, partial(requests_a_second, "memcached"),
        partial(requests_a_second, LOOPSCOPE, "record", "memcached", "-o", "memcached.trace", "--"))
    steps = os.path.getsize("memcached.trace") // 32
    assert steps > MILLION
    report("memcached's throughput, recorded", 100 * median_ratio(ours, theirs), "%", at_least=90,
           note=f"of {median(theirs):.0f} requests a second; about {steps // MILLION} million steps")
