#!/usr/bin/env python3
"""Run the suite of a corpus's earlier release under coverage.py, and have cairn learn from it."""

import os
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

from corpora import Corpus, chosen, download, learnt_file, parser
from record import install

COVERAGE = ["coverage==7.6.9", "pytest-cov==6.0.0"]


def measure(corpus: Corpus, work: Path) -> Path:
    """Return coverage.py's data file, with a context for each test."""
    root = work / "tree"
    env = os.environ | {"PATH": f"{work / 'venv/bin'}{os.pathsep}{os.environ['PATH']}"}
    command = ["python", "-m", "pytest", "-q", "--tb=no", "--continue-on-collection-errors"]
    command += ["--cov=.", "--cov-context=test", "--cov-report=", *corpus.tests]
    subprocess.run(command, cwd=root, env=env, check=False)  # Tests that fail still ran code.
    return root / ".coverage"


def main() -> None:
    arguments = parser(__doc__)
    arguments.add_argument("--cairn", required=True, metavar="BIN")
    args = arguments.parse_args()
    for corpus in chosen(args):
        if not corpus.earlier:
            continue
        name, needs = f"{corpus.name}-earlier", [*corpus.install, *COVERAGE]
        earlier = replace(corpus, name=name, pypi=corpus.earlier, install=needs)
        tree = download(earlier, args.cache)
        work = tree.with_name(f"{tree.name}-suite")
        root = work / "tree"
        if not (data := root / ".coverage").exists():
            install(earlier, tree, work)
            data = measure(earlier, work)
        for command in (["index"], ["tests", "--learn", str(data)]):
            subprocess.run([args.cairn, *command, "--root", root], check=True)
        shutil.move(root / ".cairn" / "test-runs.json", learnt_file(corpus, args.cache))


if __name__ == "__main__":
    main()
