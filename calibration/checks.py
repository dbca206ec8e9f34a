"""What the wizard checks at each step, before all three pictures exist."""

from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from calibration.box import learn_box
from calibration.errors import CalibrationError, Step
from calibration.pads import learn_pads
from vision.arrays import Array
from vision.errors import CannotSee
from vision.floor import follow
from vision.light import brightness, matched, require_light
from vision.reading import Image, Point
from vision.view import TopView

_DIM = 70
_GLARE_SHARE = 0.03
_SOFT = 0.3


def picture_advice(image: Image) -> list[str]:
    """What would make the picture better. None of it stops a calibration."""
    if brightness(image) < _DIM:
        return ["The picture is too dark. Switch on a lamp."]
    scale = 480 / min(image.shape[:2])
    small = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    advice = []
    if _sharpness(np.asarray(small, np.uint8)) < _SOFT:
        advice.append("The picture is blurred. Wipe the lens, let the camera focus, and keep it still.")
    middle = small[:, max(0, small.shape[1] // 2 - 260) : small.shape[1] // 2 + 260]
    if cv2.erode((middle.min(2) > 248).astype(np.uint8), np.ones((9, 9), np.uint8)).mean() > _GLARE_SHARE:
        advice.append("There is glare in the picture. Move the lamp or the box, so that no light shines into the lens.")
    return advice


def check_box(empty: Image, corners: Sequence[Point]) -> None:
    check_light(empty, "empty")
    learn_box(empty, corners)


def check_pads(empty: Image, pads_picture: Image, corners: Sequence[Point], pad_taps: Mapping[str, Point]) -> None:
    view = learn_box(empty, corners)
    floor = view.of(empty)
    view, top = next_view(view, floor, empty, pads_picture, "pads")
    learn_pads(view, matched(floor, top, view.inside())[0], top, pad_taps)


def check_light(image: Image, step: Step) -> None:
    try:
        require_light(image)
    except CannotSee as fault:
        raise CalibrationError(str(fault), step) from None


def next_view(view: TopView, before: Image, first: Image, image: Image, step: Step) -> tuple[TopView, Image]:
    """The top view of a later picture, lined up with the view `before`. A slight nudge to the box does no harm."""
    check_light(image, step)
    if image.shape != first.shape:
        raise CalibrationError(
            f"The picture of the {step} is not the size of the first one. Take all three with the same camera.", step
        )
    if followed := follow(view, before, image, view.inside(-2)):
        return followed
    top = view.of(image)
    if _likeness(before, top, view.inside(-8) > view.inside(8)) < 0.6:
        raise CalibrationError(
            f"The box or the camera has moved in the picture of the {step}. Put it back, or start again.", step
        )
    return view, top


def _likeness(before: Image, after: Image, mask: Array) -> float:
    """Of their edges under the mask. It serves for a box with too plain a floor to be followed."""
    brush = np.ones((3, 3), np.uint8)
    edges = (cv2.morphologyEx(cv2.blur(view, (3, 3)), cv2.MORPH_GRADIENT, brush) for view in (before, after))
    one, other = (levels - levels.mean() for levels in (np.minimum(edge[mask].max(1), 30) for edge in edges))
    return float(one @ other / (np.linalg.norm(one) * np.linalg.norm(other) + 1e-9))


def _sharpness(image: Image) -> float:
    """How much of their steepness the strongest edges lose to a little more blur."""
    grey = cv2.GaussianBlur(image, (3, 3), 0).astype(np.float32)
    crisp, soft = (
        np.quantile(cv2.morphologyEx(each, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)).max(2), 0.998)
        for each in (grey, cv2.GaussianBlur(grey, (0, 0), 2.5))
    )
    return float(1 - soft / (crisp + 1e-6))
