"""What the wizard checks at each step, before all three pictures exist."""

from collections.abc import Mapping, Sequence

import cv2
import numpy as np

from calibration.box import learn_box
from calibration.pads import learn_pads
from calibration.shots import Shot, check_light
from vision.light import brightness
from vision.reading import Image, Point
from vision.wording import Wording

_DIM = 70
_GLARE_SHARE = 0.03
_SOFT = 0.3


def picture_advice(image: Image) -> list[str]:
    """What would make the picture better. None of it stops a calibration."""
    if brightness(image) < _DIM:
        return [Wording("The picture is too dark. Switch on a lamp.")]
    scale = 480 / min(image.shape[:2])
    small = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    advice: list[str] = []
    if _sharpness(np.asarray(small, np.uint8)) < _SOFT:
        advice.append(Wording("The picture is blurred. Wipe the lens, let the camera focus, and keep it still."))
    middle = small[:, max(0, small.shape[1] // 2 - 260) : small.shape[1] // 2 + 260]
    if cv2.erode((middle.min(2) > 248).astype(np.uint8), np.ones((9, 9), np.uint8)).mean() > _GLARE_SHARE:
        advice.append(
            Wording("There is glare in the picture. Move the lamp or the box, so that no light shines into the lens.")
        )
    return advice


def check_box(empty: Image, corners: Sequence[Point]) -> None:
    check_light(empty, "empty")
    learn_box(empty, corners)


def check_pads(empty: Image, pads_picture: Image, corners: Sequence[Point], pad_taps: Mapping[str, Point]) -> None:
    learn_pads(Shot.first(learn_box(empty, corners), empty).then(pads_picture, "pads"), pad_taps)


def _sharpness(image: Image) -> float:
    """How much of their steepness the strongest edges lose to a little more blur."""
    grey = cv2.GaussianBlur(image, (3, 3), 0).astype(np.float32)
    crisp, soft = (
        np.quantile(cv2.morphologyEx(each, cv2.MORPH_GRADIENT, np.ones((2, 2), np.uint8)).max(2), 0.998)
        for each in (grey, cv2.GaussianBlur(grey, (0, 0), 2.5))
    )
    return float(1 - soft / (crisp + 1e-6))
