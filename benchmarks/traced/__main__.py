"""Writes random tables, in the form that `benchmarks.score` reads."""

import argparse
import json
from pathlib import Path
from typing import Any

import cv2
import numpy as np

from benchmarks.traced.clip import film_round
from benchmarks.traced.design import FROG_KINDS, KINDS, Design
from benchmarks.traced.phones import as_a_phone_takes_it
from benchmarks.traced.room import Room
from hardware.photos import encode_jpeg
from vision.arrays import Array

_STARTS = "abcdefgh"
_ENDS = 5
_ENDS_BY_PHONE = (2, 4)
_TAP_ERROR = 2.5


def _shoot(room: Room, file: Path, by_phone: bool = False) -> None:
    if room.design.kind == "in-hand":
        room.step_around()
    picture = room.noisy(room.develop(room.light()))
    file.write_bytes(encode_jpeg(as_a_phone_takes_it(room.rng, picture, room.rim) if by_phone else picture, 85))


def _calibration(room: Room, folder: Path) -> None:
    def tap(pixels: Array) -> Any:
        return (pixels + room.rng.normal(0, _TAP_ERROR * room.design.size[1] / 720, np.shape(pixels))).round().tolist()

    folder.mkdir(parents=True, exist_ok=True)
    _shoot(room, folder / "empty.jpg")
    taps = {"box": tap(room.rim)}
    room.box.place_pads()
    _shoot(room, folder / "pads.jpg")
    taps["pads"] = {pad.name: tap(room.pixels(pad.at + (0, 0, room.pad_floor))) for pad in room.box.pads}
    room.box.spread([name for name in room.design.colours for _ in range(2 if name == "white" else 4)])
    _shoot(room, folder / "frogs.jpg")
    plainest_last = sorted(room.truth()["frogs"], key=lambda frog: frog["visible"] > 0.85)
    taps["frogs"] = {frog["colour"]: tap(np.array(frog["xy"])) for frog in plainest_last}
    (folder / "taps.json").write_text(json.dumps(taps))


def _rounds(room: Room, folder: Path, letter: str, heaped_share: float) -> dict[str, Any]:
    rng, teams = room.rng, list(room.design.colours)[:-1]
    thrown = dict.fromkeys(teams, 4)
    if letter != _STARTS[0]:
        thrown = {team: int(rng.integers(2, 5)) for team in teams[rng.integers(2) :]} | {
            "white": int(rng.integers(1, 3))
        }
    room.put_back(np.pi)
    room.box.place_pads()
    start = None if room.design.kind == "in-hand" else f"{letter}0.jpg"
    if start:
        _shoot(room, folder / start)
    pads, rounds = room.box.pads, []
    for number in range(1, _ENDS + 1):
        room.box.set_up(pads)
        for colour in rng.permutation([colour for colour, count in thrown.items() for _ in range(count)]):
            room.box.throw(str(colour), heaped_share)
        room.box.settle()
        _shoot(room, folder / f"{letter}{number}.jpg", by_phone=number in _ENDS_BY_PHONE)
        rounds.append({"image": f"{letter}{number}.jpg", "box": room.rim.round(1).tolist(), **room.truth()})
    return {"start": start, "thrown": thrown, "rounds": rounds}


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.traced", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument(
        "seeds",
        type=int,
        nargs="+",
        help="one table each; 18 in a row give every kind of table and frog, bare and lived in",
    )
    parser.add_argument(
        "--starts", type=int, default=2, choices=range(len(_STARTS) + 1), help=f"of {_ENDS} rounds each"
    )
    parser.add_argument("--clip", action="store_true", help="also film a round, where the camera is fixed")
    parser.add_argument("--heaps", type=float, default=0, help="the share of throws that are aimed at another frog")
    args = parser.parse_args()
    cv2.setNumThreads(1)
    for seed in args.seeds:
        rng, kind = np.random.default_rng(seed), KINDS[seed % 3]
        room = Room(Design.random(kind, FROG_KINDS[(seed + seed // 3) % 3], seed % 2 == 0, rng), rng)
        folder = args.folder / kind / f"seed-{seed}"
        print(f"{folder}: {room.design}", flush=True)
        _calibration(room, folder / "calibration")
        truth = [_rounds(room, folder, letter, args.heaps) for letter in _STARTS[: args.starts]]
        if args.clip and kind != "in-hand":
            room.box.place_pads()
            film_round(room, 4 * list(room.design.colours)[:-1], folder / "round.mp4")
        (folder / "truth.json").write_text(json.dumps(truth))


if __name__ == "__main__":
    main()
