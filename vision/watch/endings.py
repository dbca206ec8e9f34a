"""Whether a hand has ended the round. To end it too soon is the worse mistake, so a poor picture never does."""

from collections import Counter

import numpy as np

from vision.colours import SAME_COLOUR, colour_gap
from vision.errors import CannotSee
from vision.watch.change import Change
from vision.watch.motion.rest import Rest
from vision.watch.odds import HANDFUL_OF_FROGS
from vision.watch.round import Round

_SAME_TABLE_SHARE = 0.25
"""At least so much of a picture keeps its colours when the box is carried off. With less, the lens is covered."""


def was_lifted(current: Round, rest: Rest, fault: CannotSee) -> bool:
    """For a rest that cannot be read: whether a hand has taken a pad, or the box."""
    is_unreadable = rest.arm or rest.blurred or rest.thumbnail.dark or rest.picture.shape != current.picture.shape
    # Glare does not count, since it is also named when a pad has gone from a box that always had some.
    is_the_cameras_fault = fault.flaw not in (None, "glare")
    if is_unreadable or not current.may_be_handled(rest) or (is_the_cameras_fault and current.was_usable()):
        return False
    before, now = (each[::16, ::16].astype(np.float32) for each in (current.picture, rest.picture))
    if (colour_gap(before, now) < SAME_COLOUR).mean() < _SAME_TABLE_SHARE:
        return False
    return current.has_lost_a_pad(Change(current.seen.top, current.seen.scene.view.of(rest.picture), np.eye(3)))


def was_cleared(current: Round, later: Round, rest: Rest) -> bool:
    """Whether pads were emptied and put back, or the box tipped out and set up again, between two rests."""
    if not current.thrown:
        return False
    in_sight = [frog for frog in later.reading.frogs if not frog.hidden]
    gone = [frog for frog in current.reading.frogs if not frog.hidden and all(frog.id != each.id for each in in_sight)]
    holding, moved = {frog.place for frog in in_sight}, current.pads_moved(later)
    if not current.may_be_handled(rest):
        # As when a video is cut, or starts again.
        return len(gone) >= HANDFUL_OF_FROGS and not holding
    emptied = {frog.place for frog in gone} - holding
    set_up_again = not holding and (bool(moved) or current.box_moved(later.seen))
    # The next round's frogs have the same colours, so they pass for these in other places.
    before, now = (Counter((frog.colour, frog.place) for frog in each.reading.frogs) for each in (current, later))
    thrown_again = len(moved) > 1 and (before - now).total() >= HANDFUL_OF_FROGS
    return len(gone) >= HANDFUL_OF_FROGS or bool(emptied & moved) or set_up_again or thrown_again
