"""Who has how many points, for the history and the screens."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from pydantic import ConfigDict, with_config

from core.messages import msg, plural
from core.names import team_name


@with_config(ConfigDict(extra="forbid"))
@dataclass(frozen=True)
class Standing:
    name: str
    score: int
    colour: str = ""
    human: bool = True
    won: bool = False

    @property
    def called(self) -> str:
        return team_name(self.name, self.colour)


@dataclass(frozen=True)
class Summary:
    """A game in the history's list."""

    standings: tuple[Standing, ...]
    stage: str
    over: bool = False
    throws: tuple[int, ...] = ()
    """By seat, if the game is a race in the fewest throws. They are shown in place of the scores."""
    variant: str = ""
    """Results of different variants cannot be compared."""


def winners_text(names: Sequence[str], score: str | int) -> str:
    return plural(
        "{names:and} wins with {score}.", "{names:and} tie with {score}.", len(names), names=names, score=score
    )


def with_scores(standings: Sequence[Standing], scores: Sequence[int]) -> Sequence[Standing]:
    """If the scores differ, no tie-break is known for them, so the highest wins."""
    if len(scores) != len(standings) or list(scores) == [each.score for each in standings]:
        return standings
    return [replace(each, score=score, won=score == max(scores)) for each, score in zip(standings, scores, strict=True)]


def differences(before: Sequence[Standing], after: Sequence[Standing]) -> list[str]:
    """A sentence for each score that differs, and one if the winners do."""
    said: list[str] = [
        msg("{name} now has {new:,}, not {old:,}.", name=new.called, new=new.score, old=old.score)
        for old, new in zip(before, after, strict=False)
        if old.score != new.score
    ]
    if _winning_seats(before) == _winning_seats(after):
        return said
    if winners := [each.called for each in after if each.won]:
        return [*said, plural("{names:and} now wins.", "{names:and} now share the win.", len(winners), names=winners)]
    return [*said, msg("Nobody has won yet.")]


def _winning_seats(standings: Sequence[Standing]) -> list[int]:
    return [seat for seat, each in enumerate(standings) if each.won]
