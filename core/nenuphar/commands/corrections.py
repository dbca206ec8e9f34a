"""Corrections of points, instruments, stock, savings and cards, for a mistake that is found late."""

from typing import Literal

from pydantic import Field

from core.dialect import Command, Journal, listed, msg, refusal
from core.nenuphar import pieces, supply
from core.nenuphar.edition import instrument_name, kind_name
from core.nenuphar.pieces import CARDS, PAD_NAMES, SAVINGS_SLOTS, STOCK_SIZE, Card, Instrument, Kind, Pad
from core.nenuphar.points import score
from core.nenuphar.state import FROGS_IN_BOX, State


class Adjust(Command[State], name="adjust"):
    player: int
    points: int = Field(ge=-20, le=20)

    def run(self, journal: Journal[State]) -> None:
        journal.state.expect_running()
        player = journal.state.player(self.player)
        player.adjustment += self.points
        values = {
            "name": player.name,
            "points": pieces.point_count(abs(self.points)),
            "total": score(journal.state, player),
        }
        if self.points >= 0:
            journal.record("adjusted", msg("{name} gains {points}, and has {total}.", **values))
        else:
            journal.record("adjusted", msg("{name} loses {points}, and has {total}.", **values))


class SetInstrument(Command[State], name="set_instrument"):
    player: int
    kind: Kind
    to: Literal["none", "purple", "gold"]

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        state.expect_full_game()
        player = state.player(self.player)
        if held := player.held(self.kind):
            supply.lose(state, player, held)
        text = msg("Correction: {name} has no {kind}.", name=player.name, kind=kind_name(state, self.kind))
        if self.to != "none":
            instrument = pieces.gold(self.kind) if self.to == "gold" else self.kind
            stock = next((stock for stock in state.stock.values() if instrument in stock), None)
            if stock and instrument not in state.bag:
                stock.remove(instrument)
            else:
                supply.take_named(journal, instrument)
            supply.give(state, player, instrument)
            values = {"name": player.name, "instrument": instrument_name(state, instrument)}
            text = msg("Correction: {name} has the {instrument}.", **values)
        journal.record("mended", text)


class SetStock(Command[State], name="set_stock"):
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
        text = msg("Correction: the {pad} artisan has {names}.", pad=PAD_NAMES[self.pad], names=names)
        journal.record("mended", text)


class SetSavings(Command[State], name="set_savings"):
    player: int
    saved: int = Field(ge=0, lt=SAVINGS_SLOTS)

    def run(self, journal: Journal[State]) -> None:
        journal.state.expect_full_game()
        player = journal.state.player(self.player)
        player.saved = self.saved
        text = msg("Correction: {name} has {frogs} in savings.", name=player.name, frogs=pieces.frog_count(self.saved))
        journal.record("mended", text)


class SetCard(Command[State], name="set_card"):
    """A lucky card that counts now: a point, or a change to this round's frogs."""

    player: int
    card: Card
    holds: bool

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        state.expect_full_game()
        player = state.player(self.player)
        if self.holds:
            if self.card in ("rival", "draw"):
                raise refusal("illegal.card_not_kept", "That card is discarded at once. Correct the stages instead.")
            pile = next((pile for pile in (state.deck, state.discards) if self.card in pile), None)
            if not pile:
                said = msg("Every “{card}” card is with a player. Take it from them first.", card=CARDS[self.card])
                raise refusal("illegal.card_in_play", said)
            pile.remove(self.card)
            player.cards.append(self.card)
            text = msg("Correction: {name} has the card “{card}”.", name=player.name, card=CARDS[self.card])
        else:
            held = next((cards for cards in (player.cards, player.coming) if self.card in cards), None)
            if not held:
                raise refusal("illegal.card_not_held", "{name} does not have that card.", name=player.name)
            held.remove(self.card)
            state.deck = sorted([*state.deck, self.card])
            text = msg("Correction: {name} gives back the card “{card}”.", name=player.name, card=CARDS[self.card])
        journal.record("mended", text)


class SetFirst(Command[State], name="set_first"):
    player: int

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        too_late = refusal("illegal.first_is_fixed", "Change the first player during the throws.")
        state.expect(*FROGS_IN_BOX, otherwise=too_late)
        name = state.player(self.player).name
        state.first = self.player
        journal.record("mended", msg("Correction: {name} is the first player.", name=name))
