"""The switch, and each game on a phone in the pseudo-language, whose words are a third longer."""

import os

import pytest
from playwright.sync_api import expect

from server.games import COMPANIONS
from server.languages.pseudo import PSEUDO
from tests.browser.screen import LAYOUT_FAULTS, PHONE
from tests.core.test_contract import PLAYS
from tests.untranslated import touring


def test_the_switch_changes_one_device_only(site, open_screen):
    spanish, other = open_screen(site, size=PHONE, locale="es-ES"), open_screen(site, locale="es-ES")
    expect(spanish.page.locator("html")).to_have_attribute("lang", "es")
    spanish.page.locator("[data-language]").first.select_option("fr", force=True)
    expect(spanish.page.locator("html")).to_have_attribute("lang", "fr")
    other.open("/")
    expect(other.page.locator("html")).to_have_attribute("lang", "es")


@pytest.mark.parametrize("kind", COMPANIONS)
def test_longer_words_break_no_layout(kind, tmp_path, open_screen):
    faults = {}
    with touring(tmp_path) as tour:
        screen = open_screen(tour.site, size=PHONE, locale=PSEUDO.code)

        def look(path, moment):
            screen.open(path)
            if found := screen.page.evaluate(LAYOUT_FAULTS):
                faults[moment] = found
            if folder := os.environ.get("SCREENSHOTS"):
                screen.page.screenshot(path=f"{folder}/pseudo-{kind}-{moment}.png", full_page=True)
            screen.page.goto("about:blank")  # An open page would fetch itself after every command.

        look(f"/new/{kind}", "new")
        for tool in COMPANIONS[kind].tools:
            look(f"/tools/{kind}/{tool.slug}", tool.slug)
        tour.at_each_prompt, tour.reads_pages = look, False
        tour.play(game := tour.app.games.start(kind, next(setup for each, setup in PLAYS if each == kind), seed=1))
        look(f"/games/{game}", "over")
    assert faults == {}


def test_history_and_a_players_page_fit_a_narrow_phone_in_spanish(site, open_screen):
    teams = [
        {"name": "Maximiliano Fernández", "colour": "red"},
        {"name": "Ana", "colour": "blue"},
        {"colour": "yellow"},
    ]
    game = site.app.games.start("nenuphar", {"players": teams})
    for command in ({"type": "add_frog", "player": 0, "place": "bass"}, {"type": "score"}, {"type": "finish"}):
        site.app.games.submit(game, command)
    screen = open_screen(site, "/history", {"width": 360, "height": 740}, locale="es-ES")
    screen.shows("Amarillo")
    screen.check_layout("history-narrow")
    screen.open("/player?name=Ana")
    screen.check_layout("player-narrow")
