"""One filling of the box, from the placing of the pads until one is lifted: its frogs, and what the game was told."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import dist
from typing import Any

from pydantic import BaseModel, Field, field_serializer, field_validator

from core.messages import msg
from server.table import sightings
from server.table.fusion import Fusion
from server.table.sightings import Layout, SensorDoubt, Sighting
from server.table.throws import CountedFrog, Report
from vision.reading import Frog, Image, Reading


class FillingRecord(BaseModel):
    """The part of a filling that is stored, so that a round goes on after a restart."""

    prefix: str = Field(default_factory=lambda: secrets.token_hex(3))
    """Starts the key of each of its sightings."""
    game: str | None = None
    round: int = 0
    """0 until the filling has joined a round."""
    closed: bool = False
    """Only ever true in a record that an earlier version stored. A closed filling is no longer stored."""
    ignored: set[str] = set()
    """Frogs that were left in the box, or thrown for practice."""
    practice: set[str] = set()
    aliases: dict[str, str] = {}
    """For each frog that a new watcher has found again, the key under which the game knows it."""
    sent: dict[str, Sighting] = {}
    sent_doubts: list[SensorDoubt] = []
    frogs: list[Frog] = []
    """As the watcher last had them."""

    # JSON has no tuples as keys, so a belief is stored as a list of pairs.
    @field_serializer("frogs")
    def _beliefs_as_pairs(self, frogs: list[Frog]) -> list[dict[str, Any]]:
        return [vars(frog) | {"belief": [(answer, float(p)) for answer, p in frog.belief.items()]} for frog in frogs]

    @field_validator("frogs", mode="before")
    @classmethod
    def _beliefs_from_pairs(cls, frogs: list[dict[str, Any]]) -> list[dict[str, Any]]:
        return [frog | {"belief": {tuple(answer): p for answer, p in frog.get("belief", ())}} for frog in frogs]


@dataclass
class Filling:
    record: FillingRecord = field(default_factory=FillingRecord)
    start_picture: Image | None = None
    picture: Image | None = None
    layout: Layout | None = None
    seen: dict[str, Sighting] = field(default_factory=dict)
    """By the camera."""
    doubts: list[SensorDoubt] = field(default_factory=list)
    late: bool = True
    """The players may have entered frogs that the camera has yet to report."""
    may_have_missed_throws: bool = False
    """The camera has paused since its last reading."""
    photographed: bool = False
    """A photo was taken during such a pause."""
    fusion: Fusion = field(default_factory=Fusion)

    @classmethod
    def resumed(cls, record: FillingRecord, layout: Layout | None) -> "Filling":
        """Frogs that only the scale knew of stay in the game, but are no longer followed."""
        record.sent = {key: frog for key, frog in record.sent.items() if frog.colour}
        return cls(record, seen=dict(record.sent), layout=layout)

    @property
    def counted(self) -> dict[str, Sighting]:
        return {key: frog for key, frog in self.fusion.frogs(self.seen).items() if key not in self.record.ignored}

    @property
    def left_over(self) -> int:
        return len(self.record.ignored & self.seen.keys())

    @property
    def looks_empty(self) -> bool:
        return all(frog.hidden for frog in self.seen.values())

    def take_reading(self, reading: Reading, picture: Image) -> None:
        self.picture, self.layout = picture, sightings.layout_of(reading, picture)
        self.seen = self._aliased(sightings.frogs_of(reading, picture, self.record.prefix))
        self.doubts = sightings.other_doubts(reading, picture)
        self.record.frogs = list(reading.frogs)

    def recognise(self, counted: Sequence[CountedFrog]) -> None:
        """Matches the frogs in the box with those that the game has counted at about the same spots."""
        reach = 2 * self.layout.frog_radius if self.layout else 0
        pairs = [
            (dist(frog.xy, seen.xy), key, frog.key)
            for key, seen in self.seen.items()
            for frog in counted
            if frog.key and frog.xy and seen.xy and (frog.colour == seen.colour or frog.corrected)
        ]
        aliases = self.record.aliases
        for distance, key, known in sorted(pairs):
            if distance < reach and key not in aliases and known not in aliases.values():
                aliases[key] = known
        self.seen = self._aliased(self.seen)
        self.record.sent = {key: self.seen[key] for key in aliases.values()}

    def report(self) -> Report | None:
        """What the game has not been told yet, if anything."""
        sent, counted = self.record.sent, self.counted
        new = tuple(frog for key, frog in counted.items() if key not in sent)
        changed = tuple(frog for key, frog in counted.items() if key in sent and self._differs(sent[key], frog))
        gone = tuple(key for key in sent if key not in counted)
        doubts = (*self.fusion.doubts(self.seen, self.doubts), *self._left_over_doubts())
        doubts_differ = list(map(_essence, doubts)) != list(map(_essence, self.record.sent_doubts))
        if not (new or changed or gone or doubts_differ):
            return None
        return Report(new, changed, gone, doubts if doubts_differ else None, self.layout, self.late)

    def mark_sent(self, report: Report) -> None:
        record = self.record
        kept = {key: frog for key, frog in record.sent.items() if key not in report.gone}
        record.sent = kept | {frog.key: frog for frog in (*report.new, *report.changed)}
        record.sent_doubts = record.sent_doubts if report.doubts is None else list(report.doubts)
        self.late = False

    def mark_practice(self, report: Report) -> None:
        """The report is never sent, and its new frogs never count."""
        self.record.practice |= {frog.key for frog in report.new}
        self.record.ignored |= self.record.practice
        self.mark_sent(Report((), report.changed, report.gone, None, None, False))

    def _aliased(self, seen: dict[str, Sighting]) -> dict[str, Sighting]:
        frogs = (frog.model_copy(update={"key": self.record.aliases.get(key, key)}) for key, frog in seen.items())
        return {frog.key: frog for frog in frogs}

    def _left_over_doubts(self) -> list[SensorDoubt]:
        """A frog that is thrown the moment the pads are down looks like one that was left in the box."""
        return [
            SensorDoubt(
                kind="left_over",
                text=msg(
                    "This {colour} frog lay in the box as the round began, and is not counted. Was it thrown?",
                    colour=frog.colour,
                ),
                xy=frog.xy,
                could_be=[(frog.colour, frog.place)],
            )
            for key, frog in self.seen.items()
            if key in self.record.ignored - self.record.practice
        ]

    def _differs(self, before: Sighting, now: Sighting) -> bool:
        """A frog that has only trembled does not."""

        def facts(frog: Sighting) -> object:
            return frog.colour, frog.place, frog.hidden, frog.unsure and frog.unsure.could_be

        moved = bool(before.xy and now.xy and self.layout and dist(before.xy, now.xy) > self.layout.frog_radius / 2)
        return moved or facts(before) != facts(now)


def _essence(doubt: SensorDoubt) -> object:
    return doubt.kind, doubt.could_be
