#!/usr/bin/env python3
"""Count the functions that `cairn unused` lists though tests ran them, and the dead that it finds."""

import json
import random
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

from corpora import chosen, download, parser, truth_file
from table import Function, read_truth

PLANTED_FILES = 20
# A lone function, a cycle of two, and a class. A published package's public names are entries.
DEAD = {
    ".py": """

def _lone_{n}(value):
    return value


def _ping_{n}(value):
    return _pong_{n}(value)


def _pong_{n}(value):
    return _ping_{n}(value)


class _Planted{n}:
    def act(self):
        return 1
""",
    ".js": """
function _lone_{n} (value) {{ return value }}
function _ping_{n} (value) {{ return _pong_{n}(value) }}
function _pong_{n} (value) {{ return _ping_{n}(value) }}
class _Planted{n} {{ act () {{ return 1 }} }}
""",
}
NAMES = ("_lone_{n}", "_ping_{n}", "_pong_{n}", "_Planted{n}")

Span = tuple[str, int, int]


def listed(cairn: str, root: Path) -> dict[str, Span]:
    """The lines that each finding covers, by its id."""
    subprocess.run([cairn, "index", "--quiet", "--root", root], check=True)
    answer = subprocess.check_output([cairn, "unused", "--json", "--limit=0", "--root", root])
    query = """SELECT node_id, path, line, end_line FROM v_symbols
               UNION ALL SELECT 'file:' || path, path, 1, 1 << 30 FROM v_files"""
    with closing(sqlite3.connect(root / ".cairn" / "index.db")) as db:
        spans = {node: (path, first, last) for node, path, first, last in db.execute(query)}
    return {found["nodeId"]: spans[found["nodeId"]] for found in json.loads(answer)["results"]}


def is_within(function: Function, span: Span) -> bool:
    path, first, last = span
    return function.path == path and first <= function.line <= last


def plant(root: Path, functions: list[Function]) -> list[str]:
    """Append dead code to files that are in use, and return its ids."""
    with closing(sqlite3.connect(root / ".cairn" / "index.db")) as db:
        sources = {path for (path,) in db.execute("SELECT path FROM v_files WHERE role = 'source'")}
    paths = sorted({f.path for f in functions if Path(f.path).suffix in DEAD} & sources)
    planted = []
    for n, path in enumerate(random.Random(0).sample(paths, min(PLANTED_FILES, len(paths)))):
        with (root / path).open("a") as file:
            file.write(DEAD[Path(path).suffix].format(n=n))
        planted += [f"symbol:{path}#{name.format(n=n)}" for name in NAMES]
    return planted


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--cairn", required=True, metavar="BIN")
    arguments.add_argument("--misses", type=int, default=0, metavar="N", help="N of each kind")
    args = arguments.parse_args()
    for corpus in chosen(args):
        _, functions = read_truth(truth_file(corpus, args.cache))
        with tempfile.TemporaryDirectory() as scratch:
            root = shutil.copytree(download(corpus, args.cache), Path(scratch) / "tree")
            spans = listed(args.cairn, root).values()
            wrong = [f for f in functions if any(is_within(f, span) for span in spans)]
            planted = plant(root, functions)
            missed = sorted(set(planted) - set(listed(args.cairn, root)))
        print(
            f"{corpus.name}: lists {len(wrong)} of {len(functions)} functions that ran, "
            f"and {len(planted) - len(missed)} of {len(planted)} planted"
        )
        for function in wrong[: args.misses]:
            print(f"  ran: {function.path}:{function.line} {function.name}")
        for node in missed[: args.misses]:
            print(f"  not found: {node}")


if __name__ == "__main__":
    main()
