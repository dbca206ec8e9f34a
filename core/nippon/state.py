"""A game of Nippon at one moment."""

from collections.abc import Iterator
from typing import Literal

from core.dialect import BaseState, Stored, msg, refusal
from core.nippon import components as c
from core.nippon.arithmetic import FinalScore, RegionScore
from core.nippon.edition import WORKER_PALETTE

Mode = Literal["turns", "scorings"]
"""Every turn is entered, or only the three scorings and the final count."""
WorkerMode = Literal["counted", "drawn", "button"]
"""The real bag with the app counting along; the app's own bag; or only a button for the counting marker."""
Pile = list[int | None]
"""Workers by colour. One drawn from the real bag is None, as its colour is told only when it is taken."""


class Factory(Stored):
    good: c.Good
    coal: int
    machine: int = 0
    stored: int = 0
    note: str = ""


class LastPayday(Stored):
    """What the final wages depend on, read from a player's board when the turns were not entered."""

    income: int
    colours: int


class Player(Stored):
    name: str
    colour: c.Colour
    vp: int
    yen: int = c.STARTING_YEN
    coal: int = c.STARTING_COAL
    schemes: int = c.STARTING_SCHEMES
    steps: dict[c.Track, int] = dict.fromkeys(c.TRACKS, 1)
    """Where each marker stands, counting the bottom step as 1. A step is not a unit of value."""
    lost_steps: dict[c.Track, int] = {}
    """Steps past the top of a track. They come back if the track turns out to be longer."""
    workers: list[int] = []
    factories: list[Factory] = []
    spare_machines: int = 0
    contracts_done: list[int] = []
    unbuilt: dict[c.Vehicle, int] = dict.fromkeys(c.VEHICLES, c.VEHICLES_EACH)
    tokens_left: int = c.TOKENS_EACH
    multipliers: list[int | None] = [None] * c.ACHIEVEMENTS
    last_payday: LastPayday | None = None
    final: FinalScore | None = None

    # What factory abilities can change for the rest of the game.
    price_changes: dict[str, int] = {}
    wage: int = c.WAGE
    extra_yen: int = 0
    extra_coal: int = 0
    vehicle_values: dict[c.Vehicle, int] = dict.fromkeys(c.VEHICLES, c.VEHICLE_VALUE)

    @property
    def worker_colours(self) -> int:
        return len(set(self.workers))

    def built(self, vehicle: c.Vehicle) -> int:
        return c.VEHICLES_EACH - self.unbuilt[vehicle]

    def making(self, good: c.Good) -> list[Factory]:
        """The player's factories for this good: one at most, unless the players overruled that."""
        return [factory for factory in self.factories if factory.good == good]

    def stock(self, good: c.Good) -> int:
        return sum(factory.stored for factory in self.factories if factory.good == good)

    @property
    def goods_made(self) -> list[c.Good]:
        return list(dict.fromkeys(factory.good for factory in self.factories))

    def discard(self, number: int, good: c.Good) -> None:
        for factory in self.making(good):
            taken = min(number, factory.stored)
            factory.stored -= taken
            number -= taken

    def gain(self, resource: c.RegionName, amount: int) -> int:
        """Returns the real change, which stops at zero: an overruled purchase takes only what there is."""
        held: int = getattr(self, resource)
        setattr(self, resource, max(0, held + amount))
        return max(amount, -held)

    def spend(self, resource: c.RegionName, amount: int) -> int:
        return -self.gain(resource, -amount)


class Token(Stored):
    owner: int
    value: int


class Cell(Stored):
    good: c.Good | None = None
    """Learnt from the first token placed here, since city tokens are dealt anew for each game."""
    token: Token | None = None


class PlacedVehicle(Stored):
    vehicle: c.Vehicle
    owner: int
    extra: int = 0


class Region(Stored):
    cities: list[list[Cell]]
    pieces: list[PlacedVehicle] = []

    def tokens(self, seat: int) -> list[int]:
        return [cell.token.value for city in self.cities for cell in city if cell.token and cell.token.owner == seat]


class Labour(Stored):
    """The workers that no player holds."""

    cells: list[Pile]
    rows: list[Pile]
    gaps: list[int]
    """For each row, how many workers the bag was too empty to give it."""
    bag: Pile

    def piles(self) -> Iterator[Pile]:
        yield from (self.bag, *self.rows, *self.cells)


class State(BaseState):
    mode: Mode = "turns"
    players: list[Player] = []
    worker_mode: WorkerMode = "counted"
    labour: Labour | None = None
    regions: dict[c.RegionName, Region] = {}
    """Empty if the map is not tracked."""
    turn: int = 0
    previous: int | None = None
    """Who moved last. They may still trade schemes, since an action passes the turn on at once."""
    turns_played: int = 0
    marker_moves: int = 0
    turns_left: int | None = None
    """Counts down once the last turns have begun."""
    tapped_regions: dict[c.RegionName, Region] = {}
    """Where the map is not tracked: the regions as they were tapped in at the last scoring."""
    scorings: list[dict[c.RegionName, RegionScore]] = []
    scored_at: int | None = None
    """`turns_played` at the latest scoring."""

    def seat(self, seat: int | None) -> int:
        """The given seat, or that of the player to move."""
        if seat is not None and seat >= len(self.players):
            number = seat + 1
            text = msg("This game has {n} players, so there is no player {number}.", n=len(self.players), number=number)
            raise refusal("malformed.no_player", text)
        return self.turn if seat is None else seat

    def worker_colour(self, worker: int) -> str:
        return str(self.need(f"worker.{worker + 1}"))

    def worker_name(self, worker: int) -> str:
        return WORKER_PALETTE[self.worker_colour(worker)]

    def check_turns_are_entered(self) -> None:
        if self.mode == "scorings":
            raise refusal("scorings_only", "This game keeps only the scorings. Play the turns on the board.")

    def piece_value(self, piece: PlacedVehicle) -> int:
        return max(0, self.players[piece.owner].vehicle_values[piece.vehicle] + piece.extra)

    @property
    def play_has_ended(self) -> bool:
        return len(self.scorings) >= c.SCORINGS

    @property
    def over(self) -> bool:
        return all(player.final for player in self.players)

    @property
    def winners(self) -> list[Player]:
        """The players with the most VP, once the game is over. No tie-break is known, so there may be several."""
        best = max(player.vp for player in self.players)
        return [player for player in self.players if self.over and player.vp == best]
