"""Three pictures and their taps in, a table model out."""

from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from calibration.box import learn_box
from calibration.checks import check_light, next_view, picture_advice
from calibration.errors import CalibrationError
from calibration.pads import learn_pads
from calibration.pieces import best_zoom, learn_palette, piece_radius
from calibration.taps import Taps, frog_taps
from vision.arrays import Array
from vision.light import matched
from vision.model import TableModel
from vision.network import FROG_RADIUS, look
from vision.pads import face_of, name_pads
from vision.pieces import Piece, find_pieces
from vision.reading import Image, Point
from vision.view import TopView

_SMALLEST_FROG = 7.0
"""The radius in pixels of the picture below which frogs are hard to tell apart."""


@dataclass(frozen=True)
class Calibration:
    model: TableModel
    advice: list[str]
    """What would make readings better, for the player."""


@dataclass(frozen=True, eq=False)
class _Views:
    """The three pictures from above, lined up and all in the light of the last."""

    box: TopView
    of_pads: TopView
    of_frogs: TopView
    empty: Image
    pads: Image
    frogs: Image

    @classmethod
    def of(cls, box: TopView, empty: Image, pads: Image, frogs: Image) -> "_Views":
        floor = box.of(empty)
        of_pads, with_pads = next_view(box, floor, empty, pads, "pads")
        of_frogs, with_frogs = next_view(of_pads, with_pads, empty, frogs, "frogs")
        with_pads = matched(with_pads, with_frogs, box.inside())[0]
        return cls(box, of_pads, of_frogs, matched(floor, with_pads, box.inside())[0], with_pads, with_frogs)

    def pieces(self) -> list[Piece]:
        found = find_pieces(self.frogs, look(self.frogs, self.pads, glances=2))
        return [piece for piece in found if self.box.depth_inside(piece.xy) > 1]


def calibrate(empty: Image, pads: Image, frogs: Image, taps: Taps) -> Calibration:
    check_light(empty, "empty")
    views = _Views.of(learn_box(empty, taps.box), empty, pads, frogs)
    learn_pads(views.of_pads, views.empty, views.pads, taps.pads)
    radius = piece_radius(views.frogs, views.pads, list(_tapped(views, taps.frogs).values()), 5.5, 18)
    if radius is None:
        raise CalibrationError("I see no frogs where you tapped. Spread them in the box, and tap one of each.", "frogs")
    views = _Views.of(_zoomed(views.box, FROG_RADIUS / radius), empty, pads, frogs)
    # All the frogs together give a better size than the tapped ones.
    views = _Views.of(_zoomed(views.box, best_zoom(views.pieces())), empty, pads, frogs)
    centres, pad_radius = learn_pads(views.of_pads, views.empty, views.pads, taps.pads)
    faces = np.array([face_of(views.pads, xy, pad_radius) for xy in centres])
    pieces = views.pieces()
    palette = learn_palette({name: (pieces, xy) for name, xy in _tapped(views, taps.frogs).items()})
    model = TableModel((empty.shape[1], empty.shape[0]), views.box, views.empty, pad_radius, faces, palette)
    return Calibration(model, picture_advice(frogs) + _advice(model, views.pads, centres))


def _zoomed(view: TopView, zoom: float) -> TopView:
    return TopView(view.corners, (view.sides[0] * zoom, view.sides[1] * zoom))


def _tapped(views: _Views, taps: Mapping[str, Point]) -> dict[str, Array]:
    tapped = {name: views.of_frogs.from_picture(np.array(xy, float)) for name, xy in frog_taps(taps).items()}
    for name, xy in tapped.items():
        if not views.box.depth_inside(xy) > -FROG_RADIUS / 2:
            raise CalibrationError(f"The tap for {name} is outside the box. Tap a {name} frog in the box.", "frogs")
    return tapped


def _advice(model: TableModel, pads: Image, centres: list[Array]) -> list[str]:
    advice = [
        f"{one.capitalize()} and {other} look alike. Try whiter light, or leave one of them out of play."
        for one, other in model.palette.alike()
    ]
    if any(pad.rival for pad in name_pads(model, pads, centres, np.zeros(pads.shape[:2], np.uint8))):
        advice.append("The pads look alike. Turn their clefs upwards, or bring the camera closer.")
    if FROG_RADIUS * model.view.scale < _SMALLEST_FROG:
        advice.append("The frogs are very small in the picture. Bring the camera closer.")
    return advice
