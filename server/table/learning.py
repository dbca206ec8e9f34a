"""What the rounds that players answered or corrected say about their table: its colours, and how its frogs stack.

Nothing learnt is stored. It is worked out from the games as they stand, so an undo or a mend reverses it too.
"""

import time
from collections.abc import Mapping
from functools import cache
from itertools import islice
from typing import Any

from calibration.refining import CheckedRound, refined
from server.storage.games import GameRows
from server.storage.pictures import Pictures, is_checked
from server.storage.profiles import Profiles
from server.storage.settings import Settings
from server.table.sightings import team_colour
from vision.model import TableModel
from vision.reading import PADS

_LATEST_ROUNDS = 100
_MOST_CHECKED = 15
_RESET_AT = "colours_reset_at"
"""The setting that holds, for each table, when its players last asked to forget what was learnt."""


class LearningFromPlay:
    def __init__(self, games: GameRows, pictures: Pictures, profiles: Profiles, settings: Settings) -> None:
        self._games, self._pictures, self._profiles, self._settings = games, pictures, profiles, settings

    def model(self, table: str, calibrated: TableModel) -> TableModel:
        return refined(calibrated, [checked_round(tally, calibrated) for tally in self.rounds(table)])

    def rounds(self, table: str) -> list[Mapping[str, Any]]:
        """The tallies of the latest checked photos, since the table was last calibrated or reset."""
        since = max(self._profiles.path(table).stat().st_mtime, (self._settings.get(_RESET_AT) or {}).get(table, 0))
        tallies = cache(self._games.tallies)
        latest = reversed(self._pictures.rounds_of(table, since)[-_LATEST_ROUNDS:])
        checked = (tally for game, round in latest if is_checked(tally := tallies(game).get(str(round), {})))
        return list(
            islice((each for each in checked if any(frog.get("paint") for frog in each["frogs"])), _MOST_CHECKED)
        )

    def reset(self, table: str) -> None:
        self._profiles.path(table)
        self._settings.put(_RESET_AT, (self._settings.get(_RESET_AT) or {}) | {table: time.time()})


def checked_round(tally: Mapping[str, Any], model: TableModel) -> CheckedRound:
    painted = [frog for frog in tally["frogs"] if frog.get("paint")]
    return CheckedRound(
        {name: [frog["paint"] for frog in painted if frog["colour"] == team_colour(name)] for name in model.colours},
        any(frog["place"] in PADS and (frog["hidden"] or not frog["xy"]) for frog in tally["frogs"]),
    )
