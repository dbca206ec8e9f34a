"""A tap counts once on a slow network, and nothing typed is dropped without a question."""

from playwright.sync_api import expect

from core.namiji.stations import NAMES
from tests.browser.screen import PHONE
from tests.core.nenuphar_table import setup

LEG = ["angling", "dolphin", "dolphin", "net", "rock", "whale", "angling", "octopus", "whirlpool", "net", "crustacean"]


def position(site):
    return site.app.games.timeline("game").position


def revision(site):
    return site.app.games.timeline("game").revision


def playing(site, kind, game_setup):
    return f"/games/{site.app.games.start(kind, game_setup, 'game', seed=1)}"


def nippon(site):
    return playing(site, "nippon", {"players": ["Ann", "Ben"]})


def test_quick_taps_on_stations_all_reach_the_leg_that_is_saved_before_they_show(site, open_screen):
    known = {"box": "stonemaier", "mat.other.colour": "blue", "mats.normal.alike": True}
    site.app.editions.enter(site.app.games.rules("namiji"), known)
    screen = open_screen(site, playing(site, "namiji", {"players": ["Ann"]}))
    screen.tap(NAMES[LEG[0]])
    screen.slow_down()
    screen.touch([*(NAMES[each] for each in LEG[1:]), screen.control("Then the", exact=False)], apart_ms=200)
    assert position(site).state.known("route.1") == LEG


def test_two_touches_on_an_automas_turn_play_one_turn(sample_site, open_screen):
    site = sample_site
    screen = open_screen(site, playing(site, "namiji", {"players": ["Ann"], "order": [1, 2, 0]}))
    screen.slow_down()
    for apart_ms in (200, 450):
        before, button = revision(site), screen.page.locator("#question [data-key]").first
        screen.touch([button, button], apart_ms)
        assert revision(site) == before + 1
        screen.tap("Undo")


def test_quick_taps_on_plus_all_count_in_a_game_though_another_phone_gets_in_first(sample_site, open_screen):
    screen = open_screen(sample_site, nippon(sample_site) + "?open=adjust&who=0")
    coal = position(sample_site).state.players[0].coal
    screen.slow_down()

    def after_another_phone(route):
        sample_site.app.games.submit("game", {"type": "adjust", "player": 0, "what": "coal", "by": 1})
        route.continue_()

    screen.page.route("**/commands", after_another_phone, times=1)
    screen.touch([*["Coal: more"] * 4, "Done"], apart_ms=150)
    assert position(sample_site).state.players[0].coal == coal + 5
    expect(screen.control("Coal: more")).to_have_count(0)


def test_quick_taps_on_plus_all_count_in_a_calculator(site, open_screen):
    screen = open_screen(site, "/tools/nippon/consolidation?coal=2")
    screen.slow_down()
    screen.touch(["Coal track: more"] * 8, apart_ms=400)
    expect(screen.page.locator("[name=coal]")).to_have_value("10")
    screen.shows("10 coal")


def test_a_second_tap_on_start_while_the_page_loads_starts_no_second_game(site, open_screen):
    screen = open_screen(site, "/new/namiji")
    screen.page.locator("[name^=players]").first.fill("Ann")
    screen.slow_down()
    screen.page.evaluate("""() => {
      const start = () => document.querySelector("[data-start] .primary").click();
      start();
      setTimeout(start, 400);
      addEventListener("beforeunload", () => setTimeout(start));
    }""")
    screen.page.wait_for_url("**/games/*")
    assert site.app.games.rows.count() == 1


def test_unsaved_values_bring_a_question_and_saved_ones_a_confirmation(sample_site, open_screen):
    screen = open_screen(sample_site, nippon(sample_site) + "/edition")
    field = screen.page.locator('[name="vp.1.1"]')
    field.fill("31")
    for way_out in ("Contracts", "Back to the game"):
        screen.tap(way_out)
        screen.shows("Your changes here are not saved.")
        screen.tap("Cancel")
        expect(field).to_have_value("31")
    screen.tap("Save changes")
    expect(screen.page.locator("#toast")).not_to_be_empty()
    assert position(sample_site).state.known("vp.1.1") == 31
    field.fill("32")
    screen.tap("Contracts")
    screen.tap("Leave without saving")
    screen.tap("VP table")
    expect(field).to_have_value("31")


def test_a_field_that_leaves_the_page_comes_back_with_what_was_typed(site, open_screen):
    screen = open_screen(site, "/new/nenuphar?players=4")
    name = screen.page.locator('[name="players.3.name"]')
    name.fill("Dee")
    screen.tap("3 players")
    expect(name).to_have_count(0)
    screen.tap("4 players")
    expect(name).to_have_value("Dee")


def test_a_phone_remembers_whose_screen_it_is(sample_site, open_screen):
    path = nippon(sample_site)
    screen = open_screen(sample_site, path, PHONE)
    for choice, query in (("Ben", "?me=1"), ("All", "")):
        screen.tap(screen.page.get_by_label("Whose screen this is").get_by_role("link", name=choice))
        screen.open("/")
        screen.open(path)
        assert screen.page.url.endswith(path + query)


def test_a_decimal_comma_is_a_point_and_is_never_dropped(site, open_screen):
    screen = open_screen(site, "/players")
    form = '<form><input name="a" type="number" step="any"><input name="b" inputmode="decimal"></form>'
    screen.page.evaluate("html => document.body.insertAdjacentHTML('beforeend', html)", form)
    for name in "ab":
        screen.page.locator(f"[name={name}]").press_sequentially("2,5")
    read = "import('/static/forms.js').then((forms) => forms.formJson(document.querySelector('body > form')))"
    assert screen.page.evaluate(read) == {"a": 2.5, "b": 2.5}


def test_the_offline_banner_covers_no_score_on_a_phone(site, open_screen):
    screen = open_screen(site, playing(site, "nenuphar", setup(2)), PHONE)
    screen.page.context.set_offline(True)
    expect(screen.page.locator("#offline")).to_be_in_viewport()
    assert screen.page.locator("#offline").bounding_box()["y"] > PHONE["height"] * 0.85


def test_quick_taps_on_undo_all_count(site, open_screen):
    screen = open_screen(site, playing(site, "nenuphar", setup(2)))
    for _ in range(4):
        site.app.games.submit("game", {"type": "skip"})
    expect(screen.page.locator("#page")).to_have_attribute("data-revision", "5")
    screen.slow_down()
    screen.touch(["Undo"] * 3, apart_ms=400)
    assert site.app.games.timeline("game").now.number == 2
