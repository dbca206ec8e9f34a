"""Every game's result, for a spreadsheet."""

import csv
import io
from datetime import datetime

from server.play.games import Games

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")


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


def _as_text(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell


def _yes_no(flag: bool) -> str:
    return "yes" if flag else "no"
