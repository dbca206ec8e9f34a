"""Runs the frog network on only the part of a video's picture that has changed since the last rest."""

import math

import cv2
import numpy as np

from vision.reading import Image
from vision.segmentation.network import STRIDE, Maps, exposure_gain, segment

_NOISE_LEVELS = 8
_WINDOW_PIXELS = 144
"""The side of the part that is read again. It is fixed, since OpenCV sets a network up anew for each size."""
_BORDER_PIXELS = 24
"""Along a window's border, the network sees too little of the surroundings, so its marks there are not used."""
_GRID_PIXELS = 16
"""The network's coarsest step. A window on this grid has its pixels in the same cells as the whole picture has."""
_SPREAD_PIXELS = 10
"""The marks of pixels that are this close to a change can change too."""


def segment_changes(picture: Image, reference: Image, earlier_picture: Image, earlier: Maps) -> Maps:
    """As `segment`, given an earlier picture with the same view and reference, and its maps.

    The whole picture is read if the change is wide, or if none shows: a frog of a pad's own colour changes little.
    """
    difference = cv2.cvtColor(cv2.blur(cv2.absdiff(picture, earlier_picture), (7, 7)), cv2.COLOR_BGR2GRAY)
    left, top, width, height = cv2.boundingRect((difference > _NOISE_LEVELS).view(np.uint8))
    down, across = _window_round(top, height, picture.shape[0]), _window_round(left, width, picture.shape[1])
    if not (down and across):
        return segment(picture, reference)
    (rows, used_rows), (columns, used_columns) = down, across
    fresh = segment(picture[rows, columns], reference[rows, columns], gain=exposure_gain(picture)).raw
    used = fresh[:, _cells(used_rows, rows.start), _cells(used_columns, columns.start)]
    raw = earlier.raw.copy()
    raw[:, _cells(used_rows), _cells(used_columns)] = used
    return Maps(raw)


def _window_round(start: int, length: int, side: int) -> tuple[slice, slice] | None:
    """Along one axis: the window's pixels, and those whose marks are used. None if no change fits within these."""
    centred, at_the_end = start + (length - _WINDOW_PIXELS) / 2, side - _WINDOW_PIXELS
    first = _GRID_PIXELS * max(0, min(round(centred / _GRID_PIXELS), math.ceil(at_the_end / _GRID_PIXELS)))
    last = min(side, first + _WINDOW_PIXELS)
    used = slice(first + _BORDER_PIXELS * (first > 0), last - _BORDER_PIXELS * (last < side))
    fits = used.start <= max(0, start - _SPREAD_PIXELS) and min(side, start + length + _SPREAD_PIXELS) <= used.stop
    return (slice(first, last), used) if length and fits else None


def _cells(pixels: slice, origin: int = 0) -> slice:
    return slice((pixels.start - origin) // STRIDE, (pixels.stop - origin) // STRIDE)
