"""The pages that every game has: its set-up, its play, its log and its replay."""

from functools import partial
from itertools import islice
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from core.errors import RuleError
from core.messages import msg
from server.errors import NotFound
from server.games import COMPANIONS
from server.play.timeline import Timeline
from server.players.throwing import throwing_of_player
from server.services import Services
from server.teaching import teaching_of
from server.web.charts import score_chart
from server.web.guard import is_host
from server.web.page_cache import PageCache
from server.web.pages import page, render
from server.web.requests import App, whole_number
from server.web.wording import language_of

_LOG_LINES_IN_PLAY = 8

router = APIRouter()


@router.get("/games/{game}")
async def play(request: Request, game: str) -> HTMLResponse:
    """Every screen asks for this after every tap, so it takes no thread and no dependency."""
    app: Services = request.app.state.services
    cache: PageCache = request.app.state.page_cache
    key = (game, request.scope["query_string"], is_host(request), language_of(request).code)
    return HTMLResponse(
        await cache.get(app.changes.version, key, lambda: _render_game(request, app, game, app.games.timeline(game)))
    )


@router.get("/new/{kind}")
def new_game(request: Request, app: App, kind: str) -> HTMLResponse:
    rules = app.games.rules(kind)
    edition = app.editions.get(rules)
    variables = {"kind": kind, "rules": rules, "edition": edition, "names": app.games.rows.recent_names()}
    variables["table"] = app.table_snapshot()
    variables["teaching"] = teaching_of(COMPANIONS[kind], edition)
    variables["throwing_of"] = partial(throwing_of_player, app.games.rows)
    variables |= COMPANIONS[kind].new_view(request.query_params, edition)
    return page(request, f"{kind}/new.html", **variables)


@router.get("/tools/{kind}/{slug}")
def tool(request: Request, app: App, kind: str, slug: str) -> HTMLResponse:
    rules = app.games.rules(kind)
    found = next((each for each in COMPANIONS[kind].tools if each.slug == slug), None)
    if not found:
        raise NotFound(msg("{game} has no such page. Start from Home.", game=rules.title))
    edition = app.editions.get(rules)
    variables = {"kind": kind, "rules": rules, "edition": edition, "tool": found, "problem": ""}
    try:
        variables |= found.context(request.query_params, edition)
    except RuleError as fault:
        variables |= {**found.context({}, edition), "problem": fault.message}
    return page(request, f"{kind}/{slug}.html", **variables)


@router.get("/games/{game}/log")
def log(request: Request, app: App, game: str) -> HTMLResponse:
    timeline = app.games.timeline(game)
    steps, position = timeline.played_steps(), timeline.position
    chart = score_chart(position.summary.standings, [played.step.scores for played in steps])
    return page(request, "log.html", game=game, position=position, steps=steps, chart=chart)


@router.get("/games/{game}/replay")
def replay(request: Request, app: App, game: str) -> HTMLResponse:
    timeline = app.games.timeline(game)
    steps = timeline.played_steps()
    played = steps[whole_number(request, "replay", 1, 1, len(steps)) - 1]
    place = {"at": played.number, "of": len(steps)}
    return HTMLResponse(_render_game(request, app, game, timeline.as_of(played), replay=place))


def _render_game(request: Request, app: Services, game: str, timeline: Timeline, replay: Any = None) -> str:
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
