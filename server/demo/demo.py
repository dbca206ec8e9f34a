"""The demo's table. It does what players' hands would, and the game learns of it only through the camera and scale."""

import logging
import threading
import time
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass
from random import Random
from typing import Any, Literal

from calibration.errors import STEPS, Step
from calibration.learn import calibrate
from calibration.profile import Profile
from calibration.taps import Taps
from core.errors import RuleError
from core.messages import msg
from hardware.photos import encode_jpeg
from hardware.scales.settings import ScaleSettings
from hardware.simulated.camera import SimulatedCamera
from hardware.simulated.scale import SimulatedScale
from hardware.simulated.table import SimulatedTable
from server.errors import Refusal
from server.play.games import Games
from server.storage.profiles import Profiles
from server.table.live_table import LiveTable
from server.table.sightings import WIDTH
from server.table.throws import NextRound, RoundView, UnseenLanding
from server.wizard.wizard import Wizard
from vision.reading import Image

Autoplay = Literal["off", "throws", "all"]
NAME = "Demo table"
_FROG_GRAMS = 2.0
_WAIT_FOR_THE_CAMERA = 15.0
_READING_TIME = 1.5
_log = logging.getLogger(__name__)


@dataclass(frozen=True)
class _Throw:
    """How things stood before the throw that is under way."""

    round: int
    in_game: int
    in_box: int


class Demo:
    def __init__(self, table: LiveTable, games: Games, wizard: Wizard, seed: int) -> None:
        self.autoplay: Autoplay = "off"
        self.world = SimulatedTable(seed)
        self.scale = SimulatedScale(seed, _FROG_GRAMS)
        self._table, self._games = table, games
        self._random = Random(seed)
        self._laid_for: dict[str, int] = {}
        """The game and round whose frogs are in the box."""
        self._wanted: list[tuple[float, float] | None] = []
        self._thrown: _Throw | None = None
        self._weighed = 0
        self._idle_since = time.monotonic()
        self._revision = 0
        self._stopping = threading.Event()
        self._thread = threading.Thread(target=self._run, name="demo", daemon=True)
        wizard.on_step = self._lay_for_wizard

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
            raise Refusal(msg("Many throws are waiting. Let the table catch up."), status=429)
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
        if not game or self._table.devices.calibrating or self.world.busy:
            self._idle_since = now
            return
        self.scale.put_back()
        timeline = self._games.timeline(game)
        position, throws = timeline.position, self._table.throws_of(timeline.position.rules.kind)
        round = throws.view(position)
        if timeline.revision != self._revision:
            self._revision, self._idle_since = timeline.revision, now
        command: Mapping[str, Any] | None = None
        if self._thrown:
            if self._went_unnoticed(self._thrown, round, now) and self.autoplay != "off":
                command = throws.command(position, UnseenLanding())
        elif round.takes_throws and self._laid_for.get(game, 0) < round.number:
            self._tip_out(game, round)
        elif self._has_a_throw(round):
            self._throw_next(round, now)
        elif round.stage == "result" and self._wanted:
            command = throws.command(position, NextRound())
        elif self.autoplay == "all" and now - self._idle_since > _READING_TIME:
            command = throws.demo_move(position, self._random)
        else:
            self._wanted.clear()
        if command:
            self._games.submit(game, command, seen=timeline.revision)

    def _tip_out(self, game: str, round: RoundView) -> None:
        self._laid_for = {game: round.number}
        if self.world.frogs_in_box:
            self.scale.lift()
            self.world.new_round()

    def _has_a_throw(self, round: RoundView) -> bool:
        may_throw = round.to_come and (round.paused or (round.takes_throws and not round.has_question))
        by_itself = self.autoplay != "off" and round.stage == "throwing" and not round.paused
        return bool(may_throw and (self._wanted or by_itself))

    def _throw_next(self, round: RoundView, now: float) -> None:
        box = self._table.status
        is_ready = box.sees and box.layout and not box.phase.needs_tipping_out
        if is_ready or now - self._idle_since > _WAIT_FOR_THE_CAMERA:
            xy = self._wanted.pop(0) if self._wanted else None
            scale = self.world.size[0] / WIDTH
            self._thrown = None if round.paused else _Throw(round.number, len(round.frogs), self.world.frogs_in_box)
            self.world.throw(round.to_come[0], xy and (xy[0] * scale, xy[1] * scale))

    def _went_unnoticed(self, throw: _Throw, round: RoundView, now: float) -> bool:
        """Ends the throw once the game has it, it has missed the box, or the wait is over."""
        is_counted = (round.number, len(round.frogs)) != (throw.round, throw.in_game)
        is_overdue = now - self._idle_since > _WAIT_FOR_THE_CAMERA
        if is_counted or is_overdue or self.world.frogs_in_box <= throw.in_box:
            self._thrown = None
        return is_overdue
