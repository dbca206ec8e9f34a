"""Changing a line of the log, as a family would."""

from playwright.sync_api import expect

from tests.browser.screen import PHONE
from tests.core.nenuphar_table import ANN, BEN, setup


def played(site, kind, game_setup, *commands):
    site.app.games.start(kind, game_setup, "game", seed=1)
    for command in commands:
        site.app.games.submit("game", command)
    return "/games/game"


def timeline(site):
    return site.app.games.timeline("game")


def frog(player, place):
    return {"type": "add_frog", "player": player, "place": place}


def tap_line(screen, text):
    screen.tap(screen.page.locator(".log li a").filter(has_text=text).last)


def test_a_step_is_entered_again_previewed_told_to_every_screen_and_undone(site, open_screen):
    path = played(site, "nenuphar", setup(2), frog(ANN, "bass"), frog(BEN, "alto"), {"type": "score"})
    screen, phone = open_screen(site, path), open_screen(site, path, PHONE)
    screen.tap("More")
    screen.tap("Fix an earlier mistake")
    screen.check_layout("log")
    tap_line(screen, "bass")
    screen.check_layout("amend-choose")
    screen.tap("Change it", exact=False)
    screen.check_layout("amend-enter")
    screen.tap(screen.page.locator("[data-command*=add_frog][data-command*=treble]").first)
    expect(screen.page.locator("#change del")).to_contain_text("bass")
    expect(screen.page.locator("#change ins")).to_contain_text("treble")
    screen.check_layout("amend-preview")
    assert timeline(site).revision == 4, "nothing is stored before the players agree"

    screen.tap("Make this change")
    assert [each.place for each in timeline(site).position.state.frogs] == ["treble", "alto"]
    expect(phone.page.locator("#mended")).to_contain_text("treble")
    phone.check_layout("amend-told")
    phone.tap("Undo")
    expect(screen.page.locator("#toast")).to_contain_text("Took back")
    assert [each.place for each in timeline(site).position.state.frogs] == ["bass", "alto"]


def mend_by_the_main_button(screen):
    while screen.page.locator("#misfit").count():
        screen.check_layout("amend-misfit")
        screen.tap(screen.page.locator("#misfit .primary"))
    screen.tap(screen.page.locator("main .primary"))


def test_a_struck_count_is_asked_for_again_on_the_games_own_page(site, open_screen):
    steps = frog(ANN, "bass"), {"type": "score"}, {"type": "next_round"}, frog(BEN, "alto")
    screen = open_screen(site, played(site, "nenuphar", setup(2), *steps) + "/amend?step=4", PHONE)
    screen.tap("Strike it out", exact=False)
    screen.shows("Your change raises a question")
    screen.check_layout("amend-question")
    screen.tap(screen.page.locator("#panel .primary"))
    mend_by_the_main_button(screen)
    state = timeline(site).position.state
    assert (state.round, [each.place for each in state.frogs]) == (2, ["alto"])


def test_a_namiji_move_that_becomes_a_catch_asks_for_the_catch(sample_site, open_screen):
    steps = {"type": "sail", "player": 0, "to": "rock"}, {"type": "sail", "player": 1, "to": "whale"}
    path = played(sample_site, "namiji", {"mode": "sheet", "players": ["Ann", "Ben"]}, *steps)
    screen = open_screen(sample_site, path + "/amend/new/replace/2", PHONE)
    screen.tap("Ann")
    screen.tap("Crustacean", exact=False)
    screen.shows("Ann: how many crustaceans did you keep?")
    screen.tap("2")
    mend_by_the_main_button(screen)
    assert [each.score for each in timeline(sample_site).position.summary.standings] == [2, 1]


def test_a_drills_throw_is_changed_and_the_later_ones_keep_their_calls(site, open_screen):
    path = played(site, "drills", setup(1))
    for pad in timeline(site).position.state.calls[:3]:
        site.app.games.submit("game", {"type": "throw", "place": pad})
    screen = open_screen(site, path + "/amend?step=2", PHONE)
    screen.tap("Strike it out", exact=False)
    mend_by_the_main_button(screen)
    assert timeline(site).position.summary.standings[0].score == 1 + 2


def test_a_name_in_the_set_up_is_changed_after_the_end_and_the_rest_is_kept(site, open_screen):
    steps = {"type": "adjust", "player": BEN, "points": 3}, {"type": "finish"}
    screen = open_screen(site, played(site, "nenuphar", setup(3, first=2), *steps) + "/amend?step=1")
    screen.tap("Change the set-up", exact=False)
    name = screen.page.locator('[name="players.1.name"]')
    expect(name).to_have_value("Ben")
    name.fill("Bea")
    screen.tap(screen.page.locator("[data-start] button.primary"))
    screen.tap("Make this change")
    position = timeline(site).position
    assert [(each.name, each.won) for each in position.summary.standings] == [("Ann", 0), ("Bea", 1), ("Cy", 0)]
    assert position.state.order[0] == 2
    assert site.app.games.rows.count() == 1


def test_a_nippon_factory_is_changed_though_its_printed_value_was_never_entered(site, open_screen):
    screen = open_screen(site, played(site, "nippon", {"players": ["Ann", "Ben"]}))

    def taps(*names):
        for name in names:
            screen.tap(screen.page.locator("#question").locator("a, button").filter(has_text=name).first)

    taps("Invest", "Silk", "2", "White", "Invest", "Silk", "Red")
    screen.open("/games/game/log")
    tap_line(screen, "Ann builds a silk")
    screen.tap("Change it", exact=False)
    screen.shows("Which worker do you take?")
    screen.check_layout("amend-nippon")
    taps("Back", "Paper", "3", "White")
    screen.check_layout("amend-nippon-preview")
    screen.tap("Make this change")
    state = timeline(site).position.state
    assert [[each.good for each in player.factories] for player in state.players] == [["paper"], ["silk"]]
    assert site.app.editions.get(site.app.games.rules("nippon"))["coal.paper"].value == 3


def test_a_namiji_boat_that_was_sent_to_the_port_goes_to_a_station_instead(sample_site, open_screen):
    sheet = {"mode": "sheet", "players": ["Ann", "Ben"]}
    steps = {"type": "sail", "player": 0, "to": "port"}, {"type": "adjust", "player": 1, "points": 4}
    screen = open_screen(sample_site, played(sample_site, "namiji", sheet, *steps) + "/amend?step=2", PHONE)
    screen.tap("Change it", exact=False)
    screen.tap("Ann")
    screen.check_layout("amend-namiji")
    screen.tap("Whale", exact=False)
    screen.tap("Make this change")
    assert [each.score for each in timeline(sample_site).position.summary.standings] == [1, 4]


def test_rematch_takes_every_screen_to_one_game(site, open_screen):
    path = played(site, "nenuphar", setup(2), {"type": "adjust", "player": BEN, "points": 3}, {"type": "finish"})
    tablet, phone = open_screen(site, path), open_screen(site, path, PHONE)
    tablet.check_layout("finished")
    phone.check_layout("finished")
    phone.tap("Rematch")
    tablet.page.wait_for_url(phone.page.url)
    assert not phone.page.url.endswith(path)
    assert site.app.games.rows.count() == 2


def test_quick_key_presses_in_a_replay_all_count(site, open_screen):
    path = played(site, "nenuphar", setup(2), *(frog(seat, pad) for seat in (ANN, BEN) for pad in ("bass", "alto")))
    screen = open_screen(site, f"{path}/replay")
    screen.slow_down()
    for _ in range(3):
        screen.page.keyboard.press("ArrowRight")
    screen.settle()
    screen.shows("Step 4 of 5")
