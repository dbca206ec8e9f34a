"""Finds the rim: four straight edges that make a rectangle of the calibrated size, anywhere and at any angle."""

from dataclasses import dataclass
from functools import cache

import cv2
import numpy as np

from vision.arrays import Array
from vision.reading import Image
from vision.view import TopView, homography, project, rectangle, resized, warp

_COARSE_SIDE = 72
_FINE_SIDE = 240
_ANGLE_STEP = 4
_CANDIDATES = 5
_SAMPLES = 24
_LOG = np.log(np.arange(256, dtype=np.float32) + 12)


@dataclass(frozen=True, eq=False)
class Rim:
    corners: Array
    sides: tuple[float, ...]
    """How plain each edge is: from 0, where none shows, towards 1."""

    @property
    def strength(self) -> float:
        return sum(self.sides) / 4


def find_rim(image: Image, expected: TopView) -> Rim:
    """`expected` is a place where the box could stand, which gives its size and the camera's slant."""
    sides = np.array(expected.sides) / np.sqrt(np.prod(expected.sides))
    to_plane = homography(expected.corners, rectangle(*sides))
    # Shrunk once, for all the candidates.
    shrink = min(1.0, 1.1 * _FINE_SIDE / (expected.scale * np.sqrt(np.prod(expected.sides))))
    small, to_plane = resized(image, shrink), to_plane @ np.diag([1 / shrink, 1 / shrink, 1])
    rims = [snap(small, corners, reach=7) for corners in _rough_places(small, to_plane, sides)]
    best = max(rims, key=lambda rim: rim.strength - _misfit(project(to_plane, rim.corners), sides))
    return Rim(best.corners / shrink, best.sides)


def snap(image: Image, corners: Array, reach: int) -> Rim:
    """Moves each side on to the best edge nearby. `reach` is in 240ths of a side."""
    border = reach + 3
    square = rectangle(_FINE_SIDE, _FINE_SIDE) + _FINE_SIDE / 2 + border
    to_square = homography(corners, square)
    strips = np.array([(1, 0, -border), (0, 1, 0), (0, 0, 1)])
    lines, strengths = [], []
    for side in range(4):
        to_strip = strips @ homography(np.roll(corners, -side, axis=0), square)
        strip = cv2.warpPerspective(image, to_strip, (_FINE_SIDE, 2 * border + 1), borderMode=cv2.BORDER_REPLICATE)
        first, last, strength = _best_line(cv2.LUT(strip, _LOG), reach)
        start, end = square[side], square[(side + 1) % 4]
        inward = (square[(side + 2) % 4] - end) / _FINE_SIDE
        lines.append([(*(start + first * inward), 1), (*(end + last * inward), 1)])
        strengths.append(strength)
    sides = np.cross(*np.swapaxes(lines, 0, 1))
    meets = np.cross(np.roll(sides, 1, axis=0), sides)
    return Rim(project(np.linalg.inv(to_square), meets[:, :2] / meets[:, 2:]), tuple(strengths))


def _best_line(strip: Array, reach: int) -> tuple[float, float, float]:
    """The offsets of its two ends from the middle row, and its strength."""
    strip = cv2.resize(strip, (_SAMPLES, len(strip)), interpolation=cv2.INTER_AREA)
    # Sharp steps count, and the soft edge of a shadow hardly does.
    step = np.linalg.norm(strip - cv2.GaussianBlur(strip, (1, 5), 0), axis=2)
    edge = cv2.GaussianBlur(step / (step + 0.04), (1, 5), 0.9)
    ends, columns, rows = _lines(reach)
    along = cv2.remap(edge, columns, rows + len(strip) // 2, cv2.INTER_LINEAR) @ np.full(_SAMPLES, 1 / _SAMPLES)
    score = along - 0.04 * (ends**2).sum(1) / reach**2
    best = score.argmax()
    weights = np.maximum(score - score[best] + 0.04, 0) * (np.abs(ends - ends[best]).max(1) <= 1)
    first, last = weights @ ends / weights.sum()
    return float(first), float(last), float(along[best])


@cache
def _lines(reach: int) -> tuple[Array, Array, Array]:
    """Every pair of ends, and the columns and rows of the samples between them."""
    ends = np.mgrid[-reach : reach + 1, -reach : reach + 1].reshape(2, -1).T
    columns = np.tile(np.arange(_SAMPLES, dtype=np.float32), (len(ends), 1))
    rows = ends[:, :1] + (ends[:, 1:] - ends[:, :1]) * (columns + 0.5) / _SAMPLES
    return ends, columns, rows.astype(np.float32)


def _misfit(corners: Array, sides: Array) -> float:
    lengths = np.linalg.norm(np.roll(corners, -1, axis=0) - corners, axis=1)
    return float(2 * np.abs(np.log(lengths / np.tile(sides, 2))).mean())


def _rough_places(image: Image, to_plane: Array, sides: Array) -> list[Array]:
    """Tries every angle and place on a small top view of the table."""
    height, width = image.shape[:2]
    middle = project(to_plane, np.array([width / 2, height / 2]))
    size = int(2.8 * _COARSE_SIDE)
    to_table = np.array([(_COARSE_SIDE, 0, 0), (0, _COARSE_SIDE, 0), (0, 0, 1.0)])
    to_table[:2, 2] = size / 2 - _COARSE_SIDE * middle.clip(-1, 1) / 2
    to_table = to_table @ to_plane
    table = cv2.LUT(warp(image, to_table, (size, size)), _LOG)
    seen = cv2.warpPerspective(np.ones((height, width), np.uint8), to_table, (size, size))
    edges, directions = _edges(table)
    edges *= seen
    across, down = np.rint(sides * _COARSE_SIDE / 2).astype(int)
    found = []
    for angle in range(0, 90 if across == down else 180, _ANGLE_STEP):
        turn = cv2.getRotationMatrix2D((size / 2, size / 2), angle, 1)
        facing = directions[0] * np.float32(np.cos(np.radians(2 * angle)))
        facing += directions[1] * np.float32(np.sin(np.radians(2 * angle)))
        signed = cv2.warpAffine(edges * facing * np.square(np.square(facing)), turn, (size, size))
        upright = cv2.sqrt(cv2.blur(np.maximum(signed, 0), (2, 2 * down)) + 1e-4)[down:-down]
        level = cv2.sqrt(cv2.blur(np.maximum(-signed, 0), (2 * across, 2)) + 1e-4)[:, across:-across]
        score = upright[:, : -2 * across] + upright[:, 2 * across :] + level[: -2 * down] + level[2 * down :]
        for _ in range(3):
            _, best, _, (x, y) = cv2.minMaxLoc(score)
            score[max(0, y - 2) : y + 3, max(0, x - 2) : x + 3] = 0
            corners = rectangle(*sides * _COARSE_SIDE) + (x + across - 0.5, y + down - 0.5)
            found.append((best, cv2.transform(corners[None], cv2.invertAffineTransform(turn))[0]))
    places: list[Array] = []
    for _, corners in sorted(found, key=lambda place: -place[0]):
        if all(np.abs(corners - other).max() > 2.5 for other in places):
            places.append(corners)
        if len(places) == _CANDIDATES:
            break
    return [project(np.linalg.inv(to_table), corners) for corners in places]


def _edges(table: Array) -> tuple[Array, tuple[Array, Array]]:
    """Their strength, and the cosine and sine of twice their direction."""
    dx, dy = cv2.Scharr(table, cv2.CV_32F, 1, 0, scale=1 / 32), cv2.Scharr(table, cv2.CV_32F, 0, 1, scale=1 / 32)
    xx, yy, xy = (cv2.transform(product, np.ones((1, 3))) for product in (dx * dx, dy * dy, dx * dy))
    energy = xx + yy + 1e-8
    return np.sqrt(energy) / (np.sqrt(energy) + 0.1), ((xx - yy) / energy, 2 * xy / energy)
