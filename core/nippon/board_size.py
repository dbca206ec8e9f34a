"""The numbers that depend on how many play."""

from dataclasses import dataclass

from core.dialect import BaseState
from core.nippon import components as c


@dataclass(frozen=True)
class BoardSize:
    removed: int
    """Workers taken out of each colour, and reward tokens too."""
    workers_per_colour: int
    rows: int
    row_length: int
    berths: int
    """Train and ship cells in each region."""

    @property
    def workers(self) -> int:
        return self.workers_per_colour * c.WORKER_COLOURS

    @property
    def left_in_bag(self) -> int:
        return self.workers - c.ACTION_CELLS * c.WORKERS_PER_CELL - self.rows * self.row_length


def board_size(printed: BaseState, players: int) -> BoardSize:
    by_players = {2: (2, 2, 4), 3: (3, 3, 6), 4: (printed.need("rows.4"), 3, printed.need("berths.4"))}
    rows, row_length, berths = by_players[players]
    removed = c.MOST_PLAYERS - players
    return BoardSize(removed, printed.need("workers_per_colour") - removed, rows, row_length, berths)
