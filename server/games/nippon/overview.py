"""What is always on the page of a tracked game: the players and the map."""

from collections import Counter
from typing import Any

from core.errors import MissingValue
from core.nippon import components as c
from core.nippon import tracks
from core.nippon.commands import scoring
from core.nippon.commands.ending import achievement_names, last_wages
from core.nippon.state import Player, State


def player_card(state: State, seat: int) -> dict[str, Any]:
    player = state.players[seat]
    rewards = zip(achievement_names(state), player.multipliers, strict=True)
    return {
        "seat": seat,
        "player": player,
        "workers": [(state.worker_name(worker), number) for worker, number in Counter(player.workers).items()],
        "tracks": [(track, _track_words(state, player, track)) for track in c.TRACKS],
        "rewards": [(name, times) for name, times in rewards if times],
        "wages": wages_now(state, player),
    }


def _track_words(state: State, player: Player, track: c.Track) -> str:
    value, step = tracks.known_value(state, player, track), f"step {player.steps[track]}"
    if value is None:
        return step
    return f"{c.yen(value) if track == 'money' else value} ({step})"


def wages_now(state: State, player: Player) -> str:
    """What a consolidation would cost, before any reward."""
    wages = f"wages {c.yen(player.worker_colours * player.wage)}"
    try:
        budget = last_wages(state, player)
    except MissingValue:
        return wages
    return f"{wages}, " + (f"losing {budget.vp_lost} VP" if budget.vp_lost else f"leaving {c.yen(budget.yen)}")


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
