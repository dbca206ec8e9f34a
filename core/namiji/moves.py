"""What to move on the real table, when a change to the log turns one state into another."""

from collections.abc import Iterator

from core.dialect import msg, plural
from core.namiji import route
from core.namiji.state import HARBOUR, START, Player, Space, State
from core.namiji.stations import NAMES, PANORAMAS, STATIONS, offering_count, rock_count


def moves(before: State, after: State) -> Iterator[str]:
    if [player.mat for player in before.players] != [player.mat for player in after.players]:
        yield msg("The game now has other players. Set up the table as the screen will show it.")
        return
    if before.leg != after.leg:
        yield msg("The boats are now on leg {leg} of the journey.", leg=after.leg)
    for seat, (was, now) in enumerate(zip(before.players, after.players, strict=True)):
        yield from _boat(before, after, seat)
        if now.human:
            yield from _boat_board(was, now)
        elif not after.mats_in_box:
            yield from _mat(was, now)
    yield from _bonus_cards(before, after)
    if (fish := len(after.fish.queue)) != len(before.fish.queue):
        yield plural("The Fish Queue should hold {n} Fish.", "The Fish Queue should hold {n} Fish.", fish)


def _place(state: State, seat: int) -> tuple[int, ...]:
    boat = state.players[seat]
    if state.mode == "sheet" and boat.at != HARBOUR:
        return ()
    return state.leg, boat.at, boat.slot if boat.at in (START, HARBOUR) else 0


def _boat(before: State, after: State, seat: int) -> Iterator[str]:
    boat = after.players[seat]
    if _place(before, seat) == _place(after, seat):
        return
    if boat.at == HARBOUR:
        yield route.arrival(after, seat, route.harbour_space(after))
    elif boat.at == START and after.mode != "sheet":
        values = {"name": boat.name, "nth": boat.slot}
        yield msg("Put {name}'s boat at the start of the leg, in the {nth:ordinal} slot from the route.", **values)
    elif after.course:
        yield route.arrival(after, seat, Space(stop=after.course[boat.at - 1], at=boat.at))
    else:
        yield msg("{name}'s boat is at sea. Put it on the last station that it sailed to.", name=boat.name)


def _boat_board(was: Player, now: Player) -> Iterator[str]:
    for panorama in PANORAMAS:
        if (parts := now.parts.get(panorama, 0)) != was.parts.get(panorama, 0):
            yield plural(
                "{name} should have {n} part of the {station} panorama.",
                "{name} should have {n} parts of the {station} panorama.",
                parts,
                name=now.name,
                station=NAMES[panorama],
            )
    for count, old, new in ((offering_count, was.offerings, now.offerings), (rock_count, was.rocks, now.rocks)):
        if old != new:
            yield msg("{name} should hold {held}.", name=now.name, held=count(new))


def _mat(was: Player, now: Player) -> Iterator[str]:
    for station in STATIONS:
        if now.height(station) != was.height(station):
            yield plural(
                "On {name}'s mat, put the {station} marker {n} space above the bottom.",
                "On {name}'s mat, put the {station} marker {n} spaces above the bottom.",
                now.height(station),
                name=now.name,
                station=NAMES[station],
            )
    if now.blocks != was.blocks:
        cards = plural("{n} Difficulty card", "{n} Difficulty cards", now.blocks)
        yield msg("{name} should hold {held}.", name=now.name, held=cards)


def _bonus_cards(before: State, after: State) -> Iterator[str]:
    for panorama in PANORAMAS:
        holder, station = after.bonus.get(panorama), NAMES[panorama]
        if holder == before.bonus.get(panorama):
            continue
        if holder is None:
            yield msg("Put the {station} Bonus card back beside the board.", station=station)
        else:
            yield msg("Give {name} the {station} Bonus card.", name=after.players[holder].name, station=station)
