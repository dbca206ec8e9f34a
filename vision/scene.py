"""Finds the box and the pads in a picture, and works out how it would look without frogs."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Array
from vision.box import find_rim
from vision.colours import STRANGE, tint
from vision.errors import CannotSee
from vision.floor import empty_floor, motion
from vision.light import matched, require_light
from vision.model import TableModel
from vision.network import FROG_RADIUS, STRIDE, look
from vision.pads import PlacedPad, disc, find_discs, name_pads, with_pads
from vision.pieces import Piece, find_pieces, mask_of
from vision.reading import PADS, Image, Pad, Point
from vision.view import TopView, as_points, project

_NO_BOX = "I cannot find the box. Put all of it in the camera's view. If the camera has moved far, calibrate again."
_ZOOMS = (1.0, 0.9, 1.11, 0.8, 1.25, 0.72, 1.36)
_WEAKEST_RIM = 0.26
_LEFT_ODDS = 3.0
"""Enough for a frog that was there at the start to count, unless all that were thrown show without it."""
_FIRM_RIM = 0.64
_FIRM_FLOOR = 0.13
_CIRCLE = np.array([(np.cos(angle), np.sin(angle)) for angle in np.linspace(0, 2 * np.pi, 32, endpoint=False)])


@dataclass(frozen=True, eq=False)
class Scene:
    picture_size: tuple[int, int]
    view: TopView
    placed: tuple[PlacedPad, ...]
    pad_radius: float
    bare: Image
    """The top view without frogs."""
    gain: Array
    """How much brighter blue, green and red are than in calibration."""
    left: tuple[Array, ...] = ()
    """Where frogs were painted out of the bare view."""

    @property
    def box(self) -> tuple[Point, ...]:
        return as_points(self.view.corners)

    @property
    def pads(self) -> tuple[Pad, ...]:
        return tuple(
            Pad(pad.name, as_points(self.view.to_picture(pad.xy + self.pad_radius * _CIRCLE))) for pad in self.placed
        )

    @property
    def frog_radius(self) -> float:
        return FROG_RADIUS * self.view.scale

    def sifted(self, top: Image, pieces: list[Piece]) -> list[Piece]:
        """The pieces in the box, with lower odds for those that may have been there all along."""
        return [replace(p, odds=self._odds(top, p)) for p in pieces if self.view.depth_inside(p.xy) > 1]

    def _odds(self, top: Image, piece: Piece) -> float:
        if any(math.dist(piece.xy, xy) < 4 for xy in self.left):
            return min(piece.odds, _LEFT_ODDS)
        if any(math.dist(piece.xy, pad.xy) < 0.9 * self.pad_radius for pad in self.placed):
            return piece.odds
        at = STRIDE * piece.cells[:, 1], STRIDE * piece.cells[:, 0]
        now, before = top[at].astype(np.float32), self.bare[at].astype(np.float32)
        same_tint = (np.linalg.norm(tint(now) - tint(before), axis=1) < 0.15).mean() > 0.6
        print_in_other_light = same_tint and abs(np.log((now.mean() + 10) / (before.mean() + 10))) < 0.9
        return piece.odds - 5 * print_in_other_light


@dataclass(frozen=True, eq=False)
class Sight:
    """One picture, looked at."""

    scene: Scene
    top: Image
    pieces: list[Piece]
    known: Array
    """A mask of where the scene's bare view can be trusted in detail."""
    glances: int = 1

    def closer(self) -> "Sight":
        """A longer and better look."""
        pieces = find_pieces(self.top, look(self.top, self.scene.bare, glances=2))
        return replace(self, pieces=self.scene.sifted(self.top, pieces), glances=2)


def find_scene(table: TableModel, image: Image) -> Scene:
    """The scene of a round's start. Frogs that lie in it are painted out, so later readings count them too."""
    sight = survey(table, image)
    palette = table.palette.lit(sight.scene.gain)
    left = [piece for piece in sight.pieces if piece.odds > 6 and palette.costs(piece.colour).min() < STRANGE]
    bare = cv2.copyTo(sight.scene.bare, mask_of(left, sight.top.shape, grow=5), sight.top.copy())
    return replace(sight.scene, bare=np.asarray(bare, np.uint8), left=tuple(piece.xy for piece in left))


def survey(table: TableModel, image: Image, start: Scene | None = None) -> Sight:
    if image.ndim != 3 or image.shape[2] != 3 or min(image.shape[:2]) < 100:
        raise CannotSee("The picture is too small, or not in colour. Use a colour picture of at least 640 x 480.")
    require_light(image)
    if start is not None and (sight := _since(table, image, start)) is not None:
        return sight
    view, top, floor, gain = _find_box(table, image)
    maps = look(top, floor)
    # With no pads in the reference yet, a bold clef can pass for a faint frog.
    frogs = mask_of([piece for piece in find_pieces(top, maps) if piece.odds > 6], top.shape, grow=1)
    before = tuple(_carried(pad, start, view, image) for pad in start.placed) if start else ()
    placed = _all_three(name_pads(table, top, find_discs(maps, view, table.pad_radius), frogs, before))
    bare = with_pads(table, floor, top, placed, frogs)
    scene = Scene(_size(image), view, placed, table.pad_radius, bare, gain)
    known = view.inside(4) & disc(top.shape, [pad.xy for pad in placed], 0.85 * table.pad_radius)
    return Sight(scene, top, scene.sifted(top, find_pieces(top, look(top, bare))), known)


def _since(table: TableModel, image: Image, start: Scene) -> Sight | None:
    """The quick way, for a box that has hardly moved since the start."""
    view = _at_size(start.view, start.picture_size, _size(image))
    top = view.of(image)
    open_floor = view.inside(-2) > disc(top.shape, [pad.xy for pad in start.placed], 1.3 * start.pad_radius)
    moved = motion(start.bare, top, open_floor.astype(np.uint8))
    if moved is None:
        return None
    if np.abs(project(moved, view.rim) - view.rim).max() > 0.8:
        view = TopView(view.to_picture(project(moved, view.rim)), view.sides)
        top = view.of(image)
    bare, gain = matched(start.bare, top, view.inside())
    maps = look(top, bare)
    pieces = find_pieces(top, maps)
    centres = find_discs(maps, view, table.pad_radius)
    placed = tuple(
        replace(pad, xy=xy)
        for pad in start.placed
        for xy in centres
        if math.dist(xy, pad.xy) < 0.5 * table.pad_radius
    )
    if len(placed) < len(PADS):
        return None
    scene = replace(start, picture_size=_size(image), view=view, placed=placed, bare=bare, gain=start.gain * gain)
    before, now = (disc(top.shape, [pad.xy for pad in pads], table.pad_radius) for pads in (start.placed, placed))
    return Sight(scene, top, scene.sifted(top, pieces), view.inside(4) & (before == now))


def _find_box(table: TableModel, image: Image) -> tuple[TopView, Image, Image, Array]:
    """The box's view, the picture in it, the empty box to match, and the change of light."""
    home = _at_size(table.view, table.picture_size, _size(image))
    middle, found = np.array(_size(image)) / 2, []
    for zoom in _ZOOMS:
        rim = find_rim(image, TopView((home.corners - middle) * zoom + middle, home.sides))
        if rim.strength < _WEAKEST_RIM:
            continue
        view = TopView(rim.corners, home.sides)
        top = view.of(image)
        floor, fit = empty_floor(table.empty, top)
        floor, gain = matched(floor, top, view.inside(20))
        if _same_colours(floor, top, view.inside(20), gain):
            found.append((rim.strength + fit, view, top, floor, gain))
            if rim.strength > _FIRM_RIM or fit > _FIRM_FLOOR:
                break
    if not found:
        raise CannotSee(_NO_BOX)
    return max(found, key=lambda each: each[0])[1:]


def _same_colours(floor: Image, top: Image, mask: Array, gain: Array) -> bool:
    chosen = mask[::6, ::6] > 0
    gaps = np.linalg.norm(tint(floor[::6, ::6][chosen] * 1.0) - tint(top[::6, ::6][chosen] * 1.0), axis=1)
    return bool((gaps < 0.2).mean() > 0.2 and gain.max() / gain.min() < 2.2)


def _all_three(placed: tuple[PlacedPad, ...]) -> tuple[PlacedPad, ...]:
    missing = [name for name in PADS if name not in {pad.name for pad in placed}]
    if len(missing) == len(PADS):
        raise CannotSee("I see the box, but no pads. Put the three pads in it.")
    if missing:
        subject = f"The {missing[0]} pad is" if len(missing) == 1 else f"The {' and '.join(missing)} pads are"
        raise CannotSee(f"{subject} missing or covered. Put all three pads in the box, and take your hands away.")
    return placed


def _size(image: Image) -> tuple[int, int]:
    return image.shape[1], image.shape[0]


def _at_size(view: TopView, before: tuple[int, int], now: tuple[int, int]) -> TopView:
    """Cameras keep the height of their view and trim its sides, when they change shape."""
    if before == now:
        return view
    return TopView(
        (view.corners + 0.5 - np.array(before) / 2) * now[1] / before[1] + np.array(now) / 2 - 0.5, view.sides
    )


def _carried(pad: PlacedPad, start: Scene, view: TopView, image: Image) -> PlacedPad:
    in_picture = _at_size(start.view, start.picture_size, _size(image)).to_picture(pad.xy)
    return replace(pad, xy=view.from_picture(in_picture))
