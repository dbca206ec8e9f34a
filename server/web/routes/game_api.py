"""Starting and playing games, as JSON."""

from dataclasses import asdict
from itertools import islice
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import JSONResponse, Response
from pydantic import Field

from core.commands import Strict, parse
from core.errors import MissingValue
from server.play.game_files import ID_PATTERN
from server.play.games import Stale
from server.play.timeline import Timeline
from server.web.pages import render
from server.web.requests import App, Json, Reply, whole_number

router = APIRouter(prefix="/api/games")


class _Once(Strict):
    id: str | None = Field(default=None, pattern=ID_PATTERN)


class _NewGame(_Once):
    kind: str
    setup: dict[str, Any]
    seed: int | None = Field(default=None, ge=0, lt=2**53)


class _Envelope(Strict):
    id: str = Field(pattern=ID_PATTERN)
    seen: int
    command: dict[str, Any]


@router.post("/{game}/commands")
def submit(request: Request, app: App, body: Json, game: str) -> Response:
    envelope = parse(_Envelope, body)
    try:
        return JSONResponse({"revision": app.games.submit(game, envelope.command, envelope.id, envelope.seen).revision})
    except Stale as stale:
        now = _described(game, app.games.timeline(game))
        return JSONResponse({"code": stale.code, "message": str(stale), "game": now}, stale.status)
    except MissingValue as missing:
        position = app.games.timeline(game).position
        known = {each.key: each for each in position.rules.fields(position.state.edition)}
        form = render(request, "ask.html", fields=[known[key] for key in missing.keys])
        return JSONResponse({"code": missing.code, "message": str(missing), "keys": missing.keys, "form": form}, 409)


@router.get("")
def list_games(request: Request, app: App) -> Reply:
    listings = app.games.rows.newest(100, whole_number(request, "offset", 0, 0, 10**9))
    return {"games": [asdict(listing) for listing in listings]}


@router.post("")
def start(app: App, body: Json) -> Reply:
    asked = parse(_NewGame, body)
    game = app.games.start(asked.kind, asked.setup, asked.id, asked.seed)
    return {"id": game, "go": f"/games/{game}"}


@router.get("/{game}")
def show(app: App, game: str) -> Response:
    return JSONResponse(_described(game, app.games.timeline(game)))


@router.post("/{game}/rematch")
def rematch(app: App, body: Json, game: str) -> Reply:
    new_game = app.games.rematch(game, parse(_Once, body).id)
    return {"id": new_game, "go": f"/games/{new_game}"}


@router.post("/{game}/delete")
def delete(app: App, game: str) -> Reply:
    app.games.delete(game)
    return {"message": "The game was deleted."}


def _described(game: str, timeline: Timeline) -> Reply:
    position = timeline.position
    return {
        "id": game,
        "kind": position.rules.kind,
        "revision": timeline.revision,
        "can_undo": timeline.now.before is not None,
        "can_redo": bool(timeline.undone),
        "prompt": asdict(position.prompt),
        "summary": asdict(position.summary),
        "log": [event.say for event in islice(timeline.log(), 20)],
        "state": position.document,
    }
