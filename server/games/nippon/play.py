"""The page of a tracked game: one panel with the question of the moment, beside the players and the map."""

import json
from collections.abc import Mapping
from functools import partial
from typing import Any

from core.errors import MissingValue, RuleError
from core.game import Position
from core.messages import msg, msg_as
from core.nippon import clock, offers
from core.nippon import components as c
from core.nippon.adjustable import amounts
from core.nippon.board_size import board_size
from core.nippon.commands import ending, scoring
from core.nippon.commands.actions import ACTIONS
from core.nippon.commands.actions.base import Turn
from core.nippon.commands.actions.export import contract_name
from core.nippon.commands.consolidation import Trade, budget, reward_limit
from core.nippon.commands.corrections import LONGEST_NOTE
from core.nippon.edition import FIELDS_BY_KEY, achievement_names
from core.nippon.places import CITY_NAMES, place_name
from core.nippon.state import State
from server.companion import Query, chosen
from server.games.nippon import overview
from server.games.nippon.composer import compose

Panel = dict[str, Any]
_PHONE_PAGES = {"play": msg_as("tab", "Play"), "players": msg("Players"), "map": msg("Map"), "log": msg("Log")}
"""A phone shows one of these at a time. A wider screen shows them all."""


def view(position: Position[State], query: Query) -> dict[str, Any]:
    state = position.state
    seats = range(len(state.players))
    me = chosen(query, "me", seats)
    moment = f"{state.turns_played}.{len(state.scorings)}"
    pages = {key: title for key, title in _PHONE_PAGES.items() if key != "map" or state.regions}
    shown = chosen(query, "show", pages) or "play"
    if query.get("at", moment) != moment:
        query = {}  # Opened for a turn or a scoring that another screen has since played.
    problem = ""
    try:
        panel = _panel(state, query, me)
    except RuleError as fault:
        panel, problem = _panel(state, {"open": "menu"}, me), fault.message
    return {
        "c": c,
        "me": me,
        "phone_pages": pages,
        "phone_page": shown,
        "moment": moment,
        "problem": problem,
        "actions": ACTIONS,
        "cards": [overview.player_card(state, seat) for seat in sorted(seats, key=lambda seat: seat != me)],
        "forecast": overview.forecast(state),
        "marker_cell": clock.marker_cell(state),
        "berths": board_size(state, len(seats)).berths,
        "city_names": CITY_NAMES,
        "place_name": partial(place_name, state),
        "contract": partial(contract_name, state),
        "trades": _trades(state, me),
        **panel,
    }


def query_for(command: Mapping[str, Any]) -> dict[str, Any]:
    """The query of the panel that gives such a command. Empty if it is chosen on the page as that opens."""
    kind, who = command.get("type"), command.get("player")
    if kind in ("adjust", "note", "give_turn"):
        return {"open": "adjust", "who": None if kind == "give_turn" else who}
    if kind == "tally":
        return {"who": who}
    if kind in ACTIONS:
        return {
            "open": kind,
            "who": (who or 0) if command.get("extra") else None,
            "parts": json.dumps(command["parts"]),
        }
    if kind == "consolidate":
        reward = command.get("reward") or {}
        return {
            "open": kind,
            "times": reward.get("multiplier"),
            "bonus": reward.get("bonus", "plain" if reward else None),
        }
    return {"open": "score"} if kind == "score" else {}


def _panel(state: State, query: Query, me: int | None) -> Panel:
    try:
        return _opened_panel(state, query, me)
    except MissingValue as missing:
        fields = [FIELDS_BY_KEY[key] for key in missing.keys]
        return {"panel": "ask", "fields": fields, "suggestions": {each.key: each.suggestion for each in fields}}


def _opened_panel(state: State, query: Query, me: int | None) -> Panel:
    opened, who = query.get("open"), chosen(query, "who", range(len(state.players)))
    if opened == "adjust":
        return {"panel": "adjust", "who": who, "groups": amounts(state, who), "longest_note": LONGEST_NOTE}
    if opened == "reference":
        return {"panel": "reference"}
    if opened in ACTIONS and state.mode == "turns":
        return {"panel": "action", **compose(state, query, ACTIONS[opened], state.seat(who), extra=who is not None)}
    if state.play_has_ended:
        return _tally(state, who, me)
    if opened == "vp_table":
        scoring.vp_table(state, len(state.scorings) + 1)
        opened = None
    if opened == "score" or (clock.scoring_due(state) and not opened):
        return _score(state)
    if state.mode == "scorings":
        return {"panel": "between"}
    if me not in (None, state.turn) and not opened:
        return {"panel": "waiting"}
    if opened == "consolidate" or (len(state.players[state.turn].workers) >= c.MOST_WORKERS and not opened):
        return _consolidate(state, query)
    return _menu(state)


def _menu(state: State) -> Panel:
    reasons = {}
    for name, action in ACTIONS.items():
        turn = Turn(state, state.turn, action)
        reasons[name] = next((each.message for each in turn.opening_objections()), "") or offers.why_not_action(turn)
        if not reasons[name] and not offers.workers_on_offer(state, action.cell):
            reasons[name] = msg("This action cell has no worker.")
    return {"panel": "menu", "reasons": reasons, "wages": overview.wages_now(state, state.players[state.turn])}


def _trades(state: State, me: int | None) -> list[tuple[int, list[c.Track]]]:
    """Who can trade schemes now, and on which tracks."""

    def possible(seat: int, track: c.Track) -> bool:
        try:
            return not any(Trade(player=seat, track=track).objections(state))
        except MissingValue:
            return True

    seats = [
        seat for seat, each in enumerate(state.players) if each.schemes >= c.SCHEMES_PER_STEP and me in (None, seat)
    ]
    return [(seat, tracks) for seat in seats if (tracks := [each for each in c.TRACKS if possible(seat, each)])]


def _consolidate(state: State, query: Query) -> Panel:
    player = state.players[state.turn]
    limit = reward_limit(state, len(player.workers))
    times = chosen(query, "times", range(c.LOWEST_MULTIPLIER, c.HIGHEST_MULTIPLIER + 1)) or limit
    bonus = chosen(query, "bonus", c.BONUSES)
    reward = None
    if bonus and times:
        reward = {"multiplier": times, "bonus": bonus}
    elif query.get("bonus") == "plain":
        reward = {"multiplier": c.LOWEST_MULTIPLIER}
    return {
        "panel": "consolidate",
        "limit": limit,
        "times": times,
        "reward": reward,
        "budget": budget(state, player, bonus if reward else None),
        "budgets": {each: budget(state, player, each) for each in c.BONUSES},
        "achievements": list(enumerate(zip(achievement_names(state), player.multipliers, strict=True), 1)),
    }


def _score(state: State) -> Panel:
    table = scoring.vp_table(state, len(state.scorings) + 1)
    return {
        "panel": "score",
        "table": table,
        "title": clock.next_scoring(state),
        "due": clock.scoring_due(state),
        "is_last": len(state.scorings) == c.SCORINGS - 1,
        "last_tapped": {
            name: scoring.TappedRegion.of(region).model_dump() for name, region in state.tapped_regions.items()
        },
    }


def _tally(state: State, who: int | None, me: int | None) -> Panel:
    if who is None:
        waiting = [seat for seat, player in enumerate(state.players) if not player.final]
        if not waiting:
            return {"panel": "over"}
        who = me if me is not None and me in waiting else waiting[0]
    player = state.players[who]
    counts = [each.count for each in player.final.achievements] if player.final else ending.computed_counts(state, who)
    rows = zip(achievement_names(state), counts, ending.multipliers(state, player.multipliers), strict=True)
    return {
        "panel": "tally",
        "who": who,
        "rows": list(rows),
        "budget": ending.last_wages(state, player),
        "empty_multiplier": state.known("empty_multiplier"),
    }
