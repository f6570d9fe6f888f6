"""stripped.py ENGINE C++-COMPILER C-COMPILER

Deletes every trace statement and tracing include from an engine, builds what is left without
reactor/trace, and runs the conformance cases on it. A branch or a helper that served only to
trace is a fault.
"""

import re
import subprocess
import sys
import tempfile
from pathlib import Path

from engine_source import PROJECT, REACTOR, SHARED_FOLDERS, SourceFile, files_in, finish

EMPTY_BRANCH = re.compile(r"(?:\belse|\b(?:if|for|while) \([^{};]*\))\s*\{[\s;]*;\s*\}")


def stripped(file: SourceFile, text: str) -> str:
    """Leaves only the semicolon of each trace statement, and keeps the numbers of the lines."""
    for span in file.trace_statements():
        blank = re.sub(r"[^\n]", " ", text[span.start:span.end - 1])
        text = text[: span.start] + blank + text[span.end - 1:]
    return re.sub(r'#include "trace/.*', "", text)


def empty_branches(file: SourceFile) -> list[str]:
    code = stripped(file, file.code)
    lines = [code.count("\n", 0, match.start()) + 1 for match in EMPTY_BRANCH.finditer(code)]
    return [f"{file.name}:{line}: this branch only traces" for line in lines]


def build(engine: str, files: list[SourceFile], compiler: str, folder: Path) -> Path | None:
    for file in files:
        (folder / file.name).parent.mkdir(parents=True, exist_ok=True)
        (folder / file.name).write_text(stripped(file, file.text))
    unit, built = folder / "engine.cpp", folder / "engine.o"
    unit.write_text("".join(f'#include "{f.name}"\n' for f in files if f.path.suffix == ".cpp"))
    includes = (folder, folder / engine, REACTOR / "include" / engine)
    command = [compiler, "-std=c++20", "-Werror=empty-body", "-Werror=unused-function"]
    command += [f"-I{include}" for include in includes] + ["-c", str(unit), "-o", str(built)]
    return built if subprocess.run(command, check=False).returncode == 0 else None


def main(engine: str, cxx: str, cc: str) -> int:
    files = files_in(engine, *SHARED_FOLDERS)
    faults = [fault for file in files for fault in empty_branches(file)]
    with tempfile.TemporaryDirectory() as folder:
        built = build(engine, files, cxx, Path(folder))
        run = [str(PROJECT / "tests/conformance/run"), engine, "link", cc]
        run += [f"-I{REACTOR / 'include' / engine}", str(built), "-lstdc++"]
        if not built or subprocess.run(run, check=False).returncode != 0:
            faults.append(f"Without its tracing, {engine} does not build or does not conform.")
    count = sum(1 for file in files for _ in file.trace_statements())
    return finish(faults, f"{engine} conforms without its {count} trace statements.")


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
