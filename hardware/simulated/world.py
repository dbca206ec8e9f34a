"""Where everything on the simulated table is. Pads and frogs are placed in pixels from the box's centre."""

import math
import random
from dataclasses import dataclass, replace

from hardware.simulated.brush import Point, turned
from hardware.simulated.look import PADS, Look

BOTTOM = "bottom"


@dataclass(frozen=True)
class Piece:
    name: str
    """A pad's clef, or a frog's colour."""
    xy: Point
    angle: float = 0.0
    height: float = 0.0
    """Above 0 while it is in the air: 1 is the top of a throw."""
    under: bool = False
    """A frog that has slid beneath a pad."""


@dataclass(frozen=True)
class Arm:
    """In picture pixels."""

    fingertips: Point
    angle: float


class World:
    def __init__(self, look: Look, rng: random.Random) -> None:
        self.look = look
        self.rng = rng
        self.box_xy: Point = (look.size[0] / 2, look.size[1] / 2)
        self.box_angle = 0.0
        self.pads: list[Piece] = []
        self.frogs: list[Piece] = []
        self.flying: list[Piece] = []
        self.arm: Arm | None = None

    def to_picture(self, xy: Point) -> Point:
        x, y = turned(xy, self.box_angle) + self.box_xy
        return float(x), float(y)

    def to_box(self, xy: Point) -> Point:
        x, y = turned((xy[0] - self.box_xy[0], xy[1] - self.box_xy[1]), -self.box_angle)
        return float(x), float(y)

    def corners(self) -> list[Point]:
        half = self.look.box_side / 2
        return [self.to_picture((x * half, y * half)) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))]

    def in_box(self, xy: Point) -> bool:
        return max(map(abs, xy)) <= self.look.box_side / 2

    def place_of(self, frog: Piece) -> str:
        carriers = (pad.name for pad in self.pads if math.dist(pad.xy, frog.xy) < self.look.pad_radius)
        return BOTTOM if frog.under else next(carriers, BOTTOM)

    def move_pad(self, name: str, by: Point, height: float = 0.0) -> None:
        """Moves a pad, with the frogs that it carries."""

        def moved(piece: Piece) -> Piece:
            return replace(piece, xy=(piece.xy[0] + by[0], piece.xy[1] + by[1]), height=height)

        self.frogs = [moved(frog) if self.place_of(frog) == name else frog for frog in self.frogs]
        self.pads = [moved(pad) if pad.name == name else pad for pad in self.pads]

    def remove_pad(self, name: str) -> None:
        self.frogs = [frog for frog in self.frogs if self.place_of(frog) != name]
        self.pads = [pad for pad in self.pads if pad.name != name]

    def random_pads(self) -> list[Piece]:
        radius = self.look.pad_radius
        while True:
            spots = [self.random_spot(self.look.floor_reach - 1.15 * radius) for _ in PADS]
            if all(math.dist(spots[index - 1], spot) > 2.25 * radius for index, spot in enumerate(spots)):
                return [Piece(name, spot, self.rng.uniform(0, 360)) for name, spot in zip(PADS, spots, strict=True)]

    def random_spot(self, reach: float) -> Point:
        return self.rng.uniform(-reach, reach), self.rng.uniform(-reach, reach)

    def clear_spot_near(self, aim: Point) -> Point:
        """A spot close to `aim` where a frog lies in plain sight. In a box too full for that, `aim` itself."""
        radius = self.look.frog_radius
        for attempt in range(3000):
            # A sunflower spiral tries the nearest spots first.
            distance, angle = 0.4 * radius * math.sqrt(attempt), 2.4 * attempt
            spot = (aim[0] + distance * math.cos(angle), aim[1] + distance * math.sin(angle))
            if self._is_clear(spot):
                return spot
        return aim

    def _is_clear(self, spot: Point) -> bool:
        radius = self.look.frog_radius
        return (
            max(map(abs, spot)) < self.look.floor_reach - 1.3 * radius
            and all(abs(math.dist(spot, pad.xy) - self.look.pad_radius) > 1.3 * radius for pad in self.pads)
            and all(math.dist(spot, frog.xy) > 2.4 * radius for frog in self.frogs)
        )
