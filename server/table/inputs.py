"""All that the referee can be told."""

from dataclasses import dataclass

from hardware.scales.landings import ScaleEvent
from server.table.filling import FillingRecord
from server.table.outputs import Output
from server.table.throws import RoundView
from vision.reading import Image, Reading


@dataclass(frozen=True)
class PadsPlaced:
    """The camera has a start picture. Any frogs in it were not thrown in front of it."""

    reading: Reading
    picture: Image


@dataclass(frozen=True)
class FrogsSeen:
    reading: Reading
    picture: Image
    after_a_pause: bool = False
    """No frames came for a while, as when a phone has locked. The players may have gone on throwing."""


@dataclass(frozen=True)
class PadLifted:
    pass


@dataclass(frozen=True)
class CameraLost:
    """There is no camera, or it cannot see the box."""


@dataclass(frozen=True)
class CameraWatching:
    busy: bool
    """Something has moved, and the camera has yet to report on it."""


@dataclass(frozen=True)
class WatcherReplaced:
    """Another camera or profile is in use, or the server has started."""

    resumed: FillingRecord | None = None
    """The filling that was being thrown when the server stopped."""


@dataclass(frozen=True)
class ScaleChanged:
    zones: tuple[str, ...]
    """What each load cell carries. Empty if there is no scale."""


@dataclass(frozen=True)
class BoxIsReady:
    """The players say so, though the camera has not seen it tipped out."""


@dataclass(frozen=True)
class CountLeftOver:
    """The players say that the frogs which lay in the box from the start were thrown."""


@dataclass(frozen=True)
class GameView:
    """The game that has the table, at its latest step."""

    id: str
    round: RoundView
    can_redo: bool


@dataclass(frozen=True)
class NoGame:
    pass


@dataclass(frozen=True)
class Done:
    """The output was carried out. One that fails gets no answer, and so is given again."""

    output: Output


Input = (
    PadsPlaced
    | FrogsSeen
    | PadLifted
    | CameraLost
    | CameraWatching
    | WatcherReplaced
    | ScaleEvent
    | ScaleChanged
    | BoxIsReady
    | CountLeftOver
    | GameView
    | NoGame
    | Done
)
