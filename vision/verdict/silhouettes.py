"""Compares each piece with the other frogs in its picture, which all came from one mould.

The networks know no table's frogs. To them, a leg or a thick side may be a second frog that peeps out. A piece that
has the very outline of another frog covers none, and one that is like no other probably does.
"""

import cv2
import numpy as np

from vision.arrays import Array
from vision.colours import NOISE_FLOOR
from vision.segmentation.close_up import MASK_SIDE, CloseUp, Verdict
from vision.segmentation.network import FROG_AREA
from vision.segmentation.pieces import WHOLE_SIZE

_TURNS, _RINGS = 48, 18
_SAMPLE_WEIGHTS = np.sqrt((np.arange(_RINGS) + 0.25) * 2 * np.pi / _TURNS / FROG_AREA)
"""An outer ring's sample stands for more pixels. With these, a sum of squares is an area in whole frogs."""
_PLAINLY_A_FROG = 2.0
"""In log odds."""
_FEWEST_EXAMPLES = 3
_MOST_EXAMPLES = 24
_NEAREST = 2
_MEASURES = 5


def silhouette_features(close_ups: list[CloseUp]) -> Array:
    """For each piece: whether there are enough frogs to compare with, what is usual for them, and how it differs."""
    masks = np.minimum([each.own + each.lower for each in close_ups], 1)
    verdicts, areas = np.array([each.verdicts for each in close_ups]), masks.sum(1) / FROG_AREA
    examples = np.flatnonzero((verdicts[:, Verdict.FROG] > _PLAINLY_A_FROG) & (areas > WHOLE_SIZE))[:_MOST_EXAMPLES]
    if len(examples) < _FEWEST_EXAMPLES:
        return np.zeros((len(close_ups), 1 + 2 * _MEASURES))
    outlines, shadings = np.stack([_unrolled(each, mask) for each, mask in zip(close_ups, masks, strict=True)], 1)
    of_outline = _misfits(outlines, examples)
    misfits = [_of_the_nearest(each, examples) for each in (of_outline, of_outline + _misfits(shadings, examples) / 2)]
    covers = verdicts[:, [Verdict.COVERS, Verdict.COVERS_ITS_LIKE]]
    measures = np.column_stack([*misfits, np.log(areas + 0.05), covers])
    usual = np.median(measures[examples], axis=0)
    return np.column_stack([np.tile([1, *usual], (len(measures), 1)), measures - usual])


def _unrolled(close_up: CloseUp, mask: Array) -> Array:
    """The piece's mask and its shading in polar coordinates, where turning the piece only rolls the rows."""
    brightness = np.log(close_up.pixels.mean(1) + NOISE_FLOOR)
    shading = (brightness - np.average(brightness, weights=mask + 1e-6)) * mask
    planes = np.array([mask + 1e-6, shading], np.float32).reshape(2, MASK_SIDE, MASK_SIDE)
    moments = cv2.moments(planes[0])
    middle = moments["m10"] / moments["m00"], moments["m01"] / moments["m00"]
    flags = cv2.INTER_LINEAR + cv2.WARP_FILL_OUTLIERS
    return np.asarray(
        _SAMPLE_WEIGHTS * [cv2.warpPolar(each, (_RINGS, _TURNS), middle, _RINGS, flags) for each in planes]
    )


def _misfits(unrolled: Array, examples: Array) -> Array:
    """Pieces x examples x poses: the sum of squared differences at each turn, face up and then face down."""
    spectra, energies = np.fft.rfft(unrolled, axis=1), np.square(unrolled).sum((1, 2))
    faces = spectra[examples].conj(), spectra[examples]
    correlations = np.dstack([np.fft.irfft(np.einsum("ptr,etr->pet", spectra, face)) for face in faces])
    return np.asarray(energies[:, None, None] + energies[examples, None] - 2 * correlations)


def _of_the_nearest(misfits: Array, examples: Array) -> Array:
    """The logarithm of each piece's misfit with the examples that are most like it, other than itself."""
    is_itself = np.arange(len(misfits))[:, None] == examples
    nearest = np.sort(np.where(is_itself, 1, misfits.min(2).clip(0, 1)), axis=1)[:, :_NEAREST]
    return np.asarray(np.log(nearest.mean(1) + 0.005))
