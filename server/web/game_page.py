"""Renders a game's own pages: for play, for a replay, and for entering a past step again."""

from dataclasses import replace
from functools import partial
from itertools import islice
from typing import Any

from fastapi import Request

from server.games import COMPANIONS
from server.play.timeline import Timeline
from server.players.throwing import throwing_of_player
from server.services import Services
from server.table.snapshot import TableSnapshot
from server.teaching import teaching_of
from server.web.pages import render

_LOG_LINES_IN_PLAY = 8


def render_setup(request: Request, app: Services, kind: str, **own: Any) -> str:
    rules = app.games.rules(kind)
    edition = app.editions.get(rules)
    variables = {
        "kind": kind,
        "rules": rules,
        "edition": edition,
        "last_setup": None if "amending" in own else app.games.last_setup(kind),
        "names": app.games.rows.recent_names(),
        "table": app.table_snapshot(),
        "teaching": teaching_of(COMPANIONS[kind], edition),
        "throwing_of": partial(throwing_of_player, app.games.rows),
    }
    variables |= {**own, **COMPANIONS[kind].new_view(request.query_params, edition)}
    return render(request, f"{kind}/new.html", **variables)


def render_play(request: Request, app: Services, game: str, timeline: Timeline, **own: Any) -> str:
    position = timeline.position
    kind = position.rules.kind
    variables = {
        "game": game,
        "kind": kind,
        "rules": position.rules,
        "state": position.state,
        "prompt": position.prompt,
        "summary": position.summary,
        "timeline": timeline,
        "last_events": timeline.last_events,
        "log": list(islice(timeline.log(), _LOG_LINES_IN_PLAY)),
        "replay": None,
        "amending": None,
        "after_game": None,
        "table": app.table_snapshot(),
        "kept_picture": app.kept_picture(game, position),
        "has_unread_photo": app.photo_rounds.unread(game) is not None,
    }
    variables |= {**own, **COMPANIONS[kind].view(position, request.query_params)}
    return render(request, f"{kind}/play.html", **variables)


def table_out_of_reach(app: Services) -> TableSnapshot:
    """For a page about the past, which must neither show the live box nor photograph it."""
    return replace(app.table_snapshot(), holder=None, camera=None, scale=None, profile=None, problems=(), demo=None)
