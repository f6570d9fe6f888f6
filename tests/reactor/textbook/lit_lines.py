"""lit_lines.py ENGINE [--write]

Works out which lines each trace point lights. They must be one whole statement, one condition or
the head of a function, and the same as in ENGINE.txt. Each line of that list must fit its step's
sentence. After a change, --write brings it up to date: check that in its diff.
"""

import difflib
import re
import sys
from pathlib import Path

from engine_source import SHARED_FOLDERS, TRACING, SourceFile, Span, closing, files_in, finish

POINT = re.compile(r"(trace|trace_if|const TraceCall)(?:<(-?\d+)(?:, (-?\d+))?>)?(?: \w+)?\(")
CONDITION = re.compile(r"(?:\} )?(?:else )?(?:if|while|for|switch) (?=\()")


def arguments(code: str, opening: int) -> list[str]:
    """Splits what stands in the brackets that open here."""
    found, start, offset, end = [], opening + 1, opening + 1, closing(code, opening)
    while offset < end:
        if code[offset] in "({[":
            offset = closing(code, offset)
        elif code[offset] == ",":
            found.append(code[start:offset])
            start = offset + 1
        offset += 1
    return [" ".join(part.split()) for part in [*found, code[start:end]]]


def is_condition(code: str) -> bool:
    """Whether the code is an `if (...)` or the like, without the statement that it governs."""
    keyword = CONDITION.match(code)
    return keyword is not None and code[closing(code, keyword.end()) + 1:] in ("", " {")


def begins_statement(lines: list[str], first: int) -> bool:
    earlier = ""
    for line in reversed(lines[:first]):
        if line.endswith((";", "{", "}", ":")) or line == "else":
            break
        earlier = f"{line} {earlier}".strip()
    return not earlier or is_condition(earlier)


def fault_of(lines: list[str], first: int, last: int) -> str | None:
    """Says why lines[first..last] may not be lit, if they may not."""
    if not 0 <= first <= last < len(lines) or not lines[first] or not lines[last]:
        return "a comment or an empty line"
    code = " ".join(lines[first:last + 1])
    if TRACING.search(code):
        return "a trace statement"
    if re.fullmatch(r"[{}; ]*(else|do)?[{ ]*", code):
        return "a brace or an else"
    if not begins_statement(lines, first) or code.count("(") != code.count(")"):
        return "part of a statement"
    if is_condition(code):
        return None
    if any(line.endswith((";", "{")) for line in lines[first:last]):
        return "more than one statement"
    return None if code.endswith((";", "{", ":")) else "part of a statement"


def lit_by(file: SourceFile, span: Span) -> tuple[str, int, int] | None:
    """Returns a trace point's step, and the first and last line that it lights, from 0."""
    point = POINT.match(file.code, span.start)
    if not point:
        return None
    own = file.line_at(span.start) - 1
    first = int(point[2] or (-1 if point[1] == "trace" else 1))
    last = int(point[3] or first)
    if point[1] == "const TraceCall":
        return "callback", own + first, own + last
    step = arguments(file.code, point.end() - 1)[point[1] == "trace_if"]
    return " or ".join(re.findall(r"Step::(\w+)", step)) or step, own + first, own + last


def main(engine: str, write: bool) -> int:
    faults: list[str] = []
    listed: list[str] = []
    count = 0
    for file in files_in(engine, *(SHARED_FOLDERS if engine == "classic" else ())):
        lines = [line.strip() for line in file.code.splitlines()]
        rows = []
        for span in file.trace_statements():
            if not (lit := lit_by(file, span)):
                continue
            step, first, last = lit
            place = f"{file.name}:{file.line_at(span.start)}"
            if fault := fault_of(lines, first, last):
                faults.append(f"{place}: {step} lights {fault}")
            if re.match(r"const TraceCall[^;]*\n", file.code[span.start:span.end]):
                faults.append(f"{place}: GCC and Clang agree only on a TraceCall of one line")
            rows.append(f"  {step}: {' '.join(' '.join(lines[first:last + 1]).split())}")
        listed += [file.name, *rows] if rows else []
        count += len(rows)

    reviewed = Path(__file__).with_name(f"{engine}.txt")
    if write:
        reviewed.write_text("\n".join(listed) + "\n")
    old = reviewed.read_text().splitlines()
    faults += difflib.unified_diff(old, listed, reviewed.name, "the source", n=1, lineterm="")
    return finish(faults, f"All {count} trace points light the lines that {reviewed.name} lists.")


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], sys.argv[2:] == ["--write"]))
