"""Starting and playing games, as JSON."""

from dataclasses import replace
from itertools import islice
from typing import Any

from fastapi import Request, Response
from pydantic import BaseModel, Field

from core.commands import Strict
from core.errors import MissingValue
from core.messages import msg
from core.past import StepKind
from core.prompts import Prompt
from core.standings import Summary
from server import recycle_bin
from server.play.amending import DoesNotFit, MisfitStep, Preview
from server.play.games import ID_PATTERN, Stale
from server.play.timeline import Timeline
from server.services import Services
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
    news: list[str] = Field(description="What the latest step said. After an undo, what it took back.")
    state: dict[str, Any]


class LoggedStep(BaseModel):
    step: int = Field(description="What `amend` knows it by.")
    kind: StepKind
    command: dict[str, Any]
    lines: list[str]


class StepList(BaseModel):
    steps: list[LoggedStep]


class Proposal(Strict):
    command: dict[str, Any] = Field(description="An `amend`, or a correction of an earlier step.")


class MendPreview(BaseModel):
    amend: dict[str, Any] = Field(description="The mend as an `amend` command, to be sent with `later` filled in.")
    was: list[str] = Field(description="The step's lines until now.")
    now: list[str] = Field(description="Its lines after the mend.")
    differences: list[str] = Field(description="In the scores and the winner.")
    gone: list[str] = Field(description="Lines of later steps that leave the log.")
    new: list[str] = Field(description="Lines of later steps that enter it.")
    moves: list[str] = Field(description="What to move on the real table.")
    needless: list[str] = Field(description="Later steps that the mended game has no more use for.")
    misfits: list[MisfitStep]


class StepsDoNotFit(MendPreview, Refused):
    """The code is `misfit`: say in `later` what becomes of each of the `misfits`."""


class MovedOn(Refused):
    """The code is `stale`: `seen` is not the game's revision."""

    game: GameNow


class ValuesNeeded(Refused):
    """The code is `ask`: send `learn` with these printed values, then the command again."""

    keys: list[str]
    form: str = Field(description="The question as HTML, for the pages.")


_COMMAND_REFUSED = MovedOn | ValuesNeeded | StepsDoNotFit | Refused


@router.post("/{game}/commands", response_model=Accepted, responses={409: {"model": _COMMAND_REFUSED}})
def submit_command(request: Request, app: App, body: Submission, game: str) -> Any:
    """Applies one command, and answers once it is on disk."""
    try:
        after = app.games.submit(game, body.command, body.id, body.seen)
        # Built here, since FastAPI would go to another thread and back to check a returned model.
        return json_reply(Accepted(revision=after.revision), 200)
    except Stale as stale:
        now = _game_now(request, game, app.games.timeline(game))
        return json_reply(MovedOn(**dict(refused(request, stale.code, stale.message)), game=now), stale.status)
    except DoesNotFit as misfit:
        refusal, preview = refused(request, misfit.code, misfit.message), _worded_preview(request, misfit.preview)
        return json_reply(StepsDoNotFit(**dict(refusal), **dict(preview)), misfit.status)
    except MissingValue as missing:
        return values_needed(request, app.games.timeline(game), missing)


@router.post("/{game}/preview", response_model=MendPreview, responses={409: {"model": ValuesNeeded | Refused}})
def preview_mend(request: Request, app: App, body: Proposal, game: str) -> Any:
    """Says what a mend would change, and stores nothing."""
    try:
        return _worded_preview(request, app.games.preview(game, body.command))
    except MissingValue as missing:
        return values_needed(request, app.games.timeline(game), missing)


@router.get("/{game}/steps")
def list_steps(request: Request, app: App, game: str) -> StepList:
    """The whole log, oldest first."""
    steps = []
    for played in app.games.timeline(game).played_steps():
        lines = [worded(request, event.say) for event in played.step.events if event.say]
        steps.append(LoggedStep(step=played.revision, kind=played.kind, command=played.step.command, lines=lines))
    return StepList(steps=steps)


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
    """Starts a game with the same set-up, or gives the rematch that is being played."""
    new_game = app.games.rematch(game, body.id, takes_camera=not _camera_is_busy(app, game))
    return Started(id=new_game, go=f"/games/{new_game}")


@router.post("/{game}/resume")
def resume(app: App, game: str) -> Go:
    """Makes it the game that the big screen follows."""
    app.games.rows.put_first(game)
    app.changes.announce("history")
    return Go(go=f"/games/{game}")


@router.post("/{game}/delete")
def delete_game(request: Request, app: App, game: str) -> Notice:
    """Moves the game to the bin. Its id is free at once."""
    app.games.delete(game)
    return notice(request, msg("The game was deleted. The bin keeps it for {n} days.", n=recycle_bin.KEPT_DAYS))


def _camera_is_busy(app: Services, game: str) -> bool:
    """Whether it follows another game, in which frogs have been thrown and that is not over."""
    holder = app.table_snapshot().holder
    if not holder or holder.id == game or holder.over:
        return False
    position = app.games.timeline(holder.id).position
    round = app.table.throws_of(position.rules.kind).view(position)
    return round.number > 1 or bool(round.frogs)


def values_needed(request: Request, timeline: Timeline, missing: MissingValue) -> Response:
    position = timeline.position
    known = {each.key: each for each in position.rules.fields(position.state.edition)}
    form = render(request, "ask.html", fields=[known[key] for key in missing.keys])
    refusal = refused(request, missing.code, missing.message)
    return json_reply(ValuesNeeded(**dict(refusal), keys=list(missing.keys), form=form), 409)


def _worded_preview(request: Request, preview: Preview) -> MendPreview:
    names = ("was", "now", "differences", "gone", "new", "moves", "needless")
    lines = {name: [worded(request, line) for line in getattr(preview, name)] for name in names}
    misfits = [
        replace(
            each,
            said=worded(request, each.said),
            message=worded(request, each.message),
            question=each.question and _worded_prompt(request, each.question),
        )
        for each in preview.misfits
    ]
    return MendPreview(amend=preview.amend, misfits=misfits, **lines)


def _worded_prompt(request: Request, prompt: Prompt) -> Prompt:
    choices = tuple(replace(choice, label=worded(request, choice.label)) for choice in prompt.choices)
    return replace(prompt, text=worded(request, prompt.text), choices=choices)


def _game_now(request: Request, game: str, timeline: Timeline) -> GameNow:
    position = timeline.position
    return GameNow(
        id=game,
        kind=position.rules.kind,
        revision=timeline.revision,
        can_undo=timeline.can_undo,
        can_redo=bool(timeline.undone),
        prompt=_worded_prompt(request, position.prompt),
        summary=_worded_summary(request, position.summary),
        log=[worded(request, event.say) for event in islice(timeline.log(), _LOG_LINES)],
        news=[worded(request, event.say) for event in timeline.news if event.say],
        state=position.current_document,
    )


def _worded_summary(request: Request, summary: Summary) -> Summary:
    return replace(summary, stage=worded(request, summary.stage))
