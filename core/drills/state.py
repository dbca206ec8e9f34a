"""A drill at one moment. A player is a seat: an index into `players`."""

from typing import Literal

from core import throwing
from core.dialect import Stored, refusal
from core.drills.pieces import HANDFUL, THROWS_A_LAP, Drill, Ring
from core.names import team_name
from core.sensed import Pad, Place


class Throw(Stored):
    """What counts of a throw."""

    place: Place
    ring: Ring | None = None
    called: Pad | None = None


class Run(Stored):
    """One player's way through a whole drill."""

    score: int
    progress: list[int]
    """After each throw: the points so far or, in Round the clefs, the clefs."""


class Player(Stored):
    name: str
    colour: str
    earlier: list[Throw] = []
    """The throws of the handfuls before this one."""
    ghost: Run | None = None
    """Their best run before this game."""

    @property
    def called(self) -> str:
        return team_name(self.name, self.colour)


class Frog(throwing.Frog):
    landed: Place
    """Where it lay before any knock."""
    ring: Ring | None = None
    knocked: bool = False
    called: Pad | None = None
    """In Called pads, the pad that its player was told to hit. It stays, even if an earlier throw is taken back."""


class State(throwing.ThrowingState[Frog]):
    drill: Drill
    length: int
    """In laps for Round the clefs, and otherwise in handfuls."""
    players: list[Player]
    first: int = 0
    calls: list[Pad] = []
    """The pads to hit: one for each throw in Called pads, and one after another in Round the clefs."""
    handful: int = 1
    phase: Literal["throwing", "result", "over"] = "throwing"
    stopped: bool = False
    """The players ended the drill early."""

    @property
    def seats(self) -> range:
        return range(len(self.players))

    @property
    def most_throws(self) -> int:
        return self.length * (THROWS_A_LAP if self.drill == "round" else HANDFUL)

    def player(self, seat: int) -> Player:
        if seat not in self.seats:
            raise refusal("illegal.no_player", "There is no such player in this game.")
        return self.players[seat]

    def name(self, seat: int) -> str:
        return self.players[seat].called

    def frogs_of(self, seat: int) -> list[Frog]:
        return [frog for frog in self.frogs if frog.owner == seat]

    def expect_running(self) -> None:
        if self.phase == "over":
            raise refusal("illegal.over", "The game is over. Undo to go back into it.")
