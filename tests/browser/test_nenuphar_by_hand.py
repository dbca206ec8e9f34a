"""Nenuphar Jazz with no camera."""

import re

from playwright.sync_api import expect

from tests.browser.screen import PHONE


def start(open_screen, site, size, way):
    screen = open_screen(site, "/", size)
    screen.check_layout("home")
    screen.tap("Play Nenuphar Jazz")
    screen.tap("3 players")
    screen.tap(way)
    for seat, name in enumerate(("Ann", "Ben", "Cy"), 1):
        screen.fill(f"Player {seat}: name", name)
    screen.check_layout("nenuphar-new")
    screen.tap("Start")
    return screen


def test_a_referee_shows_the_picking_order_and_keeps_the_score(site, open_screen, size):
    screen = start(open_screen, site, size, "Referee only")
    for name in ("Ann", "Cy", "Cy"):
        screen.tap(f"Add {name}'s frog on treble")
    screen.check_layout("nenuphar-referee")
    screen.tap("Count the round")
    screen.shows("Cy picks one from treble.")
    screen.check_layout("nenuphar-result")
    screen.tap("Correct Cy's frog on the treble pad")
    screen.check_layout("nenuphar-move")
    screen.tap("Bottom")
    screen.shows("Cy gets the other from treble.")
    screen.tap("Next round")
    screen.shows("Ann, place the pads")
    screen.tap("Ben: one point more")
    screen.tap("More")
    screen.check_layout("nenuphar-menu")
    screen.tap("End the game")
    screen.tap("End the game")
    screen.shows("Ben wins with 1 point")
    screen.tap("Chart and replay")
    screen.check_layout("log")
    screen.tap("Replay")
    screen.tap("Next")
    screen.shows("Step 2 of")
    screen.check_layout("replay")
    for path in ("/history", "/players", "/player?name=Cy", "/devices", "/screens", "/tools/nenuphar/guide"):
        screen.open(path)
        screen.check_layout(re.findall(r"/(\w+)", path)[-1])


def test_the_point_that_wins_brings_the_winner_into_sight(site, open_screen):
    screen = start(open_screen, site, PHONE, "Referee only")
    for _ in range(8):
        screen.page.evaluate("scrollTo(0, document.body.scrollHeight)")
        screen.tap("Cy: one point more")
    expect(screen.page.locator(".winners-band")).to_be_in_viewport()


def test_a_real_bag_with_a_contract_an_impossible_draw_and_a_lucky_card(site, open_screen, size):
    screen = start(open_screen, site, size, "Full game, real bag")
    screen.check_layout("nenuphar-contract-step")
    screen.tap("Skip: we score contracts ourselves")
    screen.tap("Enter the draws, for hints")
    screen.check_layout("nenuphar-restock")
    for name in (
        "Drums (gold)",
        "Drums (gold)",
        "Do it anyway",
        *(f"{kind} (purple)" for kind in ("Sax", "Piano", "Banjo", "Violin")),
    ):
        screen.tap(name)
    screen.tap("Ann: contracts and corrections")
    screen.tap("Sax")
    screen.check_layout("nenuphar-contracts")
    screen.tap("Enter the contract")
    for part in ("Instruments", "Points and frogs"):
        screen.tap(part)
        screen.check_layout("nenuphar-mend")
    screen.tap("Close")
    screen.tap("Add Ann's frog on bass")
    screen.tap("Count the round")
    screen.shows("Completes a contract")
    screen.check_layout("nenuphar-hint")
    screen.tap("More")
    screen.tap("Settings")
    screen.tap("Hints")
    assert not screen.page.locator(".hint").is_visible()
    screen.page.keyboard.press("Escape")
    screen.tap(re.compile("^Sax"))
    screen.shows("Ann takes Sax (purple) from the bass shop")
    screen.tap("Swap 2 frogs for a lucky card")
    screen.check_layout("nenuphar-savings")
    screen.tap("Done")
    screen.check_layout("nenuphar-card")
    screen.tap("+1 point")
    assert [each.score for each in site.app.games.timeline(screen.game).position.summary.standings] == [4, 0, 0]
    screen.tap("Add Ben's frog on alto")
    screen.tap("Count the round")
    screen.check_layout("nenuphar-unnamed")
    screen.tap("Piano (gold)")
    screen.open(f"/games/{screen.game}/log")
    screen.shows("The players overruled this: By Swampside's count, the bag no longer holds Drums (gold)")


def test_the_editor_renames_an_instrument_and_drops_its_stand_in_label(site, open_screen, size):
    screen = open_screen(site, "/editions/nenuphar", size)
    assert screen.page.get_by_text("Stand-in").count() == 8
    screen.fill("In place of Sax", "Tuba")
    screen.tap("Save changes")
    assert screen.page.get_by_text("Stand-in").count() == 7
    screen.tap("Contracts")
    screen.check_layout("edition")
    assert "Tuba" in screen.page.get_by_role("textbox", name="Contract 1: Instruments").get_attribute("placeholder")
