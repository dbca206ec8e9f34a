"""The counting marker's button, and the three regional scorings."""

from collections.abc import Iterator, Sequence

from pydantic import Field

from core.dialect import BaseState, Command, Journal, RuleError, Strict, msg, objection, refusal, sentences
from core.nippon import clock
from core.nippon import components as c
from core.nippon.arithmetic import Presence, RegionScore, score_region
from core.nippon.edition import vp_keys
from core.nippon.state import Region, State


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
        players = [
            Presence(
                each.name, [side.influence] if side.influence else [], [], [each.vehicle_values["ship"]] * side.ships
            )
            for each, side in zip(state.players, self.players, strict=True)
        ]
        return score_region(state, players, self.foreign, table)


class VpReading(Strict):
    """Where a player's marker stands on the board's VP track."""

    vp: int = Field(ge=0, le=999)
    was: int | None = Field(default=None, ge=0, le=9999)
    """The VP that the app showed. Only the difference is then added, so it still holds after an earlier mend."""


class Score(Command[State], name="score"):
    """Holds the next scoring, whether or not the marker calls for it."""

    regions: dict[c.RegionName, TypedRegion] = {}
    """Typed in from the board. All four are needed if the map is not tracked."""
    vp_before: list[VpReading] = Field(default=[], max_length=c.MOST_PLAYERS)
    """By seat. It brings in the VP that were won or lost in turns that nobody entered."""

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        if state.play_has_ended:
            raise refusal("ended.scorings", "All three scorings have been held.")
        if missing := [name for name in c.REGIONS if name not in state.regions and name not in self.regions]:
            text = msg("Type in the influence in the {names:and}.", names=map(c.region_name, missing))
            raise refusal("malformed.region_missing", text)
        table = vp_table(state, len(state.scorings) + 1)
        scores = score_map(state, table) | {name: typed.score(state, table) for name, typed in self.regions.items()}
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
