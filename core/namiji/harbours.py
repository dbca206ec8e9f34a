"""What happens once every boat is in: Dock cards and the next leg, or the end of the journey."""

from core.dialect import Journal, msg, refusal, winners_text
from core.namiji import cards, route
from core.namiji.edition import early_bird_key
from core.namiji.state import HARBOUR, START, DockCards, Instruction, Owed, State, instruct
from core.namiji.stations import ordinal


def open_dock(journal: Journal[State]) -> None:
    state = journal.state
    nearest_first, drawn = route.boats_at(state, HARBOUR), state.need("dock.cards")
    pickers = nearest_first if state.known("dock.near_first") else nearest_first[::-1]
    state.dock = DockCards(pickers=pickers, offer=list(range(1, drawn + 1)))
    names = [state.players[seat].name for seat in pickers]
    order = msg("They are picked in this order: {names:comma}.", names=names)
    text = msg("Every boat is in. Draw {drawn} Dock cards, and keep them in the order drawn.", drawn=drawn)
    instruct(journal, "docked", Instruction(text=text, reason=order, rests_on=["dock.cards", "dock.near_first"]))


def next_pick(journal: Journal[State], dock: DockCards) -> None:
    state = journal.state
    seat = dock.pickers.pop(0)
    if state.players[seat].human:
        state.owed = Owed(who=seat, stop="dock")
        return
    number, name = dock.offer.pop(0) if dock.followed else None, state.players[seat].name
    text = msg("{name} takes the earliest-drawn Dock card still on offer. Discard it, with no effect.", name=name)
    if number:
        text = msg("{name} takes the {nth:ordinal} Dock card drawn. Discard it, with no effect.", name=name, nth=number)
    instruct(journal, "dock_card_discarded", Instruction(who=seat, text=text), card=number, call=text)


def take_dock_card(dock: DockCards, number: int | None) -> None:
    """Removes a human's card from the offer. With no number, the app stops following the offer's order."""
    if number is None:
        dock.followed = False
    elif number in dock.offer:
        dock.offer.remove(number)
    else:
        cards = map(ordinal, dock.offer)
        text = msg("That Dock card is not on offer. Choose the {cards:or} drawn.", cards=cards)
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
            values = {"name": boat.name, "nth": boat.slot, "points": points}
            text = msg("{name} was {nth:ordinal} home, and scores {points} for the Early Bird token.", **values)
            instruct(journal, "early_bird", Instruction(who=seat, text=text), points=points)


def winners(state: State) -> list[int]:
    """The seats with the highest score. The tie-break is not known, so there may be several."""
    highest = max(player.score for player in state.players)
    return [seat for seat, player in enumerate(state.players) if player.score == highest]


def result(state: State) -> str:
    return winners_text(
        [state.players[seat].name for seat in winners(state)], max(each.score for each in state.players)
    )
