"""A table with known answers, as `benchmarks.traced` and `swampside export-table` write it."""

import json
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from calibration.errors import STEPS
from calibration.learn import calibrate
from calibration.taps import Taps
from hardware.photos import load_photo
from vision.model import TableModel
from vision.reading import BOTTOM, Frog, Point, Reading

Counts = Counter[tuple[str, str]]
"""Frogs by colour and place."""


@dataclass(frozen=True)
class Round:
    image: Path
    start: Path | None
    thrown: Mapping[str, int]
    frogs: tuple[Frog, ...]
    clear: bool = True
    """No frog lies on a pad's edge, or mostly hidden on a pad."""
    all_seen: bool = True

    @property
    def counts(self) -> Counts:
        return counts_of(Reading(self.frogs))


@dataclass(frozen=True)
class State:
    """What lies in the box from one frog's rest until the next move begins."""

    since: float
    until: float
    counts: Counts
    in_sight: bool = True
    spots: tuple[Point, ...] = ()
    """Of the frogs, in the order of their throws, if the answers give them."""


@dataclass(frozen=True)
class Clip:
    video: Path
    order: list[str]
    states: list[State]

    @property
    def name(self) -> str:
        return f"{self.video.parent.name}/{self.video.name}"


@dataclass(frozen=True)
class Table:
    folder: Path
    rounds: list[Round]
    clips: list[Clip]

    @classmethod
    def load(cls, folder: Path) -> "Table":
        groups = json.loads((folder / "truth.json").read_bytes())
        rounds = [_round(folder, group, facts) for group in groups for facts in group["rounds"]]
        videos = [video for video in sorted(folder.glob("*.mp4")) if video.with_suffix(".json").exists()]
        return cls(folder, rounds, [_clip(video) for video in videos])

    def calibrate(self) -> TableModel:
        """Raises CalibrationError."""
        empty, pads, frogs = (load_photo(self.folder / "calibration" / f"{step}.jpg") for step in STEPS)
        taps = Taps.from_json((self.folder / "calibration" / "taps.json").read_bytes())
        return calibrate(empty, pads, frogs, taps).model


def tables_in(folder: Path) -> list[Table]:
    return [Table.load(file.parent) for file in sorted(folder.glob("**/truth.json"))]


def counts_of(reading: Reading) -> Counts:
    return Counter((frog.colour, frog.place) for frog in reading.frogs)


def counts_in(facts: Mapping[str, Any]) -> Counts:
    places = {**facts["pads"], BOTTOM: facts["bottom"]}
    return +Counter({(colour, place): n for place, frogs in places.items() for colour, n in frogs.items()})


def difference(truth: Counts, counted: Counts) -> str:
    def listed(counts: Counts) -> str:
        return ", ".join(f"{colour} on {place}" for colour, place in counts.elements()) or "none"

    return f"missed {listed(truth - counted)}; extra {listed(counted - truth)}"


def _round(folder: Path, group: Mapping[str, Any], facts: Mapping[str, Any]) -> Round:
    frogs = [
        Frog(frog["colour"], frog["pad"] or BOTTOM, tuple(frog["xy"]) if frog["xy"] else None)
        for frog in facts.get("frogs", [])
    ]
    # An exported round does not list the frogs that nobody saw.
    unlisted = counts_in(facts) - counts_of(Reading(tuple(frogs)))
    frogs += [Frog(colour, place, None) for colour, place in unlisted.elements()]
    start = folder / group["start"] if group["start"] else None
    return Round(
        folder / facts["image"], start, group["thrown"], tuple(frogs), facts["clear"], facts.get("all_seen", True)
    )


def _clip(video: Path) -> Clip:
    facts = json.loads(video.with_suffix(".json").read_bytes())
    return Clip(video, facts["order"], [_state(each) for each in facts["states"]])


def _state(facts: Mapping[str, Any]) -> State:
    spots = tuple(tuple(frog["xy"]) for frog in facts.get("frogs", []))
    return State(facts["from"], facts["to"], counts_in(facts), facts.get("seen", True), spots)
