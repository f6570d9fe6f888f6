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


def engines():
    for workload, count in (("timers", 100_000), ("activate", MILLION), ("sockets", 5_000)):
        def nanoseconds(peer):
            return float(output_of(PROGRAMS / f"bench-{peer}", workload, str(count)))

        def instructions_each(peer):
            short, long = (instructions(PROGRAMS / f"bench-{peer}", workload, str(n)) for n in (10_000, 30_000))
            return (long - short) / 20_000

        theirs, *ours = in_turns(240, *(partial(nanoseconds, peer) for peer in ("libevent", *ENGINES)))
        report(f"{workload}: libevent", median(theirs), "ns", note=f"{instructions_each('libevent'):.0f} instructions")
        for engine, times in zip(ENGINES, ours):
            report(f"{workload}: {engine}", median_ratio(times, theirs), "times", at_most=1.05,
                   note=f"{instructions_each(engine):.0f} instructions")


def recording():
    few, steps = 200_000, 10 * MILLION
    for engine in ENGINES:
        program = (PROGRAMS / f"bench-{engine}", "--", "activate", str(steps))

        def nanoseconds_into(file):
            """On the clock, and of CPU. A short run takes away the cost of starting."""
            short = record(os.devnull, few, *program)
            return [(long - start) * 1e9 / (steps - few) for long, start in zip(record(file, steps, *program), short)]

        def into_new_file():
            Path("steps.trace").unlink(missing_ok=True)
            return nanoseconds_into("steps.trace")

        filed, dropped = ([median(part) for part in zip(*runs)]
                          for runs in in_turns(9, into_new_file, partial(nanoseconds_into, os.devnull)))
        report(f"a recorded step: {engine}", filed[0], "ns", at_most=30,
               note=f"{filed[1]:.0f} ns of CPU, on two cores; {dropped[0]:.0f} ns into {os.devnull}")
        report(f"a recorded step: {engine}", os.path.getsize("steps.trace") / steps, "bytes", at_most=40)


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
    report("memcached's throughput, recorded", 100 * median_ratio(ours, theirs), "%", at_least=70,
           note=f"of {median(theirs):.0f} requests a second; about {steps // MILLION} million steps")
