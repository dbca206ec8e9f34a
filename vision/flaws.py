"""What is wrong with a picture as a picture. Photos, the wizard, the phone's hints and `doctor` all ask here."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import cv2
import numpy as np

from vision.arrays import Array
from vision.box.viewpoint import aspect
from vision.errors import CannotSee
from vision.light import brightness
from vision.reading import Image, Point
from vision.view import TopView, resized, size_of
from vision.wording import Wording

Kind = Literal["dark", "colourless", "blurred", "cut_off", "slanted", "far", "glare"]

TEXTS: dict[Kind, Wording] = {
    "dark": Wording("The picture is too dark. Switch on a lamp, and check that nothing covers the lens."),
    "colourless": Wording("The picture has no colour. Switch off the camera's black-and-white filter."),
    "blurred": Wording("The picture is blurred. Wipe the lens, let the camera focus, and keep it still."),
    "cut_off": Wording("Part of the box is cut off. Get the whole box in the picture, with some room around it."),
    "slanted": Wording("The box's wall hides too much. Hold the camera higher, and more above the box."),
    "far": Wording("The box is too small in the picture. Come closer, until it fills half of the view."),
    "glare": Wording("Glare hides part of the box. Switch off the flash, or move the lamp or the box."),
}

# For each measure: the value from which it is worth a word, and the value from which the picture cannot be used.
_DARKNESS = (-70, -28)
"""The level of the brighter parts, negated."""
_GREYNESS = (-12, -12)
"""The greatest difference between two channels, negated."""
_BLUR = (0.009, 0.022)
"""An edge's width, as a share of the box's side. A sharp one has under 0.005, and a frog is about 0.08 wide."""
_CUT_OFF = (0.001, 0.06)
"""The share of the box that lies beyond the picture's edge."""
_TILT = (np.radians(45), np.radians(62))
_SMALLNESS = (-0.35, 0)
"""The box's side over the picture's shorter one, negated. How small a box may be depends on its frogs."""
_GLARE = (0.01, np.inf)
"""The share of the box that is burnt out. Whether that matters depends on where the pads lie."""

_SIDE = 256
"""The box's side in the small copy of the picture that is measured."""
_USUAL_SHARE = 0.7
"""The box's side over the picture's shorter one, where the box has not been found."""
_BURNT_LEVEL = 238
_BURNT_WIDTH = 27
"""In pixels of the small copy or of a top view. Anything narrower may be a white frog or a flower."""
_DIRECTIONS = np.array([(np.cos(angle), np.sin(angle)) for angle in np.linspace(0, np.pi, 24, endpoint=False)])
_EDGE_REACH = 32
_BARE_TABLE_CONTRAST = 60
"""The grain of a bare table has soft edges however sharp the picture is, and they rise by less than this."""
_MARGIN = 0.01
"""As a share of the box's side. A rim this near to the picture's edge may well run on beyond it."""
_INWARDS = np.array([(1, 1), (-1, 1), (-1, -1), (1, -1)], np.float32)


@dataclass(frozen=True)
class Flaw:
    kind: Kind
    fatal: bool
    """The picture cannot be used. Otherwise it can, but a better one would give fewer questions."""

    @property
    def text(self) -> Wording:
        return TEXTS[self.kind]


def find_flaws(image: Image, box: Sequence[Point] | Array = ()) -> list[Flaw]:
    """The one to mend first comes first. `box` holds the rim's corners, if the box has been found."""
    measures = _measures(image, np.array(box, np.float32))
    return [Flaw(kind, value > fatal) for kind, value, (notable, fatal) in measures if value > notable or value > fatal]


def refusal_for(kind: Kind, error: type[CannotSee] = CannotSee) -> CannotSee:
    return error(TEXTS[kind], kind)


def require_usable(image: Image, box: Sequence[Point] | Array = ()) -> None:
    if flaw := next((flaw for flaw in find_flaws(image, box) if flaw.fatal), None):
        raise refusal_for(flaw.kind)


def flaw_that_hides(image: Image, box: Sequence[Point] | Array) -> Flaw | None:
    """The flaw, if there is one, that would explain why the box or a pad was not found."""
    return next((flaw for flaw in find_flaws(image, box) if flaw.fatal or flaw.kind == "glare"), None)


def require_light(image: Image) -> None:
    """The one check that is quick enough for every frame of a video."""
    if -brightness(image) > _DARKNESS[1]:
        raise refusal_for("dark")


def burnt_out(image: Image) -> Array:
    """A mask of the patches that glare has turned white. The box's side should be about 256 pixels."""
    brush = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (_BURNT_WIDTH,) * 2)
    white = cv2.inRange(image, np.full(3, _BURNT_LEVEL), np.full(3, 255))
    return np.asarray(cv2.morphologyEx(white, cv2.MORPH_OPEN, brush, borderValue=[0]) > 0)


def _measures(image: Image, box: Array) -> Iterator[tuple[Kind, float, tuple[float, float]]]:
    yield "dark", -brightness(image), _DARKNESS
    size = size_of(image)
    frame = np.array([(0, 0), (size[0], 0), size, (0, size[1])], np.float32)
    side = np.sqrt(cv2.contourArea(box)) if len(box) else _USUAL_SHARE * min(size)
    shown = box.clip(0, size) if len(box) else frame
    (left, top), (right, bottom) = shown.min(0).astype(int), shown.max(0).astype(int)
    zoom = min(1.0, _SIDE / max(side, 1))
    small = resized(image[top : bottom + 1, left : right + 1], zoom) if min(right - left, bottom - top) > 1 else image
    # A blank picture is neither grey nor blurred.
    if np.ptp(small[::4, ::4], axis=(0, 1)).max() > 20:
        yield "colourless", -float(np.quantile(np.ptp(cv2.blur(small, (5, 5))[::3, ::3], axis=2), 0.995)), _GREYNESS
        contrast = _contrast(small)
        if len(box) or contrast > _BARE_TABLE_CONTRAST:
            yield "blurred", (_edge_width(small, contrast) - 1) / zoom / side, _BLUR
    if len(box):
        yield (
            "cut_off",
            1 - cv2.intersectConvexConvex(box, frame + _INWARDS * _MARGIN * float(side))[0] / side**2,
            _CUT_OFF,
        )
        yield "slanted", TopView(box, (100 * aspect(box, size), 100)).tilt, _TILT
        yield "far", -side / min(size), _SMALLNESS
        yield "glare", burnt_out(small).sum() / (zoom * side) ** 2, _GLARE


def _contrast(image: Image) -> float:
    """By how many levels the boldest edges rise."""
    brush = np.ones((_EDGE_REACH + 1,) * 2, np.uint8)
    return float(np.quantile(cv2.morphologyEx(image, cv2.MORPH_GRADIENT, brush)[::3, ::3], 0.97))


def _edge_width(image: Image, contrast: float) -> float:
    """How many pixels the boldest edges take to rise, in the direction in which they are softest, as after a shake."""
    levels = image.astype(np.float32)
    slopes = np.stack([cv2.Scharr(levels, -1, *axis, scale=1 / 32).ravel() for axis in ((1, 0), (0, 1))])
    steepest = np.argpartition(np.abs(slopes).sum(0), -slopes.shape[1] // 16)[-slopes.shape[1] // 16 :]
    along = np.quantile(np.abs(_DIRECTIONS.astype(np.float32) @ slopes[:, steepest]), 0.98, axis=1)
    return float(contrast / 2 / (along.min() + 1e-6))
