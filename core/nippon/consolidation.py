"""Consolidating, and trading schemes for steps."""

from collections.abc import Iterator
from typing import Annotated

from pydantic import Field

from core.commands import Command, Strict
from core.errors import Malformed
from core.journal import BaseState, Journal
from core.nippon import clock, labour, tracks
from core.nippon import components as c
from core.nippon.objections import Objection, enforce
from core.nippon.reckoning import Budget
from core.nippon.state import Game, Player
from core.words import counted


def reward_limit(printed: BaseState, workers: int) -> int:
    """The highest multiplier for this many workers, or 0 if they earn no reward."""
    return int(printed.need(f"reward.{min(workers, c.MOST_WORKERS)}")) if workers >= c.WORKERS_FOR_REWARD else 0


def budget(game: Game, player: Player, bonus: c.Bonus | None = None) -> Budget:
    income = tracks.value(game, player, "money") + player.extra_yen
    coal = tracks.value(game, player, "coal") + player.extra_coal
    return Budget(income, player.worker_colours, coal, bonus, player.wage)


class Reward(Strict):
    """The stock of rewards is not tracked: players say which one they took."""

    multiplier: int = Field(ge=c.LOWEST_MULTIPLIER, le=c.HIGHEST_MULTIPLIER)
    bonus: c.Bonus | None = None
    """None for a plain x2."""
    achievement: Annotated[int, Field(ge=1, le=c.ACHIEVEMENTS)] | None = None
    """None discards the token."""

    def objections(self, game: Game, player: Player) -> Iterator[Objection]:
        held = len(player.workers)
        if self.multiplier > (limit := reward_limit(game, held)):
            earns = f"the highest reward is ×{limit}" if limit else "there is no reward"
            yield Objection("reward_limit", f"With {counted(held, 'worker')}, {earns}.")
        if not self.bonus and self.multiplier > c.LOWEST_MULTIPLIER:
            yield Objection("plain_reward", "Only a ×2 comes without a bonus.")
        if self.achievement and player.multipliers[self.achievement - 1]:
            yield Objection("occupied", "That achievement has a token, which can never be swapped.")
        if not self.achievement and None in player.multipliers:
            yield Objection("unplaced", "The reward must go on an empty achievement cell.")


class Consolidate(Command[Game]):
    name = "consolidate"
    player: c.Seat | None = None
    reward: Reward | None = None
    only_higher_left: bool = False

    def objections(self, game: Game) -> Iterator[Objection]:
        seat = game.seat(self.player)
        player = game.players[seat]
        yield from clock.turn_objections(game, seat)
        if not player.workers and not game.need("rule.consolidate_empty"):
            yield Objection("no_workers", "At this table, a player needs a worker to consolidate.")
        if self.reward:
            yield from self.reward.objections(game, player)
        elif reward_limit(game, len(player.workers)) and not self.only_higher_left:
            yield Objection(
                "reward_due", "With 3 or more workers a reward must be taken, unless all left are too high."
            )

    def run(self, journal: Journal[Game]) -> None:
        game = journal.state
        seat = game.seat(self.player)
        player = game.players[seat]
        if self.reward and self.only_higher_left:
            raise Malformed("Either take a reward or say that only higher ones are left, not both.")
        enforce(journal, self.objections(game))
        sums = budget(game, player, self.reward.bonus if self.reward else None)
        player.yen, player.coal = sums.yen, sums.coal
        player.gain("schemes", sums.reward("schemes"))
        player.spend("vp", sums.vp_lost)
        said = f"{player.name} consolidates{self._place_reward(game, player)}: {'; '.join(sums.lines)}."
        clock.end_turn(game, seat)
        journal.record(self.name, said, player=seat)
        labour.dismiss(journal, seat)

    def _place_reward(self, game: Game, player: Player) -> str:
        if not self.reward:
            return ", with no reward low enough to take" if self.only_higher_left else ""
        if not self.reward.achievement:
            return f", discarding the ×{self.reward.multiplier}"
        player.multipliers[self.reward.achievement - 1] = self.reward.multiplier
        return f", putting a ×{self.reward.multiplier} on “{game.need(f'achievement.{self.reward.achievement}')}”"


class Trade(Command[Game]):
    """Three schemes for a step. It takes no turn."""

    name = "trade"
    player: c.Seat | None = None
    track: c.Track

    def objections(self, game: Game) -> Iterator[Objection]:
        seat = game.seat(self.player)
        player = game.players[seat]
        if game.play_has_ended or seat != game.previous:
            yield from clock.turn_objections(game, seat)
        if player.schemes < c.SCHEMES_PER_STEP:
            yield Objection("schemes", f"A step takes 3 schemes, and {player.name} has {player.schemes}.")
        if not tracks.room(game, player, self.track):
            yield Objection("top", f"The {self.track} marker is at the top.")

    def run(self, journal: Journal[Game]) -> None:
        game = journal.state
        seat = game.seat(self.player)
        player = game.players[seat]
        enforce(journal, self.objections(game))
        spent = counted(player.spend("schemes", c.SCHEMES_PER_STEP), "scheme")
        raised = tracks.raise_marker(game, player, self.track, 1)
        journal.record(self.name, f"{player.name} discards {spent} and {raised}.", player=seat)
