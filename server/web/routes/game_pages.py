"""The pages that every game has: its set-up, its play and its tools."""

from dataclasses import dataclass

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from core.errors import RuleError
from core.messages import msg
from server.bg_stats import bg_stats_link
from server.errors import NotFound
from server.games import COMPANIONS
from server.services import Services
from server.show.ending import ending_of
from server.storage.records import Records
from server.web.game_page import render_play, render_setup
from server.web.guard import is_host
from server.web.page_cache import PageCache
from server.web.pages import page
from server.web.requests import App
from server.web.wording import language_of

router = APIRouter()


@dataclass(frozen=True)
class AfterGame:
    rematch: str | None
    """The one that is being played, to which this game's screens go."""
    bg_stats: str
    newer_values: list[str]
    """What would change if the game were scored with today's printed values."""


@router.get("/games/{game}")
async def play(request: Request, game: str) -> HTMLResponse:
    """Every screen asks for this after every tap, so it takes no thread and no dependency."""
    app: Services = request.app.state.services
    cache: PageCache = request.app.state.page_cache
    key = (game, request.scope["query_string"], is_host(request), language_of(request).code)
    return HTMLResponse(await cache.get(app.changes.version, key, lambda: _render_now(request, app, game)))


@router.get("/new/{kind}")
def new_game(request: Request, app: App, kind: str) -> HTMLResponse:
    return HTMLResponse(render_setup(request, app, kind))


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


def _render_now(request: Request, app: Services, game: str) -> str:
    games, timeline = app.games, app.games.timeline(game)
    if not timeline.position.summary.over:
        return render_play(request, app, game, timeline)
    companion = COMPANIONS[timeline.position.rules.kind]
    link = bg_stats_link(games.rows, game, timeline, companion)
    ending = ending_of(timeline, companion.scoreboard, Records(app.database).pictured_rounds(game))
    after_game = AfterGame(games.rows.rematch_of(game), link, games.newer_values(game))
    return render_play(request, app, game, timeline, after_game=after_game, ending=ending)
