"""What the rest detector hands on: a rest, and what was seen on the way to it."""

from collections import deque
from dataclasses import dataclass, replace

from vision.reading import Image, Point
from vision.watch.motion.masks import Mask, share_near
from vision.watch.motion.thumbnail import Thumbnail

_KEPT_FRAMES = 60
_SIGHTINGS_OF_A_HAND = 3


class Motion:
    """Masks have the size of the thumbnails."""

    def __init__(self, before: Thumbnail, interrupted: bool = False) -> None:
        self.before = before
        """The clear view that it began from."""
        self.interrupted = interrupted
        """Frames are missing, so anything may have happened."""
        self.frames: deque[Thumbnail] = deque(maxlen=_KEPT_FRAMES)
        """The latest frames up to the first hand."""
        self.reach: Mask | None = None
        """Where a hand has been."""
        self.before_the_hand: Image | None = None
        """If something was moving before the first hand came, the last frame without it."""
        self._sightings: list[Mask] = []

    def add_frame(self, thumbnail: Thumbnail) -> None:
        if self.reach is None:
            # A fresh thumbnail drops all that was worked out from the pixels.
            self.frames.append(Thumbnail(thumbnail.pixels, thumbnail.matrix))

    def note(self, image: Image, hand: Mask | None, unmistakable: bool) -> None:
        """The blur of a fast frog can pass for a hand, but not for long."""
        if hand is None:
            self._sightings.clear()
            if self.reach is None:
                self.before_the_hand = image
            return
        self._sightings.append(hand)
        if unmistakable or self.reach is not None or len(self._sightings) >= _SIGHTINGS_OF_A_HAND:
            for sighting in self._sightings:
                self.reach = sighting if self.reach is None else self.reach | sighting
            self._sightings.clear()


@dataclass(frozen=True)
class Rest:
    t: float
    picture: Image
    thumbnail: Thumbnail
    motion: Motion
    rearranged: bool
    """Something in the area lies otherwise than at the rest before. Exposure, shadows and knocks do not count."""
    still_for: float
    cover: Mask | None = None
    """Something large that lies across the area's edge. With one, this is no rest unless it is `accept`ed."""
    arm: bool = False
    """The cover leads out of the picture, as an arm does and a box that was moved does not."""
    gap: bool = False
    """It was the earlier view that had a hand in it, and the hand has left."""
    blurred: bool = False
    """The focus was lost, and did not come back in time."""

    @property
    def covered(self) -> bool:
        return self.cover is not None

    @property
    def hand(self) -> bool:
        """A hand has been over the box since the last rest."""
        return self.motion.reach is not None

    def reached(self, xy: Point, radius: float) -> bool:
        """Whether a hand has been within `radius` of this point of the frame."""
        return self._touches(self.motion.reach, xy, radius)

    def covers(self, xy: Point, radius: float) -> bool:
        """Whether an arm lies within `radius` of this point of the frame."""
        return self.arm and self._touches(self.cover, xy, radius)

    def _touches(self, mask: Mask | None, xy: Point, radius: float) -> bool:
        return mask is not None and share_near(mask, self.thumbnail.from_frame(xy), radius * self.thumbnail.scale) > 0

    def before_the_hand(self, picture: Image) -> "Rest":
        """This rest, as if all had come to rest in the last picture without the hand."""
        motion = Motion(self.motion.before)
        motion.frames = self.motion.frames
        return replace(self, picture=picture, thumbnail=motion.before, motion=motion, cover=None, arm=False)
