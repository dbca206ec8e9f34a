"""Runs the benchmarks and prints their figures."""

import argparse
import importlib
import pkgutil
from pathlib import Path

import benchmarks


def main() -> None:
    names = [
        module.name.removeprefix("bench_")
        for module in pkgutil.iter_modules(benchmarks.__path__)
        if module.name.startswith("bench_")
    ]
    parser = argparse.ArgumentParser(prog="python -m benchmarks", description=__doc__)
    parser.add_argument("sections", nargs="*", metavar="SECTION", help=f"any of {', '.join(names)}; default: all")
    parser.add_argument("--data", type=Path, help="a folder with tables/, real/ and score-tables, for accuracy figures")
    args = parser.parse_args()
    if unknown := set(args.sections) - set(names):
        parser.error(f"no section {', '.join(sorted(unknown))}; choose from {', '.join(names)}")
    for name in args.sections or names:
        print(f"\n== {name} ==", flush=True)
        importlib.import_module(f"benchmarks.bench_{name}").run(args.data)


if __name__ == "__main__":
    main()
