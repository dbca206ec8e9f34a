"""What a game tells spectators, beyond its standings. Calls and awards come from how it changes."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from core.game import Position
from core.outlines import Point
from core.sensed import BoxLayout, Place


@dataclass(frozen=True)
class ShownFrog:
    id: int
    seat: int | None
    place: Place
    xy: Point | None
    hit: bool
    """The throw did what it was meant to."""
    in_order: bool
    """It was counted as it landed. Frogs that were read from a photo, say, make no streak."""
    doubted: bool = False
    label: str = ""
    """A character or two for its tag, such as its points. By default, its player's mark."""
    after_gap: bool = False
    """A miss that is no longer in the box may have come before it, so it joins no streak."""


@dataclass(frozen=True)
class ShownBox:
    """The present round of a throwing game."""

    round: int
    frogs: tuple[ShownFrog, ...]
    """In the order in which they were counted."""
    throws: tuple[int, ...]
    """By seat. It includes misses that nobody entered."""
    layout: BoxLayout | None
    leaders: Mapping[str, int] = field(default_factory=dict)
    """The seat that holds each pad, if pads can be held."""
    aim: str | None = None
    """The pad that the next throw must hit."""
    rings: tuple[float, ...] = ()
    """Scoring rings on each pad, as shares of its size."""


@dataclass(frozen=True)
class Prize:
    """Something that a player has collected, such as an instrument."""

    name: str
    drawing: str
    """The address of an SVG symbol."""
    is_gold: bool = False


@dataclass(frozen=True)
class Lane:
    """One player's part in the race."""

    note: str = ""
    progress: int | None = None
    """Towards the target, if that is not the score."""
    result: str = ""
    """Shown in place of the score, such as "7 throws"."""
    ghost: int | None = None
    """The progress of the player's best run, after as many throws."""
    match_point: bool = False
    honour: str = ""
    """A line for the ending, such as a personal best."""
    prizes: tuple[Prize, ...] = ()
    """The ending shows the winner's."""


@dataclass(frozen=True)
class Scoreboard:
    lanes: tuple[Lane, ...] = ()
    """By seat."""
    goal: str = ""
    """Heads the race: "First to 8 points"."""
    target: int | None = None
    """None if no score ends the game."""
    box: ShownBox | None = None

    def lane(self, seat: int) -> Lane:
        return self.lanes[seat] if seat < len(self.lanes) else Lane()


ScoreboardOf = Callable[[Position[Any]], Scoreboard]


def scoreboard_at(position: Position[Any], scoreboard_of: ScoreboardOf | None) -> Scoreboard:
    return scoreboard_of(position) if scoreboard_of else Scoreboard()
