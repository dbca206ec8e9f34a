"""Several screens, sleeping tablets, and fingers."""

import av
from playwright.sync_api import expect

from server.services import Services
from server.web.pages import STATIC
from tests.browser.screen import PHONE
from tests.core.nenuphar_table import setup
from tests.site import serving, until


def playing(site, **options):
    return f"/games/{site.app.games.start('nenuphar', setup(2, **options), 'game')}"


def following_turns(site):
    """Once a throw is reported, the page says whose throw is next, and offers to skip it."""
    path = playing(site)
    for _ in range(2):
        site.app.games.submit("game", {"type": "landed"})
    return path


def test_a_phone_joins_by_code_stays_in_step_and_is_sent_away(site, open_screen):
    path = following_turns(site)
    host = open_screen(site, "/screens")
    phone = open_screen(site, path, PHONE, extra_http_headers={"X-Forwarded-For": "phone"})
    phone.check_layout("join")
    phone.fill("Code", site.app.access.code.lower())
    phone.tap("Join")
    site.app.games.submit("game", {"type": "skip"})
    phone.shows("Ben throws")
    host.tap("Remove all, and change the code")
    phone.shows("Join the table")


def test_a_double_tap_applies_once(site, open_screen):
    screen = open_screen(site, following_turns(site))
    screen.control("Skip this throw").dblclick(delay=60)
    screen.settle()
    assert site.app.games.timeline("game").revision == 4


def test_a_tap_whose_answer_is_lost_is_sent_again_and_applies_once(site, open_screen):
    screen = open_screen(site, following_turns(site))

    def lose_the_answer(route):
        route.fetch()
        route.abort()

    screen.page.route("**/commands", lose_the_answer, times=1)
    screen.tap("Skip this throw")
    screen.shows("Ben throws")
    assert site.app.games.timeline("game").revision == 4


def test_a_screen_says_when_the_server_is_gone_and_catches_up_by_itself(tmp_path, open_screen):
    with serving(Services(tmp_path)) as site:
        screen = open_screen(site, playing(site))
        screen.tap("Add Ann's frog on bass")
    screen.shows("No connection to Swampside")
    app = Services(tmp_path)
    app.games.submit("game", {"type": "adjust", "player": 1, "points": 5})
    with serving(app, port=int(site.url.rpartition(":")[2])):
        expect(screen.page.get_by_role("img", name="5 points")).to_be_visible()
        expect(screen.page.locator("#offline")).to_be_hidden()
        expect(screen.control("Add Ann's frog on bass")).to_contain_text("1")


def test_a_hidden_page_closes_its_stream_and_catches_up_when_shown(site, open_screen):
    screen = open_screen(site, following_turns(site))
    show = "hidden => { Object.defineProperty(document, 'hidden', {value: hidden, configurable: true}); "
    show += "document.dispatchEvent(new Event('visibilitychange')) }"
    until(lambda: len(site.app.changes) == 1)
    screen.page.evaluate(show, True)
    until(lambda: len(site.app.changes) == 0)
    site.app.games.submit("game", {"type": "skip"})
    screen.page.evaluate(show, False)
    screen.shows("Ben throws")


def test_with_no_wake_lock_a_film_plays_as_webkit_wants_it_and_the_setting_is_explained(site, open_screen):
    screen = open_screen(site, playing(site))
    screen.tap("More")
    screen.tap("Settings")
    screen.shows("Auto-Lock")
    film = screen.page.locator("#awake")
    for name in ("paused", "muted", "loop"):
        expect(film).to_have_js_property(name, False)
    with av.open(str(STATIC / film.get_attribute("src").removeprefix("/static/"))) as file:
        assert sorted(stream.codec_context.name for stream in file.streams) == ["aac", "h264"]


def test_calls_are_spoken_only_when_switched_on(site, open_screen):
    screen = open_screen(site, playing(site))
    screen.page.evaluate("() => { window.said = []; speechSynthesis.speak = (words) => said.push(words.text) }")

    def throw(colour, pad):
        site.app.games.submit("game", {"type": "see", "new": [{"key": pad, "colour": colour, "place": pad}]})
        expect(screen.page.locator("#spoken")).to_contain_text(f"lands on the {pad} pad")

    throw("blue", "alto")
    screen.tap("More")
    screen.tap("Settings")
    screen.tap("Spoken calls")
    throw("red", "bass")
    unlocks_an_ipad = ""
    assert screen.page.evaluate("said") == [unlocks_an_ipad, "Ann takes the lead on the bass pad."]


def test_the_keyboard_plays_and_undoes(site, open_screen):
    screen = open_screen(site, following_turns(site))
    screen.control("Skip this throw").focus()
    for key, then in (("Enter", "Ben throws"), ("z", "Ann throws"), ("y", "Ben throws")):
        screen.page.keyboard.press(key)
        screen.settle()
        screen.shows(then)


def test_half_typed_text_survives_another_screens_move(site, open_screen):
    screen = open_screen(site, playing(site, way="real") + "?player=0")
    screen.tap("Sax")
    site.app.games.submit("game", {"type": "adjust", "player": 1, "points": 5})
    expect(screen.page.get_by_role("img", name="5 points")).to_be_visible()
    expect(screen.control("Sax")).to_be_checked()
