"""What the rest detector hands on: a rest, and what was seen on the way to it."""

from collections import deque
from dataclasses import dataclass, replace

from vision.reading import Image
from vision.watch.motion.glimpse import Glimpse
from vision.watch.motion.masks import Mask

_KEPT_FRAMES = 60
_SIGHTINGS_OF_A_HAND = 3


class Motion:
    """Masks have the size of the glimpses."""

    def __init__(self, before: Glimpse, interrupted: bool = False) -> None:
        self.before = before
        """The clear view that it began from."""
        self.interrupted = interrupted
        """Frames are missing, so anything may have happened."""
        self.frames: deque[Glimpse] = deque(maxlen=_KEPT_FRAMES)
        """The latest frames up to the first hand."""
        self.reach: Mask | None = None
        """Where a hand has been."""
        self.before_the_hand: Image | None = None
        """If something was moving before the first hand came, the last frame without it."""
        self._sightings: list[Mask] = []

    def add_frame(self, glimpse: Glimpse) -> None:
        if self.reach is None:
            # A fresh glimpse drops all that was worked out from the pixels.
            self.frames.append(Glimpse(glimpse.pixels, glimpse.scale))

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
    glimpse: Glimpse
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

    def before_the_hand(self, picture: Image) -> "Rest":
        """As if all had come to rest in the last picture without the hand."""
        motion = Motion(self.motion.before)
        motion.frames = self.motion.frames
        return replace(self, picture=picture, glimpse=motion.before, motion=motion, cover=None, arm=False)
