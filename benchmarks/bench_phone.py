"""A phone as the camera, in Chromium: live on one table that has a clip, and by photos on the hand-held ones."""

from pathlib import Path

from benchmarks.phone.__main__ import play
from benchmarks.phone.live import MISHAPS
from benchmarks.score.truth import tables_in


def run(data: Path | None) -> None:
    if data is None:
        print("Needs --data, with tables/ and in-hand/ in it. For one table: python -m benchmarks.phone FOLDER")
        return
    for video in sorted(data.glob("tables/*/round.mp4"))[:1]:
        play(video.parent, MISHAPS)
    for table in tables_in(data / "in-hand"):
        play(table.folder, ["photos"])
