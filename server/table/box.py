"""One filling of the box: from the placing of the pads until a pad is lifted."""

import secrets
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import dist
from typing import Any

from pydantic import BaseModel

from core.nenuphar.commands.sensors import See, Sighting, Unsure
from core.nenuphar.state import Frog as CountedFrog
from core.nenuphar.state import Scene
from server.table import sightings
from server.table.weights import Weights
from vision.reading import Frog, Image, Reading


class Record(BaseModel):
    """What a restart needs, to carry on with a round."""

    prefix: str
    game: str | None = None
    round: int = 0
    """The round that this filling is the throws of, or 0 until it has one."""
    closed: bool = False
    ignored: set[str] = set()
    """Frogs that were left in the box, or thrown for practice."""
    practice: set[str] = set()
    aliases: dict[str, str] = {}
    """The keys under which the game already knows frogs that the watcher has found afresh."""
    sent: dict[str, Sighting] = {}
    sent_doubts: list[Unsure] = []
    frogs: list[Frog] = []
    """As the watcher last had them."""


@dataclass
class Box:
    record: Record = field(default_factory=lambda: Record(prefix=secrets.token_hex(3)))
    start: Image | None = None
    picture: Image | None = None
    scene: Scene | None = None
    seen: dict[str, Sighting] = field(default_factory=dict)
    doubts: list[Unsure] = field(default_factory=list)
    late: bool = True
    """The players may have entered frogs that the camera has yet to report."""
    rewound: bool = False
    """An undo took the game back before this round."""
    weights: Weights = field(default_factory=lambda: Weights(secrets.token_hex(3)))

    def look(self, reading: Reading, picture: Image) -> None:
        self.picture, self.scene = picture, sightings.scene_of(reading, picture)
        self.seen = self._aliased(sightings.frogs_of(reading, picture, self.record.prefix))
        self.doubts = sightings.other_doubts(reading, picture)
        self.record.frogs = list(reading.frogs)

    def recognise(self, counted: Sequence[CountedFrog]) -> None:
        """Takes frogs that lie where the game has counted them for the same frogs."""
        reach = 2 * self.scene.frog_radius if self.scene else 0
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

    @property
    def counted(self) -> dict[str, Sighting]:
        return {key: frog for key, frog in self.weights.joined(self.seen).items() if key not in self.record.ignored}

    @property
    def left_over(self) -> int:
        return len(self.record.ignored & self.seen.keys())

    @property
    def is_empty(self) -> bool:
        return all(frog.hidden for frog in self.seen.values())

    def news(self) -> See | None:
        """What has changed since the last report. A frog that has only trembled has not."""
        sent, counted = self.record.sent, self.counted
        doubts = self.weights.still_open(self.doubts) + self._left_over_doubts()
        changes: dict[str, Any] = {
            "new": [frog for key, frog in counted.items() if key not in sent],
            "changed": [frog for key, frog in counted.items() if key in sent and self._differs(sent[key], frog)],
            "gone": [key for key in sent if key not in counted],
        }
        doubts_differ = [(d.text, d.could_be) for d in doubts] != [
            (d.text, d.could_be) for d in self.record.sent_doubts
        ]
        if not any(changes.values()) and not doubts_differ:
            return None
        return See(**changes, unsure=doubts if doubts_differ else None, scene=self.scene, late=self.late)

    def mark_sent(self, news: See) -> None:
        record = self.record
        kept = {key: frog for key, frog in record.sent.items() if key not in news.gone}
        record.sent = kept | {frog.key: frog for frog in (*news.new, *news.changed)}
        record.sent_doubts = record.sent_doubts if news.unsure is None else news.unsure
        self.late = False

    def _aliased(self, seen: dict[str, Sighting]) -> dict[str, Sighting]:
        frogs = (frog.model_copy(update={"key": self.record.aliases.get(key, key)}) for key, frog in seen.items())
        return {frog.key: frog for frog in frogs}

    def _left_over_doubts(self) -> list[Unsure]:
        """A frog that is thrown the moment the pads are down looks like one that was left in the box."""
        frogs = (frog for key, frog in self.seen.items() if key in self.record.ignored - self.record.practice)
        text = "This {} frog lay in the box as the round began, and is not counted. Was it thrown?"
        return [
            Unsure(text=text.format(frog.colour), xy=frog.xy, could_be=[(frog.colour, frog.place)]) for frog in frogs
        ]

    def _differs(self, before: Sighting, now: Sighting) -> bool:
        def essence(frog: Sighting) -> object:
            return frog.colour, frog.place, frog.hidden, frog.unsure and frog.unsure.could_be

        has_moved = bool(before.xy and now.xy and self.scene and dist(before.xy, now.xy) > self.scene.frog_radius / 2)
        return has_moved or essence(before) != essence(now)
