"""The three sums, each with its arithmetic in words. The tracked game and the calculators share them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from core.dialect import BaseState, Stored, Text, Worded, msg, plural
from core.nippon import components as c

FOREIGN = msg("Foreign companies")
_PLACES_WITH_SHIPS = 2


@dataclass(frozen=True)
class Budget:
    """A consolidation: the income and the reward come first, so both can pay the wages."""

    income: int
    colours: int
    coal_income: int = 0
    bonus: c.Bonus | None = None
    wage: int = c.WAGE

    def reward(self, resource: c.Bonus) -> int:
        return c.BONUS_AMOUNTS[resource] if self.bonus == resource else 0

    @property
    def funds(self) -> int:
        return self.income + self.reward("yen")

    @property
    def paid(self) -> int:
        return min(self.colours, self.funds // self.wage) if self.wage else self.colours

    @property
    def yen(self) -> int:
        return self.funds - self.paid * self.wage

    @property
    def coal(self) -> int:
        return self.coal_income + self.reward("coal")

    @property
    def vp_lost(self) -> int:
        return (self.colours - self.paid) * c.VP_PER_UNPAID_COLOUR

    @property
    def wage_lines(self) -> list[str]:
        lost = plural(
            "{n} unpaid colour × {each} VP = {vp} VP lost",
            "{n} unpaid colours × {each} VP = {vp} VP lost",
            self.colours - self.paid,
            each=c.VP_PER_UNPAID_COLOUR,
            vp=self.vp_lost,
        )
        return [self._yen_line(), lost] if self.vp_lost else [self._yen_line()]

    @property
    def lines(self) -> list[str]:
        coal = msg("{n} coal from the track", n=self.coal_income)
        if self.bonus == "coal":
            values = {"n": self.coal_income, "reward": self.reward("coal"), "total": self.coal}
            coal = msg("{n} coal from the track + {reward} reward = {total} coal", **values)
        schemes = [msg("{bonus} from the reward", bonus=c.bonus_name("schemes"))] if self.bonus == "schemes" else []
        return [*self.wage_lines, coal, *schemes]

    def _yen_line(self) -> str:
        values = {"income": c.yen(self.income)}
        if self.colours:
            values |= {"colours": c.colour_count(self.paid), "wage": c.yen(self.wage), "left": c.yen(self.yen)}
        if self.bonus == "yen":
            values["reward"] = c.yen(self.reward("yen"))
            if self.colours:
                return msg("{income} income + {reward} reward − {colours} × {wage} = {left}", **values)
            return msg("{income} income + {reward} reward, and no wages", **values)
        if self.colours:
            return msg("{income} income − {colours} × {wage} = {left}", **values)
        return msg("{income} income, and no wages", **values)


@dataclass(frozen=True)
class Presence:
    """One player in one region: the value of each of their tokens, trains and ships."""

    name: str
    tokens: Sequence[int] = ()
    trains: Sequence[int] = ()
    ships: Sequence[int] = ()

    @property
    def influence(self) -> int:
        return sum(self.tokens) + sum(self.trains) if self.tokens else 0

    @property
    def influence_sum(self) -> str:
        if not self.tokens:
            return msg("trains count only beside a token") if self.trains else ""
        terms = [*self.tokens, *(msg("train {value}", value=value) for value in self.trains)]
        return msg("{terms:plus}", terms=terms) if len(terms) > 1 else ""


class Rank(Stored, Worded, validate_assignment=True):
    name: Text
    seat: int | None
    """None for the foreign companies."""
    influence: int
    influence_sum: Text = ""
    place: int | None = None
    vp: int = 0
    vp_sum: Text = ""
    ships: list[int] = []
    """The VP that each would bring."""


class RegionScore(Stored):
    ranks: list[Rank]

    def vp(self, seat: int) -> int:
        return sum(rank.vp for rank in self.ranks if rank.seat == seat)


def score_region(printed: BaseState, players: Sequence[Presence], foreign: int, table: Sequence[int]) -> RegionScore:
    """Ranks the players and the foreign companies. `table` is the VP of first, second and third place."""
    ranks = [
        Rank(name=each.name, seat=seat, influence=each.influence, influence_sum=each.influence_sum, ships=[*each.ships])
        for seat, each in enumerate(players)
    ]
    return _placed(printed, [*ranks, Rank(name=FOREIGN, seat=None, influence=foreign)], table)


def scored_again(printed: BaseState, score: RegionScore, table: Sequence[int]) -> RegionScore:
    """The same influence and ships, under other printed values."""
    ranks = [rank.model_copy(update={"place": None, "vp": 0}, deep=True) for rank in score.ranks]
    return _placed(printed, sorted(ranks, key=lambda rank: (rank.seat is None, rank.seat)), table)


def _placed(printed: BaseState, ranks: list[Rank], table: Sequence[int]) -> RegionScore:
    needs_token = printed.need("rule.place_needs_token")
    absent = [rank for rank in ranks if needs_token and rank.seat is not None and not rank.influence]
    ranked = sorted((rank for rank in ranks if rank not in absent), key=lambda rank: -rank.influence)
    place = 1
    for _, group in groupby(ranked, key=lambda rank: rank.influence):
        tied = list(group)
        prizes = [*table, *[0] * len(ranked)][place - 1 : place - 1 + len(tied)]
        place_for_ships = place if printed.need("rule.tie_holds_best_place") else place + len(tied) - 1
        for rank in tied:
            rank.place = place
            if rank.seat is None:
                rank.vp_sum = msg("their VP go to nobody")
            else:
                rank.vp, rank.vp_sum = _winnings(prizes, rank.ships, place_for_ships)
        place += len(tied)
    for rank in absent:
        rank.vp_sum = msg("no token, so no place")
    return RegionScore(ranks=ranked + absent)


def _winnings(prizes: Sequence[int], ships: Sequence[int], place_for_ships: int) -> tuple[int, str]:
    share, remainder = divmod(sum(prizes), len(prizes))
    words, tie = msg("{share} for the place", share=share), {"prizes": prizes, "tied": len(prizes), "share": share}
    if remainder:
        words = msg("tie: ({prizes:plus}) ÷ {tied} rounds down to {share}", **tie)
    elif len(prizes) > 1:
        words = msg("tie: ({prizes:plus}) ÷ {tied} = {share}", **tie)
    if not ships:
        return share, words
    if place_for_ships > _PLACES_WITH_SHIPS:
        no_ships = msg("ships score only in first or second place")
        return share, msg("{notes:semicolon}", notes=[words, no_ships])
    fleet = plural("+ {vp} for {n} ship", "+ {vp} for {n} ships", len(ships), vp=sum(ships))
    return share + sum(ships), msg("{terms:comma}", terms=[words, fleet])


class Achievement(Stored, Worded):
    name: Text
    count: int
    multiplier: int

    @property
    def vp(self) -> int:
        return self.count * self.multiplier


class FinalScore(Stored, Worded):
    before: int
    wage_lines: list[Text]
    vp_lost: int
    achievements: list[Achievement]
    other: int
    total: int

    @property
    def sum(self) -> str:
        achieved = sum(each.vp for each in self.achievements)
        terms = (
            (self.vp_lost, msg("− {n} for unpaid wages", n=self.vp_lost)),
            (achieved, msg("+ {n} for achievements", n=achieved)),
            (self.other > 0, msg("+ {n} other VP", n=self.other)),
            (self.other < 0, msg("− {n} other VP", n=-self.other)),
        )
        changes = [term for applies, term in terms if applies]
        if not changes:
            return msg("{total}, with nothing to add", total=self.total)
        return msg("{before} {changes:space} = {total}", before=self.before, changes=changes, total=self.total)


def score_final(before: int, wages: Budget, achievements: Sequence[Achievement], other: int = 0) -> FinalScore:
    lost = min(before, wages.vp_lost)
    total = max(0, before - lost + sum(each.vp for each in achievements) + other)
    lines, rows = wages.wage_lines, list(achievements)
    return FinalScore(before=before, wage_lines=lines, vp_lost=lost, achievements=rows, other=other, total=total)
