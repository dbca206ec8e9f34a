"""The home page. Until the first game, it leads with a guide to setting up."""

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from server.games import COMPANIONS
from server.teaching import teaching_of
from server.web.invitations import invitation
from server.web.pages import STATIC, page
from server.web.requests import App

_COVERS = {path.stem for path in (STATIC / "covers").glob("*.svg")}

router = APIRouter()


@router.get("/")
def home(request: Request, app: App) -> HTMLResponse:
    latest = app.games.rows.newest(1)
    return page(
        request,
        "home.html",
        unfinished=app.games.rows.newest(4, unfinished=True),
        last_game=next((game for game in latest if game.summary.over), None),
        is_first_run=not app.is_demo and not latest,
        teachings={kind: teaching_of(each, app.editions.get(each.rules)) for kind, each in COMPANIONS.items()},
        covers=_COVERS,
        table=app.table_snapshot(),
        has_draft=app.wizard.has_work,
        invitation=invitation(request, app, then="phone"),
    )
