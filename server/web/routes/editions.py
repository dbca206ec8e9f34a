"""The editor of printed values, and their import and export."""

from collections.abc import Sequence
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse, Response

from core.commands import Strict, parse
from core.edition import Edition, Field
from core.game import Rules
from core.words import counted
from server.play.edition_files import export_edition, import_edition
from server.web.downloads import json_download
from server.web.pages import page
from server.web.requests import App, File, Json, Reply

router = APIRouter()


class _Entries(Strict):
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
def enter(app: App, body: Json, kind: str) -> Reply:
    values = parse(_Entries, body).values
    with app.database.transaction():
        app.editions.enter(app.games.rules(kind), values)
    app.changes.announce("edition")
    return {"message": f"Saved {counted(len(values), 'value')}." if values else "Nothing was changed."}


@router.get("/api/editions/{kind}")
def export(app: App, kind: str) -> Response:
    rules = app.games.rules(kind)
    return json_download(export_edition(rules, app.editions.get(rules)), f"{kind}-edition.json", indent=1)


@router.post("/api/editions/{kind}/import")
def take_in(app: App, data: File, kind: str) -> Reply:
    rules = app.games.rules(kind)
    before = app.editions.get(rules)
    after = import_edition(rules, before, data)
    app.editions.put(rules, after)
    app.changes.announce("edition")
    return {"message": f"Imported: {counted(sum(after[key] != before.get(key) for key in after), 'value')} changed."}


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
