"""The stored game that has the camera, as the referee sees it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from core.nenuphar.state import State
from hardware.photos import encode_jpeg
from server.play.games import Games
from server.play.timeline import Timeline
from server.storage.pictures import Moment, Pictures
from server.storage.settings import Settings
from server.table.box import Record
from vision.reading import Image

KEPT_WIDTH = 1920


@dataclass
class HeldGame:
    id: str
    games: Games
    pictures: Pictures
    settings: Settings
    profile: Callable[[], str]

    def __post_init__(self) -> None:
        self.catch_up()

    def catch_up(self) -> None:
        """The referee decides on one revision. If a player acts meanwhile, its command is stale, and it tries again."""
        self._timeline: Timeline = self.games.timeline(self.id)

    @property
    def state(self) -> State:
        state: State = self._timeline.position.state
        return state

    @property
    def can_redo(self) -> bool:
        return bool(self._timeline.undone)

    def submit(self, command: dict[str, Any]) -> None:
        self._timeline = self.games.submit(self.id, command, seen=self._timeline.revision)

    def keep_picture(self, moment: Moment, picture: Image) -> None:
        self.pictures.keep(self.id, self.state.round, moment, self.profile(), encode_jpeg(picture, 92, KEPT_WIDTH))

    def keep_record(self, record: Record) -> None:
        self.settings.put("box", record.model_dump(mode="json"))
