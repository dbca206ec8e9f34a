"""What a human gets at a station."""

from core.namiji import fish, panoramas, route
from core.namiji.state import Instruction, Log, Owed, Space, State, instruct
from core.namiji.stations import NAMES, Panorama, Stop, as_panorama
from core.words import counted


def check_stop(journal: Log, who: int, stop: Stop) -> None:
    human = journal.state.players[who]
    if panorama := as_panorama(stop):
        rule = f"{human.name} has finished the {NAMES[stop]} panorama, and cannot stop there again."
        journal.require(not panoramas.has_finished(journal.state, human, panorama), rule, code="finished_panorama")


def may_stop(state: State, who: int, stop: Stop) -> bool:
    panorama = as_panorama(stop)
    return not (panorama and panoramas.has_finished(state, state.players[who], panorama))


def sail(journal: Log, who: int, goal: Space) -> None:
    state, human = journal.state, journal.state.players[who]
    state.instructions = []
    before = human.score
    route.move(state, who, goal)
    panorama = as_panorama(goal.stop)
    chores = _add_part(state, who, panorama) if panorama else _visit(state, who, goal.stop)
    points = human.score - before
    scores = f", and scores {points}, for a total of {human.score}" if points else ""
    text = f"{human.name} sails to {route.place_name(state, who, goal)}{scores}."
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
    chores = [f"Take {NAMES[panorama]} part {held + 1} of {len(parts)}."]
    return [*chores, panoramas.claim_bonus(state, panorama, who)] if held + 1 == len(parts) else chores


def _visit(state: State, who: int, stop: Stop) -> list[str]:
    human = state.players[who]
    if stop in ("angling", "net", "crustacean") or (stop == "dock" and state.mode == "sheet"):
        state.owed = Owed(who=who, stop=stop)
    if stop == "angling" and state.mode != "sheet":
        return (fish.reveal(state.fish) if state.known("angling.reveals") else []) + _rainbowfish_reminder(state)
    if stop == "whirlpool" and human.offerings:
        human.offerings -= 1
        bonus = ["If it earns Aquamarine points, add them under Scores."] if state.aquamarine else []
        return [f"Give up one Offering, which leaves {counted(human.offerings, 'Offering')}.", *bonus]
    if stop == "rock":
        human.rocks += 1
        return ["Take a Sacred Rock card. It stays secret until the end."]
    return ["Take the next Early Bird token."] if stop == "port" else []


def _rainbowfish_reminder(state: State) -> list[str]:
    if not state.aquamarine:
        return []
    if state.mode == "solo":
        return ["In a solo game, a Rainbowfish reveals no extra Fish."]
    return ["Extra Fish that a Rainbowfish reveals join the queue at the left."]
