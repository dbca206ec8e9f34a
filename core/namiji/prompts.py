"""The one question that the players must answer next."""

from collections.abc import Iterator

from core.errors import RuleError
from core.game import Choice, Prompt
from core.namiji import automa, cards, flow, harbours, humans, route, steering
from core.namiji.printed import DECK_SIZE, RANGES
from core.namiji.questions import Unanswered, choice
from core.namiji.state import Owed, State
from core.namiji.stations import NAMES, STATIONS, Stop

TURN_KINDS = ("whose_turn", "sail", "automa_turn", "flip")
"""The prompts at which a boat may set off."""
_POINTS_OFFERED = 21


def prompt(state: State) -> Prompt:
    try:
        _raise_open_question(state)
    except Unanswered as question:
        return question.prompt
    if state.stage == "over":
        return Prompt("over", harbours.result(state))
    if state.owed:
        return _points(state, state.owed)
    if state.stage == "scoring":
        who = next(who for who, player in enumerate(state.players) if player.human and not player.counted)
        text = f"{state.players[who].name}: what do your fulfilled Sacred Rocks score?"
        return Prompt("final", text, who, (choice("Nothing", "final", who=who),))
    if state.mode != "sheet" and state.course is None and not state.without_route and route.nobody_has_left(state):
        return route_prompt(state)
    if state.app_draws and (card := cards.first_unknown_card(state)):
        faces = (choice(f"Range {reach}", "enter_card", range=int(reach)) for reach in RANGES)
        text = f"Action card {card} of {DECK_SIZE}: tap its icons, then its range."
        return Prompt("card", text, None, (*faces, choice("Flip the real cards instead", "draw_by", app=False)))
    if (due := route.whose_turn(state)) is not None:
        return turn_prompt(state, due)
    choices = tuple(each for who in route.sailing_order(state) for each in turn_prompt(state, who).choices)
    text = "Who has just sailed?" if state.mode == "sheet" else "Whose boat is furthest back?"
    return Prompt("whose_turn", text, None, choices)


def expect(state: State, *kinds: str) -> Prompt:
    """Refuses a command that does not answer the open question."""
    asked = prompt(state)
    if asked.kind == "over":
        raise RuleError("The journey is over. Undo to go back, or correct the scores.", code="over")
    if asked.kind not in kinds:
        raise RuleError(f"That does not fit just now. {asked.text}", code="not_now")
    return asked


def _raise_open_question(state: State) -> None:
    if state.stage == "setup":
        flow.check_box_known(state)
        if (who := automa.next_head_start(state)) is not None:
            automa.plan_head_start(state, who)
    elif state.turn:
        automa.plan_turn(state, state.turn)


def route_prompt(state: State) -> Prompt:
    text = f"Leg {state.leg}: tap its stations in the order that you will sail past them."
    return Prompt("route", text, None, (choice("Play without the route", "without_route"),))


def turn_prompt(state: State, who: int) -> Prompt:
    """What this player would be asked, if it were their turn."""
    name = state.players[who].name
    if state.players[who].human:
        return Prompt("sail", f"{name}: where do you sail?", who, tuple(_moves(state, who)))
    play = (choice(f"Play {name}'s turn", "automa_turn", who=who),)
    if state.app_draws:
        return Prompt("automa_turn", f"It is {name}'s turn.", who, play)
    if steering.only_harbour_left(state, who):
        flip = " Flip an Action card all the same." if state.known("reading.draws_for_harbour") else ""
        return Prompt("automa_turn", f"{name} has only the {NAMES[state.harbour]} ahead.{flip}", who, play)
    ranges = tuple(choice(f"Range {reach}", "automa_turn", who=who, range=int(reach)) for reach in RANGES)
    return Prompt("flip", f"Flip an Action card for {name}. Tap any “=9” icon, then its range.", who, ranges)


def _moves(state: State, who: int) -> Iterator[Choice]:
    stops: list[tuple[Stop, int | Stop]]
    if state.course:
        stops = [(space.stop, space.at) for space in route.free_spaces_ahead(state, who)[:-1]]
    else:
        stops = [(station, station) for station in STATIONS]
    yield from (choice(NAMES[stop], "sail", who=who, to=to) for stop, to in stops if humans.may_stop(state, who, stop))
    if state.mode == "sheet":
        yield choice("Dock", "sail", who=who, to="dock")
    if state.harbour == "port":
        yield choice("Port", "sail", who=who, to="port")
    else:
        for slot in route.free_slots(state, who):
            yield choice(f"Dock slot {slot}", "sail", who=who, to="dock", slot=slot)


def _points(state: State, owed: Owed) -> Prompt:
    name = state.players[owed.who].name
    if owed.stop == "crustacean":
        kept = (
            choice(tokens or "Bust", "catch", tokens=tokens) for tokens in range(state.need("crustacean.draws") + 1)
        )
        return Prompt("catch", f"{name}: how many crustaceans did you keep?", owed.who, tuple(kept))
    what = {"angling": "Fish", "net": "Net", "dock": "Dock card"}[owed.stop]
    choices = tuple(choice(points, "points", points=points) for points in range(_POINTS_OFFERED))
    return Prompt("points", f"{name}: how many points does your {what} score now?", owed.who, choices)
