#!/usr/bin/env python3
"""Index each corpus with cairn, and print its precision and recall against a real compiler."""

import argparse
import json
import shutil
import sqlite3
import subprocess
import tempfile
from contextlib import closing
from pathlib import Path

from corpora import CACHE, MANIFEST, fetch, read_manifest
from score import Json, load_truth, score
from truth import truth_file

REPOSITORY = Path(__file__).resolve().parents[2]
COLUMNS = ("symbols", "imports", "calls", "calls plain", "calls member")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="CORPUS", help="default: all")
    parser.add_argument("--cairn", metavar="BIN", help="default: a release build of this checkout")
    parser.add_argument("--manifest", type=Path, default=MANIFEST, metavar="FILE")
    parser.add_argument("--cache", type=Path, default=CACHE, metavar="DIR")
    parser.add_argument("--misses", type=int, default=0, metavar="N", help="show N of each kind")
    parser.add_argument("--json", action="store_true")
    args = parser.parse_args()

    corpora = {corpus.name: corpus for corpus in read_manifest(args.manifest)}
    if unknown := set(args.names) - set(corpora):
        parser.error(f"no corpus {min(unknown)}; there are {', '.join(corpora)}")
    cargo = ["cargo", "run", "--quiet", "--release", f"--manifest-path={REPOSITORY}/Cargo.toml"]
    cairn = [args.cairn] if args.cairn else [*cargo, "--"]
    scores = {}
    try:
        for name in args.names or [name for name in corpora if corpora[name].scored]:
            truth = load_truth(truth_file(corpora[name], args.cache))
            scores[name] = score_corpus(cairn, fetch(corpora[name], args.cache), truth, args.misses)
    except (OSError, subprocess.CalledProcessError) as error:
        parser.exit(1, f"cannot score {name}: {error}\n")
    print(json.dumps(scores, indent=2) if args.json else render(scores))


def score_corpus(cairn: list[str], corpus: Path, truth: Json, misses: int) -> dict[str, Json]:
    """Score a fresh index of a copy, so that nothing left in the cache affects the result."""
    with tempfile.TemporaryDirectory() as scratch:
        root = Path(scratch) / corpus.name
        shutil.copytree(corpus, root, ignore=shutil.ignore_patterns(".cairn"))
        subprocess.check_output([*cairn, "index", "--root", root, "--quiet"])
        with closing(sqlite3.connect(root / ".cairn" / "index.db")) as db:
            return score(truth, db, misses)


def render(scores: dict[str, dict[str, Json]]) -> str:
    lines = [f"{'precision/recall':<17}" + "".join(f"{column:>14}" for column in COLUMNS)]
    for name, result in scores.items():
        lines.append(f"{name:<17}" + "".join(f"{cell(result[column]):>14}" for column in COLUMNS))
    for name, result in scores.items():
        for kind, row in result.items():
            if row["samples"] and kind != "calls":  # the rows after `calls` are its parts
                lines += ["", f"{name}, {kind}:", *(f"  {sample}" for sample in row["samples"])]
    return "\n".join(lines)


def cell(row: Json) -> str:
    rates = (row["precision"], row["recall"])
    return "/".join("-" if rate is None else f"{rate:.3f}" for rate in rates)


if __name__ == "__main__":
    main()
