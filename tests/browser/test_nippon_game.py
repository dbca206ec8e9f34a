"""Tracked games of Nippon, played by tapping."""

from playwright.sync_api import expect

from core.game import begin
from core.nippon.rules import RULES
from tests.browser.screen import PHONE
from tests.core.nippon_random import random_commands


def taps(screen, *names):
    for name in names:
        screen.tap(screen.page.locator("#question").locator("a, button, summary").filter(has_text=name).first)


def answer(screen, values):
    for label, value in values.items():
        screen.fill(label, value)
    taps(screen, "Save")


def start(site, open_screen, size, *options):
    screen = open_screen(site, "/new/nippon", size)
    screen.fill("Player 1", "Ann")
    screen.fill("Player 2", "<b>Ben")
    for option in options:
        screen.tap(option)
    screen.check_layout("nippon-new")
    screen.tap("Start the game")
    return screen


def score_after_two_moves(screen):
    screen.tap("The marker moved")
    screen.tap("The marker moved")
    taps(screen, "My copy matches")


def test_two_players_with_no_printed_values_reach_a_winner(site, open_screen, size):
    screen = start(site, open_screen, size, "Every turn", "We draw and count them")
    screen.shows("Ann has no factory")
    screen.check_layout("nippon-menu")
    taps(screen, "Invest", "Silk")
    screen.shows("How much coal does the silk factory burn")
    screen.check_layout("nippon-ask")
    taps(screen, "2")
    screen.check_layout("nippon-worker")
    taps(screen, "White")

    screen.taps = 0
    taps(screen, "Invest", "Silk", "Red")
    assert screen.taps == 3, "the coal cost is remembered"
    taps(screen, "Produce", "Silk", "White")
    taps(screen, "Produce", "Silk", "Blue")
    taps(screen, "Local market")
    screen.check_layout("nippon-market")
    screen.tap("VP region, left city, cell 3")
    expect(screen.page.locator("#question .ask")).to_be_in_viewport()
    taps(screen, "My copy matches", "Token 1 for 1 silk", "Grey")
    taps(screen, "Export", "A contract not entered yet")
    answer(
        screen,
        {f"Contract 1: {part}": n for part, n in {"Cubes": 1, "Yen": "4,000", "VP": 0, "Money steps": 0}.items()},
    )
    taps(screen, "1 silk", "Red")
    taps(screen, "Ships", "VP region", "No", "White")
    screen.shows("¥12,000 income − ¥6,000 wages = ¥6,000")

    score_after_two_moves(screen)
    screen.shows("7 for the place, + 2 for 1 ship")
    screen.check_layout("nippon-scoring")
    taps(screen, "Add these VP", "Consolidate")
    screen.check_layout("nippon-reward")
    taps(screen, "2 coal")
    screen.check_layout("nippon-achievement")
    taps(screen, "Level 2 or 3 factories", "Consolidate", "¥5,000", "Regions with your token")
    score_after_two_moves(screen)
    taps(screen, "Add these VP")
    screen.tap("The marker moved")
    screen.shows("7 turns are left in the game")
    screen.check_layout("nippon-midgame")
    for _ in range(7):
        taps(screen, "Consolidate", "Consolidate now")
    taps(screen, "My copy matches")
    screen.shows("This scoring ends play")
    taps(screen, "Add these VP and end play", "1")

    screen.check_layout("nippon-tally")
    for name in ("Ann", "Ben"):
        for blank in screen.page.locator("#question input[required][value='']").all():
            blank.fill("0")
        taps(screen, f"{name}'s score")
    # 10 + the market's 2; second to the foreign companies with a ship, three times; one region under a x3.
    screen.shows(f"Ann wins with {12 + (7 + 2) + (11 + 2) + (15 + 2) + 3} VP")
    screen.check_layout("nippon-over")


def test_own_phones_overruling_and_adjusting(sample_site, open_screen):
    ann = start(sample_site, open_screen, PHONE, "Every turn", "The app draws them", "Tap it in at each scoring")
    ben = open_screen(sample_site, f"/games/{ann.game}", PHONE)
    ben.tap("<b>Ben")
    ben.shows("Waiting for Ann")
    ann.shows("Stand-in values")
    ann.check_layout("nippon-drawn")

    taps(ann, "Invest", "What is not possible")
    ann.shows("A lamp factory needs knowledge 6")
    ann.check_layout("nippon-refused")
    ann.tap("Do it anyway: Lamps")
    taps(ann, "new colour")
    ben.shows("The players overruled this: A lamp factory needs knowledge 6")
    ben.shows("<b>Ben's turn")

    ann.tap("Players")
    ann.tap("Adjust for Ann")
    for _ in range(3):
        ann.tap("Schemes: more")
    ann.fill("Ability of the lamp factory", "Ships cost less")
    ann.tap("Save: Ability of the lamp factory")
    ann.check_layout("nippon-adjust")
    ann.tap("Done")
    ann.tap("Ann trades for a step on the money track")
    taps(ben, "Mine", "2 steps", "new colour")
    ann.shows("Lamp factory: Ships cost less")
    ann.tap("Players")
    ann.shows("Money ¥13,000 (step 2)")

    ann.tap("More")
    ann.tap("Hold a scoring now")
    put(ann, "Coal region, left city: cell 4", "7 · <b>Ben")
    put(ann, "Coal region, left city: cell 3", "4 · <b>Ben")
    ann.check_layout("nippon-typed")
    ann.tap("Score the regions")
    ben.shows(f"{RULES.sample['vp.1.1']} for the place")
    ben.shows("<b>Ben scores 0 + 9 + 0 + 0 = 9 VP")


def put(screen, cell, piece):
    screen.tap(screen.page.get_by_label(cell, exact=True).locator(".."))
    screen.page.locator("dialog.pieces").get_by_role("button", name=piece, exact=True).click()


def test_a_game_of_only_the_scorings_is_mended_and_kept_in_history(sample_site, open_screen):
    screen = start(sample_site, open_screen, PHONE)
    screen.shows("Play on until the first scoring")
    screen.check_layout("nippon-between")
    taps(screen, "Enter the first scoring")
    screen.tap("VP of <b>Ben before this scoring: more")
    put(screen, "Coal region, left city: cell 4", "7 · Ann")
    put(screen, "Coal region: train or ship 1", "Train · Ann")
    put(screen, "Coal region: train or ship 2", "Ship · Ann")
    put(screen, "Coal region, right city: cell 4", "1 · <b>Ben")
    screen.check_layout("nippon-scorings-form")
    taps(screen, "Score the regions")
    screen.shows("Ann scores 0 + 11 + 0 + 0 = 11 VP, and moves to 21.")
    screen.check_layout("nippon-scorings-result")
    for scoring in ("second", "third"):
        taps(screen, f"Enter the {scoring} scoring")
        expect(screen.page.get_by_label("Coal region: train or ship 2")).to_have_value("0-ship")
        taps(screen, "Score the regions")
    for name, colours in (("Ann", 5), ("Ben", 0)):
        screen.fill("Money track, in thousands", 14)
        screen.fill("Colours among the workers", colours)
        screen.fill("Ship stars", 3)
        screen.page.get_by_label("Reward on Ship stars").select_option("5")
        screen.check_layout("nippon-scorings-tally")
        taps(screen, f"{name}'s score")
    before = sample_site.app.games.timeline(screen.game).position.summary.standings[0].score
    expect(screen.page.locator(".winners-band")).to_contain_text(f"Ann wins with {before} VP")
    expect(screen.page.locator(".winners-band")).to_be_in_viewport()
    screen.check_layout("nippon-scorings-over")

    screen.open(f"/games/{screen.game}/log")
    screen.tap(screen.page.locator(".log li a").filter(has_text="The third scoring is held").first)
    screen.tap("Change it", exact=False)
    put(screen, "Coal region: train or ship 2", "Empty")
    taps(screen, "Score the regions")
    screen.shows(f"Ann now has {before - 2}, not {before}.")
    screen.tap("Make this change")
    screen.open("/history")
    screen.shows(str(before - 2))


def test_a_phone_shows_one_part_of_a_busy_game_at_a_time(sample_site, open_screen):
    games, setup = sample_site.app.games, {"players": ["Ann", "Ben", "Cy", "Bartholomew"]}
    game = games.start("nippon", setup, seed=4)
    for command in random_commands(begin(RULES, setup, RULES.sample_edition(), 4), seed=4, most=70):
        position = games.submit(game, command).position
        if position.state.turns_played >= 60 and position.prompt.kind == "turn":
            break
    open_screen(sample_site, f"/games/{game}").check_layout("nippon-busy")
    screen = open_screen(sample_site, f"/games/{game}", PHONE)
    for part, words in (
        ("Players", "If consolidating now"),
        ("Map", "If the map were scored now"),
        ("Play", "Consolidate"),
    ):
        screen.tap(part)
        screen.shows(words)
        screen.check_layout(f"nippon-busy-{part}")
        assert screen.page.evaluate("document.documentElement.scrollHeight") < 2 * PHONE["height"]
    screen.tap("More")
    screen.tap("Actions in short")
    screen.shows("Buy one factory for ¥6,000")
    screen.tap("Back to the game")
    screen.shows(position.prompt.text)
