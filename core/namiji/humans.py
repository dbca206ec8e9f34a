"""What a human gets at a station."""

from collections.abc import Iterator

from core.dialect import Journal, RuleError, msg, objection, sentences
from core.namiji import fish, panoramas, route
from core.namiji.edition import OFFERINGS
from core.namiji.state import Instruction, Owed, Space, State, instruct
from core.namiji.stations import NAMES, Panorama, Stop, as_panorama, offering_count

_COUNTED_BY_PLAYERS = ("angling", "net", "crustacean")


def stop_objections(state: State, seat: int, stop: Stop) -> Iterator[RuleError]:
    human, panorama = state.players[seat], as_panorama(stop)
    if panorama and panoramas.has_finished(state, human, panorama):
        values = {"name": human.name, "station": NAMES[stop]}
        text = msg("{name} has finished the {station} panorama, and cannot stop there again.", **values)
        yield objection("finished_panorama", text)


def sail(journal: Journal[State], seat: int, goal: Space) -> None:
    state, human = journal.state, journal.state.players[seat]
    before = human.score
    route.sail(state, seat, goal)
    chores = _collect(state, seat, goal.stop)
    points = human.score - before
    text = sentences(route.arrival(state, seat, goal), human.scored_text(points) if points else "")
    rests_on = ["angling.reveals"] if goal.stop == "angling" and state.mode != "sheet" else []
    instruction = Instruction(who=seat, text=text, chores=chores, goal=goal, rests_on=rests_on)
    instruct(journal, "sailed", instruction, stop=goal.stop, points=points)


def swap_station(journal: Journal[State], seat: int, was: Stop, now: Stop) -> None:
    """The route was mended at a station where the player has been. Points that they counted themselves stay."""
    state, human = journal.state, journal.state.players[seat]
    values = {"name": human.name, "was": NAMES[was], "now": NAMES[now]}
    chores: list[str] = []
    if (panorama := as_panorama(was)) and (held := human.parts.get(panorama, 0)):
        human.parts[panorama] = held - 1
        human.gain("panoramas", -sum(panoramas.part_points(state, panorama)[held - 1 : held]))
        panoramas.review_bonus(journal, panorama, seat)
        chores.append(msg("Put back a part of the {station} panorama.", station=NAMES[was]))
    human.rocks -= was == "rock" and human.rocks > 0
    human.offerings += was == "whirlpool" and human.offerings < OFFERINGS
    if {was, now} & {*_COUNTED_BY_PLAYERS}:
        chores.append(msg("If that changes the points for fish or crustaceans, correct them under Scores."))
    chores += [] if now in _COUNTED_BY_PLAYERS else _collect(state, seat, now)
    text = msg("The station that {name} sailed to is {now}, not {was}.", **values)
    instruct(journal, "rescored", Instruction(who=seat, text=text, chores=chores))


def _collect(state: State, seat: int, stop: Stop) -> list[str]:
    panorama = as_panorama(stop)
    return _add_part(state, seat, panorama) if panorama else _visit(state, seat, stop)


def _add_part(state: State, seat: int, panorama: Panorama) -> list[str]:
    human, parts = state.players[seat], panoramas.part_points(state, panorama)
    held = human.parts.get(panorama, 0)
    if held >= len(parts):
        return []
    human.parts[panorama] = held + 1
    human.gain("panoramas", parts[held])
    take = msg(
        "Take part {part} of {parts} of the {station} panorama.",
        station=NAMES[panorama],
        part=held + 1,
        parts=len(parts),
    )
    return [take, panoramas.claim_bonus(state, panorama, seat)] if held + 1 == len(parts) else [take]


def _visit(state: State, seat: int, stop: Stop) -> list[str]:
    human = state.players[seat]
    if stop in _COUNTED_BY_PLAYERS or (stop == "dock" and state.mode == "sheet"):
        state.owed = Owed(who=seat, stop=stop)
    if stop == "angling" and state.mode != "sheet":
        return (fish.reveal(state.fish) if state.known("angling.reveals") else []) + _rainbowfish_reminder(state)
    if stop == "whirlpool" and human.offerings:
        human.offerings -= 1
        bonus = [msg("If it earns Aquamarine points, add them under Scores.")] if state.aquamarine else []
        left = msg("Give up one Offering. You now have {left}.", left=offering_count(human.offerings))
        return [left, *bonus]
    if stop == "rock":
        human.rocks += 1
        return [msg("Take a Sacred Rock card. It stays secret until the end.")]
    return [msg("Take the next Early Bird token.")] if stop == "port" else []


def _rainbowfish_reminder(state: State) -> list[str]:
    if not state.aquamarine:
        return []
    if state.mode == "solo":
        return [msg("In a solo game, a Rainbowfish reveals no extra Fish.")]
    return [msg("Extra Fish that a Rainbowfish reveals join the queue at the left.")]
