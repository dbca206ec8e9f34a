"""All that video adds to a still reading: what changed, where a hand went, and what flew."""

import math
from functools import cached_property

from vision.reading import Image, Point, Reading
from vision.watch.change import Change, Patch
from vision.watch.flight import Flight, Swatches, find_flight, nearest_colour
from vision.watch.masks import share_near
from vision.watch.motion import Rest

_PAD_NUDGE = 0.25
"""In frogs' radii."""
_PAD_GONE = 0.45


class Evidence:
    def __init__(
        self, before: Image, old: Reading, rest: Rest, new: Reading, swatches: Swatches, resumed: bool = False
    ) -> None:
        self.resumed = resumed
        """The earlier picture does not show the known frogs, so the change says nothing about them."""
        self.change = Change(before, old, rest.picture, new)
        self._old, self._rest, self._new, self._swatches = old, rest, new, swatches

    @property
    def hand(self) -> bool:
        return self._rest.motion.reach is not None

    @property
    def interrupted(self) -> bool:
        return self.resumed or self._rest.motion.interrupted

    def reached(self, xy: Point) -> bool:
        """Whether a hand has been at this point. A fingertip may show poorly, so near is enough."""
        reach, scale = self._rest.motion.reach, self._rest.glimpse.scale
        radius = 4 * self._new.frog_radius * scale
        return reach is not None and share_near(reach, (xy[0] * scale, xy[1] * scale), radius) > 0

    @cached_property
    def flight(self) -> Flight | None:
        """Costly, and needed only when the reading shows no new frog. Fingers are too easily taken for a flight."""
        motion = self._rest.motion
        if self.hand or self.interrupted:
            return None
        return find_flight(motion.frames, motion.before, self._rest.glimpse, self._new, self._swatches)

    def has_new_hue(self, xy: Point | None) -> bool:
        """A shadow that has moved with the lamp changes pixels too, but not their hue."""
        return any(xy and math.dist(xy, patch.xy) < self._new.frog_radius for patch in self.change.patches)

    def colour_of(self, patch: Patch) -> str | None:
        return nearest_colour(patch.pixels, self._swatches)

    @cached_property
    def pad_moves(self) -> dict[str, float]:
        """How far each pad has moved within the box, in frogs' radii."""
        was = {pad.name: self.change.carried(centre(pad.outline)) for pad in self._old.pads}
        moves = {pad.name: math.dist(was[pad.name], centre(pad.outline)) for pad in self._new.pads if pad.name in was}
        return {name: distance / self._new.frog_radius for name, distance in moves.items()}

    @property
    def pad_replaced(self) -> bool:
        """Whether most of a pad's place now shows something else, which no throw can do."""
        outlines = [tuple(map(self.change.carried, pad.outline)) for pad in self._old.pads]
        return any(self.change.share_replaced(outline) > _PAD_GONE for outline in outlines)

    @property
    def box_move(self) -> float:
        """How far the box has moved in the picture, in frogs' radii."""
        return max(math.dist(corner, self.change.carried(corner)) for corner in self._old.box) / self._new.frog_radius

    @property
    def pad_nudged(self) -> bool:
        return max(self.pad_moves.values(), default=0) > _PAD_NUDGE


def centre(outline: tuple[Point, ...]) -> Point:
    return sum(x for x, _ in outline) / len(outline), sum(y for _, y in outline) / len(outline)
