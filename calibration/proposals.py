"""Finds what a person would tap in each picture, in its pixels, so that they need only confirm it."""

from collections.abc import Sequence

import numpy as np

from calibration.box import learn_box
from calibration.learn import FROG_RADII, shots_of
from calibration.pieces import piece_radius
from calibration.shots import Shot
from calibration.taps import MAX_COLOURS
from vision.box.corners import find_openings
from vision.box.locate import PLAIN_RIM
from vision.colours import SAME_COLOUR, colour_gap
from vision.pads.regions import find_regions
from vision.reading import PADS, Image, Point
from vision.segmentation.network import FROG_RADIUS
from vision.segmentation.pieces import WHOLE_SIZE, Piece
from vision.view import as_points


def propose_box(empty: Image) -> tuple[Point, ...]:
    """The four corners of the rim, or none."""
    return next((as_points(each.corners) for each in find_openings(empty) if each.certainty > PLAIN_RIM), ())


def propose_pads(empty: Image, pads: Image, corners: Sequence[Point]) -> tuple[Point, ...]:
    """The middles of up to three pads. Raises CalibrationError if the box is not in the picture."""
    shot = Shot.first(learn_box(empty, corners), empty).then(pads, "pads")
    regions = find_regions(shot.top, shot.maps, shot.view)[: len(PADS)]
    return tuple(as_points(shot.view.to_picture(region.xy[None]))[0] for region in regions)


def propose_frogs(empty: Image, pads: Image, frogs: Image, corners: Sequence[Point]) -> tuple[Point, ...]:
    """One frog of each colour. Raises CalibrationError if the box is not in a picture."""
    box = learn_box(empty, corners)
    shot = shots_of(box, empty, pads, frogs)[1]
    if not (radius := piece_radius(shot.top, shot.reference, [frog.xy for frog in shot.frogs[:4]], *FROG_RADII)):
        return ()
    shot = shots_of(box.zoomed(FROG_RADIUS / radius), empty, pads, frogs)[1]
    groups = _by_colour([frog for frog in shot.frogs if frog.size > WHOLE_SIZE])
    return tuple(as_points(shot.view.to_picture(group[0].xy[None]))[0] for group in groups)


def _by_colour(frogs: list[Piece]) -> list[list[Piece]]:
    """Joins the two groups that are most alike, until all differ and there are few enough."""
    groups = [[frog] for frog in frogs]
    while len(groups) > 1:
        colours = np.array([np.mean([frog.colour for frog in group], axis=0) for group in groups])
        gaps = colour_gap(colours[:, None], colours) + 9 * np.tri(len(groups))
        if gaps.min() > SAME_COLOUR and len(groups) <= MAX_COLOURS:
            break
        first, second = np.unravel_index(gaps.argmin(), gaps.shape)
        groups[first] += groups.pop(second)
    return groups
