"""The pages that change a line serve every kind of step, in every game."""

from contextlib import suppress
from random import Random

import pytest

from core.errors import RuleError
from server.errors import Refusal
from server.play.amend_draft import AmendDraft
from server.services import Services
from tests.core.random_commands import random_command
from tests.core.test_contract import PLAYS
from tests.server.client import Client
from tests.site import serving


def play_at_random(games, kind, setup):
    timeline, random = games.timeline(games.start(kind, setup, "game", seed=1)), Random(1)
    for _ in range(60):
        choices, rules = timeline.position.prompt.choices, timeline.position.rules
        command = random.choice(choices).command if choices and random.random() < 0.6 else random_command(rules, random)
        with suppress(RuleError, Refusal):
            timeline = games.submit("game", command)
    return timeline


@pytest.mark.parametrize(("kind", "setup"), dict(PLAYS).items(), ids=dict(PLAYS))
def test_every_kind_of_step_can_be_opened_struck_out_and_entered_again(tmp_path, kind, setup):
    with serving(Services(tmp_path, demo=True)) as site, Client(site.url) as host:
        timeline = play_at_random(site.app.games, kind, setup)
        steps = {each.step.command.get("type"): each for each in timeline.played_steps() if each.kind == "played"}
        assert len(steps) > 2
        for name, played in steps.items():
            step, amend = played.revision, "/games/game/amend"
            struck, entry = AmendDraft().replacing(step, None).token, f"{amend}/new/replace/{step}"
            taken = host.post(f"/api{entry}", json={"command": played.step.command})
            assert taken.is_success, (name, taken.text)
            for path in (f"{amend}?step={step}", f"{amend}/{struck}", entry, taken.json()["go"]):
                assert host.get(path, follow_redirects=True).status_code == 200, (name, path)
        assert site.app.games.timeline("game").revision == timeline.revision
