"""The pages that every game has: its set-up, its play, its log and its replay."""

import threading
from collections.abc import Callable, Hashable
from itertools import islice
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from core.errors import RuleError
from core.game import Position
from server.errors import NotFound
from server.games import COMPANIONS
from server.play.timeline import Timeline
from server.services import Services
from server.web.charts import score_chart
from server.web.guard import is_host
from server.web.pages import page, render
from server.web.requests import App, whole_number

_LOG_LINES_IN_PLAY = 8

router = APIRouter()


class PageCache:
    """After a change, every open screen asks for the same page at once. It is rendered for the first."""

    def __init__(self) -> None:
        self._pages: dict[Hashable, str] = {}
        self._version = -1
        self._lock = threading.Lock()

    def get(self, version: int, key: Hashable, build: Callable[[], str]) -> str:
        with self._lock:
            if version != self._version or len(self._pages) > 32:
                self._pages, self._version = {}, version
            if key not in self._pages:
                self._pages[key] = build()
            return self._pages[key]


@router.get("/games/{game}")
def play(request: Request, app: App, game: str) -> HTMLResponse:
    def build() -> str:
        timeline = app.games.timeline(game)
        return _render_game(request, app, game, timeline, replay=None)

    cache: PageCache = request.app.state.page_cache
    return HTMLResponse(cache.get(app.changes.version, (game, request.url.query, is_host(request)), build))


@router.get("/")
def home(request: Request, app: App) -> HTMLResponse:
    return page(request, "home.html", unfinished=app.games.rows.newest(4, unfinished=True))


@router.get("/new/{kind}")
def new_game(request: Request, app: App, kind: str) -> HTMLResponse:
    rules = app.games.rules(kind)
    edition = app.editions.get(rules)
    variables = {"kind": kind, "rules": rules, "edition": edition, "names": app.games.rows.recent_names()}
    variables["table"] = app.table_snapshot()
    variables |= COMPANIONS[kind].new_view(request.query_params, edition)
    return page(request, f"{kind}/new.html", **variables)


@router.get("/tools/{kind}/{slug}")
def tool(request: Request, app: App, kind: str, slug: str) -> HTMLResponse:
    rules = app.games.rules(kind)
    found = next((each for each in COMPANIONS[kind].tools if each.slug == slug), None)
    if not found:
        raise NotFound(f"{rules.title} has no such page. Start from Home.")
    edition = app.editions.get(rules)
    variables = {"kind": kind, "rules": rules, "edition": edition, "tool": found, "problem": ""}
    try:
        variables |= found.context(request.query_params, edition)
    except RuleError as fault:
        variables |= {**found.context({}, edition), "problem": str(fault)}
    return page(request, f"{kind}/{slug}.html", **variables)


@router.get("/games/{game}/log")
def log(request: Request, app: App, game: str) -> HTMLResponse:
    timeline = app.games.timeline(game)
    moments, position = timeline.moments(), timeline.position
    chart = score_chart(position.summary.standings, [moment.step.scores for moment in moments])
    return page(request, "log.html", game=game, position=position, moments=moments, chart=chart)


@router.get("/games/{game}/replay")
def replay(request: Request, app: App, game: str) -> HTMLResponse:
    timeline = app.games.timeline(game)
    moments = timeline.moments()
    moment = moments[whole_number(request, "replay", 1, 1, len(moments)) - 1]
    then = Timeline(Position(timeline.position.rules, moment.document), moment, (), 0, moment.step)
    return HTMLResponse(_render_game(request, app, game, then, replay={"at": moment.number, "of": len(moments)}))


def _render_game(request: Request, app: Services, game: str, timeline: Timeline, replay: Any) -> str:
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
        "last_events": timeline.now.step.events,
        "log": list(islice(timeline.log(), _LOG_LINES_IN_PLAY)),
        "replay": replay,
        "table": app.table_snapshot(),
        "kept_picture": app.kept_picture(game, position),
    }
    variables |= COMPANIONS[kind].view(position, request.query_params)
    return render(request, f"{kind}/play.html", **variables)
