"""The page of a tracked game: one panel with the question of the moment, beside the players and the map."""

from typing import Any

from core.errors import MissingValue, RuleError
from core.game import Position
from core.nippon import clock, ending, offers, scoring
from core.nippon import components as c
from core.nippon.actions import ACTIONS
from core.nippon.actions.base import Turn
from core.nippon.actions.export import contract_name
from core.nippon.consolidation import Trade, budget, reward_limit
from core.nippon.corrections import LONGEST_NOTE
from core.nippon.dials import dials
from core.nippon.layout import layout
from core.nippon.places import CITY_NAMES, PLACES, place_name
from core.nippon.printed import FIELDS_BY_KEY
from core.nippon.state import Game
from server.companion import Query
from server.games.nippon import overview
from server.games.nippon.composer import compose
from server.games.nippon.selection import chosen

Panel = dict[str, Any]


def view(position: Position[Game], query: Query) -> dict[str, Any]:
    game = position.state
    seats = range(len(game.players))
    me = chosen(query, "me", seats)
    moment = f"{game.turns_played}.{len(game.scorings)}"
    if query.get("at", moment) != moment:
        query = {}  # Opened for a turn or a scoring that another screen has since played.
    problem = ""
    try:
        panel = _panel(game, query, me)
    except MissingValue as missing:
        fields = [FIELDS_BY_KEY[key] for key in missing.keys]
        panel = {"panel": "ask", "fields": fields, "suggestions": {each.key: each.suggestion for each in fields}}
    except RuleError as fault:
        panel, problem = _menu(game), str(fault)
    return {
        "c": c,
        "me": me,
        "moment": moment,
        "problem": problem,
        "actions": ACTIONS,
        "cards": [overview.player_card(game, seat) for seat in sorted(seats, key=lambda seat: seat != me)],
        "forecast": overview.forecast(game),
        "marker_cell": clock.marker_cell(game),
        "berths": layout(game, len(seats)).berths,
        "city_names": CITY_NAMES,
        "contract": lambda number: contract_name(game, number),
        "trades": _trades(game, me),
        **panel,
    }


def _panel(game: Game, query: Query, me: int | None) -> Panel:
    opened, who = query.get("open"), chosen(query, "who", range(len(game.players)))
    if opened == "adjust":
        return _adjust(game, who)
    if opened in ACTIONS:
        return {"panel": "action", **compose(game, query, ACTIONS[opened], game.seat(who), extra=who is not None)}
    if game.play_has_ended:
        return _tally(game, who, me)
    if opened == "vp_table":
        scoring.vp_table(game, len(game.scorings) + 1)
        opened = None
    if opened == "score" or (clock.scoring_due(game) and not opened):
        return _score(game)
    if me not in (None, game.turn) and not opened:
        return {"panel": "waiting"}
    if opened == "consolidate" or (len(game.players[game.turn].workers) >= c.MOST_WORKERS and not opened):
        return _consolidate(game, query)
    return _menu(game)


def _menu(game: Game) -> Panel:
    reasons = {}
    for name, action in ACTIONS.items():
        turn = Turn(game, game.turn, action)
        reasons[name] = next((each.text for each in turn.opening_objections()), "") or offers.why_not_action(turn)
        if not reasons[name] and not offers.workers_on_offer(game, action.cell):
            reasons[name] = "This action cell has no worker."
    return {"panel": "menu", "reasons": reasons, "wages": overview.wages_now(game, game.players[game.turn])}


def _trades(game: Game, me: int | None) -> list[tuple[int, list[c.Track]]]:
    """Who can trade schemes now, and on which tracks."""

    def possible(seat: int, track: c.Track) -> bool:
        try:
            return not any(Trade(player=seat, track=track).objections(game))
        except MissingValue:
            return True

    seats = [
        seat for seat, each in enumerate(game.players) if each.schemes >= c.SCHEMES_PER_STEP and me in (None, seat)
    ]
    return [(seat, tracks) for seat in seats if (tracks := [each for each in c.TRACKS if possible(seat, each)])]


def _consolidate(game: Game, query: Query) -> Panel:
    player = game.players[game.turn]
    limit = reward_limit(game, len(player.workers))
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
        "budget": budget(game, player, bonus if reward else None),
        "budgets": {each: budget(game, player, each) for each in c.BONUSES},
        "achievements": list(enumerate(zip(ending.achievement_names(game), player.multipliers, strict=True), 1)),
    }


def _score(game: Game) -> Panel:
    table = scoring.vp_table(game, len(game.scorings) + 1)
    return {"panel": "score", "table": table, "title": clock.next_scoring(game), "due": clock.scoring_due(game)}


def _tally(game: Game, who: int | None, me: int | None) -> Panel:
    if who is None:
        waiting = [seat for seat, player in enumerate(game.players) if not player.final]
        if not waiting:
            return {"panel": "over"}
        who = me if me is not None and me in waiting else waiting[0]
    player = game.players[who]
    counts = [each.count for each in player.final.achievements] if player.final else ending.computed_counts(game, who)
    rows = zip(ending.achievement_names(game), counts, ending.multipliers(game, player.multipliers), strict=True)
    return {"panel": "tally", "who": who, "rows": list(rows), "budget": ending.last_wages(game, player)}


def _adjust(game: Game, who: int | None) -> Panel:
    filled = [
        (place, place_name(game, *place))
        for place in PLACES.values()
        if game.regions and game.regions[place[0]].cities[place[1]][place[2]].token
    ]
    return {"panel": "adjust", "who": who, "groups": dials(game, who), "filled": filled, "longest_note": LONGEST_NOTE}
