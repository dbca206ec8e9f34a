"""Nippon's checklist and calculators, with no game tracked."""

from playwright.sync_api import expect

from tests.browser.screen import PHONE


def enter(screen, values):
    for label, value in values.items():
        screen.fill(label, value)
    screen.page.keyboard.press("Tab")
    screen.settle()


def test_the_checklist_and_the_reference(site, open_screen, size):
    screen = open_screen(site, "/tools/nippon/setup", size)
    marker = "Start the counting marker at the left end of its track."
    screen.tap(marker)
    screen.tap("3")
    screen.page.reload()
    screen.settle()
    assert screen.page.locator(".check:has(:checked)").all_inner_texts() == [marker]
    screen.shows("Draw 3 rows of 3 workers, which leaves 18 in the bag")
    screen.shows("10, 11 and 12 victory points")
    screen.check_layout("nippon-setup")
    screen.tap("Actions in short")
    screen.shows("Buy one factory for ¥6,000")
    screen.check_layout("nippon-reference")


def test_the_consolidation_calculator(site, open_screen, size):
    screen = open_screen(site, "/tools/nippon/consolidation", size)
    screen.tap("Coal track: more")
    screen.tap(screen.page.get_by_role("group", name="Colours among the workers").get_by_role("radio", name="5"))
    screen.tap("¥5,000")
    screen.shows("¥12,000 income + ¥5,000 reward − 5 colours × ¥3,000 = ¥2,000")
    screen.tap("2 coal")
    screen.shows("You end with ¥0 and 5 coal. You lose 2 VP.")
    screen.check_layout("nippon-consolidation")


def test_the_regional_calculator(site, open_screen, size):
    screen = open_screen(site, "/tools/nippon/region", size)
    screen.shows("Probably 10 / 7 / 5. Check your copy.")
    enter(screen, {"VP for first place": 12, "VP for second place": 7, "VP for third place": 3})
    enter(screen, {"Red: Sum of tokens": 7, "Red: Ships": 1})
    enter(screen, {"Blue: Sum of tokens": 1, "Blue: Trains": 1, "Blue: Ships": "x"})
    screen.shows("Blue: Ships must be a whole number from 0 to 6")
    enter(screen, {"Blue: Ships": 1})
    screen.tap("Left city: cell 3")
    screen.tap("Left city: cell 2")
    screen.shows("tie: (12 + 7) ÷ 2 rounds down to 9, + 2 for 1 ship")
    screen.shows("1 + train 2; 3 for the place; ships score only in first or second place")
    screen.check_layout("nippon-region")
    screen.tap("Remember for next time")
    screen.open("/tools/nippon/region?red.tokens=13")
    screen.shows("12 for the place")


def test_the_final_score_sheet(site, open_screen, size):
    screen = open_screen(site, "/tools/nippon/final", size)
    first = {"Name": "Ann", "VP after the third scoring": 95, "Money track, in thousands": 14, "+2 machines": 6}
    first["Colours among the workers"] = "five"
    for title, count, token in (("Ship stars", 3, "5"), ("Train stars", 2, "4"), ("Coal track stars", 4, "2")):
        first[title] = count
        screen.page.get_by_label(f"Player 1: Reward on {title}").select_option(token)
    enter(screen, {f"Player 1: {label}": value for label, value in first.items()})
    screen.page.get_by_label("Player 1: Colours among the workers").scroll_into_view_if_needed()
    expect(screen.page.get_by_role("alert").filter(has_text="not “five”")).to_be_in_viewport()
    screen.check_layout("nippon-final-error")
    enter(screen, {"Player 1: Colours among the workers": 5})
    screen.shows("Enter the multiplier of an empty cell")
    screen.tap("My copy matches")
    screen.shows("95 − 2 for unpaid wages + 37 for achievements = 130")
    screen.shows("Still to fill in: Player 2.")
    if size is PHONE:
        screen.tap("Player 2")
    enter(screen, {"Player 2: VP after the third scoring": 129})
    screen.shows("Ann wins with 130 VP")
    screen.check_layout("nippon-final")


def test_the_final_sheet_keeps_a_player_who_was_hidden(site, open_screen):
    screen = open_screen(site, "/tools/nippon/final?players=3&0.vp=5&1.vp=6&2.vp=7")
    screen.tap("2")
    screen.shows("Player 2 wins with 6 VP")
    screen.tap("3")
    screen.shows("Player 3 wins with 7 VP")
