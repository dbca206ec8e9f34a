"""The start of a game."""

from typing import Literal, Self

from pydantic import Field, model_validator

from core.commands import Setup
from core.errors import Malformed
from core.names import Name, check_distinct
from core.namiji import cards
from core.namiji.printed import COLOURS, MOST_PLAYERS, Box, Mat, Side
from core.namiji.state import Log, Mode, Player, State
from core.words import counted, listed

MOST_DIFFICULTY_CARDS = 24
_HUMANS: dict[Mode, tuple[int, int, str]] = {
    "solo": (1, 1, "A solo game has one human, against two Automas."),
    "two_player": (2, 2, "A two-player game has two humans, and one Automa."),
    "sheet": (2, MOST_PLAYERS, f"A game without Automas has 2 to {MOST_PLAYERS} players."),
}
_AUTOMA_NAMES = {f"{word} automa" for word in ("pink", "other", *COLOURS)}


class NewGame(Setup[State]):
    mode: Mode = "solo"
    players: list[Name] = Field(max_length=MOST_PLAYERS)
    box: Box | None = None
    side: Side = "normal"
    difficulty: Literal["normal", "easier", "harder"] = "normal"
    difficulty_cards: int = Field(3, ge=0, le=MOST_DIFFICULTY_CARDS)
    """For each Automa."""
    mat: Mat = "pink"
    """The one Automa's, in a two-player game."""
    direction: Literal["clockwise", "anticlockwise"] = "clockwise"
    real_cards: bool = False
    """Flip the real Action cards, even though the app knows them all."""
    order: list[int] | None = None
    """Who sails first, second and third. Humans are numbered from 0, then Automas. Random if not given."""

    @model_validator(mode="after")
    def _check_players(self) -> Self:
        fewest, most, rule = _HUMANS[self.mode]
        if not fewest <= len(self.players) <= most:
            raise Malformed(f"{rule} You gave {counted(len(self.players), 'name')}.")
        check_distinct(self.players)
        if taken := [name for name in self.players if name.casefold() in _AUTOMA_NAMES]:
            raise Malformed(f"“{taken[0]}” is an Automa's name. Choose another.")
        if self.order is not None and sorted(self.order) != list(range(len(self.players) + len(self._mats))):
            raise Malformed("The starting order must name each boat once.")
        return self

    @property
    def _mats(self) -> list[Mat]:
        mats: dict[Mode, list[Mat]] = {"solo": ["pink", "other"], "two_player": [self.mat], "sheet": []}
        return mats[self.mode]

    def blank(self) -> State:
        players = [*(Player(name=name) for name in self.players), *map(self._automa, self._mats)]
        clockwise = self.direction == "clockwise"
        return State(mode=self.mode, box=self.box, side=self.side, clockwise=clockwise, players=players)

    def _automa(self, mat: Mat) -> Player:
        return Player(
            name=f"{mat.title()} Automa",
            colour="pink" if mat == "pink" else "",
            mat=mat,
            offerings=0,
            blocks=self.difficulty_cards if self.difficulty == "easier" else 0,
            head_start=self.difficulty_cards if self.difficulty == "harder" else 0,
        )

    def run(self, journal: Log) -> None:
        state = journal.state
        state.app_draws = bool(self._mats) and not self.real_cards and cards.first_unknown_card(state) is None
        boats = len(state.players)
        for place, who in enumerate(self.order or journal.random().sample(range(boats), boats)):
            state.players[who].slot = boats - place
        rivals = f" against {counted(len(self._mats), 'Automa')}" if self._mats else ""
        journal.record("began", f"A journey for {listed(self.players)}{rivals}.")
