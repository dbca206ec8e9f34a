"""Each device gets its own language, and a program gets English."""

import json
import re

import pytest
from hypothesis import given
from hypothesis import strategies as st

from core.messages import ENGLISH, msg
from server import languages
from server.languages import language_for
from server.team_colours import marks
from tests.english import IN_PSEUDO, english_in_page, english_in_text


def test_two_devices_see_one_game_in_their_own_languages(host, guest):
    page = f"/games/{host.start()}"
    guest.headers["Accept-Language"] = "es-MX,es;q=0.9"
    for _ in range(2):  # The second time, from the cache of pages.
        assert '<html lang="en"' in host.get(page).text
        assert '<html lang="fr"' in host.get(page, headers={"Accept-Language": "fr"}).text
        assert '<html lang="es"' in guest.get(page).text


def test_the_switch_works_before_joining_and_can_be_taken_back(stranger):
    stranger.headers["Accept-Language"] = "es"
    for chosen, status, shown in (("fr", 200, "fr"), ("tlh", 400, "fr"), ("en", 200, "en"), ("", 200, "es")):
        assert stranger.post("/api/language", json={"language": chosen}).status_code == status
        assert f'<html lang="{shown}"' in stranger.get("/join").text


def test_the_api_is_english_unless_asked_and_only_its_sentences_change(host):
    game = host.start()
    english, refusal = host.game(game), host.command(game, "redo").json()
    host.headers.update(IN_PSEUDO)
    other, other_refusal = host.game(game), host.command(game, "redo").json()
    assert english_in_text(english["prompt"]["text"]) and english_in_text(refusal["message"])
    assert english_in_text(json.dumps([other["prompt"]["text"], *other["log"]], ensure_ascii=False)) == []
    assert english_in_text(other_refusal["message"]) == []
    assert (other["state"], other_refusal["reason"]) == (english["state"], refusal["reason"])


def test_a_damaged_catalogue_leaves_its_language_in_english(tmp_path, monkeypatch, caplog):
    (tmp_path / "de.po").write_text('msgid "Home"\nmsgstr "Start\n')
    monkeypatch.setattr(languages, "CATALOGUES", tmp_path)
    monkeypatch.setattr(languages, "language_names", lambda: {"en": "English", "de": "Deutsch"})
    assert language_for("de-LU").word(msg("Home")) == "Home"
    assert "line 2" in caplog.text


def test_the_check_for_english_finds_text_and_attributes_but_not_names_or_code():
    page = '<p title="Go on">[Ĥóɱé] Ann</p><b>Your turn</b><code>ls</code><i translate="no">Kitchen</i>'
    assert english_in_page(page) == ["Go on", "Your turn"]


@pytest.mark.parametrize(
    ("language", "letters"),
    [("en", ["P", "R", "B", "Y"]), ("es", ["Rs", "Rj", "Az", "Am"]), ("fr", ["Rs", "Ru", "B", "J"])],
)
def test_a_frogs_letters_are_those_of_its_teams_name_on_that_screen(host, language, letters):
    players = [{"colour": colour} for colour in ("pink", "red", "blue", "yellow")]
    game = host.post("/api/games", json={"kind": "nenuphar", "setup": {"players": players}}).json()["id"]
    page = host.get(f"/games/{game}", headers={"Accept-Language": language}).text
    assert set(re.findall(r'data-team="(\w+)"', page)) == set(letters)


@given(st.lists(st.text("abc", min_size=1, max_size=4), min_size=2, max_size=4))
def test_no_two_teams_have_the_same_letters(names):
    assert len({mark.letters(ENGLISH) for mark in marks(names)}) == len(names)
