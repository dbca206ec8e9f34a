"""Starting and playing games, as JSON."""

from dataclasses import replace
from itertools import islice
from typing import Any

from fastapi import Request
from pydantic import BaseModel, Field

from core.commands import Strict
from core.errors import MissingValue
from core.game import Prompt, Summary
from core.messages import msg
from server import recycle_bin
from server.play.games import ID_PATTERN, Stale
from server.play.timeline import Timeline
from server.storage.games import Listing
from server.web.pages import render
from server.web.replies import Go, Notice, Refused, json_reply, notice, refused
from server.web.requests import OFFSET_PARAMETER, App, offset_of
from server.web.routing import api_router
from server.web.wording import worded

_GAMES_LISTED = 100
_LOG_LINES = 20

router = api_router("/api/games")


class Rematch(Strict):
    id: str | None = Field(default=None, pattern=ID_PATTERN, description="A repeated id starts nothing new.")


class NewGame(Rematch):
    kind: str
    setup: dict[str, Any]
    seed: int | None = Field(default=None, ge=0, lt=2**53)


class Submission(Strict):
    id: str = Field(pattern=ID_PATTERN, description="Yours to choose. A repeat of it changes nothing.")
    seen: int = Field(description="The revision that you were looking at.")
    command: dict[str, Any]


class Accepted(BaseModel):
    revision: int


class Started(Go):
    id: str


class GameList(BaseModel):
    games: list[Listing]


class GameNow(BaseModel):
    id: str
    kind: str
    revision: int
    can_undo: bool
    can_redo: bool
    prompt: Prompt
    summary: Summary
    log: list[str] = Field(description="The latest lines, newest first.")
    state: dict[str, Any]


class MovedOn(Refused):
    """The code is `stale`: `seen` is not the game's revision."""

    game: GameNow


class ValuesNeeded(Refused):
    """The code is `ask`: send `learn` with these printed values, then the command again."""

    keys: list[str]
    form: str = Field(description="The question as HTML, for the pages.")


@router.post("/{game}/commands", response_model=Accepted, responses={409: {"model": MovedOn | ValuesNeeded | Refused}})
def submit_command(request: Request, app: App, body: Submission, game: str) -> Any:
    """Applies one command, and answers once it is on disk."""
    try:
        # Built here, since FastAPI would go to another thread and back to check a returned model.
        return json_reply(Accepted(revision=app.games.submit(game, body.command, body.id, body.seen).revision), 200)
    except Stale as stale:
        now = _game_now(request, game, app.games.timeline(game))
        return json_reply(MovedOn(**dict(refused(request, stale.code, stale.message)), game=now), stale.status)
    except MissingValue as missing:
        position = app.games.timeline(game).position
        known = {each.key: each for each in position.rules.fields(position.state.edition)}
        form = render(request, "ask.html", fields=[known[key] for key in missing.keys])
        refusal = refused(request, missing.code, missing.message)
        return json_reply(ValuesNeeded(**dict(refusal), keys=list(missing.keys), form=form), 409)


@router.get("", openapi_extra=OFFSET_PARAMETER)
def list_games(request: Request, app: App) -> GameList:
    """Up to 100 games, last played first."""
    listings = app.games.rows.newest(_GAMES_LISTED, offset_of(request))
    return GameList(games=[replace(each, summary=_worded_summary(request, each.summary)) for each in listings])


@router.post("")
def start_game(app: App, body: NewGame) -> Started:
    game = app.games.start(body.kind, body.setup, body.id, body.seed)
    return Started(id=game, go=f"/games/{game}")


@router.get("/{game}")
def show_game(request: Request, app: App, game: str) -> GameNow:
    return _game_now(request, game, app.games.timeline(game))


@router.post("/{game}/rematch")
def rematch(app: App, body: Rematch, game: str) -> Started:
    """Starts a game with the same set-up."""
    new_game = app.games.rematch(game, body.id)
    return Started(id=new_game, go=f"/games/{new_game}")


@router.post("/{game}/delete")
def delete_game(request: Request, app: App, game: str) -> Notice:
    """Moves the game to the bin. Its id is free at once."""
    app.games.delete(game)
    return notice(request, msg("The game was deleted. The bin keeps it for {n} days.", n=recycle_bin.KEPT_DAYS))


def _game_now(request: Request, game: str, timeline: Timeline) -> GameNow:
    position, prompt = timeline.position, timeline.position.prompt
    choices = tuple(replace(choice, label=worded(request, choice.label)) for choice in prompt.choices)
    return GameNow(
        id=game,
        kind=position.rules.kind,
        revision=timeline.revision,
        can_undo=timeline.now.before is not None,
        can_redo=bool(timeline.undone),
        prompt=replace(prompt, text=worded(request, prompt.text), choices=choices),
        summary=_worded_summary(request, position.summary),
        log=[worded(request, event.say) for event in islice(timeline.log(), _LOG_LINES)],
        state=position.current_document,
    )


def _worded_summary(request: Request, summary: Summary) -> Summary:
    return replace(summary, stage=worded(request, summary.stage))
