"""Tracked games of Nippon, played by tapping."""

from playwright.sync_api import expect

from core.nippon.rules import RULES
from tests.browser.screen import PHONE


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
    screen.shows("Ann's turn")
    return screen


def score_after_two_moves(screen):
    screen.tap("The marker moved")
    screen.tap("The marker moved")
    taps(screen, "It matches")


def test_two_players_with_no_printed_values_reach_a_winner(site, open_screen, size):
    screen = start(site, open_screen, size, "Just a marker button")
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
    taps(screen, "It matches", "A 1 for 1 silk", "Grey")
    taps(screen, "Export", "A contract not entered yet")
    answer(
        screen,
        {f"Contract 1: {part}": n for part, n in {"cubes": 1, "yen": "4,000", "VP": 0, "money steps": 0}.items()},
    )
    taps(screen, "1 silk", "Red")
    taps(screen, "Ships", "VP region", "No", "White")
    screen.shows("Consolidating now: wages ¥6,000, leaving ¥6,000")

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
    screen.shows("7 turns left in all")
    screen.check_layout("nippon-midgame")
    for _ in range(7):
        taps(screen, "Consolidate", "Consolidate now")
    taps(screen, "It matches", "Add these VP", "1")

    screen.check_layout("nippon-tally")
    for name in ("Ann", "Ben"):
        for blank in screen.page.locator("#question input[required][value='']").all():
            blank.fill("0")
        taps(screen, f"{name}'s score")
    # 10 + the market's 2; second to the foreign companies with a ship, three times; one region under a x3.
    screen.shows(f"Ann wins with {12 + (7 + 2) + (11 + 2) + (15 + 2) + 3} VP")
    screen.check_layout("nippon-over")


def test_own_phones_overruling_and_adjusting(sample_site, open_screen):
    ann = start(sample_site, open_screen, PHONE, "App draws the workers", "Type it in at each scoring")
    ben = open_screen(sample_site, f"/games/{ann.game}", PHONE)
    ben.tap("<b>Ben")
    ben.shows("Waiting for Ann")
    ann.shows("Stand-in values")
    ann.check_layout("nippon-drawn")

    taps(ann, "Invest", "What is not possible")
    ann.shows("A lamp factory needs knowledge 6")
    ann.check_layout("nippon-refused")
    ann.tap("Anyway: Lamps")
    taps(ann, "new colour")
    ben.shows("The players overruled this: A lamp factory needs knowledge 6")
    ben.shows("<b>Ben's turn")

    ann.tap("Adjust Ann")
    for _ in range(3):
        ann.tap("Schemes: more")
    ann.fill("Ability of the lamp factory", "Ships cost less")
    ann.tap("Save: Ability of the lamp factory")
    ann.check_layout("nippon-adjust")
    ann.tap("Done")
    ann.tap("Ann trades for a money step")
    taps(ben, "Mine", "2 steps", "new colour")
    ann.shows("Lamp factory: Ships cost less")
    ann.shows("Money ¥13,000 (step 2)")

    ann.tap("More")
    ann.tap("Hold a scoring now")
    for region in ("Yen", "Coal", "Scheme", "VP"):
        ann.fill(f"{region} region: foreign influence", 5)
    ann.fill("Coal region: <b>Ben's influence", 6)
    ann.check_layout("nippon-typed")
    ann.tap("Score the regions")
    ben.shows(f"{RULES.sample['vp.1.1']} for the place")
    ben.shows("<b>Ben 0 + 9 + 0 + 0 = 9 VP")
