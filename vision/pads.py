"""Finds the pads in the top view, and tells them apart by their clefs and colours."""

from dataclasses import dataclass
from functools import lru_cache
from itertools import permutations

import cv2
import numpy as np

from vision.arrays import Array
from vision.colours import tint
from vision.light import gain_between, relit
from vision.model import TableModel
from vision.network import STRIDE, Maps, to_pixels
from vision.reading import PADS, Image
from vision.view import TopView

_FACE_SHARE = 1.15
_TURNS = 60
_GRID = 15
"""A pad's radius, in the samples by which clefs are compared."""
_CLEF_REACH = 10
_SLIDE = 3
"""A cup's floor slides against its lip by up to so many samples, as the cup moves under the camera."""
_CLEAR_LEAD = 0.1


@dataclass(frozen=True, eq=False)
class PlacedPad:
    name: str
    xy: Array
    turn: float = 0.0
    """Degrees from how it lay in calibration."""
    slide: tuple[float, float] = (0.0, 0.0)
    """Of its clef from its centre."""
    rival: str | None = None
    """The pad that it might be instead."""


def disc(shape: tuple[int, ...], centres: list[Array], radius: float) -> Array:
    mask = np.zeros(shape[:2], np.uint8)
    for x, y in centres:
        cv2.circle(mask, (round(x), round(y)), round(radius), 1, -1)
    return mask


def face_of(picture: Image, xy: Array, radius: float) -> Image:
    side = 2 * round(_FACE_SHARE * radius) + 1
    return np.asarray(cv2.getRectSubPix(picture, (side, side), (float(xy[0]), float(xy[1]))), np.uint8)


def find_discs(maps: Maps, view: TopView, radius: float) -> list[Array]:
    """The centres of whatever has a pad's look and size, the best first."""
    cells = radius / STRIDE
    reach = int(1.25 * cells) + 1
    distance = np.hypot(*np.mgrid[-reach : reach + 1, -reach : reach + 1])
    inner = np.clip(cells + 0.5 - distance, 0, 1)
    ring = np.clip(1.25 * cells - distance, 0, 1) * (1 - inner)
    kernel = (inner / inner.sum() - 0.3 * ring / ring.sum()).astype(np.float32)
    fit = cv2.filter2D(maps.pad, -1, kernel, borderType=cv2.BORDER_CONSTANT)
    fit *= view.inside(0.3 * radius)[::STRIDE, ::STRIDE]
    centres: list[Array] = []
    while len(centres) < 5:
        _, best, _, (x, y) = cv2.minMaxLoc(fit)
        if best < 0.45:
            break
        top = np.maximum(fit[y - 2 : y + 3, x - 2 : x + 3] - (best - 0.06), 0)
        rows, columns = np.mgrid[y - 2 : y + 3, x - 2 : x + 3]
        centres.append(to_pixels(np.array([(top * columns).sum(), (top * rows).sum()]) / top.sum()))
        cv2.circle(fit, (x, y), round(1.45 * cells), 0, -1)
    return centres


def name_pads(
    table: TableModel, picture: Image, centres: list[Array], frogs: Array, before: tuple[PlacedPad, ...] = ()
) -> tuple[PlacedPad, ...]:
    """The best naming of up to three of the discs. `frogs` masks what hides them; `before` is where they lay."""
    if not centres:
        return ()
    matches = [_match(table, picture, xy, frogs) for xy in centres]
    scores = np.array([[score for score, _ in row] for row in matches])
    for pad in before:
        moved = np.linalg.norm(np.array(centres) - pad.xy, axis=1) / table.pad_radius
        scores[:, PADS.index(pad.name)] += (0.1 if pad.rival else 0.4) * np.exp(-(moved**2))
    # Rows of zeros stand for pads that are not there.
    scores = np.vstack([scores, np.zeros((max(0, 3 - len(centres)), 3))])
    totals = {order: scores[order, range(3)].sum() for order in permutations(range(len(scores)), 3)}
    best = max(totals, key=lambda order: totals[order])
    close = [order for order in totals if order != best and totals[order] > totals[best] - _CLEAR_LEAD]
    pads = []
    for index, found in enumerate(best):
        if found < len(centres):
            rivals = [PADS[order.index(found)] for order in close if found in order and order[index] != found]
            turn, slide = matches[found][index][1]
            pads.append(PlacedPad(PADS[index], centres[found], turn, slide, rivals[0] if rivals else None))
    return tuple(pads)


def with_pads(table: TableModel, floor: Image, picture: Image, pads: tuple[PlacedPad, ...], frogs: Array) -> Image:
    """The floor with the bare pads of calibration drawn on it, as they lie and are lit in the picture."""
    drawn = floor.copy()
    for pad in pads:
        face = table.pad_faces[PADS.index(pad.name)]
        middle = (len(face) - 1) / 2
        matrix = cv2.getRotationMatrix2D((middle, middle), pad.turn, 1)
        matrix[:, 2] += pad.xy + pad.slide - middle
        laid = cv2.warpAffine(face, matrix, floor.shape[1::-1], borderMode=cv2.BORDER_REPLICATE)
        here = disc(floor.shape, [pad.xy], table.pad_radius)
        bare = np.nonzero(here[::3, ::3] > frogs[::3, ::3])
        cv2.copyTo(relit(laid, gain_between(laid[::3, ::3][bare], picture[::3, ::3][bare])), here, drawn)
    return drawn


def _samples(face: Array, radius: float, reach: int, turn: float = 0.0) -> Array:
    middle = (len(face) - 1) / 2
    matrix = cv2.getRotationMatrix2D((middle, middle), turn, _GRID / radius)
    matrix[:, 2] += reach - middle
    return cv2.warpAffine(face, matrix, (2 * reach + 1,) * 2, borderMode=cv2.BORDER_REPLICATE)


def _ink(face: Array, radius: float, bare: Array) -> tuple[Array, Array]:
    """How much lighter or darker than the pad each pixel is, and the pad's own colour."""
    colour = np.median(face[bare > 0], axis=0) if bare.any() else np.full(3, 128.0)
    logs = np.log((face.astype(np.float32) + 20) / (colour + 20)).mean(2).astype(np.float32) * (bare > 0)
    weight = cv2.GaussianBlur(bare.astype(np.float32), (0, 0), 0.3 * radius) + 1e-3
    logs -= cv2.GaussianBlur(logs, (0, 0), 0.3 * radius) / weight
    return cv2.GaussianBlur(logs * (bare > 0), (0, 0), 0.5 * radius / _GRID), colour


_ROUND = np.hypot(*np.mgrid[-_CLEF_REACH : _CLEF_REACH + 1, -_CLEF_REACH : _CLEF_REACH + 1]) <= _CLEF_REACH + 0.5


def _middle_of(face: Array, radius: float) -> Array:
    return disc(face.shape, [np.full(2, len(face) // 2)], 0.88 * radius)


@lru_cache(maxsize=4)
def _clefs(table: TableModel) -> tuple[Array, Array]:
    """Each pad's clef at every turn, and each pad's colour."""
    radius = table.pad_radius
    inks, colours = zip(*(_ink(face, radius, _middle_of(face, radius)) for face in table.pad_faces), strict=True)
    turns = np.arange(_TURNS) * 360 / _TURNS
    clefs = [_samples(ink, radius, _CLEF_REACH, turn)[_ROUND] for ink in inks for turn in turns]
    return np.array(clefs), np.array(colours)


def _match(
    table: TableModel, picture: Image, xy: Array, frogs: Array
) -> list[tuple[float, tuple[float, tuple[float, float]]]]:
    """For each pad of the table: how well the disc matches it, and at which turn and slide."""
    radius = table.pad_radius
    face = face_of(picture, xy, radius)
    free = (face_of(frogs, xy, radius) == 0).astype(np.uint8)
    ink, colour = _ink(face, radius, _middle_of(face, radius) & free)

    def windows(plane: Array) -> Array:
        samples = _samples(plane, radius, _CLEF_REACH + _SLIDE)
        return np.lib.stride_tricks.sliding_window_view(samples, _ROUND.shape)[:, :, _ROUND].reshape(-1, _ROUND.sum())

    clefs, colours = _clefs(table)
    shown = windows(free.astype(np.float32))
    seen = windows(ink) * shown
    # The small term keeps a scrap of a covered clef from matching by chance.
    energy = (shown @ (clefs**2).T) * (seen**2).sum(1, keepdims=True) + (0.1 * (clefs**2).sum(1)) ** 2 + 1e-4
    fits = (seen @ clefs.T / np.sqrt(energy)).reshape(2 * _SLIDE + 1, 2 * _SLIDE + 1, 3, _TURNS)
    results = []
    for index in range(3):
        row, column, turn = np.unravel_index(fits[:, :, index].argmax(), fits[:, :, index].shape)
        slide = float(column - _SLIDE) * radius / _GRID, float(row - _SLIDE) * radius / _GRID
        unlike = float(((tint(colour) - tint(colours[index])) ** 2).sum())
        results.append(
            (float(fits[row, column, index, turn]) - min(3 * unlike, 1), (float(turn) * 360 / _TURNS, slide))
        )
    return results
