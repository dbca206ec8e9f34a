"""Nippon's pages of "Teach it your box"."""

from core.game import begin
from core.nippon.commands.ending import computed_counts
from core.nippon.rules import RULES
from core.nippon.sample import SAMPLE
from server.games.nippon import COMPANION
from server.teaching import teaching_of
from tests.browser.screen import PHONE
from tests.core.nippon_random import random_commands


def enter(screen, key):
    field, value = screen.page.locator(f'form [data-field="{key}"]'), SAMPLE[key]
    word = {True: "yes", False: "no"}[value] if isinstance(value, bool) else value
    if field.locator("button[name]").count():
        screen.tap(field.locator(f'button[value="{word}"]'))
    elif field.locator("[type=radio]").count():
        field.locator(f'[value="{word}"]').check()
    elif field.locator("select").count():
        field.locator("select").select_option(word)
    elif word == "blank":
        field.get_by_role("button", name="No number").click()
    else:
        field.locator("input").fill(" ".join(map(str, word)) if isinstance(word, list) else str(word))


def test_after_one_sitting_a_game_asks_for_nothing(site, open_screen):
    def taught():
        return teaching_of(COMPANION, site.app.editions.get(RULES))

    screen = open_screen(site, "/teach/nippon")
    screen.tap("Begin")
    while not taught().is_taught:
        [component, *_] = taught().left(taught().needed)
        screen.shows(component.title)
        screen.check_layout(f"nippon-teach-{component.slug}")
        for key in component.keys:
            enter(screen, key)
        if not taught().is_done(component):
            screen.tap("Save and go on")
        assert taught().is_done(component)
    screen.shows("Swampside knows your box.")
    edition = site.app.editions.get(RULES)
    assert {key for key, value in SAMPLE.items() if key not in edition or edition[key].value != value} == {
        f"stars.{name}" for name in ("money", "coal", "knowledge", "train", "ship")
    }
    *_, last = random_commands(begin(RULES, {"players": ["Ann", "Ben"]}, edition), seed=1)
    assert last["type"] == "tally"


def test_the_optional_pages_fit_a_phone_and_let_the_stars_be_counted(site, open_screen):
    screen = open_screen(site, "/teach/nippon?at=track-stars", PHONE)
    for component in teaching_of(COMPANION, RULES.defaults()).components:
        if component.optional:
            screen.shows(component.title)
            screen.check_layout(f"nippon-teach-{component.slug}")
            for key in SAMPLE.keys() & component.keys:
                enter(screen, key)
            screen.tap("Save and go on")
    game = begin(RULES, {"players": ["Ann", "Ben"]}, site.app.editions.get(RULES))
    assert computed_counts(game.state, 0) == [0] * 9
