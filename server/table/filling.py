"""One filling of the box, from the placing of the pads until one is lifted: its frogs, and what the game was told."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

from pydantic import BaseModel, Field, field_serializer, field_validator

from core import throwing
from core.messages import msg
from core.sensed import BoxLayout
from server.table import sightings
from server.table.fusion import Fusion
from server.table.sightings import SensorDoubt, Sighting
from server.table.throws import Report
from vision.reading import Frog, Image, Reading


class FillingRecord(BaseModel):
    """The part of a filling that is stored, so that a round goes on after a restart."""

    prefix: str = Field(default_factory=lambda: secrets.token_hex(3))
    """Starts the key of each of its sightings."""
    game: str | None = None
    round: int = 0
    """0 until the filling has joined a round."""
    ignored: set[str] = set()
    """Frogs that were left in the box, or thrown for practice."""
    practice: set[str] = set()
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
    layout: BoxLayout | None = None
    seen: dict[str, Sighting] = field(default_factory=dict)
    """The frogs that the camera sees."""
    doubts: list[SensorDoubt] = field(default_factory=list)
    late: bool = True
    """The players may have entered frogs that the camera has yet to report."""
    came_before_the_result: bool = False
    """Its first frog was thrown before the last round's result was shown, so only the players may start its round."""
    fusion: Fusion = field(default_factory=Fusion)

    @classmethod
    def resumed(cls, record: FillingRecord, layout: BoxLayout | None) -> "Filling":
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
        self.seen = sightings.frogs_of(reading, picture, self.record.prefix)
        self.doubts = sightings.other_doubts(reading, picture)
        self.record.frogs = list(reading.frogs)

    def recognise(self, counted: Sequence[throwing.Frog], layout: BoxLayout | None) -> None:
        """Stops ignoring the frogs in the box that the game has counted: at about the same spots, or unseen."""
        frogs = [
            frog.model_copy(update={"xy": self.layout and self.layout.carried(frog.xy, layout)})
            for frog in counted
            if frog.key
        ]
        known = throwing.at_the_same_spot(frogs, list(self.seen.values()), self.layout)
        # With no place in the record, each is reported as changed, and the game learns its new key.
        self.record.sent = {key: self.seen[key].model_copy(update={"place": None}) for key in known}
        others = [frog for key, frog in self.seen.items() if key not in known]
        self.record.ignored -= {*known, *throwing.counted_unseen(counted, others, late=True)}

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

    def mark_practice(self, report: Report) -> None:
        """The report is never sent, and its new frogs never count."""
        self.record.practice |= {frog.key for frog in report.new}
        self.record.ignored |= self.record.practice
        self.mark_sent(Report((), report.changed, report.gone, None, None, False))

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
        """Whether the game should hear of the frog again. A frog that has only trembled is not worth a step."""

        def facts(frog: Sighting) -> object:
            return frog.colour, frog.place, frog.hidden, frog.unsure and frog.unsure.could_be

        moved = bool(self.layout and self.layout.radii_between(before.xy, now.xy) > throwing.KNOCK_RADII / 2)
        return moved or facts(before) != facts(now)


def _essence(doubt: SensorDoubt) -> object:
    return doubt.kind, doubt.could_be
