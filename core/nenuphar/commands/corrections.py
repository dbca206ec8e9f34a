"""Corrections of points, instruments, stock, savings and cards, for a mistake that is found late."""

from collections.abc import Hashable, Mapping, Sequence
from typing import Annotated, Literal

from pydantic import Field

from core.dialect import Command, Journal, PastStep, msg, plural, refusal, sentences
from core.nenuphar import counted_round, pieces, supply
from core.nenuphar.commands.in_round import InRound
from core.nenuphar.edition import instrument_name, kind_name
from core.nenuphar.pieces import CARDS, PADS, SAVINGS_SLOTS, STOCK_SIZE, Card, Instrument, Kind, Pad
from core.nenuphar.points import score
from core.nenuphar.state import FROGS_IN_BOX, State


class Adjust(Command[State], name="adjust"):
    player: int
    points: int = Field(ge=-20, le=20)

    def subject(self) -> Hashable:
        return "points", self.player

    def run(self, journal: Journal[State]) -> None:
        journal.state.expect_running()
        player = journal.state.player(self.player)
        player.adjustment += self.points
        values = {
            "name": player.called,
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
        text = msg("Correction: {name} does not have {kind}.", name=player.called, kind=kind_name(state, self.kind))
        if self.to != "none":
            instrument = pieces.gold(self.kind) if self.to == "gold" else self.kind
            stock = next((stock for stock in state.stock.values() if instrument in stock), None)
            if stock and instrument not in state.bag:
                stock.remove(instrument)
            else:
                supply.take_named(journal, instrument)
            supply.give(state, player, instrument)
            values = {"name": player.called, "instrument": instrument_name(state, instrument)}
            text = msg("Correction: {name} has {instrument}.", **values)
        journal.record("mended", text)


class _StockCorrection(InRound):
    """The picks that were made from the wrong stock are judged again."""

    def drawn(self, state: State) -> Mapping[Pad, list[str]]:
        """What each corrected shop had before any pick."""
        raise NotImplementedError

    def complete(self, state: State) -> list[Pad]:
        """The shops that have nothing besides, so that no more names are asked for."""
        return []

    def belongs_before(self, past: Sequence[PastStep[State]]) -> int | None:
        return counted_round.after_the_count(past) if counted_round.has_picks(past[-1].after) else None

    def run(self, journal: Journal[State]) -> None:
        state, drawn = journal.state, self.drawn(journal.state)
        state.unnamed |= dict.fromkeys(self.complete(state), 0)
        state.expect_full_game()
        _replace_stock(journal, drawn)


class SetStock(_StockCorrection, name="set_stock"):
    """What one shop has. After a pick, that is what is left, unless it and the picks would make more than two."""

    pad: Pad
    instruments: list[Instrument] = Field(default=[], max_length=STOCK_SIZE)

    def drawn(self, state: State) -> Mapping[Pad, list[str]]:
        return {self.pad: self.instruments}

    def as_given_earlier(self, state: State) -> "SetStock":
        with_picks = counted_round.picked_from(state, self.pad) + self.instruments
        return self.model_copy(update={"instruments": with_picks}) if len(with_picks) <= STOCK_SIZE else self

    def complete(self, state: State) -> list[Pad]:
        only_replaces = len(self.instruments) == len(state.stock[self.pad]) > 0
        return [] if only_replaces else [self.pad]


class SetDrawn(_StockCorrection, name="set_drawn"):
    """What the shops were given in this round, with what has been picked since."""

    stock: dict[Pad, Annotated[list[Instrument], Field(max_length=STOCK_SIZE)]] = {}

    def drawn(self, state: State) -> Mapping[Pad, list[str]]:
        drawn = {pad: self.stock.get(pad, []) for pad in PADS}
        return {pad: each for pad, each in drawn.items() if sorted(each) != sorted(state.stock[pad])}


def _replace_stock(journal: Journal[State], drawn: Mapping[Pad, list[str]]) -> None:
    state, said = journal.state, []
    for pad, instruments in drawn.items():
        for instrument in state.stock[pad]:
            supply.put_back(state, instrument)
        state.stock[pad] = []
        state.unnamed[pad] = min(state.unnamed[pad], STOCK_SIZE - len(instruments))
    for pad, instruments in drawn.items():
        for instrument in instruments:
            supply.take_named(journal, instrument)
            state.stock[pad].append(instrument)
        values = {"pad": pad, "instruments": [instrument_name(state, each) for each in instruments]}
        has = msg("Correction: the {pad} shop has {instruments:and}.", **values)
        said.append(has if instruments else msg("Correction: the {pad} shop has nothing.", pad=pad))
    journal.record("mended", sentences(*said) if said else msg("The shops' instruments were right already."))


class SetSavings(Command[State], name="set_savings"):
    player: int
    saved: int = Field(ge=0, lt=SAVINGS_SLOTS)

    def run(self, journal: Journal[State]) -> None:
        journal.state.expect_full_game()
        player = journal.state.player(self.player)
        player.saved = self.saved
        text = plural(
            "Correction: {name} has {n} saved frog.",
            "Correction: {name} has {n} saved frogs.",
            self.saved,
            name=player.called,
        )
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
                raise refusal(
                    "illegal.card_not_kept", "That card is not kept. Correct the player's instruments instead."
                )
            pile = next((pile for pile in (state.deck, state.discards) if self.card in pile), None)
            if not pile:
                said = msg("Every “{card}” card is with a player. Remove it there first.", card=CARDS[self.card])
                raise refusal("illegal.card_in_play", said)
            pile.remove(self.card)
            player.cards.append(self.card)
            text = msg("Correction: {name} has the card “{card}”.", name=player.called, card=CARDS[self.card])
        else:
            held = next((cards for cards in (player.cards, player.coming) if self.card in cards), None)
            if not held:
                raise refusal("illegal.card_not_held", "{name} does not have that card.", name=player.called)
            held.remove(self.card)
            state.deck = sorted([*state.deck, self.card])
            text = msg("Correction: {name} gives back the card “{card}”.", name=player.called, card=CARDS[self.card])
        journal.record("mended", text)


class SetFirst(Command[State], name="set_first"):
    player: int

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        too_late = refusal("illegal.first_is_fixed", "The first player can be changed only before the picks.")
        state.expect(*FROGS_IN_BOX, otherwise=too_late)
        name = state.player(self.player).called
        state.first = self.player
        journal.record("mended", msg("Correction: {name} is the first player.", name=name))
