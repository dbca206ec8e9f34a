"""Every amount that players can turn up or down by hand."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial
from itertools import chain
from typing import Any

from core.dialect import RuleError, msg, objection
from core.nippon import components as c
from core.nippon import labour
from core.nippon.commands.actions import ACTIONS
from core.nippon.commands.actions.export import contract_name
from core.nippon.edition import LONGEST_TRACK, achievement_names
from core.nippon.state import Pile, Player, State

MOST_YEN = 999_000


@dataclass(frozen=True)
class Limit:
    """The most that the rules allow. Going above it takes an overrule."""

    most: int
    objection: RuleError


@dataclass(frozen=True)
class Amount:
    key: str
    label: str
    value: int
    set: Callable[[int], None]
    low: int = 0
    high: int = 999
    unit: int = 1
    limit: Limit | None = None

    def show(self, value: int) -> str:
        return c.yen(value) if self.unit > 1 else str(value)


def amounts(state: State, seat: int | None) -> dict[str, list[Amount]]:
    """A player's amounts, by group. With no seat, those of the board."""
    return {name: found for name, group in _groups(state, seat).items() if (found := list(group))}


def each_amount(state: State, seat: int | None) -> Iterator[Amount]:
    """Gives the amounts one at a time, since wording every label would slow the judging of a long game."""
    return chain.from_iterable(_groups(state, seat).values())


def _groups(state: State, seat: int | None) -> dict[str, Iterator[Amount]]:
    if state.mode == "scorings":
        return {} if seat is None else {msg("Scoring"): _scoring(state.players[seat])}
    if seat is None:
        return {msg("Counting marker"): _marker(state), msg("Workers on the board"): _piles(state)}
    player = state.players[seat]
    return {
        msg("Resources"): _resources(player),
        msg("Tracks"): _tracks(state, player),
        msg("Factories"): _factories(state, player),
        msg("Prices, wages, trains and ships"): _lasting(state, seat),
        msg("Workers, rewards and contracts"): _holdings(state, seat),
    }


def _attribute(key: str, label: str, model: Any, name: str, **limits: Any) -> Amount:
    return Amount(key, label, getattr(model, name), partial(setattr, model, name), **limits)


def _entry(key: str, label: str, mapping: dict[Any, int], name: str, **limits: Any) -> Amount:
    return Amount(key, label, mapping.get(name, 0), partial(mapping.__setitem__, name), **limits)


def _vp(player: Player) -> Amount:
    return _attribute("vp", msg("VP"), player, "vp")


def _wage(player: Player) -> Amount:
    return _attribute("wage", msg("Wage per colour"), player, "wage", high=9000, unit=1000)


def _vehicle_value(player: Player, vehicle: c.Vehicle) -> Amount:
    label = msg("Influence of each train") if vehicle == "train" else msg("VP of each ship")
    return _entry(f"value.{vehicle}", label, player.vehicle_values, vehicle, high=9)


def _scoring(player: Player) -> Iterator[Amount]:
    yield from (_vp(player), *(_vehicle_value(player, vehicle) for vehicle in c.VEHICLES), _wage(player))


def _resources(player: Player) -> Iterator[Amount]:
    yield _attribute("yen", msg("Yen"), player, "yen", high=MOST_YEN, unit=1000)
    yield _attribute("coal", msg("Coal"), player, "coal")
    yield _attribute("schemes", msg("Schemes"), player, "schemes")
    yield _vp(player)
    yield _attribute("spare_machines", msg("Stored machines"), player, "spare_machines")


def _tracks(state: State, player: Player) -> Iterator[Amount]:
    for track in c.TRACKS:
        top = state.known(f"track.{track}.length") or LONGEST_TRACK
        label = msg("Step on the {track}", track=c.TRACK_NAMES[track])
        yield _entry(f"step.{track}", label, player.steps, track, low=1, high=top)


def _factories(state: State, player: Player) -> Iterator[Amount]:
    storage = state.need("storage")
    full = Limit(storage, objection("full", "A factory has room for only {n}.", n=storage))
    best = Limit(c.BEST_MACHINE, objection("best_machine", "The best machine is a +2."))
    for index, factory in enumerate(player.factories):
        name, key = c.factory_name(factory.good), f"factory.{index}"
        stored, machine = msg("Goods in the {factory}", factory=name), msg("Machine on the {factory}", factory=name)
        yield _attribute(f"{key}.stored", stored, factory, "stored", high=9, limit=full)
        yield _attribute(f"{key}.machine", machine, factory, "machine", high=9, limit=best)
        yield _attribute(f"{key}.coal", msg("Coal to run the {factory}", factory=name), factory, "coal", high=9)


def _lasting(state: State, seat: int) -> Iterator[Amount]:
    player = state.players[seat]
    for name, action in ACTIONS.items():
        if action.priced:
            label = msg("{action}: change to the price", action=action.title)
            yield _entry(f"price.{name}", label, player.price_changes, name, low=-6000, high=6000, unit=1000)
    yield _wage(player)
    yield _attribute("extra_yen", msg("Extra yen at each consolidation"), player, "extra_yen", high=MOST_YEN, unit=1000)
    yield _attribute("extra_coal", msg("Extra coal at each consolidation"), player, "extra_coal")
    yield from (_vehicle_value(player, vehicle) for vehicle in c.VEHICLES)
    for name, region in state.regions.items():
        train = msg("Extra influence of one train in the {region}", region=c.region_name(name))
        ship = msg("Extra VP of one ship in the {region}", region=c.region_name(name))
        for index, piece in enumerate(region.pieces):
            if piece.owner == seat:
                label = train if piece.vehicle == "train" else ship
                yield _attribute(f"piece.{name}.{index}", label, piece, "extra", low=-2, high=9)


def _holdings(state: State, seat: int) -> Iterator[Amount]:
    player = state.players[seat]

    def set_multiplier(index: int, times: int) -> None:
        player.multipliers[index] = times or None

    def set_done(number: int, done: int) -> None:
        others = set(player.contracts_done) - {number}
        player.contracts_done = sorted(others | {number} if done else others)

    too_many = objection("too_many.workers", "A player holds at most 6 workers.")
    for worker in range(c.WORKER_COLOURS):
        held, hold = player.workers.count(worker), partial(labour.hold, state, seat, worker)
        most = min(c.MOST_WORKERS, held + labour.in_bag(state, worker))
        limit = Limit(held + c.MOST_WORKERS - len(player.workers), too_many)
        text = msg("Workers: {colour}", colour=state.worker_name(worker))
        yield Amount(f"workers.{worker}", text, held, hold, high=most, limit=limit)
    highest = Limit(c.HIGHEST_MULTIPLIER, objection("reward_limit.highest", "The highest reward is a ×5."))
    for index, name in enumerate(achievement_names(state)):
        times, text = player.multipliers[index] or 0, msg("Reward on {name}", name=name)
        yield Amount(f"reward.{index + 1}", text, times, partial(set_multiplier, index), high=9, limit=highest)
    for number in range(1, c.CONTRACTS + 1):
        label = msg("Times completed: {contract}", contract=contract_name(state, number))
        done = int(number in player.contracts_done)
        yield Amount(f"contract.{number}", label, done, partial(set_done, number), high=1)


def _marker(state: State) -> Iterator[Amount]:
    if state.turns_left is None:
        # The move that begins the last turns is left to the marker's own command, which counts them.
        most = state.need("marker.last") - 1
        yield _attribute("marker_moves", msg("Moves of the counting marker"), state, "marker_moves", high=most)
    else:
        yield _attribute("turns_left", msg("Turns left, for all players together"), state, "turns_left", high=99)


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
        yield amount(f"cell.{index}", msg("Workers on {actions:slash}", actions=titles), pile, 1)
    for index, pile in enumerate(state.labour.rows):
        yield amount(f"row.{index}", msg("Workers in row {n}", n=index + 1), pile, 0)
