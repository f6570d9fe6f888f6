"""frames.py ENGINE

Checks which functions have a TraceFrame. Without one, a function is missing from the call stack
that the window shows, unless it reports the step itself. So a function needs one if

- it calls a function that leads to a step, or the program's callback; or
- the program calls it, and it reports a step.

No other function may have one, unless it records a cause, sets up an event or handles a signal.
The constructor and destructor of a lock guard are shown as part of the function that holds it.
"""

import re
import sys

from engine_source import SHARED_FOLDERS, TRACING, Function, files_in, finish

# Nearly every function may allocate or log. Their only steps are failures, which need no frame.
FAILURES_ONLY = ("support/memory", "support/log")
# The probe drops nearly every buffer_asked, and finds the caller of the rest by itself.
REPORTS = re.compile(r"\btrace(?:_if)?[<(](?![^;]*Step::buffer_asked)|\bTraceCall\b")
CALL = re.compile(r"(?<![\w.>])(\w+)\(")
CONSTRUCTION = re.compile(r"\b([A-Z]\w+) \w+\(")
# The functions of an eventop or of a bufferevent_ops that report steps, called through the table.
BACK_END_CALL = re.compile(
    r"(?:evsel|evsigsel|op|backend)(?:->|\.)(?:add|del|dispatch)\(|be_ops->\w+\("
)


def callees(function: Function, functions: list[Function]) -> list[Function]:
    """A name means the function in the same file, if there is one."""
    logic = re.sub(TRACING.pattern + "[^;]*", "", function.body)
    names = {*CALL.findall(logic), *CONSTRUCTION.findall(logic)}
    named = [other for other in functions if other.name in names and other is not function]
    local = {other.name for other in named if other.file is function.file}
    return [other for other in named if other.file is function.file or other.name not in local]


def callers_of_steps(functions: list[Function]) -> set[Function]:
    calls = {function: callees(function, functions) for function in functions}
    reporting = {function for function in functions if REPORTS.search(function.body)}
    found = {f for f in functions if BACK_END_CALL.search(f.body) or "TraceCall" in f.body}
    while True:
        leading = reporting | found
        more = {f for f in functions if f not in found and leading.intersection(calls[f])}
        if not more:
            return found
        found |= more


def main(engine: str) -> int:
    files = files_in(engine, *SHARED_FOLDERS)
    functions = [f for file in files for f in file.functions()]
    functions = [f for f in functions if not f.file.name.startswith(FAILURES_ONLY)]
    public = {name for file in files_in(f"include/{engine}") for name in CALL.findall(file.code)}
    needing = callers_of_steps(functions)
    needing |= {f for f in functions if f.name in public and REPORTS.search(f.body)}

    faults = []
    for function in functions:
        has_frame = "TraceFrame" in function.body
        may_have = re.search("Cause::|trace_introduce", function.body) or "_handler" in function.name
        is_guard = function.name[0].isupper()
        if function in needing and not has_frame and not is_guard:
            faults.append(f"{function.file.name}: {function.name} needs a TraceFrame")
        elif has_frame and function not in needing and not may_have:
            faults.append(f"{function.file.name}: {function.name} needs no TraceFrame")
    return finish(faults, f"The {len(needing)} functions that need a TraceFrame have one.")


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
