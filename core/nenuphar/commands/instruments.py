"""Restocking, picks, savings and what they bring."""

from collections.abc import Hashable

from pydantic import Field

from core.dialect import Command, Journal, Strict, msg, objection, refusal
from core.nenuphar import picking, ranking, rewards, savings, supply, throws
from core.nenuphar.commands.in_round import ForTask, InRound
from core.nenuphar.edition import instrument_name
from core.nenuphar.pieces import CARDS, PADS, SAVINGS_SLOTS, Card, Instrument, Pad, frog_count
from core.nenuphar.savings import SLOTS_FOR_A_CARD
from core.nenuphar.state import Pick, Saving, State, Task, Wish


class Stock(InRound, name="stock"):
    """Names an instrument that was drawn for the shops: the next one, or one that a `pad`'s shop has."""

    instrument: Instrument
    pad: Pad | None = None

    def carried(self, then: State, now: State) -> Command[State] | None:
        """If an earlier draw has gone, this one must not slide into its place."""
        if not self.pad and then.phase == now.phase == "restock":
            was, due = (next(pad for pad in PADS if each.unnamed[pad]) for each in (then, now))
            if PADS.index(due) < PADS.index(was):
                raise refusal("illegal.other_artisan", "That instrument was drawn for the {pad} shop.", pad=was)
        return super().carried(then, now)

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        not_now = refusal("illegal.not_restocking", "The shops get new instruments only at the start of a round.")
        state.expect("restock", *(("throwing", "picks") if self.pad else ()), otherwise=not_now)
        pad = self.pad or next(pad for pad in PADS if state.unnamed[pad])
        if not state.unnamed[pad]:
            raise not_now
        supply.name_in_stock(journal, pad, self.instrument)
        values = {"pad": pad, "instrument": instrument_name(state, self.instrument)}
        journal.record("stocked", msg("The {pad} shop gets {instrument}.", **values))


class SkipRestock(InRound, name="skip_restock"):
    def run(self, journal: Journal[State]) -> None:
        text = msg("The shops get new instruments only at the start of a round.")
        journal.state.expect("restock", otherwise=refusal("illegal.not_restocking", text))
        journal.state.phase = "throwing"
        journal.record("stocked", msg("The players will say which instruments they take when they pick."))


class OpenPad(InRound, name="open_pad"):
    pad: Pad

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        if state.phase != "picks" or ranking.due(state) or self.pad not in ranking.waiting_pads(state):
            raise refusal("illegal.pad_closed", "That pad cannot be chosen now.")
        state.open_pad = self.pad
        journal.record("pad", msg("The {pad} pad is next.", pad=self.pad))

    def carried(self, then: State, now: State) -> Command[State] | None:
        """A pad that is the only one left opens by itself."""
        is_needless = now.open_pad == self.pad or self.pad not in ranking.waiting_pads(now)
        return None if is_needless else super().carried(then, now)


class Take(ForTask, name="take"):
    """A pick, or the reward for three slots."""

    pad: Pad
    instrument: Instrument
    player: int | None = None
    """Whose pick it is. If others pick before them, it waits for its turn."""

    def carried(self, then: State, now: State) -> Command[State] | None:
        if then.phase != "picks":
            return super().carried(then, now)
        seat = _pick_at(then, self.pad).player if self.player is None else self.player
        if any((each.player, each.pad, each.instrument) == (seat, self.pad, self.instrument) for each in now.chores):
            return None  # It has become a forced pick.
        super().carried(then, now)
        if _instruments_at(then, self.pad) == 1 < _instruments_at(now, self.pad) and _is_due(now, seat, self.pad):
            # The player only named what was left, and now has a choice. That instrument is still known to be there.
            return Stock(pad=self.pad, instrument=self.instrument) if now.unnamed[self.pad] else None
        return self if _is_due(now, seat, self.pad) else self.model_copy(update={"player": seat})

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        if self.player is not None and not _is_due(state, self.player, self.pad):
            self._wait_for_turn(journal, self.player)
            return
        pick = _pick_at(state, self.pad) if state.phase == "picks" else None
        player = state.players[(pick or _task(state, "instrument")).player]
        instrument = instrument_name(state, self.instrument)
        if not player.can_use(self.instrument):
            values = {"name": player.called, "instrument": instrument}
            text = msg("{name} cannot take {instrument}: nobody may have the same instrument twice.", **values)
            raise refusal("illegal.duplicate", text)
        if self.instrument not in state.stock[self.pad] and not state.unnamed[self.pad]:
            names = {"pad": self.pad, "instrument": instrument}
            text = msg(
                "The {pad} shop does not have {instrument}. If that is wrong, correct the shops' instruments.",
                **names,
            )
            raise refusal("illegal.not_in_stock", text)
        if pick:
            picking.make(journal, pick, self.instrument)
        else:
            rewards.take_leftover(journal, self.pad, self.instrument)

    def _wait_for_turn(self, journal: Journal[State], seat: int) -> None:
        state = journal.state
        names = {
            "name": state.player(seat).called,
            "instrument": instrument_name(state, self.instrument),
            "pad": self.pad,
        }
        if not any((pick.player, pick.pad) == (seat, self.pad) for pick in state.picks):
            raise refusal("illegal.no_pick", "{name} has no pick from the {pad} shop.", **names)
        if not picking.can_take(state, seat, self.pad, self.instrument):
            raise refusal("illegal.not_in_stock", "{name} cannot take {instrument} from the {pad} shop.", **names)
        if self.instrument not in state.stock[self.pad]:
            supply.name_in_stock(journal, self.pad, self.instrument)
        state.wishes.append(Wish(player=seat, pad=self.pad, instrument=self.instrument))
        journal.record(
            "wished", msg("{name} will take {instrument} from the {pad} shop, if nobody takes it first.", **names)
        )


class Pass(ForTask, name="pass"):
    """Gives up a pick, because the shop's unnamed stock has nothing that the player can use."""

    pad: Pad | None = None

    def carried(self, then: State, now: State) -> Command[State] | None:
        if then.phase == "picks" and not _is_due(now, _pick_at(then, self.pad).player, self.pad):
            return None
        return super().carried(then, now)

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


class ChooseSaving(InRound, Decision, name="choose_saving"):
    """One player's choice, which every screen shows until `save` carries it out."""

    def subject(self) -> Hashable:
        return "saving", self.player

    def carried(self, then: State, now: State) -> Command[State] | None:
        """A choice that a correction has ruled out was never carried out, so the player simply chooses again."""
        is_open = now.phase != "savings" or Saving(save=self.save, card=self.card) in savings.options(now, self.player)
        return super().carried(then, now) if is_open else None

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        state.expect("savings", otherwise=refusal("illegal.not_saving", "Frogs are saved after the picks."))
        player, saving = state.player(self.player), Saving(save=self.save, card=self.card)
        if saving not in savings.options(state, self.player):
            raise refusal("illegal.none_to_save", "{name} does not have the frogs for that.", name=player.called)
        player.saving = saving
        label = savings.label(state, self.player, saving)
        journal.record("chose_saving", msg("{name} chooses “{choice}”.", name=player.called, choice=label))


class Save(InRound, name="save"):
    """Everyone's savings at once. A player who is left out does as they chose, or else takes their frogs back."""

    decisions: list[Decision] = Field(default=[], max_length=4)

    def subject(self) -> Hashable:
        return "savings", "done"

    def carried(self, then: State, now: State) -> Command[State] | None:
        """When no frog is left on the bottom, the round ends by itself."""
        nobody_saved = not any(each.save or each.card for each in self.decisions)
        return None if nobody_saved and now.round == then.round + 1 else super().carried(then, now)

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        state.expect("savings", otherwise=refusal("illegal.not_saving", "Frogs are saved after the picks."))
        decisions = {decision.player: decision for decision in self.decisions if state.player(decision.player)}
        if len(decisions) < len(self.decisions):
            raise refusal("illegal.decided_twice", "A player makes one decision a round.")
        state.phase = "rewards"
        acting = [
            decisions.get(seat) or Decision(player=seat, **savings.chosen(state, seat).model_dump())
            for seat in state.order
        ]
        for decision in [each for each in acting if each.save or each.card]:
            _save(journal, decision)
        if not journal.events:
            journal.record("saved", msg("Nobody saves a frog."))


class DrawCard(ForTask, name="card"):
    card: Card

    def run(self, journal: Journal[State]) -> None:
        _task(journal.state, "card")
        if self.card not in journal.state.deck:
            card = CARDS[self.card]
            journal.enforce(objection("not_in_deck", "By Swampside's count, “{card}” is not in the deck.", card=card))
        rewards.play_card(journal, self.card)


class ChooseRival(ForTask, name="rival"):
    player: int

    def run(self, journal: Journal[State]) -> None:
        if self.player not in rewards.rivals(journal.state, _task(journal.state, "rival")):
            raise refusal("illegal.not_a_rival", "Choose one of the other players.")
        rewards.choose_rival(journal, self.player)


class Draw(ForTask, name="draw"):
    instrument: Instrument

    def run(self, journal: Journal[State]) -> None:
        _task(journal.state, "draw")
        supply.take_named(journal, self.instrument)
        rewards.resolve_draw(journal, self.instrument)


class Return(ForTask, name="return"):
    instrument: Instrument

    def run(self, journal: Journal[State]) -> None:
        player = journal.state.players[_task(journal.state, "return").player]
        if self.instrument not in player.stage:
            values = {"name": player.called, "instrument": instrument_name(journal.state, self.instrument)}
            raise refusal("illegal.not_on_stage", "{name} does not have {instrument}.", **values)
        rewards.give_back(journal, self.instrument)


def _save(journal: Journal[State], decision: Decision) -> None:
    state = journal.state
    player, down = state.players[decision.player], throws.fallen(state, decision.player)
    total = player.saved + decision.save
    if total > SAVINGS_SLOTS:
        raise refusal("illegal.slots_full", "A player can have at most {n} saved frogs.", n=SAVINGS_SLOTS)
    if decision.card and total != SLOTS_FOR_A_CARD:
        raise refusal("illegal.card_price", "A lucky card costs exactly {n} saved frogs.", n=SLOTS_FOR_A_CARD)
    if decision.save > down:
        text = msg("{name} has {frogs} on the bottom to save.", name=player.called, frogs=frog_count(down))
        journal.enforce(objection("illegal.none_to_save", text))
    if decision.card or total == SAVINGS_SLOTS:
        player.saved = 0
        state.tasks.append(Task(kind="card" if decision.card else "instrument", player=decision.player))
        text = msg(
            "{name} earns an instrument with {total} saved frogs, and gets them back.", name=player.called, total=total
        )
        if decision.card:
            text = msg(
                "{name} earns a lucky card with {total} saved frogs, and gets them back.",
                name=player.called,
                total=total,
            )
    else:
        player.saved = total
        values = {"name": player.called, "frogs": frog_count(decision.save), "total": total}
        text = msg("{name} saves {frogs} for later, which makes {total}.", **values)
    journal.record("saved", text)


def _instruments_at(state: State, pad: Pad) -> int:
    return len(state.stock[pad]) + state.unnamed[pad]


def _is_due(state: State, seat: int, pad: Pad | None) -> bool:
    return any((pick.player, pick.pad) == (seat, pad) for pick in ranking.due(state))


def _pick_at(state: State, pad: Pad | None) -> Pick:
    for pick in ranking.due(state):
        if pick.pad == pad:
            return pick
    raise refusal("illegal.not_this_pick", "Nobody picks from that shop now.")


def _task(state: State, kind: str) -> Task:
    state.expect_running()
    if state.phase != "rewards" or state.tasks[0].kind != kind:
        raise refusal("illegal.not_asked", "That is not what is being asked now.")
    return state.tasks[0]
