"""A round's pictures: the photo that scores it, the marking of its corners if the box was not found, and those kept."""

from fastapi import Request
from fastapi.responses import RedirectResponse, Response
from pydantic import BaseModel

from calibration.box import box_shape
from core.messages import msg
from server.errors import NotFound
from server.table.sightings import WIDTH
from server.web.framing import framing
from server.web.openapi import file_body
from server.web.pages import page
from server.web.photo_uploads import PhotoFile, use_photo
from server.web.replies import Done, Go
from server.web.requests import App
from server.web.routes.wizard import MovedMark, Spot
from server.web.routing import api_router
from vision.errors import BoxNotFound
from vision.reading import Image
from vision.view import as_points

router = api_router()


class Photographed(BaseModel):
    revision: int


@router.post("/api/games/{game}/photo", openapi_extra=file_body("image/*"))
async def photograph(app: App, game: str, upload: PhotoFile, after: int | None = None) -> Photographed:
    """Scores the round from one photo of the box, which is the request's body. A second photo replaces the first.

    With `after`, the number of the round whose result is shown, it is a photo of the next round, and starts that.
    """

    def score(photo: Image) -> int:
        if after is not None:
            app.photo_rounds.move_on(game, after)
        return app.photo_rounds.score(game, photo)

    try:
        return Photographed(revision=await use_photo(upload, score))
    except BoxNotFound:
        app.changes.announce(f"game:{game}")  # Its screens now offer to mark the corners.
        raise


@router.get("/games/{game}/corners")
def corners_page(request: Request, app: App, game: str) -> Response:
    if not (shot := app.photo_rounds.unread(game)):
        return RedirectResponse(f"/games/{game}", 303)
    height, width = shot.image.shape[:2]
    return page(request, "corners.html", game=game, shot=shot, shown=framing((), WIDTH * height / width))


@router.get("/api/games/{game}/corners/photo.jpg")
def unread_photo(app: App, game: str) -> Response:
    return Response(app.photo_rounds.require_unread(game).jpeg, media_type="image/jpeg")


@router.post("/api/games/{game}/corners/tap")
def tap_corner(app: App, game: str, body: Spot) -> Done:
    app.photo_rounds.edit_unread(game, lambda shot: shot.tapped(body.on(shot)))
    return Done()


@router.post("/api/games/{game}/corners/move")
def move_corner(app: App, game: str, body: MovedMark) -> Done:
    app.photo_rounds.edit_unread(game, lambda shot: shot.moved(body.mark, body.on(shot)))
    return Done()


@router.post("/api/games/{game}/corners/read")
def read_within_corners(app: App, game: str) -> Go:
    shot = app.photo_rounds.require_unread(game)
    app.photo_rounds.score(game, shot.image, as_points(box_shape(shot.points)))
    return Go(go=f"/games/{game}")


@router.get("/api/games/{game}/rounds/{round}/{moment}.jpg")
def round_picture(app: App, game: str, round: int, moment: str) -> Response:
    if not 0 < round < 10**9 or not (jpeg := app.round_picture(game, round, moment)):
        raise NotFound(msg("That picture was not kept."))
    return Response(jpeg, media_type="image/jpeg")
