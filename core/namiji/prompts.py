"""The one question that the players must answer next."""

from collections.abc import Iterator

from core.dialect import Choice, Prompt, ask, choice, msg, sentences
from core.namiji import automa, cards, flow, harbours, humans, route, steering
from core.namiji.commands.scores import Catch, Final, Points
from core.namiji.commands.turns import AutomaTurn, DrawBy, EnterCard, Sail, WithoutRoute
from core.namiji.edition import DECK_SIZE, RANGES
from core.namiji.state import Owed, State
from core.namiji.stations import NAMES, STATIONS, Stop

_POINTS_OFFERED = 21


def prompt(state: State) -> Prompt:
    _raise_open_question(state)
    if state.stage == "over":
        return ask("over", harbours.result(state))
    if state.owed:
        return _points(state, state.owed)
    if state.stage == "scoring":
        seat = next(seat for seat, player in enumerate(state.players) if player.human and not player.counted)
        text = msg("{name}: show your Sacred Rock cards. What does each one score?", name=state.players[seat].name)
        return ask("final", text, seat, [choice(msg("Nothing"), Final(player=seat))])
    if route.waits_for_leg(state):
        return route_prompt(state)
    if state.app_draws and (card := cards.first_unknown_card(state)):
        faces = (choice(label, EnterCard(range=int(reach))) for reach, label in RANGES.items())
        text = msg("Action card {card} of {cards}: tap its icons, then its range.", card=card, cards=DECK_SIZE)
        return ask("card", text, None, [*faces, choice(msg("Flip the real cards instead"), DrawBy(app=False))])
    if (due := route.whose_turn(state)) is not None:
        return turn_prompt(state, due)
    text = msg("Who has just sailed?") if state.mode == "sheet" else msg("Whose boat is furthest back?")
    choices = (each for seat in route.sailing_order(state) for each in turn_prompt(state, seat).choices)
    return ask("whose_turn", text, None, choices)


def _raise_open_question(state: State) -> None:
    if state.stage == "setup":
        flow.check_box_known(state)
        if (seat := automa.next_head_start(state)) is not None:
            automa.plan_head_start(state, seat)
    elif state.turn:
        automa.plan_turn(state, state.turn)


def route_prompt(state: State) -> Prompt:
    text = msg("Which stations lie ahead on leg {leg} of the journey? Tap them in order.", leg=state.leg)
    return ask("route", text, None, [choice(msg("Play without the route"), WithoutRoute())])


def turn_prompt(state: State, seat: int) -> Prompt:
    """What this player would be asked, if it were their turn."""
    name = state.players[seat].name
    if state.players[seat].human:
        return ask("sail", msg("{name}: where do you sail?", name=name), seat, _moves(state, seat))
    play = [choice(msg("Play {name}'s turn", name=name), AutomaTurn(player=seat))]
    if state.app_draws:
        return ask("automa_turn", msg("It is {name}'s turn.", name=name), seat, play)
    if steering.only_harbour_left(state, seat):
        text = msg("{name} has only the Dock ahead.", name=name)
        if state.harbour == "port":
            text = msg("{name} has only the Port ahead.", name=name)
        flip = msg("Flip an Action card all the same.") if state.known("reading.draws_for_harbour") else ""
        return ask("automa_turn", sentences(text, flip), seat, play)
    ranges = (choice(label, AutomaTurn(player=seat, range=int(reach))) for reach, label in RANGES.items())
    said = msg("Flip an Action card for {name}. Tap the pictures that have a 9 beside them, then its range.", name=name)
    return ask("flip", said, seat, ranges)


def _moves(state: State, seat: int) -> Iterator[Choice]:
    stops: list[tuple[Stop, int | Stop]] = [(station, station) for station in STATIONS]
    if state.course:
        stops = [(space.stop, space.at) for space in route.free_spaces_ahead(state, seat)[:-1]]
    stops += [("dock", "dock")] if state.mode == "sheet" else []
    stops += [("port", "port")] if state.harbour == "port" else []
    for stop, to in stops:
        if not any(humans.stop_objections(state, seat, stop)):
            yield choice(NAMES[stop], Sail(player=seat, to=to))
    for slot in route.free_slots(state, seat) if state.harbour == "dock" else []:
        yield choice(msg("Dock slot {slot}", slot=slot), Sail(player=seat, to="dock", slot=slot))


def _points(state: State, owed: Owed) -> Prompt:
    name = state.players[owed.who].name
    if owed.stop == "crustacean":
        kept = (choice(n or msg("None"), Catch(tokens=n)) for n in range(state.need("crustacean.draws") + 1))
        return ask("catch", msg("{name}: how many crustaceans did you keep?", name=name), owed.who, kept)
    questions = {
        "angling": msg("{name}: take a Fish, and put it on your rack.", name=name),
        "net": msg("{name}: take a Net, and put it on your rack.", name=name),
        "dock": msg("{name}: take a Dock card. How many points does it score now?", name=name),
    }
    choices = (choice(points, Points(points=points)) for points in range(_POINTS_OFFERED))
    return ask("points", questions[owed.stop], owed.who, choices)
