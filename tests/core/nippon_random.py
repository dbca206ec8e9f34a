"""Random Nippon games, played from the same offers that the screens show."""

from random import Random

from core.errors import MissingValue
from core.nippon import components as c
from core.nippon import offers
from core.nippon.adjustable import amounts
from core.nippon.commands.actions import ACTIONS
from core.nippon.commands.actions.base import Turn
from core.nippon.commands.consolidation import reward_limit
from core.nippon.sample import SAMPLE
from tests.core.nippon_table import typed_regions

_FAVOURED = {"market": 12, "produce": 8, "export": 3, "invest": 4}


def random_game(position, seed, unruly=False):
    """Yields (position, events) to the end. Unruly players overrule refusals and adjust amounts."""
    random = Random(seed)
    while not position.summary.over:
        try:
            events = position.decide(_command(position, random, unruly and random.random() < 0.3))
        except MissingValue as missing:
            events = position.decide({"type": "learn", "values": {key: SAMPLE[key] for key in missing.keys}})
        position = position.after(events)
        yield position, events


def random_commands(position, seed, most=None):
    """A lawful game, or its start. Raises MissingValue if the edition lacks a value that play needs."""
    random, commands = Random(seed), []
    while not position.summary.over and len(commands) != most:
        command = _command(position, random, unruly=False)
        position = position.play(command)
        commands.append(command if isinstance(command, dict) else command.as_json())
    return commands


def _command(position, random, unruly):
    game, prompt = position.state, position.prompt
    if prompt.kind == "tally":
        return {"type": "tally", "player": prompt.who, "counts": random.choices(range(4), k=9)}
    if prompt.kind == "score":
        sides = [(random.randrange(9), each.built("ship") // len(c.REGIONS)) for each in game.players]
        return {"type": "score", "regions": {} if game.regions else typed_regions(5, sides)}
    if not game.labour and game.turns_left is None and game.turns_played > 12 * (game.marker_moves + 1):
        return {"type": "marker"}
    if unruly and random.random() < 0.3:
        amount = random.choice([amount for group in amounts(game, game.turn).values() for amount in group])
        to = random.choice([amount.low, min(amount.high, amount.value + amount.unit)])
        if not amount.key.startswith("step") or game.known(f"track.{amount.key.removeprefix('step.')}.length"):
            return {
                "type": "adjust",
                "player": game.turn,
                "what": amount.key,
                "by": to - amount.value,
                "overrule": True,
            }
    if random.random() < 0.1:
        return random.choice(prompt.choices).command
    return _action(game, random, unruly) or _consolidation(game, random)


def _action(game, random, unruly):
    turns = [Turn(game, game.turn, action) for action in ACTIONS.values()]
    possible = [turn.action for turn in turns if unruly or not offers.why_not_action(turn)]
    if not possible or any(turns[0].opening_objections()):
        return None
    [action] = random.choices(possible, [_FAVOURED.get(each.type_name, 1) for each in possible])
    turn = offers.preview(game, action, [], game.turn).turn
    for _ in range(random.randint(1, action.most)):
        topics = [offer.topic for offer in offers.topic_offers(turn) if unruly or not offer.why_not]
        if action.part.lack(turn) or (action.part.topics(turn) and not topics):
            break
        choices = offers.part_offers(turn, random.choice(topics or [""]))
        if parts := [offer.part for offer in choices if unruly or not offer.why_not]:
            turn.do(random.choice(parts))
    workers = offers.workers_on_offer(game, action.cell)
    return action(worker=random.choice(workers), parts=turn.done, overrule=unruly) if turn.done else None


def _consolidation(game, random):
    player = game.players[game.turn]
    if player.schemes >= 3 and player.steps["money"] < 8:
        return {"type": "trade", "track": "money"}
    limit = reward_limit(game, len(player.workers))
    empty = [number for number, token in enumerate(player.multipliers, 1) if not token]
    reward = {"multiplier": limit, "bonus": random.choice(c.BONUSES), "achievement": random.choice(empty or [None])}
    return {"type": "consolidate", "reward": reward if limit else None}
