"""Namiji in Chromium."""

import re
from collections import Counter

from core.namiji.rules import RULES
from tests.browser.namiji_owner import BOX, OWN_DECISIONS, Owner, start
from tests.browser.screen import PHONE, TABLET


def seeded(site, screen, seed=1, **setup):
    screen.open(f"/games/{site.app.games.start('namiji', {'players': ['Ann'], **setup}, seed=seed)}")
    return Owner(screen)


def state(site, screen):
    return site.app.games.timeline(screen.game).position.state


def shown_scores(screen):
    return [int(text) for text in screen.page.locator(".crew .big").all_inner_texts()]


def test_a_first_solo_game_asks_in_play_and_for_nothing_twice(site, open_screen, monkeypatch):
    monkeypatch.setattr("server.play.games.secrets.randbits", lambda bits: 3)
    screen = open_screen(site, "/", TABLET)
    owner = start(screen, "Ann")
    owner.play()
    screen.check_layout("namiji-over")
    ann, *automas = state(site, screen).players
    assert shown_scores(screen) == [player.score for player in (ann, *automas)]
    assert (ann.ledger["dock"], ann.ledger["offerings"]) == (3 * 2, -BOX[f"offerings.{ann.offerings}"])
    assert len(owner.told) == len(set(owner.told))
    screen.tap("Mats")
    for automa, mat in zip(automas, screen.page.locator(".mat").all(), strict=True):
        assert f"should add up to {sum(map(sum, automa.climbed.values()))}." in mat.inner_text()
    assert "made-up" not in screen.page.locator("main").inner_text().lower()


def test_once_taught_a_solo_game_takes_no_tap_beyond_the_players_own_moves_and_points(site, open_screen, monkeypatch):
    monkeypatch.setattr("server.play.games.secrets.randbits", lambda bits: 3)
    alike_pages = ("route.", "card.", "mat.pink.normal.")
    by_hand = ("route.1", "card.7", "mat.pink.normal.dolphin")
    taught_earlier = {key: BOX[key] for key in BOX if key.startswith(alike_pages) and key not in by_hand}
    site.app.editions.enter(RULES, taught_earlier)
    screen = open_screen(site, "/new/namiji", PHONE)
    screen.tap("Teach it your box")
    Owner(screen).teach()
    screen.shows("Swampside knows your box.")
    edition = site.app.editions.get(RULES)
    assert [Counter(edition[key].value) for key in by_hand] == [Counter(BOX[key]) for key in by_hand]

    owner = start(screen, "Ann")
    screen.shows("Leave the Automa mats and the Action cards in the box")
    shown = set()

    def note_the_moves_shown():
        shown.update(screen.page.locator("#told .headline").all_inner_texts())

    owner.play(until=note_the_moves_shown)
    note_the_moves_shown()
    screen.check_layout("namiji-over")
    steps = site.app.games.timeline(screen.game).played_steps()
    events = [event for played in steps for event in played.step.events]
    assert set(owner.taps) <= set(OWN_DECISIONS)
    assert owner.taps["sail"] == sum(event.type == "sailed" for event in events)
    moves = [event.say for event in events if event.type == "automa_sailed"]
    assert len(moves) > 8
    assert [move for move in moves if not any(move.startswith(line) for line in shown)] == []


def test_in_the_demo_a_turn_is_one_key_and_an_illegal_move_can_be_overruled(sample_site, open_screen):
    screen = open_screen(sample_site, "/", TABLET)
    owner = seeded(sample_site, screen, order=[1, 0, 2], difficulty="easier", difficulty_cards=1)
    for label in ("Made-up edition", "Made-up route", "Made-up mat"):
        screen.shows(label)
    screen.page.keyboard.press("a")
    screen.shows("Pink Automa sails ")
    screen.shows("A Difficulty card cancels the points.")
    screen.check_layout("namiji-demo")
    screen.tap("Pink Automa is here, not allowed", exact=False)
    screen.shows("a station holds only one")
    screen.tap("Do it anyway")
    assert len({boat.at for boat in state(sample_site, screen).players[:2]}) == 1
    screen.tap("Undo")
    assert owner.kind == "sail"

    screen.tap("Corrections")
    screen.check_layout("namiji-corrections")
    screen.tap(screen.page.get_by_role("group", name="Blue Automa").get_by_role("link", name="Move only"))
    screen.tap("Space 8, Sacred Rock")
    screen.tap("Mats")
    screen.tap("Reveal a Fish")
    screen.tap("Space 9, Angling")
    screen.check_layout("namiji-angling")
    newest = state(sample_site, screen).fish.queue[0]
    screen.tap(screen.page.locator(f"#took-{newest}"))
    owner.tap("3")
    now = state(sample_site, screen)
    assert (now.players[0].score, now.players[2].at, newest in now.fish.queue) == (3, 8, False)


def test_two_players_start_harder_and_play_without_the_route(site, open_screen):
    site.app.editions.enter(RULES, {key: value for key, value in BOX.items() if key.startswith(("box", "mat"))})
    screen = open_screen(site, "/", PHONE)
    setup = {"mode": "two_player", "players": ["Ann", "Ben"], "difficulty": "harder", "difficulty_cards": 1}
    owner = seeded(site, screen, order=[2, 0, 1], **setup)
    owner.tap("Net Casting")
    screen.tap("Play without the route")
    owner.tap("Range 2")
    screen.check_layout("namiji-ahead")
    question, tabs = (screen.page.locator(part).bounding_box()["y"] for part in ("#question", "#tabs"))
    assert question < tabs
    owner.tap("Whale")
    owner.tap("Net Casting")
    screen.shows("It could sail to Whale 1 and Net Casting 3.")
    screen.check_layout("namiji-loose")
    owner.tap("Whale")
    owner.tap("Dock, 2nd slot")
    screen.shows("Whose boat is furthest back?")
    screen.tap("Ann")
    owner.tap("Whale")
    assert shown_scores(screen) == [1 + 2, 0, 2 + 3]


def test_a_score_sheet_for_five(sample_site, open_screen):
    screen = open_screen(sample_site, "/", PHONE)
    names = ["Ann", "<b>Ben</b>", "Cy", "Wilhelmina Featherstoneh", "Eve"]
    owner = start(screen, *names, choose=["Score sheet only"])
    screen.tap("Cy")
    owner.tap("Net Casting")
    owner.points("")
    screen.tap("Cy")
    owner.tap("Net Casting")
    screen.tap("Round fish, colour: Blue")
    screen.tap("Row 1, column 3")
    assert screen.control("Row 1, column 4").inner_text() == "+6"
    screen.check_layout("namiji-net")
    screen.tap("Row 1, column 4")
    screen.fill("Points", -2)
    screen.tap("Change the score")
    assert shown_scores(screen) == [-2, 0, 1 + 1 + 5, 0, 0]
    screen.check_layout("namiji-sheet")
    for name in names:
        if owner.kind == "whose_turn":
            screen.tap(name)
        owner.tap(re.compile("^Port"))
    for name in names:
        owner.tap(f"Score {name}")
    screen.shows("Cy wins with 4.")


def test_a_boat_sent_to_the_port_by_mistake_is_mended_from_the_log(sample_site, open_screen):
    screen = open_screen(sample_site, "/", PHONE)
    seeded(sample_site, screen, mode="sheet", players=["Ann", "Ben"])
    game = screen.game
    for who, to in ((0, "port"), (1, "whale")):
        sample_site.app.games.submit(game, {"type": "sail", "who": who, "to": to})
    screen.open(f"/games/{game}/log")
    screen.tap(screen.page.locator(".log li a").filter(has_text="Ann reaches the Port"))
    screen.tap("Change it", exact=False)
    screen.tap("Ann")
    screen.tap("Whirlpool")
    screen.shows("Ann should hold 3 Offerings.")
    screen.check_layout("namiji-amend")
    screen.tap("Make this change")
    screen.shows("Who has just sailed?")
    assert (state(sample_site, screen).players[0].offerings, shown_scores(screen)) == (3, [0, 1])


def test_the_final_score_sheet_adds_up_with_no_game(site, open_screen):
    screen = open_screen(site, "/tools/namiji/totals?track1=41&early_bird1=3&rocks1=9&penalty1=-3&track2=x", PHONE)
    screen.shows("Points on the score track must be a whole number")
    screen.fill("Name of player 1", "Ann")
    screen.page.locator("[name=track2]").fill("49")
    screen.tap("Add up")
    screen.shows("Ann wins with 50.")
    screen.tap("5")
    screen.check_layout("namiji-totals")


def test_the_rules_page_leads_back_to_the_game(sample_site, open_screen, size):
    screen = open_screen(sample_site, "/", size)
    seeded(sample_site, screen)
    game = screen.game
    screen.tap("More")
    screen.tap("Set-up and rules")
    screen.shows("An Automa is an automatic opponent")
    screen.check_layout("namiji-rules")
    screen.tap("Back to the game")
    assert screen.game == game


def test_the_editor_takes_a_column_and_a_card_and_explains_a_wrong_one(site, open_screen):
    screen = open_screen(site, "/editions/namiji?tab=Normal+mats", TABLET)
    screen.page.locator('[name="mat.pink.normal.whale"]').fill("1 2 3 Top")
    screen.check_layout("namiji-editor")
    screen.tap("Save changes")
    screen.tap("Action cards")
    screen.tap("Whale =9")
    screen.tap("Save changes")
    screen.shows("Action card 1 must have exactly one range")
    screen.tap("Range 2")
    screen.tap("Save changes")
    edition = site.app.editions.get(RULES)
    assert (edition["mat.pink.normal.whale"].value, edition["card.1"].value) == ([1, 2, 3, "top"], ["whale", "2"])
