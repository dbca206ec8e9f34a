"""What a simulated copy of the game looks like. Colours are blue-green-red."""

import colorsys
import random
from dataclasses import dataclass, field

Colour = tuple[int, int, int]
PADS = ("treble", "bass", "alto")

_PAINTS: dict[str, Colour] = {
    "red": (48, 46, 214),
    "blue": (224, 110, 40),
    "yellow": (50, 208, 244),
    "purple": (186, 62, 146),
    "orange": (30, 132, 244),
    "pink": (190, 140, 246),
    "green": (60, 150, 24),
    "black": (44, 40, 40),
    "white": (236, 240, 240),
}
_DEFAULT_FROGS = ("red", "blue", "yellow", "purple", "white")


def hsv(hue: float, saturation: float, value: float) -> Colour:
    red, green, blue = (round(255 * part) for part in colorsys.hsv_to_rgb(hue % 1, min(saturation, 1), min(value, 1)))
    return blue, green, red


@dataclass(frozen=True)
class Look:
    size: tuple[int, int] = (1280, 720)
    colours: dict[str, Colour] = field(default_factory=lambda: {name: _PAINTS[name] for name in _DEFAULT_FROGS})
    table: Colour = (62, 96, 140)
    water: Colour = (104, 92, 30)
    rim: Colour = (132, 128, 66)
    pads: tuple[Colour, Colour, Colour] = ((84, 178, 104), (76, 160, 70), (78, 180, 134))
    ink: Colour = (34, 58, 26)
    skin: Colour = (132, 162, 212)
    cups: bool = True
    """Pads with a raised lip, or else flat discs."""
    box_share: float = 0.76
    """The side of the box, as a share of the picture's height."""
    pad_share: float = 0.15
    """A pad's radius, as a share of the box's side."""
    frog_share: float = 0.04
    noise: float = 2.0
    art: int = 3
    """The seed of the pond's drawing and the table's grain."""

    @property
    def box_side(self) -> float:
        return self.box_share * self.size[1]

    @property
    def pad_radius(self) -> float:
        return self.pad_share * self.box_side

    @property
    def frog_radius(self) -> float:
        return self.frog_share * self.box_side

    @property
    def floor_reach(self) -> float:
        """From the box's centre to the foot of a wall."""
        return 0.45 * self.box_side

    @classmethod
    def varied(cls, seed: int, size: tuple[int, int] = (1280, 720)) -> "Look":
        """Another edition on another table. The same seed gives the same look."""
        rng = random.Random(seed)

        def shade(hue: tuple[float, float], saturation: tuple[float, float], value: tuple[float, float]) -> Colour:
            return hsv(*(rng.uniform(*span) for span in (hue, saturation, value)))

        def leaf() -> Colour:
            return shade((0.2, 0.36), (0.45, 0.7), (0.55, 0.8))

        teams = rng.sample([name for name in _PAINTS if name != "white"], 4)
        one_green = leaf()
        return cls(
            size=size,
            colours={name: _PAINTS[name] for name in (*teams, "white")},
            table=shade((0.0, 0.4), (0.1, 0.6), (0.35, 0.8)),
            water=shade((0.3, 0.6), (0.4, 0.8), (0.35, 0.55)),
            rim=shade((0.05, 0.6), (0.3, 0.7), (0.45, 0.7)),
            pads=(one_green, one_green, one_green) if rng.random() < 0.5 else (one_green, leaf(), leaf()),
            ink=rng.choice([(30, 40, 30), (225, 240, 235)]),
            skin=shade((0.03, 0.08), (0.2, 0.55), (0.35, 0.95)),
            cups=rng.random() < 0.5,
            box_share=rng.uniform(0.64, 0.76),
            pad_share=rng.uniform(0.135, 0.155),
            frog_share=rng.uniform(0.035, 0.043),
            noise=rng.uniform(1.0, 4.0),
            art=seed,
        )
