"""The workers on the action cells, in the rows and in the bag."""

from collections.abc import Iterator

from core.errors import RuleError
from core.journal import Journal
from core.nippon import clock
from core.nippon import components as c
from core.nippon.layout import layout
from core.nippon.objections import Objection
from core.nippon.state import Game, Labour, Pile
from core.words import counted


def lay_out(journal: Journal[Game]) -> None:
    game = journal.state
    numbers = layout(game, len(game.players))
    bag = [_in_pile(game, colour) for colour in range(c.WORKER_COLOURS)] * numbers.workers_per_colour
    cells: list[Pile] = [[] for _ in range(c.ACTION_CELLS)]
    game.labour = Labour(cells=cells, rows=[[] for _ in range(numbers.rows)], gaps=[0] * numbers.rows, bag=bag)
    _fill_everything(journal, game.labour)


def worker_objections(game: Game, cell: int, worker: int) -> Iterator[Objection]:
    if game.labour and _in_pile(game, worker) not in game.labour.cells[cell]:
        yield Objection("worker", f"That action cell has no {game.worker_name(worker)} worker.")
    held = sum(player.workers.count(worker) for player in game.players)
    if held >= c.MOST_WORKERS and held >= layout(game, len(game.players)).workers_per_colour:
        yield Objection("worker", f"The players already hold every {game.worker_name(worker)} worker.")


def take(game: Game, seat: int, cell: int, worker: int) -> None:
    if game.labour:
        wanted, on_cell = _in_pile(game, worker), game.labour.cells[cell]
        source = next((pile for pile in (on_cell, *game.labour.piles()) if wanted in pile), None)
        if source is None:
            raise RuleError(f"No {game.worker_name(worker)} worker is left to take.", code="none_left")
        source.remove(wanted)
        if source is not on_cell and on_cell:
            # An overruled colour changes places with a worker on the cell, so every pile keeps its size.
            source.append(on_cell.pop())
    game.players[seat].workers.append(worker)


def refill(journal: Journal[Game], cell: int) -> None:
    """An emptied cell takes the topmost row. If there is none, all is refilled and the marker moves."""
    game, labour = journal.state, journal.state.labour
    if not labour or labour.cells[cell]:
        return
    for index, row in enumerate(labour.rows):
        if row:
            labour.cells[cell], labour.rows[index], labour.gaps[index] = row, [], 0
            journal.record("refilled", f"The emptied action cell takes the workers of row {index + 1}.")
            return
    _fill_everything(journal, labour)
    journal.record("refilled", "No row is left: the action cells are topped up to 3 and the rows are refilled.")
    if game.turns_left is None:
        clock.move_marker(journal)


def dismiss(journal: Journal[Game], seat: int) -> None:
    """Returns a player's workers to the bag, which then fills any gaps that it had left in the rows."""
    game, labour = journal.state, journal.state.labour
    workers, game.players[seat].workers = game.players[seat].workers, []
    if labour:
        labour.bag += [_in_pile(game, worker) for worker in workers]
        if drawn := _fill_gaps(journal, labour):
            journal.record("refilled", f"The bag fills the gaps in the rows with {counted(drawn, 'worker')}.")


def in_bag(game: Game, worker: int) -> int:
    """How many of a colour the bag could give."""
    if game.labour:
        return game.labour.bag.count(_in_pile(game, worker))
    held = sum(player.workers.count(worker) for player in game.players)
    return max(0, layout(game, len(game.players)).workers_per_colour - held)


def hold(game: Game, seat: int, worker: int, number: int) -> None:
    """Sets how many of a colour a player holds. The bag gives or takes the difference."""
    workers, bag = game.players[seat].workers, game.labour.bag if game.labour else []
    while workers.count(worker) > number:
        workers.remove(worker)
        bag.append(_in_pile(game, worker))
    while workers.count(worker) < number:
        workers.append(worker)
        if game.labour:
            bag.remove(_in_pile(game, worker))


def _in_pile(game: Game, worker: int) -> int | None:
    return worker if game.worker_mode == "drawn" else None


def _fill_everything(journal: Journal[Game], labour: Labour) -> None:
    for cell in labour.cells:
        cell += _draw(journal, labour, c.WORKERS_PER_CELL - len(cell))
    labour.gaps = [layout(journal.state, len(journal.state.players)).row_length] * len(labour.rows)
    _fill_gaps(journal, labour)


def _fill_gaps(journal: Journal[Game], labour: Labour) -> int:
    before = len(labour.bag)
    for index, row in enumerate(labour.rows):
        drawn = _draw(journal, labour, labour.gaps[index])
        row += drawn
        labour.gaps[index] -= len(drawn)
    return before - len(labour.bag)


def _draw(journal: Journal[Game], labour: Labour, wanted: int) -> Pile:
    if wanted <= 0:
        return []
    random = journal.random()
    return [labour.bag.pop(random.randrange(len(labour.bag))) for _ in range(min(wanted, len(labour.bag)))]
