"""Plays one table's folder with a phone as the camera: its round.mp4 live, or else its photos."""

import argparse
from collections.abc import Sequence
from pathlib import Path
from subprocess import DEVNULL, run
from sys import executable
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from benchmarks.phone.film import write_film
from benchmarks.phone.live import MISHAPS, STILL_SECONDS, play_live
from benchmarks.phone.photos import play_by_photos
from benchmarks.score.truth import Table

RUNS = (*MISHAPS, "photos")
_SWAMPSIDE = [executable, "-c", "from server.cli.main import main; main()"]


def play(folder: Path, runs: Sequence[str], most_photos: int = 20) -> None:
    table = Table.load(folder)
    clip = next((clip for clip in table.clips if clip.video.stem == "round"), None)
    mishaps = [mishap for mishap in MISHAPS if mishap in runs]
    with sync_playwright() as playwright, TemporaryDirectory() as scratch:
        if clip and mishaps:
            film, profile = Path(scratch, "round.mjpeg"), Path(scratch, "table.profile")
            calibration = str(folder / "calibration")
            run([*_SWAMPSIDE, "calibrate", "--from", calibration, "--out", str(profile)], check=True, stdout=DEVNULL)
            write_film(clip, film, STILL_SECONDS)
            for mishap in mishaps:
                _report(f"{clip.name}, {mishap}", play_live(playwright.chromium, clip, film, profile, mishap))
        if "photos" in runs:
            _report(f"{folder.name}, photos", play_by_photos(playwright.chromium, table, most_photos))


def _report(title: str, lines: list[str]) -> None:
    print(title, *lines, sep="\n  ", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.phone", description=__doc__)
    parser.add_argument("table", type=Path, help="a folder with calibration/, truth.json and perhaps round.mp4")
    parser.add_argument("--only", nargs="+", choices=RUNS, default=RUNS, help="default: all that the folder allows")
    parser.add_argument("--photos", type=int, default=20, help="the most rounds to photograph")
    args = parser.parse_args()
    if not (args.table / "truth.json").is_file() or args.photos < 1:
        parser.error("name a table's folder, with a truth.json in it, and at least one photo")
    play(args.table, args.only, args.photos)


if __name__ == "__main__":
    main()
