"""What changes when a printed value is mended: the points scored with it, and the values that depend on it."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from itertools import product

from core.dialect import Edition, Journal, MissingValue, Value, msg
from core.namiji import humans, mats, panoramas, rack, route
from core.namiji.edition import SIDES, alike_key, column_key, early_bird_key, penalty_key
from core.namiji.state import Instruction, Player, State, instruct
from core.namiji.stations import CATEGORIES, NAMES, PANORAMAS, STATIONS, Category, Panorama

_SCORED_WITH_NO_DEFAULT = ("early_bird.", "offerings.", "rack.")


def follow_values(journal: Journal[State], before: Edition) -> None:
    state = journal.state
    old = _with_edition(state, state.blanked | before)
    gone = {key: entry for key, entry in old.edition.items() if key not in state.edition}
    state.blanked = {key: entry for key, entry in gone.items() if key.startswith(_SCORED_WITH_NO_DEFAULT)}
    if state.box and old.known("box") not in (None, state.known("box")):
        state.box = state.known("box") or state.box
    resized = [each for each in product(PANORAMAS, range(len(state.players))) if _may_move_bonus(old, state, *each)]
    shown, scores = len(state.instructions), [player.score for player in state.players]
    for seat in range(len(state.players)):
        _rescore_mat(journal, seat)
        _rescore_ledger(journal, seat, old, _with_edition(state, state.blanked | state.edition))
    for panorama, seat in resized:
        panoramas.review_bonus(journal, panorama, seat)
    _follow_stations(journal, old)
    # An earlier instruction would go on showing the old total.
    rescored = [seat for seat, player in enumerate(state.players) if player.score != scores[seat]]
    state.instructions[:shown] = [each for each in state.instructions[:shown] if each.who not in rescored]


def _follow_stations(journal: Journal[State], old: State) -> None:
    state = journal.state
    for seat, player in enumerate(state.players):
        for visit in player.visits:
            key = route.course_key(state, visit.leg)
            was, now = (route.turned(state, each.known(key) or []) for each in (old, state))
            if now and was != now and was[visit.at - 1 : visit.at] == [visit.stop]:
                visit.at = route.same_place(visit.at, was, now)
                if player.human and len(was) == len(now) and now[visit.at - 1] != visit.stop:
                    humans.swap_station(journal, seat, visit.stop, now[visit.at - 1])
                    visit.stop = now[visit.at - 1]


def _with_edition(state: State, edition: Edition) -> State:
    return state.model_copy(update={"edition": edition})


def _may_move_bonus(old: State, new: State, panorama: Panorama, seat: int) -> bool:
    player = new.players[seat]
    if panoramas.has_parts_left(old, player, panorama):
        return panoramas.has_finished(new, player, panorama)
    return new.bonus.get(panorama) == seat and panoramas.has_parts_left(new, player, panorama)


def _rescore_mat(journal: Journal[State], seat: int) -> None:
    automa = journal.state.players[seat]
    for station, scored in automa.climbed.items():
        automa.climbed[station] = mats.printed_below_marker(journal.state, automa, station)
        _announce(journal, seat, NAMES[station], sum(automa.climbed[station]) - sum(scored))


def _rescore_ledger(journal: Journal[State], seat: int, old: State, new: State) -> None:
    """Adds the difference, so that points which the players typed in stay."""
    player = journal.state.players[seat]
    for category, worth in _scored_from_print(journal.state, seat, player):
        with suppress(MissingValue):  # The first release forgot a value that was blanked after it was scored.
            if points := worth(new) - worth(old):
                player.gain(category, points)
                _announce(journal, seat, CATEGORIES[category], points)


def _scored_from_print(state: State, seat: int, player: Player) -> Iterator[tuple[Category, Callable[[State], int]]]:
    """Each category that the app counted, and what it is worth with a given state's printed values."""
    yield "rack", lambda by: sum(rack.points(by, each.stop, each.lines) for each in player.rack_gains)
    yield "crustaceans", lambda by: player.crustaceans * by.need("crustacean.points")
    yield "panoramas", lambda by: sum(sum(panoramas.part_points(by, each)[:n]) for each, n in player.parts.items())
    yield "bonus", lambda by: list(state.bonus.values()).count(seat) * by.need("panorama.bonus")
    if "early_bird" in player.ledger:
        yield "early_bird", lambda by: by.need(early_bird_key(len(state.players), player.slot))
    if player.counted:
        yield "offerings", lambda by: -by.need(penalty_key(player.offerings))


def _announce(journal: Journal[State], seat: int, category: str, points: int) -> None:
    if points:
        values = {"name": journal.state.players[seat].name, "category": category, "points": points}
        text = msg("A corrected box detail changes {name}'s score by {points:+} ({category}).", **values)
        instruct(journal, "rescored", Instruction(who=seat, text=text), points=points)


def separate_mats(before: Edition, after: Edition) -> Edition:
    """Matching mats share the pink one's numbers. A different column for the other mat ends the match."""
    for side in SIDES:
        if not all(alike_key(side) in edition and edition[alike_key(side)].value for edition in (before, after)):
            continue
        pink = {column_key("other", side, each): after.get(column_key("pink", side, each)) for each in STATIONS}
        edited = {key: after[key] for key in pink if key in after and after[key] != before.get(key)}
        if any((shared := pink[key]) is None or shared.value != entry.value for key, entry in edited.items()):
            rest = {key: entry for key, entry in after.items() if key not in pink}
            copied = {key: entry for key, entry in pink.items() if entry}
            after = rest | copied | edited | {alike_key(side): Value(value=False, source="owner")}
    return after
