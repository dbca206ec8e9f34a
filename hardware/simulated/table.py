"""A game table in software. It gives pictures only: whoever watches it must find the answers in them."""

import math
import random
import threading
from collections import Counter, deque
from collections.abc import Callable
from typing import Any

from hardware.errors import DeviceError
from hardware.photos import Image
from hardware.simulated.brush import Point
from hardware.simulated.look import PADS, Look
from hardware.simulated.moves import Moves, Script
from hardware.simulated.optics import Optics, Sensor
from hardware.simulated.painter import Painter
from hardware.simulated.world import BOTTOM, Piece, World

MAX_WAITING_MOVES = 40
MAX_FROGS = 60


class SimulatedTable:
    """Starts with the pads placed. Moves wait their turn, and play out as `render` is given later times."""

    def __init__(self, seed: int = 0, look: Look | None = None) -> None:
        self.look = look or Look()
        self.optics = Optics()
        self.on_landing: Callable[[str], None] | None = None
        """Called with its colour when a frog lands in the box, on the thread that renders."""
        self._world = World(self.look, random.Random(seed))
        self._moves = Moves(self._world)
        self._scripts: deque[Script] = deque()
        self._under_way = False
        self._painter = Painter(self.look)
        self._sensor = Sensor(self.look)
        self._lock = threading.RLock()
        self._home_pads = self._world.random_pads()
        self.show_pads()

    @property
    def size(self) -> tuple[int, int]:
        """Width and height."""
        return self.optics.size or self.look.size

    @property
    def colours(self) -> tuple[str, ...]:
        return tuple(self.look.colours)

    @property
    def frogs_in_box(self) -> int:
        return len(self._world.frogs)

    @property
    def busy(self) -> bool:
        return bool(self._scripts)

    def render(self, t: float) -> Image:
        """The picture at `t` seconds, on any clock that does not run backwards."""
        with self._lock:
            self._advance(t)
            picture = self._sensor.capture(self._painter.paint(self._world), self.optics, t)
            landed, self._moves.landed = self._moves.landed, []
        for colour in landed:
            if self.on_landing:
                self.on_landing(colour)
        return picture

    def show_empty(self) -> None:
        """The three `show_` methods set up the calibration pictures at once, with the box in one spot."""
        self._show([])

    def show_pads(self) -> None:
        self._show(self._home_pads)

    def show_all_frogs(self) -> None:
        with self._lock:
            self.show_pads()
            world = self._world
            colours = [colour for colour in self.colours for _ in range(2 if colour == "white" else 4)]
            for colour in colours:
                spot = world.clear_spot_near(world.random_spot(self.look.floor_reach))
                world.frogs.append(Piece(colour, spot, world.rng.uniform(0, 360)))

    def taps(self) -> dict[str, Any]:
        """Where a player would tap in the wizard: `box`, `pads` and `frogs`, as in taps.json."""
        with self._lock:
            world = self._world
            return {
                "box": [self._pixel(corner) for corner in world.corners()],
                "pads": {pad.name: self._pixel(world.to_picture(pad.xy)) for pad in world.pads},
                "frogs": {frog.name: self._pixel(world.to_picture(frog.xy)) for frog in world.frogs},
            }

    def truth(self) -> dict[str, Any]:
        """For tests: the counts on the `pads` and the `bottom`, and all `frogs` in the order of their throws."""
        with self._lock:
            world = self._world
            frogs = [(frog.name, world.place_of(frog), self._pixel(world.to_picture(frog.xy))) for frog in world.frogs]

        def counts(place: str) -> dict[str, int]:
            return dict(Counter(colour for colour, lies_on, _ in frogs if lies_on == place))

        return {
            "pads": {pad: counts(pad) for pad in PADS},
            "bottom": counts(BOTTOM),
            "frogs": [{"colour": colour, "place": place, "xy": xy} for colour, place, xy in frogs],
        }

    def throw(self, colour: str, xy: Point | None = None, pad: str | None = None) -> None:
        """Lands in plain sight near `xy`, in picture pixels, or misses if that is outside the box.

        With no `xy`, it is a fair player's throw at `pad`, or at any pad.
        """
        if colour not in self.colours:
            raise DeviceError(
                "This table has no {colour} frogs. It has {colours}.", colour=colour, colours=", ".join(self.colours)
            )
        if self.frogs_in_box >= MAX_FROGS:
            raise DeviceError("The box is full. Tip it out for a new round.")
        self.play(lambda moves: moves.throw(colour, xy, pad))

    def new_round(self) -> None:
        """Tips the box out, puts it back shifted and turned, and places the pads anew."""
        self.play(Moves.new_round)

    def lift_pad(self, name: str | None = None) -> None:
        """Takes a pad out with its frogs: by default the one with the most."""
        self.play(lambda moves: moves.lift_pad(name))

    def take_back(self, index: int = -1) -> None:
        """Takes a frog out: by default the last one thrown."""
        self.play(lambda moves: moves.take_back(index))

    def take_back_near(self, xy: Point) -> None:
        """Takes out the frog that lies nearest to `xy`, in picture pixels."""
        distances = [math.dist(xy, frog["xy"]) for frog in self.truth()["frogs"]]
        if distances:
            self.take_back(distances.index(min(distances)))

    def reach(self, xy: Point | None = None, hold: float = 0.5) -> None:
        """An arm comes in, keeps still for `hold` seconds, and leaves."""
        self.play(lambda moves: moves.reach(xy or moves.world.box_xy, hold))

    def play(self, script: Callable[[Moves], Script]) -> None:
        """Queues any move."""
        with self._lock:
            if len(self._scripts) >= MAX_WAITING_MOVES:
                raise DeviceError("Too many moves are waiting. Let the table catch up.")
            self._scripts.append(script(self._moves))

    def _advance(self, t: float) -> None:
        self._moves.now = t
        if not self._under_way:
            self._moves.done_until = t
        while self._scripts:
            try:
                next(self._scripts[0])
                break
            except StopIteration:
                self._scripts.popleft()
        self._under_way = bool(self._scripts)

    def _show(self, pads: list[Piece]) -> None:
        with self._lock:
            self._scripts.clear()
            self._under_way = False
            world = self._world
            world.box_xy, world.box_angle = (self.look.size[0] / 2, self.look.size[1] / 2), 0.0
            world.pads, world.frogs, world.flying, world.arm = list(pads), [], [], None

    def _pixel(self, xy: Point) -> list[int]:
        scale = self.size[1] / self.look.size[1]
        return [round(scale * (value + shift)) for value, shift in zip(xy, self.optics.shift, strict=True)]
