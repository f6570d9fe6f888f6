"""Runs the benchmarks that are named, or all. Fails if a target is missed."""
import os
import sys
import tempfile
from unittest.mock import patch

from measuring import missed
from reactor import buffers, engines, memcached, recording
from served import serve
from visualizer import diagnosis, traces, window

BENCHMARKS = {run.__name__: run for run in (engines, buffers, recording, memcached, traces, diagnosis, window, serve)}

names = sys.argv[1:] or BENCHMARKS
if not set(names) <= set(BENCHMARKS):
    sys.exit("The benchmarks are: " + ", ".join(BENCHMARKS))
with tempfile.TemporaryDirectory(prefix="loopscope-bench-") as folder:
    os.chdir(folder)
    for name in names:
        with patch.dict(os.environ):  # one benchmark's display must not reach the next
            BENCHMARKS[name]()
sys.exit(1 if missed else 0)
