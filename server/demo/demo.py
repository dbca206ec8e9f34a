"""The demo's table. It does what players' hands would, and the game learns of it only through the camera and scale."""

import logging
import threading
import time
from collections import Counter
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
from core.outlines import Point
from hardware.photos import encode_jpeg
from hardware.scales.settings import ScaleSettings
from hardware.simulated.camera import SimulatedCamera
from hardware.simulated.scale import SimulatedScale
from hardware.simulated.table import SimulatedTable
from server.errors import Refusal
from server.play.games import Games
from server.storage.profiles import Profiles
from server.table.live_table import LiveTable
from server.table.referee import Phase
from server.table.sightings import WIDTH
from server.table.throws import NextRound, RoundView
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

    game: str
    round: int
    in_game: Counter[str | None]
    """The keys of the round's frogs."""
    in_box: int
    to_come: int


class Demo:
    def __init__(self, table: LiveTable, games: Games, wizard: Wizard, seed: int) -> None:
        self.autoplay: Autoplay = "off"
        self.world = SimulatedTable(seed)
        self.scale = SimulatedScale(seed, _FROG_GRAMS)
        self._table, self._games = table, games
        self._random = Random(seed)
        self._laid_for: dict[str, int] = {}
        """The game and round whose frogs are in the box."""
        self._wanted: list[Point | None] = []
        self._thrown: _Throw | None = None
        self._taken_out: Point | None = None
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

    def throw(self, xy: Point | None) -> None:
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
            if self._has_ended(self._thrown, game, round, now):
                self._thrown = None
        elif round.takes_throws and self._laid_for.get(game, 0) < round.number:
            self._tip_out(game, round.number)
        elif round.opener and self._laid_for.get(game, 0) <= round.number:
            if now - self._idle_since > _READING_TIME:
                self._tip_out(game, round.number + 1)
        elif colour := self._colour_to_throw(round):
            if round.take_out and round.take_out != self._taken_out:
                self._taken_out = round.take_out
                self.world.take_back_near(self._in_pixels(round.take_out))
            else:
                self._throw(colour, game, round, now)
        elif round.stage == "result" and self._wanted:
            command = throws.command(position, NextRound())
        elif self.autoplay == "all" and now - self._idle_since > _READING_TIME:
            command = throws.demo_move(position, self._random)
        else:
            self._wanted.clear()
        if command:
            self._games.submit(game, command, seen=timeline.revision)

    def _tip_out(self, game: str, round: int) -> None:
        self._laid_for = {game: round}
        if self.world.frogs_in_box:
            self.scale.lift()
            self.world.new_round()

    def _colour_to_throw(self, round: RoundView) -> str | None:
        may_throw = round.paused or (round.takes_throws and not round.has_question)
        by_itself = self.autoplay != "off" and round.stage != "preparing" and not round.paused
        colour = round.to_come[0] if round.to_come and may_throw else round.opener
        return colour if self._wanted or by_itself else None

    def _throw(self, colour: str, game: str, round: RoundView, now: float) -> None:
        box = self._table.status
        is_tipped_out = not box.phase.needs_tipping_out and (not round.opener or box.phase is Phase.READY)
        # By itself, the demo waits for the camera however slow the machine is. A visitor's throw waits only so long.
        is_overdue = self._wanted and now - self._idle_since > _WAIT_FOR_THE_CAMERA
        if (box.sees and box.layout and is_tipped_out) or is_overdue:
            xy = self._wanted.pop(0) if self._wanted else None
            if not round.paused:
                number, in_game = (round.number + 1, Counter()) if round.opener else (round.number, _keys(round))
                self._thrown = _Throw(game, number, in_game, self.world.frogs_in_box, len(round.to_come))
            self.world.throw(colour, xy and self._in_pixels(xy), round.aim)

    def _in_pixels(self, xy: Point) -> Point:
        scale = self.world.size[0] / WIDTH
        return xy[0] * scale, xy[1] * scale

    def _has_ended(self, throw: _Throw, game: str, round: RoundView, now: float) -> bool:
        """The demo never covers for the sensors: a frog that they miss stops its play until someone enters it."""
        is_opening = round.opener and round.number + 1 == throw.round
        # The camera may read a second throw as the first frog moving, which brings no new key.
        has_landed = _keys(round) - throw.in_game or len(round.to_come) < throw.to_come
        is_counted = not is_opening and bool(round.number != throw.round or has_landed)
        has_missed_the_box = self.world.frogs_in_box <= throw.in_box
        is_given_up = (self._wanted or self.autoplay == "off") and now - self._idle_since > _WAIT_FOR_THE_CAMERA
        return game != throw.game or is_counted or has_missed_the_box or bool(is_given_up)


def _keys(round: RoundView) -> Counter[str | None]:
    return Counter(frog.key for frog in round.frogs)
