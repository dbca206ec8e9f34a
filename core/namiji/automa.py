"""An Automa's turn, and its head start. Each is planned in full, with any questions, before it changes the game."""

from dataclasses import dataclass

from core.dialect import Journal, Unanswered, ask, choice, msg, plural, sentences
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
    """The black number that the Automa scores. None if no marker climbs."""
    blocked: bool = False
    finishes_panorama: bool = False
    does_chores: bool = True


def begin_turn(journal: Journal[State], seat: int, flipped: ActionCard | None, sent: Space | None = None) -> None:
    state = journal.state
    draws = flipped or state.known("reading.draws_for_harbour") or not steering.only_harbour_left(state, seat)
    state.turn = WaitingTurn(who=seat, card=cards.draw(journal, flipped) if draws else None, sent=sent)
    if not sent and (card := state.turn.card):
        text = msg("{name}'s Action card: {face}.", name=state.players[seat].name, face=cards.describe(card))
        journal.record("card_drawn", text, who=seat)


def due_to_play_on(state: State) -> int | None:
    """The Automa whose turn it is, if that turn needs no command."""
    if not state.plays_on or state.paused or not cards.app_can_draw(state) or route.waits_for_leg(state):
        return None
    seat = route.whose_turn(state)
    return None if seat is None or state.players[seat].human else seat


def plan_turn(state: State, turn: WaitingTurn, made: Space | None = None) -> Plan:
    automa = state.players[turn.who]
    if made:
        plan = Plan(made, [], msg("This move stays as it was made on the table."))
    elif turn.sent:
        plan = Plan(turn.sent, [], msg("The players chose this space."))
    else:
        compared, passed = steering.spaces_in_range(state, turn)
        plan = Plan(steering.best(compared), compared, steering.reason(compared, passed))
    station = as_station(plan.goal.stop)
    if station is None or (station == "whirlpool" and not state.aquamarine and not _reads(state, "plain_whirlpool")):
        return plan
    number = mats.black_number(state, turn.who, station, automa.height(station))
    if number is not None and automa.blocks:
        plan.blocked, plan.does_chores = True, _reads(state, "blocked_chores")
    elif number is not None:
        plan.points = number
        if as_panorama(station):
            plan.finishes_panorama = mats.black_number(state, turn.who, station, automa.height(station) + 1) is None
    if station == "angling" and plan.does_chores and turn.card and turn.card.removal is None and not made:
        text = msg("{name} goes Angling. Does the Action card show three fish with a red X?", name=automa.name)
        answers = (choice(msg("Yes"), FishIcon(shown=True)), choice(msg("No"), FishIcon(shown=False)))
        raise Unanswered(ask("fish_icon", text, turn.who, answers))
    return plan


def _reads(state: State, reading: str) -> bool:
    return bool(state.known(f"reading.{reading}"))


def finish_turn(journal: Journal[State], turn: WaitingTurn) -> None:
    state, seat = journal.state, turn.who
    plan, automa = _as_made(journal, turn), state.players[seat]
    before, left, readings = automa.score, automa.at, _readings_used(state, seat, plan)
    route.sail(state, seat, plan.goal)
    chores = [*_work_mat(state, seat, plan), *(_table_chores(state, turn, plan.goal) if plan.does_chores else [])]
    points = automa.score - before
    text = sentences(route.arrival(state, seat, plan.goal, left), automa.scored_text(points) if points else "")
    instruction = Instruction(who=seat, text=text, reason=plan.reason, chores=chores, card=turn.card, goal=plan.goal)
    instruction.compared, instruction.rests_on, state.turn = plan.compared, readings, None
    instruct(journal, "automa_sailed", instruction, stop=plan.goal.stop, points=points, call=sentences(text, *chores))
    if not cards.cards_left(state) and route.sailing_order(state):
        cards.shuffle(journal, msg("The deck has run out."))


def _as_made(journal: Journal[State], turn: WaitingTurn) -> Plan:
    """After a mend the Automa might steer elsewhere. But its boat has sailed, so only another card changes the move."""
    state = journal.state
    plan = plan_turn(state, turn)
    if turn.sent or not state.course:
        return plan
    free = {space.at: space for space in route.free_spaces_ahead(state, turn.who)}
    face = (turn.card.range, *turn.card.nines) if turn.card else ()
    name = "/".join(map(str, ("sail", state.leg, turn.who, len(state.players[turn.who].visits), *face)))
    at = journal.as_played(name, plan.goal.at, list(free))
    return plan if at == plan.goal.at else plan_turn(state, turn, free[at])


def _readings_used(state: State, seat: int, plan: Plan) -> list[str]:
    stations = filter(None, (as_station(space.stop) for space in plan.compared))
    used = {
        "topped_counts": any(mats.at_top(state, state.players[seat], station) for station in stations),
        "blocked_chores": plan.blocked and plan.goal.stop in ("angling", "whirlpool"),
        "plain_whirlpool": plan.goal.stop == "whirlpool" and not state.aquamarine,
    }
    return [f"reading.{name}" for name, mattered in used.items() if mattered]


def _work_mat(state: State, seat: int, plan: Plan) -> list[str]:
    automa, station = state.players[seat], as_station(plan.goal.stop)
    if plan.blocked:
        automa.blocks -= 1
        return [_difficulty_card_spent(state, automa.blocks)]
    if station is None or plan.points is None:
        return []
    mats.climb(automa, station, plan.points)
    on_mat: list[str] = [_climb_text(station, 1)]
    bonus = []
    if plan.finishes_panorama and (panorama := as_panorama(station)):
        on_mat += [msg("That is the top, so this Automa now sails past {station} stations.", station=NAMES[station])]
        bonus = [panoramas.claim_bonus(state, panorama, seat)]
    return bonus if state.mats_in_box else on_mat + bonus


def _climb_text(station: Station, spaces: int) -> str:
    return plural(
        "On the mat, move the {station} marker up {n} space.",
        "On the mat, move the {station} marker up {n} spaces.",
        spaces,
        station=NAMES[station],
    )


def _difficulty_card_spent(state: State, left: int) -> str:
    return sentences(
        msg("A Difficulty card cancels the points."),
        "" if state.mats_in_box else msg("Discard it, and move no marker."),
        plural("This Automa has {n} card left.", "This Automa has {n} cards left.", left),
    )


def _table_chores(state: State, turn: WaitingTurn, goal: Space) -> list[str]:
    if goal.stop == "angling":
        return fish.reveal(state.fish) + (fish.remove_oldest(state.fish) if turn.card and turn.card.removal else [])
    if goal.stop == "whirlpool" and state.aquamarine and state.fish.face_down_left:
        return [msg("Put one Fish face down, unseen, where an Offering would go. It earns no bonus.")]
    if goal.stop == "port":
        return [msg("Give this Automa the next Early Bird token.")]
    return []


def next_head_start(state: State) -> int | None:
    return next((seat for seat, automa in enumerate(state.players) if automa.head_start), None)


def plan_head_start(state: State, seat: int) -> tuple[Station, int | None]:
    """The column on the Automa's next Difficulty card, and its black number."""
    automa = state.players[seat]
    if not state.dealt:
        text = plural(
            "Turn over {n} more Difficulty card for {name}. Which station does it show?",
            "Turn over {n} more Difficulty cards for {name}. Which station does the next one show?",
            automa.head_start,
            name=automa.name,
        )
        choices = (choice(NAMES[station], DifficultyCard(station=station)) for station in STATIONS)
        raise Unanswered(ask("difficulty_card", text, seat, choices))
    station = state.dealt[0]
    return station, mats.black_number(state, seat, station, automa.height(station))


def deal_difficulty_cards(journal: Journal[State], seat: int) -> None:
    """The app deals, if it knows the cards. For more than the pack holds, they are shuffled again."""
    state = journal.state
    if not state.dealt and state.app_draws and (faces := state.known("difficulty.cards")):
        count = min(state.players[seat].head_start, DIFFICULTY_CARDS)
        state.dealt = journal.random(f"difficulty/{seat}").sample(faces, count)


def score_head_start(journal: Journal[State], seat: int) -> None:
    state, automa = journal.state, journal.state.players[seat]
    station, points = plan_head_start(state, seat)
    state.dealt.pop(0)
    automa.head_start -= 1
    names = {"name": automa.name, "station": NAMES[station]}
    say = msg("{name}'s Difficulty card shows {station}. That marker is already at the top.", **names)
    if points is not None:
        mats.climb(automa, station, points)
        gain = point_count(points)
        say = msg("{name}'s Difficulty card shows {station}. That marker climbs, for {points}.", points=gain, **names)
    journal.record("head_start", say, who=seat, stop=station, points=points or 0)
    if not automa.head_start:
        climbs = [_climb_text(each, len(numbers)) for each, numbers in automa.climbed.items()]
        text = msg("{name} starts with {points}.", name=automa.name, points=point_count(automa.score))
        instruct(journal, "started_ahead", Instruction(who=seat, text=text, chores=[] if state.mats_in_box else climbs))
