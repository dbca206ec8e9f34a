"""How a finished game is shown on every screen: `show/ending.html` draws it."""

from collections.abc import Iterable
from dataclasses import dataclass

from server.play.timeline import Timeline
from server.show.awards import Award, awards_of
from server.show.race import Runner, runners_of
from server.show.recap import recap_of
from server.show.scoreboard import ScoreboardOf


@dataclass(frozen=True)
class Ending:
    places: list[Runner]
    """The best first."""
    awards: list[Award]
    at: float
    best_round: int | None
    """Of the rounds that have a picture, the one with the most frogs on the pads."""

    @property
    def winners(self) -> list[Runner]:
        return [runner for runner in self.places if runner.standing.won]


def ending_of(timeline: Timeline, scoreboard_of: ScoreboardOf | None, pictured: Iterable[int] = ()) -> Ending | None:
    summary = timeline.position.summary
    if not summary.over:
        return None
    recap = recap_of(timeline, scoreboard_of)
    runners = runners_of(summary.standings, recap.board)
    hits = {
        number: sum(frog.hit for frog in recap.rounds[number].frogs) for number in pictured if number in recap.rounds
    }
    places, best_round = sorted(runners, key=lambda runner: runner.place), max(hits, key=hits.__getitem__, default=None)
    return Ending(places, awards_of(recap, runners), timeline.now.step.at, best_round)
