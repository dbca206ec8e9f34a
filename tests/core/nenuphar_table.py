"""Sets up positions of Nenuphar Jazz. Seats clockwise: Ann, Ben, Cy, Di."""

from core.game import Position, begin
from core.nenuphar.pieces import ALL_INSTRUMENTS, PADS
from core.nenuphar.rules import RULES
from core.past import Past
from tests.core.steps import correct

ANN, BEN, CY, DI = range(4)
TEAMS = [("Ann", "red"), ("Ben", "blue"), ("Cy", "yellow"), ("Di", "purple")]
DRUMS, SAX, PIANO, TRUMPET, GUITAR, BANJO = "k1", "k2", "k3", "k4", "k5", "k6"


def setup(players=4, **options):
    return {"players": [{"name": name, "colour": colour} for name, colour in TEAMS[:players]], **options}


def table(players=4, way="real", stock=None, seats=None, **options):
    """A game at its first throw. `seats` gives a player's fields, such as their stage."""
    state = begin(RULES, setup(players, way=way, **options)).state
    state.phase, state.drafters = "throwing", []
    if way != "referee":
        state.stock = {pad: list((stock or {}).get(pad, [])) for pad in PADS}
        state.unnamed, state.bag = dict.fromkeys(PADS, 0), sorted(ALL_INSTRUMENTS)
    for seat, player in enumerate(state.players):
        player.contracts = []
        for field, value in (seats or {}).get(seat, {}).items():
            setattr(player, field, value)
        for card in player.cards:
            state.deck.remove(card)
    for held in (*state.stock.values(), *(player.stage for player in state.players)):
        for instrument in held:
            state.bag.remove(instrument)
    return Position(RULES, state.model_dump(mode="json"))


def edited(game, **fields):
    return Position(RULES, game.document | fields)


def do(game, type, **fields):
    return game.play({"type": type, **fields})


def thrown(game, **places):
    for place, seats in places.items():
        for seat in seats:
            game = do(game, "add_frog", player=seat, place=place)
    return game


def scored(game, **places):
    return do(thrown(game, **places), "score")


def corrected(game, commands, type, **fields):
    """Plays the commands from this position, and then a correction that belongs among them."""
    steps = [Past(1, {}, [], game, game)]
    for command in commands:
        events = steps[-1].later.decide(command)
        steps.append(Past(len(steps) + 1, command, events, steps[-1].later, steps[-1].later.after(events)))
    return correct(steps, RULES.read_command({"type": type, **fields}), len(steps) + 1).position


def stages(game):
    return [player.stage for player in game.state.players]


def scores(game):
    return [standing.score for standing in game.summary.standings]


def see(game, *frogs, **more):
    """Each frog is (colour, place), or those and what else it could be."""
    new = [
        {"key": f"c{game.state.frogs_added + n}", "colour": colour, "place": place, "xy": (100 + n, 100)}
        | ({"unsure": {"text": "Not sure.", "could_be": could_be}} if could_be else {})
        for n, (colour, place, *could_be) in enumerate(frogs)
    ]
    return do(game, "see", new=new, scene={"height": 560, "frog_radius": 10, "pads": {}}, **more)
