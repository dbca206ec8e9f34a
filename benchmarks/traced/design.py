"""All that differs from one copy of the game, and one room, to the next. Centimetres, and blue-green-red."""

from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from hardware.simulated.look import Colour, hsv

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
_SIZES = ((1280, 720), (1280, 720), (1280, 720), (640, 480), (960, 540), (800, 600))


@dataclass(frozen=True)
class Design:
    colours: dict[str, Colour]
    frog_kind: str
    frog_radius: float
    frog_height: float
    pad_kind: str
    pad_radius: float
    pad_height: float
    pad_sides: int
    pad_colours: tuple[Colour, ...]
    ink: Colour
    box: tuple[float, float]
    wall_height: float
    water: Colour
    size: tuple[int, int]
    tilt: float
    field_of_view: float
    box_share: float
    """Of the picture's height."""
    barrel: float
    blur: float
    noise: float

    @classmethod
    def random(cls, rng: Generator) -> "Design":
        span = rng.uniform
        teams = rng.choice(list(_PAINTS)[:-1], 4, replace=False, p=np.array([4, 3, 4, 3, 2, 4, 3, 2, 0.5, 2]) / 27.5)
        colours = {
            str(name): hsv(*(np.array(_PAINTS[name]) + rng.normal(0, (0.008, 0.03, 0.03))).clip(0))
            for name in (*teams, "white")
        }
        frog_kind, pad_kind = rng.choice(["wood", "card", "plastic"]), rng.choice(["flat", "raised", "cup", "cup"])
        radius, hue, spread = span(0.9, 1.3), span(0.22, 0.36), rng.choice([0, 0.06])
        width, shade = span(21, 28), (span(0.55, 0.75), span(0.55, 0.8))
        return cls(
            colours=colours,
            frog_kind=str(frog_kind),
            frog_radius=radius,
            frog_height=radius * (span(0.18, 0.3) if frog_kind == "card" else span(0.6, 1)),
            pad_kind=str(pad_kind),
            pad_radius=min(radius * span(3, 4.6), 0.19 * width),
            pad_height={"flat": span(0.15, 0.35), "raised": span(0.9, 2.6), "cup": span(0.6, 2.2)}[pad_kind],
            pad_sides=int(rng.choice([10, 12, 16, 32])),
            pad_colours=tuple(hsv(hue + spread * step, *shade) for step in rng.permutation([-1, 0, 1])),
            ink=hsv(hue, 0.1, 0.95) if rng.random() < 0.4 else hsv(hue, 0.5, span(0.08, 0.25)),
            box=(width * rng.choice([1, 1, span(1.1, 1.45)]), width),
            wall_height=span(3.5, 7),
            water=hsv(span(0.2, 0.62), span(0.3, 0.75), span(0.3, 0.7)),
            size=_SIZES[rng.integers(len(_SIZES))],
            tilt=span(0, 30),
            field_of_view=span(55, 80),
            box_share=span(0.52, 0.72),
            barrel=span(0, 0.05),
            blur=span(0.4, 1),
            noise=span(1, 5),
        )
