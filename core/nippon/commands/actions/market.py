"""Local market: placing influence tokens."""

from collections.abc import Iterator, Mapping
from typing import Annotated, Self

from pydantic import Field

from core.dialect import RuleError, msg, objection, refusal, sentence, sentences
from core.nippon import components as c
from core.nippon.commands.actions.base import Action, Part, Turn
from core.nippon.commands.actions.export import lack_of_goods
from core.nippon.edition import influence_keys
from core.nippon.places import CITY_NAMES, PLACES, CellIndex, CityIndex, place_name, send_home
from core.nippon.state import Cell, State, Token


def token_limits(state: State, good: c.Good) -> list[int]:
    """The highest token for 1, 2 and 3 of the good."""
    return state.need_all(influence_keys(c.LEVELS[good]))


def _lowest(city: list[Cell]) -> dict[int, Token]:
    """The city's lowest tokens, by cell."""
    tokens = {index: cell.token for index, cell in enumerate(city) if cell.token}
    least = min((token.value for token in tokens.values()), default=0)
    return {index: token for index, token in tokens.items() if token.value == least}


def _must_displace(state: State, city: list[Cell], cell: int) -> bool:
    return not city[cell].token and sum(bool(each.token) for each in city) >= len(state.players)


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
        no_token = msg("{name} has no influence token left.", name=turn.player.name)
        return lack_of_goods(turn) if turn.player.tokens_left else no_token

    @classmethod
    def topics(cls, turn: Turn) -> Mapping[str, str]:
        if turn.state.regions:
            return {key: place_name(turn.state, *place) for key, place in PLACES.items()}
        return {region: sentence(c.region_name(region)) for region in c.REGIONS}

    @classmethod
    def candidates(cls, turn: Turn, topic: str) -> Iterator[Self]:
        state, player = turn.state, turn.player
        if not state.regions:
            for good in player.goods_made:
                yield from (cls.model_validate({"region": topic, "good": good, "count": n}) for n in (1, 2, 3))
            return
        region, city, cell = PLACES[topic]
        cells = state.regions[region].cities[city]
        rivals = [*_lowest(cells)] if _must_displace(state, cells, cell) else []
        for good in sorted(player.goods_made, key=lambda good: (good != cells[cell].good, not player.stock(good))):
            limits = token_limits(state, good)[: player.stock(good)] if player.stock(good) else [0]
            for value in (*range(limits[-1], 0, -1), *range(limits[-1] + 1, c.HIGHEST_TOKEN + 1)):
                count = next((n for n, limit in enumerate(limits, 1) if limit >= value), len(limits))
                for displace in rivals or (None,):
                    yield cls(
                        region=region, city=city, cell=cell, good=good, count=count, value=value, displace=displace
                    )

    def describe(self, turn: Turn) -> tuple[str, str]:
        state, paid = turn.state, c.goods(self.count, self.good)
        if not state.regions:
            return paid, msg("Gains {bonus}", bonus=c.bonus_name(self.region))
        ousted = self._ousted(state)
        sent_home = "" if ousted is None else self._goes_home(state, ousted)
        return msg("Token {value} for {paid}", value=self.value, paid=paid), sent_home

    def objections(self, turn: Turn) -> Iterator[RuleError]:
        if turn.done and turn.done[0].region != self.region:
            yield objection("one_region", "The tokens of one action all go to the same region.")
        if turn.state.regions:
            yield from self._map_objections(turn)
        else:
            yield from turn.supply(self.count, self.good)

    def apply(self, turn: Turn) -> str:
        state, player = turn.state, turn.player
        deal = {"goods": c.goods(self.count, self.good), "bonus": c.bonus_name(self.region)}
        names = {"name": player.name, "region": c.region_name(self.region)}
        said: list[str] = [msg("{name} sells {goods} in the {region}, and gains {bonus}.", **names, **deal)]
        if state.regions:
            city = self._city(state)
            place = {"cell": state.need("cells")[self.cell], "city": CITY_NAMES[self.city]}
            said.append(msg("Token {value} goes on cell {cell} of the {city}.", value=self.value, **place))
            if (ousted := self._ousted(state)) is not None:
                said.append(self._goes_home(state, ousted))
                send_home(state, city[ousted])
            city[self.cell] = Cell(good=self.good, token=Token(owner=turn.seat, value=self._value()))
            player.tokens_left -= 1
        player.discard(self.count, self.good)
        player.gain(self.region, c.BONUS_AMOUNTS[self.region])
        return sentences(*said)

    def _map_objections(self, turn: Turn) -> Iterator[RuleError]:
        state, player, value = turn.state, turn.player, self._value()
        city = self._city(state)
        cell = city[self.cell]
        if not player.tokens_left:
            raise refusal("none_left.token", self.lack(turn))
        if cell.good and cell.good != self.good:
            yield objection("demand", "That cell demands {good}.", good=c.NAMES[cell.good])
        yield from turn.supply(self.count, self.good)
        if cell.token and cell.token.value >= value:
            text = msg("That cell holds a {value}, so it takes only a higher token.", value=cell.token.value)
            yield objection("not_higher", text)
        ousted = self._ousted(state)
        if ousted is None and _must_displace(state, city, self.cell):
            least = min(token.value for token in _lowest(city).values())
            yield objection("city_full", "The city is full, so it takes only a token higher than {least}.", least=least)
        token = None if ousted is None else city[ousted].token
        if token and token.owner == turn.seat and not state.need("rule.replace_own"):
            yield objection("own_token", "At this table, a player may not send their own token home.")
        if value > (limit := token_limits(state, self.good)[self.count - 1]):
            text = msg("The highest token for {goods} is a {limit}.", goods=c.goods(self.count, self.good), limit=limit)
            yield objection("limit", text)
        placed = sum(region.tokens(turn.seat).count(value) for region in state.regions.values())
        # Everyone has one of each value, so which are repeated matters only from the second.
        if (placed or state.known("tokens")) and placed >= state.need("tokens").count(value):
            yield objection("no_token", "{name} has no {value} left to place.", name=player.name, value=value)

    def _value(self) -> int:
        if self.value is None:
            raise refusal("malformed.which_token", "Say which value the influence token has.")
        return self.value

    def _city(self, state: State) -> list[Cell]:
        return state.regions[self.region].cities[self.city]

    def _ousted(self, state: State) -> int | None:
        """The cell whose token goes home."""
        city = self._city(state)
        if city[self.cell].token:
            return self.cell
        if not _must_displace(state, city, self.cell):
            return None
        beaten = [index for index, token in _lowest(city).items() if token.value < self._value()]
        if not beaten or self.displace in beaten:
            return self.displace if beaten else None
        if len(beaten) > 1 or self.displace is not None:
            raise refusal("choose", "The city is full. Choose which of its lowest tokens goes home.")
        return beaten[0]

    def _goes_home(self, state: State, cell: int) -> str:
        token, number = self._city(state)[cell].token, state.need("cells")[cell]
        if not token:
            return ""
        owner = state.players[token.owner].name
        return msg("{name} takes back token {value} from cell {n}.", name=owner, value=token.value, n=number)


class Market(Action[Sale], name="market"):
    title, cell, part, priced = msg("Local market"), 4, Sale, False
    questions = (msg("Where does the token go?"), msg("Which token, for which goods?"))
