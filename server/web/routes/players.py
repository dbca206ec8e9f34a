"""The people who have played: their records, and renaming or merging them."""

from urllib.parse import urlencode

from fastapi import Request
from fastapi.responses import HTMLResponse
from pydantic import Field

from core.commands import Strict
from core.errors import objection
from core.messages import msg
from core.names import Name, name_key
from server.errors import NotFound
from server.games import COMPANIONS
from server.players.heat_map import heat_map
from server.players.throwing import throwing_of_player
from server.storage.games import GameRows, PlayerRecord
from server.storage.records import Records
from server.web.charts import line_chart
from server.web.pages import page
from server.web.replies import Go
from server.web.requests import App
from server.web.routing import api_router

_PLAYERS_SHOWN = 200
_RIVALS_SHOWN = 12

router = api_router()


class RenamePlayer(Strict):
    name: str
    to: Name
    overrule: bool = Field(default=False, description="Agrees to a merge, if `to` is another player's name.")


class SplitPlayers(Strict):
    player: str = Field(description="The id of the player who was merged into another.")


@router.get("/players")
def players(request: Request, app: App) -> HTMLResponse:
    return page(request, "players.html", players=app.games.rows.players(_PLAYERS_SHOWN))


@router.get("/player")
def player(request: Request, app: App, name: str = "", game: str = "") -> HTMLResponse:
    rows = app.games.rows
    records = _records(rows, name)
    thrown = {kind: throwing_of_player(rows, name, kind) for kind, each in COMPANIONS.items() if each.throws}
    thrown = {kind: throwing for kind, throwing in thrown.items() if throwing.throws}
    shown = game if game in thrown else next(iter(thrown), None)
    variables = {
        "name": next(iter(records.values())).name,
        "records": records,
        "bests": {kind: each.bests(rows.finished_by(name, kind)) for kind, each in COMPANIONS.items()},
        "rivals": Records(app.database).head_to_head(name, _RIVALS_SHOWN),
        "names": [each.name for each in rows.players(_PLAYERS_SHOWN) if name_key(each.name) != name_key(name)],
        "merged": rows.names.merged_into(name),
        "thrown": thrown,
        "shown": shown,
        "heat": heat_map(thrown[shown].landings) if shown else None,
        "trend": line_chart([(msg("Each game, oldest first"), thrown[shown].rates)], high=100) if shown else None,
    }
    return page(request, "player.html", **variables)


@router.post("/api/players/rename")
def rename_player(app: App, body: RenamePlayer) -> Go:
    """Giving another player's name merges the two. The games' logs keep the names that they were played under."""
    rows = app.games.rows
    with app.games.lock:
        _records(rows, body.name)
        if name_key(body.to) != name_key(body.name) and rows.record_by_kind(body.to) and not body.overrule:
            raise objection(
                "illegal.merges_players",
                "{other} has played here too. This joins the games of {name} and {other} under one name.",
                name=body.name,
                other=body.to,
            )
        rows.names.rename(body.name, body.to)
    app.changes.announce("history")
    return Go(go=_address(body.to))


@router.post("/api/players/split")
def split_players(app: App, body: SplitPlayers) -> Go:
    """Undoes a merge."""
    with app.games.lock:
        name = app.games.rows.names.split(body.player)
    app.changes.announce("history")
    return Go(go=_address(name))


def _records(rows: GameRows, name: str) -> dict[str, PlayerRecord]:
    if not (records := rows.record_by_kind(name)):
        raise NotFound(msg("Nobody of that name has played. Look in Players."))
    return records


def _address(name: str) -> str:
    return f"/player?{urlencode({'name': name})}"
