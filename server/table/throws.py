"""How a game takes throws from the live table: it describes its round, and turns each request into a command."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, Literal

from core.game import Position
from core.journal import S
from server.table.sightings import Layout, Point, SensorDoubt, Sighting
from vision.reader import Thrown

Stage = Literal["preparing", "throwing", "result", "closed"]
"""`preparing`: a throw would count, though none is awaited yet. `result`: scored, and the next throw starts the next
round. `closed`: the players are busy with something else, such as their picks."""


@dataclass(frozen=True)
class CountedFrog:
    key: str | None
    """Its sighting's key. None if the players entered it."""
    colour: str
    xy: Point | None
    placed: bool
    """False while it is only known to have landed."""
    corrected: bool


@dataclass(frozen=True)
class RoundView:
    """All that the live table knows of a game."""

    number: int
    stage: Stage
    paused: bool
    has_question: bool
    frogs: tuple[CountedFrog, ...]
    to_come: tuple[str, ...]
    """The colour of each throw that is left, in order."""
    thrown: Thrown
    """How many frogs of each colour a whole round has, as far as the game knows."""
    layout: Layout | None
    """None until a camera has reported on this round."""
    opener: str | None = None
    """During a result that calls for no decision: the colour whose throw starts the next round. So does a photo."""
    aim: str | None = None
    """The pad that the next throw should hit, if the game names one."""
    take_out: Point | None = None
    """Where a frog lies that is to be picked up and thrown again."""
    photographed: bool = False
    """A photo has given all of the round's frogs, so the live camera must not add them again."""

    @property
    def takes_throws(self) -> bool:
        return self.stage in ("preparing", "throwing")


@dataclass(frozen=True)
class Report:
    """What has changed in the box since the last report."""

    new: tuple[Sighting, ...]
    changed: tuple[Sighting, ...]
    gone: tuple[str, ...]
    doubts: tuple[SensorDoubt, ...] | None
    """All those about no one frog. None if they are as before."""
    layout: Layout | None
    late: bool
    """The camera was away, so the players may have entered the new frogs already."""


@dataclass(frozen=True)
class PhotoReport:
    """All that one photo of the box shows. It replaces the round's frogs, and scores it."""

    frogs: tuple[Sighting, ...]
    doubts: tuple[SensorDoubt, ...]
    layout: Layout


@dataclass(frozen=True)
class Score:
    """The last frog is in, or the box was emptied."""


@dataclass(frozen=True)
class NextRound:
    """A frog was thrown into a fresh box while the last result was on show."""


Request = Report | PhotoReport | Score | NextRound


@dataclass(frozen=True)
class Throws(Generic[S]):
    """A `Companion` with one of these is given the camera and the scale whenever one of its games starts."""

    view: Callable[[Position[S]], RoundView]
    command: Callable[[Position[S], Request], Mapping[str, Any]]
    demo_move: Callable[[Position[S], Random], Mapping[str, Any] | None] = lambda position, random: None
    """A player's next decision, for when the demo plays by itself."""
