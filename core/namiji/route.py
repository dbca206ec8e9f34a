"""Where the boats are, whose turn it is, and where a boat may sail."""

from collections.abc import Iterator
from difflib import SequenceMatcher
from typing import TypeVar

from core.dialect import RuleError, msg, objection, plural, refusal
from core.namiji.edition import LEGS, leg_key
from core.namiji.state import HARBOUR, START, Space, State, Visit
from core.namiji.stations import NAMES, Station, Stop

Target = TypeVar("Target")

AT_SEA = 1
"""Without a route, the `at` of every boat between the harbours."""


def course_key(state: State, leg: int | None = None) -> str:
    """The route is stored clockwise, whichever way this game sails it."""
    leg = leg or state.leg
    return leg_key(leg if state.clockwise else LEGS + 1 - leg)


def turned(state: State, stations: list[Station]) -> list[Station]:
    """A leg in sailing order from its stored order, or the reverse."""
    return list(stations if state.clockwise else reversed(stations))


def nobody_has_left(state: State) -> bool:
    return all(player.at == START for player in state.players)


def may_enter_leg(state: State) -> bool:
    """Whether this leg's stations are unknown, and there is still time to follow the boats along them."""
    return state.mode != "sheet" and state.course is None and nobody_has_left(state)


def waits_for_leg(state: State) -> bool:
    return may_enter_leg(state) and not state.without_route


def follow_route(state: State) -> None:
    """Starts to follow a leg that is known before a boat leaves, and keeps up with corrections to it."""
    stored = state.known(course_key(state))
    if state.mode == "sheet" or (state.course is None and not nobody_has_left(state)):
        return
    old, state.course = state.course or [], turned(state, stored) if stored else None
    if state.course == old:
        return
    for boat in state.players:
        boat.at = same_place(boat.at, old, state.course)
    if state.turn and (sent := state.turn.sent):
        sent.at = same_place(sent.at, old, state.course)


def same_place(at: int, old: list[Station], new: list[Station] | None) -> int:
    if at in (START, HARBOUR):
        return at
    if not new:
        return AT_SEA
    for _, old_from, old_to, new_from, new_to in SequenceMatcher(None, old, new).get_opcodes():
        if old_from < at <= old_to:
            return max(1, min(new_from + at - old_from, new_to))
    return min(at, len(new))


def carried_target(to: Target, then: State, now: State) -> Target | int:
    """The same space, after an earlier step was mended. A station's number changes if the route did."""
    if then.leg != now.leg:
        text = msg("That move was made on leg {then}, but the boats are now on leg {now}.", then=then.leg, now=now.leg)
        raise refusal("not_now.other_leg", text)
    return same_place(to, then.course, now.course) if isinstance(to, int) and then.course and now.course else to


def sailing_order(state: State) -> list[int]:
    """Boats that have yet to reach the harbour: furthest back first, and then furthest out from the route."""
    boats = state.players
    waiting = [seat for seat, boat in enumerate(boats) if boat.at != HARBOUR]
    return sorted(waiting, key=lambda seat: (boats[seat].at, -boats[seat].slot))


def whose_turn(state: State) -> int | None:
    """The seat that sails next. None without a route, when only the players can see which boat is furthest back."""
    order = sailing_order(state)
    if len(order) == 1:
        return order[0]
    if order and state.mode != "sheet" and (state.course or state.players[order[0]].at == START):
        return order[0]
    return None


def boats_at(state: State, at: int) -> list[int]:
    """The seats of the boats at this place, nearest the route first."""
    here = (seat for seat, boat in enumerate(state.players) if boat.at == at)
    return sorted(here, key=lambda seat: state.players[seat].slot)


def free_slots(state: State, seat: int | None = None) -> list[int]:
    """The free slots of the harbour ahead, including any that `seat` holds."""
    slots = state.need("dock.slots") if state.harbour == "dock" else len(state.players)
    taken = {state.players[other].slot for other in boats_at(state, HARBOUR) if other != seat}
    return [slot for slot in range(1, slots + 1) if slot not in taken]


def harbour_space(state: State, slot: int | None = None) -> Space:
    return Space(stop=state.harbour, at=HARBOUR, slot=slot)


def free_spaces_ahead(state: State, seat: int) -> list[Space]:
    """The spaces that the boat may sail to on a known leg: nearest first, ending with the harbour."""
    taken = {boat.at for boat in state.players}
    stations = enumerate(state.course or [], 1)
    ahead = [Space(stop=stop, at=at) for at, stop in stations if at > state.players[seat].at and at not in taken]
    return [*ahead, harbour_space(state)]


def find_space(state: State, to: int | Stop, slot: int | None) -> Space:
    """A station is given by its number on a followed leg, and otherwise by its kind."""
    if to == state.harbour:
        return harbour_space(state, slot if to == "dock" else None)
    if isinstance(to, int) and state.course and to <= len(state.course):
        return Space(stop=state.course[to - 1], at=to)
    if to == "port" or (isinstance(to, int) and state.course):
        if state.harbour == "port":
            raise refusal("past_dock", "No boat may sail past the Port.")
        raise refusal("past_dock", "No boat may sail past the next Dock.")
    if to == "dock" and state.mode != "sheet":
        raise refusal("illegal.no_dock", "The last leg has no Dock: it ends at the Port.")
    if isinstance(to, int):
        text = msg("The app does not know this leg's stations. Name the kind of station instead of its number.")
        raise refusal("illegal.no_route", text)
    if state.course:
        text = msg("Say which {station} station, by its number in this leg.", station=NAMES[to])
        raise refusal("illegal.which_station", text)
    return Space(stop=to, at=AT_SEA)


def waiting_text(state: State, seat: int) -> str:
    name = state.players[seat].name
    if state.harbour == "port":
        return msg("{name} has reached the Port, and has nowhere left to sail.", name=name)
    return msg("{name} has reached the Dock, and waits there until every boat has arrived.", name=name)


def turn_objections(state: State, seat: int) -> Iterator[RuleError]:
    name, due = state.player(seat).name, whose_turn(state)
    if state.players[seat].at == HARBOUR:
        yield objection("waiting", waiting_text(state, seat))
    elif due is not None and due != seat:
        other = state.players[due].name
        said = msg("The boat furthest back sails next, so it is {other}'s turn, not {name}'s.", other=other, name=name)
        yield objection("out_of_turn", said)


def move_objections(state: State, seat: int, goal: Space) -> Iterator[RuleError]:
    if state.course and goal.at != HARBOUR and goal.at <= state.players[seat].at:
        yield objection("backwards", "A boat must sail forward, never back.")
    yield from room_objections(state, seat, goal)


def room_objections(state: State, seat: int, goal: Space) -> Iterator[RuleError]:
    if goal.at == HARBOUR:
        yield from _slot_objections(state, seat, goal)
    elif state.course:
        for name in (state.players[other].name for other in boats_at(state, goal.at) if other != seat):
            text = msg("{name}'s boat is on that station. With three boats, a station holds only one.", name=name)
            yield objection("occupied.station", text)


def _slot_objections(state: State, seat: int, goal: Space) -> Iterator[RuleError]:
    if goal.slot is not None and goal.slot not in (free := free_slots(state, seat)):
        text = msg("That Dock slot is not free. Free slots: {free:comma}.", free=free)
        exists = any(state.players[other].slot == goal.slot for other in boats_at(state, HARBOUR))
        yield objection("occupied.slot", text) if exists else refusal("occupied.no_such_slot", text)


def move(state: State, seat: int, goal: Space) -> None:
    boat = state.players[seat]
    if goal.at == HARBOUR:
        boat.slot = goal.slot or free_slots(state, seat)[0]
    else:
        others = (state.players[other] for other in boats_at(state, goal.at) if other != seat)
        boat.slot = 1 + max((other.slot for other in others), default=0)
    boat.at = goal.at


def sail(state: State, seat: int, goal: Space) -> None:
    move(state, seat, goal)
    state.players[seat].visits.append(Visit(leg=state.leg, at=goal.at, stop=goal.stop))


def arrival(state: State, seat: int, goal: Space, left: int | None = None) -> str:
    """Where a boat has just moved, in words that find it on the board. They count from `left`, if that is given."""
    name, slot = state.players[seat].name, state.players[seat].slot
    if goal.stop == "port":
        return msg("{name} reaches the Port, as the {nth:ordinal} boat home.", name=name, nth=slot)
    if goal.stop == "dock" and goal.at != HARBOUR:
        return msg("{name} sails to a Dock.", name=name)
    if goal.stop == "dock" and slot == 1:
        return msg("{name} sails to the Dock, into the slot nearest the route.", name=name)
    if goal.stop == "dock":
        return msg("{name} sails to the Dock, into the {nth:ordinal} slot from the route.", name=name, nth=slot)
    course, station = state.course or [], NAMES[goal.stop]
    if course and left is not None and goal.at > left:
        return plural(
            "{name} sails {n} space ahead, to the {station} station.",
            "{name} sails {n} spaces ahead, to the {station} station.",
            goal.at - left,
            name=name,
            station=station,
        )
    if course.count(goal.stop) > 1:
        values = {"name": name, "nth": course[: goal.at].count(goal.stop), "station": station}
        return msg("{name} sails to the {nth:ordinal} {station} station of this leg.", **values)
    return msg("{name} sails to the {station} station.", name=name, station=station)
