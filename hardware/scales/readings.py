"""What one line from a scale means, whatever its maker."""

from dataclasses import dataclass
from typing import Literal

Kind = Literal["weight", "overload", "underload", "error", "other"]


@dataclass(frozen=True)
class Cells:
    """What the sensor module sends besides a total."""

    sequence: int
    seconds: float
    """The module's own clock, which a busy computer cannot disturb."""
    per_pad: bool
    grams: tuple[float | None, ...]
    """One for each of the four sockets; None where no cell is fitted."""


@dataclass(frozen=True)
class ScaleReading:
    kind: Kind
    grams: float | None = None
    stable: bool | None = None
    """The scale's own verdict. None if it gives none."""
    digit: float | None = None
    """The grams that one step of the last printed digit stands for."""
    unit_grams: float | None = None
    """The grams in the printed unit. None if the unit was blank, and so was taken for grams."""
    cells: Cells | None = None
    advice: str = ""
    """For players, when a fault has a known cure."""
    restarted: bool = False
    """The scale was switched on or zeroed, so earlier weights cannot be compared with later ones."""
    could_be_cut: bool = False
    """The line would look like this too if it had lost its start, and perhaps a minus sign with it."""


OVERLOAD = ScaleReading("overload")
UNDERLOAD = ScaleReading("underload")
ERROR = ScaleReading("error")
OTHER = ScaleReading("other")
RESTARTED = ScaleReading("other", restarted=True)
