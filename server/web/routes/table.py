"""The live table during play: its pictures, who has it, and the demo's hands."""

import base64
from typing import Literal

from fastapi import APIRouter
from fastapi.responses import Response
from pydantic import Field

from core.commands import Strict, parse
from server.errors import NotFound, Refusal
from server.services import CAMERA_GAME, Services
from server.table.demo import Demo
from server.web.requests import App, Json, Reply

_PICTURES_A_SECOND = 40
"""For all screens together, so that many screens get a slower picture and not a slower game."""

router = APIRouter(prefix="/api")


class _Game(Strict):
    game: str


class _Throw(Strict):
    x: float | None = Field(default=None, ge=-100, le=1100)
    y: float = Field(default=0, ge=-100, le=2000)


class _Autoplay(Strict):
    mode: Literal["off", "throws", "all"]


@router.get("/camera.jpg")
def picture(app: App) -> Response:
    feed = app.table.devices.feed
    jpeg = feed.preview() if feed else None
    if not jpeg:
        raise NotFound("The camera gives no picture.")
    wait = max(80, 1000 * len(app.changes) // _PICTURES_A_SECOND)
    return Response(jpeg, media_type="image/jpeg", headers={"Next-Poll-Ms": str(wait)})


@router.get("/games/{game}/rounds/{round}/{moment}.jpg")
def round_picture(app: App, game: str, round: int, moment: str) -> Response:
    jpeg = app.pictures.get(game, round, moment) if 0 < round < 10**9 else None
    if not jpeg:
        raise NotFound("That picture was not kept.")
    return Response(jpeg, media_type="image/jpeg")


@router.get("/table/last-throw")
def last_throw(app: App) -> Reply:
    return {"frames": [{"t": t, "jpeg": base64.b64encode(jpeg).decode()} for t, jpeg in app.table.replay]}


@router.post("/table/take")
def take(app: App, body: Json) -> Reply:
    game = parse(_Game, body).game
    if app.games.rows.listing(game).kind != CAMERA_GAME:
        raise Refusal("Only Nenuphar Jazz uses the camera.")
    app.give_camera(game)
    return {}


@router.post("/table/ready")
def ready(app: App) -> Reply:
    app.table.later(app.table.referee.start_afresh)
    return {}


@router.post("/table/count-left-over")
def count_left_over(app: App) -> Reply:
    app.table.later(app.table.referee.count_left_over)
    return {}


@router.post("/demo/throw")
def throw(app: App, body: Json) -> Reply:
    asked = parse(_Throw, body)
    _demo(app).throw(None if asked.x is None else (asked.x, asked.y))
    return {}


@router.post("/demo/autoplay")
def autoplay(app: App, body: Json) -> Reply:
    _demo(app).autoplay = parse(_Autoplay, body).mode
    app.table.announce()
    return {}


def _demo(app: Services) -> Demo:
    if not app.demo:
        raise NotFound("This is a real table. For the simulated one, start “swampside demo”.")
    return app.demo
