"""What survives SIGKILL. For another number of kills: python -m benchmarks.bench_kills --kills 10"""

import argparse
import tempfile
from pathlib import Path

from benchmarks.crashes import kill_repeatedly

KILLS = 200


def run(data: Path | None, kills: int = KILLS) -> None:
    with tempfile.TemporaryDirectory() as folder:
        outcome = kill_repeatedly(Path(folder), kills)
    print(f"{outcome.kills} kills, with {outcome.acknowledged:,} steps acknowledged")
    print(f"{outcome.in_mid_round} restarts found a round with frogs in the box")
    print(f"{len(outcome.faults)} faults", *outcome.faults, sep="\n")
    if outcome.faults:
        raise SystemExit(1)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--kills", type=int, default=KILLS)
    run(None, parser.parse_args().kills)
