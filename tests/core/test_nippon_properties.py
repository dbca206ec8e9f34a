"""What holds at every moment of random games."""

import json
from collections import Counter

import pytest

from core.game import Position
from core.journal import Event
from core.nippon import components as c
from core.nippon.commands.actions import ACTIONS
from core.nippon.rules import RULES
from core.nippon.sample import SAMPLE
from tests.core.nippon_random import random_game
from tests.core.nippon_table import new_game


def check_nothing_is_negative(game):
    for player in game.players:
        amounts = [player.vp, player.yen, player.coal, player.schemes, player.spare_machines, player.tokens_left]
        assert min(*amounts, *player.unbuilt.values(), *(factory.stored for factory in player.factories), 0) == 0
        assert min(player.steps.values()) >= 1


def check_everything_is_conserved(game):
    held = [worker for player in game.players for worker in player.workers]
    each_colour = 4 + len(game.players)
    if game.labour:
        everyone = held + [worker for pile in game.labour.piles() for worker in pile]
        assert len(everyone) == 6 * each_colour
        if game.worker_mode == "drawn":
            assert Counter(everyone) == dict.fromkeys(range(6), each_colour)
    if game.regions:
        pieces = Counter((piece.owner, piece.vehicle) for region in game.regions.values() for piece in region.pieces)
        for seat, player in enumerate(game.players):
            assert player.tokens_left + sum(len(region.tokens(seat)) for region in game.regions.values()) == 10
            assert [player.unbuilt[vehicle] + pieces[seat, vehicle] for vehicle in c.VEHICLES] == [6, 6]


def check_the_limits_hold(game):
    for seat, player in enumerate(game.players):
        assert len(player.workers) <= 6
        assert len(player.factories) == len(player.goods_made)
        assert all(factory.stored <= 4 and factory.machine <= 2 for factory in player.factories)
        assert all(step <= SAMPLE[f"track.{track}.length"] for track, step in player.steps.items())
        placed = Counter(value for region in game.regions.values() for value in region.tokens(seat))
        assert placed <= Counter(SAMPLE["tokens"])
    for region in game.regions.values():
        assert len(region.pieces) <= 2 * len(game.players)
        assert all(sum(bool(cell.token) for cell in city) <= len(game.players) for city in region.cities)
    assert not game.labour or all(1 <= len(cell) <= 3 for cell in game.labour.cells)


@pytest.mark.parametrize("unruly", [False, True], ids=["lawful", "unruly"])
@pytest.mark.parametrize(
    ("players", "workers", "regions"),
    [(2, "drawn", "tracked"), (3, "counted", "tracked"), (4, "drawn", "tracked"), (3, "button", "typed")],
)
def test_random_games(players, workers, regions, unruly):
    start = new_game(players, workers=workers, map=regions, seed=players)
    log = []
    for position, events in random_game(start, seed=players, unruly=unruly):
        log += events
        check_nothing_is_negative(position.state)
        check_everything_is_conserved(position.state)
        if not unruly:
            check_the_limits_hold(position.state)
    kinds = Counter(event.type for event in log)
    assert (kinds["score"], kinds["over"], bool(kinds["overruled"])) == (3, 1, unruly)
    assert len(kinds.keys() & ACTIONS.keys()) >= 7
    stored = json.loads(json.dumps([event.model_dump() for event in log]))
    assert Position(RULES, start.document).after(map(Event.model_validate, stored)).state == position.state
