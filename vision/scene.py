"""Takes a picture through the first three stages: the box, the network's marks, and the pads."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import cv2
import numpy as np

from vision.arrays import Array
from vision.box.floor import follow, refined
from vision.box.locate import box_at, locate_box
from vision.box.viewpoint import camera_position
from vision.colour_shift import ColourShift, fit_shift
from vision.colours import Palette
from vision.errors import CannotSee
from vision.flaws import flaw_that_hides, refusal_for, require_light
from vision.light import matched
from vision.model import TableModel
from vision.pads.naming import PlacedPad, name_pads, unmoved_pads
from vision.pads.regions import find_regions
from vision.reading import Image, Pad, Point
from vision.segmentation.changes import segment_changes
from vision.segmentation.close_up import ZOOM, CloseUp, look_closer
from vision.segmentation.network import FROG_RADIUS, STRIDE, Maps, segment
from vision.segmentation.pieces import Piece, find_pieces
from vision.verdict.candidates import LEFT_IN_ODDS, frog_odds
from vision.view import TopView, as_points, homography, size_of
from vision.wording import Wording

_SMALLEST_PICTURE = 100
_SMALLEST_FROG = 4.0
"""The radius in the picture's pixels below which frogs cannot be told apart."""
_TELLS_ITS_COLOUR = 0.45
"""The size from which a piece takes part in matching the picture's colours."""


@dataclass(frozen=True, eq=False)
class Scene:
    picture_size: tuple[int, int]
    view: TopView
    placed: tuple[PlacedPad, ...]
    bare: Image
    """The top view without frogs: the round's start, or else the empty box of calibration."""
    gain: Array
    """How much brighter blue, green and red are than in calibration."""
    left: tuple[Array, ...] = ()
    """Where frogs were painted out of `bare`."""

    @property
    def box(self) -> tuple[Point, ...]:
        return as_points(self.view.corners)

    @property
    def pads(self) -> tuple[Pad, ...]:
        return tuple(Pad(pad.name, as_points(self.view.to_picture(pad.outline))) for pad in self.placed)

    @property
    def camera(self) -> Array:
        return camera_position(self.view, self.picture_size)

    @property
    def frog_radius(self) -> float:
        return FROG_RADIUS * self.view.scale


@dataclass(frozen=True, eq=False)
class Survey:
    """One picture, before its frogs are judged."""

    table: TableModel
    picture: Image
    scene: Scene
    top: Image
    maps: Maps
    pieces: list[Piece]
    shift: ColourShift
    palette: Palette
    """The teams' colours as this picture shows them."""
    followed_the_start: bool
    """The box was where the round's start has it, so it was not searched for."""
    _close_ups: dict[tuple[Piece, ...], list[CloseUp]] = field(default_factory=dict, init=False)

    def close_ups(self, pieces: list[Piece]) -> list[CloseUp]:
        """They are kept, so that a video can take them before it needs them."""
        if (key := tuple(pieces)) not in self._close_ups:
            self._close_ups[key] = look_closer(self.scene.view.of(self.picture, ZOOM), pieces, self.maps)
        return self._close_ups[key]

    def matrix_to(self, later: "Survey") -> Array:
        """Lays this top view on a later one. A box that is searched for anew gets a view of another size and offset."""
        view, later_view = self.scene.view, later.scene.view
        if later.followed_the_start and later_view.sides == view.sides:
            return np.eye(3)
        centred = homography(view.rim, view.rim - view.rim.mean(0) + later_view.rim.mean(0))
        exact = refined(self.top, later.top, centred)
        return centred if exact is None else exact


def find_scene(table: TableModel, image: Image) -> Scene:
    """The scene of a round's start."""
    return without_frogs(survey(table, image, None))


def without_frogs(seen: Survey) -> Scene:
    """The picture's scene with its frogs painted out, so that readings which start from it count them too."""
    odds = frog_odds(seen.pieces, seen.maps, seen.scene.bare, seen.palette)
    left = [piece for piece, chances in zip(seen.pieces, odds.sum(1), strict=True) if chances > LEFT_IN_ODDS]
    mask = np.zeros(seen.top.shape[:2], np.uint8)
    for piece in left:
        mask[STRIDE * piece.cells[:, 1], STRIDE * piece.cells[:, 0]] = 1
    bare = cv2.inpaint(seen.top, cv2.dilate(mask, np.ones((9, 9), np.uint8)), 3, cv2.INPAINT_TELEA)
    return replace(seen.scene, bare=np.asarray(bare, np.uint8), left=tuple(piece.xy for piece in left))


def survey(
    table: TableModel,
    image: Image,
    start: Scene | None,
    corners: Sequence[Point] = (),
    earlier: Survey | None = None,
) -> Survey:
    """`earlier` is the video's last rest, if no hand can have been in the box since. Its pads keep their names."""
    if image.ndim != 3 or image.shape[2] != 3 or min(image.shape[:2]) < _SMALLEST_PICTURE:
        raise CannotSee(Wording("The picture is too small, or not in colour. Use a colour one of at least 640 x 480."))
    require_light(image)
    followed = follow_box(start, image) if start else None
    if start and followed:
        view, top = followed
        bare, gain = matched(start.bare, top, view.inside())
        gain, left = gain * start.gain, start.left
    else:
        known = table.empty, table.view.sides, start.view if start else table.view
        box = box_at(image, *known, corners) if corners else locate_box(image, *known)
        view, top, bare, gain, left = box.view, box.top, box.floor, box.gain, ()
        if FROG_RADIUS * view.scale < _SMALLEST_FROG:
            raise refusal_for("far")
    if followed and earlier and earlier.followed_the_start:
        maps = segment_changes(top, bare, earlier.top, earlier.maps)
    else:
        maps = segment(top, bare)
    untouched = earlier.scene.placed if earlier else ()
    regions = find_regions(top, maps, view)
    try:
        placed = unmoved_pads(untouched, regions) or name_pads(table.pads, regions, gain, start.placed if start else ())
    except CannotSee:
        # Blur or glare can hide a pad that is there, and then that is what to mend.
        if flaw := flaw_that_hides(image, view.corners):
            raise refusal_for(flaw.kind) from None
        if not followed:
            raise
        # A pad that has the floor's colour may show only against the empty box, and not against the start.
        if not untouched:
            return survey(table, image, None)
        placed = untouched  # No pad leaves the box without a hand.
    scene, pieces = Scene(size_of(image), view, placed, bare, gain, left), find_pieces(top, maps, view.inside())
    shift = _colour_shift(table, scene, pieces)
    palette = Palette(table.colours, shift.apply(table.palette.colours))
    return Survey(table, image, scene, top, maps, pieces, shift, palette, followed is not None)


def _colour_shift(table: TableModel, scene: Scene, pieces: list[Piece]) -> ColourShift:
    """From the floor and the pads, whose colours are known, and from the frogs, whose teams are not."""
    floor = np.median(scene.bare[::8, ::8][scene.view.inside(2 * FROG_RADIUS)[::8, ::8] > 0], axis=0)
    known = np.array([floor / scene.gain, *(design.colour for design in table.pads)])
    seen = np.array([floor, *(pad.colour for pad in scene.placed)])
    frogs = np.array([piece.colour for piece in pieces if piece.size > _TELLS_ITS_COLOUR]).reshape(-1, 3)
    return fit_shift(ColourShift.of_gain(scene.gain), known, seen, table.palette.colours, frogs)


def follow_box(start: Scene, image: Image) -> tuple[TopView, Image] | None:
    """The quick way, for a box that has hardly moved. Pads may be nudged, so only the floor's print counts."""
    if start.picture_size != size_of(image):
        return None
    floor = start.view.inside(-2)
    for pad in start.placed:
        cv2.fillPoly(floor, [np.rint(pad.xy + 1.3 * (pad.outline - pad.xy)).astype(np.int32)], [0])
    return follow(start.view, start.bare, image, floor)
