"""Writes random tables, in the form that `score-tables` reads."""

import argparse
import json
from pathlib import Path
from typing import Any

import numpy as np

from benchmarks.traced.clip import film_round
from benchmarks.traced.room import Room
from hardware.photos import encode_jpeg
from vision.arrays import Array

_STARTS = "abc"
_ENDS = 5
_TAP_ERROR = 2.5


def _shoot(room: Room, file: Path) -> None:
    file.write_bytes(encode_jpeg(room.noisy(room.develop(room.light())), 85))


def _calibration(room: Room, folder: Path) -> None:
    def tap(pixels: Array) -> Any:
        return (pixels + room.rng.normal(0, _TAP_ERROR * room.design.size[1] / 720, np.shape(pixels))).round().tolist()

    folder.mkdir(parents=True, exist_ok=True)
    _shoot(room, folder / "empty.jpg")
    room.box.place_pads()
    _shoot(room, folder / "pads.jpg")
    room.box.spread([name for name in room.design.colours for _ in range(2 if name == "white" else 4)])
    _shoot(room, folder / "frogs.jpg")
    plainest_last = sorted(room.truth()["frogs"], key=lambda frog: frog["visible"] > 0.85)
    taps = {
        "box": tap(room.rim),
        "pads": {pad.name: tap(room.pixels(pad.at + (0, 0, room.design.pad_height / 2))) for pad in room.box.pads},
        "frogs": {frog["colour"]: tap(np.array(frog["xy"])) for frog in plainest_last},
    }
    (folder / "taps.json").write_text(json.dumps(taps))


def _rounds(room: Room, folder: Path, letter: str) -> dict[str, Any]:
    rng, teams = room.rng, list(room.design.colours)[:-1]
    thrown = dict.fromkeys(teams, 4)
    if letter != _STARTS[0]:
        thrown = {team: int(rng.integers(2, 5)) for team in teams[rng.integers(2) :]} | {
            "white": int(rng.integers(1, 3))
        }
    room.put_back(np.pi)
    room.box.place_pads()
    _shoot(room, folder / f"{letter}0.jpg")
    pads, rounds = room.box.pads, []
    for number in range(1, _ENDS + 1):
        room.box.set_up(pads)
        for colour in rng.permutation([colour for colour, count in thrown.items() for _ in range(count)]):
            room.box.throw(str(colour))
        _shoot(room, folder / f"{letter}{number}.jpg")
        rounds.append({"image": f"{letter}{number}.jpg", **room.truth()})
    return {"start": f"{letter}0.jpg", "thrown": thrown, "rounds": rounds}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.traced", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("seeds", type=int, nargs="+", help="one table for each; every third one has a clip too")
    args = parser.parse_args()
    for seed in args.seeds:
        room, folder = Room(np.random.default_rng(seed)), args.folder / f"seed-{seed}"
        print(folder, room.design, flush=True)
        _calibration(room, folder / "calibration")
        truth = [_rounds(room, folder, letter) for letter in _STARTS]
        if seed % 3 == 0:
            room.box.place_pads()
            film_round(room, 4 * list(room.design.colours)[:-1], folder / "round.mp4")
        (folder / "truth.json").write_text(json.dumps(truth))


if __name__ == "__main__":
    main()
