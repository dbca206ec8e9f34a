"""Where the boats are, whose turn it is, and where a boat may sail."""

from difflib import SequenceMatcher

from core.errors import RuleError
from core.namiji.printed import LEGS, leg_key
from core.namiji.state import HARBOUR, START, Log, Space, State
from core.namiji.stations import NAMES, Station, Stop, ordinal

AT_SEA = 1
"""Without a route, the `at` of every boat between the harbours."""


def course_key(state: State) -> str:
    """The route is stored clockwise, whichever way this game sails it."""
    return leg_key(state.leg if state.clockwise else LEGS + 1 - state.leg)


def turned(state: State, stations: list[Station]) -> list[Station]:
    """A leg in sailing order from its stored order, or the reverse."""
    return list(stations if state.clockwise else reversed(stations))


def nobody_has_left(state: State) -> bool:
    return all(player.at == START for player in state.players)


def follow_route(state: State) -> None:
    """Starts to follow a leg that is known before a boat leaves, and keeps up with corrections to it."""
    stored = state.known(course_key(state))
    if state.mode == "sheet" or (state.course is None and not nobody_has_left(state)):
        return
    old, state.course = state.course or [], turned(state, stored) if stored else None
    if state.course == old:
        return
    for boat in state.players:
        boat.at = _same_place(boat.at, old, state.course)
    if state.turn and (sent := state.turn.sent):
        sent.at = _same_place(sent.at, old, state.course)


def _same_place(at: int, old: list[Station], new: list[Station] | None) -> int:
    if at in (START, HARBOUR):
        return at
    if not new:
        return AT_SEA
    for _, old_from, old_to, new_from, new_to in SequenceMatcher(None, old, new).get_opcodes():
        if old_from < at <= old_to:
            return max(1, min(new_from + at - old_from, new_to))
    return min(at, len(new))


def sailing_order(state: State) -> list[int]:
    """Boats that have yet to reach the harbour: furthest back first, and then furthest out from the route."""
    boats = state.players
    waiting = [who for who, boat in enumerate(boats) if boat.at != HARBOUR]
    return sorted(waiting, key=lambda who: (boats[who].at, -boats[who].slot))


def whose_turn(state: State) -> int | None:
    """None when only the players can see which boat is furthest back."""
    order = sailing_order(state)
    if len(order) == 1:
        return order[0]
    if order and state.mode != "sheet" and (state.course or state.players[order[0]].at == START):
        return order[0]
    return None


def boats_at(state: State, at: int) -> list[int]:
    """Nearest the route first."""
    here = (who for who, boat in enumerate(state.players) if boat.at == at)
    return sorted(here, key=lambda who: state.players[who].slot)


def free_slots(state: State, who: int | None = None) -> list[int]:
    """In the harbour ahead. A slot that `who` holds is free for them."""
    slots = state.need("dock.slots") if state.harbour == "dock" else len(state.players)
    taken = {state.players[other].slot for other in boats_at(state, HARBOUR) if other != who}
    return [slot for slot in range(1, slots + 1) if slot not in taken]


def harbour_space(state: State, slot: int | None = None) -> Space:
    return Space(stop=state.harbour, at=HARBOUR, slot=slot)


def free_spaces_ahead(state: State, who: int) -> list[Space]:
    """On a followed leg: nearest first, ending with the harbour."""
    taken = {boat.at for boat in state.players}
    stations = enumerate(state.course or [], 1)
    ahead = [Space(stop=stop, at=at) for at, stop in stations if at > state.players[who].at and at not in taken]
    return [*ahead, harbour_space(state)]


def find_space(state: State, to: int | Stop, slot: int | None) -> Space:
    """A station is given by its number on a followed leg, and otherwise by its kind."""
    if to == state.harbour:
        return harbour_space(state, slot if to == "dock" else None)
    if isinstance(to, int) and state.course and to <= len(state.course):
        return Space(stop=state.course[to - 1], at=to)
    if to == "port" or (isinstance(to, int) and state.course):
        raise RuleError(f"No boat may sail past the next {NAMES[state.harbour]}.", code="past_dock")
    if to == "dock" and state.mode != "sheet":
        raise RuleError("The last leg has no Dock: it ends at the Port.")
    if isinstance(to, int):
        raise RuleError("This leg's route is not being followed. Name the kind of station instead of its number.")
    if state.course:
        raise RuleError(f"Say which {NAMES[to]} station, by its number in this leg.")
    return Space(stop=to, at=AT_SEA)


def check_turn(journal: Log, who: int) -> None:
    state = journal.state
    name, due = state.player(who).name, whose_turn(state)
    waits = f"{name} has reached the {NAMES[state.harbour]}, and waits there until every boat has arrived."
    if state.players[who].at == HARBOUR:
        journal.require(False, waits, code="waiting")
    elif due is not None:
        rule = f"The boat furthest back sails next, so it is {state.players[due].name}'s turn, not {name}'s."
        journal.require(who == due, rule, code="out_of_turn")


def check_move(journal: Log, who: int, goal: Space) -> None:
    state = journal.state
    if goal.at == HARBOUR:
        check_slot(journal, who, goal)
    elif state.course:
        journal.require(goal.at > state.players[who].at, "A boat must sail forward, never back.", code="backwards")
        for other in boats_at(state, goal.at):
            rule = f"{state.players[other].name}'s boat is on that station. With three boats, a station holds only one."
            journal.require(other == who, rule, code="occupied")


def check_slot(journal: Log, who: int, goal: Space) -> None:
    if goal.slot is None or goal.slot in (free := free_slots(journal.state, who)):
        return
    rule = f"That Dock slot is not free. Choose from {', '.join(map(str, free))}."
    if goal.slot not in [journal.state.players[other].slot for other in boats_at(journal.state, HARBOUR)]:
        raise RuleError(rule, code="occupied")
    journal.require(False, rule, code="occupied")


def move(state: State, who: int, goal: Space) -> None:
    boat = state.players[who]
    if goal.at == HARBOUR:
        boat.slot = goal.slot or free_slots(state, who)[0]
    else:
        boat.slot = 1 + max(
            (state.players[other].slot for other in boats_at(state, goal.at) if other != who), default=0
        )
    boat.at = goal.at


def place_name(state: State, who: int, goal: Space) -> str:
    """Where a boat has just moved, in words that find it on the board."""
    slot = state.players[who].slot
    if goal.stop == "port":
        return f"the Port, {ordinal(slot)} home"
    if goal.stop == "dock" and goal.at == HARBOUR:
        return "the Dock, in the " + ("slot nearest the route" if slot == 1 else f"{ordinal(slot)} slot from the route")
    if goal.stop == "dock":
        return "a Dock"
    course = state.course or []
    if course.count(goal.stop) > 1:
        return f"the {ordinal(course[: goal.at].count(goal.stop))} {NAMES[goal.stop]} of this leg"
    return NAMES[goal.stop]
