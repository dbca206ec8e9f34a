"""Restocking, picks, savings and what they bring."""

from pydantic import Field

from core.dialect import Command, Journal, Strict, msg, objection, refusal
from core.nenuphar import picking, ranking, rewards, supply, throws
from core.nenuphar.edition import instrument_name
from core.nenuphar.pieces import CARDS, PAD_NAMES, PADS, SAVINGS_SLOTS, Card, Instrument, Pad, frog_count
from core.nenuphar.savings import SLOTS_FOR_A_CARD
from core.nenuphar.state import Pick, State, Task


class Stock(Command[State], name="stock"):
    """Names the next instrument that was drawn for the artisans."""

    instrument: Instrument

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        text = msg("The artisans are not being restocked now.")
        state.expect("restock", otherwise=refusal("illegal.not_restocking", text))
        pad = next(pad for pad in PADS if state.unnamed[pad])
        supply.take_named(journal, self.instrument)
        state.stock[pad].append(self.instrument)
        state.unnamed[pad] -= 1
        values = {"pad": PAD_NAMES[pad], "instrument": instrument_name(state, self.instrument)}
        journal.record("stocked", msg("The {pad} artisan draws the {instrument}.", **values))


class SkipRestock(Command[State], name="skip_restock"):
    def run(self, journal: Journal[State]) -> None:
        text = msg("The artisans are not being restocked now.")
        journal.state.expect("restock", otherwise=refusal("illegal.not_restocking", text))
        journal.state.phase = "throwing"
        journal.record("stocked", msg("The players will name only what they take."))


class OpenPad(Command[State], name="open_pad"):
    pad: Pad

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        if state.phase != "picks" or ranking.due(state) or self.pad not in ranking.waiting_pads(state):
            raise refusal("illegal.pad_closed", "That pad cannot be chosen now.")
        state.open_pad = self.pad
        journal.record("pad", msg("The {pad} pad is next.", pad=PAD_NAMES[self.pad]))


class Take(Command[State], name="take"):
    """A pick, or the reward for three slots."""

    pad: Pad
    instrument: Instrument

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        pick = _pick_at(state, self.pad) if state.phase == "picks" else None
        player = state.players[(pick or _task(state, "instrument")).player]
        instrument = instrument_name(state, self.instrument)
        if not player.can_use(self.instrument):
            values = {"name": player.name, "instrument": instrument}
            text = msg("{name} cannot use the {instrument}: nobody holds two of a kind.", **values)
            raise refusal("illegal.duplicate", text)
        if self.instrument not in state.stock[self.pad] and not state.unnamed[self.pad]:
            names = {"pad": PAD_NAMES[self.pad], "instrument": instrument}
            text = msg("The {pad} artisan has no {instrument}. If it has, correct the artisans' stock.", **names)
            raise refusal("illegal.not_in_stock", text)
        if pick:
            picking.make(journal, pick, self.instrument)
        else:
            rewards.take_leftover(journal, self.pad, self.instrument)


class Pass(Command[State], name="pass"):
    """Gives up a pick, because the artisan's unnamed stock has nothing that the player can use."""

    pad: Pad | None = None

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        pick = _pick_at(state, self.pad) if state.phase == "picks" else None
        player = state.players[(pick or _task(state, "instrument")).player]
        if any(supply.offered(state, player, pad) for pad in ([pick.pad] if pick else PADS)):
            journal.enforce(objection("illegal.must_take", "A team must take an instrument that it can use."))
        if pick:
            picking.give_up(journal, pick)
        else:
            rewards.end_with_nothing(journal)


class Decision(Strict):
    player: int
    save: int = Field(default=0, ge=0)
    card: bool = False


class Save(Command[State], name="save"):
    """Everyone's savings at once. A player who is left out takes their frogs back."""

    decisions: list[Decision] = Field(default=[], max_length=4)

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        state.expect("savings", otherwise=refusal("illegal.not_saving", "Savings come after the picks."))
        decisions = {decision.player: decision for decision in self.decisions if state.player(decision.player)}
        if len(decisions) < len(self.decisions):
            raise refusal("illegal.decided_twice", "A player makes one decision a round.")
        state.phase = "rewards"
        acting = [decisions[seat] for seat in state.order if seat in decisions]
        for decision in [each for each in acting if each.save or each.card]:
            _save(journal, decision)
        if not journal.events:
            journal.record("saved", msg("Nobody saves a frog."))


class DrawCard(Command[State], name="card"):
    card: Card

    def run(self, journal: Journal[State]) -> None:
        _task(journal.state, "card")
        if self.card not in journal.state.deck:
            card = CARDS[self.card]
            journal.enforce(objection("not_in_deck", "By Swampside's count, “{card}” is not in the deck.", card=card))
        rewards.play_card(journal, self.card)


class ChooseRival(Command[State], name="rival"):
    player: int

    def run(self, journal: Journal[State]) -> None:
        if self.player not in rewards.rivals(journal.state, _task(journal.state, "rival")):
            raise refusal("illegal.not_a_rival", "Choose one of the other players.")
        rewards.choose_rival(journal, self.player)


class Draw(Command[State], name="draw"):
    instrument: Instrument

    def run(self, journal: Journal[State]) -> None:
        _task(journal.state, "draw")
        supply.take_named(journal, self.instrument)
        rewards.resolve_draw(journal, self.instrument)


class Return(Command[State], name="return"):
    instrument: Instrument

    def run(self, journal: Journal[State]) -> None:
        player = journal.state.players[_task(journal.state, "return").player]
        if self.instrument not in player.stage:
            values = {"name": player.name, "instrument": instrument_name(journal.state, self.instrument)}
            raise refusal("illegal.not_on_stage", "{name} has no {instrument}.", **values)
        rewards.give_back(journal, self.instrument)


def _save(journal: Journal[State], decision: Decision) -> None:
    state = journal.state
    player, down = state.players[decision.player], throws.fallen(state, decision.player)
    total = player.saved + decision.save
    if total > SAVINGS_SLOTS:
        raise refusal("illegal.slots_full", "There are only {n} savings slots.", n=SAVINGS_SLOTS)
    if decision.card and total != SLOTS_FOR_A_CARD:
        raise refusal("illegal.card_price", "A lucky card costs exactly {n} saved frogs.", n=SLOTS_FOR_A_CARD)
    if decision.save > down:
        text = msg("{name} has {frogs} on the bottom to save.", name=player.name, frogs=frog_count(down))
        journal.enforce(objection("illegal.none_to_save", text))
    if decision.card or total == SAVINGS_SLOTS:
        player.saved = 0
        state.tasks.append(Task(kind="card" if decision.card else "instrument", player=decision.player))
        text = msg("{name} cashes {total} saved frogs for an instrument.", name=player.name, total=total)
        if decision.card:
            text = msg("{name} cashes {total} saved frogs for a lucky card.", name=player.name, total=total)
    else:
        player.saved = total
        values = {"name": player.name, "frogs": frog_count(decision.save), "total": total}
        text = msg("{name} saves {frogs}, and has {total} in savings.", **values)
    journal.record("saved", text)


def _pick_at(state: State, pad: Pad | None) -> Pick:
    for pick in ranking.due(state):
        if pick.pad == pad:
            return pick
    raise refusal("illegal.not_this_pick", "It is not the turn to pick from that pad.")


def _task(state: State, kind: str) -> Task:
    state.expect_running()
    if state.phase != "rewards" or state.tasks[0].kind != kind:
        raise refusal("illegal.not_asked", "That is not what is being asked now.")
    return state.tasks[0]
