"""The players' lanes and places."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from core.standings import Standing
from server import team_colours
from server.show.scoreboard import Lane, Scoreboard

_SHORTEST_TRACK = 10


@dataclass(frozen=True)
class Runner:
    seat: int
    standing: Standing
    lane: Lane
    mark: team_colours.Mark
    place: int
    """From 1. Players who tie share a place."""
    share: float
    """Of the track, from 0 to 1."""
    ghost_share: float | None

    @property
    def name(self) -> str:
        return self.standing.called

    def paint(self, learnt: Mapping[str, str]) -> str:
        return team_colours.paint(self.standing.colour, learnt, self.seat)


def runners_of(standings: Sequence[Standing], board: Scoreboard) -> list[Runner]:
    """By seat."""
    lanes = [board.lane(seat) for seat in range(len(standings))]
    progress = [
        each.score if lane.progress is None else lane.progress for each, lane in zip(standings, lanes, strict=True)
    ]
    track = board.target or max(_SHORTEST_TRACK, *progress, *(lane.ghost or 0 for lane in lanes))
    marks = team_colours.marks([each.called for each in standings])

    def share(value: int) -> float:
        return round(min(max(value / track, 0), 1), 4)

    def place(standing: Standing) -> int:
        """A game's own tie-break shows in who has won."""
        return 1 + sum((other.won, other.score) > (standing.won, standing.score) for other in standings)

    return [
        Runner(
            seat,
            each,
            lane,
            marks[seat],
            place(each),
            share(progress[seat]),
            None if lane.ghost is None else share(lane.ghost),
        )
        for seat, (each, lane) in enumerate(zip(standings, lanes, strict=True))
    ]
