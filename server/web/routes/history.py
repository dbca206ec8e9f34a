"""The list of past games."""

from dataclasses import dataclass
from math import ceil

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from server.games import COMPANIONS
from server.services import Services
from server.storage.games import Listing
from server.storage.records import GameFilter, Records
from server.web.pages import STATIC, page
from server.web.requests import App, whole_number

_GAMES_A_PAGE = 20
_PLAYERS_OFFERED = 200

router = APIRouter()


@dataclass(frozen=True)
class Entry:
    listing: Listing
    minutes: int
    picture: str
    """The box at the end of the last round that a camera saw, or else the game's cover."""


@router.get("/history")
def history(request: Request, app: App, game: str = "", player: str = "", show: str = "") -> HTMLResponse:
    records = Records(app.database)
    wanted = GameFilter(game, player, {"finished": True, "unfinished": False}.get(show))
    total = records.count(wanted)
    pages = max(1, ceil(total / _GAMES_A_PAGE))
    at = whole_number(request, "page", 1, 1, pages)
    with app.games.lock:  # So that no game is deleted between the two queries.
        entries = [_entry(app, records, id) for id in records.newest(wanted, _GAMES_A_PAGE, (at - 1) * _GAMES_A_PAGE)]
    names = sorted((each.name for each in app.games.rows.players(_PLAYERS_OFFERED)), key=str.casefold)
    variables = {"entries": entries, "total": total, "names": names, "is_filtered": wanted != GameFilter()}
    return page(request, "history.html", at=at, pages=pages, **variables)


def _entry(app: Services, records: Records, game: str) -> Entry:
    listing, pictured = app.games.rows.listing(game), records.pictured_rounds(game)
    cover = f"covers/{listing.kind}.svg"
    picture = f"/static/{cover}" if listing.kind in COMPANIONS and (STATIC / cover).exists() else "/static/icon.svg"
    if pictured:
        picture = f"/api/games/{game}/rounds/{pictured[-1]}/end.jpg"
    return Entry(listing, max(1, round(app.games.rows.seconds_played(game) / 60)), picture)
