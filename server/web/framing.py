"""The part of a camera's picture that a page shows, in thousandths of the picture's width."""

from collections.abc import Sequence
from dataclasses import dataclass

from server.table.sightings import WIDTH

_MARGIN = 16


@dataclass(frozen=True)
class Framing:
    left: float
    top: float
    across: float
    down: float

    @property
    def view_box(self) -> str:
        return f"{self.left} {self.top} {self.across} {self.down}"

    @property
    def style(self) -> str:
        """For an element of the class `framed`."""
        shift = f"--left: {self.left / self.across}; --top: {self.top / self.down}; --zoom: {WIDTH / self.across}"
        return f"{shift}; --aspect: {self.across / self.down}; --letter: {self.across / 28}px"


def framing(corners: Sequence[Sequence[float]], height: float, scale: float = 1) -> Framing:
    """The box with a margin, so that frogs are large enough to tap. With no corners, the whole picture."""
    if not corners:
        return Framing(0, 0, WIDTH, height)
    across, down = ([scale * corner[axis] for corner in corners] for axis in (0, 1))
    left, top = max(0, round(min(across) - _MARGIN)), max(0, round(min(down) - _MARGIN))
    right, bottom = min(WIDTH, round(max(across) + _MARGIN)), min(height, round(max(down) + _MARGIN))
    return Framing(left, top, max(1, right - left), max(1, bottom - top))
