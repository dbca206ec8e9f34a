"""All that video adds to a still reading: what changed, where a hand went, and what flew."""

import math
from dataclasses import replace
from functools import cached_property

from vision.reading import Image, Point, Reading
from vision.watch.evidence.change import Change, Patch
from vision.watch.evidence.flight import Flight, Swatches, find_flight, nearest_colour
from vision.watch.motion.masks import share_near
from vision.watch.motion.rest import Rest
from vision.watch.odds import BOUNCE_RADII, RARE

_PAD_GONE_SHARE = 0.45


class Evidence:
    def __init__(
        self, before: Image, old: Reading, rest: Rest, new: Reading, swatches: Swatches, resumed: bool = False
    ) -> None:
        self.resumed = resumed
        """The earlier picture does not show the known frogs, so the change says nothing about them."""
        self.change = Change(before, old, rest.picture, new)
        self.rearranged = rest.rearranged
        self._old, self._rest, self._new, self.swatches = old, rest, new, swatches

    @property
    def hand(self) -> bool:
        return self._rest.motion.reach is not None

    @property
    def interrupted(self) -> bool:
        return self.resumed or self._rest.motion.interrupted

    def reached(self, xy: Point) -> bool:
        """Whether a hand has been at this point. A fingertip may show poorly, so near is enough."""
        reach, scale = self._rest.motion.reach, self._rest.glimpse.scale
        radius = BOUNCE_RADII * self._new.frog_radius * scale
        return reach is not None and share_near(reach, (xy[0] * scale, xy[1] * scale), radius) > 0

    @cached_property
    def flight(self) -> Flight | None:
        """Fingers are too easily taken for a flight, so there is none after a hand."""
        motion = self._rest.motion
        if self.hand or self.interrupted:
            return None
        flight = find_flight(motion.frames, motion.before, self._rest.glimpse, self._new, self.swatches)
        reach = BOUNCE_RADII * self._new.frog_radius
        bounced_out = flight and any(
            not patch.inside and math.dist(patch.xy, flight.end) < reach for patch in self.change.patches
        )
        return replace(flight, odds_of_landing=RARE) if flight and bounced_out else flight

    @cached_property
    def new_outside(self) -> set[str | None]:
        """The colours of the frogs that have turned up beside the box."""
        return {self.colour_of(patch) for patch in self.change.patches if not patch.inside}

    def colour_of(self, patch: Patch) -> str | None:
        return nearest_colour(patch.pixels, self.swatches)

    @property
    def pad_replaced(self) -> bool:
        """Whether most of a pad's place now shows something else, which no throw can do."""
        outlines = [tuple(map(self.change.carried, pad.outline)) for pad in self._old.pads]
        return any(self.change.share_replaced(outline) > _PAD_GONE_SHARE for outline in outlines)

    @property
    def box_move(self) -> float:
        """How far the box has moved in the picture, in frogs' radii."""
        return max(math.dist(corner, self.change.carried(corner)) for corner in self._old.box) / self._new.frog_radius
