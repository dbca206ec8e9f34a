"""The workers on the action cells, in the rows and in the bag."""

from collections.abc import Iterator

from core.dialect import Journal, RuleError, msg, objection, refusal
from core.nippon import clock
from core.nippon import components as c
from core.nippon.board_size import board_size
from core.nippon.state import Labour, Pile, State


def lay_out(journal: Journal[State]) -> None:
    state = journal.state
    numbers = board_size(state, len(state.players))
    bag = [_in_pile(state, colour) for colour in range(c.WORKER_COLOURS)] * numbers.workers_per_colour
    cells: list[Pile] = [[] for _ in range(c.ACTION_CELLS)]
    state.labour = Labour(cells=cells, rows=[[] for _ in range(numbers.rows)], gaps=[0] * numbers.rows, bag=bag)
    _fill_everything(journal, state.labour)


def worker_objections(state: State, cell: int, worker: int) -> Iterator[RuleError]:
    if state.labour and _in_pile(state, worker) not in state.labour.cells[cell]:
        text = msg("That action cell has no {colour} worker.", colour=state.worker_name(worker))
        yield objection("worker.not_on_cell", text)
    held = sum(player.workers.count(worker) for player in state.players)
    if held >= c.MOST_WORKERS and held >= board_size(state, len(state.players)).workers_per_colour:
        text = msg("The players already hold every {colour} worker.", colour=state.worker_name(worker))
        yield objection("worker.all_held", text)


def take(state: State, seat: int, cell: int, worker: int) -> None:
    if state.labour:
        wanted, on_cell = _in_pile(state, worker), state.labour.cells[cell]
        source = next((pile for pile in (on_cell, *state.labour.piles()) if wanted in pile), None)
        if source is None:
            raise refusal("none_left.worker", "No {colour} worker is left to take.", colour=state.worker_name(worker))
        source.remove(wanted)
        if source is not on_cell and on_cell:
            # An overruled colour changes places with a worker on the cell, so every pile keeps its size.
            source.append(on_cell.pop())
    state.players[seat].workers.append(worker)


def refill(journal: Journal[State], cell: int) -> None:
    """An emptied cell takes the topmost row. If there is none, all is refilled and the marker moves."""
    state, labour = journal.state, journal.state.labour
    if not labour or labour.cells[cell]:
        return
    for index, row in enumerate(labour.rows):
        if row:
            labour.cells[cell], labour.rows[index], labour.gaps[index] = row, [], 0
            journal.record("refilled", msg("Move the workers of row {n} to the empty action cell.", n=index + 1))
            return
    _fill_everything(journal, labour)
    journal.record("refilled", msg("No row is left. From the bag, fill every action cell to 3, then the rows."))
    if state.turns_left is None:
        clock.move_marker(journal)


def dismiss(journal: Journal[State], seat: int) -> None:
    """Returns a player's workers to the bag, which then fills any gaps that it had left in the rows."""
    state, labour = journal.state, journal.state.labour
    workers, state.players[seat].workers = state.players[seat].workers, []
    if labour:
        labour.bag += [_in_pile(state, worker) for worker in workers]
        if drawn := _fill_gaps(journal, labour):
            text = msg("Draw {workers} from the bag to fill the gaps in the rows.", workers=c.worker_count(drawn))
            journal.record("refilled", text)


def in_bag(state: State, worker: int) -> int:
    """How many of a colour the bag could give."""
    if state.labour:
        return state.labour.bag.count(_in_pile(state, worker))
    held = sum(player.workers.count(worker) for player in state.players)
    return max(0, board_size(state, len(state.players)).workers_per_colour - held)


def hold(state: State, seat: int, worker: int, number: int) -> None:
    """Sets how many of a colour a player holds. The bag gives or takes the difference."""
    workers, bag = state.players[seat].workers, state.labour.bag if state.labour else []
    while workers.count(worker) > number:
        workers.remove(worker)
        bag.append(_in_pile(state, worker))
    while workers.count(worker) < number:
        workers.append(worker)
        if state.labour:
            bag.remove(_in_pile(state, worker))


def _in_pile(state: State, worker: int) -> int | None:
    return worker if state.worker_mode == "drawn" else None


def _fill_everything(journal: Journal[State], labour: Labour) -> None:
    for cell in labour.cells:
        cell += _draw(journal, labour, c.WORKERS_PER_CELL - len(cell))
    labour.gaps = [board_size(journal.state, len(journal.state.players)).row_length] * len(labour.rows)
    _fill_gaps(journal, labour)


def _fill_gaps(journal: Journal[State], labour: Labour) -> int:
    before = len(labour.bag)
    for index, row in enumerate(labour.rows):
        drawn = _draw(journal, labour, labour.gaps[index])
        row += drawn
        labour.gaps[index] -= len(drawn)
    return before - len(labour.bag)


def _draw(journal: Journal[State], labour: Labour, wanted: int) -> Pile:
    if wanted <= 0:
        return []
    random = journal.random("bag")
    return [random.take(labour.bag) for _ in range(min(wanted, len(labour.bag)))]
