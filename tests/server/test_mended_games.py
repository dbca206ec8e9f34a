"""Over random games of every kind: players who answer each question truly end with the game that was on the table."""

import json
from functools import partial
from itertools import islice

import pytest

from benchmarks.slips import WAYS, mended, rules_of, slips
from server.play.game_files import export_game, import_game
from server.play.timeline import Timeline

SLIPS = 12


@pytest.mark.parametrize("way", WAYS)
def test_a_mended_game_equals_the_game_on_the_table(app, elsewhere, way):
    for number, slip in enumerate(islice(slips(way, seed=1), SLIPS)):
        game = slip.store(app.games, f"game-{number}")
        mend = mended(slip, partial(app.games.preview, game))
        assert mend.position.document == slip.table().document, mend.amend

        stored = app.games.submit(game, mend.amend)
        assert stored.revision == len(slip.entered) + 1
        assert Timeline.replay(rules_of(way), app.games.rows.steps(game)).position.document == stored.position.document
        assert app.games.submit(game, {"type": "undo"}).position.document == slip.entered[-1].later.document
        assert app.games.submit(game, {"type": "redo"}).position.document == stored.position.document

    import_game(elsewhere.games, json.dumps(export_game(app.games, game)).encode())
    assert elsewhere.games.timeline(game).position.document == stored.position.document
