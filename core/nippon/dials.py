"""Every amount that players can turn up or down by hand."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from core.nippon import components as c
from core.nippon import labour
from core.nippon.actions import ACTIONS
from core.nippon.actions.export import contract_name
from core.nippon.ending import achievement_names
from core.nippon.printed import LONGEST_TRACK
from core.nippon.state import Game, Pile, Player

MOST_YEN = 999_000


@dataclass(frozen=True)
class Dial:
    key: str
    label: str
    value: int
    set: Callable[[int], None]
    low: int = 0
    high: int = 999
    unit: int = 1

    def show(self, value: int) -> str:
        return c.yen(value) if self.unit > 1 else str(value)


def dials(game: Game, seat: int | None) -> dict[str, list[Dial]]:
    """By group: a player's amounts, or with no seat the table's."""
    if seat is None:
        groups = {"Counting marker": _marker(game), "Workers on the board": _piles(game)}
    else:
        player = game.players[seat]
        groups = {
            "Resources": _resources(player),
            "Tracks": _tracks(game, player),
            "Factories": _factories(player),
            "Prices, wages, trains and ships": _lasting(game, seat),
            "Workers, rewards and contracts": _holdings(game, seat),
        }
    return {name: found for name, group in groups.items() if (found := list(group))}


def _attribute(key: str, label: str, model: Any, name: str, **limits: int) -> Dial:
    return Dial(key, label, getattr(model, name), partial(setattr, model, name), **limits)


def _entry(key: str, label: str, mapping: dict[Any, int], name: str, **limits: int) -> Dial:
    return Dial(key, label, mapping.get(name, 0), partial(mapping.__setitem__, name), **limits)


def _resources(player: Player) -> Iterator[Dial]:
    yield _attribute("yen", "yen", player, "yen", high=MOST_YEN, unit=1000)
    for name, label in (("coal", "coal"), ("schemes", "schemes"), ("vp", "VP"), ("spare_machines", "stored machines")):
        yield _attribute(name, label, player, name)


def _tracks(game: Game, player: Player) -> Iterator[Dial]:
    for track in c.TRACKS:
        top = game.known(f"track.{track}.length") or LONGEST_TRACK
        yield _entry(f"step.{track}", f"{track} step", player.steps, track, low=1, high=top)


def _factories(player: Player) -> Iterator[Dial]:
    for index, factory in enumerate(player.factories):
        for name, label in (("stored", "goods"), ("machine", "machine"), ("coal", "coal cost")):
            yield _attribute(
                f"factory.{index}.{name}", f"{c.factory_name(factory.good)} {label}", factory, name, high=9
            )


def _lasting(game: Game, seat: int) -> Iterator[Dial]:
    player = game.players[seat]
    for name, action in ACTIONS.items():
        if action.priced:
            label = f"change to the {action.title} price"
            yield _entry(f"price.{name}", label, player.price_changes, name, low=-6000, high=6000, unit=1000)
    yield _attribute("wage", "wage per colour", player, "wage", high=9000, unit=1000)
    yield _attribute("extra_yen", "extra yen income", player, "extra_yen", high=MOST_YEN, unit=1000)
    yield _attribute("extra_coal", "extra coal income", player, "extra_coal")
    for vehicle in c.VEHICLES:
        yield _entry(f"value.{vehicle}", f"value of every {vehicle}", player.vehicle_values, vehicle, high=9)
    for name, region in game.regions.items():
        for index, piece in enumerate(region.pieces):
            if piece.owner == seat:
                label = f"extra value of a {piece.vehicle} in the {c.region_name(name)}"
                yield _attribute(f"piece.{name}.{index}", label, piece, "extra", low=-2, high=9)


def _holdings(game: Game, seat: int) -> Iterator[Dial]:
    player = game.players[seat]

    def set_multiplier(index: int, times: int) -> None:
        player.multipliers[index] = times or None

    def set_done(number: int, done: int) -> None:
        others = set(player.contracts_done) - {number}
        player.contracts_done = sorted(others | {number} if done else others)

    for worker in range(c.WORKER_COLOURS):
        held, hold = player.workers.count(worker), partial(labour.hold, game, seat, worker)
        most = min(c.MOST_WORKERS, held + labour.in_bag(game, worker))
        yield Dial(f"workers.{worker}", f"{game.worker_name(worker)} workers", held, hold, high=most)
    for index, name in enumerate(achievement_names(game)):
        times = player.multipliers[index] or 0
        yield Dial(f"reward.{index + 1}", f"reward on “{name}”", times, partial(set_multiplier, index), high=9)
    for number in range(1, c.CONTRACTS + 1):
        label, done = f"completions of {contract_name(game, number)}", int(number in player.contracts_done)
        yield Dial(f"contract.{number}", label, done, partial(set_done, number), high=1)


def _marker(game: Game) -> Iterator[Dial]:
    if game.turns_left is None:
        # The move that begins the last turns is left to the marker's own command, which counts them.
        most = game.need("marker.last") - 1
        yield _attribute("marker_moves", "moves of the counting marker", game, "marker_moves", high=most)
    else:
        yield _attribute("turns_left", "turns left in all", game, "turns_left", high=99)


def _piles(game: Game) -> Iterator[Dial]:
    """Brings the app's count back into step with the real board. The bag gives or takes the difference."""
    if not game.labour or game.worker_mode != "counted":
        return
    bag = game.labour.bag

    def resize(pile: Pile, size: int) -> None:
        both = pile + bag
        pile[:], bag[:] = both[:size], both[size:]

    def dial(key: str, label: str, pile: Pile, fewest: int) -> Dial:
        return Dial(key, label, len(pile), partial(resize, pile), fewest, min(c.WORKERS_PER_CELL, len(pile + bag)))

    for index, pile in enumerate(game.labour.cells):
        titles = " / ".join(action.title for action in ACTIONS.values() if action.cell == index)
        yield dial(f"cell.{index}", f"workers on {titles}", pile, 1)
    for index, pile in enumerate(game.labour.rows):
        yield dial(f"row.{index}", f"workers in row {index + 1}", pile, 0)
