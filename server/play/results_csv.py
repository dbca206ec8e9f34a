"""Every game's result, for a spreadsheet."""

import csv
import io
from datetime import datetime

from core.messages import ENGLISH, Language, msg
from server.play.games import Games

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r", "＝", "＋", "－", "＠")


_HEADINGS = (msg("started"), msg("game"), msg("id"), msg("finished"), msg("player"), msg("score"), msg("won"))


def results_csv(games: Games, language: Language = ENGLISH) -> str:
    """Where a comma is the decimal sign, spreadsheets expect semicolons between the cells."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter=";" if "," in language.number(0.5, "g") else ",")
    writer.writerow(map(language.word, _HEADINGS))
    for listing in games.rows.everything():
        started = datetime.fromtimestamp(listing.started).strftime("%Y-%m-%d %H:%M")
        about = [started, games.rules(listing.kind).title, listing.id, _yes_no(listing.summary.over)]
        for each in listing.summary.standings:
            cells = [_as_text(language.word(cell)) for cell in (*about, each.called)]
            writer.writerow([*cells, each.score, language.word(_yes_no(each.won))])
    # The mark makes Excel read the file as UTF-8.
    return "\ufeff" + text.getvalue()


def _as_text(cell: str) -> str:
    """A spreadsheet runs a cell that starts like a formula."""
    return f"'{cell}" if cell.lstrip().startswith(_FORMULA_STARTS) else cell


def _yes_no(flag: bool) -> str:
    return msg("yes") if flag else msg("no")
