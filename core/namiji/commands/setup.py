"""The start of a game."""

from typing import Literal, Self

from pydantic import Field, model_validator

from core.dialect import Journal, Name, Setup, check_distinct, msg, plural, refusal, sentences
from core.namiji import cards, mats
from core.namiji.edition import AUTOMA_NAMES, MOST_PLAYERS, Box, Mat, Side
from core.namiji.state import Mode, Player, State

MOST_DIFFICULTY_CARDS = 24
_HUMANS: dict[Mode, tuple[int, int, str]] = {
    "solo": (1, 1, msg("A solo game has one player, against two Automas.")),
    "two_player": (2, 2, msg("A two-player game has two players, and one Automa.")),
    "sheet": (2, MOST_PLAYERS, msg("A game without Automas has 2 to {n} players.", n=MOST_PLAYERS)),
}
_RESERVED_NAMES = {name.casefold() for name in AUTOMA_NAMES.values()}


class NewGame(Setup[State]):
    mode: Mode = "solo"
    players: list[Name] = Field(max_length=MOST_PLAYERS)
    box: Box | None = None
    side: Side = "normal"
    difficulty: Literal["normal", "easier", "harder"] = "normal"
    difficulty_cards: int = Field(default=3, ge=0, le=MOST_DIFFICULTY_CARDS)
    """For each Automa."""
    mat: Mat = "pink"
    """The one Automa's, in a two-player game."""
    direction: Literal["clockwise", "anticlockwise"] = "clockwise"
    real_cards: bool = False
    """Flip the real Action cards, even though the app knows them all."""
    play_on: bool = False
    """The Automas play until a human's turn with no command, and mats that the app knows stay in the box."""
    order: list[int] | None = None
    """Who sails first, second and third. Humans are numbered from 0, then Automas. Random if not given."""

    @model_validator(mode="after")
    def _check_players(self) -> Self:
        fewest, most, rule = _HUMANS[self.mode]
        if not fewest <= len(self.players) <= most:
            given = plural("You gave {n} name.", "You gave {n} names.", len(self.players))
            raise refusal("malformed.player_count", sentences(rule, given))
        check_distinct(self.players)
        if taken := [name for name in self.players if name.casefold() in _RESERVED_NAMES]:
            raise refusal("malformed.automa_name", "“{taken}” is an Automa's name. Choose another.", taken=taken[0])
        if self.order is not None and sorted(self.order) != list(range(len(self.players) + len(self._mats))):
            raise refusal("malformed.order", "The starting order must name each boat once.")
        return self

    @property
    def _mats(self) -> list[Mat]:
        used: dict[Mode, list[Mat]] = {"solo": ["pink", "other"], "two_player": [self.mat], "sheet": []}
        return used[self.mode]

    def blank(self) -> State:
        players = [*(Player(name=name) for name in self.players), *map(self._automa, self._mats)]
        clockwise = self.direction == "clockwise"
        return State(mode=self.mode, box=self.box, side=self.side, clockwise=clockwise, players=players)

    def _automa(self, mat: Mat) -> Player:
        return Player(
            name=AUTOMA_NAMES[mat],
            colour="pink" if mat == "pink" else "",
            mat=mat,
            offerings=0,
            blocks=self.difficulty_cards if self.difficulty == "easier" else 0,
            head_start=self.difficulty_cards if self.difficulty == "harder" else 0,
        )

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        state.app_draws = bool(self._mats) and not self.real_cards and cards.first_unknown_card(state) is None
        state.plays_on = bool(self._mats) and self.play_on
        state.mats_in_box = state.plays_on and not self.real_cards and mats.all_known(state)
        boats = len(state.players)
        for place, seat in enumerate(self.order or journal.random().sample(range(boats), boats)):
            state.players[seat].slot = boats - place
        text = msg("A journey for {names:and}.", names=self.players)
        if self._mats:
            values = {"names": self.players, "automas": plural("{n} Automa", "{n} Automas", len(self._mats))}
            text = msg("A journey for {names:and} against {automas}.", **values)
        journal.record("began", text)
