"""The guided sitting, on Nenuphar's components. The companions test their own."""

from itertools import combinations

from playwright.sync_api import expect

from core.nenuphar.pieces import CONTRACT_CARDS, KINDS
from tests.browser.screen import PHONE, TABLET

NAMES = ["Drums", "Sax", "Tuba", "Harp", "Flute", "Oboe", "Cello", "Gong", "Lute"]


def known(site, key):
    return site.app.editions.get(site.app.games.rules("nenuphar"))[key]


def test_a_sitting_is_left_resumed_and_marked_done(site, open_screen):
    screen = open_screen(site, "/teach/nenuphar")
    screen.shows("0 of 16 pages done")
    screen.check_layout("teach-overview")
    screen.tap("Begin")
    for kind, name in zip(KINDS, NAMES, strict=True):
        screen.fill(f"In place of {known(site, f'name.{kind}').value}", name)
    expect(screen.page.locator(".sketch [data-now]")).to_have_attribute("data-field", f"name.{KINDS[-1]}")
    screen.check_layout("teach-names")
    screen.tap("Save and go on")
    assert known(site, f"name.{KINDS[1]}").source == "owner", "a name that equals its stand-in counts"

    for each in ("Tuba", "Gong", "Sax", "4", "Stop for now"):
        screen.tap(each)
    screen.shows("Your changes here are not saved.")
    screen.tap("Cancel")
    for size in (TABLET, PHONE):
        screen.page.set_viewport_size(size)
        screen.check_layout("teach-contract")
    screen.tap("Save and go on")
    assert known(site, "contract.1.instruments").value == [KINDS[2], KINDS[7], KINDS[1]]
    assert known(site, "contract.1.points").value == 4

    cards = zip(CONTRACT_CARDS[2:], combinations(NAMES, 2), strict=False)
    rest = {f"contract.{n}.{key}": v for n, pair in cards for key, v in (("instruments", list(pair)), ("points", 2))}
    site.app.editions.enter(site.app.games.rules("nenuphar"), rest)
    screen.open("/teach/nenuphar")
    screen.shows("15 of 16 pages done")
    screen.tap("Carry on")
    screen.shows("Contract 2 of 15")
    for each in ("Oboe", "3", "Save and go on"):
        screen.tap(each)
    screen.shows("Swampside knows your box.")
    screen.check_layout("teach-done")


def test_the_editor_starts_from_nothing_over_a_stand_in_in_any_language(site, open_screen):
    screen = open_screen(site, "/editions/nenuphar?tab=Contracts", locale="en-XA")
    card = screen.page.locator(".chips").first
    for index in (0, 1, 5):
        screen.tap(card.locator("[data-word]").nth(index))
    screen.tap(screen.page.locator("form .primary"))
    assert known(site, "contract.1.instruments").value == [KINDS[0], KINDS[1], KINDS[5]]
    card.locator("input").fill("")
    screen.tap(screen.page.locator("form .primary"))
    expect(card.locator("input")).to_have_value("")
    assert known(site, "contract.1.instruments").source == "sample"

    screen.open("/editions/namiji")
    route = screen.page.locator(".chips").first
    screen.tap(route.locator("[data-word=whale]"))
    screen.tap(screen.page.locator("form .primary"))
    assert site.app.editions.get(site.app.games.rules("namiji"))["route.1"].value == ["whale"]


def test_a_double_tap_saves_one_card_and_going_back_replaces_it(site, open_screen):
    def cards():
        edition = site.app.editions.get(site.app.games.rules("namiji"))
        return {key: entry.value for key, entry in edition.items() if key.startswith("card.")}

    screen = open_screen(site, "/teach/namiji?at=card-1", PHONE)
    screen.control("Range 3").dblclick(delay=150)
    screen.shows("Action card 2 of")
    assert cards() == {"card.1": ["3"]}
    screen.tap("Back")
    screen.tap("Range 1")
    screen.shows("Action card 2 of")
    assert cards() == {"card.1": ["1"]}
    screen.slow_down(1500)
    screen.control("Range 2").click()
    screen.tap(screen.page.locator("[data-word=removal]"))  # While the card before is still being saved.
    screen.tap("Range 3")
    screen.shows("Action card 4 of")
    assert (cards()["card.2"], sorted(cards()["card.3"])) == (["2"], ["3", "removal"])


def test_a_leg_of_the_route_is_shown_as_a_strip_of_icons(site, open_screen):
    screen = open_screen(site, "/teach/namiji?at=leg-1", PHONE)
    stations = ["whale", "net", "rock", "whale", "angling", "dolphin", "octopus", "net", "crustacean"]
    for station in stations:
        screen.tap(screen.page.locator(f"[data-word={station}]"))
    drawn = screen.page.locator("picture-strip use").evaluate_all("all => all.map(each => each.getAttribute('href'))")
    assert [each.partition("#")[2] for each in drawn] == stations
    screen.check_layout("teach-route")
