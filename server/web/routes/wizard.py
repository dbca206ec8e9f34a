"""The calibration wizard's page, and its requests."""

from functools import partial

from fastapi import Request
from fastapi.responses import RedirectResponse, Response
from pydantic import Field

from calibration.errors import Step
from core.commands import Strict
from core.messages import msg
from core.names import Name
from hardware.photos import encode_jpeg
from server.errors import NotFound
from server.table.sightings import WIDTH
from server.web.framing import Framing, framing
from server.web.pages import page
from server.web.photo_uploads import PhotoFile, use_photo
from server.web.replies import Done, Go
from server.web.requests import App
from server.web.routes.devices import ChosenTable
from server.web.routing import api_router
from server.web.wording import worded
from server.wizard.colour_names import SWATCHES
from server.wizard.marks import MarkedPicture
from server.wizard.wizard import WIDEST
from vision.reading import Point

router = api_router()
_ROOM_TO_DRAG = 0.1
"""Around the box, as a share of its size."""


class NewTable(Strict):
    name: str | None = None


class Spot(Strict):
    """In thousandths of the picture's width."""

    x: float = Field(ge=-WIDTH, le=10 * WIDTH)
    y: float = Field(ge=-WIDTH, le=10 * WIDTH)

    def on(self, shot: MarkedPicture) -> Point:
        scale = shot.image.shape[1] / WIDTH
        return round(self.x * scale), round(self.y * scale)


class ChosenMark(Strict):
    mark: int


class MovedMark(ChosenMark, Spot):
    pass


class ColourName(ChosenMark):
    to: Name


@router.get("/calibrate")
def wizard_page(request: Request, app: App) -> Response:
    if not (draft := app.wizard.draft):
        return RedirectResponse("/devices", 303)
    shot = draft.shots.get(draft.showing)
    return page(
        request,
        "wizard.html",
        draft=draft,
        shot=shot,
        shown=shot and _framing(shot, whole="whole" in request.query_params),
        working=app.wizard.working,
        table=app.table_snapshot(),
        colours=list(SWATCHES),
    )


@router.post("/api/wizard/begin")
def begin(request: Request, app: App, body: NewTable) -> Go:
    app.wizard.begin(app.wizard.free_name(partial(worded, request)) if body.name is None else body.name)
    return Go(go="/calibrate")


@router.post("/api/wizard/reopen")
def reopen(app: App, body: ChosenTable) -> Go:
    app.wizard.reopen(body.table)
    return Go(go="/calibrate")


@router.post("/api/wizard/resume")
def resume(app: App) -> Go:
    app.wizard.resume()
    return Go(go="/calibrate")


@router.post("/api/wizard/close")
def close(app: App) -> Go:
    app.wizard.leave()
    return Go(go="/devices")


@router.post("/api/wizard/discard")
def discard(app: App) -> Done:
    app.wizard.discard()
    return Done()


@router.post("/api/wizard/learn")
def learn(app: App) -> Done:
    app.wizard.learn()
    return Done()


@router.post("/api/wizard/finish")
def finish(app: App) -> Go:
    app.wizard.finish()
    holder = app.table_snapshot().holder
    return Go(go=f"/games/{holder.id}" if holder and not holder.over else "/test-frog")


@router.post("/api/wizard/{step}/take")
def take(app: App, step: Step) -> Done:
    app.wizard.take(step)
    return Done()


@router.post("/api/wizard/{step}/photo")
async def photo(app: App, step: Step, upload: PhotoFile) -> Done:
    await use_photo(upload, lambda image: app.wizard.take(step, image))
    return Done()


@router.post("/api/wizard/{step}/show")
def show(app: App, step: Step) -> Done:
    app.wizard.show(step)
    return Done()


@router.post("/api/wizard/{step}/retake")
def retake(app: App, step: Step) -> Done:
    app.wizard.retake(step)
    return Done()


@router.post("/api/wizard/{step}/tap")
def tap(app: App, step: Step, body: Spot) -> Done:
    app.wizard.edit(step, lambda shot: shot.tapped(body.on(shot)))
    return Done()


@router.post("/api/wizard/{step}/move")
def move(app: App, step: Step, body: MovedMark) -> Done:
    app.wizard.edit(step, lambda shot: shot.moved(body.mark, body.on(shot)))
    return Done()


@router.post("/api/wizard/pads/unname")
def name_pads_again(app: App) -> Done:
    app.wizard.name_pads_again()
    return Done()


@router.post("/api/wizard/frogs/remove")
def remove_colour(app: App, body: ChosenMark) -> Done:
    app.wizard.edit("frogs", lambda shot: shot.without(body.mark))
    return Done()


@router.post("/api/wizard/frogs/rename")
def rename_colour(app: App, body: ColourName) -> Done:
    app.wizard.edit("frogs", lambda shot: shot.renamed(body.mark, body.to.lower()))
    return Done()


@router.get("/api/wizard/{step}.jpg")
def picture(app: App, step: Step) -> Response:
    draft = app.wizard.draft
    if not draft or step not in draft.shots:
        raise NotFound(msg("That picture has not been taken."))
    return Response(encode_jpeg(draft.shots[step].image, max_width=WIDEST), media_type="image/jpeg")


def _framing(shot: MarkedPicture, *, whole: bool) -> Framing:
    """The box and the marks, large enough to work on with a phone."""
    height, width = shot.image.shape[:2]
    corners: list[Point] = []
    if shot.box and not whole and not shot.problem:
        across, down = zip(*shot.box, *shot.points, strict=True)
        room = _ROOM_TO_DRAG * (max(across) - min(across)) if shot.step == "empty" else 0
        corners = [(min(across) - room, min(down) - room), (max(across) + room, max(down) + room)]
    return framing(corners, WIDTH * height / width, WIDTH / width)
