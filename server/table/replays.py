"""The camera's frames of the last few throws."""

Frames = list[tuple[float, bytes]]
"""Times and JPEGs, oldest first."""

_THROWS_KEPT = 16
_LONGEST_DELAY = 10.0
"""Seconds from the camera's report of a throw to the game's step."""


class Replays:
    """The frames of recent throws. One thread adds to them, and any thread may read them."""

    def __init__(self) -> None:
        self._throws: tuple[tuple[float, Frames], ...] = ()

    def keep(self, frames: Frames, at: float) -> None:
        self._throws = ((at, frames), *self._throws[: _THROWS_KEPT - 1])

    @property
    def last(self) -> Frames:
        return self._throws[0][1] if self._throws else []

    def behind(self, step_time: float) -> Frames:
        """The throw that led to a step of the game, if it is still kept."""
        return next((frames for at, frames in self._throws if 0 <= step_time - at < _LONGEST_DELAY), [])
