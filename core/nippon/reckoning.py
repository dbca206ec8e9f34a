"""The three sums, each with its arithmetic in words. The tracked game and the calculators share them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from pydantic import BaseModel

from core.journal import BaseState
from core.nippon import components as c
from core.words import counted

FOREIGN = "Foreign companies"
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
        reward = f" + {c.yen(self.reward('yen'))} reward" if self.bonus == "yen" else ""
        wages = f"{counted(self.paid, 'colour')} × {c.yen(self.wage)}"
        if not self.colours:
            return [f"{c.yen(self.income)} income{reward}, and no wages"]
        lines = [f"{c.yen(self.income)} income{reward} − {wages} = {c.yen(self.yen)}"]
        if self.vp_lost:
            unpaid = counted(self.colours - self.paid, "unpaid colour")
            lines.append(f"{unpaid} × {c.VP_PER_UNPAID_COLOUR} VP = {self.vp_lost} VP lost")
        return lines

    @property
    def lines(self) -> list[str]:
        reward = f" + {self.reward('coal')} reward = {self.coal} coal" if self.bonus == "coal" else ""
        schemes = [f"{c.bonus_name('schemes')} from the reward"] if self.bonus == "schemes" else []
        return [*self.wage_lines, f"{self.coal_income} coal from the track{reward}", *schemes]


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
            return "trains count only beside a token" if self.trains else ""
        terms = [*map(str, self.tokens), *(f"train {value}" for value in self.trains)]
        return " + ".join(terms) if len(terms) > 1 else ""


class Rank(BaseModel):
    name: str
    seat: int | None
    """None for the foreign companies."""
    influence: int
    influence_sum: str = ""
    place: int | None = None
    vp: int = 0
    vp_sum: str = ""


class RegionScore(BaseModel):
    ranks: list[Rank]

    def vp(self, seat: int) -> int:
        return sum(rank.vp for rank in self.ranks if rank.seat == seat)


def score_region(printed: BaseState, players: Sequence[Presence], foreign: int, table: Sequence[int]) -> RegionScore:
    """Ranks the players and the foreign companies. `table` is the VP of first, second and third place."""
    ranks = [
        Rank(name=player.name, seat=seat, influence=player.influence, influence_sum=player.influence_sum)
        for seat, player in enumerate(players)
    ]
    absent = [rank for rank in ranks if not rank.influence and printed.need("rule.place_needs_token")]
    ranked = [rank for rank in ranks if rank not in absent] + [Rank(name=FOREIGN, seat=None, influence=foreign)]
    ranked.sort(key=lambda rank: -rank.influence)
    place = 1
    for _, group in groupby(ranked, key=lambda rank: rank.influence):
        tied = list(group)
        prizes = [*table, *[0] * len(ranked)][place - 1 : place - 1 + len(tied)]
        place_for_ships = place if printed.need("rule.tie_holds_best_place") else place + len(tied) - 1
        for rank in tied:
            rank.place = place
            if rank.seat is None:
                rank.vp_sum = "their VP go to nobody"
            else:
                rank.vp, rank.vp_sum = _winnings(prizes, players[rank.seat].ships, place_for_ships)
        place += len(tied)
    for rank in absent:
        rank.vp_sum = "no token, so no place"
    return RegionScore(ranks=ranked + absent)


def _winnings(prizes: Sequence[int], ships: Sequence[int], place_for_ships: int) -> tuple[int, str]:
    share, remainder = divmod(sum(prizes), len(prizes))
    words = f"{share} for the place"
    if len(prizes) > 1:
        words = (
            f"tie: ({' + '.join(map(str, prizes))}) ÷ {len(prizes)} {'rounds down to' if remainder else '='} {share}"
        )
    if not ships:
        return share, words
    if place_for_ships > _PLACES_WITH_SHIPS:
        return share, f"{words}; ships score only in first or second place"
    return share + sum(ships), f"{words}, + {sum(ships)} for {counted(len(ships), 'ship')}"


class Achievement(BaseModel):
    name: str
    count: int
    multiplier: int

    @property
    def vp(self) -> int:
        return self.count * self.multiplier


class FinalScore(BaseModel):
    before: int
    wage_lines: list[str]
    vp_lost: int
    achievements: list[Achievement]
    other: int
    total: int

    @property
    def sum(self) -> str:
        terms = (
            (-self.vp_lost, "unpaid wages"),
            (sum(each.vp for each in self.achievements), "achievements"),
            (self.other, "other"),
        )
        changes = "".join(f" {'−' if vp < 0 else '+'} {abs(vp)} {name}" for vp, name in terms if vp)
        return f"{self.before}{changes} = {self.total}" if changes else f"{self.total}, with nothing to add"


def score_final(before: int, wages: Budget, achievements: Sequence[Achievement], other: int = 0) -> FinalScore:
    vp_lost = min(before, wages.vp_lost)
    return FinalScore(
        before=before,
        wage_lines=wages.wage_lines,
        vp_lost=vp_lost,
        achievements=list(achievements),
        other=other,
        total=max(0, before - vp_lost + sum(each.vp for each in achievements) + other),
    )
