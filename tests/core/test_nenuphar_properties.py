"""Random whole games, with the sensors' noise and the players' corrections mixed in."""

from collections import Counter
from contextlib import suppress
from random import Random
from typing import get_args

import pytest

from core.errors import RuleError
from core.game import Position
from core.journal import Event
from core.nenuphar import savings, throws
from core.nenuphar.pieces import ALL_INSTRUMENTS, DECK, KINDS, PADS, kind_of
from core.nenuphar.rules import RULES
from core.nenuphar.state import HouseRule
from tests.core.nenuphar_table import setup

PLACES = [*PADS, "bottom", "bottom", "bottom"]


def usual_move(game, rng):
    state, prompt = game.state, game.prompt
    if prompt.kind == "throw" and prompt.who is not None and rng.random() < 0.9:
        colour = throws.next_colour(state, prompt.who)
        frog = {"key": f"c{state.frogs_added}", "colour": colour, "place": rng.choice(PLACES), "xy": (1, 1)}
        if rng.random() < 0.15:
            frog["unsure"] = {"text": "?", "could_be": [(None, rng.choice([*PLACES, None]))]}
        return {"type": "see", "new": [frog]}
    if prompt.kind == "savings":
        chosen = {seat: rng.choice(savings.options(state, seat)) for seat in savings.deciders(state)}
        return {"type": "save", "decisions": [{"player": s, "save": c.save, "card": c.card} for s, c in chosen.items()]}
    return rng.choice(prompt.choices).command


def odd_move(game, rng):
    state = game.state
    player, frog = rng.choice(state.order), rng.choice([0, *(frog.id for frog in state.frogs)])
    return rng.choice([
        {"type": "move_frog", "frog": frog, "place": rng.choice(PLACES)},
        {"type": "remove_frog", "frog": frog},
        {"type": "add_frog", "player": player, "place": rng.choice(PLACES)},
        {"type": "set_instrument", "player": player, "kind": rng.choice(KINDS), "to": rng.choice(["none", "gold"])},
        {"type": "set_stock", "pad": rng.choice(PADS), "instruments": rng.sample(KINDS, 2)},
        {"type": "enter_contract", "player": player, "instruments": rng.sample(KINDS, 4)},
        {"type": "adjust", "player": player, "points": 1},
        {"type": "leave", "player": player if rng.random() < 0.2 else -1},
        {"type": "pause"},
    ])  # fmt: skip


def check(game):
    state = game.state
    if state.way != "referee":
        held = [state.bag, *state.stock.values(), *(player.stage for player in state.players)]
        assert Counter(each for some in held for each in some) == Counter(ALL_INSTRUMENTS)
        cards = [state.deck, state.discards, *(player.cards + player.coming for player in state.players)]
        assert Counter(each for some in cards for each in some) == Counter(DECK)
    assert sum(player.white_frogs for player in state.players) <= 2
    for seat in state.order:
        player = state.players[seat]
        assert len(set(map(kind_of, player.stage))) == len(player.stage)
        if state.phase in ("throwing", "picks", "savings"):
            on_pads = sum(frog.place != "bottom" for frog in throws.frogs_of(state, seat, white=False))
            set_aside = player.saved + player.cards.count("fewer") + min(player.skipped, player.own_frogs - on_pads)
            assert on_pads + throws.fallen(state, seat) + set_aside == 4
    assert game.prompt.choices or game.summary.over


@pytest.mark.parametrize("seed", range(24))
def test_a_random_game_keeps_its_pieces_ends_and_replays(seed):
    rng = Random(seed)
    house_rules = [rule for rule in get_args(HouseRule) if rng.random() < 0.3]
    way = ("drawn", "real", "drawn", "referee")[seed % 4]
    events = RULES.start(setup(2 + seed % 3, way=way, house_rules=house_rules), seed=seed)
    game = Position(RULES).after(events)
    while not game.summary.over:
        step = None
        if game.state.round > 12:
            step = game.decide({"type": "finish"})
        elif rng.random() < 0.1:
            with suppress(RuleError):
                step = game.decide(odd_move(game, rng))
        step = step or game.decide(usual_move(game, rng))
        events += step
        game = game.after(step)
        check(game)
    assert game.state.winners
    stored = [Event.model_validate_json(event.model_dump_json()) for event in events]
    assert Position(RULES).after(stored).state == game.state
