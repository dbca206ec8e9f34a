"""What a throwing game tells spectators, beyond its standings. Calls and awards come from how it changes."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from server.table.sightings import Layout, Point


@dataclass(frozen=True)
class ShownFrog:
    id: int
    seat: int | None
    place: str
    xy: Point | None
    hit: bool
    """The throw did what it was meant to."""
    in_order: bool
    """It was counted as it landed. Frogs that were read from a photo, say, make no streak."""
    doubted: bool = False
    label: str = ""
    """A character or two beside its mark, such as its points."""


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


@dataclass(frozen=True)
class Scoreboard:
    goal: str
    """Heads the race: "First to 8 points"."""
    target: int | None
    """None if the game ends after a number of throws."""
    lanes: tuple[Lane, ...]
    """By seat."""
    round: int
    frogs: tuple[ShownFrog, ...]
    """Those of this round, in the order in which they were counted."""
    layout: Layout | None
    leaders: Mapping[str, int] = field(default_factory=dict)
    """The seat that holds each pad, if pads can be held."""
    aim: str | None = None
    """The pad that the next throw must hit."""
    rings: tuple[float, ...] = ()
    """Scoring rings on each pad, as shares of its size."""
