"""A family's game of Nenuphar Jazz: house rules, two phones, and a slip that is found late."""

import re

from playwright.sync_api import expect

from tests.browser.screen import PHONE
from tests.core.nenuphar_table import ANN, BEN, setup


def played(site, commands, **options):
    game = site.app.games.start("nenuphar", setup(2, **options), seed=1)
    for type, fields in commands:
        site.app.games.submit(game, {"type": type, **fields})
    return game


def frogs(place, *seats):
    return [("add_frog", {"player": seat, "place": place}) for seat in seats]


def state_of(site, game):
    return site.app.games.timeline(game).position.state


def test_a_suggested_second_throw_and_a_shorter_game(site, open_screen, size):
    played(site, [*frogs("bass", ANN, ANN, BEN), ("score", {}), ("next_round", {})] * 3)
    screen = open_screen(site, "/new/nenuphar?players=4", size)
    screen.tap("Player 4 starts")
    screen.tap("2 players")
    expect(screen.control("Player 1 starts")).to_be_checked()
    for seat, name in enumerate(("Ben", "Ann"), 1):
        screen.fill(f"Player {seat}: name", name)
    screen.tap("Full game, drawn by the app")
    screen.tap("Suggested: a second throw")
    screen.tap("5 points")
    screen.tap("Guide us through the first round")
    screen.check_layout("nenuphar-fair")
    screen.tap("Start")
    screen.check_layout("nenuphar-guided")
    screen.tap("Deal the rest at random")
    screen.shows("Shorter game: the first to 5 points wins. Ben throws a frog a second time")
    screen.check_layout("nenuphar-hints")
    screen.tap("Close the guide")
    screen.tap("Add a frog on the bottom")
    screen.tap("Ben")
    screen.shows("Ben gets a second throw")
    screen.check_layout("nenuphar-second-throw")
    screen.tap("The frog is picked up")
    screen.shows("Ben throws again")


def test_savings_chosen_on_two_phones_both_count(site, open_screen):
    game = played(site, [("score", {})], way="real")
    ann, ben = (open_screen(site, f"/games/{game}", PHONE) for _ in range(2))
    ben.tap(ben.page.locator("#saver-1").get_by_label("Save 2 frogs for later"))
    ben.tap("Ben: contracts and corrections")
    ben.tap("Close")
    ann.tap(ann.page.locator("#saver-0").get_by_label("Save 1 frog for later"))
    ann.check_layout("nenuphar-savers")
    ann.tap("Done")
    assert [player.saved for player in state_of(site, game).players] == [1, 2]


def test_the_winning_frog_and_then_two_shops_are_corrected(site, open_screen):
    stock = [("stock", {"instrument": each}) for each in ("k1-gold", "k2", "k3", "k4", "k5", "k6")]
    win = [*frogs("treble", ANN), ("score", {}), ("take", {"pad": "treble", "instrument": "k1-gold"})]
    game = played(site, [*stock, ("adjust", {"player": ANN, "points": 7}), *win], way="real")
    screen = open_screen(site, f"/games/{game}")
    screen.check_layout("nenuphar-won")
    screen.tap("Correct Ann's frog on the treble pad")
    screen.tap("Bass")
    screen.shows("Ann has no pick from the treble shop.")
    screen.tap("Other ways on")
    screen.tap("Drop it", exact=False)
    screen.shows("Ann takes Drums (gold) off the stage.")
    screen.tap("Make this change")
    screen.shows("Ann, take an instrument")
    screen.check_layout("nenuphar-picked-again")
    screen.tap("More")
    screen.tap("Correct the shops' instruments")
    screen.page.get_by_label("Bass: instrument 1").select_option(label="Violin (purple)")
    screen.page.get_by_label("Alto: instrument 2").select_option(label="Banjo (gold)")
    screen.check_layout("nenuphar-stock")
    screen.tap("Save changes")
    screen.tap(re.compile("^Violin"))
    state = state_of(site, game)
    assert (state.players[ANN].stage, state.stock["alto"]) == (["k9"], ["k5", "k6-gold"])
