"""Starting a game."""

from typing import Annotated

from pydantic import AfterValidator, Field

from core.commands import Setup, Strict
from core.errors import Malformed
from core.journal import Journal
from core.names import Name, check_distinct
from core.nenuphar import supply
from core.nenuphar.pieces import ALL_INSTRUMENTS, CONTRACT_CARDS, DECK, WHITE
from core.nenuphar.state import HouseRule, Player, State, Way
from core.words import listed, sentence

Colour = Annotated[Name, AfterValidator(str.lower)]


class Seat(Strict):
    colour: Colour
    name: Name | None = None


class NewGame(Setup[State]):
    players: list[Seat] = []
    way: Way = "referee"
    first: int | Colour = 0
    """A seat, or a team's colour."""
    house_rules: list[HouseRule] = Field(default=[], max_length=8)

    def blank(self) -> State:
        colours = [seat.colour for seat in self.players]
        if not 2 <= len(colours) <= 4:
            raise Malformed("Nenuphar Jazz is for 2 to 4 players. Choose that many teams.")
        if len(set(colours)) < len(colours) or WHITE in colours:
            raise Malformed("Each player needs a team colour of their own. White is for the lucky frogs.")
        if self.first not in (*colours, *range(len(colours))):
            raise Malformed("The first player must be one of those who play. Choose who starts.")
        players = [Player(name=seat.name or sentence(seat.colour), colour=seat.colour) for seat in self.players]
        check_distinct(player.name for player in players)
        first = colours.index(self.first) if isinstance(self.first, str) else self.first
        return State(way=self.way, players=players, first=first, house_rules=sorted(set(self.house_rules)))

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        teams = listed(f"{player.name} ({player.colour})" for player in state.players)
        journal.record("started", f"{teams} sit down. {state.name(state.first)} is the first player.")
        if state.way == "referee":
            return
        state.bag, state.deck = sorted(ALL_INSTRUMENTS), sorted(DECK)
        supply.restock(journal)
        if state.way == "drawn":
            cards = journal.random().sample(CONTRACT_CARDS, len(CONTRACT_CARDS))
            for player in state.players:
                player.contracts = [cards.pop()]
            state.phase, state.pile, state.drafters = "draft", sorted(cards), draft_order(state)
            journal.record("dealt", "Everyone is dealt one contract.")


def draft_order(state: State) -> list[int]:
    return [*state.order, *reversed(state.order)]
