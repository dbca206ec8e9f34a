"""A small copy of a frame, which is all that the search for motion needs."""

from functools import cached_property

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.arrays import Array
from vision.reading import Image, Point
from vision.watch.motion.masks import Mask, quantile

_SHORT_SIDE_PIXELS = 180

_LOGARITHM = np.round(100 * np.log1p(np.arange(256) / 24)).astype(np.uint8)
_MOST_CORNERS = 60
_FEWEST_MATCHES = 12
_DARK_LEVEL = 30


class Thumbnail:
    def __init__(self, pixels: MatLike, matrix: Array | None = None) -> None:
        """`matrix` is the affine map from the frame's pixels to the thumbnail's."""
        self.pixels = pixels
        self.matrix = np.eye(2, 3) if matrix is None else matrix

    @classmethod
    def of(cls, image: Image) -> "Thumbnail":
        scale = min(1.0, _SHORT_SIDE_PIXELS / min(image.shape[:2]))
        width, height = round(image.shape[1] * scale), round(image.shape[0] * scale)
        pixels: MatLike = image
        # Halving is as smooth as area averaging, and far quicker.
        while pixels.shape[1] > 2 * width:
            pixels = cv2.resize(pixels, (pixels.shape[1] // 2, pixels.shape[0] // 2))
        return cls(cv2.resize(pixels, (width, height)), scale * np.eye(2, 3))

    @property
    def shape(self) -> tuple[int, int]:
        return self.pixels.shape[0], self.pixels.shape[1]

    @property
    def scale(self) -> float:
        """How many of the thumbnail's pixels stand for one pixel of the frame."""
        return float(np.hypot(*self.matrix[:, 0]))

    def from_frame(self, xy: Point) -> Point:
        x, y = self.matrix @ (*xy, 1)
        return float(x), float(y)

    def to_frame(self, xy: Point | Array) -> Point:
        x, y = cv2.invertAffineTransform(self.matrix) @ (*xy, 1)
        return float(x), float(y)

    @cached_property
    def edges(self) -> MatLike:
        """The range of each channel around each pixel."""
        return cv2.morphologyEx(self.pixels, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))

    @cached_property
    def detail(self) -> MatLike:
        """The picture in grey, with the lighting taken out."""
        grey = cv2.LUT(cv2.cvtColor(self.pixels, cv2.COLOR_BGR2GRAY), _LOGARITHM)
        return cv2.addWeighted(grey, 2, cv2.blur(grey, (15, 15)), -2, 128)

    @cached_property
    def brightness(self) -> float:
        """The level of the picture's brighter parts."""
        return quantile(np.maximum.reduce(cv2.split(self.pixels[::6, ::6])), 0.9)

    @property
    def dark(self) -> bool:
        return self.brightness < _DARK_LEVEL

    @cached_property
    def sharpness(self) -> float:
        """The strength of the picture's boldest fine detail."""
        fine = cv2.absdiff(self.detail, cv2.blur(self.detail, (3, 3)))
        return quantile(fine[::2, ::2], 0.99)

    def warped(self, motion: MatLike) -> "Thumbnail":
        pixels = cv2.warpAffine(
            self.pixels, motion, self.shape[::-1], flags=cv2.INTER_CUBIC, borderMode=cv2.BORDER_REPLICATE
        )
        return Thumbnail(pixels, motion @ np.vstack([self.matrix, (0, 0, 1)]))

    def movement_to(self, later: "Thumbnail", within: Mask | None = None) -> MatLike | None:
        """The shift, turn and zoom that most of the picture, or of `within`, has followed. None if too few agree."""
        corners = self._corners if within is None else self._corners_within(within.view(np.uint8))
        if corners is None or len(corners) < _FEWEST_MATCHES:
            return None
        found, ok, _ = cv2.calcOpticalFlowPyrLK(self.detail, later.detail, corners, corners.copy(), winSize=(15, 15))
        followed = ok.ravel() > 0
        if followed.sum() < _FEWEST_MATCHES:
            return None
        matrix, agree = cv2.estimateAffinePartial2D(corners[followed], found[followed], ransacReprojThreshold=0.6)
        return matrix if matrix is not None and agree.sum() >= max(_FEWEST_MATCHES, 0.45 * len(corners)) else None

    @cached_property
    def _corners(self) -> MatLike | None:
        return self._corners_within(None)

    def _corners_within(self, mask: MatLike | None) -> MatLike | None:
        return cv2.goodFeaturesToTrack(self.detail, _MOST_CORNERS, 0.02, 8, mask=mask)
