"""The pages of past games and their players."""

from math import ceil

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from core.messages import msg
from server.errors import NotFound
from server.players.throwing import CELL, REACH, throwing_of_player
from server.web.charts import line_chart
from server.web.pages import page
from server.web.requests import App, whole_number

_GAMES_A_PAGE = 20
_PLAYERS_SHOWN = 200

router = APIRouter()


@router.get("/history")
def history(request: Request, app: App) -> HTMLResponse:
    total = app.games.rows.count()
    pages = max(1, ceil(total / _GAMES_A_PAGE))
    at = whole_number(request, "page", 1, 1, pages)
    listings = app.games.rows.newest(_GAMES_A_PAGE, (at - 1) * _GAMES_A_PAGE)
    return page(request, "history.html", listings=listings, total=total, at=at, pages=pages)


@router.get("/players")
def players(request: Request, app: App) -> HTMLResponse:
    return page(request, "players.html", players=app.games.rows.players(_PLAYERS_SHOWN))


@router.get("/player")
def player(request: Request, app: App, name: str = "") -> HTMLResponse:
    rows = app.games.rows
    if not (records := rows.record_by_kind(name)):
        raise NotFound(msg("Nobody of that name has played. Look in Players."))
    throwing = throwing_of_player(rows, name)
    trend = line_chart([("Each game, oldest first", throwing.rates)], high=100)
    return page(
        request, "player.html", name=name, records=records, throwing=throwing, trend=trend, reach=REACH, cell=CELL
    )
