"""A human's fish rack: the lines that new fish fill, and what those score. Cells count from 0, row by row."""

from collections.abc import Iterator, Sequence

from core.namiji.state import RACK_COLUMNS, RACK_ROWS, Line, RackedFish, State
from core.namiji.stations import Stop

CELLS = range(RACK_ROWS * RACK_COLUMNS)
FISH_GAINED: dict[Stop, int] = {"angling": 1, "net": 2}
_ROWS = [CELLS[start : start + RACK_COLUMNS] for start in CELLS[::RACK_COLUMNS]]
_COLUMNS = [CELLS[start::RACK_COLUMNS] for start in range(RACK_COLUMNS)]
_LINES: dict[tuple[int, bool, bool], Line] = {
    (3, True, False): "3.colour", (3, False, True): "3.species", (3, True, True): "3.both",
    (4, True, False): "4.colour", (4, False, True): "4.species", (4, True, True): "4.both",
}  # fmt: skip


def side_by_side(one: int, other: int) -> bool:
    (row, column), (other_row, other_column) = divmod(one, RACK_COLUMNS), divmod(other, RACK_COLUMNS)
    return abs(row - other_row) + abs(column - other_column) == 1


def lines_filled(rack: Sequence[RackedFish], new: Sequence[RackedFish]) -> Iterator[Line]:
    """The rows and columns that the new fish complete with one colour or one species."""
    in_cell = {fish.cell: fish for fish in (*rack, *new)}
    for cells in (*_ROWS, *_COLUMNS):
        if any(fish.cell in cells for fish in new) and all(cell in in_cell for cell in cells):
            one_colour = len({in_cell[cell].colour for cell in cells}) == 1
            one_species = len({in_cell[cell].species for cell in cells}) == 1
            if line := _LINES.get((len(cells), one_colour, one_species)):
                yield line


def points(state: State, stop: Stop, lines: Sequence[Line]) -> int:
    """For placing a Fish or a Net that fills these lines. Asks at once for all the printed values that it lacks."""
    keys = [_keys(line) for line in lines]
    both = ["rack.both"] if any(len(each) > 1 for each in keys) else []
    placing: int = state.need(f"rack.{stop}", *dict.fromkeys(key for each in keys for key in each), *both)
    values: list[list[int]] = [state.need_all(each) for each in keys]
    return placing + sum(sum(each) if state.known("rack.both") else max(each) for each in values)


def _keys(line: Line) -> list[str]:
    length, alike = line.split(".")
    return [f"rack.{length}.{each}" for each in ("colour", "species") if alike in (each, "both")]
