"""All that differs from one copy of the game, and one room, to the next. Centimetres, and blue-green-red."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from benchmarks.traced import outlines
from hardware.simulated.look import Colour, hsv
from vision.arrays import Array

KINDS = ("plain", "odd", "in-hand")
FROG_KINDS = ("wood", "card", "plastic")

_PAINTS = {
    "red": (0.995, 0.85, 0.8),
    "orange": (0.075, 0.88, 0.95),
    "yellow": (0.135, 0.82, 0.95),
    "green": (0.36, 0.72, 0.58),
    "teal": (0.51, 0.85, 0.65),
    "blue": (0.62, 0.82, 0.75),
    "purple": (0.77, 0.68, 0.62),
    "pink": (0.93, 0.48, 0.95),
    "brown": (0.07, 0.65, 0.45),
    "black": (0.6, 0.1, 0.15),
    "white": (0.12, 0.04, 0.94),
}
_WEBCAM_SIZES = ((1280, 720), (1280, 720), (1120, 630), (640, 480), (960, 540), (800, 600))
_PHONE_SIZE = (1200, 900)
_PAD_HEIGHTS = {"flat": (0.15, 0.35), "raised": (0.9, 2.6), "cup": (0.6, 2.2), "bowl": (1, 2.2), "goblet": (2.2, 3.4)}
"""A goblet is a cup on a stem."""


@dataclass(frozen=True, eq=False)
class Design:
    kind: str
    lived_in: bool
    """The box is illustrated, with pads and frogs among its print, and a lid, boards and a mug lie beside it."""
    colours: dict[str, Colour]
    frog_kind: str
    frog_radius: float
    frog_height: float
    pad_kind: str
    pad_shape: str
    pad_outline: Array
    pad_radii: tuple[float, ...]
    pad_height: float
    pad_colours: tuple[Colour, ...]
    ink: Colour
    box: tuple[float, float]
    wall_height: float
    water: Colour
    size: tuple[int, int]
    tilt: float
    field_of_view: float
    """In degrees, along the picture's longer side."""
    box_share: float
    """Of the picture's shorter side."""
    barrel: float
    blur: float
    noise: float

    @classmethod
    def random(cls, kind: str, frog_kind: str, lived_in: bool, rng: Generator) -> "Design":
        span = rng.uniform
        teams = rng.choice(list(_PAINTS)[:-1], 4, replace=False, p=np.array([4, 3, 4, 3, 2, 4, 3, 2, 0.5, 2]) / 27.5)
        colours = {
            str(name): hsv(*(np.array(_PAINTS[name]) + rng.normal(0, (0.008, 0.03, 0.03))).clip(0))
            for name in (*teams, "white")
        }
        odd_pads = kind == "odd" or (kind == "in-hand" and rng.random() < 1 / 3)
        pad_kind = str(rng.choice(list(_PAD_HEIGHTS) if odd_pads else ["flat", "raised", "cup", "cup"]))
        pad_shape = str(rng.choice(outlines.ODD if odd_pads else outlines.PLAIN))
        frogs_wide = _unequal_widths(rng) if odd_pads else np.full(3, span(3, 4.6))
        hue, spread = span(0.22, 0.36), rng.choice([0, 0.06])
        width, shade = span(22, 28), (span(0.55, 0.75), span(0.55, 0.8))
        radius = min(span(0.9, 1.3), 0.2 * width / frogs_wide.mean())
        wide_lens = kind == "odd" and rng.random() < 0.5
        return cls(
            kind=kind,
            lived_in=lived_in,
            colours=colours,
            frog_kind=frog_kind,
            frog_radius=radius,
            frog_height=radius * (span(0.18, 0.3) if frog_kind == "card" else span(0.6, 1)),
            pad_kind=pad_kind,
            pad_shape=pad_shape,
            pad_outline=outlines.outline(pad_shape, rng),
            pad_radii=tuple(radius * frogs_wide),
            pad_height=span(*_PAD_HEIGHTS[pad_kind]),
            pad_colours=tuple(hsv(hue + spread * step, *shade) for step in rng.permutation([-1, 0, 1])),
            ink=hsv(hue, 0.1, 0.95) if rng.random() < 0.4 else hsv(hue, 0.5, span(0.08, 0.25)),
            box=(width * rng.choice([1, 1, span(1.1, 1.45)]), width),
            wall_height=span(3.5, 7),
            water=hsv(span(0.2, 0.62), span(0.3, 0.75), span(0.3, 0.7)),
            size=_PHONE_SIZE if kind == "in-hand" else _WEBCAM_SIZES[rng.integers(3 if kind == "odd" else 6)],
            tilt=span(30, 45) if wide_lens else span(0, 30),
            field_of_view=span(85, 100) if wide_lens else span(55, 80),
            box_share=span(0.6, 0.8),
            barrel=span(0.05, 0.12) if wide_lens else span(0, 0.02 if kind == "in-hand" else 0.05),
            blur=span(0.4, 1),
            noise=span(1, 5),
        )

    def __str__(self) -> str:
        widths = ", ".join(f"{radius / self.frog_radius:.1f}" for radius in self.pad_radii)
        setting = "lived in" if self.lived_in else "bare"
        return f"{self.frog_kind} frogs; {self.pad_shape} {self.pad_kind} pads, {widths} frogs wide; {setting}"


def _unequal_widths(rng: Generator) -> Array:
    """Of the three pads, in frogs."""
    largest = rng.uniform(3.5, 7)
    smallest = max(2.5, largest / rng.uniform(1.1, 1.6))
    return rng.permutation([smallest, rng.uniform(smallest, largest), largest])
