"""Looking back on a game: its log with the chart, and its replay."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from math import ceil

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from core.journal import followed_events
from core.messages import sentences
from core.past import StepKind
from server.games import COMPANIONS
from server.play.step_lines import lines
from server.play.timeline import PlayedStep, Timeline
from server.web.charts import score_chart
from server.web.game_page import render_play, table_out_of_reach
from server.web.pages import page
from server.web.requests import App, whole_number
from server.web.wording import worded

_LINES_A_PAGE = 100

router = APIRouter()


@dataclass(frozen=True)
class LogLine:
    step: int
    kind: StepKind
    text: str
    stage: str
    """Where the game stood when the step was given."""


@router.get("/games/{game}/log")
def log(request: Request, app: App, game: str, find: str = "") -> HTMLResponse:
    timeline = app.games.timeline(game)
    steps, position = timeline.played_steps(), timeline.position
    found = [line for played in reversed(steps) for line in _lines_of(played)]
    if wanted := find.strip().casefold():
        found = [(played, kind, text) for played, kind, text in found if wanted in worded(request, text).casefold()]
    pages = max(1, ceil(len(found) / _LINES_A_PAGE))
    at = whole_number(request, "page", 1, 1, pages)
    shown = [
        LogLine(each.revision, kind, text, timeline.as_of(each.before or each).position.summary.stage)
        for each, kind, text in found[(at - 1) * _LINES_A_PAGE : at * _LINES_A_PAGE]
    ]
    scores = [played.step.scores for played in steps]
    chart = score_chart(position.summary.standings, scores, app.table_snapshot().swatches)
    variables = {"rules": position.rules, "started": steps[0].step.at, "lines": shown, "chart": chart}
    return page(request, "log.html", game=game, at=at, pages=pages, **variables)


@router.get("/games/{game}/replay")
def replay(request: Request, app: App, game: str) -> HTMLResponse:
    timeline = app.games.timeline(game)
    steps = timeline.played_steps()
    at = whole_number(request, "replay", 1, 1, len(steps))
    place = {
        "at": at,
        "of": len(steps),
        "back": next((played.number for played in reversed(steps[: at - 1]) if _speaks(played)), 1),
        "next": next((played.number for played in steps[at:] if _speaks(played)), len(steps)),
    }
    then = timeline.as_of(steps[at - 1])
    picture = None if _more_is_thrown(then, steps[at:]) else app.kept_picture(game, then.position)
    own = {"replay": place, "table": table_out_of_reach(app), "kept_picture": picture}
    return HTMLResponse(render_play(request, app, game, then, **own))


def _speaks(played: PlayedStep) -> bool:
    return any(event.say for event in played.step.events)


def _lines_of(played: PlayedStep) -> Iterator[tuple[PlayedStep, StepKind, str]]:
    """Newest first. Printed values that changed just before a step get a line of their own, so as not to bury its."""
    if own := lines(played.step.events):
        yield played, played.kind, sentences(*own)
    if of_values := [event.say for event in followed_events(played.step.events) if event.say]:
        yield played, "mend", sentences(*of_values)


def _more_is_thrown(then: Timeline, later: Sequence[PlayedStep]) -> bool:
    """A round keeps only its last picture, which would show frogs that have yet to land."""
    if not (throws := COMPANIONS[then.position.rules.kind].throws):
        return False
    round = throws.view(then.position)
    for played in later:
        view = throws.view(then.as_of(played).position)
        if view.number != round.number:
            break
        if len(view.frogs) > len(round.frogs):
            return True
    return False
