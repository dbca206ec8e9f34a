"""The link that hands a finished game to the BG Stats app. Nothing is sent until a player taps it."""

import json
from datetime import UTC, datetime
from typing import Any
from urllib.parse import quote

from core.names import name_key
from core.standings import Standing
from server.companion import Companion
from server.play.timeline import Timeline
from server.storage.games import GameRows
from server.storage.players import Player

_ADDRESS = "https://app.bgstatsapp.com/createPlay.html?data="


def bg_stats_link(rows: GameRows, game: str, timeline: Timeline, companion: Companion[Any]) -> str:
    """Blank texts are sent, as the Android app is reported to need them. A number that is unknown is left out."""
    steps, summary, people = timeline.played_steps(), timeline.position.summary, rows.names.in_game(game)
    standings = summary.standings
    ended = next(played.step.at for played in reversed(steps) if played.kind == "played")
    winning = [each.score for each in standings if each.won]
    highest_wins = not winning or max(winning) == max(each.score for each in standings)

    def merit(standing: Standing) -> tuple[bool, int]:
        return standing.won, standing.score if highest_wins else -standing.score

    def player(standing: Standing) -> dict[str, Any]:
        known = people.get(name_key(standing.name), Player(standing.name.casefold(), standing.name))
        return {
            "name": known.name,
            "sourcePlayerId": known.id,
            "score": summary.throws[standings.index(standing)] if summary.throws else standing.score,
            "rank": 1 + sum(merit(other) > merit(standing) for other in standings),
            "winner": standing.won,
            "startPlayer": False,
            "role": "",
        }

    play = {
        "sourceName": "Swampside",
        "sourcePlayId": f"{game}-{steps[0].step.at:.0f}",  # A deleted game's id may be used again.
        "playDate": datetime.fromtimestamp(ended, UTC).strftime("%Y-%m-%d %H:%M:%S"),
        **({"durationMin": minutes} if (minutes := round(rows.seconds_played(game) / 60)) else {}),
        "location": "",
        "board": str(summary.variant),
        "comments": "",
        "game": {
            "name": companion.rules.title,
            "sourceGameId": companion.rules.kind,
            **({"bggId": companion.bgg_id} if companion.bgg_id else {}),
            "highestWins": highest_wins and not summary.throws,
            "noPoints": False,
        },
        "players": [player(each) for each in standings],
    }
    return _ADDRESS + quote(json.dumps(play, ensure_ascii=False, separators=(",", ":")), safe="")
