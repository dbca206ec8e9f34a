"""Whether a table that learns from its players' answers asks fewer questions in later rounds."""

from pathlib import Path

from benchmarks.score.games import play_rounds
from benchmarks.score.marks import Marks
from benchmarks.score.truth import tables_in


def run(data: Path | None) -> None:
    if data is None:
        print("Needs --data: any folder of tables.")
        return
    later = {True: Marks(), False: Marks()}
    for table in tables_in(data):
        model, half = table.calibrate(), len(table.rounds) // 2
        later[True] += sum(list(play_rounds(model, table.rounds))[half:], Marks())
        later[False] += sum(play_rounds(model, table.rounds[half:], learns=False), Marks())
    print("The later half of each table's rounds")
    print(f"  with the calibration alone: {later[False]}")
    print(f"  having learnt from the rounds before: {later[True]}")
