"""From three taps to each pad's own outline, size, colour and clef."""

from collections.abc import Mapping

import cv2
import numpy as np

from calibration.errors import CalibrationError
from calibration.shots import Shot
from calibration.taps import pad_taps
from vision.pads.regions import Region, find_regions
from vision.reading import PADS, Point
from vision.segmentation.network import STRIDE
from vision.view import depth_inside
from vision.wording import Wording

_TAP_SLACK = 0.15
"""How far outside a pad a tap may be, in that pad's radii."""


def learn_pads(shot: Shot, taps: Mapping[str, Point]) -> list[Region]:
    """Returns a design for each of PADS, in that order."""
    regions, named = find_regions(shot.top, shot.maps, shot.view), dict[Region, str]()
    tapped = {name: shot.view.from_picture(np.array(xy, float)) for name, xy in pad_taps(taps).items()}
    for name in PADS:
        if not shot.view.depth_inside(tapped[name]) > 0:
            raise CalibrationError(
                Wording("The mark for the {pad} pad is outside the box. Put it on the middle of that pad.", pad=name),
                "pads",
            )
        depths = {region: depth_inside(region.outline, tapped[name]) / region.radius for region in regions}
        if max(depths.values(), default=-1) < -_TAP_SLACK:
            raise CalibrationError(
                Wording(
                    "I see no pad at the mark for {pad}. Put all three in the box, and mark the middle of each.",
                    pad=name,
                ),
                "pads",
            )
        region = max(depths, key=depths.__getitem__)
        if region in named:
            raise CalibrationError(
                Wording(
                    "The marks for {pad} and {other_pad} are on the same pad. Mark each pad once.",
                    pad=named[region],
                    other_pad=name,
                ),
                "pads",
            )
        named[region] = name
    changed = cv2.absdiff(shot.top, shot.reference)[::STRIDE, ::STRIDE].max(2) > 12
    if any((changed * region.clear).sum() < 0.1 * region.clear.sum() for region in named):
        raise CalibrationError(
            Wording("A pad is already in the first picture. Take that one with the box empty."), "empty"
        )
    return list(named)
