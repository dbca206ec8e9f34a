"""What outside input is refused in every game."""

import pytest

from core.commands import parse
from core.edition import Field
from core.errors import Malformed
from core.names import checked_name
from server.games import COMPANIONS
from server.web.routes.game_api import Submission


@pytest.mark.parametrize(
    ("kind", "command"),
    [
        ("nenuphar", {"type": "adjust", "player": True, "points": 1}),
        ("nenuphar", {"type": "save", "decisions": [{"player": False}]}),
        ("nenuphar", {"type": "add_frog", "player": 0, "place": "bass", "xy": [True, 2]}),
        ("namiji", {"type": "adjust", "player": True, "points": 1}),
        ("nippon", {"type": "tally", "player": 0, "counts": [True] * 9}),
    ],
)
def test_true_is_no_number(kind, command):
    with pytest.raises(Malformed, match="must be a number"):
        COMPANIONS[kind].rules.read_command(command)


def test_true_is_no_revision_but_digits_from_a_form_are():
    assert parse(Submission, {"id": "a", "seen": "3", "command": {"on": True}}).seen == 3
    with pytest.raises(Malformed, match="seen"):
        parse(Submission, {"id": "a", "seen": True, "command": {}})


@pytest.mark.parametrize("name", ["\u3164", "\u2800 \u2800", "\u200d", "\u0301", "\u00a0"])
def test_a_name_that_shows_as_nothing_is_refused(name):
    with pytest.raises(Malformed):
        checked_name(name)
    with pytest.raises(Malformed):
        Field("name", "Name", "Box", "text").parse(name)


@pytest.mark.parametrize("kind", ["text", "number"])
def test_true_is_no_printed_name_or_number(kind):
    with pytest.raises(Malformed):
        Field("key", "Label", "Box", kind).parse(True)
