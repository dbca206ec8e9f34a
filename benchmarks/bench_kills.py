"""What survives SIGKILL."""

import tempfile
from pathlib import Path

from benchmarks.crashes import kill_repeatedly

KILLS = 200


def run(data: Path | None) -> None:
    with tempfile.TemporaryDirectory() as folder:
        outcome = kill_repeatedly(Path(folder), KILLS)
    print(f"{outcome.kills} kills, with {outcome.acknowledged:,} steps acknowledged")
    print(f"{outcome.in_mid_round} restarts found a round with frogs in the box")
    print(f"{len(outcome.faults)} faults", *outcome.faults, sep="\n")
    if outcome.faults:
        raise SystemExit(1)
