"""Drafting, entering and claiming contracts."""

from collections.abc import Iterator

from pydantic import Field

from core.dialect import Command, Journal, RuleError, Value, msg, objection, refusal, sentences
from core.nenuphar.edition import USUAL_POINTS, contract, contract_kinds, stand_in_contract
from core.nenuphar.pieces import CONTRACT_CARDS, CONTRACTS_EACH, KINDS, Kind, point_count
from core.nenuphar.points import fulfilled
from core.nenuphar.state import Player, State


class Draft(Command[State], name="draft"):
    card: int

    def carried(self, then: State, now: State) -> Command[State] | None:
        """If an earlier choice has gone, this one must not become another player's."""
        if 0 < len(then.drafters) < len(now.drafters) and then.drafters[0] != now.drafters[0]:
            raise refusal(
                "illegal.other_drafter", "It was {name} who chose that contract.", name=then.name(then.drafters[0])
            )
        return self

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        state.expect("draft", otherwise=refusal("illegal.draft_over", "Everyone has chosen their contracts already."))
        if self.card not in state.pile:
            raise refusal("illegal.not_in_pile", "That contract is not in the pile.")
        player = state.players[state.drafters.pop(0)]
        state.pile.remove(self.card)
        player.contracts.append(self.card)
        values = {"name": player.called, "instruments": contract_kinds(state, self.card)}
        journal.record("drafted", msg("{name} takes the contract for {instruments:and}.", **values))


class Deal(Command[State], name="deal"):
    """Ends the draft with random cards."""

    def run(self, journal: Journal[State]) -> None:
        journal.state.expect(
            "draft", otherwise=refusal("illegal.draft_over", "Everyone has chosen their contracts already.")
        )
        while journal.state.drafters:
            Draft(card=journal.random().choice(journal.state.pile)).run(journal)


class EnterContract(Command[State], name="enter_contract"):
    """A real card: one that is remembered, by its number, or a new one, by its instruments."""

    player: int
    card: int | None = Field(default=None, ge=CONTRACT_CARDS[0], le=CONTRACT_CARDS[-1])
    instruments: list[Kind] = Field(default=[], max_length=len(KINDS))
    points: int = Field(default=USUAL_POINTS, ge=1, le=8)

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        _expect_contracts(state)
        player = state.player(self.player)
        card = self.card or self._remembered(state)
        if card in player.contracts:
            raise refusal("illegal.contract_held", "{name} has that contract already.", name=player.called)
        if holders := [other.called for other in state.players if card in other.contracts]:
            journal.enforce(
                objection("illegal.contract_taken", "That contract is already with {holders:and}.", holders=holders)
            )
        is_met = card in fulfilled(state, player.model_copy(update={"contracts": [card]}))
        replaces_claim = is_met and bool(player.claims)
        if replaces_claim:
            # A claim is often made at the usual points, whatever the card says.
            player.claims.remove(min(player.claims, key=lambda points: abs(points - contract(state, card).points)))
        _require_room(journal, player)
        player.contracts.append(card)
        text = msg(
            "{name} has the contract for {instruments:and}.",
            name=player.called,
            instruments=contract_kinds(state, card),
        )
        claimed = msg("It replaces the contract that was added by its points alone.") if replaces_claim else ""
        journal.record("contract", sentences(text, claimed))

    def _remembered(self, state: State) -> int:
        kinds = sorted(set(self.instruments))
        if not kinds:
            raise refusal("illegal.no_instruments", "Tap the instruments that the contract asks for.")
        cards = [contract(state, number) for number in CONTRACT_CARDS]
        for card in cards:
            if not card.stand_in and (sorted(card.kinds), card.points) == (kinds, self.points):
                return card.number
        held = {number for player in state.players for number in player.contracts}
        free = next((card.number for card in cards if card.stand_in and card.number not in held), None)
        if free is None:
            text = msg("All 15 contracts are entered, and this is none of them. Correct one in Box details.")
            raise refusal("illegal.contracts_known", text)
        state.edition[f"contract.{free}.instruments"] = Value(value=kinds, source="owner")
        state.edition[f"contract.{free}.points"] = Value(value=self.points, source="owner")
        state.typed_contracts.append(free)
        return free


class SkipContracts(Command[State], name="skip_contracts"):
    """The pages stop asking for the contracts. They can still be entered or claimed at any time."""

    def run(self, journal: Journal[State]) -> None:
        journal.state.expect_full_game()
        journal.state.contracts_skipped = True
        journal.record("contract", msg("The players will say when a contract is complete."))


def seat_without_contracts(state: State) -> int | None:
    """Before a real bag's first draw or throw: the first player whose contracts are still to be entered."""
    is_the_start = (
        state.way == "real" and state.round == 1 and state.phase == "restock" and not any(state.stock.values())
    )
    if state.contracts_skipped or state.paused or not is_the_start:
        return None
    return next((seat for seat in state.order if len(state.players[seat].contracts) < CONTRACTS_EACH), None)


class DropContract(Command[State], name="drop_contract"):
    player: int
    card: int
    remember: bool = False
    """Keeps a contract that was typed in this game on offer. Otherwise it is taken to be mistyped."""

    def run(self, journal: Journal[State]) -> None:
        _expect_contracts(journal.state)
        player = journal.state.player(self.player)
        if self.card not in player.contracts:
            raise refusal("illegal.contract_not_held", "{name} does not have that contract.", name=player.called)
        player.contracts.remove(self.card)
        player.kept.pop(self.card, None)
        values = {"name": player.called, "instruments": contract_kinds(journal.state, self.card)}
        text = msg("{name} does not have the contract for {instruments:and}.", **values)
        state = journal.state
        is_held = any(self.card in other.contracts for other in state.players)
        if self.card in state.typed_contracts and not (self.remember or is_held):
            state.typed_contracts.remove(self.card)
            state.edition |= stand_in_contract(self.card)
            text = sentences(text, msg("Swampside forgets that contract."))
        journal.record("contract", text)


class Claim(Command[State], name="claim"):
    """A fulfilled contract that was never entered."""

    player: int
    points: int = Field(default=USUAL_POINTS, ge=1, le=8)
    withdraw: bool = False

    def run(self, journal: Journal[State]) -> None:
        _expect_contracts(journal.state)
        player, points = journal.state.player(self.player), point_count(self.points)
        if not self.withdraw:
            _require_room(journal, player)
            journal.enforce(_scored_already(journal.state, player))
            player.claims.append(self.points)
            journal.record(
                "claim", msg("{name} completes a contract worth {points}.", name=player.called, points=points)
            )
        elif self.points in player.claims:
            player.claims.remove(self.points)
            journal.record(
                "claim", msg("{name} no longer has a contract worth {points}.", name=player.called, points=points)
            )
        else:
            text = msg("{name} has added no contract worth {points}.", name=player.called, points=points)
            raise refusal("illegal.not_claimed", text)


def _expect_contracts(state: State) -> None:
    state.expect_full_game()
    if state.phase == "draft":
        raise refusal("illegal.drafting", "Finish choosing the contracts first.")


def _require_room(journal: Journal[State], player: Player) -> None:
    if len(player.contracts) + len(player.claims) >= CONTRACTS_EACH:
        text = msg("{name} has {n} contracts already.", name=player.called, n=CONTRACTS_EACH)
        journal.enforce(objection("illegal.contracts_full", text))


def _scored_already(state: State, player: Player) -> Iterator[RuleError]:
    for card, round in player.scoring_since.items():
        if round >= state.round - 1:
            text = msg(
                "Swampside has just given {name} the points of the contract for {instruments:and}. "
                "Go on only if this is another contract.",
                name=player.called,
                instruments=contract_kinds(state, card),
            )
            yield objection("illegal.just_scored", text)
