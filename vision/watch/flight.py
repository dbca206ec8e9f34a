"""Follows a frog through the air, for the throws whose end the still picture does not show."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np
from numpy.typing import NDArray

from vision.arrays import Array
from vision.colours import Palette
from vision.reading import Point, Reading
from vision.view import depth_inside
from vision.watch.motion.compare import Comparison, look_alike
from vision.watch.motion.masks import reshaped
from vision.watch.motion.thumbnail import Thumbnail
from vision.watch.odds import BOUNCE_RADII, COMMON, FLUKE, RARE

_BLUR_FROGS = (0.35, 14.0)
_MOST_BLURS = 4
_LEAST_TRAVEL_RADII = 1.5
_BEHIND_A_WALL_RADII = 1.5
"""Seen at a slant, the floor behind the near wall lies outside the rim."""
_LIGHTS = (0.6, 0.8, 1.0, 1.25, 1.5)
_WORST_MISFIT = 0.6
_MISFIT_SCALE = 0.05
_WORST_TINT = 0.7


@dataclass(frozen=True)
class Flight:
    end: Point
    """Where it was last seen, in the frame's pixels."""
    odds_of_landing: float
    """That it was a frog, and stayed in the box."""
    likelihoods: dict[str, float]
    """How well each colour fits it. The best has 1."""


@dataclass(frozen=True)
class _Blur:
    xy: Point
    pixels: NDArray[np.float32]
    behind: NDArray[np.float32]


def find_flight(
    frames: Sequence[Thumbnail], before: Thumbnail, after: Thumbnail, scene: Reading, palette: Palette
) -> Flight | None:
    """Something of a frog's size and colour that crossed into the box between two rests."""
    radius = scene.frog_radius
    path: list[_Blur] = []
    for frame in frames:
        blurs = _blurs(frame, before, after, radius * frame.scale)
        if path and blurs:
            path.append(min(blurs, key=lambda blur: math.dist(blur.xy, path[-1].xy)))
        elif not path:
            path += [blur for blur in blurs if depth_inside(scene.box, blur.xy) > -BOUNCE_RADII * radius][:1]
    if not any(depth_inside(scene.box, blur.xy) > 0 for blur in path):
        return None
    # The largest blurs are the earliest, before the frog can have knocked another.
    telling = sorted(path, key=lambda blur: -len(blur.pixels))[:4]
    pixels, behind = np.vstack([blur.pixels for blur in telling]), np.vstack([blur.behind for blur in telling])
    misfits = {
        colour: _misfit(pixels, behind, swatch) for colour, swatch in zip(palette.names, palette.colours, strict=True)
    }
    best = min(misfits.values())
    if best > _WORST_MISFIT:
        return None
    fits = {colour: max(math.exp((best - misfit) / _MISFIT_SCALE), FLUKE) for colour, misfit in misfits.items()}
    return Flight(path[-1].xy, _odds_of_landing([blur.xy for blur in path], scene), fits)


def _odds_of_landing(path: list[Point], scene: Reading) -> float:
    if max(math.dist(path[0], xy) for xy in path) < _LEAST_TRAVEL_RADII * scene.frog_radius:
        # It showed too briefly to tell which way it went.
        return COMMON
    (x0, y0), (x, y) = path[-2:]
    depth = min(depth_inside(scene.box, xy) for xy in ((x, y), (2 * x - x0, 2 * y - y0)))
    return 1 / FLUKE if depth > -_BEHIND_A_WALL_RADII * scene.frog_radius else RARE


def _blurs(frame: Thumbnail, before: Thumbnail, after: Thumbnail, radius: float) -> list[_Blur]:
    """What is in this frame and in neither rest, largest first."""
    if look_alike(frame, after):
        return []
    since, until = Comparison(frame, before), Comparison(frame, after)
    passing = reshaped(reshaped(since.spots & until.spots, cv2.MORPH_OPEN, 2), cv2.MORPH_CLOSE, 3)
    count, labels, stats, centres = cv2.connectedComponentsWithStats(passing.view(np.uint8))
    sizes = stats[:, cv2.CC_STAT_AREA] / (np.pi * radius**2)
    found = sorted(
        (label for label in range(1, count) if sizes[label] >= _BLUR_FROGS[0]), key=lambda label: -sizes[label]
    )
    # A knock or a change of lamp shows all over the picture.
    if not found or len(found) > _MOST_BLURS or sizes[found[0]] > _BLUR_FROGS[1]:
        return []
    blurs = []
    for label in found:
        mask = labels == label
        outside = since.from_outside
        is_a_finger = (outside & mask).any() and np.count_nonzero(outside) > _BLUR_FROGS[1] * np.pi * radius**2
        if not is_a_finger:
            pixels, behind = (np.asarray(one)[mask].astype(np.float32) for one in (frame.pixels, since.relit))
            blurs.append(_Blur(after.to_frame(centres[label]), pixels, behind))
    return blurs


def _misfit(pixels: NDArray[np.float32], behind: NDArray[np.float32], swatch: Array) -> float:
    """A blur is a blend of the frog and what is behind it. This is the share that no such blend explains."""
    seen = pixels - behind
    misfits = []
    for light in _LIGHTS:
        full = np.minimum(light * np.array(swatch, np.float32), 255) - behind
        blend = ((seen * full).sum(axis=1) / ((full * full).sum(axis=1) + 1)).clip(0, 1)
        left = np.linalg.norm(seen - blend[:, None] * full, axis=1).sum() / (np.linalg.norm(seen, axis=1).sum() + 1)
        misfits.append(float(left) + 0.1 * abs(math.log(light)))
    return min(misfits)


def nearest_colour(pixels: NDArray[np.uint8], palette: Palette) -> str | None:
    """The frog's colour that these pixels have, in light or in shade. None if they have no frog's."""
    ratios = np.log((np.median(pixels, axis=0) + 10) / (palette.colours + 10))
    misfits = np.ptp(ratios, axis=1) + 0.25 * np.abs(ratios.mean(1))
    return palette.names[misfits.argmin()] if misfits.min() < _WORST_TINT else None
