"""Drafting, entering and claiming contracts."""

from pydantic import Field

from core.dialect import Command, Journal, Value, listed, msg, objection, refusal, sentences
from core.nenuphar.edition import USUAL_POINTS, contract, kind_name
from core.nenuphar.pieces import CONTRACT_CARDS, CONTRACTS_EACH, KINDS, Kind, point_count
from core.nenuphar.points import fulfilled
from core.nenuphar.state import Player, State


class Draft(Command[State], name="draft"):
    card: int

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        state.expect("draft", otherwise=refusal("illegal.draft_over", "The draft is over."))
        if self.card not in state.pile:
            raise refusal("illegal.not_in_pile", "That contract is not in the pile.")
        player = state.players[state.drafters.pop(0)]
        state.pile.remove(self.card)
        player.contracts.append(self.card)
        values = {"name": player.name, "instruments": _wanted(state, self.card)}
        journal.record("drafted", msg("{name} takes the contract for {instruments}.", **values))


class Deal(Command[State], name="deal"):
    """Ends the draft with random cards."""

    def run(self, journal: Journal[State]) -> None:
        journal.state.expect("draft", otherwise=refusal("illegal.draft_over", "The draft is over."))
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
            raise refusal("illegal.contract_held", "{name} has that contract already.", name=player.name)
        if holders := [other.name for other in state.players if card in other.contracts]:
            journal.enforce(objection("illegal.contract_taken", "That contract is {holders:and}'s.", holders=holders))
        is_met = card in fulfilled(state, player.model_copy(update={"contracts": [card]}))
        replaces_claim = is_met and contract(state, card).points in player.claims
        if replaces_claim:
            player.claims.remove(contract(state, card).points)
        _require_room(journal, player)
        player.contracts.append(card)
        text = msg("{name} has the contract for {instruments}.", name=player.name, instruments=_wanted(state, card))
        claimed = msg("It takes the place of the one claimed.") if replaces_claim else ""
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
            text = msg("All 15 contracts are entered, and this is none of them. Correct one in Printed values.")
            raise refusal("illegal.contracts_known", text)
        state.edition[f"contract.{free}.instruments"] = Value(value=kinds, source="owner")
        state.edition[f"contract.{free}.points"] = Value(value=self.points, source="owner")
        return free


class DropContract(Command[State], name="drop_contract"):
    player: int
    card: int

    def run(self, journal: Journal[State]) -> None:
        _expect_contracts(journal.state)
        player = journal.state.player(self.player)
        if self.card not in player.contracts:
            raise refusal("illegal.contract_not_held", "{name} does not have that contract.", name=player.name)
        player.contracts.remove(self.card)
        player.kept.pop(self.card, None)
        values = {"name": player.name, "instruments": _wanted(journal.state, self.card)}
        journal.record("contract", msg("{name} does not have the contract for {instruments}.", **values))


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
            player.claims.append(self.points)
            journal.record("claim", msg("{name} claims a contract for {points}.", name=player.name, points=points))
        elif self.points in player.claims:
            player.claims.remove(self.points)
            journal.record("claim", msg("{name} withdraws a contract for {points}.", name=player.name, points=points))
        else:
            text = msg("{name} has claimed no contract for {points}.", name=player.name, points=points)
            raise refusal("illegal.not_claimed", text)


def _expect_contracts(state: State) -> None:
    state.expect_full_game()
    if state.phase == "draft":
        raise refusal("illegal.drafting", "Finish the draft first.")


def _require_room(journal: Journal[State], player: Player) -> None:
    if len(player.contracts) + len(player.claims) >= CONTRACTS_EACH:
        text = msg("{name} has {n} contracts already.", name=player.name, n=CONTRACTS_EACH)
        journal.enforce(objection("illegal.contracts_full", text))


def _wanted(state: State, card: int) -> str:
    return listed(kind_name(state, kind) for kind in contract(state, card).kinds)
