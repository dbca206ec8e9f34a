"""One game as JSON, out and in, and all results as CSV."""

import csv
import io
from collections.abc import Sequence
from datetime import datetime
from typing import Any

from pydantic import BaseModel, Field

from core.game import Position, Rules
from server.errors import Refusal
from server.play.games import DAMAGE, Games, new_id
from server.play.json_files import check_format, read_object
from server.play.timeline import Timeline
from server.storage.games import Step

FORMAT, VERSION = "swampside-game", 1
MOST_STEPS = 20_000
ID_PATTERN = r"^[A-Za-z0-9_-]{1,64}$"
_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")


class _GameFile(BaseModel):
    id: str = Field(pattern=ID_PATTERN)
    game: str
    game_format: int
    steps: list[Step] = Field(min_length=1)


def export_game(games: Games, game: str) -> dict[str, Any]:
    listing = games.rows.listing(game)
    content = _GameFile(id=game, game=listing.kind, game_format=listing.format, steps=games.rows.steps(game))
    return {"format": FORMAT, "version": VERSION, **content.model_dump(mode="json")}


def import_game(games: Games, data: bytes) -> tuple[str, bool]:
    """The game's id here, and whether it is new."""
    content = read_object(data, "The file")
    check_format(content, FORMAT, VERSION, "a game")
    try:
        file = _GameFile.model_validate(content)
    except ValueError:
        raise _damaged() from None
    return take_in(games, file.id, file.game, file.game_format, file.steps)


def take_in(games: Games, game: str, kind: str, format: int, steps: Sequence[Step]) -> tuple[str, bool]:
    """Never replaces a game: one that differs from its namesake here comes in beside it."""
    rules = games.rules(kind)
    if format > rules.format:
        raise Refusal("This game was played with a newer Swampside. Update Swampside to open it.")
    if len(steps) > MOST_STEPS:
        raise Refusal(f"This game has more than {MOST_STEPS:,} steps, which is the most that can be imported.")
    _check(rules, steps)
    for candidate in (game, f"{game[:32]}-{len(steps)}", new_id()):
        if not games.rows.exists(candidate):
            break
        if [step.id for step in games.rows.steps(candidate)[: len(steps)]] == [step.id for step in steps]:
            return candidate, False
    games.adopt(candidate, rules, steps)
    return candidate, True


def results_csv(games: Games) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(["started", "game", "id", "finished", "player", "score", "won"])
    for listing in games.rows.everything():
        started = datetime.fromtimestamp(listing.started).strftime("%Y-%m-%d %H:%M")
        about = [started, games.rules(listing.kind).title, _as_text(listing.id), _yes_no(listing.summary.over)]
        writer.writerows([*about, _as_text(s.name), s.score, _yes_no(s.won)] for s in listing.summary.standings)
    # The mark makes Excel read the file as UTF-8.
    return "\ufeff" + text.getvalue()


def _check(rules: Rules[Any], steps: Sequence[Step]) -> None:
    try:
        timeline = Timeline.replay(rules, steps)
        for moment in (*timeline.moments(), *timeline.undone):
            position = Position(rules, moment.document)
            moment.step.scores = [standing.score for standing in position.summary.standings]
            if not position.prompt.kind or "edition" not in moment.document:
                raise ValueError("not a whole state")
        timeline.tallies()
    except DAMAGE:
        raise _damaged() from None


def _damaged() -> Refusal:
    return Refusal("The game in this file is damaged or was edited. Nothing was imported. Export it again.")


def _as_text(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell


def _yes_no(flag: bool) -> str:
    return "yes" if flag else "no"
