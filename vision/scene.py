"""Finds the box and the pads in a picture, and works out how it would look without frogs."""

import math
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.arrays import Array
from vision.colours import STRANGE, tint
from vision.errors import CannotSee
from vision.floor import follow
from vision.light import matched, relit, require_light, shaded
from vision.locate import NO_BOX, locate_box, size_of
from vision.model import TableModel
from vision.network import FROG_RADIUS, look
from vision.pads import PlacedPad, disc, find_discs, name_pads, same_face, unchanged, with_pads
from vision.pieces import Piece, find_pieces, mask_of
from vision.reading import PADS, Image, Pad, Point
from vision.view import TopView, as_points

_FIRM_ODDS = 6.0
_WHOLE_ODDS = 10.0
_LEFT_ODDS = 3.0
"""Enough for a frog that was there at the start to count, unless all that were thrown show without it."""
_SLIGHT_NUDGE = 3.0
CIRCLE = np.array([(np.cos(angle), np.sin(angle)) for angle in np.linspace(0, 2 * np.pi, 32, endpoint=False)])


@dataclass(frozen=True, eq=False)
class Scene:
    picture_size: tuple[int, int]
    view: TopView
    placed: tuple[PlacedPad, ...]
    pad_radius: float
    bare: Image
    """The top view without frogs."""
    floor: Image
    """The top view without pads either, as calibration knows it."""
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
            Pad(pad.name, as_points(self.view.to_picture(pad.xy + self.pad_radius * CIRCLE))) for pad in self.placed
        )

    @property
    def frog_radius(self) -> float:
        return FROG_RADIUS * self.view.scale

    def pad_mask(self, share: float = 1.0) -> Array:
        return disc(self.bare.shape, [pad.xy for pad in self.placed], share * self.pad_radius)

    def sifted(self, top: Image, pieces: list[Piece]) -> list[Piece]:
        """The pieces in the box, with lower odds for those that may have been there all along."""
        return [replace(p, odds=self._odds(top, p)) for p in pieces if self.view.depth_inside(p.xy) > 1]

    def is_plain(self, piece: Piece) -> bool:
        """A moved box shows other print on and behind its walls than in calibration, so a piece there must be whole."""
        if self.view.depth_inside(piece.xy) < 3 * FROG_RADIUS:
            return piece.odds > _WHOLE_ODDS and piece.size > 0.7
        return piece.odds > _FIRM_ODDS

    def was_left(self, piece: Piece) -> bool:
        return any(math.dist(piece.xy, xy) < 4 for xy in self.left)

    def _odds(self, top: Image, piece: Piece) -> float:
        if self.was_left(piece):
            return min(piece.odds, _LEFT_ODDS)
        if any(math.dist(piece.xy, pad.xy) < 0.9 * self.pad_radius for pad in self.placed):
            return piece.odds
        now, before = piece.pixels_in(top), piece.pixels_in(self.bare)
        same_tint = (np.linalg.norm(tint(now) - tint(before), axis=1) < 0.15).mean() > 0.6
        print_in_other_light = same_tint and abs(np.log((now.mean() + 10) / (before.mean() + 10))) < 0.9
        return piece.odds - 5 if print_in_other_light else piece.odds


@dataclass(frozen=True, eq=False)
class Sight:
    """One picture, looked at."""

    scene: Scene
    top: Image
    pieces: list[Piece]
    known: Array
    """A mask of where the scene's bare view can be trusted in detail."""


def find_scene(table: TableModel, image: Image) -> Scene:
    """The scene of a round's start. Frogs that lie in it are painted out, so later readings count them too."""
    sight = survey(table, image)
    palette = table.palette.lit(sight.scene.gain)
    left = [
        piece for piece in filter(sight.scene.is_plain, sight.pieces) if palette.costs(piece.colour).min() < STRANGE
    ]
    bare = cv2.copyTo(sight.scene.bare, mask_of(left, sight.top.shape, grow=5), sight.top.copy())
    return replace(sight.scene, bare=np.asarray(bare, np.uint8), left=tuple(piece.xy for piece in left))


def survey(table: TableModel, image: Image, start: Scene | None = None) -> Sight:
    if image.ndim != 3 or image.shape[2] != 3 or min(image.shape[:2]) < 100:
        raise CannotSee("The picture is too small, or not in colour. Use a colour picture of at least 640 x 480.")
    require_light(image)
    before: tuple[PlacedPad, ...] = ()
    home = start.view.at_size(start.picture_size, size_of(image)) if start else table.view
    if start and (sight := _since(table, image, start, home)):
        return sight
    box = locate_box(table, image)
    maps = look(box.top, box.floor)
    centres = find_discs(maps, box.view, table.pad_radius)
    if not centres and not box.firm:
        raise CannotSee(NO_BOX)
    if start:
        before = tuple(replace(pad, xy=box.view.from_picture(home.to_picture(pad.xy))) for pad in start.placed)
    frogs = _frog_mask(box.top, find_pieces(box.top, maps))
    placed = _all_three(name_pads(table, box.top, centres, frogs, before))
    floor = shaded(box.floor, box.top, disc(box.top.shape, centres, table.pad_radius) == 0)
    bare = with_pads(table, floor, box.top, placed, frogs)
    scene = Scene(size_of(image), box.view, placed, table.pad_radius, bare, box.floor, box.gain)
    pieces = find_pieces(box.top, look(box.top, bare))
    return Sight(scene, box.top, scene.sifted(box.top, pieces), box.view.inside(4) & scene.pad_mask(0.85))


def _since(table: TableModel, image: Image, start: Scene, home: TopView) -> Sight | None:
    """The quick way, for a box that has hardly moved since the start."""
    followed = follow(home, start.bare, image, (home.inside(-2) > start.pad_mask(1.3)).astype(np.uint8))
    if followed is None:
        return None
    view, top = followed
    bare, gain = matched(start.bare, top, view.inside())
    maps = look(top, bare)
    pieces, centres = find_pieces(top, maps), find_discs(maps, view, table.pad_radius)
    frogs, known = _frog_mask(top, pieces), view.inside(4)
    for pad in start.placed:
        # A heap of frogs can hide a pad from the model.
        lost = all(math.dist(xy, pad.xy) > table.pad_radius for xy in centres)
        if lost and unchanged(top, bare, pad.xy, table.pad_radius, frogs):
            centres.append(pad.xy)
    kept = [
        replace(pad, xy=xy)
        for pad in start.placed
        for xy in centres
        if math.dist(xy, pad.xy) < _SLIGHT_NUDGE and same_face(top, bare, xy, table.pad_radius, frogs)
    ]
    placed = tuple(kept)
    if len(kept) < len(PADS):
        placed = _all_three(name_pads(table, top, centres, frogs, start.placed))
        still = {pad.name for pad in kept for new in placed if new.name == pad.name and new.xy is pad.xy}
        gone = disc(top.shape, [pad.xy for pad in start.placed if pad.name not in still], 1.08 * table.pad_radius)
        moved = tuple(pad for pad in placed if pad.name not in still)
        floor = np.asarray(cv2.copyTo(relit(start.floor, gain), gone, bare), np.uint8)
        bare = with_pads(table, floor, top, moved, frogs)
        pieces = find_pieces(top, look(top, bare))
        known &= (gone | disc(top.shape, [pad.xy for pad in moved], 1.3 * table.pad_radius)) == 0
        known |= view.inside(4) & disc(top.shape, [pad.xy for pad in moved], 0.85 * table.pad_radius)
    scene = replace(start, picture_size=size_of(image), view=view, placed=placed, bare=bare, gain=start.gain * gain)
    return Sight(scene, top, scene.sifted(top, pieces), known)


def _frog_mask(top: Image, pieces: list[Piece]) -> Array:
    """Firm pieces only, since a bold clef that is not in the reference can pass for a faint frog."""
    return mask_of([piece for piece in pieces if piece.odds > _FIRM_ODDS], top.shape, grow=1)


def _all_three(placed: tuple[PlacedPad, ...]) -> tuple[PlacedPad, ...]:
    missing = [name for name in PADS if name not in {pad.name for pad in placed}]
    if len(missing) == len(PADS):
        raise CannotSee("I see the box, but no pads. Put the three pads in it.")
    if missing:
        subject = f"The {missing[0]} pad is" if len(missing) == 1 else f"The {' and '.join(missing)} pads are"
        raise CannotSee(f"{subject} missing or covered. Put all three pads in the box, and take your hands away.")
    return placed
