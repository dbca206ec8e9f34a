"""An Automa's mat: its black numbers, its markers, and the blue-number check."""

from dataclasses import dataclass

from core.dialect import Journal, Unanswered, ask_for_value, msg
from core.namiji.edition import HIGHEST_NUMBER, SIDES, TALLEST_COLUMN, TOP, alike_key, column_key
from core.namiji.state import Player, State
from core.namiji.stations import NAMES, PANORAMAS, STATIONS, Station


@dataclass(frozen=True)
class Column:
    """As much of one column as has been entered."""

    key: str
    numbers: list[int]
    complete: bool


def column(state: State, her: Player, station: Station) -> Column:
    own_numbers = her.mat == "other" and not state.known(alike_key(state.side))
    key = column_key("other" if own_numbers else "pink", state.side, station)
    entries = state.known(key) or []
    return Column(key, [entry for entry in entries if entry != TOP], TOP in entries)


def black_number(state: State, seat: int, station: Station, height: int) -> int | None:
    """The number above a marker at this height, or None at the top. Asks if it is not known."""
    printed = column(state, state.players[seat], station)
    if height < len(printed.numbers):
        return printed.numbers[height]
    if printed.complete:
        return None
    raise _question(state, seat, station, printed)


def _question(state: State, seat: int, station: Station, printed: Column) -> Unanswered:
    her, alike, below = state.players[seat], alike_key(state.side), printed.numbers
    if her.mat == "other" and state.known(alike) is None:
        side = SIDES[state.side]
        text = msg("On their {side} sides, do the two mats have the same numbers for every station?", side=side)
        return ask_for_value(alike, "alike", text, [(msg("The same"), True), (msg("They differ"), False)], seat)
    numbers = range(HIGHEST_NUMBER + 1 if len(below) < TALLEST_COLUMN else 0)
    answers: list[tuple[str | int, object]] = [(number, [*below, number]) for number in numbers]
    names = {"name": her.name, "station": NAMES[station], "n": len(below) + 1}
    text = msg("{name}'s mat: what is the lowest black number in the {station} column?", **names)
    if below:
        answers.append((msg("There is none: that was the top"), [*below, TOP]))
        text = msg(
            "{name}'s mat: what is the {n:ordinal} black number from the bottom in the {station} column?", **names
        )
    return ask_for_value(printed.key, "number", text, answers, seat)


def at_top(state: State, her: Player, station: Station) -> bool:
    """Whether the marker is known to have no number above it."""
    printed = column(state, her, station)
    return printed.complete and her.height(station) >= len(printed.numbers)


def closes_at_top(state: State, station: Station) -> bool:
    """Whether an Automa ignores stations of this kind once her marker is at the top of their column."""
    return station in PANORAMAS or not state.known("reading.topped_counts")


def climb(her: Player, station: Station, points: int) -> None:
    her.climbed.setdefault(station, []).append(points)


def blue_numbers(state: State, her: Player) -> dict[Station, int]:
    """What each column has scored, read from the printed mat at its marker."""
    return {station: sum(_printed_below_marker(state, her, station)) for station in STATIONS}


def score_check(state: State, her: Player) -> int:
    """The blue numbers, Bonus cards and Early Bird token, and anything that the players gave her by overruling."""
    return sum(blue_numbers(state, her).values()) + sum(her.ledger.values())


def _printed_below_marker(state: State, her: Player, station: Station) -> list[int]:
    printed, scored = column(state, her, station), her.climbed.get(station, [])
    erased = [] if printed.complete else scored[len(printed.numbers) :]
    return printed.numbers[: len(scored)] + erased


def follow_corrections(journal: Journal[State]) -> None:
    """When a number that she has already scored is corrected, so is her score."""
    for seat, her in enumerate(journal.state.players):
        for station, scored in her.climbed.items():
            if (printed := _printed_below_marker(journal.state, her, station)) != scored:
                her.climbed[station] = printed
                values = {"name": her.name, "station": NAMES[station], "total": her.score}
                say = msg("{name}'s {station} column was corrected, so her score is now {total}.", **values)
                journal.record("rescored", say, who=seat, points=sum(printed) - sum(scored))
