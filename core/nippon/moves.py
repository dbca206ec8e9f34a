"""What to move on the real table, when a mend turns one state into another."""

from collections import Counter
from collections.abc import Iterator
from itertools import product

from core.dialect import msg
from core.nippon import clock
from core.nippon import components as c
from core.nippon.commands.actions.export import contract_name
from core.nippon.commands.ending import computed_counts
from core.nippon.edition import achievement_names
from core.nippon.places import PLACES, place_name
from core.nippon.state import Player, State


def moves(before: State, after: State) -> Iterator[str]:
    for seat, (old, new) in enumerate(zip(before.players, after.players, strict=False)):
        yield from _means(after, old, new)
        yield from _factories(old, new)
        yield from _holdings(after, old, new)
        if new.final and computed_counts(before, seat) != computed_counts(after, seat):
            yield msg("Count {name}'s achievements again, as this changes them.", name=new.name)
    if before.regions and after.regions:
        yield from _tokens(before, after)
    yield from _vehicles(before, after)
    if (cell := clock.marker_cell(after)) != clock.marker_cell(before):
        yield msg("The counting marker belongs on cell {n}.", n=cell)
    if before.turn != after.turn and not after.play_has_ended:
        yield msg("It is {name}'s turn.", name=after.players[after.turn].name)


def _means(state: State, old: Player, new: Player) -> Iterator[str]:
    amounts = (
        (c.yen(old.yen), c.yen(new.yen)),
        (c.coal_count(old.coal), c.coal_count(new.coal)),
        (c.scheme_count(old.schemes), c.scheme_count(new.schemes)),
        (c.stored_machine_count(old.spare_machines), c.stored_machine_count(new.spare_machines)),
    )
    for was, now in amounts:
        if was != now:
            yield msg("{name} should have {now}, not {was}.", name=new.name, was=was, now=now)
    for track in c.TRACKS:
        if old.steps[track] != new.steps[track]:
            values = {"name": new.name, "track": c.NAMES[track], "now": new.steps[track], "was": old.steps[track]}
            yield msg("{name}'s {track} marker belongs on step {now}, not {was}.", **values)
    if sorted(old.workers) != sorted(new.workers):
        colours = [state.worker_name(worker) for worker in new.workers]
        some = msg("{name} should hold these workers: {colours:comma}.", name=new.name, colours=colours)
        yield some if colours else msg("{name} should hold no worker.", name=new.name)


def _factories(old: Player, new: Player) -> Iterator[str]:
    for good in dict.fromkeys(old.goods_made + new.goods_made):
        had, has = old.making(good), new.making(good)
        names = {"name": new.name, "factory": c.factory_name(good)}
        if len(had) > len(has):
            yield msg("{name} puts back the {factory}.", **names)
        elif len(had) < len(has):
            yield msg("{name} takes a {factory}.", **names)
        if has and old.stock(good) != new.stock(good):
            yield msg("{name}'s {factory} should hold {goods}.", goods=c.goods(new.stock(good), good), **names)
        if has and (machine := has[0].machine) != (had[0].machine if had else 0):
            some = msg("{name}'s {factory} should have a +{n} machine.", n=machine, **names)
            yield some if machine else msg("{name}'s {factory} should have no machine.", **names)


def _holdings(state: State, old: Player, new: Player) -> Iterator[str]:
    for number in sorted(set(old.contracts_done) ^ set(new.contracts_done)):
        names = {"name": new.name, "contract": contract_name(state, number)}
        done = msg("{name} turns this contract face down: {contract}.", **names)
        yield done if number in new.contracts_done else msg("{name} turns this contract face up: {contract}.", **names)
    for achievement, was, now in zip(achievement_names(state), old.multipliers, new.multipliers, strict=True):
        names = {"name": new.name, "achievement": achievement}
        if now and now != was:
            yield msg("{name} should have a ×{times} reward on “{achievement}”.", times=now, **names)
        elif was and not now:
            yield msg("{name} should have no reward on “{achievement}”.", **names)


def _tokens(before: State, after: State) -> Iterator[str]:
    for region, city, cell in PLACES.values():
        was, now = (state.regions[region].cities[city][cell].token for state in (before, after))
        place = place_name(after, region, city, cell)
        if now and now != was:
            name = after.players[now.owner].name
            yield msg("{place}: {name}'s token {value} belongs here.", place=place, name=name, value=now.value)
        elif was and not now:
            yield msg("{place}: take the token off.", place=place)


def _vehicles(before: State, after: State) -> Iterator[str]:
    def fleet(state: State, seat: int, region: c.RegionName | None) -> Counter[c.Vehicle]:
        if region is None:
            return Counter({vehicle: state.players[seat].built(vehicle) for vehicle in c.VEHICLES})
        return Counter(piece.vehicle for piece in state.regions[region].pieces if piece.owner == seat)

    regions = c.REGIONS if before.regions and after.regions else (None,)
    for (seat, player), region in product(enumerate(after.players[: len(before.players)]), regions):
        was, now = fleet(before, seat, region), fleet(after, seat, region)
        for vehicle in c.VEHICLES:
            if was[vehicle] != now[vehicle]:
                values = {"name": player.name, "pieces": c.vehicle_count(now[vehicle], vehicle)}
                if region:
                    yield msg("{name} should have {pieces} in the {region}.", region=c.region_name(region), **values)
                else:
                    yield msg("{name} should have {pieces} on the map.", **values)
