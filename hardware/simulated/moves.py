"""What players do, as scripts. A script changes the world a little, and yields until the next frame."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from hardware.simulated.brush import Point, turned
from hardware.simulated.look import PADS
from hardware.simulated.world import Arm, Piece, World

Script = Iterator[None]

_HIT_SHARE = 0.45
_FLIGHT_SECONDS = 0.45
_REACH_SECONDS = 0.45


class Moves:
    def __init__(self, world: World) -> None:
        self.world = world
        self.now = 0.0
        """The time of the frame that is being drawn."""
        self.done_until = 0.0
        """When the last step ended. Steps follow on from it, so scripts keep their pace at any frame rate."""
        self.landed: list[str] = []

    def during(self, seconds: float) -> Iterator[float]:
        """The share of a step that has passed, once for each frame in it."""
        start = self.done_until
        while self.now < start + seconds:
            yield (self.now - start) / seconds
        self.done_until = start + seconds

    def pause(self, seconds: float) -> Script:
        for _ in self.during(seconds):
            yield

    def throw(self, colour: str, xy: Point | None, pad: str | None = None) -> Script:
        world = self.world
        aim = self._aim(pad) if xy is None else world.to_box(xy)
        spot = world.clear_spot_near(aim) if world.in_box(aim) else aim
        yield from self.fly([Piece(colour, spot, world.rng.uniform(0, 360))])

    def fly(self, frogs: Sequence[Piece]) -> Script:
        """Frogs come in over the near edge and rest exactly where they say. One outside the box is picked up."""
        world = self.world
        width, height = world.look.size
        hands = [world.to_box((world.rng.uniform(0.25, 0.75) * width, 1.05 * height)) for _ in frogs]
        for share in self.during(_FLIGHT_SECONDS):
            left = (1 - share) ** 1.6
            lift = math.sin(math.pi * left * 0.8)
            world.flying = [
                replace(frog, xy=_between(frog.xy, hand, left), angle=frog.angle + 400 * left, height=lift)
                for frog, hand in zip(frogs, hands, strict=True)
            ]
            yield
        inside = [frog for frog in frogs if world.in_box(frog.xy)]
        world.frogs = world.frogs + inside
        self.landed += [frog.name for frog in inside]
        world.flying = [frog for frog in frogs if frog not in inside]
        if world.flying:
            yield from self.pause(0.4)
            world.flying = []

    def reach(self, xy: Point, hold: float) -> Script:
        yield from self.arm_to(xy)
        yield from self.pause(hold)
        yield from self.arm_away()

    def take_back(self, index: int) -> Script:
        world = self.world
        if not -len(world.frogs) <= index < len(world.frogs):
            return
        yield from self.arm_to(world.to_picture(world.frogs[index].xy))
        yield from self.pause(0.2)
        del world.frogs[index]
        yield from self.arm_away()

    def lift_pad(self, name: str | None) -> Script:
        world = self.world
        carrying = [world.place_of(frog) for frog in world.frogs]
        choice = [pad for pad in world.pads if name in (None, pad.name)]
        if not choice:
            return
        pad = max(choice, key=lambda pad: carrying.count(pad.name))
        yield from self.arm_to(world.to_picture(pad.xy))
        yield from self.pause(0.2)
        world.remove_pad(pad.name)
        yield from self.arm_away()

    def new_round(self) -> Script:
        world, rng = self.world, self.world.rng
        width, height = world.look.size
        yield from self._carry_box((world.box_xy[0], 1.6 * height), world.box_angle + 25)
        world.pads, world.frogs = [], []
        world.box_angle = rng.choice((0, 180)) + 20
        yield from self.pause(0.3)
        back = (width * rng.uniform(0.44, 0.56), height * rng.uniform(0.485, 0.515))
        yield from self._carry_box(back, world.box_angle - 20 + rng.uniform(-9, 9))
        for pad in world.random_pads():
            yield from self.arm_to(world.to_picture(pad.xy), 0.3)
            world.pads = [*world.pads, pad]
        yield from self.arm_away()

    def arm_to(self, xy: Point, seconds: float = _REACH_SECONDS) -> Script:
        world = self.world
        angle = world.arm.angle if world.arm else world.rng.uniform(-30, 30)
        start = world.arm.fingertips if world.arm else self._out_of_sight(xy, angle)
        for share in self.during(seconds):
            world.arm = Arm(_between(start, xy, _eased(share)), angle)
            yield
        world.arm = Arm(xy, angle)

    def arm_away(self) -> Script:
        if arm := self.world.arm:
            yield from self.arm_to(self._out_of_sight(arm.fingertips, arm.angle))
        self.world.arm = None

    def _carry_box(self, xy: Point, angle: float) -> Script:
        world = self.world
        start, start_angle = world.box_xy, world.box_angle
        for share in self.during(0.6):
            world.box_xy = _between(start, xy, _eased(share))
            world.box_angle = start_angle + (angle - start_angle) * _eased(share)
            world.arm = Arm((world.box_xy[0], world.box_xy[1] + 0.42 * world.look.box_side), 0.0)
            yield
        world.box_xy, world.box_angle = xy, angle

    def _aim(self, name: str | None) -> Point:
        world, look = self.world, self.world.look
        targets = [pad for pad in world.pads if name in (None, pad.name)]
        hit = bool(targets) and world.rng.random() < _HIT_SHARE
        while True:
            spot = world.random_spot(look.floor_reach)
            if hit and any(math.dist(spot, pad.xy) < 0.7 * look.pad_radius for pad in targets):
                return spot
            if not hit and world.place_of(Piece("", spot)) not in PADS:
                return spot

    def _out_of_sight(self, xy: Point, angle: float) -> Point:
        x, y = turned((0, 1.25 * (1.1 * self.world.look.size[1] - xy[1])), angle) + xy
        return float(x), float(y)


def _between(start: Point, end: Point, share: float) -> Point:
    return start[0] + share * (end[0] - start[0]), start[1] + share * (end[1] - start[1])


def _eased(share: float) -> float:
    return share * share * (3 - 2 * share)
