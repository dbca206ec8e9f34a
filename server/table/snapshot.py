"""The live table at one moment. It is all that a page is given of it, as the template variable `table`."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from core.messages import as_message
from core.sensed import BoxLayout
from server.devices.devices import Devices
from server.table.referee import Phase
from server.table.sightings import WIDTH, team_colour


@dataclass(frozen=True)
class BoxStatus:
    """The referee's part, which the table's thread publishes."""

    phase: Phase = Phase.READY
    sees: bool = False
    blind: str | None = None
    """Why the camera cannot see the box."""
    fault: str | None = None
    layout: BoxLayout | None = None
    left_over: int = 0
    has_replay: bool = False


@dataclass(frozen=True)
class CameraStatus:
    state: str
    message: str
    height: float | None
    """Of its picture, in thousandths of the width. None while it gives none."""


@dataclass(frozen=True)
class ScaleStatus:
    state: str
    message: str
    cells: int
    per_pad: bool
    frog_grams: float | None


@dataclass(frozen=True)
class Holder:
    """The game that has the camera and the scale."""

    id: str
    players: tuple[str, ...]
    over: bool


@dataclass(frozen=True)
class TableSnapshot:
    box: BoxStatus
    holder: Holder | None
    camera: CameraStatus | None
    scale: ScaleStatus | None
    profile: str | None
    """The id of the table profile in use."""
    swatches: Mapping[str, str] = field(default_factory=dict)
    """Each colour that the profile knows, as CSS."""
    problems: tuple[str, ...] = ()
    calibrating: bool = False
    demo: str | None = None
    """What the demo plays by itself: `off`, `throws` or `all`. None at a real table."""

    def is_with(self, game: str) -> bool:
        return self.holder is not None and self.holder.id == game


def snapshot_of(box: BoxStatus, holder: Holder | None, devices: Devices, demo: str | None) -> TableSnapshot:
    feed, live_scale, profile = devices.feed, devices.scale, devices.profile
    camera = scale = None
    if feed:
        status, frame = feed.camera.status, feed.camera.newest()
        height = WIDTH * frame.image.shape[0] / frame.image.shape[1] if frame else None
        camera = CameraStatus(status.state, as_message(status.message), height)
    if live_scale:
        felt = live_scale.status
        scale = ScaleStatus(
            felt.state, as_message(felt.message), felt.cells, felt.per_pad, live_scale.settings.frog_grams
        )
    swatches = {team_colour(name): css for name, css in profile.model.swatches.items()} if profile else {}
    problems = tuple(devices.problems.values())
    return TableSnapshot(box, holder, camera, scale, devices.profile_id, swatches, problems, devices.calibrating, demo)
