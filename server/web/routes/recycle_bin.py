"""Deleted games and tables: seeing them, bringing them back, and emptying the bin."""

from typing import Literal

from fastapi import Request
from fastapi.responses import HTMLResponse
from pydantic import Field

from core.commands import Strict
from core.messages import msg
from server import recycle_bin
from server.recycle_bin import BinContents
from server.web.pages import page
from server.web.replies import Notice, notice
from server.web.requests import OFFSET_PARAMETER, App, offset_of, require_host
from server.web.routing import api_router
from server.web.wording import worded

_GAMES_LISTED = 100

router = api_router()


class Binned(Strict):
    what: Literal["game", "table"]
    id: str = Field(description="As the bin lists it.")


class BroughtBack(Notice):
    id: str = Field(description="The id that it has now.")


@router.get("/bin")
def bin_page(request: Request, app: App) -> HTMLResponse:
    offset = offset_of(request)
    contents = recycle_bin.contents(app, _GAMES_LISTED, offset)
    older = offset + _GAMES_LISTED if len(contents.games) == _GAMES_LISTED else None
    return page(request, "bin.html", contents=contents, days=recycle_bin.KEPT_DAYS, older=older)


@router.get("/api/bin", openapi_extra=OFFSET_PARAMETER)
def list_bin(request: Request, app: App) -> BinContents:
    """Up to 100 games, and every table."""
    return recycle_bin.contents(app, _GAMES_LISTED, offset_of(request))


@router.post("/api/bin/restore")
def bring_back(request: Request, app: App, body: Binned) -> BroughtBack:
    if body.what == "game":
        id, message = recycle_bin.bring_back_game(app, body.id), msg("The game is back in History.")
    else:
        id, message = recycle_bin.bring_back_table(app, body.id), msg("The table is back on the Camera page.")
    return BroughtBack(id=id, message=worded(request, message))


@router.post("/api/bin/empty")
def empty_bin(request: Request, app: App) -> Notice:
    """Deletes everything in the bin for good. Only the host may do so."""
    require_host(request, msg("Only the machine that runs Swampside can empty the bin. Do it there."))
    recycle_bin.empty(app)
    return notice(request, msg("The bin is empty."))
