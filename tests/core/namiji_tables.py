"""Namiji games set up for a test. Every mat, card and route here is a test input, not a printed one."""

from core.game import Position, begin
from core.namiji.edition import column_key, leg_key
from core.namiji.mats import blue_numbers
from core.namiji.rules import RULES
from core.namiji.stations import STATIONS

ANN, PINK, BLUE = 0, 1, 2
PINK_FIRST = [PINK, ANN, BLUE]
ANN_FIRST = [ANN, PINK, BLUE]


def edition(route=None, columns=None, **values):
    """The same route for each leg, and two mats alike. A column that is not given is 1, 2, 3."""
    entries = {"box": "stonemaier", "mat.other.colour": "blue", "mats.normal.alike": True}
    entries |= {column_key("pink", "normal", each): (columns or {}).get(each, "1 2 3 top") for each in STATIONS}
    entries |= {leg_key(leg): route.split() for leg in range(1, 5) if route}
    return RULES.edited(RULES.defaults(), entries | values)


def solo(route=None, columns=None, order=PINK_FIRST, values=None, **setup):
    return begin(RULES, {"players": ["Ann"], "order": order, **setup}, edition(route, columns, **(values or {})))


def score_check(state, automa):
    """The rulebook's own check of an Automa's score: its blue numbers, Bonus cards and Early Bird token."""
    return sum(blue_numbers(state, automa).values()) + sum(automa.ledger.values())


def sheet(*names, values=None):
    return begin(RULES, {"mode": "sheet", "players": list(names)}, RULES.edited({}, values or {}))


def do(game, command, **fields):
    return game.play({"type": command, **fields})


def learn(game, values):
    return do(game, "learn", values=values)


def with_markers(game, who=PINK, **heights):
    for station, height in heights.items():
        game = do(game, "marker", who=who, station=station, height=height)
    return game


def with_boats(game, places):
    for who, to in places.items():
        game = do(game, "place", who=who, to=to)
    return game


def alone(game, who=PINK):
    """The others wait at the harbour, so that every turn is this player's."""
    return with_boats(game, {other: game.state.harbour for other in range(3) if other != who})


def on_leg(game, leg):
    return Position(RULES, game.document | {"leg": leg})


def flip(game, reach, *nines, **more):
    return do(game, "automa_turn", range=reach, nines=list(nines), **more)


def answer(game, label):
    return game.play(next(each.command for each in game.prompt.choices if each.label == str(label)))


def instruction(game):
    """The latest one that moved a boat."""
    return next(each for each in reversed(game.state.instructions) if each.goal)


def said(game):
    return " ".join(each.said for each in game.state.instructions)


def scores(game):
    return [player.score for player in game.state.players]
