"""One photo a round: it is read on the request's thread, and becomes one step of the game. The referee has no part."""

import threading
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any

from calibration.proposals import propose_box
from core.game import Position
from core.messages import msg
from core.throwing import MOST_FROGS
from hardware.photos import encode_jpeg
from server.devices.devices import Devices
from server.errors import Refusal
from server.play.amending import DoesNotFit
from server.play.games import Games, Stale
from server.storage.pictures import Pictures, photo_key
from server.table import sightings
from server.table.game_link import KEPT_WIDTH
from server.table.learning import LearningFromPlay
from server.table.throws import NextRound, PhotoReport, RoundView, Throws
from server.wizard.marks import Mark, MarkedPicture
from vision.belief import WORTH_A_TAP
from vision.errors import BoxNotFound
from vision.model import TableModel
from vision.reader import Thrown, read
from vision.reading import Image, Point

_LEAST_DOUBT = WORTH_A_TAP / 5
"""Several slight doubts about one pad add up to a question, so the game is told of those too."""
_FIRST_MARKS = ((0.2, 0.2), (0.8, 0.2), (0.8, 0.8), (0.2, 0.8))
"""As shares of the picture's width and height."""


@dataclass(frozen=True)
class UnreadPhoto:
    """The latest photo in which the box was not found, with the marks that the players are moving on to its corners."""

    game: str
    round: int
    shot: MarkedPicture


class PhotoRounds:
    def __init__(
        self,
        games: Games,
        pictures: Pictures,
        devices: Devices,
        learnt: LearningFromPlay,
        throws_of: Callable[[str], Throws[Any]],
    ) -> None:
        self._games, self._pictures, self._devices, self._learnt = games, pictures, devices, learnt
        self._throws_of = throws_of
        self._unread: UnreadPhoto | None = None
        self._one_at_a_time = threading.Lock()

    def move_on(self, game: str, after: int) -> None:
        """Ends the round numbered `after`, for a photo of the next. Another screen may have done so already."""
        timeline = self._games.timeline(game)
        position, throws = timeline.position, self._throws_of(timeline.position.rules.kind)
        if throws.view(position).number == after:
            self._games.submit(game, throws.command(position, NextRound()), seen=timeline.revision)

    def score(self, game: str, photo: Image, corners: Sequence[Point] = ()) -> int:
        """Returns the game's revision. A photo that cannot be read, or is refused, changes nothing."""
        with self._one_at_a_time:
            round = self._view(self._games.timeline(game).position)
            profile, profile_id = self._devices.profile, self._devices.profile_id
            if not profile or not profile_id:
                raise Refusal(
                    msg("Swampside does not know this table yet. Tap “Teach it your table” on the Camera page.")
                )
            jpeg, model = encode_jpeg(photo, 92, KEPT_WIDTH), self._learnt.model(profile_id, profile.model)
            try:
                report = photo_report(model, photo, round.thrown, photo_key(jpeg), corners)
            except BoxNotFound:
                marks = propose_box(photo) or [(x * photo.shape[1], y * photo.shape[0]) for x, y in _FIRST_MARKS]
                self._unread = UnreadPhoto(
                    game, round.number, MarkedPicture("empty", jpeg, photo, tuple(map(Mark, marks)))
                )
                raise
            timeline = self._games.timeline(game)
            position = timeline.position
            if self._view(position).number != round.number:
                raise Stale
            command = self._throws_of(position.rules.kind).command(position, report)
            # The picture must be there when the screens hear of the step, so the command is tried first.
            try:
                self._games.try_out(game, command)
            except DoesNotFit:
                text = msg("This photo changes picks that were made already. Undo those picks, then take it again.")
                raise Refusal(text, status=409, code="misfit") from None
            self._pictures.keep_photo(game, round.number + bool(round.opener), profile_id, jpeg)
            self._unread = None
            return self._games.submit(game, command, seen=timeline.revision).revision

    def unread(self, game: str) -> MarkedPicture | None:
        """The photo that waits for its corners, if it is of this game's present round."""
        unread = self._unread
        is_current = (
            unread and unread.game == game and unread.round == self._view(self._games.timeline(game).position).number
        )
        return unread.shot if unread and is_current else None

    def edit_unread(self, game: str, change: Callable[[MarkedPicture], MarkedPicture]) -> None:
        with self._one_at_a_time:
            shot = change(self.require_unread(game))
            self._unread = self._unread and UnreadPhoto(game, self._unread.round, shot)

    def require_unread(self, game: str) -> MarkedPicture:
        if not (shot := self.unread(game)):
            raise Refusal(msg("That photo is no longer here. Take another."), status=409)
        return shot

    def _view(self, position: Position[Any]) -> RoundView:
        return self._throws_of(position.rules.kind).view(position)


def photo_report(
    model: TableModel, photo: Image, thrown: Thrown, key: str, corners: Sequence[Point] = ()
) -> PhotoReport:
    """Reads a photo with what the game knows of the frogs `thrown`."""
    reading = read(model, photo, None, _in_calibrated_colours(thrown, model), corners, _LEAST_DOUBT)
    frogs, doubts = sightings.frogs_of(reading, photo, key), sightings.other_doubts(reading, photo)
    return PhotoReport(tuple(frogs.values()), tuple(doubts[:MOST_FROGS]), sightings.layout_of(reading, photo))


def _in_calibrated_colours(thrown: Thrown, model: TableModel) -> Thrown:
    """A team that may have thrown no frog need not be of a colour that the table knows. It may then be of any other."""
    names = {sightings.team_colour(name): name for name in model.colours}
    unknown = {colour: prior for colour, prior in thrown.items() if colour not in names and not isinstance(prior, int)}
    spare = {name: prior for name in model.colours for colour, prior in unknown.items() if colour != "white"}
    return spare | {names.get(colour, colour): count for colour, count in thrown.items() if colour not in unknown}
