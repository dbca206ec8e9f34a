"""Drafting, entering and claiming contracts."""

from pydantic import Field

from core.commands import Command
from core.edition import Value
from core.errors import RuleError
from core.journal import Journal
from core.nenuphar.edition import USUAL_POINTS, contract, kind_name
from core.nenuphar.pieces import CONTRACT_CARDS, CONTRACTS_EACH, KINDS, Kind
from core.nenuphar.points import fulfilled
from core.nenuphar.state import Player, State
from core.words import counted, listed


class Draft(Command[State]):
    name = "draft"
    card: int

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        state.expect("draft", otherwise="The draft is over.")
        if self.card not in state.pile:
            raise RuleError("That contract is not in the pile.")
        player = state.players[state.drafters.pop(0)]
        state.pile.remove(self.card)
        player.contracts.append(self.card)
        journal.record("drafted", f"{player.name} takes the contract for {_wanted(state, self.card)}.")


class Deal(Command[State]):
    """Ends the draft with random cards."""

    name = "deal"

    def run(self, journal: Journal[State]) -> None:
        journal.state.expect("draft", otherwise="The draft is over.")
        while journal.state.drafters:
            Draft(card=journal.random().choice(journal.state.pile)).run(journal)


class EnterContract(Command[State]):
    """A real card: one that is remembered, by its number, or a new one, by its instruments."""

    name = "enter_contract"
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
            raise RuleError(f"{player.name} has that contract already.")
        holders = [other.name for other in state.players if card in other.contracts]
        journal.require(not holders, f"That contract is {listed(holders)}'s.")
        is_met = card in fulfilled(state, player.model_copy(update={"contracts": [card]}))
        replaces_claim = is_met and contract(state, card).points in player.claims
        if replaces_claim:
            player.claims.remove(contract(state, card).points)
        _require_room(journal, player)
        player.contracts.append(card)
        text = f"{player.name} has the contract for {_wanted(state, card)}."
        journal.record("contract", text + (" It takes the place of the one claimed." if replaces_claim else ""))

    def _remembered(self, state: State) -> int:
        kinds = sorted(set(self.instruments))
        if not kinds:
            raise RuleError("Tap the instruments that the contract asks for.")
        cards = [contract(state, number) for number in CONTRACT_CARDS]
        for card in cards:
            if not card.stand_in and (sorted(card.kinds), card.points) == (kinds, self.points):
                return card.number
        held = {number for player in state.players for number in player.contracts}
        free = next((card.number for card in cards if card.stand_in and card.number not in held), None)
        if free is None:
            raise RuleError("All 15 contracts are entered, and this is none of them. Correct one in Printed values.")
        state.edition[f"contract.{free}.instruments"] = Value(value=kinds, source="owner")
        state.edition[f"contract.{free}.points"] = Value(value=self.points, source="owner")
        return free


class DropContract(Command[State]):
    name = "drop_contract"
    player: int
    card: int

    def run(self, journal: Journal[State]) -> None:
        _expect_contracts(journal.state)
        player = journal.state.player(self.player)
        if self.card not in player.contracts:
            raise RuleError(f"{player.name} does not have that contract.")
        player.contracts.remove(self.card)
        player.kept.pop(self.card, None)
        journal.record("contract", f"{player.name} does not have the contract for {_wanted(journal.state, self.card)}.")


class Claim(Command[State]):
    """A fulfilled contract that was never entered."""

    name = "claim"
    player: int
    points: int = Field(default=USUAL_POINTS, ge=1, le=8)
    withdraw: bool = False

    def run(self, journal: Journal[State]) -> None:
        _expect_contracts(journal.state)
        player, points = journal.state.player(self.player), counted(self.points, "point")
        if not self.withdraw:
            _require_room(journal, player)
            player.claims.append(self.points)
        elif self.points in player.claims:
            player.claims.remove(self.points)
        else:
            raise RuleError(f"{player.name} has claimed no contract for {points}.")
        journal.record("claim", f"{player.name} {'withdraws' if self.withdraw else 'claims'} a contract for {points}.")


def _expect_contracts(state: State) -> None:
    state.expect_full_game()
    if state.phase == "draft":
        raise RuleError("Finish the draft first.")


def _require_room(journal: Journal[State], player: Player) -> None:
    held = len(player.contracts) + len(player.claims)
    journal.require(held < CONTRACTS_EACH, f"{player.name} has {CONTRACTS_EACH} contracts already.")


def _wanted(state: State, card: int) -> str:
    return listed(kind_name(state, kind) for kind in contract(state, card).kinds)


COMMANDS: list[type[Command[State]]] = [Draft, Deal, EnterContract, DropContract, Claim]
