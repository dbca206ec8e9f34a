"""From a hand-held photo's first byte to the picks, through a real server on this machine."""

import subprocess
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from benchmarks.crashes import server
from benchmarks.score.truth import Table, tables_in

_SWAMPSIDE = [sys.executable, "-c", "from server.cli.main import main; main()"]


def run(data: Path | None) -> None:
    if data is None:
        print("Needs --data, with an in-hand folder in it.")
        return
    for table in tables_in(data / "in-hand"):
        with tempfile.TemporaryDirectory() as folder:
            profile = Path(folder) / "table.profile"
            calibrate = [*_SWAMPSIDE, "calibrate", "--from", str(table.folder / "calibration"), "--out", str(profile)]
            calibrated = subprocess.run(calibrate, capture_output=True, text=True, check=False)
            result = calibrated.stderr.strip() if calibrated.returncode else _play(table, profile)
        print(f"{table.folder.name}: {result}")


def _play(table: Table, profile: Path) -> str:
    seconds = []
    with server("serve", "--data", profile.parent / "data", "--table", profile) as (_, client):
        for round in table.rounds:
            teams = [{"colour": colour} for colour in round.thrown if colour != "white"]
            game = client.post("/api/games", json={"kind": "nenuphar", "setup": {"players": teams}}).json()["id"]
            photo, began = round.image.read_bytes(), time.perf_counter()
            if client.post(f"/api/games/{game}/photo", content=photo).is_success:
                client.get(f"/games/{game}").raise_for_status()
                seconds.append(time.perf_counter() - began)
    read = f"{len(seconds)} of {len(table.rounds)} photos read"
    if not seconds:
        return read
    return f"{read}; on the page after {median(seconds):.2f} s (median), {max(seconds):.2f} s at worst"
