"""The editor of printed values, and their import and export."""

from collections.abc import Sequence
from typing import Any

from fastapi import Request
from fastapi.responses import HTMLResponse, Response

from core.commands import Strict
from core.edition import Edition, Field
from core.game import Rules
from core.messages import msg, plural
from server.play.edition_files import EditionFile, export_edition, import_edition
from server.web.downloads import json_download
from server.web.openapi import file_body
from server.web.pages import page
from server.web.replies import Notice, notice
from server.web.requests import App, File
from server.web.routing import api_router

router = api_router()


class PrintedValues(Strict):
    values: dict[str, Any] = {}


@router.get("/editions/{kind}")
def editor(request: Request, app: App, kind: str) -> HTMLResponse:
    rules = app.games.rules(kind)
    return _editor(request, rules, app.editions.get(rules), game=None, revision=0)


@router.get("/games/{game}/edition")
def editor_in_game(request: Request, app: App, game: str) -> HTMLResponse:
    timeline = app.games.timeline(game)
    return _editor(request, timeline.position.rules, timeline.position.state.edition, game, timeline.revision)


@router.post("/api/editions/{kind}")
def enter_values(request: Request, app: App, body: PrintedValues, kind: str) -> Notice:
    """For the games that start from now on. A blank goes back to the default, or to being asked for."""
    with app.database.transaction():
        app.editions.enter(app.games.rules(kind), body.values)
    app.changes.announce("edition")
    saved = plural("Saved {n:,} value.", "Saved {n:,} values.", len(body.values))
    return notice(request, saved if body.values else msg("Nothing was changed."))


@router.get("/api/editions/{kind}", response_model=EditionFile)
def download_edition(app: App, kind: str) -> Response:
    rules = app.games.rules(kind)
    return json_download(export_edition(rules, app.editions.get(rules)), f"{kind}-edition.json", indent=1)


@router.post("/api/editions/{kind}/import", openapi_extra=file_body("application/json", EditionFile))
def upload_edition(request: Request, app: App, data: File, kind: str) -> Notice:
    rules = app.games.rules(kind)
    before = app.editions.get(rules)
    after = import_edition(rules, before, data)
    changed = {key: entry for key, entry in after.items() if entry != before.get(key)}
    with app.database.transaction():  # Read again, as another screen may have entered a value meanwhile.
        app.editions.put(rules, app.editions.get(rules) | changed)
    app.changes.announce("edition")
    return notice(request, plural("Imported: {n:,} value changed.", "Imported: {n:,} values changed.", len(changed)))


def _editor(request: Request, rules: Rules[Any], edition: Edition, game: str | None, revision: int) -> HTMLResponse:
    groups = _grouped(rules.fields(edition))
    group = request.query_params.get("tab", "")
    variables = {"groups": groups, "group": group if group in groups else next(iter(groups)), "edition": edition}
    return page(request, "edition.html", rules=rules, game=game, revision=revision, **variables)


def _grouped(fields: Sequence[Field]) -> dict[str, dict[str, list[Field]]]:
    groups: dict[str, dict[str, list[Field]]] = {}
    for each in fields:
        groups.setdefault(each.group, {}).setdefault(each.row, []).append(each)
    return groups
