"""Properties of whole random journeys, judged against the true components and not the app's own helpers."""

from collections import Counter
from random import Random

import pytest

from core.errors import MissingValue, RuleError
from core.game import Position
from core.namiji.rules import RULES
from core.namiji.state import HARBOUR
from core.namiji.stations import NINES, PANORAMAS, STATIONS
from tests.core.namiji_tables import score_check


def random_box(rng):
    """Everything printed in one made-up copy of the game."""
    box = {"box": "stonemaier", "mat.other.colour": "blue", "difficulty.cards": list(STATIONS)}
    box |= {f"route.{leg}": rng.choices(STATIONS, k=rng.randint(1, 11)) for leg in range(1, 5)}
    for card in range(1, 17):
        box[f"card.{card}"] = [rng.choice("123"), *rng.sample([*NINES, "removal"], rng.randint(0, 2))]
    for side in ("normal", "hard"):
        box[f"mats.{side}.alike"] = False
        for key in (f"mat.{mat}.{side}.{station}" for mat in ("pink", "other") for station in STATIONS):
            box[key] = [*rng.choices(range(7), k=rng.randint(1, 4)), "top"]
    box |= {f"early_bird.3.{place}": rng.randint(0, 7) for place in (1, 2, 3)}
    return box | {f"offerings.{held}": rng.randint(0, 9) for held in range(1, 5)}


def random_setup(rng):
    return rng.choice([{"players": ["Ann"]}, {"players": ["Ann", "Ben"], "mode": "two_player"}]) | {
        "box": rng.choice(["stonemaier", "funforge_aquamarine", "funforge"]),
        "side": rng.choice(["normal", "hard"]),
        "mat": rng.choice(["pink", "other"]),
        "difficulty": rng.choice(["normal", "easier", "harder"]),
        "difficulty_cards": rng.randint(0, 9),
        "direction": rng.choice(["clockwise", "anticlockwise"]),
    }


def next_command(game, box, rng, with_route):
    """What a player would answer: the truth about anything printed, and otherwise a legal choice."""
    state, prompt = game.state, game.prompt
    if prompt.kind == "route" and with_route:
        key = f"route.{state.leg if state.clockwise else 5 - state.leg}"
        return {"type": "learn", "values": {key: box[key]}}
    if prompt.kind in ("colour", "alike", "number"):
        (key,) = prompt.choices[0].command["values"]
        truth = box[key][: len(state.known(key) or []) + 1] if prompt.kind == "number" else box[key]
        return next(each.command for each in prompt.choices if each.command["values"][key] == truth)
    choices = prompt.choices[:3] if prompt.kind == "sail" and state.course else prompt.choices
    return rng.choice(choices).command | ({"nines": rng.sample(NINES, 1)} if prompt.kind == "flip" else {})


def journey(seed, box, edition, with_route=True):
    """Yields each command with the position before it, its events, and the position after it."""
    rng = Random(seed)
    game, command = Position(RULES), {"type": "setup"}
    events = RULES.start(random_setup(rng), edition, seed)
    for _ in range(2000):
        before, game = game, game.after(events)
        yield command, before, events, game
        if game.summary.over:
            return
        command = next_command(game, box, rng, with_route)
        try:
            events = game.decide(command)
        except MissingValue as missing:
            command = {"type": "learn", "values": {key: box[key] for key in missing.keys}}
            events = game.decide(command)
    raise AssertionError("The journey never ended.")


def printed_column(box, state, her, station):
    return box[f"mat.{her.mat}.{state.side}.{station}"][:-1]


def check_move(box, before, after, who):
    her, now = before.players[who], after.players[who]
    stored = box[f"route.{before.leg if before.clockwise else 5 - before.leg}"]
    course = stored if before.clockwise else stored[::-1]
    taken = {boat.at for boat in before.players}
    card = after.instructions[-1].card

    def rank(stop):
        above = printed_column(box, before, her, stop)[her.height(stop) :] if stop in STATIONS else []
        return 9 if stop in card.nines else above[0] if above else 0

    def finished(stop):
        return stop in PANORAMAS and her.height(stop) == len(printed_column(box, before, her, stop))

    assert after.leg == before.leg, "never past a Dock"
    assert now.at > her.at, "never backwards"
    assert (her.at, -her.slot) == min((boat.at, -boat.slot) for boat in before.players), "only when furthest back"
    assert Counter((boat.at, boat.slot) for boat in after.players)[now.at, now.slot] == 1, "never onto a taken slot"
    if now.at != HARBOUR:
        assert now.at not in taken, "never onto a taken space"
        assert not finished(course[now.at - 1]), "never onto a finished panorama"
    ahead = [(at, stop) for at, stop in enumerate(course, 1) if at > her.at and at not in taken and not finished(stop)]
    in_range = [*ahead, (HARBOUR, "port" if before.leg == 4 else "dock")][: card.range or 1]
    assert now.at == min(in_range, key=lambda space: (-rank(space[1]), space[0]))[0]


def check_scores(box, state, tally):
    for who, player in enumerate(state.players):
        assert player.score == tally[who], "the score is the sum of the points announced"
        if not player.human:
            blue = sum(sum(printed_column(box, state, player, each)[: player.height(each)]) for each in STATIONS)
            bonus = 3 * list(state.bonus.values()).count(who)
            token = box[f"early_bird.3.{player.slot}"] if "early_bird" in player.ledger else 0
            assert player.score == blue + bonus + token == score_check(state, player)


@pytest.mark.parametrize("seed", range(30))
def test_she_sails_by_the_rules_and_her_score_always_equals_the_check(seed):
    box = random_box(Random(seed))
    edition = RULES.edited({}, box) if seed % 3 == 0 else {}
    with_route, tally, turns = seed % 6 != 1, Counter(), 0
    for _, game, events, _ in journey(seed, box, edition, with_route):
        for event in events:
            before, game = game, game.after([event])
            tally[event.facts.get("who")] += event.facts.get("points", 0)
            check_scores(box, game.state, tally)
            turns += event.type == "automa_sailed"
            if event.type == "automa_sailed" and with_route:
                check_move(box, before.state, game.state, event.facts["who"])
    assert turns >= 4
    assert all("early_bird" in player.ledger for player in game.state.players)


@pytest.mark.parametrize("seed", range(5))
def test_no_printed_value_is_asked_for_twice_across_games(seed):
    box, edition, told = random_box(Random(seed)), {}, Counter()
    for number in range(3):
        for command, _, _, game in journey(seed + number, box, edition):
            told.update(f"{key}={value}" for key, value in command.get("values", {}).items())
            edition = game.state.edition
    assert set(told.values()) == {1}


@pytest.mark.parametrize("seed", range(8))
def test_overruling_and_correcting_at_random_never_breaks_a_game(seed):
    rng = Random(seed)
    box = random_box(rng)
    game = Position(RULES).after(RULES.start(random_setup(rng), RULES.edited({}, box), seed))
    for _ in range(600):
        who, to, key = rng.randrange(3), rng.choice([1, 2, 5, 9, "dock", "port", *STATIONS]), rng.choice(list(box))
        meddling = [
            {"type": "sail", "who": who, "to": to},
            {"type": "place", "who": who, "to": rng.choice([to, "start"])},
            {"type": "automa_turn", "who": who, "range": 3},
            {"type": "marker", "who": who, "station": rng.choice(STATIONS), "height": rng.randrange(4)},
            {"type": "learn", "values": {key: rng.choice([None, random_box(rng)[key]])}},
            {"type": "shuffle"},
        ]
        if game.summary.over:
            break
        try:
            game = game.play(rng.choice(meddling) | {"overrule": True} if rng.random() < 0.4 else game_on(game, rng))
        except MissingValue as missing:
            game = game.play({"type": "learn", "values": {key: box[key] for key in missing.keys}})
        except RuleError:
            continue
        assert all(each.score == score_check(game.state, each) for each in game.state.players if each.mat)
    assert game.summary.over


def game_on(game, rng):
    return rng.choice(game.prompt.choices).command
