"""The calibration wizard."""

from fastapi import Request
from fastapi.responses import RedirectResponse, Response
from pydantic import BaseModel, Field

from calibration.errors import Step
from core.commands import Strict
from core.messages import msg
from core.names import Name
from core.words import counted, listed
from hardware.photos import decode_photo, encode_jpeg
from server.devices.camera_feed import PREVIEW_WIDTH
from server.errors import NotFound
from server.services import Services
from server.table.sightings import WIDTH
from server.web.pages import page
from server.web.replies import Done, Go
from server.web.requests import App, File
from server.web.routes.devices import ChosenTable
from server.web.routing import api_router
from server.wizard.colour_names import SWATCHES
from server.wizard.draft import Draft
from vision.draw import mark_up
from vision.reading import BOTTOM, PADS, Reading

router = api_router()
_TEST_HEADERS = {"Next-Poll-Ms": "600"}


class Seen(BaseModel):
    text: str


class NewTable(Strict):
    name: str = ""


class DraftEdit(Strict):
    seen: int | None = None


class DraftTap(DraftEdit):
    x: float = Field(ge=-WIDTH, le=10 * WIDTH)
    y: float = Field(ge=-WIDTH, le=10 * WIDTH)


class Retake(DraftEdit):
    step: Step


class ColourName(DraftEdit):
    colour: str
    to: Name


@router.get("/calibrate")
def wizard_page(request: Request, app: App) -> Response:
    if not (wizard := app.wizard.draft):
        return RedirectResponse("/devices", 303)
    return page(request, "wizard.html", wizard=wizard, table=app.table_snapshot(), colours=list(SWATCHES))


@router.post("/api/wizard/begin")
def begin(app: App, body: NewTable) -> Go:
    app.wizard.begin(body.name)
    return Go(go="/calibrate")


@router.post("/api/wizard/reopen")
def reopen(app: App, body: ChosenTable) -> Go:
    app.wizard.reopen(body.table)
    return Go(go="/calibrate")


@router.post("/api/wizard/close")
def close(app: App) -> Go:
    wizard, holder = app.wizard.draft, app.table_snapshot().holder
    app.wizard.close()
    if not (wizard and wizard.profile):
        return Go(go="/devices")
    return Go(go=f"/games/{holder.id}" if holder and not holder.over else f"/new/{app.kinds_with_throws[0]}")


@router.post("/api/wizard/take")
def take(app: App, body: DraftEdit) -> Done:
    with app.wizard.editing(body.seen) as wizard:
        app.wizard.take(wizard)
    return Done()


@router.post("/api/wizard/photo")
def photo(app: App, data: File) -> Done:
    image = decode_photo(data, "The photo")
    with app.wizard.editing(None) as wizard:
        wizard.take(image)
    return Done()


@router.post("/api/wizard/tap")
def tap(app: App, body: DraftTap) -> Done:
    with app.wizard.editing(body.seen) as wizard:
        wizard.tap(body.x / WIDTH, body.y / WIDTH)
    return Done()


@router.post("/api/wizard/take-back")
def take_back(app: App, body: DraftEdit) -> Done:
    with app.wizard.editing(body.seen) as wizard:
        wizard.take_back()
    return Done()


@router.post("/api/wizard/retake")
def retake(app: App, body: Retake) -> Done:
    with app.wizard.editing(body.seen) as wizard:
        wizard.retake(body.step)
    return Done()


@router.post("/api/wizard/rename")
def rename(app: App, body: ColourName) -> Done:
    with app.wizard.editing(body.seen) as wizard:
        wizard.rename(body.colour, body.to.lower())
    return Done()


@router.post("/api/wizard/learn")
def learn(app: App, body: DraftEdit) -> Done:
    with app.wizard.editing(body.seen) as wizard:
        app.wizard.learn(wizard)
    return Done()


@router.get("/api/wizard/test")
def test_in_words(app: App) -> Seen:
    reading = app.wizard.test(_wizard(app))[1]
    return Seen(text=reading if isinstance(reading, str) else _described(reading))


@router.get("/api/wizard/test.jpg")
def test_picture(app: App) -> Response:
    wizard = _wizard(app)
    picture, reading = app.wizard.test(wizard)
    if wizard.profile and not isinstance(reading, str):
        picture = mark_up(picture, reading, wizard.profile.model)
    return Response(encode_jpeg(picture, max_width=PREVIEW_WIDTH), media_type="image/jpeg", headers=_TEST_HEADERS)


@router.get("/api/wizard/{step}.jpg")
def shot(app: App, step: Step) -> Response:
    if not (taken := _wizard(app).shots.get(step)):
        raise NotFound(msg("That picture has not been taken."))
    return Response(encode_jpeg(taken.image, max_width=2 * PREVIEW_WIDTH), media_type="image/jpeg")


def _wizard(app: Services) -> Draft:
    if not app.wizard.draft:
        raise NotFound(msg("No calibration is open. Start one from the Table page."))
    return app.wizard.draft


def _described(reading: Reading) -> str:
    lines = [f"{counted(len(reading.frogs), 'frog')} in all."]
    for place in (*PADS, BOTTOM):
        frogs = (f"{count} {colour}" for colour, count in sorted(reading.counts(place).items()))
        lines.append(f"{place.capitalize()}: {listed(frogs)}")
    return "\n".join(lines)
