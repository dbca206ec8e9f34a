"""Compares a pad in a picture with the three of calibration, at every turn, leaving out what frogs cover."""

from dataclasses import dataclass
from functools import lru_cache

import cv2
import numpy as np

from vision.arrays import Array
from vision.colours import tint
from vision.model import TableModel

_TURNS = 60
_GRID = 15
"""A pad's radius, in the samples by which clefs are compared."""
_REACH = 10
_SLIDE = 7
"""A cup's floor, and so its clef, shows off centre by up to so many samples."""
_FAINTEST_CLEF = 0.0007
_NO_CLEF = 0.6
"""The score of any disc against a pad whose clef does not show, so that colour alone decides."""
_ROUND = np.hypot(*np.mgrid[-_REACH : _REACH + 1, -_REACH : _REACH + 1]) <= _REACH + 0.5
# The ink is smooth, so every other sample is enough.
_ROUND &= np.indices(_ROUND.shape).sum(0) % 2 == 0


@dataclass(frozen=True, eq=False)
class Match:
    score: float
    """At most 1."""
    pose: Array
    """The 2 x 3 matrix that lays the face from calibration on the one in the picture."""


@dataclass(frozen=True, eq=False)
class _Known:
    dark: list[bool]
    centres: list[Array]
    colours: list[Array]
    clefs: Array
    """Pads x turns x samples."""


def match_face(table: TableModel, face: Array, frogs: Array) -> list[Match]:
    """One match for each of PADS. `frogs` masks what hides the face."""
    known, radius = _known(table), table.pad_radius
    free = _middle(face, radius) & (frogs == 0)
    colour = _colour(face, free)
    middle = np.full(2, (len(face) - 1) / 2)

    def windows(plane: Array) -> Array:
        samples = _samples(plane, middle, radius, _REACH + _SLIDE)
        return np.lib.stride_tricks.sliding_window_view(samples, _ROUND.shape)[:, :, _ROUND].reshape(-1, _ROUND.sum())

    shown = windows((frogs == 0).astype(np.float32))
    inks = {dark: windows(_ink(face, radius, free, colour, dark)) for dark in set(known.dark)}
    matches = []
    for index, clefs in enumerate(known.clefs):
        fits = _concordance(inks[known.dark[index]], shown, clefs).reshape(2 * _SLIDE + 1, 2 * _SLIDE + 1, _TURNS)
        row, column, turn = np.unravel_index(fits.argmax(), fits.shape)
        pose = cv2.getRotationMatrix2D(known.centres[index].tolist(), float(turn) * 360 / _TURNS, 1)
        pose[:, 2] += middle - known.centres[index] + (np.array([column, row]) - _SLIDE) * radius / _GRID
        unlike = float(((tint(colour) - tint(known.colours[index])) ** 2).sum())
        fit = float(fits.max()) if clefs[0].var() > _FAINTEST_CLEF else _NO_CLEF
        matches.append(Match(fit - min(3 * unlike, 1), pose))
    return matches


def _concordance(seen: Array, shown: Array, clefs: Array) -> Array:
    """Like correlation, but faint veins cannot match bold ink."""
    count = shown.sum(1, keepdims=True) + 1e-3
    seen = (seen - (seen * shown).sum(1, keepdims=True) / count) * shown
    spread = shown @ (clefs**2).T - (shown @ clefs.T) ** 2 / count
    # The added term keeps a scrap of a covered clef from matching by chance.
    scrap = 0.15 * clefs.var(1) * clefs.shape[1] + 1e-3
    return np.asarray(2 * seen @ clefs.T / (spread + (seen**2).sum(1, keepdims=True) + scrap))


@lru_cache(maxsize=4)
def _known(table: TableModel) -> _Known:
    radius, darks, centres, colours, clefs = table.pad_radius, [], [], [], []
    for face in table.pad_faces:
        free, core = _middle(face, radius), _middle(face, 0.7 * radius)
        colour = _colour(face, free)
        dark = bool((((face - colour).mean(2)[core]) ** 3).sum() < 0)
        ink = _ink(face, radius, free, colour, dark)
        weights = ink**2 * core + 1e-6 * core
        centre = np.array([(weights * along).sum() for along in np.indices(ink.shape)[::-1]]) / weights.sum()
        darks.append(dark)
        centres.append(centre)
        colours.append(colour)
        clefs.append([_samples(ink, centre, radius, _REACH, turn * 360 / _TURNS)[_ROUND] for turn in range(_TURNS)])
    return _Known(darks, centres, colours, np.array(clefs))


def _middle(face: Array, radius: float) -> Array:
    return np.asarray(np.hypot(*(np.indices(face.shape[:2]) - (len(face) - 1) / 2)) < 0.86 * radius)


def _colour(face: Array, free: Array) -> Array:
    return np.asarray(np.median(face[free][::3], axis=0)) if free.any() else np.full(3, 128.0)


def _ink(face: Array, radius: float, free: Array, colour: Array, dark: bool) -> Array:
    """Strokes darker, or lighter, than the pad beside them. Broad shadows and a cup's walls do not count."""
    logs = np.log((face + np.float32(20)) / (colour + 20).astype(np.float32)).mean(2) * free
    brush = cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * round(0.19 * radius) + 1,) * 2)
    strokes = cv2.morphologyEx(logs, cv2.MORPH_BLACKHAT if dark else cv2.MORPH_TOPHAT, brush) * free
    return cv2.GaussianBlur(strokes, (0, 0), 0.5 * radius / _GRID)


def _samples(plane: Array, centre: Array, radius: float, reach: int, turn: float = 0.0) -> Array:
    matrix = cv2.getRotationMatrix2D(centre.tolist(), turn, _GRID / radius)
    matrix[:, 2] += reach - centre
    return cv2.warpAffine(plane, matrix, (2 * reach + 1,) * 2, borderMode=cv2.BORDER_REPLICATE)
