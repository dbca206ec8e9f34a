"""Starting a game."""

from typing import Annotated

from pydantic import AfterValidator, Field

from core.dialect import Journal, Name, Setup, Strict, check_distinct, msg, refusal, sentence
from core.nenuphar import supply
from core.nenuphar.pieces import ALL_INSTRUMENTS, CONTRACT_CARDS, DECK, WHITE
from core.nenuphar.state import HouseRule, Player, State, Way

Colour = Annotated[Name, AfterValidator(str.lower)]


class Entrant(Strict):
    colour: Colour
    name: Name | None = None


class NewGame(Setup[State]):
    players: list[Entrant] = []
    way: Way = "referee"
    first: int | Colour = 0
    """A seat, or a team's colour."""
    house_rules: list[HouseRule] = Field(default=[], max_length=8)

    def blank(self) -> State:
        colours = [seat.colour for seat in self.players]
        if not 2 <= len(colours) <= 4:
            raise refusal("malformed.player_count", "Nenuphar Jazz is for 2 to 4 players. Choose that many teams.")
        if len(set(colours)) < len(colours) or WHITE in colours:
            text = msg("Each player needs a team colour of their own. White is for the lucky frogs.")
            raise refusal("malformed.team_colours", text)
        if self.first not in (*colours, *range(len(colours))):
            text = msg("The first player must be one of those who play. Choose who starts.")
            raise refusal("malformed.first_player", text)
        players = [Player(name=seat.name or sentence(seat.colour), colour=seat.colour) for seat in self.players]
        check_distinct(player.name for player in players)
        first = colours.index(self.first) if isinstance(self.first, str) else self.first
        return State(way=self.way, players=players, first=first, house_rules=sorted(set(self.house_rules)))

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        teams = [msg("{name} ({colour})", name=player.name, colour=player.colour) for player in state.players]
        text = msg("{teams:and} sit down. {first} is the first player.", teams=teams, first=state.name(state.first))
        journal.record("started", text)
        if state.way == "referee":
            return
        state.bag, state.deck = sorted(ALL_INSTRUMENTS), sorted(DECK)
        supply.restock(journal)
        if state.way == "drawn":
            cards = journal.random().sample(CONTRACT_CARDS, len(CONTRACT_CARDS))
            for player in state.players:
                player.contracts = [cards.pop()]
            state.phase, state.pile, state.drafters = "draft", sorted(cards), draft_order(state)
            journal.record("dealt", msg("Everyone is dealt one contract."))


def draft_order(state: State) -> list[int]:
    return [*state.order, *reversed(state.order)]
