"""A made-up edition for the demo. None of these values is from the published game."""

from typing import Any

from core.nippon import components as c
from core.nippon.edition import BLANK, contract_keys, influence_keys, step_key, vp_keys

_TRACKS: dict[c.Track, list[int | str]] = {
    "money": [12, 13, 14, 16, 18, 20, 22, 25],
    "coal": [2, BLANK, 3, BLANK, 4, 5, BLANK, 7, 9],
    "knowledge": [1, 2, BLANK, 3, 4, BLANK, 5, 6],
}
_VP = {1: (9, 6, 3), 2: (14, 9, 5), 3: (18, 12, 7)}
_INFLUENCE = {1: (1, 2, 4), 2: (3, 4, 6), 3: (4, 6, 7)}
_CONTRACTS = (
    ([1], 4000, 0, 0),
    ([2], 0, 3, 1),
    ([1, 1], 6000, 0, 1),
    ([2, 1], 8000, 0, 1),
    ([3], 0, 5, 1),
    ([1, 1, 1], 0, 6, 1),
    ([2, 2], 11_000, 0, 2),
    ([2, 2, 1], 0, 10, 2),
)


def _sample() -> dict[str, Any]:
    values: dict[str, Any] = {"tokens": [1, 2, 2, 3, 3, 4, 4, 5, 6, 7], "empty_multiplier": 1}
    for track, shown in _TRACKS.items():
        values |= {step_key(track, step): value for step, value in enumerate(shown[1:], 2)}
        values |= {f"track.{track}.length": len(shown), f"stars.{track}": [4, 6, 8]}
    for number in (1, 2, 3):
        values |= dict(zip(vp_keys(number), _VP[number], strict=True))
        values |= dict(zip(influence_keys(number), _INFLUENCE[number], strict=True))
    for number, contract in enumerate(_CONTRACTS, 1):
        values |= dict(zip(contract_keys(number), contract, strict=True))
    for vehicle in c.VEHICLES:
        values |= {f"{vehicle}.{number}.money": number in (2, 5) for number in range(1, c.VEHICLES_EACH + 1)}
        values[f"stars.{vehicle}"] = [3, 4, 6]
    return values | {f"coal.{good}": level for good, level in c.LEVELS.items()}


SAMPLE = _sample()
