"""What is measured on each piece. No rule here says what a measurement means: the fitted models do."""

from collections.abc import Sequence
from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.colours import Palette, colour_gap
from vision.inference import sigmoid
from vision.pads.naming import PlacedPad
from vision.reading import Image
from vision.segmentation.close_up import CloseUp, Verdict
from vision.segmentation.network import FROG_AREA, FROG_RADIUS, STRIDE, Maps, Plane, to_pixels
from vision.segmentation.pieces import Piece
from vision.verdict.silhouettes import silhouette_features
from vision.view import depth_inside, size_of

_FAR = 4.0
"""Distances, in frogs' radii or in the embedding, stop counting here."""
_OTHER_COLOUR = 0.5
_SUREST_CLOSE_UP = 10.0
_EDGE_PIXELS = 0.4 * FROG_RADIUS
_NEARBY = np.mgrid[-4:5:2, -4:5:2].reshape(2, -1).T


@dataclass(frozen=True, eq=False)
class Features:
    piece: Array
    """Pieces x measurements of the first look."""
    closely: Array
    """The same, followed by those of the second look."""
    colour: Array
    """Pieces x colours x measurements."""
    beneath: Array
    """Pieces x colours x measurements."""


def piece_features(pieces: list[Piece], maps: Maps, reference: Image | None, pads: Array | None = None) -> Array:
    """`pads` masks the cells within the pads' outlines. Until those are known, the network's marks stand in."""
    on_pad = (maps.raw[Plane.PAD] > 0 if pads is None else pads).astype(np.uint8)
    inside, outside = (cv2.distanceTransform(mask, cv2.DIST_L2, 5).clip(0, 99) for mask in (on_pad, 1 - on_pad))
    planes = np.dstack([
        3 * np.tanh(cv2.blur(inside - outside, (3, 3)) * STRIDE / FROG_RADIUS / 1.5),
        maps.raw[Plane.CENTRE],
        cv2.dilate(maps.raw[Plane.CENTRE], np.ones((3, 3), np.uint8)),
    ])  # fmt: skip
    alone = np.array([_own_features(piece, planes, reference) for piece in pieces])
    return np.column_stack([alone, _neighbour_features(pieces)])


def colour_features(pieces: list[Piece], palette: Palette) -> Array:
    return palette.features(np.array([piece.colour for piece in pieces]), np.array([piece.size for piece in pieces]))


def measure(pieces: list[Piece], of_pieces: Array, close_ups: list[CloseUp], palette: Palette) -> Features:
    """`of_pieces` comes from `piece_features`."""
    gaps = colour_gap(np.array([piece.colour for piece in pieces])[:, None], palette.colours)
    has_colour = np.eye(len(palette.names))[gaps.argmin(1)]
    # A patch of another colour says less if a neighbour has that colour.
    to_neighbour = (_distances(pieces)[..., None] + _FAR * (1 - has_colour)).min(1).clip(0, _FAR)
    patches = np.array([_colour_patches(each.pixels, each.paint * STRIDE**2, palette) for each in pieces])
    lower = np.array([_colour_patches(each.pixels, each.lower, palette) for each in close_ups])
    verdicts = np.array([each.verdicts for each in close_ups]).clip(-_SUREST_CLOSE_UP, _SUREST_CLOSE_UP)
    areas = np.array([(each.own.sum(), each.lower.sum()) for each in close_ups]) / FROG_AREA
    closely = np.column_stack([of_pieces, verdicts, np.sqrt(areas), silhouette_features(close_ups)])
    its_like = sigmoid(verdicts[:, [Verdict.COVERS_ITS_LIKE]])
    of_another = np.maximum(sigmoid(verdicts[:, [Verdict.COVERS]]) - its_like, 0) * (1 - has_colour)
    shares = (lower + 1e-3) / (lower + 1e-3).sum(1, keepdims=True)
    of_lower = [np.sqrt(lower), np.log(shares), np.log(has_colour * its_like + of_another * shares + 1e-4)]
    shared = np.repeat(closely[:, None], len(palette.names), axis=1)
    beneath = np.dstack([shared, has_colour, to_neighbour, np.sqrt(patches), *of_lower])
    return Features(of_pieces, closely, colour_features(pieces, palette), beneath)


def outline_features(pieces: list[Piece], close_ups: list[CloseUp], pads: Sequence[PlacedPad], camera: Array) -> Array:
    """Where each piece lies against a pad's edge, as seen from the camera, which the network knows nothing of.

    A frog's middle is higher than the edge, so from aside it shows further from the camera than it is. And a rim that
    cuts a frog off has it inside the pad on the camera's side, but behind the pad on the other.
    """
    xy = np.array([piece.xy for piece in pieces])
    showing = np.array([to_pixels(piece.cells.mean(0)) for piece in pieces])
    lean = (camera[:2] - xy) / camera[2]
    middle, below, shown = (
        np.array([max(depth_inside(pad.outline, spot) for pad in pads) for spot in spots]) / _EDGE_PIXELS
        for spots in (xy, xy + lean * _EDGE_PIXELS, showing)
    )
    at_edge, sizes = np.exp(-np.square(middle / _FAR)), np.sqrt([piece.size for piece in pieces])
    cut_off = ((xy - showing) * lean).sum(1) / _EDGE_PIXELS
    closely = np.clip([each.verdicts[Verdict.ON_PAD] for each in close_ups], -_SUREST_CLOSE_UP, _SUREST_CLOSE_UP)
    depths = np.tanh(middle), (below - middle) * at_edge, np.tanh(shown)
    return np.column_stack([*depths, cut_off, sizes, at_edge, closely])


def _own_features(piece: Piece, planes: Array, reference: Image | None) -> list[float]:
    shown = to_pixels(piece.cells.mean(0))
    weights = sigmoid(piece.outputs[:, Plane.FROG]) ** 2
    weights /= weights.sum()
    said = weights @ piece.outputs[:, : Plane.IDENTITY]
    on_pad, area = (weights @ sigmoid(piece.outputs[:, plane]) for plane in (Plane.ON_PAD, Plane.AREA))
    spread = np.sqrt(weights @ np.square(piece.embedding - weights @ piece.embedding))
    return [
        *said[[Plane.FROG, Plane.ON_PAD, Plane.COVERS, Plane.PAD, Plane.INK, Plane.PAINT, Plane.OBSTACLE]].clip(
            -12, 12
        ),
        *(value for xy in (piece.xy, shown) for value in _sample(planes, xy)),
        np.sqrt(piece.size),
        np.log(piece.size / (2 * area + 1e-3)),
        area,
        np.log((on_pad + 1e-3) / (1.001 - on_pad)),
        np.log(np.linalg.norm(spread[:2]) + 0.1),
        np.log(np.linalg.norm(spread[2:]) + 0.1),
        np.linalg.norm(piece.xy - shown) / FROG_RADIUS,
        weights @ colour_gap(piece.pixels, piece.colour),
        *_changes(piece, weights, reference),
    ]


def _changes(piece: Piece, weights: Array, reference: Image | None) -> Array:
    """How far it differs from the reference: in its place, and where it best fits nearby, as print would."""
    if reference is None:
        return np.full(2, _OTHER_COLOUR)
    step = 1 + len(weights) // 32
    spots = (STRIDE * piece.cells[::step] + _NEARBY[:, None]).clip(0, np.array(size_of(reference)) - 1)
    gaps = colour_gap(piece.pixels[::step], reference[spots[..., 1], spots[..., 0]].astype(np.float32))
    means = gaps.clip(0, _OTHER_COLOUR) @ weights[::step] / weights[::step].sum()
    return np.array([means[len(means) // 2], means.min()])


def _sample(planes: Array, xy: Array) -> Array:
    x, y = ((xy - to_pixels(np.zeros(2))) / STRIDE).tolist()
    return np.asarray(cv2.getRectSubPix(planes, (1, 1), (x, y))[0, 0].clip(-12, 12))


def _distances(pieces: list[Piece]) -> Array:
    """Between their middles, in frogs' radii. A piece is far from itself."""
    xy = np.array([piece.xy for piece in pieces]) / FROG_RADIUS
    return np.asarray((np.linalg.norm(xy[:, None] - xy, axis=2) + _FAR * np.eye(len(xy))).clip(0, _FAR))


def _neighbour_features(pieces: list[Piece]) -> Array:
    """About the piece that each is most likely a part of: among all the others, and among the larger ones."""
    means, colours = np.array([each.embedding.mean(0) for each in pieces]), np.array([each.colour for each in pieces])
    sizes, index = np.sqrt([piece.size for piece in pieces]), np.arange(len(pieces))
    apart, unlike = (
        np.linalg.norm(means[:, None] - means, axis=2) / 2,
        colour_gap(colours[:, None], colours).clip(0, _OTHER_COLOUR),
    )
    features = []
    for ruled_out in (index[:, None] == index, sizes[:, None] >= sizes):
        other = (apart + _FAR * unlike + 99 * ruled_out).argmin(1)
        near = ~ruled_out[index, other] & (apart[index, other] < _FAR)
        facts = apart[index, other], _distances(pieces)[index, other], unlike[index, other], sizes[other]
        features += [np.where(near, fact, far) for fact, far in zip(facts, (_FAR, _FAR, _OTHER_COLOUR, 0), strict=True)]
    return np.column_stack(features)


def _colour_patches(pixels: Array, areas: Array, palette: Palette) -> Array:
    """How much of these pixels has each colour, in whole frogs. Each stands for so many pixels of the top view."""
    counts = areas > 0.01
    gaps = colour_gap(pixels[counts, None], palette.colours)
    plainly = areas[counts] * np.exp(-np.square(gaps.min(1) / 0.2))
    return np.asarray(np.bincount(gaps.argmin(1), plainly, len(palette.names)) / FROG_AREA)
