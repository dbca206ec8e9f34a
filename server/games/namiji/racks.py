"""The drawn fish rack, and what a tap on each of its cells does."""

from contextlib import suppress
from dataclasses import dataclass
from itertools import product
from typing import Any

from core.errors import MissingValue
from core.messages import msg
from core.namiji import rack
from core.namiji.commands.scores import PlaceFish
from core.namiji.state import FISH_KINDS, RACK_COLUMNS, FishKind, Owed, Player, RackedFish, State
from server.companion import Query, chosen

KINDS = {
    f"{species}-{colour}": FishKind(species=species, colour=colour) for species, colour in product(FISH_KINDS, repeat=2)
}
"""Every fish, by its word in a page's address."""

_SHAPES = (msg("Round fish"), msg("Long fish"), msg("Angelfish"))
_COLOURS = (msg("Orange"), msg("Blue"), msg("White"))


def fish_name(fish: FishKind) -> str:
    return msg("{shape}, colour: {colour}", shape=_SHAPES[fish.species - 1], colour=_COLOURS[fish.colour - 1])


@dataclass
class Cell:
    number: int
    name: str
    fish: FishKind | None
    is_draft: bool = False
    """It holds the first fish of a Net that is being placed."""
    first_half: str = ""
    """If a tap here places a Net's first fish: that choice, for the page's address."""
    placed: list[dict[str, Any]] | None = None
    """If a tap here ends the turn: the command's fish."""
    points: int | None = None
    """What that tap would score, if the printed values are known."""

    @property
    def described(self) -> str:
        return msg("{row}: {label}", row=self.name, label=fish_name(self.fish)) if self.fish else self.name


@dataclass(frozen=True)
class Placing:
    """A Fish or a Net on its way to the rack."""

    in_hand: str | None
    half_placed: bool
    cells: list[Cell]


def cells(human: Player) -> list[Cell]:
    in_cell = {fish.cell: fish for fish in human.rack}
    return [Cell(number, _cell_name(number), in_cell.get(number)) for number in rack.CELLS]


def _cell_name(number: int) -> str:
    row, column = divmod(number, RACK_COLUMNS)
    return msg("Row {row}, column {column}", row=row + 1, column=column + 1)


def placing(state: State, owed: Owed, query: Query) -> Placing:
    human, in_hand = state.players[owed.who], chosen(query, "fish", KINDS)
    drawn = cells(human)
    empty = [cell for cell in drawn if not cell.fish]
    halves = {f"{cell.number}-{word}": _racked(word, cell) for cell in empty for word in KINDS}
    first = halves.get(query.get("half", "")) if owed.stop == "net" else None
    if first:
        drawn[first.cell].fish, drawn[first.cell].is_draft = first, True
        empty = [cell for cell in empty if rack.side_by_side(cell.number, first.cell)]
    for cell in empty if in_hand else []:
        if owed.stop == "net" and not first:
            cell.first_half = f"{cell.number}-{in_hand}"
            continue
        new = [*filter(None, [first]), _racked(str(in_hand), cell)]
        cell.placed = PlaceFish(fish=new).as_json()["fish"]
        with suppress(MissingValue):
            cell.points = rack.points(state, owed.stop, list(rack.lines_filled(human.rack, new)))
    return Placing(in_hand, first is not None, drawn)


def _racked(word: str, cell: Cell) -> RackedFish:
    return RackedFish(cell=cell.number, species=KINDS[word].species, colour=KINDS[word].colour)
