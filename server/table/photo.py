"""One photo a round: it is read on the request's thread, and becomes one step of the game. The referee has no part."""

import hashlib
import threading
from collections.abc import Callable
from typing import Any

from core.game import Position
from core.messages import msg
from hardware.photos import encode_jpeg
from server.devices.devices import Devices
from server.errors import Refusal
from server.play.games import Games, Stale
from server.storage.pictures import Pictures
from server.table import sightings
from server.table.game_link import KEPT_WIDTH
from server.table.throws import PhotoReport, RoundView, Throws
from vision.reader import read
from vision.reading import Image

_KEY = "photo"


class PhotoRounds:
    def __init__(
        self, games: Games, pictures: Pictures, devices: Devices, throws_of: Callable[[str], Throws[Any]]
    ) -> None:
        self._games, self._pictures, self._devices, self._throws_of = games, pictures, devices, throws_of
        self._one_at_a_time = threading.Lock()

    def score(self, game: str, photo: Image) -> int:
        """Returns the game's revision. A photo that cannot be read, or is refused, changes nothing."""
        with self._one_at_a_time:
            round = self._view(self._games.timeline(game).position)
            profile, profile_id = self._devices.profile, self._devices.profile_id
            if not profile or not profile_id:
                raise Refusal(msg("Swampside does not know this table yet. Calibrate it first, on the Camera page."))
            calibrated = {sightings.team_colour(name): name for name in profile.model.colours}
            thrown = round.thrown and {calibrated.get(colour, colour): n for colour, n in round.thrown.items()}
            reading = read(profile.model, photo, None, thrown)
            jpeg = encode_jpeg(photo, 92, KEPT_WIDTH)
            report = PhotoReport(
                tuple(sightings.frogs_of(reading, photo, _key_prefix(jpeg)).values()),
                tuple(sightings.other_doubts(reading, photo)),
                sightings.layout_of(reading, photo),
            )
            timeline = self._games.timeline(game)
            position = timeline.position
            if self._view(position).number != round.number:
                raise Stale
            command = self._throws_of(position.rules.kind).command(position, report)
            # The picture must be there when the screens hear of the step, so the command is tried first.
            position.decide(command)
            self._pictures.keep(game, round.number + bool(round.opener), "end", profile_id, jpeg)
            return self._games.submit(game, command, seen=timeline.revision).revision

    def _view(self, position: Position[Any]) -> RoundView:
        return self._throws_of(position.rules.kind).view(position)


def end_picture_time(pictures: Pictures, game: str, round: RoundView) -> float | None:
    """When the picture that shows the round's frogs was kept. None if there is none.

    Only a round's last photo is kept, so after an undo to an earlier one its marks would be on the wrong picture.
    """
    taken = pictures.taken(game, round.number, "end") if round.layout else None
    key = next((frog.key for frog in round.frogs if frog.key and frog.key.startswith(_KEY)), None)
    if taken and key and not key.startswith(_key_prefix(pictures.get(game, round.number, "end") or b"")):
        return None
    return taken


def _key_prefix(jpeg: bytes) -> str:
    return f"{_KEY}-{hashlib.sha256(jpeg).hexdigest()[:8]}"
