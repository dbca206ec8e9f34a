"""The calibration wizard."""

from fastapi import APIRouter, Request
from fastapi.responses import RedirectResponse, Response
from pydantic import Field

from calibration.errors import Step
from core.commands import Strict, parse
from core.names import Name
from core.nenuphar.pieces import PADS
from core.words import counted, listed
from hardware.photos import decode_photo, encode_jpeg
from server.errors import NotFound
from server.services import Services
from server.table.camera_feed import PREVIEW_WIDTH
from server.table.colour_names import SWATCHES
from server.table.sightings import WIDTH
from server.table.wizard import Wizard
from server.web.pages import page
from server.web.requests import App, File, Json, Reply
from server.web.routes.devices import ChosenTable
from vision.draw import mark_up
from vision.reading import BOTTOM, Reading

router = APIRouter()
_TEST_HEADERS = {"Next-Poll-Ms": "600"}


class _Begin(Strict):
    name: str = ""


class _Seen(Strict):
    seen: int | None = None


class _Tap(_Seen):
    x: float = Field(ge=-WIDTH, le=10 * WIDTH)
    y: float = Field(ge=-WIDTH, le=10 * WIDTH)


class _Retake(_Seen):
    step: Step


class _Rename(_Seen):
    colour: str
    to: Name


@router.get("/calibrate")
def wizard_page(request: Request, app: App) -> Response:
    if not (wizard := app.calibrating.wizard):
        return RedirectResponse("/devices", 303)
    return page(request, "wizard.html", wizard=wizard, devices=app.table.devices, colours=list(SWATCHES))


@router.post("/api/wizard/begin")
def begin(app: App, body: Json) -> Reply:
    app.calibrating.begin(parse(_Begin, body).name)
    return {"go": "/calibrate"}


@router.post("/api/wizard/reopen")
def reopen(app: App, body: Json) -> Reply:
    app.calibrating.reopen(parse(ChosenTable, body).table)
    return {"go": "/calibrate"}


@router.post("/api/wizard/close")
def close(app: App) -> Reply:
    wizard, holder = app.calibrating.wizard, app.table.holder
    app.calibrating.close()
    if not (wizard and wizard.profile):
        return {"go": "/devices"}
    is_playing = holder and app.games.rows.exists(holder) and not app.games.rows.listing(holder).summary.over
    return {"go": f"/games/{holder}" if is_playing else "/new/nenuphar"}


@router.post("/api/wizard/take")
def take(app: App, body: Json) -> Reply:
    with app.calibrating.editing(parse(_Seen, body).seen) as wizard:
        app.calibrating.take(wizard)
    return {}


@router.post("/api/wizard/photo")
def photo(app: App, data: File) -> Reply:
    image = decode_photo(data, "The photo")
    with app.calibrating.editing(None) as wizard:
        wizard.take(image)
    return {}


@router.post("/api/wizard/tap")
def tap(app: App, body: Json) -> Reply:
    asked = parse(_Tap, body)
    with app.calibrating.editing(asked.seen) as wizard:
        wizard.tap(asked.x / WIDTH, asked.y / WIDTH)
    return {}


@router.post("/api/wizard/take-back")
def take_back(app: App, body: Json) -> Reply:
    with app.calibrating.editing(parse(_Seen, body).seen) as wizard:
        wizard.take_back()
    return {}


@router.post("/api/wizard/retake")
def retake(app: App, body: Json) -> Reply:
    asked = parse(_Retake, body)
    with app.calibrating.editing(asked.seen) as wizard:
        wizard.retake(asked.step)
    return {}


@router.post("/api/wizard/rename")
def rename(app: App, body: Json) -> Reply:
    asked = parse(_Rename, body)
    with app.calibrating.editing(asked.seen) as wizard:
        wizard.rename(asked.colour, asked.to.lower())
    return {}


@router.post("/api/wizard/learn")
def learn(app: App, body: Json) -> Reply:
    with app.calibrating.editing(parse(_Seen, body).seen) as wizard:
        app.calibrating.learn(wizard)
    return {}


@router.get("/api/wizard/test")
def test_in_words(app: App) -> Reply:
    reading = app.calibrating.test(_wizard(app))[1]
    return {"text": reading if isinstance(reading, str) else _described(reading)}


@router.get("/api/wizard/test.jpg")
def test_picture(app: App) -> Response:
    wizard = _wizard(app)
    picture, reading = app.calibrating.test(wizard)
    if wizard.profile and not isinstance(reading, str):
        picture = mark_up(picture, reading, wizard.profile.model)
    return Response(encode_jpeg(picture, max_width=PREVIEW_WIDTH), media_type="image/jpeg", headers=_TEST_HEADERS)


@router.get("/api/wizard/{step}.jpg")
def shot(app: App, step: Step) -> Response:
    if not (taken := _wizard(app).shots.get(step)):
        raise NotFound("That picture has not been taken.")
    return Response(encode_jpeg(taken.image, max_width=2 * PREVIEW_WIDTH), media_type="image/jpeg")


def _wizard(app: Services) -> Wizard:
    if not app.calibrating.wizard:
        raise NotFound("No calibration is open. Start one from the Table page.")
    return app.calibrating.wizard


def _described(reading: Reading) -> str:
    lines = [f"{counted(len(reading.frogs), 'frog')} in all."]
    for place in (*PADS, BOTTOM):
        frogs = (f"{count} {colour}" for colour, count in sorted(reading.counts(place).items()))
        lines.append(f"{place.capitalize()}: {listed(frogs)}")
    return "\n".join(lines)
