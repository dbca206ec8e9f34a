"""Every amount that players can turn up or down by hand."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any

from core.dialect import msg
from core.nippon import components as c
from core.nippon import labour
from core.nippon.commands.actions import ACTIONS
from core.nippon.commands.actions.export import contract_name
from core.nippon.commands.ending import achievement_names
from core.nippon.edition import LONGEST_TRACK
from core.nippon.state import Pile, Player, State

MOST_YEN = 999_000


@dataclass(frozen=True)
class Amount:
    key: str
    label: str
    value: int
    set: Callable[[int], None]
    low: int = 0
    high: int = 999
    unit: int = 1

    def show(self, value: int) -> str:
        return c.yen(value) if self.unit > 1 else str(value)


def amounts(state: State, seat: int | None) -> dict[str, list[Amount]]:
    """A player's amounts, by group. With no seat, those of the board."""
    if seat is None:
        groups = {msg("Counting marker"): _marker(state), msg("Workers on the board"): _piles(state)}
    else:
        player = state.players[seat]
        groups = {
            msg("Resources"): _resources(player),
            msg("Tracks"): _tracks(state, player),
            msg("Factories"): _factories(player),
            msg("Prices, wages, trains and ships"): _lasting(state, seat),
            msg("Workers, rewards and contracts"): _holdings(state, seat),
        }
    return {name: found for name, group in groups.items() if (found := list(group))}


def _attribute(key: str, label: str, model: Any, name: str, **limits: int) -> Amount:
    return Amount(key, label, getattr(model, name), partial(setattr, model, name), **limits)


def _entry(key: str, label: str, mapping: dict[Any, int], name: str, **limits: int) -> Amount:
    return Amount(key, label, mapping.get(name, 0), partial(mapping.__setitem__, name), **limits)


def _resources(player: Player) -> Iterator[Amount]:
    yield _attribute("yen", msg("yen"), player, "yen", high=MOST_YEN, unit=1000)
    labels = {"coal": msg("coal"), "schemes": msg("schemes"), "vp": msg("VP"), "spare_machines": msg("stored machines")}
    yield from (_attribute(name, label, player, name) for name, label in labels.items())


def _tracks(state: State, player: Player) -> Iterator[Amount]:
    for track in c.TRACKS:
        top = state.known(f"track.{track}.length") or LONGEST_TRACK
        yield _entry(f"step.{track}", msg("{track} step", track=c.NAMES[track]), player.steps, track, low=1, high=top)


def _factories(player: Player) -> Iterator[Amount]:
    for index, factory in enumerate(player.factories):
        name, key = c.factory_name(factory.good), f"factory.{index}"
        yield _attribute(f"{key}.stored", msg("{factory} goods", factory=name), factory, "stored", high=9)
        yield _attribute(f"{key}.machine", msg("{factory} machine", factory=name), factory, "machine", high=9)
        yield _attribute(f"{key}.coal", msg("{factory} coal cost", factory=name), factory, "coal", high=9)


def _lasting(state: State, seat: int) -> Iterator[Amount]:
    player = state.players[seat]
    for name, action in ACTIONS.items():
        if action.priced:
            label = msg("change to the {title} price", title=action.title)
            yield _entry(f"price.{name}", label, player.price_changes, name, low=-6000, high=6000, unit=1000)
    yield _attribute("wage", msg("wage per colour"), player, "wage", high=9000, unit=1000)
    yield _attribute("extra_yen", msg("extra yen income"), player, "extra_yen", high=MOST_YEN, unit=1000)
    yield _attribute("extra_coal", msg("extra coal income"), player, "extra_coal")
    for vehicle in c.VEHICLES:
        text = msg("value of every {vehicle}", vehicle=c.NAMES[vehicle])
        yield _entry(f"value.{vehicle}", text, player.vehicle_values, vehicle, high=9)
    for name, region in state.regions.items():
        for index, piece in enumerate(region.pieces):
            if piece.owner == seat:
                values = {"vehicle": c.NAMES[piece.vehicle], "region": c.region_name(name)}
                label = msg("extra value of a {vehicle} in the {region}", **values)
                yield _attribute(f"piece.{name}.{index}", label, piece, "extra", low=-2, high=9)


def _holdings(state: State, seat: int) -> Iterator[Amount]:
    player = state.players[seat]

    def set_multiplier(index: int, times: int) -> None:
        player.multipliers[index] = times or None

    def set_done(number: int, done: int) -> None:
        others = set(player.contracts_done) - {number}
        player.contracts_done = sorted(others | {number} if done else others)

    for worker in range(c.WORKER_COLOURS):
        held, hold = player.workers.count(worker), partial(labour.hold, state, seat, worker)
        most = min(c.MOST_WORKERS, held + labour.in_bag(state, worker))
        text = msg("{colour} workers", colour=state.worker_name(worker))
        yield Amount(f"workers.{worker}", text, held, hold, high=most)
    for index, name in enumerate(achievement_names(state)):
        times = player.multipliers[index] or 0
        text = msg("reward on “{name}”", name=name)
        yield Amount(f"reward.{index + 1}", text, times, partial(set_multiplier, index), high=9)
    for number in range(1, c.CONTRACTS + 1):
        label, done = msg("completions of {name}", name=contract_name(state, number)), number in player.contracts_done
        yield Amount(f"contract.{number}", label, int(done), partial(set_done, number), high=1)


def _marker(state: State) -> Iterator[Amount]:
    if state.turns_left is None:
        # The move that begins the last turns is left to the marker's own command, which counts them.
        most = state.need("marker.last") - 1
        yield _attribute("marker_moves", msg("moves of the counting marker"), state, "marker_moves", high=most)
    else:
        yield _attribute("turns_left", msg("turns left in all"), state, "turns_left", high=99)


def _piles(state: State) -> Iterator[Amount]:
    """Brings the app's count back into step with the real board. The bag gives or takes the difference."""
    if not state.labour or state.worker_mode != "counted":
        return
    bag = state.labour.bag

    def resize(pile: Pile, size: int) -> None:
        both = pile + bag
        pile[:], bag[:] = both[:size], both[size:]

    def amount(key: str, label: str, pile: Pile, fewest: int) -> Amount:
        return Amount(key, label, len(pile), partial(resize, pile), fewest, min(c.WORKERS_PER_CELL, len(pile + bag)))

    for index, pile in enumerate(state.labour.cells):
        titles = [action.title for action in ACTIONS.values() if action.cell == index]
        yield amount(f"cell.{index}", msg("workers on {actions:slash}", actions=titles), pile, 1)
    for index, pile in enumerate(state.labour.rows):
        yield amount(f"row.{index}", msg("workers in row {n}", n=index + 1), pile, 0)
