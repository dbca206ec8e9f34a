"""What the wizard checks at each step, before all three pictures exist."""

from collections.abc import Mapping, Sequence

from calibration.box import learn_box
from calibration.pads import learn_pads
from calibration.shots import Shot, check_light
from vision.flaws import find_flaws
from vision.reading import Image, Point


def picture_advice(image: Image, box: Sequence[Point] = ()) -> list[str]:
    """What would make the picture better. None of it stops a calibration."""
    flaws = find_flaws(image, box)
    # A dark picture always seems to have other flaws too.
    return [flaw.text for flaw in (flaws[:1] if flaws and flaws[0].kind == "dark" else flaws)]


def check_box(empty: Image, corners: Sequence[Point]) -> None:
    check_light(empty, "empty")
    learn_box(empty, corners)


def check_pads(empty: Image, pads_picture: Image, corners: Sequence[Point], pad_taps: Mapping[str, Point]) -> None:
    learn_pads(Shot.first(learn_box(empty, corners), empty).then(pads_picture, "pads"), pad_taps)
