"""The counting marker's button, and the three regional scorings."""

from collections.abc import Sequence

from pydantic import Field

from core.commands import Command, Strict
from core.errors import Malformed, RuleError
from core.journal import BaseState, Journal
from core.nippon import clock
from core.nippon import components as c
from core.nippon.printed import vp_keys
from core.nippon.reckoning import Presence, RegionScore, score_region
from core.nippon.state import Game, Region
from core.words import listed


def vp_table(printed: BaseState, scoring: int) -> list[int]:
    keys = vp_keys(scoring)
    printed.need(*keys)
    return [printed.need(key) for key in keys]


def score_map(game: Game, table: Sequence[int]) -> dict[c.RegionName, RegionScore]:
    return {name: _score_tracked(game, region, table) for name, region in game.regions.items()}


def _score_tracked(game: Game, region: Region, table: Sequence[int]) -> RegionScore:
    def values(seat: int, vehicle: c.Vehicle) -> list[int]:
        return [game.piece_value(each) for each in region.pieces if (each.owner, each.vehicle) == (seat, vehicle)]

    players = [
        Presence(player.name, region.tokens(seat), values(seat, "train"), values(seat, "ship"))
        for seat, player in enumerate(game.players)
    ]
    numbers = game.need("cells")
    foreign = sum(numbers[index] for city in region.cities for index, cell in enumerate(city) if not cell.token)
    return score_region(game, players, foreign, table)


class TypedSide(Strict):
    influence: int = Field(default=0, ge=0, le=99)
    """Tokens and trains together, and 0 for a player with no token there."""
    ships: int = Field(default=0, ge=0, le=c.VEHICLES_EACH)


class TypedRegion(Strict):
    foreign: int = Field(ge=0, le=99)
    players: list[TypedSide] = Field(max_length=c.MOST_PLAYERS)

    def score(self, game: Game, table: Sequence[int]) -> RegionScore:
        if len(self.players) != len(game.players):
            raise Malformed(f"Give the influence of all {len(game.players)} players in each region.")
        players = [
            Presence(
                player.name,
                tokens=[side.influence] if side.influence else [],
                ships=[player.vehicle_values["ship"]] * side.ships,
            )
            for player, side in zip(game.players, self.players, strict=True)
        ]
        return score_region(game, players, self.foreign, table)


class Score(Command[Game]):
    """Holds the next scoring, whether or not the marker calls for it."""

    name = "score"
    regions: dict[c.RegionName, TypedRegion] = {}
    """Typed in from the board. All four are needed if the map is not tracked."""

    def run(self, journal: Journal[Game]) -> None:
        game = journal.state
        if game.play_has_ended:
            raise RuleError("All three scorings have been held.", code="ended")
        if missing := [name for name in c.REGIONS if name not in game.regions and name not in self.regions]:
            raise Malformed(f"Type in the influence in the {listed(map(c.region_name, missing))}.")
        table = vp_table(game, len(game.scorings) + 1)
        scores = score_map(game, table) | {name: typed.score(game, table) for name, typed in self.regions.items()}
        title = f"The {clock.next_scoring(game)}{'' if clock.scoring_due(game) else ', started by hand'}"
        gains = []
        for seat, player in enumerate(game.players):
            earned = [scores[name].vp(seat) for name in c.REGIONS]
            player.vp += sum(earned)
            gains.append(f"{player.name} {' + '.join(map(str, earned))} = {sum(earned)} VP")
        game.scorings.append(scores)
        game.scored_at = game.turns_played
        call = listed(f"{player.name} has {player.vp}" for player in game.players)
        journal.record(self.name, f"{title}: {'; '.join(gains)}.", call=call)


class MoveMarker(Command[Game]):
    name = "marker"

    def run(self, journal: Journal[Game]) -> None:
        game = journal.state
        if game.turns_left is not None or game.play_has_ended:
            raise RuleError("Once the last turns have begun, refills no longer move the marker.", code="last_turns")
        journal.require(not game.labour, "The marker moves by itself when the rows run out.", code="automatic")
        clock.move_marker(journal)
