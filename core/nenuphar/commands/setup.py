"""Starting a game."""

from typing import Self

from pydantic import Field

from core.dialect import Journal, Name, Setup, Strict, check_distinct, msg, refusal, sentence, sentences
from core.nenuphar import house_rules, supply
from core.nenuphar.pieces import ALL_INSTRUMENTS, CONTRACT_CARDS, DECK, FEWEST_POINTS_TO_WIN, POINTS_TO_WIN, WHITE
from core.nenuphar.state import HouseRule, Player, State, Way
from core.sensed import Colour


class Entrant(Strict):
    colour: Colour
    name: Name | None = None
    head_start: int = Field(default=0, ge=0)
    """A house rule: the points that the player starts with."""
    second_throw: bool = False
    """A house rule: a frog that misses the pads is thrown once more."""


class NewGame(Setup[State]):
    players: list[Entrant] = []
    way: Way = "referee"
    first: int | Colour = 0
    """A seat, or a team's colour."""
    house_rules: list[HouseRule] = Field(default=[], max_length=8)
    target: int = Field(default=POINTS_TO_WIN, ge=FEWEST_POINTS_TO_WIN, le=POINTS_TO_WIN)
    """The points that win. Fewer than 8 is a house rule."""
    guided: bool = False

    def blank(self) -> State:
        colours = [seat.colour for seat in self.players]
        if not 2 <= len(colours) <= 4:
            raise refusal("malformed.player_count", "Nenuphar Jazz is for 2 to 4 players. Choose that many teams.")
        if len(set(colours)) < len(colours) or WHITE in colours:
            text = msg("Each player needs a team colour of their own. The white frogs are kept for lucky cards.")
            raise refusal("malformed.team_colours", text)
        if self.first not in (*colours, *range(len(colours))):
            text = msg("The first player must be one of those who play. Choose who starts.")
            raise refusal("malformed.first_player", text)
        check_head_start(max(seat.head_start for seat in self.players), self.target)
        players = [
            Player.model_validate(seat.model_dump() | {"name": seat.name or sentence(seat.colour)})
            for seat in self.players
        ]
        check_distinct(player.name for player in players)
        first = colours.index(self.first) if isinstance(self.first, str) else self.first
        rules = sorted(set(self.house_rules))
        return State(
            way=self.way, players=players, first=first, house_rules=rules, target=self.target, guided=self.guided
        )

    def again(self) -> Self:
        return self.model_copy(update={"guided": False})

    def carry_over(self, state: State) -> Self:
        helped = [
            Entrant(
                **entrant.model_dump(exclude_unset=True) | player.model_dump(include={"head_start", "second_throw"})
            )
            for entrant, player in zip(self.players, state.players, strict=True)
        ]
        return self.model_copy(update={"players": helped})

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        teams = [_introduced(player) for player in state.players]
        text = msg("{teams:and} sit down. {first} throws first.", teams=teams, first=state.name(state.first))
        journal.record("started", sentences(text, house_rules.announced(house_rules.in_play(state))))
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


def check_head_start(points: int, target: int) -> None:
    if points >= target:
        raise refusal(
            "malformed.head_start", "A head start must be less than the {n} points that win. Make it smaller.", n=target
        )


def _introduced(player: Player) -> str:
    has_name = player.name != sentence(player.colour)
    return msg("{name} ({colour})", name=player.name, colour=player.colour) if has_name else player.called


def draft_order(state: State) -> list[int]:
    return [*state.order, *reversed(state.order)]
