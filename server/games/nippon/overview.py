"""The players and the map, as the page of a game and the big screen sum them up."""

from collections import Counter
from typing import Any

from core.errors import MissingValue
from core.game import Position
from core.messages import msg
from core.nippon import components as c
from core.nippon import tracks
from core.nippon.commands import scoring
from core.nippon.commands.ending import last_wages
from core.nippon.edition import achievement_names
from core.nippon.state import Player, State
from server.show.scoreboard import Lane, Scoreboard


def player_card(state: State, seat: int) -> dict[str, Any]:
    player = state.players[seat]
    rewards = zip(achievement_names(state), player.multipliers, strict=True)
    return {
        "seat": seat,
        "player": player,
        "workers": Counter(player.workers).items(),
        "tracks": [(c.NAMES[track], _track_words(state, player, track)) for track in c.TRACKS],
        "rewards": [(name, times) for name, times in rewards if times],
        "wages": wages_now(state, player),
    }


def _track_words(state: State, player: Player, track: c.Track) -> str:
    value, step = tracks.known_value(state, player, track), player.steps[track]
    if value is None:
        return msg("step {n}", n=step)
    return msg("{value} (step {n})", value=c.yen(value) if track == "money" else value, n=step)


def wages_now(state: State, player: Player) -> str:
    """What a consolidation would leave, before any reward."""
    wages = c.yen(player.worker_colours * player.wage)
    try:
        budget = last_wages(state, player)
    except MissingValue:
        return msg("{wages} in wages", wages=wages)
    sums = {"income": c.yen(budget.income), "wages": wages}
    if budget.vp_lost:
        return msg("{income} income cannot pay {wages} wages: {vp} VP lost", vp=budget.vp_lost, **sums)
    return msg("{income} income − {wages} wages = {left}", left=c.yen(budget.yen), **sums)


def scoreboard(position: Position[State]) -> Scoreboard:
    state = position.state

    def lane(player: Player) -> Lane:
        if player.final:
            achieved = sum(each.vp for each in player.final.achievements)
            return Lane(honour=msg("{n} VP from achievements", n=achieved) if achieved else "")
        if state.mode == "scorings":
            return Lane()
        means = [c.yen(player.yen), c.coal_count(player.coal), c.worker_count(len(player.workers))]
        return Lane(note=msg("{items:comma}", items=means))

    return Scoreboard(lanes=tuple(map(lane, state.players)))


def forecast(state: State) -> dict[str, Any] | None:
    """The map as if it were scored now. Until the VP table is entered, it gives the places alone."""
    if not state.regions or state.play_has_ended:
        return None
    try:
        table = scoring.vp_table(state, len(state.scorings) + 1)
    except MissingValue:
        table = []
    scores = scoring.score_map(state, table)
    totals = [sum(score.vp(seat) for score in scores.values()) for seat in range(len(state.players))]
    return {"table": table, "scores": scores, "totals": totals}
