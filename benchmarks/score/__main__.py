"""Scores the reader and the watcher on generated tables, or on those of `swampside export-table`."""

import argparse
import json
from collections.abc import Sequence
from pathlib import Path

from benchmarks.score.marks import Marks, worst_table
from benchmarks.score.reliability import reliability_lines
from benchmarks.score.tables import PARTS, score_table
from benchmarks.score.truth import Table, tables_in
from hardware.errors import DeviceError


def main(words: list[str] | None = None) -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.score", description=__doc__)
    parser.add_argument("folders", type=Path, nargs="+", metavar="FOLDER", help="one table, or a folder of tables")
    parser.add_argument("--only", choices=PARTS)
    parser.add_argument("--drop-frames", action="store_true", help="drop two of every three frames of the clips")
    parser.add_argument("-v", "--verbose", action="store_true", help="list every mistake")
    args = parser.parse_args(words)
    try:
        tables = [table for folder in args.folders for table in tables_in(folder)]
    except (ValueError, KeyError, TypeError) as fault:
        parser.error(f"a table's answers are not in the form that docs/benchmarks.md gives: {fault!r}")
    if not (
        tables := [
            table
            for table in tables
            if (table.rounds and args.only != "clips") or (table.clips and args.only in (None, "clips"))
        ]
    ):
        parser.error("there is nothing to score. A table is a folder with truth.json and calibration/")
    try:
        _report(tables, [args.only] if args.only else PARTS, 3 if args.drop_frames else 1, args.verbose)
    except (DeviceError, FileNotFoundError) as fault:
        parser.error(str(fault))


def _report(tables: list[Table], parts: Sequence[str], frame_step: int, verbose: bool) -> None:
    each = []
    for table in tables:
        each.append(score_table(table, parts, frame_step))
        print(f"{table.folder.name:12} {each[-1]}", *(each[-1].mistakes if verbose else ()), sep="\n    ", flush=True)
    total = sum(each, Marks())
    print(f"{'all':12} {total}")
    for title, claims in (("Frogs", total.frog_claims), ("Rounds", total.round_claims)):
        if claims:
            print(f"{title} called", *reliability_lines(claims), sep="\n    ")
    print(json.dumps(total.figures() | {"worst_table": worst_table(each)}))


if __name__ == "__main__":
    main()
