"""The end: last wages and achievements, one player at a time."""

from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

from core.commands import Command
from core.errors import RuleError
from core.journal import BaseState, Journal
from core.nippon import components as c
from core.nippon import tracks
from core.nippon.printed import ACHIEVEMENT_NAMES
from core.nippon.reckoning import Achievement, Budget, score_final
from core.nippon.state import Game, Player
from core.words import listed

Count = Annotated[int, Field(ge=0, le=99)]


def achievement_names(printed: BaseState) -> list[str]:
    return [printed.need(f"achievement.{number}") for number in range(1, c.ACHIEVEMENTS + 1)]


def multipliers(printed: BaseState, tokens: Sequence[int | None]) -> list[int]:
    return [token or printed.need("empty_multiplier") for token in tokens]


def last_wages(game: Game, player: Player) -> Budget:
    return Budget(tracks.value(game, player, "money") + player.extra_yen, player.worker_colours, wage=player.wage)


def computed_counts(game: Game, seat: int) -> list[int | None]:
    """None where the app cannot know: the stars were not entered, or the owner renamed the achievement."""
    player = game.players[seat]

    def stars(name: str, reached: int) -> int | None:
        places = game.known(f"stars.{name}")
        return None if places is None and reached else sum(place <= reached for place in places or ())

    counts = [
        *(stars(track, player.steps[track]) for track in c.TRACKS),
        stars("ship", player.built("ship")),
        stars("train", player.built("train")),
        sum(c.LEVELS[factory.good] > 1 for factory in player.factories),
        sum(factory.machine >= c.BEST_MACHINE for factory in player.factories),
        len(player.contracts_done) // 2,
        sum(bool(region.tokens(seat)) for region in game.regions.values()) if game.regions else None,
    ]
    named = zip(counts, achievement_names(game), ACHIEVEMENT_NAMES, strict=True)
    return [count if name == assumed else None for count, name, assumed in named]


class Tally(Command[Game]):
    """One player's final score. Given again, it replaces the earlier one."""

    name = "tally"
    player: c.Seat
    counts: list[Count] = Field(min_length=c.ACHIEVEMENTS, max_length=c.ACHIEVEMENTS)
    other: int = Field(default=0, ge=-999, le=999)

    def run(self, journal: Journal[Game]) -> None:
        game = journal.state
        player = game.players[game.seat(self.player)]
        if not game.play_has_ended:
            raise RuleError("The final scores follow the third scoring. Hold that first.", code="too_early")
        rows = zip(achievement_names(game), self.counts, multipliers(game, player.multipliers), strict=True)
        achievements = [Achievement(name=name, count=count, multiplier=times) for name, count, times in rows]
        earlier, wages = player.final, last_wages(game, player)
        before = max(0, player.vp - (earlier.total - earlier.before)) if earlier else player.vp
        player.final = score_final(before, wages, achievements, self.other)
        player.vp, player.yen = player.final.total, wages.yen
        said = f"{player.name}'s final score{', counted again' if earlier else ''}: {player.final.sum}."
        journal.record(self.name, said, player=self.player)
        if game.over:
            journal.record("over", result(game), call=result(game))


def result(game: Game) -> str:
    winners = game.winners
    return f"{listed(each.name for each in winners)} {'tie' if winners[1:] else 'wins'} with {winners[0].vp} VP."
