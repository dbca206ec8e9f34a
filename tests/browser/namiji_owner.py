"""Plays Namiji in Chromium as the owner of a copy of the game, whose printed values are made up."""

import re
from collections import Counter
from contextlib import contextmanager
from itertools import cycle

from core.namiji.rules import RULES
from core.namiji.stations import NAMES

BOX = RULES.sample | {
    "route.1": ["angling", "dolphin", "net", "whirlpool"],
    "route.2": ["crustacean", "dolphin", "angling"],
    "route.3": ["rock", "dolphin", "whale"],
    "route.4": ["dolphin", "octopus", "angling"],
}
STATION_CALLED = {name: station for station, name in NAMES.items()}
PRINTED_QUESTIONS = ("box", "colour", "route", "card", "alike", "number")
OWN_DECISIONS = ("sail", "points", "catch", "final")


class Owner:
    """Answers whatever the screen asks, and keeps a list of the printed values that it asked for."""

    def __init__(self, screen):
        self.screen, self.page = screen, screen.page
        self.told, self.checked = [], set()
        self.taps = Counter()
        """By the kind of question. The dialog for a printed value counts as `dialog`."""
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
            with self.counting(kind):
                getattr(self, kind)(question)
            if self.screen.asking:
                self.told += self.screen.asked_keys
                with self.counting("dialog"):
                    self.screen.answer(BOX)

    @contextmanager
    def counting(self, kind):
        before = self.screen.taps
        yield
        self.taps[kind] += self.screen.taps - before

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
        for station in BOX["route." + re.search(r"leg (\d)", question)[1]]:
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
        if not self.page.locator("#placing").count():
            return self.tap("2")
        self.screen.tap(self.page.locator("#fish-1-1"))
        self.check_layout_once("rack")
        while (cell := self.page.locator("#placing a.cell:not([aria-current])").first).count():
            self.screen.tap(cell)
        return self.screen.tap(self.page.locator("#placing button.cell").first)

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
