"""What happens once every boat is in: Dock cards and the next leg, or the end of the journey."""

from core.errors import RuleError
from core.namiji import cards, route
from core.namiji.printed import early_bird_key
from core.namiji.state import HARBOUR, START, DockCards, Instruction, Log, Owed, State, instruct
from core.namiji.stations import ordinal
from core.words import listed


def open_dock(journal: Log) -> None:
    state = journal.state
    nearest_first, drawn = route.boats_at(state, HARBOUR), state.need("dock.cards")
    pickers = nearest_first if state.known("dock.near_first") else nearest_first[::-1]
    state.dock = DockCards(pickers=pickers, offer=list(range(1, drawn + 1)))
    order = f"They are picked in this order: {', '.join(state.players[who].name for who in pickers)}."
    text = f"Every boat is in. Draw {drawn} Dock cards, and keep them in the order drawn."
    instruct(journal, "docked", Instruction(text=text, reason=order, rests_on=["dock.cards", "dock.near_first"]))


def next_pick(journal: Log, dock: DockCards) -> None:
    state = journal.state
    who = dock.pickers.pop(0)
    if state.players[who].human:
        state.owed = Owed(who=who, stop="dock")
        return
    number = dock.offer.pop(0) if dock.followed else None
    which = f"the {ordinal(number)} Dock card drawn" if number else "the earliest-drawn Dock card still on offer"
    text = f"{state.players[who].name} takes {which}. Discard it, with no effect."
    instruct(journal, "dock_card_discarded", Instruction(who=who, text=text), card=number, call=text)


def take_dock_card(dock: DockCards, number: int | None) -> None:
    """A human need not say which card they took: an Automa's pick can be described without it."""
    if number is None:
        dock.followed = False
    elif number in dock.offer:
        dock.offer.remove(number)
    else:
        raise RuleError(f"That Dock card is not on offer. Choose the {listed(map(ordinal, dock.offer), 'or')} drawn.")


def leave_dock(journal: Log) -> None:
    state = journal.state
    state.dock, state.course = None, None
    state.leg += 1
    for boat in state.players:
        boat.at = START
    route.follow_route(state)
    cards.shuffle(journal, f"Leg {state.leg} begins.")


def early_bird_keys(state: State) -> list[str]:
    """Those still needed, in order of arrival."""
    waiting = (state.players[who] for who in route.boats_at(state, HARBOUR))
    return [early_bird_key(len(state.players), boat.slot) for boat in waiting if "early_bird" not in boat.ledger]


def score_early_birds(journal: Log) -> None:
    state = journal.state
    for who in route.boats_at(state, HARBOUR):
        boat = state.players[who]
        points = state.known(early_bird_key(len(state.players), boat.slot))
        if "early_bird" not in boat.ledger and points is not None:
            boat.gain("early_bird", points)
            text = f"{boat.name} was {ordinal(boat.slot)} home, and scores {points} for the Early Bird token."
            instruct(journal, "early_bird", Instruction(who=who, text=text), points=points)


def winners(state: State) -> list[int]:
    """The tie-break is not known, so a tie stays one."""
    highest = max(player.score for player in state.players)
    return [who for who, player in enumerate(state.players) if player.score == highest]


def result(state: State) -> str:
    best = [state.players[who] for who in winners(state)]
    return f"{listed(player.name for player in best)} {'tie' if len(best) > 1 else 'wins'} with {best[0].score}."
