"""From each stored format to the next."""

import re
from typing import Any

_FLEET = re.compile(r"\+ (\d+) for (\d+) ships?$")


def note_the_ships(state: dict[str, Any]) -> None:
    """Format 1 kept a scoring's ships only in the words of its sum, and only if they scored."""
    for scoring in state.get("scorings", []):
        for region in scoring.values():
            for rank in region["ranks"]:
                if fleet := _FLEET.search(rank.get("vp_sum", "")):
                    vp, ships = int(fleet[1]), int(fleet[2])
                    rank["ships"] = [(vp + ship) // ships for ship in range(ships)]
