"""One of the three calibration pictures, and the marks on it. Every edit gives a new one."""

import secrets
from dataclasses import dataclass, field, replace
from math import dist

from calibration.errors import Step
from calibration.taps import MAX_COLOURS
from core.messages import msg
from server.errors import Refusal
from server.wizard.colour_names import name_colours
from vision.reading import PADS, Image, Point

_MOST_MARKS: dict[Step, int] = {"empty": 4, "pads": len(PADS), "frogs": MAX_COLOURS}
# As shares of the picture's width.
_SAME_FROG = 0.015
_SAME_PAD = 0.06


@dataclass(frozen=True)
class Mark:
    xy: Point
    """In pixels."""
    name: str = ""
    """A pad's clef or a frog's colour. Empty for a corner, and for a pad that the player has yet to name."""


@dataclass(frozen=True, eq=False)
class MarkedPicture:
    step: Step
    jpeg: bytes
    image: Image
    marks: tuple[Mark, ...] = ()
    box: tuple[Point, ...] = ()
    """Where the box was found in it, for the page to zoom in on. Empty if it was not."""
    advice: tuple[str, ...] = ()
    problem: str = ""
    """Why it cannot be used with these marks."""
    id: str = field(default_factory=lambda: secrets.token_hex(4))

    @property
    def points(self) -> list[Point]:
        return [mark.xy for mark in self.marks]

    @property
    def named(self) -> dict[str, Point]:
        return {mark.name: mark.xy for mark in self.marks if mark.name}

    @property
    def wanted_clef(self) -> str | None:
        return next((pad for pad in PADS if pad not in self.named), None) if self.step == "pads" else None

    @property
    def is_marked(self) -> bool:
        return {"empty": len(self.marks) == 4, "pads": not self.wanted_clef, "frogs": len(self.marks) >= 2}[self.step]

    def tapped(self, xy: Point) -> "MarkedPicture":
        """A tap adds the mark that is wanted. When none is, it moves the nearest, but a frog's only on that frog."""
        self._check_inside(xy)
        if clef := self.wanted_clef:
            return self._with_clef(clef, xy)
        nearest = self._nearest(xy, range(len(self.marks)))
        is_same_frog = nearest is not None and self.step == "frogs" and self._is_within(nearest, xy, _SAME_FROG)
        is_full = len(self.marks) == _MOST_MARKS[self.step]
        if self.step == "frogs" and is_full and not is_same_frog:
            raise Refusal(
                msg("All {n} colours are marked. To change one, drag its mark to another frog.", n=MAX_COLOURS)
            )
        if nearest is not None and (is_same_frog or is_full):
            return self.moved(nearest, xy)
        name = name_colours(self.image, [xy], self.named)[0] if self.step == "frogs" else ""
        return self._with([*self.marks, Mark(xy, name)])

    def moved(self, index: int, xy: Point) -> "MarkedPicture":
        self._check_inside(xy)
        return self._replacing(index, replace(self._mark(index), xy=xy))

    def without(self, index: int) -> "MarkedPicture":
        unwanted = self._mark(index)
        return self._with([mark for mark in self.marks if mark is not unwanted])

    def renamed(self, index: int, name: str) -> "MarkedPicture":
        """If another frog has that name, the two swap."""
        old = self._mark(index).name
        return self._with([replace(m, name={old: name, name: old}.get(m.name, m.name)) for m in self.marks])

    def _with_clef(self, clef: str, xy: Point) -> "MarkedPicture":
        """A tap on a pad that has another name already gives it this one instead, so no pad ever has two marks."""
        nearest = self._nearest(xy, range(len(self.marks)))
        unnamed = self._nearest(xy, [index for index, mark in enumerate(self.marks) if not mark.name])
        is_full = len(self.marks) == len(PADS)
        if nearest is not None and self._is_on_pad_of(nearest, xy):
            shot = self._replacing(nearest, Mark(self.marks[nearest].xy, clef))
        elif unnamed is not None and is_full:
            shot = self._replacing(unnamed, Mark(xy, clef))
        else:
            shot = self._with([*self.marks, Mark(xy, clef)])
        if len(shot.marks) == len(PADS) and len(shot.named) == len(PADS) - 1:
            return shot._with([Mark(mark.xy, mark.name or shot.wanted_clef or "") for mark in shot.marks])
        return shot

    def _nearest(self, xy: Point, indexes: range | list[int]) -> int | None:
        return min(indexes, key=lambda index: dist(self.marks[index].xy, xy), default=None)

    def _is_on_pad_of(self, index: int, xy: Point) -> bool:
        """Pads do not overlap, so one may reach half-way to the nearest other mark."""
        gaps = [dist(mark.xy, self.marks[index].xy) for mark in self.marks if mark is not self.marks[index]]
        return self._is_within(index, xy, _SAME_PAD) or dist(self.marks[index].xy, xy) < min(gaps, default=0) / 2

    def _is_within(self, index: int, xy: Point, share: float) -> bool:
        return bool(dist(self.marks[index].xy, xy) < share * self.image.shape[1])

    def _mark(self, index: int) -> Mark:
        if not 0 <= index < len(self.marks):
            raise Refusal(msg("That mark is no longer there. Tap the picture to add one."))
        return self.marks[index]

    def _replacing(self, index: int, mark: Mark) -> "MarkedPicture":
        return self._with([*self.marks[:index], mark, *self.marks[index + 1 :]])

    def _with(self, marks: list[Mark]) -> "MarkedPicture":
        return replace(self, marks=tuple(marks), problem="")

    def _check_inside(self, xy: Point) -> None:
        height, width = self.image.shape[:2]
        if not (0 <= xy[0] < width and 0 <= xy[1] < height):
            raise Refusal(msg("That is outside the picture. Tap inside it."))
