"""Puts right a slip that is found late, without undoing what came after it."""

from typing import Literal

from pydantic import Field

from core.commands import Command
from core.errors import RuleError
from core.journal import Journal
from core.nenuphar import supply
from core.nenuphar.edition import instrument_name, kind_name
from core.nenuphar.pieces import CARDS, SAVINGS_SLOTS, STOCK_SIZE, Card, Instrument, Kind, Pad, gold
from core.nenuphar.points import score
from core.nenuphar.state import State
from core.words import counted, listed


class Adjust(Command[State]):
    name = "adjust"
    player: int
    points: int = Field(ge=-20, le=20)

    def run(self, journal: Journal[State]) -> None:
        journal.state.expect_running()
        player = journal.state.player(self.player)
        player.adjustment += self.points
        change = f"{'gains' if self.points >= 0 else 'loses'} {counted(abs(self.points), 'point')}"
        journal.record("adjusted", f"{player.name} {change}, and has {score(journal.state, player)}.")


class SetInstrument(Command[State]):
    name = "set_instrument"
    player: int
    kind: Kind
    to: Literal["none", "purple", "gold"]

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        state.expect_full_game()
        player = state.player(self.player)
        if held := player.held(self.kind):
            supply.lose(state, player, held)
        text = f"no {kind_name(state, self.kind)}"
        if self.to != "none":
            instrument = gold(self.kind) if self.to == "gold" else self.kind
            stock = next((stock for stock in state.stock.values() if instrument in stock), None)
            if stock and instrument not in state.bag:
                stock.remove(instrument)
            else:
                supply.take_named(journal, instrument)
            supply.give(state, player, instrument)
            text = f"the {instrument_name(state, instrument)}"
        journal.record("mended", f"Correction: {player.name} has {text}.")


class SetStock(Command[State]):
    name = "set_stock"
    pad: Pad
    instruments: list[Instrument] = Field(default=[], max_length=STOCK_SIZE)

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        state.expect_full_game()
        for instrument in state.stock[self.pad]:
            supply.put_back(state, instrument)
        state.stock[self.pad], state.unnamed[self.pad] = [], 0
        for instrument in self.instruments:
            supply.take_named(journal, instrument)
            state.stock[self.pad].append(instrument)
        names = listed(instrument_name(state, instrument) for instrument in self.instruments)
        journal.record("mended", f"Correction: the {self.pad} artisan has {names}.")


class SetSavings(Command[State]):
    name = "set_savings"
    player: int
    saved: int = Field(ge=0, lt=SAVINGS_SLOTS)

    def run(self, journal: Journal[State]) -> None:
        journal.state.expect_full_game()
        player = journal.state.player(self.player)
        player.saved = self.saved
        journal.record("mended", f"Correction: {player.name} has {counted(self.saved, 'frog')} in savings.")


class SetCard(Command[State]):
    """A lucky card that counts now: a point, or a change to this round's frogs."""

    name = "set_card"
    player: int
    card: Card
    holds: bool

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        state.expect_full_game()
        player = state.player(self.player)
        if self.holds:
            if self.card in ("rival", "draw"):
                raise RuleError("That card is discarded at once. Correct the stages instead.")
            pile = next((pile for pile in (state.deck, state.discards) if self.card in pile), None)
            if not pile:
                raise RuleError(f"Every “{CARDS[self.card]}” card is with a player. Take it from them first.")
            pile.remove(self.card)
            player.cards.append(self.card)
        else:
            held = next((cards for cards in (player.cards, player.coming) if self.card in cards), None)
            if not held:
                raise RuleError(f"{player.name} does not have that card.")
            held.remove(self.card)
            state.deck = sorted([*state.deck, self.card])
        verb = "has" if self.holds else "gives back"
        journal.record("mended", f"Correction: {player.name} {verb} the card “{CARDS[self.card]}”.")


class SetFirst(Command[State]):
    name = "set_first"
    player: int

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        state.expect("restock", "throwing", "check", "result", otherwise="Change the first player during the throws.")
        name = state.player(self.player).name
        state.first = self.player
        journal.record("mended", f"Correction: {name} is the first player.")


COMMANDS: list[type[Command[State]]] = [Adjust, SetInstrument, SetStock, SetSavings, SetCard, SetFirst]
