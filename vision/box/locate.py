"""Finds this table's box from any viewpoint, and turns its top view the way that calibration saw it.

The network only proposes rims. The print on the floor of the owner's own empty box decides among them.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.box.corners import Opening, find_openings
from vision.box.edges import snap
from vision.box.floor import best_shift, has_print, match_features, moved, print_likeness, refined, shows_bold_print
from vision.box.viewpoint import aspect
from vision.colours import colour_gap
from vision.errors import BoxNotFound, CannotSee
from vision.flaws import flaw_that_hides, refusal_for
from vision.light import is_strong_cast, matched
from vision.reading import Image, Point
from vision.segmentation.network import STRIDE, Plane, segment
from vision.view import TopView, clockwise, homography, project, resized, size_of
from vision.wording import Wording

NO_BOX = Wording("I cannot find the box. Get all four of its corners in the picture, and hold the camera above it.")
OTHER_BOX = Wording(
    "This does not look like the box that Swampside knows. Use that box, or teach it this one as a new table."
)
PLAIN_RIM = 0.6
"""The `Opening.certainty` from which there is no doubt of a box."""
_WALL_PIXELS = 20
_SEARCHED_SIDE = 720
_SAME_TURN_BONUS = 0.01
"""The lead of the turn that the box had before. It decides only when the floor has no print."""
_SAME_PRINT = 0.1
"""The least `FoundBox.likeness` of one box in two pictures."""
_PLAINLY_SAME_PRINT = 0.2
_LEAST_BARE = 0.2
"""The least `FoundBox.bare_share` of a box that has no print to know it by."""
_MOSTLY_BARE = 0.5
_STRONGEST_LAMP = 2.5
"""A floor whose weakest channel has gained so many times more than its strongest is of another colour."""


@dataclass(frozen=True, eq=False)
class FoundBox:
    view: TopView
    top: Image
    floor: Image
    """The empty box, lined up with `top` and in its light."""
    gain: Array
    """How much brighter blue, green and red are than in the empty box."""
    likeness: float
    """The `print_likeness` of `floor` and `top`, which counts for less the less of the floor is bare."""
    bare: Array
    """A mask of the floor that has the colours of the empty box."""
    bare_share: float
    """That mask's share of the floor which shows in both pictures."""

    @property
    def may_hide_its_print(self) -> bool:
        """The pads can cover all of a sparse print. The floor then has the box's colour, and no other box's print."""
        is_alike = self.bare_share > _MOSTLY_BARE and not is_strong_cast(self.gain)
        return is_alike and not shows_bold_print(self.top, self.bare)


def locate_box(image: Image, empty: Image, sides: tuple[float, float], before: TopView) -> FoundBox:
    """`empty` is the empty box's top view, with a rim of these `sides`. `before` is where the box last stood.

    A lid may have the same print as the box. Of two such, the box is the one with the pads in it.
    """
    openings = find_openings(image)
    found = [_lined_up(image, empty, sides, before, each.corners) for each in openings if not each.cut_off]
    is_printed, colour = has_print(empty), np.median(empty[::8, ::8], axis=(0, 1))

    def is_own(box: FoundBox) -> bool:
        if box.gain[colour.argmin()] > _STRONGEST_LAMP * box.gain[colour.argmax()]:
            return False
        return box.likeness > _SAME_PRINT if is_printed else box.bare_share > _LEAST_BARE

    own = [*filter(is_own, found)] or [*filter(is_own, _by_print_alone(image, empty, sides))]
    if own := own or [box for box in found if box.may_hide_its_print]:
        return max(own, key=_area_of_pads) if own[1:] else own[0]
    raise _why_not_found(image, openings)


def box_at(
    image: Image, empty: Image, sides: tuple[float, float], before: TopView, corners: Sequence[Point]
) -> FoundBox:
    """As `locate_box`, for a box whose corners a player has marked. Their word is taken for which box it is."""
    return _lined_up(image, empty, sides, before, snap(image, clockwise(np.array(corners, float)), reach=7).corners)


def _area_of_pads(box: FoundBox) -> float:
    return float((segment(box.top, box.floor).probability(Plane.PAD) * box.view.inside()[::STRIDE, ::STRIDE]).mean())


def _why_not_found(image: Image, openings: list[Opening]) -> CannotSee:
    likeliest = max(openings, key=lambda each: each.certainty, default=None)
    rim = likeliest.corners if likeliest and likeliest.certainty > PLAIN_RIM else ()
    if flaw := flaw_that_hides(image, rim):
        return refusal_for(flaw.kind)
    if openings and openings[0].cut_off:
        return refusal_for("cut_off", BoxNotFound)
    return BoxNotFound(OTHER_BOX if len(rim) else NO_BOX)


def _lined_up(image: Image, empty: Image, sides: tuple[float, float], before: TopView, corners: Array) -> FoundBox:
    """Tries the four ways that the box may be turned."""
    views = [TopView(np.roll(corners, quarters, axis=0), sides) for quarters in range(4)]
    tops = [view.of(image) for view in views]

    def slid(with_patches: bool) -> FoundBox:
        guesses = []
        for view, top in zip(views, tops, strict=True):
            misshapen = abs(np.log(aspect(view.corners, size_of(image)) * sides[1] / sides[0]))
            fit, shift = best_shift(empty, top, with_patches)
            guesses.append((fit - 0.1 * misshapen + _SAME_TURN_BONUS * _agreement(view, before), view, shift))
        return _laid_over(image, empty, *max(guesses, key=lambda guess: guess[0])[1:])

    tries = [slid(with_patches=False)]
    if tries[0].likeness >= _PLAINLY_SAME_PRINT or not has_print(empty):
        return tries[0]
    tries.append(slid(with_patches=True))
    # Sliding the print finds nothing if a corner is far off. Single features still match.
    if tries[1].likeness < _PLAINLY_SAME_PRINT and (matrix := match_features(empty, tops[0])) is not None:
        view = views[round(-np.arctan2(matrix[1, 0] - matrix[0, 1], matrix[0, 0] + matrix[1, 1]) / (np.pi / 2)) % 4]
        tries.append(_laid_over(image, empty, view, view.matrix @ np.linalg.inv(views[0].matrix) @ matrix))
    return max(tries, key=lambda each: each.likeness)


def _by_print_alone(image: Image, empty: Image, sides: tuple[float, float]) -> list[FoundBox]:
    """For a box whose rim the network has not seen. The rim is taken to lie over the floor as it did in calibration."""
    zoom = _SEARCHED_SIDE / max(image.shape[:2])
    if (matrix := match_features(empty, resized(image, zoom))) is None:
        return []
    view = TopView(project(matrix, TopView(np.zeros((4, 2)), sides).rim) / zoom, sides)
    return [_laid_over(image, empty, view, np.eye(3))]


def _laid_over(image: Image, empty: Image, rough: TopView, guess: Array) -> FoundBox:
    """`guess` roughly lays the empty floor on the floor of the `rough` view."""
    matrix, middle, zoom = guess, rough.rim.mean(0), np.ones(2)
    # Where the print bears a guess out, it is a surer measure of the scale than the rim is.
    if (exact := refined(empty, rough.of(image), guess)) is not None:
        matrix, zoom = exact, (project(exact, middle + np.eye(2)) - project(exact, middle)).diagonal().clip(0.7, 1.4)
    view = TopView(rough.corners, (rough.sides[0] / zoom[0], rough.sides[1] / zoom[1]))
    top, matrix = view.of(image), homography(rough.rim, view.rim) @ matrix
    # Floor that the near wall hid in calibration is unknown, which the network reads from black.
    inside = empty * rough.inside(-3)[..., None]
    in_both = view.inside(_WALL_PIXELS) & moved(rough.inside(_WALL_PIXELS), matrix, view.size)
    floor, gain = matched(moved(inside, matrix, view.size), top, in_both)
    bare = in_both & ~_covered(floor, top)
    share = bare.sum() / max(in_both.sum(), 1)
    return FoundBox(view, top, floor, gain, print_likeness(floor, top, bare) * np.sqrt(share), bare, share)


def _covered(floor: Image, top: Image) -> Array:
    """A mask of the pads and frogs, and of their edges. Print that is a little out of line is too thin to count."""
    differs = (colour_gap(floor[::2, ::2].astype(np.float32), top[::2, ::2].astype(np.float32)) > 0.25).astype(np.uint8)
    things = cv2.dilate(cv2.erode(differs, np.ones((5, 5), np.uint8)), np.ones((9, 9), np.uint8))
    return np.asarray(cv2.resize(things, size_of(top), interpolation=cv2.INTER_NEAREST))


def _agreement(one: TopView, other: TopView) -> float:
    """The cosine of the angle between their first sides."""
    first, second = (view.corners[1] - view.corners[0] for view in (one, other))
    return float(first @ second / (np.linalg.norm(first) * np.linalg.norm(second)))
