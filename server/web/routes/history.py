"""Past games and their players, and the files that hold them."""

from math import ceil
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, Response

from server.backup import LARGEST_BACKUP, restore, write_backup
from server.errors import NotFound
from server.games.nenuphar.throwing import CELL, REACH, throwing_of
from server.play.game_files import export_game, import_game, results_csv
from server.web.charts import line_chart
from server.web.downloads import attachment, file_download, json_download
from server.web.pages import page
from server.web.requests import App, File, Reply, saved_upload, whole_number

_GAMES_A_PAGE = 20
_PLAYERS_SHOWN = 200
_GAMES_IN_STATISTICS = 100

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
        raise NotFound("Nobody of that name has played. Look in Players.")
    throwing = throwing_of(name, map(rows.tallies, rows.games_of(name, "nenuphar", _GAMES_IN_STATISTICS)))
    trend = line_chart([("Each game, oldest first", throwing.rates)], high=100)
    return page(
        request, "player.html", name=name, records=records, throwing=throwing, trend=trend, reach=REACH, cell=CELL
    )


@router.get("/api/games/{game}/export")
def export(app: App, game: str) -> Response:
    content = export_game(app.games, game)
    return json_download(content, f"{content['game']}-{game}.json")


@router.post("/api/games/import")
def take_in(app: App, data: File) -> Reply:
    game, is_new = import_game(app.games, data)
    return {"id": game, "message": "The game is imported." if is_new else "That game is here already."}


@router.get("/api/results.csv")
def results(app: App) -> Response:
    return Response(results_csv(app.games), media_type="text/csv", headers=attachment("swampside-results.csv"))


@router.get("/api/backup")
def backup(app: App) -> Response:
    return file_download(lambda path: write_backup(app, path), "swampside-backup.zip")


@router.post("/api/backup/restore")
def restore_backup(app: App, upload: Annotated[Path, saved_upload(LARGEST_BACKUP)]) -> Reply:
    return {"message": restore(app, upload)}
