"""Runs clang-tidy on all C++, and compiles the engines and the probe for aarch64.

Reading the standard headers is most of the work, so the code is checked in the units that it is built in, and the usual
headers are precompiled. Arguments limit the work to some folders.
"""
import json
import os
import re
import shlex
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = ROOT / "build"
WORK = BUILD / "lint"
LANGUAGE = ["-std=gnu++20", "-Wno-unknown-warning-option"]
USUAL_HEADERS = """algorithm array chrono filesystem fstream functional map memory optional random set span sstream
    string thread unordered_map vector fmt/format.h fmt/ranges.h nlohmann/json.hpp""".split()


@dataclass
class Unit:
    sources: list[Path]
    flags: list[str]

    def within(self, *folders: str) -> bool:
        return any(source.is_relative_to(ROOT / folder) for source in self.sources for folder in folders)

    def write(self, number: int) -> str:
        file = WORK / f"unit-{number}.cpp"
        file.write_text("".join(f'#include "{source}"\n' for source in self.sources))
        return str(file)


def portable_flags(command: str) -> list[str]:
    """Those that choose headers, macros and warnings. The rest may be for GCC or for this processor alone."""
    words = shlex.split(command)
    return [word for before, word in zip(words, words[1:])
            if before == "-isystem" or re.match("-(isystem|[DIU]|W(?!invalid-pch))", word)]


def built_units(build: Path) -> list[Unit]:
    """Each file once, however many times it is built."""
    units: dict[str, Unit] = {}
    seen: set[Path] = set()
    for entry in json.loads((build / "compile_commands.json").read_text()):
        file = Path(entry["file"])
        files = map(Path, re.findall('#include "(.*)"', file.read_text())) if file.parent.name == "Unity" else [file]
        sources = [source for source in files if source.suffix == ".cpp" and not source.is_relative_to(BUILD)]
        # The classic engine is built a file at a time, for the labs, but it compiles as one too.
        key = "classic" if "loopscope-classic-objects.dir" in entry["command"] else entry["file"]
        if set(sources) - seen:
            units.setdefault(key, Unit([], portable_flags(entry["command"]))).sources += sources
            seen.update(sources)
    return list(units.values())


def browser_units() -> list[Unit]:
    """The code that only Emscripten builds, with the flags that its driver gives to Clang."""
    flags = BUILD / "web/clang-flags"
    if not flags.exists():
        sys.exit("The browser's code cannot be checked until cmake/web-player.sh has run.")
    target = [flag for flag in shlex.split(flags.read_text()) if re.match("-(-sysroot|iwithsysroot|D)", flag)]
    return [Unit(unit.sources, ["--target=wasm32-unknown-emscripten", *target, *unit.flags])
            for unit in built_units(BUILD / "web") if unit.within("visualizer/web")]


def passes(command: list[str]) -> bool:
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace")
    if done.returncode != 0:
        print(done.stdout or f"{shlex.join(command)} failed", flush=True)
    return done.returncode == 0


def main(folders: list[str]) -> bool:
    units = built_units(BUILD)
    if any(Path("visualizer/web").is_relative_to(folder) for folder in folders):
        units += browser_units()
    units = [unit for unit in units if unit.within(*folders)]
    if not units:
        sys.exit(f"No C++ is built in {' or '.join(folders)}.")

    header, precompiled = WORK / "usual.h", str(WORK / "usual.pch")
    header.write_text("".join(f"#include <{name}>\n" for name in USUAL_HEADERS))
    if not passes(["clang++-22", *LANGUAGE, "-fpch-instantiate-templates", "-x", "c++-header",
                   str(header), "-o", precompiled]):
        return False

    commands = []
    for number, unit in enumerate(units):
        file, flags = unit.write(number), [*LANGUAGE, *unit.flags, "-Werror"]
        if unit.within("reactor", "visualizer/probe"):
            commands.append(["clang++-22", "--target=aarch64-linux-gnu", *flags, "-c", file, "-o", f"{file}.o"])
        elif not unit.within("visualizer/web"):
            flags += ["-include-pch", precompiled]
        commands.append(["clang-tidy-22", "--quiet", f"--config-file={ROOT}/.clang-tidy", file, "--", *flags])
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        return all(list(pool.map(passes, commands)))


sys.exit(0 if main(sys.argv[1:] or ["."]) else 1)
