"""How a game takes throws from the live table: it describes its round, and turns each request into a command."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Generic, Literal

from pydantic import BaseModel

from core.game import Position
from core.journal import S
from core.outlines import Point
from core.sensed import BoxLayout
from core.throwing import Frog
from server.table.sightings import SensorDoubt, Sighting
from vision.reader import Thrown

Stage = Literal["preparing", "throwing", "result", "closed"]
"""`preparing`: a throw would count, though none is awaited yet. `result`: scored, and the next throw starts the next
round. `closed`: the players are busy with something else, such as their picks."""


@dataclass(frozen=True)
class RoundView:
    """All that the live table knows of a game."""

    number: int
    stage: Stage
    paused: bool
    has_question: bool
    frogs: Sequence[Frog]
    to_come: tuple[str, ...]
    """The colour of each throw that is left, in order."""
    thrown: Thrown
    """How many frogs of each colour a whole round has, as far as the game knows."""
    layout: BoxLayout | None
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

    @property
    def rounds_counted(self) -> int:
        return self.number - self.takes_throws


@dataclass(frozen=True)
class Report:
    """What has changed in the box since the last report."""

    new: tuple[Sighting, ...]
    changed: tuple[Sighting, ...]
    gone: tuple[str, ...]
    doubts: tuple[SensorDoubt, ...] | None
    """All those about no one frog. None if they are as before."""
    layout: BoxLayout | None
    late: bool
    """The camera was away, so the game may have the new frogs already."""

    def as_command(self) -> dict[str, Any]:
        """A live doubt is sent only when its answers change, so its probabilities would soon be out of date."""
        doubt = {"kind": True, "probabilities": True}
        new, changed = (_as_json(frogs, {"paint": True, "unsure": doubt}) for frogs in (self.new, self.changed))
        unsure = None if self.doubts is None else _as_json(self.doubts, doubt)
        frogs = {"new": new, "changed": changed, "gone": list(self.gone)}
        return {"type": "see", **frogs, "unsure": unsure, "scene": self.layout, "late": self.late}


@dataclass(frozen=True)
class PhotoReport:
    """All that one photo of the box shows. It replaces the round's frogs, and scores it."""

    frogs: tuple[Sighting, ...]
    doubts: tuple[SensorDoubt, ...]
    layout: BoxLayout

    def as_command(self) -> dict[str, Any]:
        frogs, unsure = _as_json(self.frogs, {"unsure": {"kind": True}}), _as_json(self.doubts, {"kind": True})
        return {"type": "photo", "frogs": frogs, "unsure": unsure, "scene": self.layout}


def _as_json(models: Sequence[BaseModel], exclude: Any) -> list[dict[str, Any]]:
    return [each.model_dump(exclude=exclude, exclude_defaults=True) for each in models]


@dataclass(frozen=True)
class Score:
    """The last frog is in, or the box was emptied."""


@dataclass(frozen=True)
class NextRound:
    """A frog was thrown into a fresh box, or the next round was photographed, while the last result was on show."""


Request = Report | PhotoReport | Score | NextRound


@dataclass(frozen=True)
class Throws(Generic[S]):
    """A `Companion` with one of these is given the camera and the scale whenever one of its games starts."""

    view: Callable[[Position[S]], RoundView]
    command: Callable[[Position[S], Request], Mapping[str, Any]]
    demo_move: Callable[[Position[S], Random], Mapping[str, Any] | None] = lambda position, random: None
    """A player's next decision, for when the demo plays by itself."""
