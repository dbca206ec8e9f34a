"""The live table during play: its pictures, who has it, and the demo's hands."""

import base64

from fastapi.responses import Response
from pydantic import BaseModel, Field

from core.commands import Strict
from core.messages import msg
from server.demo.demo import Autoplay, Demo
from server.errors import NotFound
from server.services import Services
from server.table.inputs import BoxIsReady, CountLeftOver
from server.web.replies import Done
from server.web.requests import App
from server.web.routing import api_router

_PICTURES_A_SECOND = 40
"""For all screens together, so that many screens get a slower picture and not a slower game."""
_IDLE_PHONE_POLL_MS = 700
"""A phone sends few frames while nothing moves."""

router = api_router(prefix="/api")


class GameChoice(Strict):
    game: str


class DemoThrow(Strict):
    x: float | None = Field(default=None, ge=-100, le=1100)
    y: float = Field(default=0, ge=-100, le=2000)


class DemoAutoplay(Strict):
    mode: Autoplay


class ReplayFrame(BaseModel):
    t: float
    jpeg: str
    """In base 64."""


class Replay(BaseModel):
    frames: list[ReplayFrame]


@router.get("/camera.jpg", response_class=Response)
def picture(app: App) -> Response:
    feed = app.devices.feed
    jpeg = feed.preview() if feed else None
    if not jpeg:
        raise NotFound(msg("The camera gives no picture."))
    is_slow = feed and feed.phone and not feed.is_busy
    wait = max(_IDLE_PHONE_POLL_MS if is_slow else 80, 1000 * len(app.changes) // _PICTURES_A_SECOND)
    return Response(jpeg, media_type="image/jpeg", headers={"Next-Poll-Ms": str(wait)})


@router.get("/table/last-throw")
def last_throw(app: App) -> Replay:
    return Replay(frames=[ReplayFrame(t=t, jpeg=base64.b64encode(jpeg).decode()) for t, jpeg in app.table.replay])


@router.post("/table/take")
def take(app: App, body: GameChoice) -> Done:
    app.give_camera(body.game)
    return Done()


@router.post("/table/ready")
def ready(app: App) -> Done:
    app.table.tell(BoxIsReady())
    return Done()


@router.post("/table/count-left-over")
def count_left_over(app: App) -> Done:
    app.table.tell(CountLeftOver())
    return Done()


@router.post("/demo/throw")
def throw(app: App, body: DemoThrow) -> Done:
    _demo(app).throw(None if body.x is None else (body.x, body.y))
    return Done()


@router.post("/demo/autoplay")
def autoplay(app: App, body: DemoAutoplay) -> Done:
    _demo(app).autoplay = body.mode
    app.changes.announce("table")
    return Done()


def _demo(app: Services) -> Demo:
    if not app.demo:
        raise NotFound(msg("This is a real table. For the simulated one, start “swampside demo”."))
    return app.demo
