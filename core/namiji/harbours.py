"""What happens once every boat is in: Dock cards and the next leg, or the end of the journey."""

from core.errors import refusal
from core.journal import Journal
from core.messages import msg
from core.namiji import cards, route
from core.namiji.edition import early_bird_key
from core.namiji.state import HARBOUR, START, DockCards, Instruction, Owed, State, instruct
from core.namiji.stations import ordinal
from core.standings import winners_text


def open_dock(journal: Journal[State]) -> None:
    state = journal.state
    nearest_first, drawn = route.boats_at(state, HARBOUR), state.need("dock.cards")
    pickers = nearest_first if state.known("dock.near_first") else nearest_first[::-1]
    state.dock = DockCards(pickers=pickers, offer=list(range(1, drawn + 1)))
    names = [state.players[who].name for who in pickers]
    order = msg("They are picked in this order: {names:comma}.", names=names)
    text = msg("Every boat is in. Draw {drawn} Dock cards, and keep them in the order drawn.", drawn=drawn)
    instruct(journal, "docked", Instruction(text=text, reason=order, rests_on=["dock.cards", "dock.near_first"]))


def next_pick(journal: Journal[State], dock: DockCards) -> None:
    state = journal.state
    who = dock.pickers.pop(0)
    if state.players[who].human:
        state.owed = Owed(who=who, stop="dock")
        return
    number, name = dock.offer.pop(0) if dock.followed else None, state.players[who].name
    text = msg("{name} takes the earliest-drawn Dock card still on offer. Discard it, with no effect.", name=name)
    if number:
        text = msg("{name} takes the {nth:ordinal} Dock card drawn. Discard it, with no effect.", name=name, nth=number)
    instruct(journal, "dock_card_discarded", Instruction(who=who, text=text), card=number, call=text)


def take_dock_card(dock: DockCards, number: int | None) -> None:
    """A human need not say which card they took: an Automa's pick can be described without it."""
    if number is None:
        dock.followed = False
    elif number in dock.offer:
        dock.offer.remove(number)
    else:
        cards = map(ordinal, dock.offer)
        raise refusal(
            "illegal.not_on_offer", "That Dock card is not on offer. Choose the {cards:or} drawn.", cards=cards
        )


def leave_dock(journal: Journal[State]) -> None:
    state = journal.state
    state.dock, state.course = None, None
    state.leg += 1
    for boat in state.players:
        boat.at = START
    route.follow_route(state)
    cards.shuffle(journal, msg("Leg {leg} begins.", leg=state.leg))


def early_bird_keys(state: State) -> list[str]:
    """Those still needed, in order of arrival."""
    waiting = (state.players[who] for who in route.boats_at(state, HARBOUR))
    return [early_bird_key(len(state.players), boat.slot) for boat in waiting if "early_bird" not in boat.ledger]


def score_early_birds(journal: Journal[State]) -> None:
    state = journal.state
    for who in route.boats_at(state, HARBOUR):
        boat = state.players[who]
        points = state.known(early_bird_key(len(state.players), boat.slot))
        if "early_bird" not in boat.ledger and points is not None:
            boat.gain("early_bird", points)
            text = msg(
                "{name} was {nth:ordinal} home, and scores {points} for the Early Bird token.",
                name=boat.name,
                nth=boat.slot,
                points=points,
            )
            instruct(journal, "early_bird", Instruction(who=who, text=text), points=points)


def winners(state: State) -> list[int]:
    """The tie-break is not known, so a tie stays one."""
    highest = max(player.score for player in state.players)
    return [who for who, player in enumerate(state.players) if player.score == highest]


def result(state: State) -> str:
    return winners_text([state.players[who].name for who in winners(state)], max(each.score for each in state.players))
