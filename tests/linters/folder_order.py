"""Checks that the includes of the files given as arguments point one way, between folders at every depth."""
import re
import sys
from collections import defaultdict
from graphlib import CycleError, TopologicalSorter
from pathlib import Path
from typing import Iterator

# A folder may include only those before it in its row.
ORDERS = {
    ".": "reactor visualizer",
    "visualizer": "trace probe model explain export course runner ui web serve desktop",
    "visualizer/ui": "kit editor render page scene panels workspace host screens",
}
# The first three also run in a browser, which starts no program. Neither engine knows of the other.
APART = {"course ui web": "probe runner", "classic": "modern", "modern": "classic"}


def included_by(file: Path) -> Iterator[Path]:
    top = Path(file.parts[0])
    for name in re.findall(r'^\s*#\s*include "(.*)"', file.read_text(), re.MULTILINE):
        yield from [path for root in (file.parent, top, Path()) if (path := root / name).exists()][:1]


def faults(files: list[Path]) -> Iterator[str]:
    # For each folder, what each of its subfolders needs. Its own files count as one more subfolder.
    needs: dict[Path, dict[str, set[str]]] = defaultdict(lambda: defaultdict(set))
    for file in files:
        for header in included_by(file):
            if file.parent == header.parent:
                continue
            common = next(folder for folder in file.parents if header.is_relative_to(folder))
            user, used = ((*path.parent.relative_to(common).parts, ".")[0] for path in (file, header))
            needs[common][user].add(used)
            order = ORDERS.get(str(common), "").split()
            if order and not {user, used} <= set(order):
                yield f"{file} includes {header}, but {common}/{user} or {common}/{used} has no place in the order"
            elif order and order.index(used) > order.index(user):
                yield f"{file} includes {header}, but {used} comes after {user}"
            if any(user in users.split() and used in barred.split() for users, barred in APART.items()):
                yield f"{file} includes {header}, but {user} must do without {used}"
    for folder, graph in needs.items():
        try:
            TopologicalSorter(graph).prepare()
        except CycleError as error:
            yield "These include each other: " + ", ".join(str(folder / name) for name in error.args[1][1:])


sys.exit("\n".join(faults([Path(name) for name in sys.argv[1:]])) or None)
