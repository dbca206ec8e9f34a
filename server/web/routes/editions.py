"""The editor of printed values, and their import and export."""

from collections.abc import Sequence
from typing import Any

from fastapi import Request
from fastapi.responses import HTMLResponse, Response

from core.commands import Strict
from core.edition import Edition, Field
from core.game import Rules
from core.messages import msg, plural, sentences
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
    """Reaches the open games and those to come. A blank goes back to the default, or to being asked for."""
    changes = app.games.enter_values(kind, body.values)
    app.changes.announce("edition")
    entered = sum(value not in ("", None) for value in body.values.values())
    saved = plural("Saved {n:,} value.", "Saved {n:,} values.", entered) if entered else msg("Left blank.")
    return notice(request, _with_changes(saved, changes) if body.values else msg("Nothing was changed."))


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
    # Added to the values as they are by then, as another screen may have entered one meanwhile.
    changes = app.games.change_values(kind, lambda edition: edition | changed)
    app.changes.announce("edition")
    imported = plural("Imported: {n:,} value changed.", "Imported: {n:,} values changed.", len(changed))
    return notice(request, _with_changes(imported, changes))


def _with_changes(done: str, changes: Sequence[str]) -> str:
    return sentences(done, msg("In the game being played: {changes}", changes=sentences(*changes))) if changes else done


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
