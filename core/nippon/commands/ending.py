"""The end: last wages and achievements, one player at a time."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from core.dialect import BaseState, Command, Journal, msg, refusal, winners_text
from core.nippon import components as c
from core.nippon import tracks
from core.nippon.arithmetic import Achievement, Budget, score_final
from core.nippon.edition import ACHIEVEMENT_NAMES
from core.nippon.state import Player, State

Count = Annotated[int, Field(ge=0, le=99)]


def achievement_names(printed: BaseState) -> list[str]:
    return [printed.need(f"achievement.{number}") for number in range(1, c.ACHIEVEMENTS + 1)]


def multipliers(printed: BaseState, tokens: Sequence[int | None]) -> list[int]:
    return [token or printed.need("empty_multiplier") for token in tokens]


def last_wages(state: State, player: Player) -> Budget:
    return Budget(tracks.value(state, player, "money") + player.extra_yen, player.worker_colours, wage=player.wage)


def computed_counts(state: State, seat: int) -> list[int | None]:
    """Each achievement's count. None if its stars were not entered, or the owner renamed it."""
    player = state.players[seat]

    def stars(name: str, reached: int) -> int | None:
        places = state.known(f"stars.{name}")
        return None if places is None and reached else sum(place <= reached for place in places or ())

    counts = [
        *(stars(track, player.steps[track]) for track in c.TRACKS),
        stars("ship", player.built("ship")),
        stars("train", player.built("train")),
        sum(c.LEVELS[factory.good] > 1 for factory in player.factories),
        sum(factory.machine >= c.BEST_MACHINE for factory in player.factories),
        len(player.contracts_done) // 2,
        sum(bool(region.tokens(seat)) for region in state.regions.values()) if state.regions else None,
    ]
    named = zip(counts, achievement_names(state), ACHIEVEMENT_NAMES, strict=True)
    return [count if name == assumed else None for count, name, assumed in named]


class Tally(Command[State], name="tally"):
    """One player's final score. Given again, it replaces the earlier one."""

    player: c.Seat
    counts: list[Count] = Field(min_length=c.ACHIEVEMENTS, max_length=c.ACHIEVEMENTS)
    other: int = Field(default=0, ge=-999, le=999)

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        player = state.players[state.seat(self.player)]
        if not state.play_has_ended:
            raise refusal("too_early", "The final scores follow the third scoring. Hold that first.")
        rows = zip(achievement_names(state), self.counts, multipliers(state, player.multipliers), strict=True)
        achievements = [Achievement(name=name, count=count, multiplier=times) for name, count, times in rows]
        earlier, wages = player.final, last_wages(state, player)
        before = max(0, player.vp - (earlier.total - earlier.before)) if earlier else player.vp
        player.final = score_final(before, wages, achievements, self.other)
        player.vp, player.yen = player.final.total, wages.yen
        said = msg("{name}'s final score: {sum}.", name=player.name, sum=player.final.sum)
        if earlier:
            said = msg("{name}'s final score, counted again: {sum}.", name=player.name, sum=player.final.sum)
        journal.record(self.name, said, player=self.player)
        if state.over:
            journal.record("over", result(state), call=result(state))


def result(state: State) -> str:
    return winners_text([each.name for each in state.winners], msg("{vp} VP", vp=state.winners[0].vp))
