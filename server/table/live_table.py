"""The table's thread, which alone touches the referee. Other threads put events in its queue, and read its status.

docs/architecture.md lists the threads.
"""

import logging
import queue
import threading
import time
from collections.abc import Callable, Mapping
from enum import Enum, auto
from typing import Any

from calibration.errors import CalibrationError
from core.errors import RuleError
from core.messages import as_message, msg
from hardware.errors import DeviceError
from hardware.photos import decode_photo
from server.devices.camera_feed import WatcherUpdate
from server.devices.devices import DeviceEvent, Devices, SetupChanged, StatusChanged
from server.errors import Refusal
from server.play.games import Games
from server.storage.pictures import Pictures
from server.storage.profiles import Profiles
from server.storage.settings import Settings
from server.table import inputs
from server.table.fusion import BOX
from server.table.game_link import GameLink
from server.table.replays import Frames, Replays
from server.table.sightings import team_colour
from server.table.snapshot import BoxStatus, Holder, TableSnapshot, snapshot_of
from server.table.throws import Throws
from vision.reading import BOTTOM, PADS
from vision.watch.watcher import Watcher

_TICK = 0.2
_FAULT_SECONDS = 15.0
"""How long a fault stays on the screens after it last occurred."""
_log = logging.getLogger(__name__)


class _Signal(Enum):
    WAKE = auto()
    RESUME = auto()
    STOP = auto()


_Event = DeviceEvent | inputs.BoxIsReady | inputs.CountLeftOver | _Signal


class LiveTable:
    def __init__(
        self,
        games: Games,
        throws: Mapping[str, Throws[Any]],
        settings: Settings,
        pictures: Pictures,
        profiles: Profiles,
        announce: Callable[[], None],
    ) -> None:
        """`announce` tells the screens that the table has changed."""
        self.devices = Devices(settings, profiles, self.tell)
        self.status = BoxStatus()
        self.replays = Replays()
        self._link = GameLink(
            games, throws, pictures, settings, lambda: self.devices.profile_id or "", self._restart_watcher
        )
        self._games, self._announce = games, announce
        self._blind: str | None = None
        self._fault: tuple[str, float] | None = None
        self._expected: tuple[Watcher, list[str]] | None = None
        self._events: queue.SimpleQueue[_Event] = queue.SimpleQueue()
        self._thread: threading.Thread | None = None

    @property
    def holder(self) -> str | None:
        """The game that has the camera and the scale."""
        return self._link.game

    @property
    def replay(self) -> Frames:
        """The last throw."""
        return self.replays.last

    def start(self, *, resume: bool = True) -> None:
        self._thread = threading.Thread(target=self._run, args=[resume], name="table", daemon=True)
        self._thread.start()

    def stop(self) -> None:
        self._events.put(_Signal.STOP)
        self.devices.stop()
        if self._thread:
            self._thread.join(1)

    def tell(self, event: DeviceEvent | inputs.BoxIsReady | inputs.CountLeftOver) -> None:
        if isinstance(event, SetupChanged | StatusChanged):
            self._announce()
        self._events.put(event)

    def game_changed(self, game: str) -> None:
        if game == self.holder:
            self._events.put(_Signal.WAKE)

    def give_to(self, game: str) -> None:
        self._link.give_to(game)
        self.devices.rewind()
        self.tell(StatusChanged())

    def throws_of(self, kind: str) -> Throws[Any]:
        return self._link.throws_of(kind)

    def snapshot(self, demo: str | None = None) -> TableSnapshot:
        game, holder = self.holder, None
        if game and self._games.rows.exists(game):
            summary = self._games.rows.listing(game).summary
            holder = Holder(game, tuple(standing.called for standing in summary.standings), summary.over)
        return snapshot_of(self.status, holder, self.devices, demo)

    def _run(self, resume: bool) -> None:
        event: _Event = _Signal.RESUME if resume else SetupChanged()
        while event is not _Signal.STOP:
            self._step(event)
            self._publish()
            try:
                event = self._events.get(timeout=_TICK)
            except queue.Empty:
                event = _Signal.WAKE

    def _step(self, event: _Event) -> None:
        try:
            self._take(event)
            self._tell_device_states()
            self._link.settle(time.monotonic())
            self._tell_throwing_order()
        except (Refusal, RuleError, CalibrationError, DeviceError) as fault:
            self._fault = as_message(fault.args[0]), time.monotonic()
        except Exception:
            if not self._fault:
                _log.exception("The live table failed")
            self._fault = msg("The camera's report could not be used. Enter the frogs by hand."), time.monotonic()

    def _take(self, event: _Event) -> None:
        match event:
            case SetupChanged() | _Signal.RESUME:
                self._replace_watcher(resume=event is _Signal.RESUME)
            case WatcherUpdate():
                if self.devices.feed and self.devices.feed.is_current(event):
                    self._link.tell(self._input_from(event))
            case StatusChanged() | _Signal():
                pass
            case _:
                self._link.tell(event)

    def _input_from(self, event: WatcherUpdate) -> inputs.Input:
        update = event.update
        self._blind = as_message(update.message) if update.kind == "blind" else None
        if update.kind == "ready":
            return inputs.PadsPlaced(update.reading, update.picture)
        if update.kind == "changed":
            if len(update.reading.frogs) > len(self._link.referee.filling.seen):
                self.replays.keep(event.frames, time.time())
            return inputs.FrogsSeen(update.reading, update.picture, update.after_a_pause)
        return inputs.PadLifted() if update.kind == "lifted" else inputs.CameraLost()

    def _replace_watcher(self, *, resume: bool) -> None:
        feed, profile = self.devices.feed, None if self.devices.calibrating else self.devices.profile
        record, start = (self._link.interrupted_round() if resume else None) or (None, None)
        self._blind = None
        self._link.tell(inputs.WatcherReplaced(record))
        if feed:
            picture, known = decode_photo(start) if start else None, record.frogs if record else ()
            feed.watch_with(Watcher(profile.model, start=picture, known=known) if profile else None)

    def _restart_watcher(self) -> None:
        if self.devices.feed:
            self.devices.feed.restart_watcher()

    def _tell_device_states(self) -> None:
        feed, scale = self.devices.feed, self.devices.scale
        watcher = feed.watcher if feed and feed.camera.status.state in ("live", "ended") else None
        if not feed or not watcher or self._blind:
            self._link.tell(inputs.CameraLost())
        elif watcher.start_picture is not None or self._link.referee.sees:
            self._link.tell(inputs.CameraWatching(feed.is_busy))
        zones: tuple[str, ...] = ()
        if scale and (status := scale.status).state == "live" and not self.devices.calibrating:
            zones = (*PADS, BOTTOM)[: status.cells] if status.per_pad else (BOX,)
        self._link.tell(inputs.ScaleChanged(zones))

    def _tell_throwing_order(self) -> None:
        feed, profile, round = self.devices.feed, self.devices.profile, self._link.round
        if feed and (watcher := feed.watcher) and profile and round:
            calibrated = {team_colour(name): name for name in profile.model.colours}
            order = [calibrated.get(colour, colour) for colour in round.to_come]
            if (watcher, order) != self._expected:
                self._expected = watcher, order
                watcher.expect(order)

    def _publish(self) -> None:
        if self._fault and time.monotonic() - self._fault[1] > _FAULT_SECONDS:
            self._fault = None
        referee, fault = self._link.referee, self._fault[0] if self._fault else None
        filling = referee.filling
        status = BoxStatus(
            referee.phase, referee.sees, self._blind, fault, filling.layout, filling.left_over, bool(self.replay)
        )
        if status != self.status:
            self.status = status
            self._announce()
