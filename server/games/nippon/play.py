"""The page of a tracked game: one panel with the question of the moment, beside the players and the map."""

from typing import Any

from core.errors import MissingValue, RuleError
from core.game import Position
from core.messages import msg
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
from core.nippon.edition import FIELDS_BY_KEY
from core.nippon.places import CITY_NAMES, PLACES, place_name
from core.nippon.state import State
from server.companion import Query, chosen
from server.games.nippon import overview
from server.games.nippon.composer import compose

Panel = dict[str, Any]


def view(position: Position[State], query: Query) -> dict[str, Any]:
    state = position.state
    seats = range(len(state.players))
    me = chosen(query, "me", seats)
    moment = f"{state.turns_played}.{len(state.scorings)}"
    if query.get("at", moment) != moment:
        query = {}  # Opened for a turn or a scoring that another screen has since played.
    problem = ""
    try:
        panel = _panel(state, query, me)
    except MissingValue as missing:
        fields = [FIELDS_BY_KEY[key] for key in missing.keys]
        panel = {"panel": "ask", "fields": fields, "suggestions": {each.key: each.suggestion for each in fields}}
    except RuleError as fault:
        panel, problem = _menu(state), fault.message
    return {
        "c": c,
        "me": me,
        "moment": moment,
        "problem": problem,
        "actions": ACTIONS,
        "cards": [overview.player_card(state, seat) for seat in sorted(seats, key=lambda seat: seat != me)],
        "forecast": overview.forecast(state),
        "marker_cell": clock.marker_cell(state),
        "berths": board_size(state, len(seats)).berths,
        "city_names": CITY_NAMES,
        "contract": lambda number: contract_name(state, number),
        "trades": _trades(state, me),
        **panel,
    }


def _panel(state: State, query: Query, me: int | None) -> Panel:
    opened, who = query.get("open"), chosen(query, "who", range(len(state.players)))
    if opened == "adjust":
        return _adjust(state, who)
    if opened in ACTIONS:
        return {"panel": "action", **compose(state, query, ACTIONS[opened], state.seat(who), extra=who is not None)}
    if state.play_has_ended:
        return _tally(state, who, me)
    if opened == "vp_table":
        scoring.vp_table(state, len(state.scorings) + 1)
        opened = None
    if opened == "score" or (clock.scoring_due(state) and not opened):
        return _score(state)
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
        "achievements": list(enumerate(zip(ending.achievement_names(state), player.multipliers, strict=True), 1)),
    }


def _score(state: State) -> Panel:
    table = scoring.vp_table(state, len(state.scorings) + 1)
    return {"panel": "score", "table": table, "title": clock.next_scoring(state), "due": clock.scoring_due(state)}


def _tally(state: State, who: int | None, me: int | None) -> Panel:
    if who is None:
        waiting = [seat for seat, player in enumerate(state.players) if not player.final]
        if not waiting:
            return {"panel": "over"}
        who = me if me is not None and me in waiting else waiting[0]
    player = state.players[who]
    counts = [each.count for each in player.final.achievements] if player.final else ending.computed_counts(state, who)
    rows = zip(ending.achievement_names(state), counts, ending.multipliers(state, player.multipliers), strict=True)
    return {"panel": "tally", "who": who, "rows": list(rows), "budget": ending.last_wages(state, player)}


def _adjust(state: State, who: int | None) -> Panel:
    filled = [
        (place, place_name(state, *place))
        for place in PLACES.values()
        if state.regions and state.regions[place[0]].cities[place[1]][place[2]].token
    ]
    return {
        "panel": "adjust",
        "who": who,
        "groups": amounts(state, who),
        "filled": filled,
        "longest_note": LONGEST_NOTE,
    }
