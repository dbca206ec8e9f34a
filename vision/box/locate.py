"""Finds this table's box from any viewpoint, and turns its top view the way that calibration saw it."""

from dataclasses import dataclass

import numpy as np

from vision.arrays import Array
from vision.box.corners import find_rims
from vision.box.floor import best_shift, moved, refined
from vision.box.viewpoint import aspect
from vision.colours import tint
from vision.errors import CannotSee
from vision.light import matched
from vision.reading import Image
from vision.view import TopView, homography, project, size_of
from vision.wording import Wording

NO_BOX = Wording("I cannot find the box. Get all four of its corners in the picture, and hold the camera above it.")
_WALL_PIXELS = 20
_GUESSES_TRIED = 3
_HABIT = 0.01
"""The lead of the turn that the box had before. It decides only when the floor has no print."""


@dataclass(frozen=True, eq=False)
class FoundBox:
    view: TopView
    top: Image
    floor: Image
    """The empty box, lined up with `top` and in its light."""
    gain: Array
    """How much brighter blue, green and red are than in the empty box."""


def locate_box(image: Image, empty: Image, sides: tuple[float, float], before: TopView) -> FoundBox:
    """`empty` is the empty box's top view, with a rim of these `sides`. `before` is where the box last stood."""
    guesses = []
    for rim in find_rims(image):
        for quarters in range(4):
            view = TopView(np.roll(rim.corners, quarters, axis=0), sides)
            misshapen = abs(np.log(aspect(view.corners, size_of(image)) * view.sides[1] / view.sides[0]))
            top = view.of(image)
            fit, shift = best_shift(empty, top)
            guesses.append((fit - 0.1 * misshapen + _HABIT * _agreement(view, before), view, top, shift))
    guesses.sort(key=lambda guess: -guess[0])
    for _, view, top, shift in guesses[:_GUESSES_TRIED]:
        # Where the print bears a guess out, it is a surer measure of the scale than the rim is.
        if (matrix := refined(empty, top, shift)) is None:
            continue
        middle = view.rim.mean(0)
        zoom = (project(matrix, middle + np.eye(2)) - project(matrix, middle)).diagonal()
        if box := _lined_up(image, empty, view, matrix, zoom):
            return box
    for _, view, _, shift in guesses[:1]:
        if box := _lined_up(image, empty, view, shift, np.ones(2)):
            return box
    raise CannotSee(NO_BOX)


def _lined_up(image: Image, empty: Image, rough: TopView, matrix: Array, zoom: Array) -> FoundBox | None:
    """`matrix` lays the empty floor on the view's, which is too large by `zoom`. None if their colours differ."""
    view = TopView(rough.corners, (rough.sides[0] / zoom[0], rough.sides[1] / zoom[1]))
    top, matrix = view.of(image), homography(rough.rim, view.rim) @ matrix
    # Floor that the near wall hid in calibration is unknown, which the network reads from black.
    inside = empty * rough.inside(-3)[..., None]
    in_both = view.inside(_WALL_PIXELS) & moved(rough.inside(_WALL_PIXELS), matrix, view.size)
    floor, gain = matched(moved(inside, matrix, view.size), top, in_both)
    return FoundBox(view, top, floor, gain) if _same_colours(floor, top, in_both, gain) else None


def _agreement(one: TopView, other: TopView) -> float:
    """The cosine of the angle between their first sides."""
    first, second = (view.corners[1] - view.corners[0] for view in (one, other))
    return float(first @ second / (np.linalg.norm(first) * np.linalg.norm(second)))


def _same_colours(floor: Image, top: Image, mask: Array, gain: Array) -> bool:
    chosen = mask[::6, ::6] > 0
    gaps = np.linalg.norm(tint(floor[::6, ::6][chosen] * 1.0) - tint(top[::6, ::6][chosen] * 1.0), axis=1)
    return bool((gaps < 0.2).mean() > 0.2 and gain.max() / gain.min() < 2.2)
