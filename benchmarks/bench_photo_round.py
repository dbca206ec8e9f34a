"""A real server's processor time and memory for a round's photo, from its upload to the picks. Linux only."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import cv2
import numpy as np

from benchmarks.bench_uploads import megabytes
from benchmarks.crashes import server
from benchmarks.score.truth import Table, tables_in
from core.nenuphar.pieces import WHITE
from hardware.photos import encode_jpeg, load_photo

LONGEST_SIDES = {"as the pages send it": 1920, "12 megapixels": 4032}


def _processor_seconds(process: int) -> float:
    """Of all its threads, in the program and in the kernel."""
    fields = Path(f"/proc/{process}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def _photo(file: Path, longest_side: int) -> bytes:
    image = load_photo(file)
    zoom = longest_side / max(image.shape)
    return encode_jpeg(np.asarray(cv2.resize(image, None, fx=zoom, fy=zoom), np.uint8), 92)


def _measure(table: Table, folder: Path) -> tuple[dict[str, list[float]], int]:
    """Each photo's seconds, and the server's peak megabytes."""
    profile, seconds = folder / "table.profile", {size: list[float]() for size in LONGEST_SIDES}
    program = [sys.executable, "-c", "from server.cli.main import main; main()"]
    words = ["calibrate", "--from", str(table.folder / "calibration"), "--out", str(profile)]
    subprocess.run([*program, *words], check=True, capture_output=True)
    with server("serve", "--data", folder / "data", "--table", profile) as (process, client):
        for truth, size in zip(table.rounds, [*LONGEST_SIDES] * len(table.rounds), strict=False):
            setup = {"players": [{"colour": colour} for colour in truth.thrown if colour != WHITE]}
            game = client.post("/api/games", json={"kind": "nenuphar", "setup": setup}).json()["id"]
            photo, began = _photo(truth.image, LONGEST_SIDES[size]), _processor_seconds(process.pid)
            client.post(f"/api/games/{game}/photo", content=photo).raise_for_status()
            client.get(f"/api/games/{game}").raise_for_status()
            seconds[size].append(_processor_seconds(process.pid) - began)
        return seconds, megabytes(process.pid, "VmHWM")


def run(data: Path | None) -> None:
    if data is None or sys.platform != "linux":
        print("Needs --data, and Linux.")
        return
    measured = []
    for table in tables_in(data / "lived-in"):
        with tempfile.TemporaryDirectory() as folder:
            measured.append(_measure(table, Path(folder)))
    for size in LONGEST_SIDES:
        median, high, most = np.quantile([each for seconds, _ in measured for each in seconds[size]], [0.5, 0.9, 1])
        print(f"A photo, {size}: median {median:.2f} s, 90th percentile {high:.2f}, most {most:.2f}")
    print(f"The server's peak memory: {max(peak for _, peak in measured)} MB")
