"""The big screen: a page with no controls, for a television."""

import base64
from typing import Any

from fastapi import APIRouter, Request
from fastapi.responses import HTMLResponse

from server.errors import Refusal
from server.games import COMPANIONS
from server.play.timeline import Timeline
from server.services import Services
from server.show.calls import latest_call
from server.show.ending import ending_of
from server.show.marks import marks_on
from server.show.race import runners_of
from server.show.recap import recap_of
from server.web.pages import page
from server.web.requests import App

_REPLAY_SECONDS = 2.5

router = APIRouter()


@router.get("/show")
def show(request: Request, app: App, game: str = "") -> HTMLResponse:
    """Follows the game that had the latest step, unless `game` names one."""
    game = game or next((listing.id for listing in app.games.rows.newest(1)), "")
    try:
        timeline = app.games.timeline(game)
    except Refusal:
        # Nobody can press Back on a television, so it waits for the next game.
        return page(request, "show/waiting.html")
    return page(request, "show/show.html", **_variables(app, game, timeline))


@router.get("/show/replay", include_in_schema=False)
def replay(app: App, at: float) -> dict[str, Any]:
    """The throw that led to the step at this time."""
    frames = app.table.replays.behind(at)
    shown = [(t, jpeg) for t, jpeg in frames if frames[-1][0] - t <= _REPLAY_SECONDS]
    return {"frames": [{"t": t, "jpeg": base64.b64encode(jpeg).decode()} for t, jpeg in shown]}


def _variables(app: Services, game: str, timeline: Timeline) -> dict[str, Any]:
    position, table = timeline.position, app.table_snapshot()
    companion = COMPANIONS[position.rules.kind]
    recap = recap_of(timeline, companion.scoreboard)
    runners = runners_of(position.summary.standings, recap.board)
    call = latest_call(recap, runners, timeline.now.number)
    was_filmed = call and call.highlight.is_throw and app.table.replays.behind(call.highlight.at)
    return {
        "game": game,
        "rules": position.rules,
        "prompt": position.prompt,
        "summary": position.summary,
        "board": recap.board,
        "runners": runners,
        "latest": call,
        "has_replay": bool(was_filmed) and table.is_with(game),
        "last_line": next((event.say for event in timeline.log()), ""),
        "ending": ending_of(timeline, companion.scoreboard),
        "table": table,
        "is_held": bool(companion.throws and not companion.throws.view(position).takes_throws),
        "kept_picture": app.kept_picture(game, position),
        "marks_on": marks_on,
    }
