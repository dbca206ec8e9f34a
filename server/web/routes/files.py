"""Games, results and backups as files, out and in."""

from pathlib import Path
from typing import Annotated

from fastapi import Request
from fastapi.responses import Response

from core.messages import ENGLISH, msg, plural, sentences
from server.backup import LARGEST_BACKUP, restore, write_backup
from server.play.game_files import GameFile, export_game, import_game
from server.play.merging import Outcome
from server.play.results_csv import results_csv
from server.web.downloads import attachment, file_download, json_download
from server.web.openapi import file_body, file_reply
from server.web.replies import Notice, notice
from server.web.requests import App, File, saved_upload
from server.web.routing import api_router
from server.web.wording import language_of, worded

_OUTCOMES: dict[Outcome, str] = {
    "added": msg("The game is imported."),
    "continued": msg("That game was here, and now has the later steps too."),
    "already_here": msg("That game is here already."),
}

router = api_router("/api")


class Imported(Notice):
    id: str
    outcome: Outcome


@router.get("/games/{game}/export", response_model=GameFile)
def download_game(app: App, game: str) -> Response:
    content = export_game(app.games, game)
    return json_download(content, f"{content['game']}-{game}.json")


@router.post("/games/import", openapi_extra=file_body("application/json", GameFile))
def upload_game(request: Request, app: App, data: File) -> Imported:
    """Adds the game, or continues its copy here. `id` is its id here, which may not be the file's."""
    game, outcome, left_out = import_game(app.games, data)
    lacking = plural(
        "{n} round picture did not fit, and is left out.", "{n} round pictures did not fit, and are left out.", left_out
    )
    message = sentences(_OUTCOMES[outcome], lacking if left_out else None)
    return Imported(id=game, outcome=outcome, message=worded(request, message))


@router.get("/results.csv", response_class=Response, responses=file_reply("text/csv"))
def download_results(request: Request, app: App, translated: bool = False) -> Response:
    """One row for each player of each game. If `translated`, it suits a spreadsheet in the request's language."""
    table = results_csv(app.games, language_of(request) if translated else ENGLISH)
    return Response(table, media_type="text/csv", headers=attachment("swampside-results.csv"))


@router.get("/backup", response_class=Response, responses=file_reply("application/zip"))
def download_backup(app: App) -> Response:
    return file_download(app.folder, lambda path: write_backup(app, path), "swampside-backup.zip")


@router.post("/backup/restore", openapi_extra=file_body("application/zip"))
def restore_backup(request: Request, app: App, upload: Annotated[Path, saved_upload(LARGEST_BACKUP)]) -> Notice:
    """Adds what is missing here, and replaces nothing."""
    return notice(request, restore(app, upload))
