"""Local market: placing influence tokens."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Self

from pydantic import Field

from core.errors import Malformed, RuleError
from core.nippon import components as c
from core.nippon.actions.base import Action, Part, Turn
from core.nippon.actions.export import lack_of_goods
from core.nippon.objections import Objection
from core.nippon.places import PLACES, CellIndex, CityIndex, place_name, send_home
from core.nippon.printed import influence_keys
from core.nippon.state import Cell, Game, Token
from core.words import sentence


def token_limits(game: Game, good: c.Good) -> list[int]:
    """The highest token for 1, 2 and 3 of the good."""
    keys = influence_keys(c.LEVELS[good])
    game.need(*keys)
    return [game.need(key) for key in keys]


def _lowest(city: list[Cell]) -> dict[int, Token]:
    """The city's lowest tokens, by cell."""
    tokens = {index: cell.token for index, cell in enumerate(city) if cell.token}
    least = min((token.value for token in tokens.values()), default=0)
    return {index: token for index, token in tokens.items() if token.value == least}


def _must_displace(game: Game, city: list[Cell], cell: int) -> bool:
    return not city[cell].token and sum(bool(each.token) for each in city) >= len(game.players)


class Sale(Part):
    """If the map is not tracked, only the region and the goods matter."""

    region: c.RegionName
    good: c.Good
    count: int = Field(ge=1, le=c.MOST_GOODS_PER_TOKEN)
    city: CityIndex = 0
    cell: CellIndex = 0
    value: Annotated[int, Field(ge=1, le=c.HIGHEST_TOKEN)] | None = None
    displace: CellIndex | None = None
    """In a full city with several lowest tokens, the cell of the one that goes home."""

    @classmethod
    def lack(cls, turn: Turn) -> str:
        return lack_of_goods(turn) if turn.player.tokens_left else f"{turn.player.name} has no influence token left."

    @classmethod
    def topics(cls, turn: Turn) -> Mapping[str, str]:
        if turn.game.regions:
            return {key: sentence(place_name(turn.game, *place)) for key, place in PLACES.items()}
        return {region: sentence(c.region_name(region)) for region in c.REGIONS}

    @classmethod
    def candidates(cls, turn: Turn, topic: str) -> Iterator[Self]:
        game, player = turn.game, turn.player
        if not game.regions:
            for good in player.goods_made:
                yield from (cls.model_validate({"region": topic, "good": good, "count": n}) for n in (1, 2, 3))
            return
        region, city, cell = PLACES[topic]
        cells = game.regions[region].cities[city]
        rivals = [*_lowest(cells)] if _must_displace(game, cells, cell) else []
        for good in sorted(player.goods_made, key=lambda good: (good != cells[cell].good, not player.stock(good))):
            limits = token_limits(game, good)[: player.stock(good)] if player.stock(good) else [0]
            for value in (*range(limits[-1], 0, -1), *range(limits[-1] + 1, c.HIGHEST_TOKEN + 1)):
                count = next((n for n, limit in enumerate(limits, 1) if limit >= value), len(limits))
                for displace in rivals or (None,):
                    yield cls(
                        region=region, city=city, cell=cell, good=good, count=count, value=value, displace=displace
                    )

    def describe(self, turn: Turn) -> tuple[str, str]:
        game, paid = turn.game, c.goods(self.count, self.good)
        if not game.regions:
            return paid, f"gains {c.bonus_name(self.region)}"
        ousted = self._ousted(game)
        return f"A {self.value} for {paid}", "" if ousted is None else f"{self._token_on(game, ousted)} goes home"

    def objections(self, turn: Turn) -> Iterator[Objection]:
        if turn.done and turn.done[0].region != self.region:
            yield Objection("one_region", "The tokens of one action all go to the same region.")
        if turn.game.regions:
            yield from self._map_objections(turn)
        else:
            yield from turn.supply(self.count, self.good)

    def apply(self, turn: Turn) -> str:
        game, player = turn.game, turn.player
        said = f"sells {c.goods(self.count, self.good)} in the {c.region_name(self.region)}"
        if game.regions:
            city = self._city(game)
            said += f" to put a {self.value} on {place_name(game, None, self.city, self.cell)}"
            if (ousted := self._ousted(game)) is not None:
                said += f", sending home {self._token_on(game, ousted)}"
                send_home(game, city[ousted])
            city[self.cell] = Cell(good=self.good, token=Token(owner=turn.seat, value=self._value()))
            player.tokens_left -= 1
        player.discard(self.count, self.good)
        player.gain(self.region, c.BONUS_AMOUNTS[self.region])
        return f"{said}, gaining {c.bonus_name(self.region)}"

    def _map_objections(self, turn: Turn) -> Iterator[Objection]:
        game, player, value = turn.game, turn.player, self._value()
        city = self._city(game)
        cell = city[self.cell]
        if not player.tokens_left:
            raise RuleError(self.lack(turn), code="none_left")
        if cell.good and cell.good != self.good:
            yield Objection("demand", f"That cell demands {cell.good}.")
        yield from turn.supply(self.count, self.good)
        if cell.token and cell.token.value >= value:
            yield Objection("not_higher", f"That cell holds a {cell.token.value}, so it takes only a higher token.")
        ousted = self._ousted(game)
        if ousted is None and _must_displace(game, city, self.cell):
            least = min(token.value for token in _lowest(city).values())
            yield Objection("city_full", f"The city is full, so it takes only a token higher than {least}.")
        token = None if ousted is None else city[ousted].token
        if token and token.owner == turn.seat and not game.need("rule.replace_own"):
            yield Objection("own_token", "At this table, a player may not send their own token home.")
        if value > (limit := token_limits(game, self.good)[self.count - 1]):
            yield Objection("limit", f"The highest token for {c.goods(self.count, self.good)} is a {limit}.")
        placed = sum(region.tokens(turn.seat).count(value) for region in game.regions.values())
        # Everyone has one of each value, so which are repeated matters only from the second.
        if (placed or game.known("tokens")) and placed >= game.need("tokens").count(value):
            yield Objection("no_token", f"{player.name} has no {value} left to place.")

    def _value(self) -> int:
        if self.value is None:
            raise Malformed("Say which value the influence token has.")
        return self.value

    def _city(self, game: Game) -> list[Cell]:
        return game.regions[self.region].cities[self.city]

    def _ousted(self, game: Game) -> int | None:
        """The cell whose token goes home."""
        city = self._city(game)
        if city[self.cell].token:
            return self.cell
        if not _must_displace(game, city, self.cell):
            return None
        beaten = [index for index, token in _lowest(city).items() if token.value < self._value()]
        if not beaten or self.displace in beaten:
            return self.displace if beaten else None
        if len(beaten) > 1 or self.displace is not None:
            raise RuleError("The city is full. Choose which of its lowest tokens goes home.", code="choose")
        return beaten[0]

    def _token_on(self, game: Game, cell: int) -> str:
        token = self._city(game)[cell].token
        whose = f"{game.players[token.owner].name}'s {token.value}" if token else "nothing"
        return f"{whose} on cell {game.need('cells')[cell]}"


class Market(Action[Sale]):
    name, title, cell, part, priced = "market", "Local market", 4, Sale, False
    questions = ("Where does the token go?", "Which token, for which goods?")
