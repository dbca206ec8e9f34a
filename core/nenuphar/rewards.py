"""What cashed savings bring: lucky cards, and an instrument for three slots."""

from core.dialect import Journal, msg, sentences
from core.nenuphar import supply
from core.nenuphar.edition import instrument_name
from core.nenuphar.pieces import CARDS, PADS, Card, Pad, kind_of
from core.nenuphar.state import Chore, Player, State, Task

_TASKS_OF_CARDS = {"rival": "rival", "draw": "draw", "swap": "return"}


def rivals(state: State, task: Task) -> list[int]:
    return [seat for seat in state.order if seat != task.player]


def leftovers(state: State, task: Task) -> list[tuple[Pad, str]]:
    return [(pad, each) for pad in PADS for each in supply.offered(state, state.players[task.player], pad)]


def advance(journal: Journal[State]) -> bool:
    """Does the next task if it needs no decision. False if it does."""
    state = journal.state
    task = state.tasks[0]
    player = state.players[task.player]
    by_app = state.way == "drawn"
    if task.kind == "card" and not state.deck and state.discards:
        state.deck, state.discards = sorted(state.discards), []
        journal.record("shuffled", msg("The discarded lucky cards are shuffled into a new deck."))
    elif task.kind == "card" and not state.deck:
        text = msg("There is no lucky card left, so {name} just gets the frogs back.", name=player.called)
        end_with_nothing(journal, text)
    elif task.kind == "card" and by_app:
        play_card(journal, journal.random(f"card/{task.player}/{state.round}").choice(state.deck))
    elif task.kind in ("rival", "draw") and supply.bag_is_empty(state):
        end_with_nothing(journal, msg("The bag is empty, so {name} just gets the frogs back.", name=player.called))
    elif task.kind == "rival" and len(rivals(state, task)) == 1:
        choose_rival(journal, rivals(state, task)[0])
    elif task.kind == "draw" and by_app:
        resolve_draw(journal, supply.take_at_random(journal, f"draw/{task.player}"))
    elif task.kind == "return" and not player.stage:
        state.tasks.pop(0)
        journal.record("nothing", msg("{name} has no instrument to return.", name=player.called))
    elif task.kind == "return" and len(player.stage) == 1:
        give_back(journal, player.stage[0])
    elif task.kind == "instrument" and not any(state.unnamed.values()) and len(leftovers(state, task)) <= 1:
        if options := leftovers(state, task):
            take_leftover(journal, *options[0])
        else:
            end_with_nothing(journal)
    else:
        return False
    return True


def end_with_nothing(journal: Journal[State], why: str = "") -> None:
    seat = journal.state.tasks.pop(0).player
    name = journal.state.name(seat)
    _tell(
        journal,
        seat,
        why or msg("{name} can use none of the instruments that are left, and just gets the frogs back.", name=name),
    )


def take_leftover(journal: Journal[State], pad: Pad, instrument: str) -> None:
    supply.hand_over(journal, journal.state.tasks.pop(0).player, pad, instrument, is_pick=False)


def play_card(journal: Journal[State], card: Card) -> None:
    state = journal.state
    seat = state.tasks.pop(0).player
    player = state.players[seat]
    if card in state.deck:
        state.deck.remove(card)
    elif card in state.discards:
        state.discards.remove(card)
    if card in ("plus", "minus"):
        player.cards.append(card)
    elif card in ("rival", "draw"):
        state.discards.append(card)
    else:
        player.coming.append(card)
    if card in _TASKS_OF_CARDS:
        state.tasks.insert(0, Task.model_validate({"kind": _TASKS_OF_CARDS[card], "player": seat}))
    _tell(journal, seat, msg("{name}'s lucky card: {card}.", name=player.called, card=CARDS[card]))


def choose_rival(journal: Journal[State], rival: int) -> None:
    state = journal.state
    task = state.tasks[0]
    task.kind, task.rival = "draw", rival
    name, other = state.name(task.player), state.name(rival)
    journal.record(
        "rival", msg("{name} draws from the bag, and {other} risks losing the same instrument.", name=name, other=other)
    )


def resolve_draw(journal: Journal[State], instrument: str) -> None:
    """Gives a drawn instrument, which is already out of the bag, to whoever gets it."""
    state = journal.state
    task = state.tasks.pop(0)
    drawer, rival = state.players[task.player], None if task.rival is None else state.players[task.rival]
    copy = rival.held(kind_of(instrument)) if rival else None
    given_up = not drawer.can_use(instrument)
    is_gift = rival is not None and "gift_to_competitor" in state.house_rules
    names = {"name": drawer.called, "instrument": instrument_name(state, instrument)}
    if rival and is_gift and not copy:
        supply.give(state, rival, instrument)
        text = msg("{name} draws {instrument}, which goes to {rival}.", rival=rival.called, **names)
    elif is_gift or given_up:
        supply.put_back(state, instrument)
        text = msg("{name} draws {instrument}. That is a duplicate, so it goes back in the bag.", **names)
    elif supply.give(state, drawer, instrument):
        purple = instrument_name(state, kind_of(instrument))
        text = msg("{name} draws {instrument} for the stage, and puts {purple} in the bag.", purple=purple, **names)
    else:
        text = msg("{name} draws {instrument} for the stage.", **names)
    text = sentences(text, _lose(state, rival, copy)) if rival and copy else text
    _tell(journal, task.player, text, instrument, given_up=given_up or is_gift)


def give_back(journal: Journal[State], instrument: str) -> None:
    seat = journal.state.tasks.pop(0).player
    _tell(journal, seat, _lose(journal.state, journal.state.players[seat], instrument), instrument, given_up=True)


def _lose(state: State, player: Player, instrument: str) -> str:
    supply.lose(state, player, instrument)
    values = {"name": player.called, "instrument": instrument_name(state, instrument)}
    text = msg("{name} puts {instrument} in the bag.", **values)
    at_risk = player.claims and "contracts_stay_fulfilled" not in state.house_rules
    return (
        sentences(text, msg("If a contract that you added by its points needed that instrument, remove the contract."))
        if at_risk
        else text
    )


def _tell(
    journal: Journal[State], seat: int, text: str, instrument: str | None = None, *, given_up: bool = False
) -> None:
    journal.state.chores.append(Chore(player=seat, text=text, instrument=instrument, given_up=given_up))
    journal.record("reward", text, call=text)
