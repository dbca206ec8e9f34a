"""An Automa's mat: its black numbers, its markers, and the blue-number check."""

from dataclasses import dataclass

from core.game import Prompt
from core.namiji.printed import HIGHEST_NUMBER, TALLEST_COLUMN, TOP, alike_key, column_key
from core.namiji.questions import Unanswered, learning
from core.namiji.state import Log, Player, State
from core.namiji.stations import NAMES, PANORAMAS, STATIONS, Station, ordinal

AT_THE_TOP = "There is none: that was the top"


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


def black_number(state: State, who: int, station: Station, height: int) -> int | None:
    """The number above a marker at this height, or None at the top. Asks if it is not known."""
    printed = column(state, state.players[who], station)
    if height < len(printed.numbers):
        return printed.numbers[height]
    if printed.complete:
        return None
    raise Unanswered(_question(state, who, station, printed))


def _question(state: State, who: int, station: Station, printed: Column) -> Prompt:
    her, alike = state.players[who], alike_key(state.side)
    if her.mat == "other" and state.known(alike) is None:
        text = f"On their {state.side.title()} sides, do the two mats have the same numbers for every station?"
        return Prompt("alike", text, who, (learning("The same", alike, True), learning("They differ", alike, False)))
    below = printed.numbers
    numbers = range(HIGHEST_NUMBER + 1 if len(below) < TALLEST_COLUMN else 0)
    choices = [learning(number, printed.key, [*below, number]) for number in numbers]
    if below:
        choices.append(learning(AT_THE_TOP, printed.key, [*below, TOP]))
    which = f"{ordinal(len(below) + 1)} black number from the bottom" if below else "lowest black number"
    return Prompt("number", f"{her.name}'s mat: what is the {which} in the {NAMES[station]} column?", who, (*choices,))


def at_top(state: State, her: Player, station: Station) -> bool:
    """Whether the marker is known to have no number above it."""
    printed = column(state, her, station)
    return printed.complete and her.height(station) >= len(printed.numbers)


def closes_at_top(state: State, station: Station) -> bool:
    """Whether she disregards such stations once their column is complete."""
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


def follow_corrections(journal: Log) -> None:
    """When a number that she has already scored is corrected, so is her score."""
    for who, her in enumerate(journal.state.players):
        for station, scored in her.climbed.items():
            if (printed := _printed_below_marker(journal.state, her, station)) != scored:
                her.climbed[station] = printed
                say = f"{her.name}'s {NAMES[station]} column was corrected, so her score is now {her.score}."
                journal.record("rescored", say, who=who, points=sum(printed) - sum(scored))
