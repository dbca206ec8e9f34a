"""A webcam above the simulated table."""

import time

from hardware.cameras import Frame
from hardware.simulated.table import SimulatedTable


class SimulatedCamera:
    """A frame source for LiveCamera."""

    name = "Simulated table"
    can_freeze = False

    def __init__(self, table: SimulatedTable, fps: float = 15.0) -> None:
        self._table = table
        self._interval = 1 / fps
        self._due = 0.0

    def open(self) -> None:
        self._due = time.monotonic()

    def read(self) -> Frame:
        time.sleep(max(0.0, self._due - time.monotonic()))
        now = time.monotonic()
        self._due = max(self._due + self._interval, now)
        return Frame(self._table.render(now), now)

    def close(self) -> None:
        """Nothing is held open."""
