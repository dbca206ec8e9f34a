"""The drawn route and the drawn mats."""

from dataclasses import dataclass, field
from typing import Any

from core.messages import msg
from core.namiji import mats, route
from core.namiji.state import HARBOUR, START, Player, State
from core.namiji.stations import NAMES, STATIONS, Station, Stop
from core.prompts import Prompt


@dataclass
class Tile:
    """One space of the leg being sailed."""

    stop: Stop
    label: str
    spoken: str
    """Its name for a screen reader, which tells it from other stations of its kind."""
    boats: list[int]
    target: dict[str, Any] = field(default_factory=dict)
    """The fields of a command that goes there."""
    rank: str = ""
    """Its rank, if the Automa has just compared it with others."""

    def described(self, state: State, closed: bool) -> str:
        here = [msg("{name} is here", name=state.players[who].name) for who in self.boats]
        warnings = [msg("not allowed")] if closed else []
        return msg("{marks:comma}", marks=[self.spoken, *here, *warnings])


def tiles(state: State) -> list[Tile]:
    start: Stop = "port" if state.leg == 1 else "dock"
    drawn = [
        Tile(start, msg("Start of the leg"), msg("Start of the leg"), route.boats_at(state, START), {"to": "start"})
    ]
    latest = next((each for each in reversed(state.instructions) if each.goal), None)
    ranks = {space.at: space.shown_rank for space in (latest.compared if latest and latest.compared[1:] else [])}
    for at, station in enumerate(state.course or [], 1):
        spoken = msg("Space {n}, {station}", n=at, station=NAMES[station])
        drawn.append(Tile(station, NAMES[station], spoken, route.boats_at(state, at), {"to": at}, ranks.get(at, "")))
    return drawn + harbour_tiles(state)


def harbour_tiles(state: State) -> list[Tile]:
    arrived = route.boats_at(state, HARBOUR)
    if state.harbour == "port":
        return [Tile("port", NAMES["port"], NAMES["port"], arrived, {"to": "port"})]
    slots = sorted({*route.free_slots(state), *(state.players[who].slot for who in arrived)})
    return [_dock_tile(slot, [who for who in arrived if state.players[who].slot == slot]) for slot in slots]


def _dock_tile(slot: int, boats: list[int]) -> Tile:
    name = msg("Dock, nearest slot") if slot == 1 else msg("Dock, {nth:ordinal} slot", nth=slot)
    return Tile("dock", name, name, boats, {"to": "dock", "slot": slot})


def loose_tiles(state: State) -> list[Tile]:
    """Without a route: one of each kind of stop."""
    stops: list[Stop] = [*STATIONS, "dock"] if state.mode == "sheet" else [*STATIONS]
    return [Tile(stop, NAMES[stop], NAMES[stop], [], {"to": stop}) for stop in stops] + harbour_tiles(state)


def legal_targets(moves: Prompt) -> list[dict[str, Any]]:
    return [{key: each.command[key] for key in ("to", "slot") if key in each.command} for each in moves.choices]


@dataclass(frozen=True)
class DrawnColumn:
    station: Station
    numbers: list[int]
    complete: bool
    height: int
    rank: str
    """A number, "?" until it has been asked for, or "–" when the Automa disregards the station."""
    blue: int


@dataclass(frozen=True)
class DrawnMat:
    who: int
    columns: list[DrawnColumn]
    blue_total: int
    made_up: bool


def drawn_mat(state: State, who: int) -> DrawnMat:
    automa = state.players[who]
    blue, columns, made_up = mats.blue_numbers(state, automa), [], False
    for station in STATIONS:
        printed = mats.column(state, automa, station)
        made_up |= is_made_up(state, printed.key)
        rank = _rank(state, automa, station, printed)
        columns.append(
            DrawnColumn(station, printed.numbers, printed.complete, automa.height(station), rank, blue[station])
        )
    return DrawnMat(who, columns, sum(blue.values()), made_up)


def _rank(state: State, automa: Player, station: Station, printed: mats.Column) -> str:
    if automa.height(station) < len(printed.numbers):
        return str(printed.numbers[automa.height(station)])
    if not printed.complete:
        return "?"
    return "–" if mats.closes_at_top(state, station) else "0"


def is_made_up(state: State, key: str) -> bool:
    return key in state.edition and state.edition[key].source == "sample"
