"""Choosing the camera, the scale and the calibrated table."""

import itertools
from pathlib import Path
from typing import Annotated

from fastapi import APIRouter, Request
from fastapi.responses import FileResponse, HTMLResponse, Response

from calibration.profile import MAX_BYTES
from core.commands import Strict, parse
from hardware.cameras.discover import list_cameras, preview
from hardware.photos import encode_jpeg
from hardware.scales.ports import is_listed_port, list_ports
from hardware.scales.settings import PROTOCOLS, ScaleSettings
from server.errors import Refusal
from server.storage.pictures import BUDGET_BYTES
from server.table.export import table_files
from server.web.downloads import attachment, zip_download
from server.web.pages import page
from server.web.requests import App, Json, Reply, require_host, saved_upload

router = APIRouter()


class _Camera(Strict):
    source: str | None = None


class _Scale(Strict):
    port: str | None = None
    protocol: str | None = None


class _Weighed(Strict):
    frogs: int


class ChosenTable(Strict):
    table: str


@router.get("/devices")
def devices_page(request: Request, app: App) -> HTMLResponse:
    devices, tables, holder = app.table.devices, app.profiles.all(), app.table.holder
    in_use = devices.feed.source if devices.feed else None
    names = (f"My table {number}" if number > 1 else "My table" for number in itertools.count(1))
    listing = app.games.rows.listing(holder) if holder and app.games.rows.exists(holder) else None
    return page(
        request,
        "devices.html",
        app=app,
        devices=devices,
        holder=listing if listing and not listing.summary.over else None,
        cameras=[] if app.demo else [camera for camera in list_cameras() if camera.source != in_use],
        ports=[] if app.demo else list_ports(),
        protocols=PROTOCOLS,
        tables=tables,
        free_name=next(name for name in names if name not in {table.name for table in tables}),
        pictures_size=app.pictures.size(),
        pictures_budget=BUDGET_BYTES,
    )


@router.get("/api/camera/preview.jpg")
def camera_preview(app: App, source: str) -> Response:
    if app.demo or not _is_listed(source):
        raise Refusal("Only this machine's own cameras have a preview.", status=403)
    return Response(encode_jpeg(preview(source), max_width=360), media_type="image/jpeg")


@router.post("/api/camera")
def choose_camera(request: Request, app: App, body: Json) -> Reply:
    source = parse(_Camera, body).source
    if source and not _is_listed(source):
        require_host(request, "name a file or an address as the camera")
    if app.demo:
        raise Refusal("The demo has its simulated camera. For a real one, start “swampside serve”.")
    app.table.devices.use_camera(source)
    return {}


@router.post("/api/scale")
def choose_scale(request: Request, app: App, body: Json) -> Reply:
    asked, devices = parse(_Scale, body), app.table.devices
    if app.demo:
        app.demo.plug_scale(bool(asked.port))
    elif asked.port:
        if not is_listed_port(asked.port):
            require_host(request, "name a file or an address as the scale's port")
        before = devices.scale.settings.frog_grams if devices.scale else None
        devices.use_scale(ScaleSettings(asked.port.strip(), asked.protocol, frog_grams=before))
    else:
        devices.use_scale(None)
    return {}


@router.get("/api/scale/weight")
def weight(app: App) -> Reply:
    status = app.table.devices.live_scale().status
    text = "No weight" if status.grams is None else f"{status.grams:.1f} g{'' if status.stable else ' ~'}"
    return {"text": text, "grams": status.grams, "stable": status.stable, "state": status.state}


@router.post("/api/scale/tare")
def tare(app: App) -> Reply:
    app.table.devices.live_scale().tare()
    return {}


@router.post("/api/scale/empty")
def begin_weighing(app: App) -> Reply:
    app.table.devices.live_scale().begin_weighing()
    return {"message": "Now put the frogs in, and weigh them."}


@router.post("/api/scale/weigh")
def finish_weighing(app: App, body: Json) -> Reply:
    return {"message": app.table.devices.weigh(parse(_Weighed, body).frogs)}


@router.post("/api/tables/use")
def use_table(app: App, body: Json) -> Reply:
    app.table.devices.use_profile(parse(ChosenTable, body).table)
    return {}


@router.post("/api/tables/delete")
def delete_table(app: App, body: Json) -> Reply:
    table = parse(ChosenTable, body).table
    app.profiles.delete(table)
    if table == app.settings.get("table"):
        app.table.devices.use_profile(None)
    app.table.announce()
    return {}


@router.post("/api/tables/import")
def import_table(app: App, upload: Annotated[Path, saved_upload(MAX_BYTES)]) -> Reply:
    app.table.devices.use_profile(app.profiles.add_upload(upload))
    return {"message": "The table is imported, and in use."}


@router.get("/api/tables/profile")
def download_profile(app: App, table: str) -> Response:
    return FileResponse(app.profiles.path(table), headers=attachment(f"{app.profiles.name(table)}.profile"))


@router.get("/api/tables/export")
def export_table(app: App, table: str) -> Response:
    profile = app.profiles.load(table)
    return zip_download(table_files(table, profile, app.pictures, app.games.rows), f"{profile.name}-rounds.zip")


def _is_listed(source: str) -> bool:
    return any(camera.source == source for camera in list_cameras())
