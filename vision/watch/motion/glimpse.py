"""A small copy of a frame, which is all that the search for motion needs."""

from functools import cached_property

import cv2
import numpy as np
from cv2.typing import MatLike

from vision.reading import Image
from vision.watch.motion.masks import Mask, quantile

_SHORT_SIDE_PIXELS = 180

_LOGARITHM = np.round(100 * np.log1p(np.arange(256) / 24)).astype(np.uint8)
_FEWEST_MATCHES = 12
_DARK_LEVEL = 30


class Glimpse:
    def __init__(self, pixels: MatLike, scale: float = 1.0) -> None:
        self.pixels = pixels
        self.scale = scale
        """Its pixels to one of the frame's."""

    @classmethod
    def of(cls, image: Image) -> "Glimpse":
        scale = min(1.0, _SHORT_SIDE_PIXELS / min(image.shape[:2]))
        width, height = round(image.shape[1] * scale), round(image.shape[0] * scale)
        pixels: MatLike = image
        # Halving is as smooth as area averaging, and far quicker.
        while pixels.shape[1] > 2 * width:
            pixels = cv2.resize(pixels, (pixels.shape[1] // 2, pixels.shape[0] // 2))
        return cls(cv2.resize(pixels, (width, height)), scale)

    @property
    def shape(self) -> tuple[int, int]:
        return self.pixels.shape[0], self.pixels.shape[1]

    @cached_property
    def edges(self) -> MatLike:
        """The range of each channel around each pixel."""
        return cv2.morphologyEx(self.pixels, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))

    @cached_property
    def detail(self) -> MatLike:
        """Grey, with the lighting taken out."""
        grey = cv2.LUT(cv2.cvtColor(self.pixels, cv2.COLOR_BGR2GRAY), _LOGARITHM)
        return cv2.addWeighted(grey, 2, cv2.blur(grey, (15, 15)), -2, 128)

    @cached_property
    def brightness(self) -> float:
        """The level of its brighter parts."""
        return quantile(np.maximum.reduce(cv2.split(self.pixels[::6, ::6])), 0.9)

    @property
    def dark(self) -> bool:
        return self.brightness < _DARK_LEVEL

    @cached_property
    def sharpness(self) -> float:
        """The strength of its boldest fine detail."""
        fine = cv2.absdiff(self.detail, cv2.blur(self.detail, (3, 3)))
        return quantile(fine[::2, ::2], 0.99)

    def warped(self, matrix: MatLike) -> "Glimpse":
        pixels = cv2.warpAffine(self.pixels, matrix, self.shape[::-1], borderMode=cv2.BORDER_REPLICATE)
        return Glimpse(pixels, self.scale)

    def movement_to(self, later: "Glimpse", within: Mask) -> MatLike | None:
        """The affine map that most of `within` has followed, as after a knock. None if there is no telling."""
        corners = cv2.goodFeaturesToTrack(self.detail, 100, 0.02, 5, mask=within.view(np.uint8))
        if corners is None or len(corners) < _FEWEST_MATCHES:
            return None
        found, ok, _ = cv2.calcOpticalFlowPyrLK(self.detail, later.detail, corners, corners.copy(), winSize=(15, 15))
        followed = ok.ravel() > 0
        if followed.sum() < _FEWEST_MATCHES:
            return None
        matrix, agree = cv2.estimateAffine2D(corners[followed], found[followed], ransacReprojThreshold=0.8)
        return matrix if matrix is not None and agree.sum() >= max(_FEWEST_MATCHES, 0.45 * len(corners)) else None
