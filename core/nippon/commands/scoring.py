"""The counting marker's button, and the three regional scorings."""

from collections.abc import Sequence

from pydantic import Field

from core.dialect import BaseState, Command, Journal, Strict, listed, msg, objection, refusal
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


class Score(Command[State], name="score"):
    """Holds the next scoring, whether or not the marker calls for it."""

    regions: dict[c.RegionName, TypedRegion] = {}
    """Typed in from the board. All four are needed if the map is not tracked."""

    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        if state.play_has_ended:
            raise refusal("ended.scorings", "All three scorings have been held.")
        if missing := [name for name in c.REGIONS if name not in state.regions and name not in self.regions]:
            text = msg("Type in the influence in the {names:and}.", names=map(c.region_name, missing))
            raise refusal("malformed.region_missing", text)
        table = vp_table(state, len(state.scorings) + 1)
        scores = score_map(state, table) | {name: typed.score(state, table) for name, typed in self.regions.items()}
        scoring, due = clock.next_scoring(state), clock.scoring_due(state)
        gains = []
        for seat, player in enumerate(state.players):
            earned = [scores[name].vp(seat) for name in c.REGIONS]
            player.vp += sum(earned)
            gains.append(msg("{name} {earned:plus} = {vp} VP", name=player.name, earned=earned, vp=sum(earned)))
        state.scorings.append(scores)
        state.scored_at = state.turns_played
        call = listed(msg("{name} has {vp}", name=player.name, vp=player.vp) for player in state.players)
        said = msg("The {scoring}: {gains:semicolon}.", scoring=scoring, gains=gains)
        if not due:
            said = msg("The {scoring}, started by hand: {gains:semicolon}.", scoring=scoring, gains=gains)
        journal.record(self.name, said, call=call)


class MoveMarker(Command[State], name="marker"):
    def run(self, journal: Journal[State]) -> None:
        state = journal.state
        if state.turns_left is not None or state.play_has_ended:
            raise refusal("last_turns", "Once the last turns have begun, refills no longer move the marker.")
        if state.labour:
            journal.enforce(objection("automatic", "The marker moves by itself when the rows run out."))
        clock.move_marker(journal)
