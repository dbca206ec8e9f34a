import numpy as np
import pytest

from tests.vision.stills import FLOOR, on, picture, start
from vision.segmentation.changes import segment_changes
from vision.segmentation.network import Plane, segment
from vision.segmentation.pieces import find_pieces

EARLIER = [("red", on("bass")), ("blue", FLOOR[2])]


def read_both_ways(frogs, size=(None, None)):
    """The maps of the earlier picture; then of the later one, from its changes and as a whole; and that picture."""
    before, now = (start().view.of(picture(each)) for each in (EARLIER, frogs))
    before, now, bare = (each[: size[0], : size[1]] for each in (before, now, start().bare))
    earlier = segment(before, bare)
    return earlier, segment_changes(now, bare, before, earlier), segment(now, bare), now


def spots(top, maps):
    return np.array(sorted(tuple(piece.xy) for piece in find_pieces(top, maps) if piece.size > 0.3))


@pytest.mark.parametrize("size", [(None, None), (-7, -13)])
@pytest.mark.parametrize("xy", [on("treble"), on("bass", 1.2), FLOOR[1], FLOOR[3], FLOOR[4]])
def test_one_throw_is_read_as_in_the_whole_picture_and_most_marks_are_kept(xy, size):
    earlier, changed, whole, top = read_both_ways([*EARLIER, ("yellow", xy)], size)
    assert len(spots(top, changed)) == 3
    assert spots(top, changed) == pytest.approx(spots(top, whole), abs=0.5)
    assert np.abs(changed.probability(Plane.PAD) - whole.probability(Plane.PAD)).mean() < 0.005
    assert (changed.raw == earlier.raw).mean() > 0.7


def test_changes_far_apart_have_the_whole_picture_read():
    _, changed, whole, _ = read_both_ways([*EARLIER, ("yellow", on("treble")), ("red", FLOOR[1])])
    assert np.array_equal(changed.raw, whole.raw)
