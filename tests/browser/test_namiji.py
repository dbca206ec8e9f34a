"""Namiji in Chromium. The test plays the owner of a copy of the game, whose printed values are made up."""

import re
from itertools import cycle

from core.namiji.rules import RULES
from core.namiji.stations import NAMES
from tests.browser.screen import PHONE, TABLET

BOX = RULES.sample | {
    "route.1": ["angling", "dolphin", "net", "whirlpool"],
    "route.2": ["crustacean", "dolphin", "angling"],
    "route.3": ["rock", "dolphin", "whale"],
    "route.4": ["dolphin", "octopus", "angling"],
}
STATION_CALLED = {name: station for station, name in NAMES.items()}
PRINTED_QUESTIONS = ("box", "colour", "route", "card", "alike", "number")


class Owner:
    """Answers whatever the screen asks, and keeps a list of the printed values that it asked for."""

    def __init__(self, screen):
        self.screen, self.page = screen, screen.page
        self.told, self.checked = [], set()
        self.deck = cycle(BOX[f"card.{number}"] for number in range(1, 17))

    @property
    def kind(self):
        return self.page.locator("#question").get_attribute("data-kind")

    def play(self, until=lambda: False):
        while (kind := self.kind) != "over" and not until():
            self.check_layout_once(kind)
            question = self.page.locator("#asked").inner_text()
            if kind in PRINTED_QUESTIONS:
                self.told.append(re.sub(r"^\w+ Automa's mat: ", "", question))
            getattr(self, kind)(question)
            if self.screen.asking:
                self.told += self.screen.asked_keys
                self.screen.answer(BOX)

    def check_layout_once(self, kind):
        if kind not in self.checked:
            self.checked.add(kind)
            self.screen.check_layout(f"namiji-{kind}")

    def tap(self, name):
        self.screen.tap(self.page.locator("#question").get_by_role("button", name=name, exact=True))

    def box(self, question):
        self.tap("Stonemaier Games")

    def colour(self, question):
        self.tap("Blue")

    def alike(self, question):
        self.tap("The same")

    def route(self, question):
        for station in BOX[f"route.{question[4]}"]:
            self.screen.tap(NAMES[station])
        self.check_layout_once("route-tapped")
        self.screen.tap("Then the", exact=False)

    def number(self, question):
        place, name = re.search(r"the (lowest|\d+).* in the (.*) column", question).groups()
        entry = BOX[f"mat.pink.normal.{STATION_CALLED[name]}"][0 if place == "lowest" else int(place) - 1]
        self.tap("There is none: that was the top" if entry == "top" else str(entry))

    def flip(self, question):
        self.flipped = next(self.deck)
        self.show_card([mark for mark in self.flipped if mark != "removal"])

    def fish_icon(self, question):
        self.tap("Yes" if "removal" in self.flipped else "No")

    def card(self, question):
        self.show_card(BOX[f"card.{question.split()[2]}"])

    def show_card(self, marks):
        for mark in marks[1:]:
            self.screen.tap("Fish removal" if mark == "removal" else f"{NAMES[mark]} =9")
        self.tap(f"Range {marks[0]}")

    def automa_turn(self, question):
        self.screen.tap(self.page.locator("#question .go"))

    def sail(self, question):
        self.screen.tap(self.page.locator("button.space.open").first)

    def points(self, question):
        self.tap("2")

    def catch(self, question):
        self.tap("3")

    def final(self, question):
        self.screen.fill("Sacred Rock 1", 4)
        self.tap("Score Ann")


def start(screen, *names, choose=()):
    screen.open("/")
    screen.tap("Play Namiji")
    for option in choose:
        screen.tap(option)
    for field, name in zip(screen.page.locator("[name^=players]").all(), names, strict=False):
        field.fill(name)
    screen.check_layout(f"namiji-new-{len(names)}")
    screen.tap("Set sail")
    return Owner(screen)


def seeded(site, screen, seed=1, **setup):
    screen.open(f"/games/{site.app.games.start('namiji', {'players': ['Ann'], **setup}, seed=seed)}")
    return Owner(screen)


def state(site, screen):
    return site.app.games.timeline(screen.game).position.state


def shown_scores(screen):
    return [int(text) for text in screen.page.locator(".crew .big").all_inner_texts()]


def test_a_solo_game_from_an_empty_edition_and_a_second_that_asks_for_nothing_twice(
    site, open_screen, size, monkeypatch
):
    monkeypatch.setattr("server.play.games.secrets.randbits", lambda bits: 3)
    screen = open_screen(site, "/", size)
    owner = start(screen, "Ann")
    owner.play(until=lambda: owner.kind == "flip" and state(site, screen).leg == 3)
    screen.tap("Enter all 16 cards once, and the app draws")
    owner.play()
    screen.check_layout("namiji-over")
    ann, *automas = state(site, screen).players
    assert shown_scores(screen) == [player.score for player in (ann, *automas)]
    assert (ann.ledger["dock"], ann.ledger["rocks"]) == (3 * 2, 4)
    assert ann.ledger["offerings"] == -BOX[f"offerings.{ann.offerings}"]
    screen.tap("Mats")
    assert screen.page.locator(".mat strong").all_inner_texts() == [str(her.score) for her in automas]
    assert "made-up" not in screen.page.locator("main").inner_text().lower()

    second = start(screen, "Ann")
    second.checked = owner.checked
    second.play()
    assert screen.page.locator("#asked").inner_text().endswith(f"with {max(shown_scores(screen))}.")
    told = owner.told + second.told
    assert len(told) == len(set(told))
    assert all("black number" in each or each.startswith("offerings.") for each in second.told)


def test_in_the_demo_a_turn_is_one_tap_and_an_illegal_move_can_be_overruled(sample_site, open_screen, size):
    screen = open_screen(sample_site, "/", size)
    owner = seeded(sample_site, screen, order=[1, 0, 2], difficulty="easier", difficulty_cards=1)
    for label in ("Made-up edition", "Made-up route", "Made-up mat"):
        screen.shows(label)
    screen.page.keyboard.press("a")
    screen.shows("Pink Automa sails to")
    screen.shows("Discard one of her ⊘ cards")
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
    screen.tap(f"Fish {newest}")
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
    owner.tap("Whale")
    owner.tap("Net Casting")
    screen.shows("Ranks in range: Whale 1 and Net Casting 3.")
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
    screen.tap("Work it out from the lines filled")
    screen.page.get_by_label("Line 1", exact=True).select_option("4.species")
    screen.tap("Work it out")
    screen.fill("Points", -2)
    screen.tap("Change the score")
    assert shown_scores(screen) == [-2, 0, 1 + 5, 0, 0]
    screen.check_layout("namiji-sheet")
    for name in names:
        if owner.kind == "whose_turn":
            screen.tap(name)
        owner.tap(re.compile("^Port"))
    for name in names:
        owner.tap(f"Score {name}")
    screen.shows("Cy wins with 3.")


def test_the_final_score_sheet_adds_up_with_no_game(site, open_screen):
    screen = open_screen(site, "/tools/namiji/totals?track1=41&early_bird1=3&rocks1=9&penalty1=-3&track2=x", PHONE)
    screen.shows("Points on the score track must be a whole number")
    screen.fill("Name of player 1", "Ann")
    screen.page.locator("[name=track2]").fill("49")
    screen.tap("Add up")
    screen.shows("Ann wins with 50.")
    screen.tap("5")
    screen.check_layout("namiji-totals")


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
