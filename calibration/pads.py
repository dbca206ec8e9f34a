"""From three taps to the pads' places and size."""

from collections.abc import Mapping

import cv2
import numpy as np

from calibration.errors import CalibrationError
from calibration.taps import pad_taps
from vision.arrays import Array
from vision.network import STRIDE, Maps, look
from vision.pads import disc, find_discs
from vision.reading import PADS, Image, Point
from vision.view import TopView


def learn_pads(view: TopView, floor: Image, top: Image, taps: Mapping[str, Point]) -> tuple[list[Array], float]:
    """The centres of PADS and their radius, in the top view. `floor` is that view without them."""
    tapped = {name: view.from_picture(np.array(xy, float)) for name, xy in pad_taps(taps).items()}
    for name, xy in tapped.items():
        if not view.depth_inside(xy) > 0:
            raise CalibrationError(
                f"The tap for the {name} pad is outside the box. Tap the middle of that pad.", "pads"
            )
    maps = look(top, floor, glances=2)
    radii = {name: _radius_at(maps, xy) for name, xy in tapped.items()}
    radius = float(np.median(list(radii.values())))
    discs = find_discs(maps, view, radius) if radius > 0.05 * min(view.sides) else []
    chosen: dict[int, str] = {}
    for name in sorted(PADS, key=lambda name: radii[name]):
        gaps = [float(np.linalg.norm(centre - tapped[name])) for centre in discs]
        if not gaps or min(gaps) > 1.1 * radius:
            raise CalibrationError(
                f"I see no pad where you tapped the {name} pad. Put all three in the box, and tap the middle of each.",
                "pads",
            )
        nearest = gaps.index(min(gaps))
        if nearest in chosen:
            raise CalibrationError(
                f"The taps for {chosen[nearest]} and {name} are on the same pad. Tap each pad once.", "pads"
            )
        chosen[nearest] = name
    centres = {name: discs[index] for index, name in chosen.items()}
    changed = cv2.absdiff(top, floor).max(2) > 12
    if any(changed[disc(top.shape, [xy], radius) > 0].mean() < 0.1 for xy in centres.values()):
        raise CalibrationError("A pad is already in the first picture. Take that one with the box empty.", "empty")
    return [centres[name] for name in PADS], radius


def _radius_at(maps: Maps, xy: Array) -> float:
    """Of the largest disc of pad that holds the point, measured to its edge in every direction."""
    depth = cv2.distanceTransform(np.pad((maps.pad > 0.5).astype(np.uint8), 1), cv2.DIST_L2, 5)[1:-1, 1:-1]
    rows, columns = np.indices(depth.shape)
    depth[np.hypot(columns - xy[0] / STRIDE, rows - xy[1] / STRIDE) > depth + 2] = 0
    _, inner, _, centre = cv2.minMaxLoc(depth)
    if inner < 3:
        return 0.0
    rays = cv2.warpPolar(maps.pad, (60, 48), centre, 1.4 * inner, cv2.INTER_LINEAR + cv2.WARP_FILL_OUTLIERS)
    return float(STRIDE * np.median((rays > 0.5).mean(1)) * 1.4 * inner)
