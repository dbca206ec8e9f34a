"""What the game makes of sightings, and when it asks."""

import json

import pytest

from core.errors import RuleError
from core.game import Position
from tests.core.nenuphar_table import ANN, BEN, CY, DRUMS, SAX, do, see, table
from vision.wording import Wording

STOCK = {"bass": [DRUMS, SAX]}
ON_THE_EDGE = ("red", "bass", ("red", "bottom"))


def places(game):
    return [(frog.owner, frog.place) for frog in game.state.frogs]


def asks(*frogs, **options):
    return do(see(table(stock=STOCK, **options), *frogs), "score").prompt.kind == "question"


def test_it_asks_when_the_answer_changes_who_picks():
    game = do(see(table(stock=STOCK), ON_THE_EDGE, ("blue", "bass")), "score")
    assert [choice.label for choice in game.prompt.choices] == ["On the bass pad", "On the bottom"]
    assert [game.play(choice.command).prompt.who for choice in game.prompt.choices] == [ANN, BEN]


def test_it_does_not_ask_about_a_third_frog_of_a_lone_team():
    assert not asks(("red", "bass"), ("red", "bass"), ON_THE_EDGE)


def test_it_does_not_ask_about_a_team_that_would_get_nothing():
    assert not asks(*[("blue", "bass")] * 2, *[("yellow", "bass")] * 2, ON_THE_EDGE)


def test_it_asks_about_a_third_team_when_one_ahead_can_use_nothing():
    assert asks(*[("blue", "bass")] * 2, *[("yellow", "bass")] * 2, ON_THE_EDGE, seats={BEN: {"stage": [DRUMS, SAX]}})


def test_it_asks_when_two_doubts_matter_only_together():
    assert asks(("red", "bass"), ON_THE_EDGE, ON_THE_EDGE)


def test_it_does_not_ask_about_a_colour_on_the_bottom():
    assert not asks(("red", "bottom", ("blue", "bottom")))


def test_it_asks_about_more_frogs_than_a_team_has():
    assert asks(*[("red", "bass")] * 5)


def test_it_asks_about_a_colour_that_nobody_plays_only_on_a_pad():
    assert (asks(("green", "bass")), asks(("green", "bottom"))) == (True, False)


def test_a_missing_frog_can_be_added_by_the_answer():
    game = see(table(stock=STOCK), unsure=[{"text": "A frog may be covered.", "could_be": [("blue", "bass")]}])
    game = do(game, "score")
    assert game.play(game.prompt.choices[0].command).prompt.who == BEN


def test_the_camera_never_overwrites_a_correction():
    game = do(see(table(), ("red", "bass")), "move_frog", frog=1, place="alto")
    game = do(game, "see", changed=[{"key": "c0", "colour": "blue", "place": "bass", "xy": (101, 100)}])
    assert places(do(game, "see", gone=["c0"])) == [(ANN, "alto")]


def test_a_corrected_frog_that_is_knocked_becomes_a_question():
    game = do(see(table(stock=STOCK), ("red", "bottom")), "move_frog", frog=1, place="bass")
    game = do(game, "see", changed=[{"key": "c0", "colour": "red", "place": "bottom", "xy": (300, 100)}])
    assert (places(game), do(game, "score").prompt.kind) == ([(ANN, "bass")], "question")


def test_a_removed_frog_stays_removed():
    game = do(see(table(), ("red", "bass")), "remove_frog", frog=1)
    assert places(do(game, "see", changed=[{"key": "c0", "colour": "red", "place": "alto"}])) == []


def test_a_frog_that_is_seen_after_it_landed_counts_once():
    assert places(see(do(table(), "landed"), ("red", "bass"))) == [(ANN, "bass")]


def test_the_next_throw_is_not_taken_for_a_hidden_one():
    game = see(see(do(table(2), "landed"), ("blue", "alto")), ("red", "bass"))
    assert places(game) == [(ANN, "bottom"), (BEN, "alto"), (ANN, "bass")]


def test_two_white_frogs_are_followed_by_throw():
    game = table(seats={BEN: {"cards": ["white"]}, CY: {"cards": ["swap"]}})
    game = see(see(see(game, ("red", "bottom")), ("white", "bass")), ("white", "alto"))
    assert places(game)[1:] == [(BEN, "bass"), (CY, "alto")]
    assert not any(frog.doubt for frog in game.state.frogs)


def test_a_white_frog_out_of_turn_is_asked_about():
    assert asks(("white", "bass"), seats={BEN: {"cards": ["white"]}, CY: {"cards": ["swap"]}})


def test_a_referee_asks_whose_a_white_frog_is_when_it_sees_one():
    game = see(table(2, way="referee"), ("white", "bottom"))
    assert game.prompt.text == "Whose is this white frog?"
    frog = game.play(game.prompt.choices[1].command).state.frogs[0]
    assert (frog.owner, frog.colour) == (BEN, "white")


def test_a_new_leader_is_called():
    events = table().decide({"type": "see", "new": [{"key": "a", "colour": "red", "place": "bass"}]})
    assert [event.facts["call"] for event in events if "call" in event.facts] == ["Ann takes the lead on the bass pad."]


def test_a_doubt_from_vision_keeps_its_template_through_the_stored_state():
    unsure = {"text": Wording("Is there a frog on {pad}?", pad="bass")}
    asked = do(see(table(), ("red", "bass"), unsure=[unsure]), "score")
    text = Position(asked.rules, json.loads(json.dumps(asked.document))).prompt.text
    assert (text, text.template, list(text.values)) == (
        "Is there a frog on bass?",
        "Is there a frog on {pad}?",
        ["pad"],
    )


def test_a_referee_allows_each_player_one_white_frog():
    white = {"player": 0, "place": "bass", "white": True}
    with pytest.raises(RuleError, match="^Ann has 1 white frog to throw"):
        do(do(table(way="referee"), "add_frog", **white), "add_frog", **white)


def test_a_photos_line_tells_seen_frogs_from_hidden_ones():
    frogs = [{"key": str(n), "colour": "red", "place": "bottom", "hidden": n > 0} for n in range(3)]
    events = table().decide({"type": "photo", "frogs": frogs, "scene": {"height": 1, "frog_radius": 1, "pads": {}}})
    assert events[0].say == "The photo shows 1 frog. 2 more must be out of sight."
