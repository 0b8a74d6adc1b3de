#!/usr/bin/env python3
"""Compare the routes in a project's index with the table that its framework printed."""

import argparse
import json
import re
import subprocess
from pathlib import Path

# `(?P<id>…)`, `<int:id>`, `{id}` and `:id`.
PARAMETER = re.compile(r"\(\?P<\w+>(?:[^()]|\([^()]*\))*\)|<[^>]+>|\{[^}]*\}|:\w+")

Route = tuple[str, str]


def shape(pattern: str) -> str:
    return PARAMETER.sub("{}", pattern).replace("\\", "")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("truth", type=Path)
    parser.add_argument("root", type=Path)
    parser.add_argument("--cairn", required=True, metavar="BIN")
    parser.add_argument("--where", default="true", metavar="SQL", help="keeps to one application")
    parser.add_argument("--misses", type=int, default=0, metavar="N", help="N of each kind")
    args = parser.parse_args()

    truth = {(method, shape(pattern)) for method, pattern in json.loads(args.truth.read_text())}
    query = f"SELECT method, pattern FROM v_routes WHERE {args.where}"
    ask = [args.cairn, "sql", "--json", "--limit=0", "--root", args.root, query]
    found: set[Route] = set()
    for row in json.loads(subprocess.check_output(ask)):
        pattern = shape(row["pattern"])
        # Django's table has no methods: the view decides.
        found.add(("*" if ("*", pattern) in truth else row["method"], pattern))

    right = len(found & truth)
    print(f"precision {right}/{len(found)}, recall {right}/{len(truth)}")
    for label, routes in (("wrong", found - truth), ("missed", truth - found)):
        for method, pattern in sorted(routes)[: args.misses]:
            print(f"  {label}: {method} {pattern}")


if __name__ == "__main__":
    main()
