"""A phone's browser as the live camera: its two pages, and the frames that it sends."""

from typing import Annotated

from fastapi import Depends, Query, Request
from fastapi.responses import HTMLResponse
from pydantic import BaseModel, Field

from core.commands import Strict
from core.messages import msg
from hardware.cameras.phone import FRAMES_A_SECOND, LARGEST_FRAME, PhoneCamera, Replaced, TooFast
from server.devices.aiming import Kind
from server.devices.camera_feed import CameraFeed
from server.errors import Refusal
from server.services import Services
from server.web.invitations import camera_link, dashboard_link, invitation
from server.web.openapi import file_body
from server.web.pages import page
from server.web.replies import Done
from server.web.requests import App, chunks
from server.web.routes.devices import refuse_in_demo
from server.web.routing import api_router
from server.web.wording import worded

_BUSY_INTERVAL_MS = 100
_IDLE_INTERVAL_MS = 1000
"""Under the 1.5 s after which the watcher takes frames to have gone missing."""
_LONGEST_SENDER = 64

router = api_router()


class Claim(Strict):
    sender: str = Field(max_length=_LONGEST_SENDER)


class FrameTaken(BaseModel):
    interval_ms: int = Field(description="When the next frame is wanted, if nothing moves before then.")
    view: Kind = Field(description="`good`, or what is wrong with the latest view that was judged.")
    hint: str = Field(description="The same, for players.")
    box: list[tuple[float, float]] = Field(description="The rim's corners, as shares of the width and the height.")
    calibrated: bool


async def _jpeg(request: Request) -> bytes:
    return b"".join([chunk async for chunk in chunks(request, LARGEST_FRAME)])


@router.post("/api/camera/frames", openapi_extra=file_body("image/jpeg"))
def take_frame(
    request: Request,
    app: App,
    jpeg: Annotated[bytes, Depends(_jpeg)],
    sender: Annotated[str, Query(max_length=_LONGEST_SENDER, description="Tells two phones apart.")] = "",
    taken: Annotated[float | None, Query(ge=0, le=1e14, description="In milliseconds, on any clock.")] = None,
) -> FrameTaken:
    """The next frame of the camera `phone`: one JPEG of at most 2 MB and 3840 × 2160, at most 30 a second."""
    feed, phone = _phone_feed(app)
    try:
        phone.receive(jpeg, sender, None if taken is None else taken / 1000)
    except Replaced:
        raise Refusal(msg("Another phone is the camera now."), status=409, code="replaced") from None
    except TooFast:
        message = msg("Frames come too fast. Send at most {n} a second.", n=FRAMES_A_SECOND)
        raise Refusal(message, status=429, code="slow_down") from None
    hint = feed.aiming.hint
    return FrameTaken(
        interval_ms=_BUSY_INTERVAL_MS if feed.is_busy else _IDLE_INTERVAL_MS,
        view=hint.kind,
        hint=worded(request, hint.text),
        box=list(hint.box),
        calibrated=app.devices.profile is not None,
    )


@router.post("/api/camera/phone")
def become_the_camera(app: App, body: Claim) -> Done:
    """Chooses the camera `phone`, with this sender in place of any other."""
    refuse_in_demo(app)
    app.devices.use_phone(body.sender)
    return Done()


@router.get("/phone")
def explanation_page(request: Request, app: App) -> HTMLResponse:
    refuse_in_demo(app)
    return page(
        request,
        "phone.html",
        link=camera_link(request, app),
        invitation=invitation(request, app, then="phone"),
        table=app.table_snapshot(),
        has_draft=app.wizard.has_work,
        new_game=f"/new/{app.kinds_with_throws[0]}",
        android_first="Android" in request.headers.get("user-agent", ""),
    )


@router.get("/phone/camera")
def camera_page(request: Request, app: App) -> HTMLResponse:
    refuse_in_demo(app)
    return page(request, "phone_camera.html", dashboard=dashboard_link(request, app))


def _phone_feed(app: Services) -> tuple[CameraFeed, PhoneCamera]:
    feed = app.devices.feed
    if not feed or not feed.phone:
        message = msg("The table is not using a phone as its camera. Choose the phone on the Camera page.")
        raise Refusal(message, status=409, code="not_the_camera")
    return feed, feed.phone
