"""The top view: the box straightened and scaled, so that every table looks much the same to the later stages."""

from dataclasses import dataclass
from functools import cached_property

import cv2
import numpy as np

from vision.arrays import Array
from vision.reading import Image, Point

MARGIN = 10
"""The least room round the rim, in pixels of the view."""


def rectangle(width: float, height: float) -> Array:
    """Corners about the origin, clockwise from the top left."""
    return np.asarray(np.array([(-width, -height), (width, -height), (width, height), (-width, height)]) / 2)


def homography(source: Array, target: Array) -> Array:
    return cv2.getPerspectiveTransform(source.astype(np.float32), target.astype(np.float32))


def project(matrix: Array, points: Array) -> Array:
    return cv2.perspectiveTransform(np.asarray(points, float).reshape(-1, 1, 2), matrix).reshape(np.shape(points))


def scaling(factor: float) -> Array:
    """As cv2.resize does it: about the corner of the first pixel."""
    shift = (factor - 1) / 2
    return np.array([(factor, 0, shift), (0, factor, shift), (0, 0, 1)])


def as_points(points: Array) -> tuple[Point, ...]:
    return tuple((x, y) for x, y in np.round(points, 1).tolist())


def warp(image: Array, matrix: Array, size: tuple[int, int]) -> Array:
    """Like cv2.warpPerspective, but it averages where it shrinks."""
    centre = np.array(size) / 2
    steps = project(np.linalg.inv(matrix), centre + [(0, 0), (1, 0), (0, 1)])
    shrink = float(np.linalg.norm(steps[1:] - steps[0], axis=1).max())
    while shrink > 2.9 and min(image.shape[:2]) >= 4:
        even = image[: image.shape[0] // 2 * 2, : image.shape[1] // 2 * 2]
        image = cv2.resize(even, None, fx=0.5, fy=0.5, interpolation=cv2.INTER_AREA)
        matrix, shrink = matrix @ scaling(2), shrink / 2
    if shrink < 1.35:
        return cv2.warpPerspective(image, matrix, size, flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE)
    double = cv2.warpPerspective(
        image, scaling(2) @ matrix, (2 * size[0], 2 * size[1]), borderMode=cv2.BORDER_REPLICATE
    )
    return cv2.resize(double, size, interpolation=cv2.INTER_AREA)


def resized(image: Array, factor: float) -> Array:
    """A point's coordinates are simply multiplied by the factor."""
    size = max(1, round(image.shape[1] * factor)), max(1, round(image.shape[0] * factor))
    return warp(image, np.diag([factor, factor, 1]), size)


@dataclass(frozen=True, eq=False)
class TopView:
    corners: Array
    """Of the rim, clockwise, in the picture."""
    sides: tuple[float, float]
    """The rim's width and height in the view."""

    @cached_property
    def size(self) -> tuple[int, int]:
        width, height = (16 * int(np.ceil((side + 2 * MARGIN) / 16)) for side in self.sides)
        return width, height

    @cached_property
    def rim(self) -> Array:
        """The corners in the view."""
        return np.asarray(rectangle(*self.sides) + (np.array(self.size) - 1) / 2)

    @cached_property
    def matrix(self) -> Array:
        return homography(self.corners, self.rim)

    @cached_property
    def _inverse(self) -> Array:
        return np.linalg.inv(self.matrix)

    @property
    def scale(self) -> float:
        """Pixels of the picture for one of the view, on average."""
        return float(np.sqrt(cv2.contourArea(self.corners.astype(np.float32)) / np.prod(self.sides)))

    def of(self, image: Image) -> Image:
        return warp(image, self.matrix, self.size)

    def from_picture(self, points: Array) -> Array:
        return project(self.matrix, points)

    def to_picture(self, points: Array) -> Array:
        return project(self._inverse, points)

    def at_size(self, before: tuple[int, int], now: tuple[int, int]) -> "TopView":
        """At another resolution. Cameras keep the height of their view and trim its sides, when they change shape."""
        from_middle = (self.corners + 0.5 - np.array(before) / 2) * now[1] / before[1]
        return self if before == now else TopView(from_middle + np.array(now) / 2 - 0.5, self.sides)

    def camera(self, picture_size: tuple[int, int]) -> Array:
        """Roughly where the camera is: x and y in the view, and height. It assumes a usual lens."""
        lens = np.diag([0.9 * max(picture_size), 0.9 * max(picture_size), 1])
        lens[:2, 2] = np.array(picture_size) / 2
        across, down, origin = np.linalg.solve(lens, self._inverse).T
        up = np.cross(across, down) / np.sqrt(np.linalg.norm(across) * np.linalg.norm(down))
        x, y, height = np.linalg.solve(np.column_stack([across, down, up]), -origin)
        return np.array([x, y, abs(height)])

    def depth_inside(self, xy: Array) -> float:
        """How far a point of the view is from the rim. Negative outside."""
        return float(min(*(xy - self.rim[0]), *(self.rim[2] - xy)))

    def inside(self, inset: float = 0.0) -> Array:
        mask = np.zeros(self.size[::-1], np.uint8)
        (left, top), (right, bottom) = np.rint([self.rim[0] + inset, self.rim[2] - inset]).astype(int)
        mask[top : bottom + 1, left : right + 1] = 1
        return mask
