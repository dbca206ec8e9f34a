"""What a human gets at a station."""

from collections.abc import Iterator

from core.errors import RuleError, objection
from core.journal import Journal
from core.messages import msg
from core.namiji import fish, panoramas, route
from core.namiji.state import Instruction, Owed, Space, State, instruct
from core.namiji.stations import NAMES, Panorama, Stop, as_panorama, offering_count


def stop_objections(state: State, who: int, stop: Stop) -> Iterator[RuleError]:
    human, panorama = state.players[who], as_panorama(stop)
    if panorama and panoramas.has_finished(state, human, panorama):
        text = msg(
            "{name} has finished the {station} panorama, and cannot stop there again.",
            name=human.name,
            station=NAMES[stop],
        )
        yield objection("finished_panorama", text)


def sail(journal: Journal[State], who: int, goal: Space) -> None:
    state, human = journal.state, journal.state.players[who]
    state.instructions = []
    before = human.score
    route.move(state, who, goal)
    panorama = as_panorama(goal.stop)
    chores = _add_part(state, who, panorama) if panorama else _visit(state, who, goal.stop)
    points = human.score - before
    place = route.place_name(state, who, goal)
    text = (
        route.scored_at(human, place, points)
        if points
        else msg("{name} sails to {place}.", name=human.name, place=place)
    )
    rests_on = ["angling.reveals"] if goal.stop == "angling" and state.mode != "sheet" else []
    instruction = Instruction(who=who, text=text, chores=chores, goal=goal, rests_on=rests_on)
    instruct(journal, "sailed", instruction, stop=goal.stop, points=points)


def _add_part(state: State, who: int, panorama: Panorama) -> list[str]:
    human, parts = state.players[who], panoramas.part_points(state, panorama)
    held = human.parts.get(panorama, 0)
    if held >= len(parts):
        return []
    human.parts[panorama] = held + 1
    human.gain("panoramas", parts[held])
    chores: list[str] = [
        msg("Take {station} part {part} of {parts}.", station=NAMES[panorama], part=held + 1, parts=len(parts))
    ]
    return [*chores, panoramas.claim_bonus(state, panorama, who)] if held + 1 == len(parts) else chores


def _visit(state: State, who: int, stop: Stop) -> list[str]:
    human = state.players[who]
    if stop in ("angling", "net", "crustacean") or (stop == "dock" and state.mode == "sheet"):
        state.owed = Owed(who=who, stop=stop)
    if stop == "angling" and state.mode != "sheet":
        return (fish.reveal(state.fish) if state.known("angling.reveals") else []) + _rainbowfish_reminder(state)
    if stop == "whirlpool" and human.offerings:
        human.offerings -= 1
        bonus = [msg("If it earns Aquamarine points, add them under Scores.")] if state.aquamarine else []
        return [
            msg("Give up one Offering, which leaves {offerings}.", offerings=offering_count(human.offerings)),
            *bonus,
        ]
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
