"""Where to draw on the box's picture. Each tag goes beside its frog or pad, wherever there is most room."""

from collections.abc import Sequence
from dataclasses import dataclass
from math import cos, dist, sin, tau

from core.outlines import Point, middle, shrunk
from core.sensed import BoxLayout
from server.show.scoreboard import ShownBox, ShownFrog

# In frog radii.
_CLEARING = 1.3
_FROG_TAG = 0.6
_PAD_TAG = 1.0
_DIRECTIONS = [(sin(tau * step / 12), -cos(tau * step / 12)) for step in range(12)]


@dataclass(frozen=True)
class Disc:
    xy: Point
    radius: float


@dataclass(frozen=True)
class FrogMark:
    frog: ShownFrog
    clearing: Disc
    """Nothing is drawn inside it."""
    tag: Disc | None
    """A miss has none."""


@dataclass(frozen=True)
class PadMark:
    pad: str
    outline: list[Point]
    rings: list[list[Point]]
    tag: Disc


@dataclass(frozen=True)
class Marks:
    pads: list[PadMark]
    frogs: list[FrogMark]


def marks_on(layout: BoxLayout, box: ShownBox, frogs: Sequence[ShownFrog]) -> Marks:
    unit = layout.frog_radius
    clearings = [(frog, Disc(frog.xy, round(_CLEARING * unit, 1))) for frog in frogs if frog.xy]
    taken = [clearing for _, clearing in clearings]

    def tag_among(spots: list[Point], size: float) -> Disc:
        """The first spot that is free, so that tags stay put as frogs come. If none is, the least crowded."""
        tags = [Disc((round(x, 1), round(y, 1)), round(size * unit, 1)) for x, y in spots]
        taken.append(max(tags, key=lambda tag: min([0, *(_gap(tag, other) for other in taken)])))
        return taken[-1]

    pads = [
        PadMark(
            pad, outline, [shrunk(outline, ring) for ring in box.rings], tag_among(_around(outline, unit), _PAD_TAG)
        )
        for pad, outline in layout.pads.items()
        if outline
    ]
    reach = (_CLEARING + _FROG_TAG + 0.05) * unit
    marks = []
    for frog, clearing in clearings:
        spots = [(clearing.xy[0] + reach * x, clearing.xy[1] + reach * y) for x, y in _DIRECTIONS]
        marks.append(FrogMark(frog, clearing, tag_among(spots, _FROG_TAG) if frog.hit or frog.doubted else None))
    return Marks(pads, marks)


def _around(outline: Sequence[Point], unit: float) -> list[Point]:
    """Just outside the outline, from the top down."""
    centre = middle(outline)
    radius = max(dist(centre, point) for point in outline) or 1
    return sorted(shrunk(outline, 1 + 0.7 * _PAD_TAG * unit / radius), key=lambda point: point[1])


def _gap(one: Disc, other: Disc) -> float:
    return dist(one.xy, other.xy) - one.radius - other.radius
