"""Cuts what the network marked as pad into one region for each pad, whatever their outlines."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.arrays import Array
from vision.reading import Image
from vision.segmentation.network import FROG_RADIUS, STRIDE, Maps, Plane, to_pixels
from vision.segmentation.pieces import cell_colours
from vision.view import TopView

TURNS = 60
DIRECTIONS = np.array([(np.cos(angle), np.sin(angle)) for angle in np.linspace(0, 2 * np.pi, TURNS, endpoint=False)])
_NECK = 0.42
"""Two pads are parted where their joined cores are thinner than this share of the thickest place."""
_SMALLEST = 1.3 * FROG_RADIUS
_MOST_REGIONS = 5


@dataclass(frozen=True, eq=False)
class Region:
    xy: Array
    reach: Array
    """Pixels from `xy` to its edge, in each of DIRECTIONS."""
    colour: Array
    doubt: float
    """The mean probability, over its cells, that they are no pad."""
    clear: Array
    """For each cell of the top view, the probability that it shows this pad with nothing on it."""
    ink: Array
    """The same, for this pad's clef."""
    picture: Image
    """The whole top view."""

    @property
    def radius(self) -> float:
        return mean_radius(self.reach)

    @property
    def outline(self) -> Array:
        return np.asarray(self.xy + self.reach[:, None] * DIRECTIONS)


def mean_radius(reach: Array) -> float:
    """Of a disc with the same area."""
    return float(np.sqrt(np.square(reach).mean()))


def find_regions(picture: Image, maps: Maps, view: TopView) -> list[Region]:
    """The surest first. A wall or a print that is taken for a pad can be larger than any, but has a vague edge."""
    pad, in_box = maps.probability(Plane.PAD), view.inside(1)[::STRIDE, ::STRIDE]
    core = (cv2.blur(maps.probability(Plane.PAD_CORE), (3, 3)) > 0.5).astype(np.uint8)
    depth = cv2.distanceTransform(np.pad(core, 1), cv2.DIST_L2, 5)[1:-1, 1:-1]
    count, cores = cv2.connectedComponents(core)
    thickest = np.array([depth[cores == number].max(initial=0) for number in range(count)])[cores.astype(int)]
    seeds = (depth > _NECK * thickest) & (STRIDE * thickest > _SMALLEST / 2) & (in_box > 0)
    count, numbers = cv2.connectedComponents(seeds.astype(np.uint8))
    if count == 1:
        return []
    # Each seed is as far from its pad's edge as the core was cut back, so that is where neighbours meet.
    beyond = np.array([
        cv2.distanceTransform((numbers != number).astype(np.uint8), cv2.DIST_L2, 3) - depth[numbers == number].min()
        for number in range(1, count)
    ])  # fmt: skip
    owners, own = beyond.argmin(0), pad * (beyond.min(0) < 1.2 * FROG_RADIUS / STRIDE)
    open_to_view = in_box * (1 - maps.probability(Plane.FROG)) * (1 - maps.probability(Plane.OBSTACLE))
    ink, masks = maps.probability(Plane.INK), [own * (owners == index) for index in range(count - 1)]
    masks = sorted((mask for mask in masks if mask.sum() > np.pi * (_SMALLEST / STRIDE) ** 2), key=_doubt)
    return [_region(picture, mask, mask * open_to_view, mask * ink) for mask in masks[:_MOST_REGIONS]]


def _doubt(mask: Array) -> float:
    return float(1 - np.square(mask).sum() / mask.sum())


def _region(picture: Image, mask: Array, clear: Array, ink: Array) -> Region:
    moments = cv2.moments(mask)
    centre, far = (moments["m10"] / moments["m00"], moments["m01"] / moments["m00"]), np.sqrt(moments["m00"])
    rays = cv2.warpPolar(mask, (64, TURNS), centre, far, cv2.INTER_LINEAR + cv2.WARP_FILL_OUTLIERS)
    plain = clear - ink
    colour = np.median(cell_colours(picture, np.argwhere(plain >= 0.7 * plain.max())[::2, ::-1]), axis=0)
    reach = STRIDE * far * (rays.sum(1) - 0.5) / rays.shape[1]
    return Region(to_pixels(np.array(centre)), np.maximum(reach, 1), colour, _doubt(mask), clear, ink, picture)
