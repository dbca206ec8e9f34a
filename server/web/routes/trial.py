"""The page on which a test frog is thrown, to check the calibration."""

from fastapi import Request
from fastapi.responses import RedirectResponse, Response
from pydantic import BaseModel

from core.messages import msg
from hardware.photos import encode_jpeg
from server.devices.camera_feed import PREVIEW_WIDTH
from server.errors import NotFound
from server.languages.vocabulary import known_term
from server.web.pages import page
from server.web.photo_uploads import PhotoFile, use_photo
from server.web.replies import Done
from server.web.requests import App
from server.web.routing import api_router
from server.web.wording import worded
from server.wizard.trial import SECONDS_BETWEEN_LOOKS, TrialResult
from vision.draw import mark_up

_POLL_HEADERS = {"Next-Poll-Ms": str(round(1000 * SECONDS_BETWEEN_LOOKS))}

router = api_router()


class TrialText(BaseModel):
    text: str


@router.get("/test-frog")
def trial_page(request: Request, app: App) -> Response:
    if not app.devices.profile:
        return RedirectResponse("/devices", 303)
    new_game = f"/new/{app.kinds_with_throws[0]}"
    return page(request, "trial.html", table=app.table_snapshot(), photo=app.trial.of_photo, new_game=new_game)


@router.get("/api/trial/live")
def live_in_words(request: Request, app: App) -> TrialText:
    return TrialText(text="\n".join(worded(request, line) for line in app.trial.of_camera().lines))


@router.get("/api/trial/live.jpg", response_class=Response)
def live_picture(request: Request, app: App) -> Response:
    return _picture(request, app.trial.of_camera())


@router.post("/api/trial/photo")
async def take_photo(app: App, upload: PhotoFile) -> Done:
    await use_photo(upload, app.trial.take_photo)
    app.changes.announce("table")
    return Done()


@router.get("/api/trial/photo.jpg", response_class=Response)
def photo_picture(request: Request, app: App) -> Response:
    if not (result := app.trial.of_photo):
        raise NotFound(msg("That picture has not been taken."))
    return _picture(request, result)


def _picture(request: Request, result: TrialResult) -> Response:
    def pad_label(pad: str) -> str:
        return worded(request, known_term("pad", pad) or pad)

    marked = mark_up(result.picture, result.reading, result.model, pad_label)
    jpeg = encode_jpeg(marked, max_width=PREVIEW_WIDTH)
    return Response(jpeg, media_type="image/jpeg", headers=_POLL_HEADERS)
