"""A made-up edition for the demo. None of it was read from a copy of the game."""

from typing import Any

from core.namiji.edition import TOP, Mat, Side, alike_key, card_key, column_key, early_bird_key, leg_key, penalty_key
from core.namiji.stations import STATIONS

_LEGS = (
    "angling dolphin whirlpool net whale crustacean octopus rock angling whale",
    "octopus crustacean angling whale rock dolphin net whirlpool octopus",
    "net whale whirlpool angling dolphin crustacean rock octopus whale angling",
    "rock dolphin angling whirlpool octopus net whale crustacean whirlpool",
)
_CARDS = (
    "1", "1 removal", "1 dock", "2", "2 removal", "2 whale", "2 dolphin removal", "2 angling",
    "2 rock", "2 whirlpool removal", "3", "3 removal", "3 octopus", "3 net", "3 crustacean", "3 dock removal",
)  # fmt: skip
_COLUMNS = {
    "angling": [1, 2, 2, 3, 3, 4],
    "net": [2, 3, 4, 5],
    "crustacean": [2, 2, 3, 3],
    "whirlpool": [1, 2, 3, 4, 4],
    "rock": [3, 2, 3, 2],
    "dolphin": [1, 2, 3],
    "octopus": [1, 2, 3, 4],
    "whale": [1, 2, 3, 4, 5],
}


def _sample() -> dict[str, Any]:
    values: dict[str, Any] = {"box": "stonemaier", "mat.other.colour": "blue", "difficulty.cards": list(STATIONS)}
    values |= {leg_key(number): leg.split() for number, leg in enumerate(_LEGS, 1)}
    values |= {card_key(number): card.split() for number, card in enumerate(_CARDS, 1)}
    mat: Mat = "pink"
    extras: dict[Side, int] = {"normal": 0, "hard": 1}
    for side, extra in extras.items():
        values[alike_key(side)] = True
        for station, numbers in _COLUMNS.items():
            values[column_key(mat, side, station)] = [*(number + extra for number in numbers), TOP]
    for players in range(2, 6):
        values |= {early_bird_key(players, place): 2 * (players - place) + 1 for place in range(1, players + 1)}
    values |= {penalty_key(held): 2 * held for held in range(1, 5)}
    values |= {"rack.3.colour": 2, "rack.3.species": 3, "rack.4.colour": 4, "rack.4.species": 5}
    return values | {"rack.both": False, "rack.angling": 1, "rack.net": 1}


SAMPLE = _sample()
