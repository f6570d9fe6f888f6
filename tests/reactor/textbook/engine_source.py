"""Reads the engines' C++ just well enough to find its trace statements and functions.

It relies on the layout that clang-format gives the code, which tests/lint enforces.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

PROJECT = Path(__file__).resolve().parents[3]
REACTOR = PROJECT / "reactor"
SHARED_FOLDERS = ("common", "support", "backend")

TRACING = re.compile(r"(?<![\w.>:/])(?:trace(?:_\w+)?(?=[<(])|(?:const )?Trace[A-Z]\w*(?=[ <]))")
COMMENT_OR_LITERAL = re.compile(r"""//[^\n]*|/\*.*?\*/|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])'""", re.S)
FUNCTION_HEAD = re.compile(
    r"(\w+)\((?:[^(){};]|\((?:[^(){};]|\([^(){};]*\))*\))*\)"
    r"(?:\s+(?:const|override|noexcept))*(?:\s+:\s[^{};]*)?\s+\{"
)
KEYWORDS = {"if", "for", "while", "switch", "constexpr", "requires"}


@dataclass(frozen=True)
class Span:
    """Part of a file, as offsets into its text."""

    start: int
    end: int


@dataclass(frozen=True)
class Function:
    file: "SourceFile"
    name: str
    body: str


class SourceFile:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.name = path.relative_to(REACTOR).as_posix()
        self.text = path.read_text()
        # The same length as the text, with comments and the insides of literals blanked.
        self.code = COMMENT_OR_LITERAL.sub(blanked, self.text)

    def line_at(self, offset: int) -> int:
        return self.code.count("\n", 0, offset) + 1

    def trace_statements(self) -> Iterator[Span]:
        for match in TRACING.finditer(self.code):
            yield Span(match.start(), self.code.index(";", match.start()) + 1)

    def functions(self) -> Iterator[Function]:
        position = 0
        while head := FUNCTION_HEAD.search(self.code, position):
            position = head.end()
            if head[1] not in KEYWORDS:
                position = closing(self.code, head.end() - 1)
                yield Function(self, head[1], self.code[head.end():position])


def blanked(match: re.Match[str]) -> str:
    spaces = re.sub(r"[^\n]", " ", match[0])
    return spaces if match[0].startswith("/") else f'"{spaces[2:]}"'


def closing(code: str, opening: int) -> int:
    """Returns the offset of the bracket that closes the one at `opening`."""
    depth = 0
    for offset in range(opening, len(code)):
        depth += (code[offset] in "({[") - (code[offset] in ")}]")
        if depth == 0:
            return offset
    return len(code)


def files_in(*folders: str) -> list[SourceFile]:
    """Returns the sources in these folders, without the tracing helpers."""
    paths = (path for folder in folders for path in sorted((REACTOR / folder).rglob("*")))
    sources = (path for path in paths if path.suffix in (".h", ".cpp"))
    return [SourceFile(path) for path in sources if path.parent.name != "trace"]


def finish(faults: list[str], summary: str) -> int:
    """Prints the outcome of a test, and returns its exit status."""
    print("\n".join(faults) if faults else summary)
    return 1 if faults else 0
