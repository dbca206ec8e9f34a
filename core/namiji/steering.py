"""Where an Automa sails, and why. Nothing here changes the game."""

from core.dialect import Prompt, Unanswered, ask, choice, msg, sentences
from core.namiji import mats, route
from core.namiji.commands.answers import Ahead
from core.namiji.state import HARBOUR, ActionCard, Ranked, Space, State, WaitingTurn
from core.namiji.stations import NAMES, STATIONS, Stop, as_station

_BOOSTED_RANK = 9


def disregards(state: State, seat: int, stop: Stop) -> bool:
    """Whether the Automa passes this stop without counting it. May ask for the number above its marker."""
    station = as_station(stop)
    if station is None or not mats.closes_at_top(state, station):
        return False
    height = state.players[seat].height(station)
    return height > 0 and mats.black_number(state, seat, station, height) is None


def only_harbour_left(state: State, seat: int) -> bool:
    """Whether the harbour is known to be the Automa's only choice, so that the card does not matter."""
    automa = state.players[seat]
    stations = (as_station(space.stop) for space in route.free_spaces_ahead(state, seat))
    closed = (mats.closes_at_top(state, each) and mats.at_top(state, automa, each) for each in stations if each)
    return state.course is not None and all(closed)


def spaces_in_range(state: State, turn: WaitingTurn) -> tuple[list[Ranked], list[Stop]]:
    """The spaces that the Automa compares, nearest first, and the stations that it passes over uncounted."""
    card = turn.card or ActionCard()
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


def _named_spaces(state: State, turn: WaitingTurn) -> list[Space]:
    return [route.find_space(state, stop, None) for stop in turn.seen]


def _next_space_question(state: State, turn: WaitingTurn) -> Prompt:
    stops = (*STATIONS, state.harbour)
    name, nth = state.players[turn.who].name, len(turn.seen) + 1
    text = msg("What is the nearest free space ahead of {name}?", name=name)
    if turn.seen:
        text = msg("What is the {nth:ordinal} free space ahead of {name}?", nth=nth, name=name)
    return ask("ahead", text, turn.who, (choice(NAMES[stop], Ahead(stop=stop)) for stop in stops))


def _ranked(state: State, seat: int, card: ActionCard, space: Space) -> Ranked:
    nine, station = space.stop in card.nines, as_station(space.stop)
    if nine or station is None:
        rank = _BOOSTED_RANK if nine else 0
    else:
        rank = mats.black_number(state, seat, station, state.players[seat].height(station)) or 0
    return Ranked(stop=space.stop, at=space.at, rank=rank, nine=nine)


def best(compared: list[Ranked]) -> Ranked:
    """The space with the highest rank. Of equals, `max` keeps the first, which is the nearest."""
    return max(compared, key=lambda space: space.rank)


def reason(compared: list[Ranked], passed: list[Stop]) -> str:
    goal = best(compared)
    ranks = [msg("{stop} {rank}", stop=NAMES[each.stop], rank=each.shown_rank) for each in compared]
    if len(compared) == 1:
        why = msg("No other space was in range.")
    elif sum(space.rank == goal.rank for space in compared) > 1:
        why = msg("It could sail to {ranks:and}. A tie goes to the nearest.", ranks=ranks)
    else:
        why = msg("It could sail to {ranks:and}. The highest number wins.", ranks=ranks)
    finished = [NAMES[stop] for stop in dict.fromkeys(passed)]
    uncounted = msg("Full columns do not count: {stations:and}.", stations=finished)
    return sentences(why, uncounted) if passed else why
