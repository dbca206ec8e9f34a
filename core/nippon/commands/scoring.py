"""The counting marker's button, and the three regional scorings."""

from collections.abc import Iterator, Sequence
from typing import Self

from pydantic import Field

from core.dialect import BaseState, Command, Journal, RuleError, Strict, msg, objection, refusal, sentences
from core.nippon import clock
from core.nippon import components as c
from core.nippon.arithmetic import Presence, RegionScore, score_region
from core.nippon.edition import vp_keys
from core.nippon.state import Cell, PlacedVehicle, Region, State, Token

_CELLS = c.CITIES_PER_REGION * c.CELLS_PER_CITY


def vp_table(printed: BaseState, scoring: int) -> list[int]:
    return printed.need_all(vp_keys(scoring))


def score_map(state: State, table: Sequence[int]) -> dict[c.RegionName, RegionScore]:
    return {name: _score_tracked(state, region, table) for name, region in state.regions.items()}


def _score_tracked(state: State, region: Region, table: Sequence[int]) -> RegionScore:
    def values(seat: int, vehicle: c.Vehicle) -> list[int]:
        return [state.piece_value(each) for each in region.pieces if (each.owner, each.vehicle) == (seat, vehicle)]

    players = [
        Presence(player.name, region.tokens(seat), values(seat, "train"), values(seat, "ship"))
        for seat, player in enumerate(state.players)
    ]
    numbers = state.need("cells")
    foreign = sum(numbers[index] for city in region.cities for index, cell in enumerate(city) if not cell.token)
    return score_region(state, players, foreign, table)


class TypedSide(Strict):
    influence: int = Field(default=0, ge=0, le=99)
    """Tokens and trains together, and 0 for a player with no token there."""
    ships: int = Field(default=0, ge=0, le=c.VEHICLES_EACH)


class TypedRegion(Strict):
    foreign: int = Field(ge=0, le=99)
    players: list[TypedSide] = Field(max_length=c.MOST_PLAYERS)

    def score(self, state: State, table: Sequence[int]) -> RegionScore:
        if len(self.players) != len(state.players):
            text = msg("Give the influence of all {n} players in each region.", n=len(state.players))
            raise refusal("malformed.influence_missing", text)
        if self.foreign > (most := c.CITIES_PER_REGION * sum(state.need("cells"))):
            text = msg(
                "A region's cells add up to {most}, so the foreign companies cannot have {n}.",
                most=most,
                n=self.foreign,
            )
            raise refusal("malformed.foreign_influence", text)
        players = [
            Presence(
                each.name, [side.influence] if side.influence else [], [], [each.vehicle_values["ship"]] * side.ships
            )
            for each, side in zip(state.players, self.players, strict=True)
        ]
        return score_region(state, players, self.foreign, table)


class TappedToken(Strict):
    player: c.Seat
    value: int = Field(ge=1, le=c.HIGHEST_TOKEN)


class TappedVehicle(Strict):
    player: c.Seat
    vehicle: c.Vehicle


class TappedRegion(Strict):
    """A region as it lies on the board. None is an empty cell."""

    cells: list[TappedToken | None] = Field(min_length=_CELLS, max_length=_CELLS)
    """The first city's, and then the second's."""
    vehicles: list[TappedVehicle | None] = Field(default=[], max_length=16)

    @classmethod
    def of(cls, region: Region) -> Self:
        tokens = (cell.token for city in region.cities for cell in city)
        cells = [TappedToken(player=each.owner, value=each.value) if each else None for each in tokens]
        return cls(
            cells=cells, vehicles=[TappedVehicle(player=each.owner, vehicle=each.vehicle) for each in region.pieces]
        )

    def region(self, state: State) -> Region:
        cells = [
            Cell(token=Token(owner=state.seat(each.player), value=each.value) if each else None) for each in self.cells
        ]
        pieces = [PlacedVehicle(owner=state.seat(each.player), vehicle=each.vehicle) for each in self.vehicles if each]
        return Region(cities=[cells[: c.CELLS_PER_CITY], cells[c.CELLS_PER_CITY :]], pieces=pieces)


class VpReading(Strict):
    """Where a player's marker stands on the board's VP track."""

    vp: int = Field(ge=0, le=999)
    was: int | None = Field(default=None, ge=0, le=9999)
    """The VP that the app showed. Only the difference is then added. After a mend, `vp` alone counts."""


class Score(Command[State], name="score"):
    """Holds the next scoring, whether or not the marker calls for it."""

    regions: dict[c.RegionName, TypedRegion] = {}
    """Added up by the players. If the map is not tracked, each region is needed here or in `tapped`."""
    tapped: dict[c.RegionName, TappedRegion] = {}
    vp_before: list[VpReading] = Field(default=[], max_length=c.MOST_PLAYERS)
    """By seat. It brings in the VP that were won or lost in turns that nobody entered."""

    def carried(self, then: State, now: State) -> Self:
        """What was read off the board's VP track is true, whatever the app had counted by then."""
        readings = [
            VpReading(vp=each.vp if each.was is None else max(0, player.vp + each.vp - each.was))
            for player, each in zip(then.players, self.vp_before, strict=False)
        ]
        return self.model_copy(update={"vp_before": readings})

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        if state.play_has_ended:
            raise refusal("ended.scorings", "All three scorings have been held.")
        if missing := [name for name in c.REGIONS if name not in {*state.regions, *self.regions, *self.tapped}]:
            text = msg("Type in the influence in the {names:and}.", names=map(c.region_name, missing))
            raise refusal("malformed.region_missing", text)
        table = vp_table(state, len(state.scorings) + 1)
        scores = score_map(state, table) | {name: typed.score(state, table) for name, typed in self.regions.items()}
        state.tapped_regions = {name: each.region(state) for name, each in self.tapped.items()}
        scores |= {name: _score_tracked(state, region, table) for name, region in state.tapped_regions.items()}
        journal.enforce(self._ship_objections(state))
        self._read_vp_track(journal)
        said = [self._opening(state)]
        for seat, player in enumerate(state.players):
            earned = [scores[name].vp(seat) for name in c.REGIONS]
            player.vp += sum(earned)
            values = {"name": player.name, "earned": earned, "vp": sum(earned), "total": player.vp}
            said.append(msg("{name} scores {earned:plus} = {vp} VP, and moves to {total}.", **values))
        state.scorings.append(scores)
        state.scored_at = state.turns_played
        call = sentences(*(msg("{name} has {vp}.", name=player.name, vp=player.vp) for player in state.players))
        journal.record(self.type_name, sentences(*said), call=call)

    def _ship_objections(self, state: State) -> Iterator[RuleError]:
        for seat, player in enumerate(state.players):
            typed = sum(region.players[seat].ships for region in self.regions.values())
            pieces = (piece for region in state.tapped_regions.values() for piece in region.pieces)
            typed += sum((piece.owner, piece.vehicle) == (seat, "ship") for piece in pieces)
            values = {"name": player.name, "ships": c.vehicle_count(typed, "ship")}
            if state.mode == "turns" and typed > player.built("ship"):
                text = msg("You typed {ships} for {name}, who has built {n}.", n=player.built("ship"), **values)
                yield objection("ships.not_built", text)
            elif typed > c.VEHICLES_EACH:
                yield objection("ships.too_many", "You typed {ships} for {name}, but a player has only 6.", **values)

    def _read_vp_track(self, journal: Journal[State]) -> None:
        players = journal.state.players
        if self.vp_before and len(self.vp_before) != len(players):
            raise refusal("malformed.vp_missing", "Give the VP of all {n} players, or of none.", n=len(players))
        said = []
        for player, reading in zip(players, self.vp_before, strict=False):
            if player.gain("vp", reading.vp - (player.vp if reading.was is None else reading.was)):
                said.append(msg("{name} has {vp} VP before the scoring.", name=player.name, vp=player.vp))
        if said:
            journal.record("vp_read", sentences(*said))

    def _opening(self, state: State) -> str:
        scoring = clock.next_scoring(state)
        if clock.scoring_due(state) or state.mode == "scorings":
            return msg("The {scoring} is held.", scoring=scoring)
        return msg("The {scoring} is held before the marker calls for it.", scoring=scoring)


class MoveMarker(Command[State], name="marker"):
    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        state.check_turns_are_entered()
        if state.turns_left is not None or state.play_has_ended:
            raise refusal("last_turns", "Once the last turns have begun, refills no longer move the marker.")
        if state.labour:
            journal.enforce(objection("automatic", "The marker moves by itself when the rows run out."))
        clock.move_marker(journal)
