"""What the set-up page needs: the house rules, and what to suggest for the players whose names are typed."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from core.edition import Edition
from core.messages import msg, plural
from core.names import tidy
from core.nenuphar import fairness
from core.nenuphar.fairness import Help
from core.nenuphar.house_rules import READINGS
from core.nenuphar.pieces import FEWEST_POINTS_TO_WIN, POINTS_TO_WIN, WHITE
from server.companion import Query, chosen
from server.players.throwing import Throwing
from server.wizard.colour_names import SWATCHES

_TARGETS = range(POINTS_TO_WIN, FEWEST_POINTS_TO_WIN - 1, -1)


@dataclass(frozen=True)
class Advice:
    name: str
    rate: float | None
    help: Help | None

    @property
    def offer(self) -> str:
        points = self.help.head_start if self.help else 0
        if self.help and self.help.second_throw:
            both = plural("Suggested: a second throw and {n} point", "Suggested: a second throw and {n} points", points)
            return both if points else msg("Suggested: a second throw")
        return plural("Suggested: a head start of {n} point", "Suggested: a head start of {n} points", points)


def new_view(query: Query, edition: Edition) -> Mapping[str, Any]:
    """The page's script keeps the typed names and the chosen target in the query."""
    names = [tidy(query.get(f"name{seat}", "")) for seat in range(4)]
    return {
        "readings": READINGS,
        "usual_colours": [each for each in SWATCHES if each != WHITE],
        "targets": _TARGETS,
        "advise": partial(_advise, names, chosen(query, "target", _TARGETS) or POINTS_TO_WIN),
    }


def _advise(names: Sequence[str], target: int, players: int, throwing_of: Callable[[str], Throwing]) -> list[Advice]:
    records = [throwing_of(name) if name else Throwing() for name in names[:players]]
    rates = [fairness.hit_rate(record.hits, record.throws) for record in records]
    return [Advice(*each) for each in zip(names, rates, fairness.suggest(rates, target), strict=False)]
