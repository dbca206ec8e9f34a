"""An award for every player. Each is a fact of the game as it was played."""

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from itertools import groupby, pairwise

from core.messages import msg, plural
from core.outlines import reach
from server.show.race import Runner
from server.show.recap import STREAK, Recap, extends_streak

_USUAL_AWARDS = 4
_FEWEST_THROWS = 4
_FAIR_AIM = 1 / 4
_BULLSEYE = 1 / 3
"""Of the way from a pad's middle to its edge."""


@dataclass(frozen=True)
class Award:
    kind: str
    title: str
    runners: tuple[Runner, ...]
    reason: str


def awards_of(recap: Recap, runners: Sequence[Runner]) -> list[Award]:
    """Players who have none yet come first. One who was best at nothing gets an award for what they did."""
    earned = list(_earned(recap, runners))
    given: list[Award] = []

    def fewest_held(award: Award) -> int:
        return min(sum(runner in each.runners for each in given) for runner in award.runners)

    while earned and not fewest_held(award := min(earned, key=fewest_held)):
        earned.remove(award)
        given.append(award)
    left_out = [
        runner for runner in runners if runner.standing.human and not any(runner in each.runners for each in given)
    ]
    given += [_own_award(recap, runner) for runner in left_out]
    return given + earned[: max(0, _USUAL_AWARDS - len(given))]


def _own_award(recap: Recap, runner: Runner) -> Award:
    seat = runner.seat
    if hits := sum(frog.hit for frog in recap.frogs_of(seat)):
        return Award("frog", msg("Frog flinger"), (runner,), plural("{n} hit in all", "{n} hits in all", hits))
    if gains := sum(now[seat] > then[seat] for then, now in pairwise(recap.progress) if len(then) == len(now) > seat):
        return Award("leap", msg("Point collector"), (runner,), plural("Scored {n} time", "Scored {n} times", gains))
    return Award("frog", msg("Good sport"), (runner,), msg("Finished {place:ordinal}", place=runner.place))


def _earned(recap: Recap, runners: Sequence[Runner]) -> Iterator[Award]:
    """The awards for being best at something. One that all would share is not given."""
    seats = range(len(runners))

    def best(
        kind: str, title: str, merit: Mapping[int, float], least: float, reason: Callable[[int], str]
    ) -> Iterator[Award]:
        top = max(merit.values(), default=least - 1)
        holders = [seat for seat in merit if merit[seat] == top]
        if top >= least and (len(holders) < len(runners) or len(runners) == 1):
            holders = [seat for seat in holders if reason(seat) == reason(holders[0])]
            yield Award(kind, title, tuple(runners[seat] for seat in holders), reason(holders[0]))

    hits = {seat: sum(frog.hit for frog in recap.frogs_of(seat)) for seat in seats}
    throws = {seat: sum(sum(box.throws[seat : seat + 1]) for box in recap.rounds.values()) for seat in seats}
    rates = {seat: hits[seat] / throws[seat] for seat in seats if hits[seat] and throws[seat] >= _FEWEST_THROWS}
    yield from best(
        "aim",
        msg("Sharpest aim"),
        rates,
        _FAIR_AIM,
        lambda seat: plural(
            "{n} hit in {throws} throws", "{n} hits in {throws} throws", hits[seat], throws=throws[seat]
        ),
    )

    streaks = {seat: _longest_streak(recap, seat) for seat in seats}
    yield from best(
        "streak",
        msg("Longest streak"),
        streaks,
        STREAK,
        lambda seat: plural("{n} hit in a row", "{n} hits in a row", streaks[seat]),
    )

    moments = [moment for highlight in recap.highlights for moment in highlight.moments]
    knocks = Counter(each.seat for each in moments if each.kind == "knock" and each.rival != each.seat)
    yield from best(
        "knock",
        msg("Bulldozer"),
        knocks,
        1,
        lambda seat: plural("Knocked {n} frog off a pad", "Knocked {n} frogs off the pads", knocks[seat]),
    )

    steals = Counter(each.seat for each in moments if each.kind == "pad_stolen")
    yield from best(
        "pad_stolen",
        msg("Pad pirate"),
        steals,
        1,
        lambda seat: plural("Stole the lead on a pad {n} time", "Stole the lead on a pad {n} times", steals[seat]),
    )

    yield from best(
        "bullseye",
        msg("Bullseye"),
        _nearness(recap),
        1 - _BULLSEYE,
        lambda seat: msg("The throw nearest to a pad's middle"),
    )

    # These go by points, and so not where the race is run in something else.
    if len(runners) > 1 and all(runner.lane.progress is None for runner in runners):
        races = [race for race in recap.progress if len(race) == len(runners)]
        behind = {
            each.seat: max((max(race) - race[each.seat] for race in races), default=0)
            for each in runners
            if each.standing.won
        }
        yield from best(
            "lead",
            msg("Comeback"),
            behind,
            3,
            lambda seat: plural("Won from {n} point behind", "Won from {n} points behind", behind[seat]),
        )
        leaps = {seat: max((now[seat] - then[seat] for then, now in pairwise(races)), default=0) for seat in seats}
        yield from best(
            "leap",
            msg("Biggest leap"),
            leaps,
            3,
            lambda seat: plural("{n} point at once", "{n} points at once", leaps[seat]),
        )


def _longest_streak(recap: Recap, seat: int) -> int:
    return max((len(list(run)) for hit, run in groupby(recap.frogs_of(seat), extends_streak) if hit), default=0)


def _nearness(recap: Recap) -> dict[int, float]:
    """Of each player's best hit: 1 at a pad's middle, and 0 on its edge."""
    nearness: dict[int, float] = {}
    for box in recap.rounds.values():
        for frog in box.frogs:
            outline = box.layout.pads.get(frog.place) if box.layout and frog.hit and frog.place != "bottom" else None
            if outline and frog.xy and frog.seat is not None and (share := reach(frog.xy, outline)) is not None:
                nearness[frog.seat] = max(nearness.get(frog.seat, 0), 1 - share)
    return nearness
