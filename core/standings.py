"""Who has how many points, for the history and the screens."""

from collections.abc import Sequence
from dataclasses import dataclass

from pydantic import ConfigDict, with_config

from core.messages import plural


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True)
class Standing:
    name: str
    score: int
    colour: str = ""
    human: bool = True
    won: bool = False


@dataclass(frozen=True)
class Summary:
    """A game in the history's list."""

    standings: tuple[Standing, ...]
    stage: str
    over: bool = False


def winners_text(names: Sequence[str], score: str | int) -> str:
    return plural(
        "{names:and} wins with {score}.", "{names:and} tie with {score}.", len(names), names=names, score=score
    )
