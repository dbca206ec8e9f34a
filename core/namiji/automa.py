"""An Automa's turn, and her head start. Each is planned in full, with any questions, before it changes the game."""

from dataclasses import dataclass

from core.dialect import Journal, Unanswered, ask, choice, msg, sentences
from core.namiji import cards, fish, mats, panoramas, route, steering
from core.namiji.commands.answers import DifficultyCard, FishIcon
from core.namiji.edition import DIFFICULTY_CARDS
from core.namiji.state import ActionCard, Instruction, Ranked, Space, State, WaitingTurn, instruct
from core.namiji.stations import NAMES, STATIONS, Station, as_panorama, as_station, point_count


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


def begin_turn(journal: Journal[State], seat: int, flipped: ActionCard | None, sent: Space | None = None) -> None:
    state = journal.state
    state.instructions = []
    draws = flipped or state.known("reading.draws_for_harbour") or not steering.only_harbour_left(state, seat)
    state.turn = WaitingTurn(who=seat, card=cards.draw(journal, flipped) if draws else None, sent=sent)


def plan_turn(state: State, turn: WaitingTurn) -> Plan:
    her = state.players[turn.who]
    if turn.sent:
        plan = Plan(turn.sent, [], msg("The players sent her there."))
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
        text = msg("{name} goes Angling. Does her card show three fish with a red X?", name=her.name)
        answers = (choice(msg("Yes"), FishIcon(shown=True)), choice(msg("No"), FishIcon(shown=False)))
        raise Unanswered(ask("fish_icon", text, turn.who, answers))
    return plan


def _reads(state: State, reading: str) -> bool:
    return bool(state.known(f"reading.{reading}"))


def finish_turn(journal: Journal[State], turn: WaitingTurn) -> None:
    state, seat = journal.state, turn.who
    plan, her = plan_turn(state, turn), state.players[seat]
    before, readings = her.score, _readings_used(state, seat, plan)
    route.move(state, seat, plan.goal)
    chores = [*_work_mat(state, seat, plan), *(_table_chores(state, turn, plan.goal) if plan.does_chores else [])]
    points, place = her.score - before, route.place_name(state, seat, plan.goal)
    nothing = msg("{name} sails to {place}, and scores nothing.", name=her.name, place=place)
    text = route.scored_at(her, place, points) if points else nothing
    instruction = Instruction(who=seat, text=text, reason=plan.reason, chores=chores, card=turn.card, goal=plan.goal)
    instruction.compared, instruction.rests_on, state.turn = plan.compared, readings, None
    instruct(journal, "automa_sailed", instruction, stop=plan.goal.stop, points=points, call=sentences(text, *chores))
    if not cards.cards_left(state) and route.sailing_order(state):
        cards.shuffle(journal, msg("The deck has run out."))


def _readings_used(state: State, seat: int, plan: Plan) -> list[str]:
    stations = filter(None, (as_station(space.stop) for space in plan.compared))
    used = {
        "topped_counts": any(mats.at_top(state, state.players[seat], station) for station in stations),
        "blocked_chores": plan.blocked and plan.goal.stop in ("angling", "whirlpool"),
        "plain_whirlpool": plan.goal.stop == "whirlpool" and not state.aquamarine,
    }
    return [f"reading.{name}" for name, mattered in used.items() if mattered]


def _work_mat(state: State, seat: int, plan: Plan) -> list[str]:
    her, station = state.players[seat], as_station(plan.goal.stop)
    if plan.blocked:
        her.blocks -= 1
        left = msg("She has {blocks} left.", blocks=her.blocks) if her.blocks else msg("She has none left.")
        return [sentences(msg("Discard one of her ⊘ cards instead of moving a marker."), left)]
    if station is None or plan.points is None:
        return []
    mats.climb(her, station, plan.points)
    chores: list[str] = [msg("Move her {station} marker up one space.", station=NAMES[station])]
    if plan.finishes_panorama and (panorama := as_panorama(station)):
        chores += [msg("It is at the top: she now disregards {station}.", station=NAMES[station])]
        chores += [panoramas.claim_bonus(state, panorama, seat)]
    return chores


def _table_chores(state: State, turn: WaitingTurn, goal: Space) -> list[str]:
    if goal.stop == "angling":
        return fish.reveal(state.fish) + (fish.remove_oldest(state.fish) if turn.card and turn.card.removal else [])
    if goal.stop == "whirlpool" and state.aquamarine and state.fish.face_down_left:
        return [msg("Put one Fish face down, unseen, where an Offering would go. She gets no bonus for it.")]
    if goal.stop == "port":
        return [msg("Give her the next Early Bird token.")]
    return []


def next_head_start(state: State) -> int | None:
    return next((seat for seat, her in enumerate(state.players) if her.head_start), None)


def plan_head_start(state: State, seat: int) -> tuple[Station, int | None]:
    """The column on her next Difficulty card, and its black number."""
    her = state.players[seat]
    if not state.dealt:
        values = {"name": her.name, "head_start": her.head_start}
        text = msg("Turn over a Difficulty card for {name} ({head_start} to go). Which station does it show?", **values)
        choices = (choice(NAMES[station], DifficultyCard(station=station)) for station in STATIONS)
        raise Unanswered(ask("difficulty_card", text, seat, choices))
    station = state.dealt[0]
    return station, mats.black_number(state, seat, station, her.height(station))


def deal_difficulty_cards(journal: Journal[State], seat: int) -> None:
    """The app deals, if it knows the cards. For more than the pack holds, they are shuffled again."""
    state = journal.state
    if not state.dealt and state.app_draws and (faces := state.known("difficulty.cards")):
        state.dealt = journal.random().sample(faces, min(state.players[seat].head_start, DIFFICULTY_CARDS))


def score_head_start(journal: Journal[State], seat: int) -> None:
    state, her = journal.state, journal.state.players[seat]
    station, points = plan_head_start(state, seat)
    state.dealt.pop(0)
    her.head_start -= 1
    names = {"name": her.name, "station": NAMES[station]}
    say = msg("{name}'s Difficulty card shows {station}: its marker is already at the top.", **names)
    if points is not None:
        mats.climb(her, station, points)
        gain = point_count(points)
        say = msg("{name}'s Difficulty card shows {station}: it climbs, for {points}.", points=gain, **names)
    journal.record("head_start", say, who=seat, stop=station, points=points or 0)
    if not her.head_start:
        climbs: list[str] = [
            msg("Move her {station} marker up {n}.", station=NAMES[each], n=len(numbers))
            for each, numbers in her.climbed.items()
        ]
        text = msg("{name} starts with {points}.", name=her.name, points=point_count(her.score))
        instruct(journal, "started_ahead", Instruction(who=seat, text=text, chores=climbs))
