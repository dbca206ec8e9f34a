"""Where an Automa sails, and why. Nothing here changes the game."""

from core.messages import msg, sentences
from core.namiji import mats, route
from core.namiji.commands.answers import Ahead
from core.namiji.state import HARBOUR, Card, Ranked, Space, State, Turn
from core.namiji.stations import NAMES, STATIONS, Stop, as_station
from core.prompts import Prompt, Unanswered, ask, choice
from core.words import listed

_BOOSTED_RANK = 9


def disregards(state: State, who: int, stop: Stop) -> bool:
    """Asks for the number above the marker, if that is what it depends on."""
    station = as_station(stop)
    if station is None or not mats.closes_at_top(state, station):
        return False
    height = state.players[who].height(station)
    return height > 0 and mats.black_number(state, who, station, height) is None


def only_harbour_left(state: State, who: int) -> bool:
    """Whether her card is known not to matter."""
    her = state.players[who]
    stations = (as_station(space.stop) for space in route.free_spaces_ahead(state, who))
    closed = (mats.closes_at_top(state, each) and mats.at_top(state, her, each) for each in stations if each)
    return state.course is not None and all(closed)


def spaces_in_range(state: State, turn: Turn) -> tuple[list[Ranked], list[Stop]]:
    """The spaces that she compares, nearest first, and the stations that she passes over uncounted."""
    card = turn.card or Card()
    spaces: list[Space] = []
    passed: list[Stop] = []
    for space in route.free_spaces_ahead(state, turn.who) if state.course else _named_spaces(state, turn):
        if disregards(state, turn.who, space.stop):
            passed.append(space.stop)
            continue
        spaces.append(space)
        if len(spaces) == (card.range or 1) or space.at == HARBOUR:
            return [_ranked(state, turn.who, card, each) for each in spaces], passed
    raise Unanswered(_next_space_question(state, turn))


def _named_spaces(state: State, turn: Turn) -> list[Space]:
    return [route.find_space(state, stop, None) for stop in turn.seen]


def _next_space_question(state: State, turn: Turn) -> Prompt:
    stops = (*STATIONS, state.harbour)
    name, nth = state.players[turn.who].name, len(turn.seen) + 1
    text = msg("What is the nearest free space ahead of {name}?", name=name)
    if turn.seen:
        text = msg("What is the {nth:ordinal} free space ahead of {name}?", nth=nth, name=name)
    return ask("ahead", text, turn.who, (choice(NAMES[stop], Ahead(stop=stop)) for stop in stops))


def _ranked(state: State, who: int, card: Card, space: Space) -> Ranked:
    nine, station = space.stop in card.nines, as_station(space.stop)
    if nine or station is None:
        rank = _BOOSTED_RANK if nine else 0
    else:
        rank = mats.black_number(state, who, station, state.players[who].height(station)) or 0
    return Ranked(stop=space.stop, at=space.at, rank=rank, nine=nine)


def best(compared: list[Ranked]) -> Ranked:
    """`max` keeps the first of equals, which is the nearest."""
    return max(compared, key=lambda space: space.rank)


def reason(compared: list[Ranked], passed: list[Stop]) -> str:
    goal = best(compared)
    ranks = listed(msg("{stop} {rank}", stop=NAMES[each.stop], rank=each.shown_rank) for each in compared)
    if len(compared) == 1:
        why = msg("It is the only space in range: {ranks}.", ranks=ranks)
    elif sum(space.rank == goal.rank for space in compared) > 1:
        why = msg("Ranks in range: {ranks}. A tie goes to the nearest.", ranks=ranks)
    else:
        why = msg("Ranks in range: {ranks}. The highest wins.", ranks=ranks)
    finished = listed(NAMES[stop] for stop in dict.fromkeys(passed))
    return (
        sentences(why, msg("She has finished {finished}, so does not count it.", finished=finished)) if passed else why
    )
