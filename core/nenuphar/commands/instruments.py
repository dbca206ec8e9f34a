"""Restocking, picks, savings and what they bring."""

from pydantic import Field

from core.commands import Command, Strict
from core.errors import RuleError
from core.journal import Journal
from core.nenuphar import picking, ranking, rewards, supply, throws
from core.nenuphar.edition import instrument_name
from core.nenuphar.pieces import CARDS, PADS, SAVINGS_SLOTS, Card, Instrument, Pad
from core.nenuphar.savings import SLOTS_FOR_A_CARD
from core.nenuphar.state import Pick, State, Task
from core.words import counted


class Stock(Command[State]):
    """Names the next instrument that was drawn for the artisans."""

    name = "stock"
    instrument: Instrument

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        state.expect("restock", otherwise="The artisans are not being restocked now.")
        pad = next(pad for pad in PADS if state.unnamed[pad])
        supply.take_named(journal, self.instrument)
        state.stock[pad].append(self.instrument)
        state.unnamed[pad] -= 1
        journal.record("stocked", f"The {pad} artisan draws the {instrument_name(state, self.instrument)}.")


class SkipRestock(Command[State]):
    name = "skip_restock"

    def run(self, journal: Journal[State]) -> None:
        journal.state.expect("restock", otherwise="The artisans are not being restocked now.")
        journal.state.phase = "throwing"
        journal.record("stocked", "The players will name only what they take.")


class OpenPad(Command[State]):
    name = "open_pad"
    pad: Pad

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        if state.phase != "picks" or ranking.due(state) or self.pad not in ranking.waiting_pads(state):
            raise RuleError("That pad cannot be chosen now.")
        state.open_pad = self.pad
        journal.record("pad", f"The {self.pad} pad is next.")


class Take(Command[State]):
    """A pick, or the reward for three slots."""

    name = "take"
    pad: Pad
    instrument: Instrument

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        pick = _pick_at(state, self.pad) if state.phase == "picks" else None
        player = state.players[(pick or _task(state, "instrument")).player]
        name = instrument_name(state, self.instrument)
        if not player.can_use(self.instrument):
            raise RuleError(f"{player.name} cannot use the {name}: nobody holds two of a kind.")
        if self.instrument not in state.stock[self.pad] and not state.unnamed[self.pad]:
            raise RuleError(f"The {self.pad} artisan has no {name}. If it has, correct the artisans' stock.")
        if pick:
            picking.make(journal, pick, self.instrument)
        else:
            rewards.take_leftover(journal, self.pad, self.instrument)


class Pass(Command[State]):
    """There is nothing usable in a stock that was not named."""

    name = "pass"
    pad: Pad | None = None

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        rule = "A team must take an instrument that it can use."
        if state.phase == "picks":
            pick = _pick_at(state, self.pad)
            journal.require(not supply.offered(state, state.players[pick.player], pick.pad), rule)
            picking.give_up(journal, pick)
        else:
            journal.require(not rewards.leftovers(state, _task(state, "instrument")), rule)
            rewards.end_with_nothing(journal, "No usable instrument is left")


class Decision(Strict):
    player: int
    save: int = Field(default=0, ge=0)
    card: bool = False


class Save(Command[State]):
    """Everyone's savings at once. A player who is left out takes their frogs back."""

    name = "save"
    decisions: list[Decision] = Field(default=[], max_length=4)

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        state.expect("savings", otherwise="Savings come after the picks.")
        decisions = {decision.player: decision for decision in self.decisions if state.player(decision.player)}
        if len(decisions) < len(self.decisions):
            raise RuleError("A player makes one decision a round.")
        state.phase = "rewards"
        acting = [decisions[seat] for seat in state.order if seat in decisions]
        for decision in [each for each in acting if each.save or each.card]:
            _save(journal, decision)
        if not journal.events:
            journal.record("saved", "Nobody saves a frog.")


class DrawCard(Command[State]):
    name = "card"
    card: Card

    def run(self, journal: Journal[State]) -> None:
        _task(journal.state, "card")
        rule = f"By Swampside's count, “{CARDS[self.card]}” is not in the deck."
        journal.require(self.card in journal.state.deck, rule, code="not_in_deck")
        rewards.play_card(journal, self.card)


class ChooseRival(Command[State]):
    name = "rival"
    player: int

    def run(self, journal: Journal[State]) -> None:
        if self.player not in rewards.rivals(journal.state, _task(journal.state, "rival")):
            raise RuleError("Choose one of the other players.")
        rewards.choose_rival(journal, self.player)


class Draw(Command[State]):
    name = "draw"
    instrument: Instrument

    def run(self, journal: Journal[State]) -> None:
        _task(journal.state, "draw")
        supply.take_named(journal, self.instrument)
        rewards.resolve_draw(journal, self.instrument)


class Return(Command[State]):
    name = "return"
    instrument: Instrument

    def run(self, journal: Journal[State]) -> None:
        player = journal.state.players[_task(journal.state, "return").player]
        if self.instrument not in player.stage:
            raise RuleError(f"{player.name} has no {instrument_name(journal.state, self.instrument)}.")
        rewards.give_back(journal, self.instrument)


def _save(journal: Journal[State], decision: Decision) -> None:
    state = journal.state
    player, down = state.players[decision.player], throws.fallen(state, decision.player)
    total = player.saved + decision.save
    if total > SAVINGS_SLOTS:
        raise RuleError(f"There are only {SAVINGS_SLOTS} savings slots.")
    if decision.card and total != SLOTS_FOR_A_CARD:
        raise RuleError(f"A lucky card costs exactly {SLOTS_FOR_A_CARD} saved frogs.")
    journal.require(decision.save <= down, f"{player.name} has {counted(down, 'frog')} on the bottom to save.")
    if decision.card or total == SAVINGS_SLOTS:
        player.saved = 0
        state.tasks.append(Task(kind="card" if decision.card else "instrument", player=decision.player))
        text = f"cashes {total} saved frogs for {'a lucky card' if decision.card else 'an instrument'}"
    else:
        player.saved = total
        text = f"saves {counted(decision.save, 'frog')}, and has {total} in savings"
    journal.record("saved", f"{player.name} {text}.")


def _pick_at(state: State, pad: Pad | None) -> Pick:
    for pick in ranking.due(state):
        if pick.pad == pad:
            return pick
    raise RuleError("It is not the turn to pick from that pad.")


def _task(state: State, kind: str) -> Task:
    state.expect_running()
    if state.phase != "rewards" or state.tasks[0].kind != kind:
        raise RuleError("That is not what is being asked now.")
    return state.tasks[0]


COMMANDS: list[type[Command[State]]] = [
    Stock,
    SkipRestock,
    OpenPad,
    Take,
    Pass,
    Save,
    DrawCard,
    ChooseRival,
    Draw,
    Return,
]
