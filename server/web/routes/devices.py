"""Choosing the camera, the scale and the calibrated table."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, TypeVar

from fastapi import Request
from fastapi.concurrency import run_in_threadpool
from fastapi.responses import HTMLResponse, Response
from pydantic import BaseModel

from calibration.profile import MAX_BYTES
from core.commands import Strict
from core.messages import as_message, msg
from hardware.cameras.discover import ask_permission, list_cameras, same_camera
from hardware.errors import DeviceError
from hardware.scales.ports import is_listed_port, list_ports
from hardware.scales.settings import PROTOCOLS, ScaleSettings
from server.errors import Refusal
from server.services import Services
from server.storage.pictures import BUDGET_BYTES
from server.table.export import table_files
from server.web.downloads import attachment, zip_download
from server.web.invitations import invitation
from server.web.pages import page
from server.web.replies import Done, Notice, notice
from server.web.requests import App, require_host, saved_upload
from server.web.routing import api_router
from server.web.wording import worded

T = TypeVar("T")

router = api_router()


class CameraChoice(Strict):
    source: str | None = None


class ScaleChoice(Strict):
    port: str | None = None
    protocol: str | None = None


class WeighedFrogs(Strict):
    frogs: int


class Weight(BaseModel):
    text: str
    grams: float | None
    stable: bool
    state: str


class ChosenTable(Strict):
    table: str


@router.get("/devices")
def devices_page(request: Request, app: App) -> HTMLResponse:
    tables, draft, feed = app.profiles.all(), app.wizard.draft, app.devices.feed
    problems = list[str]()
    cameras, ports = ([], []) if app.demo else (_listed(list_cameras, problems), _listed(list_ports, problems))
    return page(
        request,
        "devices.html",
        listing_problems=problems,
        table=app.table_snapshot(),
        draft_name=draft.name if draft and draft.has_work else None,
        cameras=[camera for camera in cameras if not _is_in_use(app, camera.source)],
        ports=ports,
        protocols=PROTOCOLS,
        tables=tables,
        rounds_learnt_from=app.learning.rounds,
        free_name=app.wizard.free_name(partial(worded, request)),
        invitation=invitation(request, app, then="phone"),
        phone_hint=feed.aiming.hint if feed and feed.phone else None,
        pictures_size=app.pictures.size(),
        pictures_budget=BUDGET_BYTES,
    )


@router.post("/api/camera")
async def choose_camera(request: Request, app: App, body: CameraChoice) -> Done:
    source = body.source
    if source and source not in app.devices.named_sources and not _is_listed(source):
        require_host(
            request,
            msg("Only the machine that runs Swampside can name a file or an address as the camera. Do it there."),
        )
    refuse_in_demo(app)
    ask_permission(source)  # The event loop is on the main thread.
    await run_in_threadpool(app.devices.use_camera, source)
    return Done()


@router.post("/api/scale")
def choose_scale(request: Request, app: App, body: ScaleChoice) -> Done:
    devices = app.devices
    if app.demo:
        app.demo.plug_scale(bool(body.port))
    elif body.port:
        if not is_listed_port(body.port):
            require_host(
                request,
                msg(
                    "Only the machine that runs Swampside can name a file or an address as the scale's port. "
                    "Do it there."
                ),
            )
        before = devices.scale.settings.frog_grams if devices.scale else None
        devices.use_scale(ScaleSettings(body.port.strip(), body.protocol, frog_grams=before))
    else:
        devices.use_scale(None)
    return Done()


@router.get("/api/scale/weight")
def weight(request: Request, app: App) -> Weight:
    status = app.devices.live_scale().status
    if status.grams is None:
        text = msg("No weight")
    else:
        text = msg("{grams:.1f} g", grams=status.grams) if status.stable else msg("{grams:.1f} g ~", grams=status.grams)
    return Weight(text=worded(request, text), grams=status.grams, stable=status.stable, state=status.state)


@router.post("/api/scale/tare")
def tare(app: App) -> Done:
    app.devices.live_scale().tare()
    return Done()


@router.post("/api/scale/empty")
def begin_weighing(request: Request, app: App) -> Notice:
    app.devices.live_scale().begin_weighing()
    return notice(request, msg("Now put the frogs in, and weigh them."))


@router.post("/api/scale/weigh")
def finish_weighing(request: Request, app: App, body: WeighedFrogs) -> Notice:
    return notice(request, app.devices.weigh(body.frogs))


@router.post("/api/tables/use")
def use_table(app: App, body: ChosenTable) -> Done:
    app.devices.use_profile(body.table)
    return Done()


@router.post("/api/tables/delete")
def delete_table(app: App, body: ChosenTable) -> Done:
    """The choice of table is stored first, so that a full disk leaves the table where it is."""
    table, is_in_use = body.table, body.table == app.settings.get("table")
    app.profiles.path(table)
    if is_in_use:
        app.devices.use_profile(None)
    try:
        app.profiles.delete(table)
    except OSError:
        if is_in_use:
            app.devices.use_profile(table)
        raise
    app.changes.announce("table")
    return Done()


@router.post("/api/tables/forget")
def forget_what_was_learnt(request: Request, app: App, body: ChosenTable) -> Notice:
    """Goes back to the calibration alone. Rounds that are checked from now on refine it again."""
    app.learning.reset(body.table)
    app.changes.announce("table")
    return notice(request, msg("The table is as you first taught it again."))


@router.post("/api/tables/import")
def import_table(request: Request, app: App, upload: Annotated[Path, saved_upload(MAX_BYTES)]) -> Notice:
    app.devices.use_profile(app.profiles.add_upload(upload))
    return notice(request, msg("The table is imported, and in use."))


@router.get("/api/tables/profile")
def download_profile(app: App, table: str) -> Response:
    headers = attachment(f"{app.profiles.name(table)}.profile")
    return Response(app.profiles.for_sharing(table), media_type="application/octet-stream", headers=headers)


@router.get("/api/tables/export")
def export_table(app: App, table: str) -> Response:
    profile = app.profiles.load(table)
    return zip_download(
        app.folder, table_files(table, profile, app.pictures, app.games.rows), f"{profile.name}-rounds.zip"
    )


def refuse_in_demo(app: Services) -> None:
    if app.demo:
        raise Refusal(msg("The demo has its simulated camera. For a real one, start “swampside serve”."))


def _listed(lister: Callable[[], list[T]], problems: list[str]) -> list[T]:
    """A list that cannot be made is named on the page, and the rest of the page works."""
    try:
        return lister()
    except DeviceError as fault:
        problems.append(as_message(fault.args[0]))
        return []


def _is_in_use(app: Services, source: str) -> bool:
    in_use = app.devices.source
    return isinstance(in_use, str) and in_use not in app.devices.named_sources and same_camera(source, in_use)


def _is_listed(source: str) -> bool:
    return any(camera.source == source for camera in _listed(list_cameras, []))
