"""Things in the box that are neither frog, pad nor floor: a hand, a card, or a frog that the model has missed."""

import cv2
import numpy as np

from vision.arrays import Array
from vision.colours import tint
from vision.network import FROG_RADIUS
from vision.reading import Image

_OTHER_TINT = 0.2
_TOO_DARK_TO_TELL = 45


def obstruction(picture: Image, reference: Image, watched: Array, pads: Array) -> Array | None:
    """The middle of a `watched` patch that has changed colour: one of a frog's size on the `pads`, larger elsewhere."""
    now, before = (cv2.blur(view, (3, 3))[::2, ::2].astype(np.float32) for view in (picture, reference))
    changed = (np.square(tint(now) - tint(before)) @ np.ones(2) > _OTHER_TINT**2) & (watched[::2, ::2] > 0)
    changed &= now @ np.full(3, 1 / 3) > _TOO_DARK_TO_TELL
    depth = 2 * cv2.distanceTransform(changed.astype(np.uint8), cv2.DIST_L2, 3) - 1
    _, excess, _, at = cv2.minMaxLoc(depth - FROG_RADIUS * np.where(pads[::2, ::2], 0.65, 1.5).astype(np.float32))
    return 2.0 * np.array(at) if excess > 0 else None
