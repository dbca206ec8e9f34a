"""Whether Nenuphar's suggested help evens a game, and whether its hints on where to aim are worth following.

Simulated players throw at fixed hit rates, and decide as the demo does. A miss never lands on another pad, and no
frog knocks another.
"""

from collections.abc import Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from random import Random

from core.game import begin
from core.nenuphar import throws
from core.nenuphar.aim import best_aim
from core.nenuphar.fairness import Help, suggest
from core.nenuphar.pieces import PADS, POINTS_TO_WIN, Place
from core.nenuphar.points import score
from core.nenuphar.rules import RULES
from core.nenuphar.state import State
from server.games.nenuphar.demo_player import decide

GAMES = 100
_BEST_RATE = 0.5
_WEAKER_RATES = (0.1, 0.25, 0.38)
_SCENE = {"height": 1, "frog_radius": 1, "pads": {}}
_COLOURS = ("red", "blue", "yellow", "purple")
_NO_HELP = Help()


@dataclass(frozen=True)
class Thrower:
    rate: float
    help: Help = _NO_HELP
    follows_hints: bool = True


def run(data: Path | None, games: int = GAMES) -> None:
    best = Thrower(_BEST_RATE)
    print(f"Share of {games} two-player games won against a thrower who hits {_BEST_RATE:.0%}:")
    for rate in _WEAKER_RATES:
        help = suggest([rate, _BEST_RATE], POINTS_TO_WIN)[0] or _NO_HELP
        alone, helped = (_share_won(each, best, games) for each in (Thrower(rate), Thrower(rate, help)))
        print(f"  hits {rate:.0%}: {alone:.0%} with no help, {helped:.0%} with {help}")
    by_hints = _share_won(best, Thrower(_BEST_RATE, follows_hints=False), games)
    print(f"  hits {_BEST_RATE:.0%} and follows the hints, while the other aims at random: {by_hints:.0%}")
    reached = sum(_reaches_the_target(seed) for seed in range(4 * games)) / (4 * games)
    print(f"Share of {4 * games} four-player games in which the stand-in contracts get someone to 8: {reached:.1%}")


def _reaches_the_target(seed: int) -> bool:
    state = _played([Thrower(Random(seed).choice([*_WEAKER_RATES[1:], _BEST_RATE]))] * 4, seed)
    return any(score(state, player) >= POINTS_TO_WIN for player in state.players)


def _share_won(thrower: Thrower, other: Thrower, games: int) -> float:
    return sum(_won((thrower, other), seed) for seed in range(games)) / games


def _won(throwers: Sequence[Thrower], seed: int) -> float:
    winners = _played(throwers, seed).winners
    return (0 in winners) / len(winners)


def _played(throwers: Sequence[Thrower], seed: int) -> State:
    random = Random(seed)
    players = [{"colour": colour, **asdict(each.help)} for colour, each in zip(_COLOURS, throwers, strict=False)]
    game = begin(RULES, {"players": players, "way": "drawn", "first": seed % 2}, seed=seed)
    while command := decide(game, random):
        if game.prompt.kind == "throw" and command["type"] != "finish":
            command = {"type": "photo", "frogs": _round(game.state, throwers, random), "scene": _SCENE}
        game = game.play(command)
    return game.state


def _round(state: State, throwers: Sequence[Thrower], random: Random) -> list[dict[str, str]]:
    state = state.model_copy(deep=True)
    for seat in throws.to_come(state):
        thrower, place = throwers[seat], _aim(state, seat, throwers[seat], random)
        hits = any(random.random() < thrower.rate for _ in range(1 + thrower.help.second_throw))
        frog = throws.add_frog(state, seat, throws.next_colour(state, seat), place if hits else "bottom")
        frog.has_second_throw = False
    return [{"key": str(frog.id), "colour": frog.colour, "place": frog.place} for frog in state.frogs]


def _aim(state: State, seat: int, thrower: Thrower, random: Random) -> Place:
    aim = best_aim(state, seat) if thrower.follows_hints else None
    return random.choice(aim.pads if aim else PADS)
