"""Over random games of each kind: a mended game equals the game that was entered rightly from the start."""

import json
from contextlib import suppress
from random import Random

import pytest

from core.errors import RuleError
from core.game import begin
from core.past import Past
from server.play.game_files import export_game, import_game
from server.play.timeline import Timeline
from server.storage.games import Step
from tests.core.nenuphar_table import setup
from tests.core.nippon_random import random_commands
from tests.core.random_commands import random_command
from tests.core.steps import played

PLAYS = {
    "nenuphar-real": setup(3, way="real"),
    "nenuphar-drawn": setup(2, way="drawn"),
    "namiji-solo": {"players": ["Ann"]},
    "namiji-sheet": {"players": ["Ann", "Ben"], "mode": "sheet"},
    "nippon": setup(2),
    "drills": setup(2, drill="round"),
}
LONGEST, SLIPS = 30, 10


def legal_command(position, random):
    """One that does not end the game, if there is any."""
    rules, choices = position.rules, position.prompt.choices
    for _ in range(200):
        command = random.choice(choices).command if choices and random.random() < 0.6 else random_command(rules, random)
        with suppress(RuleError):
            parsed, after = rules.read_command(command), position.play(command)
            if after.document["edition"] == position.document["edition"] and command["type"] not in ("finish", "leave"):
                return parsed.as_json()
    return None


def right_commands(position, random):
    if position.rules.kind == "nippon":
        commands = random_commands(position, random.randrange(99), most=LONGEST)
        return [position.rules.read_command(command).as_json() for command in commands]
    commands = []
    while len(commands) < LONGEST and not position.summary.over and (command := legal_command(position, random)):
        commands.append(command)
        position = position.play(command)
    return commands


def with_a_slip(right, random):
    """The game as it was wrongly entered, for as long as the rules let it pass; its mend; and where that leads."""
    at = random.randrange(1, len(right) - 1)
    wrong = legal_command(right[at].earlier, random)
    entered, resumes, mend = random.choice(
        [
            ([wrong], at + 1, {"command": right[at].command}),
            ([wrong], at, {"command": None}),
            ([right[at + 1].command], at + 2, {"add_before": [right[at].command]}),
        ]
    )
    game = right[:at]
    with suppress(RuleError):
        for command in [*entered, *(past.command for past in right[resumes:])]:
            position = game[-1].later
            events = position.decide(command)
            game.append(Past(len(game) + 1, command, events, position, position.after(events)))
    return (
        (game, {"type": "amend", "step": at + 1, **mend}, right[: resumes + len(game) - at - 1]) if game[at:] else None
    )


def draws(game):
    return [draw for past in game for event in past.events for draw in event.draws]


def lines(steps):
    return [event.say for step in steps for event in step.events if event.say]


@pytest.mark.parametrize("play", PLAYS)
def test_a_mended_game_equals_the_game_entered_rightly(app, elsewhere, play):
    rules, random, compared = app.games.rules(play.partition("-")[0]), Random(play), 0
    not_comparable = 0
    for attempt in range(10 * SLIPS):
        if attempt % 15 == 0:
            opening = begin(rules, PLAYS[play], rules.sample_edition(), attempt)
            whole = played(rules, PLAYS[play], right_commands(opening, random), rules.sample_edition(), attempt)
        if len(whole) < 4 or not (slip := with_a_slip(whole, random)):
            continue
        wrong, amend, right = slip
        game = f"game-{attempt}"
        steps = [Step(id=str(past.step), at=attempt, command=past.command, events=past.events) for past in wrong]
        app.games.store(game, rules, steps, rules.format)
        preview = app.games.preview(game, amend)
        standing = [played.step for played in preview.timeline.played_steps() if played.kind == "played"]
        # After the slip, the same words may have meant another player's move, and other cards may have been seen.
        if [step.command for step in standing] != [past.command for past in right] or draws(wrong) != draws(right):
            not_comparable += 1
            continue

        mended = app.games.submit(game, amend)
        assert mended.position.document == right[-1].later.document, amend
        assert lines(standing) == lines(right)
        assert mended.revision == len(wrong) + 1
        assert Timeline.replay(rules, app.games.rows.steps(game)).position.document == mended.position.document
        assert app.games.submit(game, {"type": "undo"}).position.document == wrong[-1].later.document
        assert app.games.submit(game, {"type": "redo"}).position.document == mended.position.document
        compared += 1
        if compared == SLIPS:
            break
    assert compared == SLIPS
    assert not_comparable <= SLIPS

    import_game(elsewhere.games, json.dumps(export_game(app.games, game)).encode())
    assert elsewhere.games.timeline(game).position.document == mended.position.document
