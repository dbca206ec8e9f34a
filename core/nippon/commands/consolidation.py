"""Consolidating, and trading schemes for steps."""

from collections.abc import Iterator
from typing import Annotated, Self

from pydantic import Field

from core.dialect import BaseState, Command, Journal, RuleError, Strict, msg, objection, plural, refusal, sentences
from core.nippon import clock, labour, tracks
from core.nippon import components as c
from core.nippon.arithmetic import Budget
from core.nippon.carrying import same_seat
from core.nippon.edition import achievement_names
from core.nippon.state import Player, State


def reward_limit(printed: BaseState, workers: int) -> int:
    """The highest multiplier for this many workers, or 0 if they earn no reward."""
    return int(printed.need(f"reward.{min(workers, c.MOST_WORKERS)}")) if workers >= c.WORKERS_FOR_REWARD else 0


def budget(state: State, player: Player, bonus: c.Bonus | None = None) -> Budget:
    income = tracks.value(state, player, "money") + player.extra_yen
    coal = tracks.value(state, player, "coal") + player.extra_coal
    return Budget(income, player.worker_colours, coal, bonus, player.wage)


def _wages_said(sums: Budget) -> Iterator[str]:
    if sums.paid:
        yen = c.yen(sums.paid * sums.wage)
        yield plural("Wages for {n} colour cost {yen}.", "Wages for {n} colours cost {yen}.", sums.paid, yen=yen)
    if sums.vp_lost:
        yield plural(
            "{n} colour goes unpaid, which costs {vp} VP.",
            "{n} colours go unpaid, which costs {vp} VP.",
            sums.colours - sums.paid,
            vp=sums.vp_lost,
        )


class Reward(Strict):
    """The stock of rewards is not tracked: players say which one they took."""

    multiplier: int = Field(ge=c.LOWEST_MULTIPLIER, le=c.HIGHEST_MULTIPLIER)
    bonus: c.Bonus | None = None
    """None for a plain x2."""
    achievement: Annotated[int, Field(ge=1, le=c.ACHIEVEMENTS)] | None = None
    """None discards the token."""

    def objections(self, state: State, player: Player) -> Iterator[RuleError]:
        if self.multiplier > (limit := reward_limit(state, len(player.workers))):
            workers = c.worker_count(len(player.workers))
            highest = msg("With {workers}, the highest reward is ×{limit}.", workers=workers, limit=limit)
            none = msg("With {workers}, there is no reward.", workers=workers)
            yield objection("reward_limit", highest if limit else none)
        if not self.bonus and self.multiplier > c.LOWEST_MULTIPLIER:
            yield objection("plain_reward", "Only a ×2 comes without a bonus.")
        if self.achievement and player.multipliers[self.achievement - 1]:
            yield objection("occupied", "That achievement already has a reward, and rewards never move.")
        if not self.achievement and None in player.multipliers:
            yield objection("unplaced", "The reward must go on an empty achievement cell.")


class Consolidate(Command[State], name="consolidate"):
    player: c.Seat | None = None
    reward: Reward | None = None
    only_higher_left: bool = False

    def objections(self, state: State) -> Iterator[RuleError]:
        seat = state.seat(self.player)
        player = state.players[seat]
        yield from clock.turn_objections(state, seat)
        if not player.workers and not state.need("rule.consolidate_empty"):
            yield objection("no_workers", "At this table, a player needs a worker to consolidate.")
        if self.reward:
            yield from self.reward.objections(state, player)
        elif reward_limit(state, len(player.workers)) and not self.only_higher_left:
            text = msg("With 3 or more workers, a player must take a reward unless only higher ones are left.")
            yield objection("reward_due", text)

    def carried(self, then: State, now: State) -> Self:
        return self.model_copy(update={"player": same_seat(self.player, then, now)})

    def run(self, journal: Journal[State]) -> None:
        state, seat = journal.state, journal.state.seat(self.player)
        state.check_turns_are_entered()
        player = state.players[seat]
        if self.reward and self.only_higher_left:
            text = msg("Either take a reward or say that only higher ones are left, not both.")
            raise refusal("malformed.reward_and_none", text)
        journal.enforce(self.objections(state))
        sums = budget(state, player, self.reward.bonus if self.reward else None)
        player.yen, player.coal = sums.yen, sums.coal
        player.gain("schemes", sums.reward("schemes"))
        player.spend("vp", sums.vp_lost)
        name = player.name
        income = {"yen": c.yen(sums.income), "coal": c.coal_count(sums.coal_income)}
        said = sentences(
            msg("{name} consolidates.", name=name),
            msg("The tracks pay {yen} and {coal}.", **income),
            msg("The reward brings {bonus}.", bonus=c.bonus_name(sums.bonus)) if sums.bonus else "",
            self._place_reward(state, player),
            *_wages_said(sums),
            msg("{name} now has {yen} and {coal}.", name=name, yen=c.yen(sums.yen), coal=c.coal_count(sums.coal)),
        )
        clock.end_turn(state, seat)
        journal.record(self.type_name, said, player=seat)
        labour.dismiss(journal, seat)

    def _place_reward(self, state: State, player: Player) -> str:
        """Returns the sentence for the log."""
        if not self.reward:
            return msg("No reward was low enough to take.") if self.only_higher_left else ""
        times, number = self.reward.multiplier, self.reward.achievement
        if not number:
            return msg("The ×{times} reward is discarded.", times=times)
        player.multipliers[number - 1] = times
        return msg("The ×{times} reward goes on “{name}”.", times=times, name=achievement_names(state)[number - 1])


class Trade(Command[State], name="trade"):
    """Three schemes for a step. It takes no turn."""

    player: c.Seat | None = None
    track: c.Track

    def objections(self, state: State) -> Iterator[RuleError]:
        seat = state.seat(self.player)
        player = state.players[seat]
        if state.play_has_ended or seat != state.previous:
            yield from clock.turn_objections(state, seat)
        if player.schemes < c.SCHEMES_PER_STEP:
            text = msg("A step takes 3 schemes, and {name} has {schemes}.", name=player.name, schemes=player.schemes)
            yield objection("schemes", text)
        if not tracks.room(state, player, self.track):
            yield objection("top", "The {resource} marker is at the top.", resource=c.NAMES[self.track])

    def carried(self, then: State, now: State) -> Self:
        return self.model_copy(update={"player": same_seat(self.player, then, now)})

    def run(self, journal: Journal[State]) -> None:
        state, seat = journal.state, journal.state.seat(self.player)
        state.check_turns_are_entered()
        player = state.players[seat]
        journal.enforce(self.objections(state))
        spent = c.scheme_count(player.spend("schemes", c.SCHEMES_PER_STEP))
        raised = tracks.raise_marker(state, player, self.track, 1)
        text = sentences(msg("{name} discards {spent}.", name=player.name, spent=spent), raised)
        journal.record(self.type_name, text, player=seat)
