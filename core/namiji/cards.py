"""The Action deck that the Automas share. The app either draws from it, or counts the real cards."""

from core.dialect import Journal, Value, msg
from core.namiji.edition import DECK_SIZE, RANGES, REMOVAL, card_key
from core.namiji.state import ActionCard, Instruction, State, instruct
from core.namiji.stations import NAMES, NINES


def first_unknown_card(state: State) -> int | None:
    return next((card for card in range(1, DECK_SIZE + 1) if state.known(card_key(card)) is None), None)


def app_can_draw(state: State) -> bool:
    return state.app_draws and first_unknown_card(state) is None


def cards_left(state: State) -> int:
    return DECK_SIZE - len(state.discards)


def describe(card: ActionCard) -> str:
    reach = msg("range {range}", range=card.range) if card.range else msg("its face does not matter")
    nines = [msg("{station} =9", station=NAMES[nine]) for nine in card.nines]
    removal = [msg("Fish removal")] if card.removal else []
    return msg("{marks:comma}", marks=[reach, *nines, *removal])


def draw(journal: Journal[State], flipped: ActionCard | None) -> ActionCard:
    """Puts a card on the discard pile: the one flipped at the table, or else one that the app draws."""
    state = journal.state
    card = flipped or ActionCard()
    if state.app_draws and not flipped:
        # Named by its leg, so that a mend which adds a turn leaves the cards of later legs as they were seen.
        card = journal.random(f"action/{state.leg}").choice(_undrawn(state))
    state.discards.append(card.model_copy())
    return card


def shuffle(journal: Journal[State], why: str) -> None:
    state = journal.state
    state.discards = []
    text = msg("Shuffle all {cards} Action cards into a fresh deck.", cards=DECK_SIZE)
    if state.app_draws:
        text = msg("The app has shuffled its {cards} Action cards.", cards=DECK_SIZE)
    instruct(journal, "shuffled", Instruction(text=text, reason=why))


def enter(state: State, number: int, card: ActionCard) -> None:
    marks = [str(card.range), *card.nines, *([REMOVAL] if card.removal else [])]
    state.edition[card_key(number)] = Value(value=marks, source="owner")


def _undrawn(state: State) -> list[ActionCard]:
    """The cards left in the deck. A discard that was flipped by hand may be known only in part."""
    deck = [_face(state.need(card_key(card))) for card in range(1, DECK_SIZE + 1)]
    for gone in sorted(state.discards, key=lambda card: card.removal is None):
        alike = (card for card in deck if (card.range, card.nines) == (gone.range, gone.nines))
        if match := next((card for card in alike if gone.removal in (None, card.removal)), None):
            deck.remove(match)
    return deck


def _face(marks: list[str]) -> ActionCard:
    reach = next(int(mark) for mark in marks if mark in RANGES)
    return ActionCard(range=reach, nines=[nine for nine in NINES if nine in marks], removal=REMOVAL in marks)
