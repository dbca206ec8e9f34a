"""Builds Nippon positions for tests. Every entered value is a test input, not a printed one."""

import pytest

from core.errors import MissingValue, RuleError
from core.game import Position, begin
from core.nippon.components import REGIONS
from core.nippon.rules import RULES
from core.nippon.state import Factory, PlacedVehicle, Token

NAMES = ["Yellow", "Red", "Purple", "Blue"]


def new_game(players=2, entered=None, sample=False, seed=0, **options):
    edition = RULES.edited(RULES.sample_edition() if sample else RULES.defaults(), entered or {})
    names = NAMES[:players] if isinstance(players, int) else players
    return begin(RULES, {"players": names, "workers": "button", **options}, edition, seed)


def arranged(position, change):
    """The position after `change` has edited a copy of its state."""
    game = RULES.state.model_validate(position.document)
    change(game)
    return Position(RULES, game.model_dump(mode="json"))


def giving(position, seat=0, **values):
    def change(game):
        for name, value in values.items():
            setattr(game.players[seat], name, value)

    return arranged(position, change)


def with_tokens(position, *tokens, region="coal"):
    """Each token is (owner, value, city, cell)."""

    def change(game):
        for owner, value, city, cell in tokens:
            game.regions[region].cities[city][cell].token = Token(owner=owner, value=value)
            game.players[owner].tokens_left -= 1

    return arranged(position, change)


def with_pieces(position, *pieces, region="coal"):
    """Each piece is (owner, vehicle)."""

    def change(game):
        for owner, vehicle in pieces:
            game.regions[region].pieces.append(PlacedVehicle(owner=owner, vehicle=vehicle))
            game.players[owner].unbuilt[vehicle] -= 1

    return arranged(position, change)


def factory(good, stored=0, machine=0, coal=2):
    return Factory(good=good, stored=stored, machine=machine, coal=coal)


def act(action, *parts, worker=0, **more):
    return {"type": action, "worker": worker, "parts": list(parts), **more}


def sale(value, cell=0, good="bento", count=1, city=0, region="coal", **more):
    return {"region": region, "city": city, "cell": cell, "good": good, "count": count, "value": value, **more}


def track(name, *shown):
    """The entries for a whole track, bottom step first."""
    return {f"track.{name}.length": len(shown)} | {f"track.{name}.{n}": value for n, value in enumerate(shown, 1)}


def row(prefix, *values):
    return {f"{prefix}.{number}": value for number, value in enumerate(values, 1)}


def refusal(position, command):
    with pytest.raises(RuleError) as caught:
        position.decide(command)
    return caught.value


def asked(position, command):
    with pytest.raises(MissingValue) as caught:
        position.decide(command)
    return list(caught.value.keys)


def scores(position):
    return [player.vp for player in position.state.players]


def after_three_scorings(position):
    position = position.play({"type": "learn", "values": {f"vp.{s}.{p}": 0 for s in (1, 2, 3) for p in (1, 2, 3)}})
    for _ in range(3):
        position = position.play({"type": "score"})
    return position


def typed_regions(foreign, sides):
    """The same in all four regions. Each side is (influence, ships)."""
    players = [{"influence": influence, "ships": ships} for influence, ships in sides]
    return dict.fromkeys(REGIONS, {"foreign": foreign, "players": players})
