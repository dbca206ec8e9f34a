"""The top view: the box straightened and scaled, so that every table looks much the same to the later stages."""

from collections.abc import Sequence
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


def clockwise(corners: Array) -> Array:
    around = corners - corners.mean(0)
    return np.asarray(corners[np.arctan2(around[:, 1], around[:, 0]).argsort()])


def meeting_points(lines: Array) -> Array:
    """Where each line, given by two points, meets the one before it."""
    ends = np.concatenate([lines, np.ones((len(lines), 2, 1))], axis=2)
    equations = np.cross(ends[:, 0], ends[:, 1])
    meets = np.cross(np.roll(equations, 1, axis=0), equations)
    return np.asarray(meets[:, :2] / (meets[:, 2:] + 1e-12))


def depth_inside(polygon: Array | Sequence[Point], xy: Array | Point) -> float:
    """How far a point is inside a polygon. Negative outside."""
    return float(cv2.pointPolygonTest(np.asarray(polygon, np.float32), (float(xy[0]), float(xy[1])), True))


def size_of(image: Image) -> tuple[int, int]:
    return image.shape[1], image.shape[0]


def scaling(factor: float) -> Array:
    """The matrix of a resize as cv2.resize does it: about the corner of the first pixel."""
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

    @property
    def tilt(self) -> float:
        """Radians between straight down and the camera's line to the box's middle."""
        middle = self.to_picture(self.rim.mean(0) + [(0, 0), (1, 0), (0, 1)])
        greatest, least = np.linalg.svd(middle[1:] - middle[0], compute_uv=False)
        return float(np.arccos(least / greatest))

    def zoomed(self, zoom: float) -> "TopView":
        return TopView(self.corners, (self.sides[0] * zoom, self.sides[1] * zoom))

    def of(self, image: Image, zoom: int = 1) -> Image:
        return warp(image, scaling(zoom) @ self.matrix, (zoom * self.size[0], zoom * self.size[1]))

    def from_picture(self, points: Array) -> Array:
        return project(self.matrix, points)

    def to_picture(self, points: Array) -> Array:
        return project(self._inverse, points)

    def depth_inside(self, xy: Array) -> float:
        """How far a point of the view is from the rim. Negative outside."""
        return float(min(*(xy - self.rim[0]), *(self.rim[2] - xy)))

    def inside(self, inset: float = 0.0) -> Array:
        mask = np.zeros(self.size[::-1], np.uint8)
        (left, top), (right, bottom) = np.rint([self.rim[0] + inset, self.rim[2] - inset]).astype(int)
        mask[top : bottom + 1, left : right + 1] = 1
        return mask
