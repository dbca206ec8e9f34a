import numpy as np

from calibration.pieces import learn_palette
from vision.segmentation.pieces import Piece


def piece(xy, cells, colour):
    nothing = np.zeros((cells, 0))
    return Piece(np.array(xy, float), np.zeros((cells, 2), int), nothing, nothing, nothing, nothing, np.array(colour))


def test_a_tap_beside_a_frogs_eyes_learns_the_frogs_colour():
    orange, eyes, blue = (
        piece((14, 10), 66, (18, 99, 207)),
        piece((9, 10), 24, (190,) * 3),
        piece((40, 10), 80, (200, 60, 20)),
    )
    pieces = [eyes, orange, blue]
    palette = learn_palette({"orange": (pieces, np.array([10, 10])), "blue": (pieces, np.array([38, 10]))})
    assert palette.swatches == {"orange": "#cf6312", "blue": "#143cc8"}
