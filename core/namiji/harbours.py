"""What happens once every boat is in: Dock cards and the next leg, or the end of the journey."""

from core.dialect import Journal, msg, refusal, winners_text
from core.namiji import cards, route
from core.namiji.edition import early_bird_key, penalty_key
from core.namiji.state import HARBOUR, START, DockCards, Instruction, Owed, State, instruct
from core.namiji.stations import offering_count, point_count


def open_dock(journal: Journal[State]) -> None:
    state = journal.state
    nearest_first, drawn = route.boats_at(state, HARBOUR), state.need("dock.cards")
    pickers = nearest_first if state.known("dock.near_first") else nearest_first[::-1]
    state.dock = DockCards(pickers=pickers, offer=list(range(1, drawn + 1)))
    names = [state.players[seat].name for seat in pickers]
    order = msg("The boats choose in this order: {names:comma}.", names=names)
    text = msg("Every boat is in. Draw {drawn} Dock cards, and keep them in a row, in the order drawn.", drawn=drawn)
    instruct(journal, "docked", Instruction(text=text, reason=order, rests_on=["dock.cards", "dock.near_first"]))


def next_pick(journal: Journal[State], dock: DockCards) -> None:
    state = journal.state
    seat = dock.pickers.pop(0)
    if state.players[seat].human:
        state.owed = Owed(who=seat, stop="dock")
        return
    number, name = dock.offer.pop(0) if dock.followed else None, state.players[seat].name
    text = msg("{name} takes the first Dock card still in the row. Discard it: it has no effect.", name=name)
    if number:
        values = {"name": name, "nth": number}
        text = msg("{name} takes the {nth:ordinal} Dock card drawn. Discard it: it has no effect.", **values)
    instruct(journal, "dock_card_discarded", Instruction(who=seat, text=text), card=number, call=text)


def take_dock_card(dock: DockCards, number: int | None) -> None:
    """Removes a human's card from the offer. With no number, the app stops following the offer's order."""
    if number is None:
        dock.followed = False
    elif number in dock.offer:
        dock.offer.remove(number)
    else:
        text = msg("That Dock card is not on offer. In the order drawn, choose number {cards:or}.", cards=dock.offer)
        raise refusal("illegal.not_on_offer", text)


def leave_dock(journal: Journal[State]) -> None:
    state = journal.state
    state.dock, state.course = None, None
    state.leg += 1
    for boat in state.players:
        boat.at = START
    route.follow_route(state)
    cards.shuffle(journal, msg("Leg {leg} begins.", leg=state.leg))


def early_bird_keys(state: State) -> list[str]:
    """The edition keys of the Early Bird tokens that are not yet scored, in order of arrival."""
    waiting = (state.players[seat] for seat in route.boats_at(state, HARBOUR))
    return [early_bird_key(len(state.players), boat.slot) for boat in waiting if "early_bird" not in boat.ledger]


def score_early_birds(journal: Journal[State]) -> None:
    state = journal.state
    for seat in route.boats_at(state, HARBOUR):
        boat = state.players[seat]
        points = state.known(early_bird_key(len(state.players), boat.slot))
        if "early_bird" not in boat.ledger and points is not None:
            boat.gain("early_bird", points)
            values = {"name": boat.name, "nth": boat.slot, "points": point_count(points)}
            text = msg("{name} scores {points} for the Early Bird token of the {nth:ordinal} boat home.", **values)
            instruct(journal, "early_bird", Instruction(who=seat, text=text), points=points)


def count(journal: Journal[State], seat: int, rocks: int) -> None:
    """Scores a human's Sacred Rocks and Offerings."""
    state, human = journal.state, journal.state.players[seat]
    penalty = state.need(penalty_key(human.offerings), *early_bird_keys(state))
    human.gain("rocks", rocks)
    human.gain("offerings", -penalty)
    human.counted = True
    values = {"rocks": point_count(rocks), "lost": point_count(penalty), "held": offering_count(human.offerings)}
    text = msg("{name} scores {rocks} for Sacred Rocks, and loses {lost} for {held}.", name=human.name, **values)
    instruct(journal, "counted", Instruction(who=seat, text=text), points=rocks - penalty)


def count_those_without_rocks(journal: Journal[State]) -> None:
    """They have nothing secret to tell, so they are asked only if a printed value is missing."""
    state = journal.state
    for seat, human in enumerate(state.players):
        known = not early_bird_keys(state) and state.known(penalty_key(human.offerings)) is not None
        if human.human and known and not human.counted and not human.rocks:
            count(journal, seat, 0)


def winners(state: State) -> list[int]:
    """The seats with the highest score. The tie-break is not known, so there may be several."""
    highest = max(player.score for player in state.players)
    return [seat for seat, player in enumerate(state.players) if player.score == highest]


def result(state: State) -> str:
    return winners_text(
        [state.players[seat].name for seat in winners(state)], max(each.score for each in state.players)
    )
