"""A game of Nenuphar Jazz at one moment. A player is a seat: an index into `players`, which run clockwise."""

from typing import Literal

from core.dialect import RuleError, Stored, Text, Worded, msg, refusal
from core.names import team_name
from core.nenuphar.pieces import FROGS_PER_TEAM, PADS, POINTS_TO_WIN, Card, Instrument, Pad, is_gold, kind_of
from core.throwing import Frog, ThrowingState

Way = Literal["referee", "real", "drawn"]
HouseRule = Literal["majority_takes_both", "pad_by_pad", "gift_to_competitor", "contracts_stay_fulfilled"]
Phase = Literal["draft", "restock", "throwing", "check", "result", "picks", "savings", "rewards", "over"]
FROGS_IN_BOX: tuple[Phase, ...] = ("restock", "throwing", "check", "result")
"""The phases in which a frog may still land or be moved, and nothing has been handed out."""
HANDING_OUT: tuple[Phase, ...] = ("picks", "savings", "rewards")


class Saving(Stored):
    """How many frogs from the bottom go into savings, and whether two saved frogs buy a lucky card."""

    save: int = 0
    card: bool = False


class Player(Stored):
    name: str
    colour: str
    head_start: int = 0
    second_throw: bool = False
    stage: list[Instrument] = []
    contracts: list[int] = []
    kept: dict[int, int] = {}
    """Contracts that stay fulfilled by the house rule, each with the round in which it was fulfilled."""
    scoring_since: dict[int, int] = {}
    """The contracts that score now, each with the round in which it began to."""
    claims: list[int] = []
    """The points of contracts that were claimed without being entered."""
    saved: int = 0
    saving: Saving | None = None
    """Chosen for this round, and carried out with everyone else's."""
    cards: list[Card] = []
    """Point cards, and the cards that change this round's frogs."""
    coming: list[Card] = []
    """The cards that change the next round's frogs."""
    adjustment: int = 0
    skipped: int = 0
    taken_out: int = 0
    """Missed frogs that are back in the hand, for their second throw."""
    thrown_again: int = 0
    left_with: int | None = None

    @property
    def called(self) -> str:
        return team_name(self.name, self.colour)

    @property
    def frogs(self) -> int:
        return self.own_frogs + self.white_frogs

    @property
    def own_frogs(self) -> int:
        return FROGS_PER_TEAM - self.saved - self.cards.count("fewer")

    @property
    def white_frogs(self) -> int:
        return self.cards.count("white") + self.cards.count("swap")

    def held(self, kind: str) -> str | None:
        return next((instrument for instrument in self.stage if kind_of(instrument) == kind), None)

    def can_use(self, instrument: str) -> bool:
        held = self.held(kind_of(instrument))
        return held is None or (is_gold(instrument) and not is_gold(held))


class ThrownFrog(Frog):
    has_second_throw: bool = False


class Pick(Stored):
    pad: Pad
    player: int
    wave: int
    takes: int = 1


class Wish(Stored):
    """A pick that was named before its turn. It is made then, unasked, if it is still possible."""

    player: int
    pad: Pad
    instrument: Instrument


class Task(Stored):
    """Something that cashed savings still have to bring."""

    kind: Literal["card", "rival", "draw", "return", "instrument"]
    player: int
    rival: int | None = None


class Chore(Stored, Worded):
    """What to hand to whom. One with a pad is a pick."""

    player: int
    text: Text
    instrument: Instrument | None = None
    pad: Pad | None = None
    upgraded: bool = False
    """A gold instrument replaces the player's purple one."""
    given_up: bool = False
    """The instrument does not end up with this player."""


class State(ThrowingState[ThrownFrog]):
    way: Way
    house_rules: list[HouseRule] = []
    target: int = POINTS_TO_WIN
    guided: bool = False
    """The screens explain each step of the first round."""
    players: list[Player]
    first: int = 0
    placer: int | None = None
    round: int = 1
    phase: Phase = "throwing"
    paused: bool = False
    winners: list[int] = []
    won_in: Phase | None = None
    """The phase of handing out in which the target was reached, so that the round can still be corrected."""

    bag: list[Instrument] = []
    """Every instrument that is not known to be elsewhere."""
    stock: dict[Pad, list[Instrument]] = {pad: [] for pad in PADS}
    unnamed: dict[Pad, int] = dict.fromkeys(PADS, 0)
    """How many more each shop has, drawn from a real bag and not named."""
    extra: list[Instrument] = []
    """Instruments that came into play by an overrule, beyond the 27 in the box."""
    deck: list[Card] = []
    discards: list[Card] = []
    pile: list[int] = []
    drafters: list[int] = []
    contracts_skipped: bool = False
    """With a real bag: the players chose not to enter their contracts before the first throw."""
    typed_contracts: list[int] = []
    """Those that were first entered in this game."""

    corrected: bool = False
    confirmed: bool = False
    """The players have answered a question about the round by saying that the count is right."""
    last_thrown: dict[str, int] = {}
    """In a referee-only game, how many frogs of each colour the camera counted in the last round."""
    picks: list[Pick] = []
    wishes: list[Wish] = []
    open_pad: Pad | None = None
    tasks: list[Task] = []
    chores: list[Chore] = []

    @property
    def order(self) -> list[int]:
        """The seats still playing, clockwise from the first player."""
        seats = [(self.first + step) % len(self.players) for step in range(len(self.players))]
        return [seat for seat in seats if self.players[seat].left_with is None]

    def player(self, seat: int) -> Player:
        if seat not in self.order:
            raise refusal("illegal.no_player", "There is no such player in this game.")
        return self.players[seat]

    def name(self, seat: int) -> str:
        return self.players[seat].called

    def expect(self, *phases: Phase, otherwise: RuleError) -> None:
        self.expect_running()
        if self.phase not in phases:
            raise otherwise

    def expect_running(self) -> None:
        if self.phase == "over":
            raise refusal(
                "illegal.over", "The game is over. To change something, tap its line in the log, or use Undo."
            )

    def expect_full_game(self) -> None:
        self.expect_running()
        if self.way == "referee":
            text = msg(
                "This game is “Referee only”, so it has no instruments or contracts. Change the score with + and −."
            )
            raise refusal("illegal.referee_only", text)
