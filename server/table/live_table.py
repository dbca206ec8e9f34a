"""Runs the referee on a thread of its own, fed by the devices and by changes to the game."""

import logging
import queue
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass

from calibration.errors import CalibrationError
from core.errors import RuleError
from core.nenuphar import throws
from core.nenuphar.state import Scene
from hardware.errors import DeviceError
from hardware.photos import decode_photo
from server.errors import Refusal
from server.notifier import Notifier
from server.play.games import Games, Stale
from server.storage.pictures import Pictures
from server.storage.profiles import Profiles
from server.storage.settings import Settings
from server.table.box import Box, Record
from server.table.devices import Devices
from server.table.held_game import HeldGame
from server.table.referee import Referee
from vision.watch.watcher import Update, Watcher

_TICK = 0.2
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Sight:
    """What the screens show of the live table."""

    sees: bool = False
    blind: str = ""
    fault: str = ""
    scene: Scene | None = None
    spent: bool = False
    left_over: int = 0
    last_throw: float = 0.0


class LiveTable:
    def __init__(
        self, games: Games, settings: Settings, pictures: Pictures, profiles: Profiles, changes: Notifier
    ) -> None:
        self.devices = Devices(settings, profiles, self)
        self.holder: str | None = settings.get("camera_game")
        self.sight = Sight()
        self.replay: list[tuple[float, bytes]] = []
        """The frames of the last throw."""
        self.referee = Referee(time.monotonic, self._look_afresh)
        self._games, self._settings, self._pictures, self._changes = games, settings, pictures, changes
        self._game: HeldGame | None = None
        self._blind = self._fault = ""
        self._expected: list[str] = []
        self._jobs: queue.SimpleQueue[Callable[[], object] | None] = queue.SimpleQueue()
        self._thread = threading.Thread(target=self._run, name="table", daemon=True)

    def start(self, *, resume: bool = True) -> None:
        self.later(lambda: self.watch(resume=resume))
        self._thread.start()

    def stop(self) -> None:
        self._jobs.put(None)
        self.devices.stop()
        if self._thread.is_alive():
            self._thread.join(1)

    def later(self, job: Callable[[], object] = lambda: None) -> None:
        """Runs a job on the table's thread, and then brings the game and the screens up to date."""
        self._jobs.put(job)

    def announce(self) -> None:
        self._changes.announce("table")
        self.later()

    def give_to(self, game: str) -> None:
        self._settings.put("camera_game", game)
        self.holder = game
        self.devices.rewind()
        self.announce()

    def watch(self, *, resume: bool = False) -> None:
        """Starts a new watcher, after a change of camera or table. For the table's thread."""
        self._follow_holder()
        feed, profile = self.devices.feed, None if self.devices.calibrating else self.devices.profile
        self.referee.box, self.referee.camera, self._blind = Box(), False, ""
        self.referee.use_scale(())
        start = self._resume() if resume else None
        if feed:
            known = self.referee.box.record.frogs
            picture = decode_photo(start) if start else None
            feed.watcher = Watcher(profile.model, start=picture, known=known) if profile else None
            self.referee.camera = bool(feed.watcher and feed.watcher.start_picture is not None)

    def on_update(self, watcher: Watcher, update: Update) -> None:
        feed = self.devices.feed
        frames = feed.camera.recent(4) if feed and update.kind == "changed" else []
        self.later(lambda: self._take(watcher, update, frames))

    def _take(self, watcher: Watcher, update: Update, frames: list[tuple[float, bytes]]) -> None:
        if not self.devices.feed or self.devices.feed.watcher is not watcher:
            return
        self._blind = update.message if update.kind == "blind" else ""
        if update.kind == "ready":
            self.referee.on_ready(update.reading, update.picture)
        elif update.kind == "changed":
            if len(update.reading.frogs) > len(self.referee.box.seen):
                self.replay = frames
            self.referee.on_changed(update.reading, update.picture)
        elif update.kind == "lifted":
            self.referee.on_lifted()
        else:
            self.referee.on_blind()

    def _resume(self) -> bytes | None:
        """Takes up the round that was being thrown when the server stopped. Returns its start picture."""
        stored = self._settings.get("box")
        record = Record.model_validate(stored) if stored else None
        if not record or record.closed or not record.game or record.game != self.holder:
            return None
        start = self._pictures.get(record.game, record.round, "start")
        if start:
            seen = {key: frog for key, frog in record.sent.items() if frog.colour}
            record.sent = dict(seen)
            self.referee.box = Box(record, seen=seen, scene=self._game.state.scene if self._game else None)
        return start

    def _run(self) -> None:
        while True:
            try:
                job = self._jobs.get(timeout=_TICK)
            except queue.Empty:
                job = self._follow_holder
            if job is None:
                return
            try:
                self._follow_holder()
                job()
                self._advance()
                self._fault = ""
            except Stale:
                self.later()
            except (Refusal, RuleError, CalibrationError, DeviceError) as fault:
                self._fault = str(fault)
            except Exception:
                if not self._fault:
                    _log.exception("The live table failed")
                self._fault = "The camera's report could not be used. Enter the frogs by hand."
            self._show()

    def _follow_holder(self) -> None:
        game, holder, self._game = self._game, self.holder, None
        try:
            if game and game.id == holder:
                game.catch_up()
                self._game = game
            elif holder:
                stores = (self._games, self._pictures, self._settings)
                self._game = HeldGame(holder, *stores, profile=lambda: self.devices.profile_id or "")
        except Refusal:
            # It was deleted, or is damaged, which its own page says.
            if self.holder == holder:
                self.holder = None
        self.referee.game = self._game

    def _advance(self) -> None:
        feed, referee = self.devices.feed, self.referee
        watcher = feed.watcher if feed and feed.camera.status.state in ("live", "ended") else None
        if not watcher:
            referee.on_blind()
        elif not self._blind and watcher.start_picture is not None:
            referee.camera = True
        referee.looking = bool(feed and feed.is_looking)
        referee.use_scale(self.devices.scale_zones())
        referee.advance()
        if watcher and self._game:
            state = self._game.state
            expected = [state.players[seat].colour for seat in throws.to_come(state)]
            if expected != self._expected:
                self._expected = expected
                watcher.expect(expected)

    def _look_afresh(self) -> None:
        if self.devices.feed and self.devices.feed.watcher:
            self.devices.feed.watcher.restart()

    def _show(self) -> None:
        referee, last_throw = self.referee, self.replay[-1][0] if self.replay else 0.0
        box = referee.box
        sight = Sight(referee.camera, self._blind, self._fault, box.scene, referee.is_spent, box.left_over, last_throw)
        if sight != self.sight:
            self.sight = sight
            self._changes.announce("table")
