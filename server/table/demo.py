"""The demo's table. It does what players' hands would, and the game learns of it only through the camera and scale."""

import logging
import threading
import time
from contextlib import suppress
from random import Random
from typing import Any, Literal

from calibration.errors import STEPS, Step
from calibration.learn import calibrate
from calibration.profile import Profile
from calibration.taps import Taps
from core.errors import RuleError
from core.nenuphar import throws
from core.nenuphar.state import State
from hardware.photos import encode_jpeg
from hardware.scales.settings import ScaleSettings
from hardware.simulated.camera import SimulatedCamera
from hardware.simulated.scale import SimulatedScale
from hardware.simulated.table import SimulatedTable
from server.errors import Refusal
from server.play.games import Games
from server.storage.profiles import Profiles
from server.table.calibrating import Calibrating
from server.table.live_table import LiveTable
from server.table.sightings import WIDTH
from server.table.stand_in_player import decide
from vision.reading import Image

Autoplay = Literal["off", "throws", "all"]
NAME = "Demo table"
_FROG_GRAMS = 2.0
_WAIT_FOR_THE_CAMERA = 15.0
_READING_TIME = 1.5
_log = logging.getLogger(__name__)


class Demo:
    def __init__(self, table: LiveTable, games: Games, calibrating: Calibrating, seed: int) -> None:
        self.autoplay: Autoplay = "off"
        self.world = SimulatedTable(seed)
        self.scale = SimulatedScale(seed, _FROG_GRAMS)
        self._table, self._games, self._calibrating = table, games, calibrating
        self._random = Random(seed)
        self._laid_for: dict[str, int] = {}
        """The game and round whose frogs are in the box."""
        self._wanted: list[tuple[float, float] | None] = []
        self._thrown: tuple[int, int] | None = None
        """The frogs in the game and in the box before the throw that is under way."""
        self._weighed = 0
        self._idle_since = time.monotonic()
        self._revision = 0
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="demo", daemon=True)
        calibrating.on_step = self._lay_for_wizard

    def open(self, profiles: Profiles) -> None:
        """Calibrates as a player would, from three pictures and their taps."""
        empty, pads, frogs = images = [self._lay_for_wizard(step) for step in STEPS]
        taps = Taps.from_json(self.world.taps())
        self._lay_for_wizard(None)
        pictures = {str(step): encode_jpeg(image, 95) for step, image in zip(STEPS, images, strict=True)}
        id = profiles.save(Profile(NAME, pictures, taps, calibrate(empty, pads, frogs, taps).model), "demo.profile")
        self._table.devices.open(SimulatedCamera(self.world), None, id)
        self.plug_scale(True)
        self._thread.start()

    def stop(self) -> None:
        self._stopping.set()
        if self._thread.is_alive():
            self._thread.join(0.5)

    def plug_scale(self, on: bool) -> None:
        settings = ScaleSettings("The simulated scale", frog_grams=_FROG_GRAMS) if on else None
        self._table.devices.use_scale(settings, self.scale.opener)

    def throw(self, xy: tuple[float, float] | None) -> None:
        """In the game's units. With no spot, it lands anywhere."""
        if len(self._wanted) >= 20:
            raise Refusal("Many throws are waiting. Let the table catch up.", status=429)
        self._wanted.append(xy)

    def _lay_for_wizard(self, step: Step | None) -> Image:
        {"empty": self.world.show_empty, "frogs": self.world.show_all_frogs}.get(step or "", self.world.show_pads)()
        self._laid_for, self._thrown = {}, None
        self._match_scale()
        return self.world.render(time.monotonic())

    def _run(self) -> None:
        while not self._stopping.wait(0.05):
            self._match_scale()
            try:
                with suppress(Refusal, RuleError):  # A visitor acted first.
                    self._act()
            except Exception:
                _log.exception("The demo stopped playing by itself")
                self.autoplay, self._wanted = "off", []

    def _match_scale(self) -> None:
        change, self._weighed = self.world.frogs_in_box - self._weighed, self.world.frogs_in_box
        if change > 0:
            self.scale.add_frogs(change)
        elif change < 0:
            self.scale.remove_frogs(-change)

    def _act(self) -> None:
        game, now = self._table.holder, time.monotonic()
        if not game or self._calibrating.wizard or self.world.busy:
            self._idle_since = now
            return
        self.scale.put_back()
        timeline = self._games.timeline(game)
        state: State = timeline.position.state
        if timeline.revision != self._revision:
            self._revision, self._idle_since = timeline.revision, now
        command: dict[str, Any] | None = None
        if self._thrown:
            command = self._wait_for_landing(state, now)
        elif state.phase in ("restock", "throwing") and self._laid_for.get(game, 0) < state.round:
            self._tip_out(game, state)
        elif timeline.position.prompt.kind in ("throw", "restock", "paused") and self._has_a_throw(state):
            self._throw_next(state, now)
        elif state.phase == "result" and self._wanted:
            command = {"type": "next_round"}
        elif self.autoplay == "all" and now - self._idle_since > _READING_TIME:
            command = decide(timeline.position, self._random)
        else:
            self._wanted.clear()
        if command:
            self._games.submit(game, command, seen=timeline.revision)

    def _tip_out(self, game: str, state: State) -> None:
        self._laid_for = {game: state.round}
        if self.world.frogs_in_box:
            self.scale.lift()
            self.world.new_round()

    def _has_a_throw(self, state: State) -> bool:
        by_itself = self.autoplay != "off" and state.phase == "throwing" and not state.paused
        return throws.thrower(state) is not None and bool(self._wanted or by_itself)

    def _throw_next(self, state: State, now: float) -> None:
        sight = self._table.sight
        if (sight.sees and sight.scene and not sight.spent) or now - self._idle_since > _WAIT_FOR_THE_CAMERA:
            xy = self._wanted.pop(0) if self._wanted else None
            scale = self.world.size[0] / WIDTH
            self._thrown = None if state.paused else (state.frogs_added, self.world.frogs_in_box)
            colour = throws.next_colour(state, throws.thrower(state) or 0)
            self.world.throw(colour, xy and (xy[0] * scale, xy[1] * scale))

    def _wait_for_landing(self, state: State, now: float) -> dict[str, Any] | None:
        counted, in_box = self._thrown or (0, 0)
        missed_the_box = self.world.frogs_in_box <= in_box
        unnoticed = now - self._idle_since > _WAIT_FOR_THE_CAMERA
        if state.frogs_added == counted and not missed_the_box and not unnoticed:
            return None
        self._thrown = None
        return {"type": "landed"} if unnoticed and self.autoplay != "off" else None
