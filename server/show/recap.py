"""What has happened so far in a game, as spectators would tell it. It is worked out from the steps, not stored."""

import threading
from collections import OrderedDict
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from itertools import takewhile
from math import dist
from typing import Literal

from server.play.timeline import PlayedStep, Timeline
from server.show.scoreboard import Scoreboard, ScoreboardOf, ShownBox, ShownFrog, scoreboard_at

STREAK = 3
"""So many hits in a row are worth a word."""
_RECAPS_KEPT = 32


@dataclass(frozen=True)
class Moment:
    kind: Literal["streak", "pad_stolen", "knock", "lead", "match_point"]
    seat: int
    """Who did it."""
    rival: int | None = None
    """To whom."""
    pad: str = ""
    count: int = 0


@dataclass(frozen=True)
class Highlight:
    """The moments of one step, the least important first."""

    step: int
    at: float
    round: int | None
    is_throw: bool
    moments: tuple[Moment, ...]


@dataclass(frozen=True)
class Recap:
    board: Scoreboard = Scoreboard()
    rounds: Mapping[int, ShownBox] = field(default_factory=dict)
    """Each round as it last stood."""
    progress: tuple[tuple[int, ...], ...] = ()
    """The race, by seat, each time that it changed."""
    leader: int | None = None
    """The last to have led the race alone."""
    highlights: tuple[Highlight, ...] = ()

    def frogs_of(self, seat: int) -> list[ShownFrog]:
        return [frog for box in self.rounds.values() for frog in box.frogs if frog.seat == seat]

    def then(self, played: PlayedStep, board: Scoreboard) -> "Recap":
        box, before = board.box, self.board.box
        lanes = [(board.lane(seat).progress, score) for seat, score in enumerate(played.step.scores)]
        race = tuple(score if progress is None else progress for progress, score in lanes)
        leaders = [seat for seat, progress in enumerate(race) if progress == max(race)]
        recap = Recap(
            board,
            {**self.rounds, box.round: box} if box else self.rounds,
            self.progress if self.progress[-1:] == (race,) else (*self.progress, race),
            leaders[0] if len(leaders) == 1 else self.leader,
            self.highlights,
        )
        earlier = before.frogs if box and before and before.round == box.round else ()
        known = {frog.id for frog in earlier}
        thrown = [frog for frog in (box.frogs if box else ()) if frog.in_order and frog.id not in known]
        moments = _streaks(recap, thrown)
        if box and before and earlier:
            moments += _stolen_pads(before, box) if thrown else []
            moments += _knocks(before, box)
        if recap.leader is not None and self.leader not in (None, recap.leader):
            moments.append(Moment("lead", recap.leader, self.leader))
        moments += [
            Moment("match_point", seat)
            for seat, lane in enumerate(board.lanes)
            if lane.match_point and not self.board.lane(seat).match_point
        ]
        if not moments:
            return recap
        is_throw = any(frog.xy for frog in thrown)
        highlight = Highlight(played.number, played.step.at, box.round if box else None, is_throw, tuple(moments))
        return replace(recap, highlights=(*self.highlights, highlight))


def _streaks(recap: Recap, thrown: list[ShownFrog]) -> list[Moment]:
    seats = dict.fromkeys(frog.seat for frog in thrown if frog.seat is not None)
    runs = {seat: sum(1 for _ in takewhile(extends_streak, reversed(recap.frogs_of(seat)))) for seat in seats}
    return [Moment("streak", seat, count=run) for seat, run in runs.items() if run >= STREAK]


def extends_streak(frog: ShownFrog) -> bool:
    return frog.hit and frog.in_order and not frog.after_gap


def _stolen_pads(before: ShownBox, box: ShownBox) -> list[Moment]:
    changed = ((pad, seat) for pad, seat in box.leaders.items() if before.leaders.get(pad) not in (None, seat))
    return [Moment("pad_stolen", seat, before.leaders[pad], pad) for pad, seat in changed]


def _knocks(before: ShownBox, box: ShownBox) -> list[Moment]:
    """A frog that the players move to the bottom keeps its spot in the picture, and so is no knock."""
    last, earlier = box.frogs[-1] if box.frogs else None, {frog.id: frog for frog in before.frogs}
    if not last or last.seat is None or not box.layout:
        return []
    return [
        Moment("knock", last.seat, frog.seat, was.place)
        for frog in box.frogs[:-1]
        if (was := earlier.get(frog.id)) and frog.seat is not None and was.place != "bottom" == frog.place
        if was.xy and frog.xy and dist(was.xy, frog.xy) > box.layout.frog_radius / 2
    ]


# By the id of a step, which is kept too, so that its id is not used again. Steps never change.
_recaps: OrderedDict[int, tuple[PlayedStep, Recap]] = OrderedDict()
_telling = threading.Lock()


def recap_of(timeline: Timeline, scoreboard_of: ScoreboardOf | None) -> Recap:
    """Goes on from the last step that it was asked about, so a long game costs no more than a short one."""
    board = scoreboard_at(timeline.position, scoreboard_of)
    with _telling:
        untold = list(takewhile(lambda played: id(played) not in _recaps, timeline.backwards()))
        told = untold[-1].before if untold else timeline.now
        recap = _recaps[id(told)][1] if told else Recap()
        for played in reversed(untold):
            # Without throws, the steps' scores tell the whole recap, and no old state need be read.
            then = scoreboard_at(timeline.as_of(played).position, scoreboard_of) if board.box else Scoreboard()
            recap = recap.then(played, then)
        _recaps[id(timeline.now)] = timeline.now, recap
        _recaps.move_to_end(id(timeline.now))
        if len(_recaps) > _RECAPS_KEPT:
            _recaps.popitem(last=False)
    return replace(recap, board=board)
