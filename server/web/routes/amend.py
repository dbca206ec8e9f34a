"""Changing a line of the log: choose what to do, enter the step on the game's own page, and check the preview."""

from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal
from urllib.parse import urlencode

from fastapi import Request, Response
from fastapi.responses import HTMLResponse, RedirectResponse

from core.commands import Learn, Strict
from core.edition import extends
from core.errors import MissingValue, RuleError
from core.game import Position
from core.prompts import Choice
from server.games import COMPANIONS
from server.play.amend_draft import AmendDraft
from server.play.step_lines import headline, lines
from server.play.timeline import PlayedStep, Timeline
from server.services import Services
from server.web.game_page import render_play, render_setup, table_out_of_reach
from server.web.pages import page
from server.web.replies import Go
from server.web.requests import App
from server.web.routes.game_api import values_needed
from server.web.routing import api_router

Way = Literal["replace", "add", "answer"]
"""To `answer` is to add a step that the mended game itself asks for."""
_MOST_SHORTCUTS = 12

router = api_router()


class Entered(Strict):
    command: dict[str, Any]


@dataclass(frozen=True)
class Amending:
    """What a game's page is told while it takes a past step."""

    line: str
    command: dict[str, Any]
    """The step as it was given. Empty if a forgotten step is being added."""
    way: Way
    back: str


@router.get("/games/{game}/amend")
def choose(request: Request, app: App, game: str, step: int = 1) -> HTMLResponse:
    timeline = app.games.timeline(game)
    played = timeline.step(step)
    before = timeline.before(step).position
    variables = {"played": played, "lines": lines(played.step.events), "shortcuts": _shortcuts(before, played)}
    return page(request, "amend/choose.html", **_common(game, timeline), stage=before.summary.stage, **variables)


@router.get("/games/{game}/amend/{token}")
def check(request: Request, app: App, game: str, token: str) -> Response:
    draft, timeline = AmendDraft.read(token), app.games.timeline(game)
    if not draft.edits:
        return RedirectResponse(f"/games/{game}/log")
    variables = _common(game, timeline) | {"draft": draft}
    try:
        preview = app.games.preview(game, draft.command)
    except RuleError as fault:
        return page(request, "amend/refused.html", **variables, fault=fault)
    if preview.misfits:
        misfit = preview.misfits[0]
        if misfit.question:
            return RedirectResponse(f"/games/{game}/amend/{token}/answer/{misfit.step}")
        now, then = (each.before(misfit.step).position.prompt for each in (preview.timeline, timeline))
        variables |= {"asks": now.text, "is_still_asked": (now.kind, now.who) == (then.kind, then.who)}
    return page(request, "amend/preview.html", **variables, preview=preview)


@router.get("/games/{game}/amend/{token}/{way}/{step}")
def enter(request: Request, app: App, game: str, token: str, way: Way, step: int) -> HTMLResponse:
    draft, timeline = AmendDraft.read(token), app.games.timeline(game)
    played = timeline.step(step)
    back = f"/games/{game}/amend/{token}" if draft.edits else f"/games/{game}/amend?step={step}"
    if way == "answer":  # The preview would only lead back to this question.
        back = f"/games/{game}/log#lines"
    amending = Amending(headline(played.step.events), played.step.command if way == "replace" else {}, way, back)
    if not played.before:
        kind = timeline.position.rules.kind
        return HTMLResponse(render_setup(request, app, kind, amending=amending, teaching=None))
    before = _before(app, game, draft, step)
    own = {"amending": amending, "table": table_out_of_reach(app), "kept_picture": None}
    return HTMLResponse(render_play(request, app, game, before, **own))


@router.post("/api/games/{game}/amend/{token}/{way}/{step}", response_model=None, include_in_schema=False)
def take(request: Request, app: App, body: Entered, game: str, token: str, way: Way, step: int) -> Go | Response:
    """Adds the command to the draft, unless the game would have refused it then. Stores nothing."""
    draft, played = AmendDraft.read(token), app.games.timeline(game).step(step)
    command, before = body.command, _before(app, game, draft, step)
    is_aside = command.get("type") == Learn.type_name != played.step.command.get("type")
    longer = draft.adding(step, command) if is_aside or way != "replace" else draft.replacing(step, command)
    try:
        if draft.edits and draft.edits[0].step != step:  # The preview would only list it as not fitting.
            before.position.decide(command)
        app.games.preview(game, longer.command)
    except MissingValue as missing:
        return values_needed(request, before, missing)
    address = f"/games/{game}/amend/{longer.token}"
    return Go(go=f"{address}/{way}/{step}" if is_aside else address)


def _common(game: str, timeline: Timeline) -> dict[str, Any]:
    rules = timeline.position.rules

    def filled_in(command: dict[str, Any]) -> str:
        return urlencode(
            {key: each for key, each in COMPANIONS[rules.kind].query_for(command).items() if each is not None}
        )

    return {"game": game, "rules": rules, "revision": timeline.revision, "draft": AmendDraft(), "filled_in": filled_in}


def _before(app: Services, game: str, draft: AmendDraft, step: int) -> Timeline:
    """The game just before the step, as mended so far, and knowing the printed values that were entered since."""
    now = app.games.timeline(game)
    before = (app.games.preview(game, draft.command).timeline if draft.edits else now).before(step)
    position, edition = before.position, before.position.state.edition
    known = {**app.editions.get(position.rules), **now.position.state.edition}
    since = {key: entry.model_dump() for key, entry in known.items() if extends(entry, edition.get(key))}
    document = position.current_document
    informed = Position(position.rules, document | {"edition": document["edition"] | since})
    # The step may itself be the answer to a question about a printed value, which must then still be asked.
    return replace(before, position=informed) if informed.prompt == position.prompt else before


def _shortcuts(before: Position[Any], played: PlayedStep) -> list[Choice]:
    """The likeliest replacements: the game's own, or else the other answers to what it was asking."""
    if not played.before:
        return []
    given = played.step.command
    offered = list(before.rules.alternatives(before.state, given))
    if not offered and not before.prompt.are_examples:
        offered = [each for each in before.prompt.choices if each.command.get("type") == given.get("type")]
        offered = offered if len(offered) <= _MOST_SHORTCUTS else []
    with suppress(RuleError):  # A stored command may be one that the rules no longer read.
        read = before.rules.read_command
        return [each for each in offered if read(each.command) != read(given)]
    return offered
