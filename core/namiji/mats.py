"""An Automa's mat: its black numbers, its markers, and the blue-number check."""

from dataclasses import dataclass

from core.dialect import Unanswered, ask_for_value, msg
from core.namiji.edition import HIGHEST_NUMBER, TALLEST_COLUMN, TOP, alike_key, column_key
from core.namiji.state import Player, State
from core.namiji.stations import NAMES, PANORAMAS, STATIONS, Station


@dataclass(frozen=True)
class Column:
    """As much of one column as has been entered."""

    key: str
    numbers: list[int]
    complete: bool


def column(state: State, automa: Player, station: Station) -> Column:
    own_numbers = automa.mat == "other" and not state.known(alike_key(state.side))
    key = column_key("other" if own_numbers else "pink", state.side, station)
    entries = state.known(key) or []
    return Column(key, [entry for entry in entries if entry != TOP], TOP in entries)


def all_known(state: State) -> bool:
    """Whether every column of this game's mats is known up to its top."""
    automas = (player for player in state.players if not player.human)
    return all(column(state, automa, station).complete for automa in automas for station in STATIONS)


def black_number(state: State, seat: int, station: Station, height: int) -> int | None:
    """The number above a marker at this height, or None at the top. Asks if it is not known."""
    printed = column(state, state.players[seat], station)
    if height < len(printed.numbers):
        return printed.numbers[height]
    if printed.complete:
        return None
    raise _question(state, seat, station, printed)


def _question(state: State, seat: int, station: Station, printed: Column) -> Unanswered:
    automa, alike, below = state.players[seat], alike_key(state.side), printed.numbers
    if automa.mat == "other" and state.known(alike) is None:
        text = msg("Compare the two Automa mats. Are their black numbers the same for every station?")
        return ask_for_value(alike, "alike", text, [(msg("The same"), True), (msg("They differ"), False)], seat)
    numbers = range(HIGHEST_NUMBER + 1 if len(below) < TALLEST_COLUMN else 0)
    answers: list[tuple[str | int, object]] = [(number, [*below, number]) for number in numbers]
    names = {"name": automa.name, "station": NAMES[station], "n": len(below) + 1}
    text = msg("{name}'s mat: what is the lowest black number in the {station} column?", **names)
    if below:
        answers.append((msg("There is none: that was the top"), [*below, TOP]))
        text = msg(
            "{name}'s mat: what is the {n:ordinal} black number from the bottom in the {station} column?", **names
        )
    return ask_for_value(printed.key, "number", text, answers, seat)


def at_top(state: State, automa: Player, station: Station) -> bool:
    """Whether the marker is known to have no number above it."""
    printed = column(state, automa, station)
    return printed.complete and automa.height(station) >= len(printed.numbers)


def closes_at_top(state: State, station: Station) -> bool:
    """Whether an Automa ignores stations of this kind once its marker is at the top of their column."""
    return station in PANORAMAS or not state.known("reading.topped_counts")


def climb(automa: Player, station: Station, points: int) -> None:
    automa.climbed.setdefault(station, []).append(points)


def blue_numbers(state: State, automa: Player) -> dict[Station, int]:
    """What each column has scored, read from the printed mat at its marker."""
    return {station: sum(printed_below_marker(state, automa, station)) for station in STATIONS}


def printed_below_marker(state: State, automa: Player, station: Station) -> list[int]:
    printed, scored = column(state, automa, station), automa.climbed.get(station, [])
    erased = [] if printed.complete else scored[len(printed.numbers) :]
    return printed.numbers[: len(scored)] + erased
