"""A calibration's pictures from above. Each may be taken from another spot."""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from calibration.errors import CalibrationError, Step
from calibration.pieces import piece_by_the_tap
from vision.arrays import Array
from vision.box.floor import follow
from vision.box.locate import locate_box
from vision.errors import CannotSee
from vision.flaws import require_light
from vision.light import matched
from vision.reading import Image
from vision.segmentation.network import Maps, segment
from vision.segmentation.pieces import Piece, find_pieces
from vision.verdict.candidates import frog_probabilities
from vision.view import TopView

_FAINTEST_TAPPED = 0.03


@dataclass(frozen=True, eq=False)
class Shot:
    picture: Image
    view: TopView
    top: Image
    reference: Image
    """An earlier picture of the calibration, lined up with `top` and in its light."""
    empty: Image
    """The top view of the first picture."""
    sides: tuple[float, float]
    """Of the rim in that view."""
    gain: Array
    """How much brighter blue, green and red are than in the first picture."""

    @classmethod
    def first(cls, view: TopView, empty: Image) -> "Shot":
        top = view.of(empty)
        return cls(empty, view, top, top, top, view.sides, np.ones(3))

    def then(self, picture: Image, step: Step) -> "Shot":
        """The next picture of the calibration."""
        check_light(picture, step)
        if picture.shape == self.picture.shape and (
            still := follow(self.view, self.top, picture, self.view.inside(-2))
        ):
            view, top = still
            reference, gain = matched(self.top, top, view.inside())
            return Shot(picture, view, top, reference, self.empty, self.sides, self.gain * gain)
        try:
            box = locate_box(picture, self.empty, self.sides, self.view)
        except CannotSee as fault:
            raise CalibrationError(fault.args[0], step) from None
        return Shot(picture, box.view, box.top, box.floor, self.empty, self.sides, box.gain)

    @cached_property
    def maps(self) -> Maps:
        return segment(self.top, self.reference, passes=2)

    @cached_property
    def frogs(self) -> list[Piece]:
        """The likeliest first."""
        return [piece for piece, chance in self._chances if chance > 0.5]

    def frogs_if_tapped(self, xy: Array) -> list[Piece]:
        """A tap vouches for a faint one, such as a green frog on a green floor."""
        faint = [piece for piece, chance in self._chances if chance > _FAINTEST_TAPPED]
        return faint + piece_by_the_tap(self.top, self.reference, self.maps, xy)

    @cached_property
    def _chances(self) -> list[tuple[Piece, float]]:
        pieces = find_pieces(self.top, self.maps, self.view.inside())
        chances = frog_probabilities(pieces, self.maps, self.reference)
        return sorted(zip(pieces, chances, strict=True), key=lambda pair: -pair[1])


def check_light(image: Image, step: Step) -> None:
    try:
        require_light(image)
    except CannotSee as fault:
        raise CalibrationError(fault.args[0], step) from None
