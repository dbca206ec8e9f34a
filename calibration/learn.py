"""Three pictures and their taps in, a table model out."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

import numpy as np

from calibration.box import learn_box
from calibration.checks import picture_advice
from calibration.errors import CalibrationError
from calibration.pads import learn_pads
from calibration.pieces import best_zoom, learn_palette, piece_radius
from calibration.shots import Shot, check_light
from calibration.taps import Taps, frog_taps
from vision.arrays import Array
from vision.light import relit
from vision.model import TableModel
from vision.pads.design import PadDesign
from vision.pads.naming import name_pads
from vision.pads.regions import Region
from vision.reading import Image, Point
from vision.segmentation.network import FROG_RADIUS
from vision.view import TopView, as_points, size_of
from vision.wording import Wording

FROG_RADII = (5.5, 18.0)
"""The least and the most, in the top view that `learn_box` gives."""
_SMALL_FROG = 7.0
"""The radius in pixels of the picture below which frogs are hard to tell apart."""
_PLAINLY_NAMED = 0.9


@dataclass(frozen=True)
class Calibration:
    model: TableModel
    advice: list[str]
    """What would make readings better, for the player."""


def calibrate(empty: Image, pads: Image, frogs: Image, taps: Taps) -> Calibration:
    check_light(empty, "empty")
    box = learn_box(empty, taps.box)
    of_pads, of_frogs = shots_of(box, empty, pads, frogs)
    learn_pads(of_pads, taps.pads)
    radius = piece_radius(of_frogs.top, of_frogs.reference, list(_tapped(of_frogs, taps.frogs).values()), *FROG_RADII)
    if radius is None:
        raise CalibrationError(
            Wording("I see no frogs at the marks. Spread them in the box, and mark one of each colour."), "frogs"
        )
    box = box.zoomed(FROG_RADIUS / radius)
    # All the frogs together give a better size than the tapped ones.
    box = box.zoomed(best_zoom(shots_of(box, empty, pads, frogs)[1].frogs, of_frogs.view.tilt))
    of_pads, of_frogs = shots_of(box, empty, pads, frogs)
    tapped = _tapped(of_frogs, taps.frogs)
    palette = learn_palette({name: (of_frogs.frogs_if_tapped(xy), xy) for name, xy in tapped.items()})
    # The model keeps everything in the light of the frogs' picture, where their colours were measured.
    to_pads, floor = of_pads.gain / of_frogs.gain, relit(box.of(empty), of_frogs.gain)
    regions = learn_pads(of_pads, taps.pads)
    designs = tuple(PadDesign.of(replace(region, colour=region.colour / to_pads)) for region in regions)
    model = TableModel(size_of(empty), box, floor, designs, palette)
    return Calibration(
        model, picture_advice(frogs, as_points(of_frogs.view.corners)) + _advice(model, regions, to_pads)
    )


def shots_of(box: TopView, empty: Image, pads: Image, frogs: Image) -> tuple[Shot, Shot]:
    of_pads = Shot.first(box, empty).then(pads, "pads")
    return of_pads, of_pads.then(frogs, "frogs")


def _tapped(shot: Shot, taps: Mapping[str, Point]) -> dict[str, Array]:
    tapped = {name: shot.view.from_picture(np.array(xy, float)) for name, xy in frog_taps(taps).items()}
    for name, xy in tapped.items():
        if not shot.view.depth_inside(xy) > -FROG_RADIUS / 2:
            raise CalibrationError(
                Wording("The mark for {colour} is outside the box. Put it on a frog of that colour.", colour=name),
                "frogs",
            )
    return tapped


def _advice(model: TableModel, regions: list[Region], gain: Array) -> list[str]:
    advice: list[str] = [
        Wording(
            "The colours {colour} and {other_colour} look alike. Try whiter light, or play without one of them.",
            colour=one,
            other_colour=other,
        )
        for one, other in model.palette.alike()
    ]
    if any(pad.names.max() < _PLAINLY_NAMED for pad in name_pads(model.pads, regions, gain)):
        advice.append(Wording("The pads look alike. Turn their clefs upwards, or bring the camera closer."))
    if FROG_RADIUS * model.view.scale < _SMALL_FROG:
        advice.append(Wording("The frogs are very small in the picture. Bring the camera closer."))
    return advice
