"""An Automa's turn, and her head start. Each is planned in full, with any questions, before it changes the game."""

from dataclasses import dataclass

from core.game import Prompt
from core.namiji import cards, fish, mats, panoramas, route, steering
from core.namiji.printed import DIFFICULTY_CARDS
from core.namiji.questions import Unanswered, choice
from core.namiji.state import Card, Instruction, Log, Ranked, Space, State, Turn, instruct
from core.namiji.stations import NAMES, STATIONS, Station, as_panorama, as_station
from core.words import counted


@dataclass
class Plan:
    goal: Space
    compared: list[Ranked]
    reason: str
    points: int | None = None
    """The black number that she scores. None if no marker climbs."""
    blocked: bool = False
    finishes_panorama: bool = False
    does_chores: bool = True


def begin_turn(journal: Log, who: int, flipped: Card | None, sent: Space | None = None) -> None:
    state = journal.state
    state.instructions = []
    draws = flipped or state.known("reading.draws_for_harbour") or not steering.only_harbour_left(state, who)
    state.turn = Turn(who=who, card=cards.draw(journal, flipped) if draws else None, sent=sent)


def plan_turn(state: State, turn: Turn) -> Plan:
    her = state.players[turn.who]
    if turn.sent:
        plan = Plan(turn.sent, [], "The players sent her there.")
    else:
        compared, passed = steering.spaces_in_range(state, turn)
        plan = Plan(steering.best(compared), compared, steering.reason(compared, passed))
    station = as_station(plan.goal.stop)
    if station is None or (station == "whirlpool" and not state.aquamarine and not _reads(state, "plain_whirlpool")):
        return plan
    number = mats.black_number(state, turn.who, station, her.height(station))
    if number is not None and her.blocks:
        plan.blocked, plan.does_chores = True, _reads(state, "blocked_chores")
    elif number is not None:
        plan.points = number
        if as_panorama(station):
            plan.finishes_panorama = mats.black_number(state, turn.who, station, her.height(station) + 1) is None
    if station == "angling" and plan.does_chores and turn.card and turn.card.removal is None:
        text = f"{her.name} goes Angling. Does her card show three fish with a red X?"
        answers = (choice("Yes", "fish_icon", shown=True), choice("No", "fish_icon", shown=False))
        raise Unanswered(Prompt("fish_icon", text, turn.who, answers))
    return plan


def _reads(state: State, reading: str) -> bool:
    return bool(state.known(f"reading.{reading}"))


def finish_turn(journal: Log, turn: Turn) -> None:
    state, who = journal.state, turn.who
    plan, her = plan_turn(state, turn), state.players[who]
    before, readings = her.score, _readings_used(state, who, plan)
    route.move(state, who, plan.goal)
    chores = [*_work_mat(state, who, plan), *(_table_chores(state, turn, plan.goal) if plan.does_chores else [])]
    points = her.score - before
    scores = f"scores {points}, for a total of {her.score}" if points else "scores nothing"
    text = f"{her.name} sails to {route.place_name(state, who, plan.goal)}, and {scores}."
    instruction = Instruction(
        who=who, text=text, reason=plan.reason, chores=chores, card=turn.card, compared=plan.compared, goal=plan.goal
    )
    instruction.rests_on, state.turn = readings, None
    call = " ".join([text, *chores])
    instruct(journal, "automa_sailed", instruction, stop=plan.goal.stop, points=points, call=call)
    if not cards.cards_left(state) and route.sailing_order(state):
        cards.shuffle(journal, "The deck has run out.")


def _readings_used(state: State, who: int, plan: Plan) -> list[str]:
    stations = filter(None, (as_station(space.stop) for space in plan.compared))
    used = {
        "topped_counts": any(mats.at_top(state, state.players[who], station) for station in stations),
        "blocked_chores": plan.blocked and plan.goal.stop in ("angling", "whirlpool"),
        "plain_whirlpool": plan.goal.stop == "whirlpool" and not state.aquamarine,
    }
    return [f"reading.{name}" for name, mattered in used.items() if mattered]


def _work_mat(state: State, who: int, plan: Plan) -> list[str]:
    her, station = state.players[who], as_station(plan.goal.stop)
    if plan.blocked:
        her.blocks -= 1
        return [f"Discard one of her ⊘ cards instead of moving a marker. She has {her.blocks or 'none'} left."]
    if station is None or plan.points is None:
        return []
    mats.climb(her, station, plan.points)
    chores = [f"Move her {NAMES[station]} marker up one space."]
    if plan.finishes_panorama and (panorama := as_panorama(station)):
        chores += [f"It is at the top: she now disregards {NAMES[station]}."]
        chores += [panoramas.claim_bonus(state, panorama, who)]
    return chores


def _table_chores(state: State, turn: Turn, goal: Space) -> list[str]:
    if goal.stop == "angling":
        return fish.reveal(state.fish) + (fish.remove_oldest(state.fish) if turn.card and turn.card.removal else [])
    if goal.stop == "whirlpool" and state.aquamarine and state.fish.face_down_left:
        return ["Put one Fish face down, unseen, where an Offering would go. She gets no bonus for it."]
    if goal.stop == "port":
        return ["Give her the next Early Bird token."]
    return []


def next_head_start(state: State) -> int | None:
    return next((who for who, her in enumerate(state.players) if her.head_start), None)


def plan_head_start(state: State, who: int) -> tuple[Station, int | None]:
    """The column on her next Difficulty card, and its black number."""
    her = state.players[who]
    if not state.dealt:
        text = f"Turn over a Difficulty card for {her.name} ({her.head_start} to go). Which station does it show?"
        choices = tuple(choice(NAMES[station], "difficulty_card", station=station) for station in STATIONS)
        raise Unanswered(Prompt("difficulty_card", text, who, choices))
    station = state.dealt[0]
    return station, mats.black_number(state, who, station, her.height(station))


def deal_difficulty_cards(journal: Log, who: int) -> None:
    """The app deals, if it knows the cards. For more than the pack holds, they are shuffled again."""
    state = journal.state
    if not state.dealt and state.app_draws and (faces := state.known("difficulty.cards")):
        state.dealt = journal.random().sample(faces, min(state.players[who].head_start, DIFFICULTY_CARDS))


def score_head_start(journal: Log, who: int) -> None:
    state, her = journal.state, journal.state.players[who]
    station, points = plan_head_start(state, who)
    state.dealt.pop(0)
    her.head_start -= 1
    if points is not None:
        mats.climb(her, station, points)
    effect = "its marker is already at the top" if points is None else f"it climbs, for {counted(points, 'point')}"
    say = f"{her.name}'s Difficulty card shows {NAMES[station]}: {effect}."
    journal.record("head_start", say, who=who, stop=station, points=points or 0)
    if not her.head_start:
        climbs = [f"Move her {NAMES[each]} marker up {len(numbers)}." for each, numbers in her.climbed.items()]
        text = f"{her.name} starts with {counted(her.score, 'point')}."
        instruct(journal, "started_ahead", Instruction(who=who, text=text, chores=climbs))
