"""What every registered game promises the server, checked over random play."""

import ast
import json
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest

import core
from core.errors import RuleError
from core.game import Position
from core.journal import Event
from core.messages import BABEL_KEYWORDS, ENGLISH, Message
from server.games import COMPANIONS
from tests.core.random_commands import random_command
from tests.core.state_shapes import shape_file, shape_of

_WORDING = [keyword.partition(":")[0] for keyword in BABEL_KEYWORDS.split()]
_TEAMS = [{"name": "Ann", "colour": "red"}, {"name": "Ben", "colour": "blue"}]
SETUPS = {
    "nenuphar": [{"players": _TEAMS, "way": way} for way in ("drawn", "real", "referee")],
    "namiji": [{"players": ["Ann"], "difficulty": "harder"}, {"players": ["Ann", "Ben"], "mode": "sheet"}],
    "drills": [{"players": _TEAMS, "drill": drill} for drill in ("called", "round", "heart")],
}
"""A game that is not named here is played once, by two teams."""
RULES = {kind: companion.rules for kind, companion in COMPANIONS.items()}
PLAYS = [(kind, setup) for kind in RULES for setup in SETUPS.get(kind, [{"players": _TEAMS}])]

every_game = pytest.mark.parametrize("rules", RULES.values(), ids=RULES)


@pytest.fixture(scope="module", params=PLAYS, ids=[kind for kind, _ in PLAYS])
def played(request):
    """A whole game: each position with the command and events that led to it, and each refusal on the way."""
    kind, setup = request.param
    rules, random = RULES[kind], Random(1)
    events = rules.start(setup, rules.sample_edition(), seed=1)
    steps, refusals = [(Position(rules).after(events), None, events)], []
    while not (position := steps[-1][0]).summary.over:
        assert len(steps) + len(refusals) < 2000, "the game never ends"
        choices = position.prompt.choices
        command = random.choice(choices).command if choices and random.random() < 0.6 else random_command(rules, random)
        try:
            events = position.decide(command)
        except RuleError as refused:
            refusals.append((position, command, refused))
        else:
            after = position.after(events)
            if refusals or not after.summary.over:
                steps.append((after, command, events))
    return steps, refusals


def test_every_choice_is_legal(played):
    for position, _, _ in played[0]:
        for choice in position.prompt.choices[:2] + position.prompt.choices[2:][-1:]:
            assert position.after(position.decide(choice.command)).document != position.document, choice.label


def test_a_command_judged_again_does_the_same(played):
    steps, _ = played
    for (before, _, _), (_, command, events) in zip(steps, steps[1:], strict=False):
        stored = before.rules.read_command(command).as_json()
        assert Position(before.rules, json.loads(json.dumps(before.document))).decide(stored) == events


def test_stored_events_rebuild_the_game_and_its_messages(played):
    last, events = played[0][-1][0], [event for _, _, events in played[0] for event in events]
    stored = [Event.model_validate_json(event.model_dump_json(exclude_defaults=True)) for event in events]
    assert Position(last.rules).after(stored).state == last.state
    assert [ENGLISH.fill(event.say.stored) for event in stored if event.say] == [e.say for e in events if e.say]


def test_all_that_players_read_is_a_message(played):
    for position, command, events in played[0]:
        texts = [position.prompt.text, position.summary.stage, *(choice.label for choice in position.prompt.choices)]
        texts += [text for event in events for text in (event.say, event.facts.get("call"))]
        plain = {text for text in texts if text and not isinstance(text, Message) and not text.isdigit()}
        # Names, and the sensors' doubts in random commands, are single words.
        assert not {text for text in plain if " " in text}, command


def test_a_refusal_names_its_rule_and_an_objection_can_be_overruled(played):
    assert played[1]
    for position, command, refused in played[1]:
        assert isinstance(refused.message, Message)
        assert refused.reason not in ("illegal", "malformed")
        assert refused.reason.partition(".")[0] == refused.code
        if refused.can_overrule:
            try:
                assert "overruled" in [event.type for event in position.decide(command | {"overrule": True})]
            except RuleError as firm:
                assert not firm.can_overrule


def test_a_finished_game_keeps_its_standings_when_the_scoring_changes(played):
    last = played[0][-1][0]

    def other_summary(state):
        summary = last.rules.summary(state)
        return replace(summary, standings=tuple(replace(each, score=-5, won=False) for each in summary.standings))

    assert any(standing.won for standing in last.summary.standings)
    assert Position(replace(last.rules, summary=other_summary), last.document).summary == last.summary


@every_game
def test_the_state_changes_its_shape_only_with_a_new_format_and_an_upgrade(rules):
    advice = "See “Changing a stored format” in docs/architecture.md."
    assert shape_file(rules).exists(), advice
    assert shape_of(rules.state) == shape_file(rules).read_text(encoding="utf-8").splitlines(), advice
    assert sorted(rules.upgrades) == list(range(1, rules.format)), advice


@every_game
def test_no_part_of_the_state_ignores_an_unknown_key(rules):
    schema = rules.state.model_json_schema()
    models = {name: part for name, part in {"state": schema, **schema["$defs"]}.items() if "properties" in part}
    assert [name for name, model in models.items() if model.get("additionalProperties") is not False] == []


@every_game
def test_each_command_has_a_schema_and_names_a_seat_player(rules):
    for name, command in rules.command_types.items():
        assert command.json_model().model_json_schema()["properties"]["type"]["const"] == name
        assert "who" not in command.model_fields


@every_game
def test_printed_values_have_messages_and_a_valid_sample(rules):
    assert rules.edited(rules.defaults(), rules.sample).keys() >= rules.sample.keys()
    for field in rules.fields({}):
        assert all(isinstance(text, Message) for text in (field.label, field.group, field.row, field.question) if text)


@every_game
def test_the_files_are_laid_out_alike(rules):
    folder = Path(core.__file__).parent / rules.kind
    for name in ("rules.py", "state.py", "prompts.py", "commands/setup.py"):
        assert (folder / name).exists()
    assert (folder / "edition.py").exists() == bool(rules.fields({}))
    assert all(each.__module__.startswith(f"core.{rules.kind}.commands.") for each in rules.commands)


@every_game
def test_every_sentence_is_a_whole_template(rules):
    for file in (Path(core.__file__).parent / rules.kind).rglob("*.py"):
        nodes = list(ast.walk(ast.parse(file.read_bytes())))
        calls = [node for node in nodes if isinstance(node, ast.Call) and getattr(node.func, "id", "") in _WORDING]
        allowed = {each for call in calls for each in call.args} | {n.value for n in nodes if isinstance(n, ast.Expr)}
        pieces = {part for node in nodes if isinstance(node, ast.JoinedStr) for part in node.values}
        for node in nodes:
            if isinstance(node, ast.Constant) and isinstance(node.value, str) and " " in node.value.strip():
                assert node not in pieces, f"{file}:{node.lineno} glues text in an f-string"
                assert node in allowed or not node.value.endswith((".", "?")), f"{file}:{node.lineno} is no message"
