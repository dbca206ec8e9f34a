"""Plays Namiji in Chromium as the owner of a copy of the game, whose printed values are made up."""

import re
from collections import Counter
from contextlib import contextmanager
from itertools import cycle

from core.namiji.edition import RANGES
from core.namiji.rules import RULES
from core.namiji.stations import NAMES

BOX = RULES.sample | {
    "route.1": ["angling", "dolphin", "net", "whirlpool"],
    "route.2": ["crustacean", "dolphin"],
    "route.3": ["rock", "dolphin"],
    "route.4": ["dolphin", "angling"],
}
STATION_CALLED = {name: station for station, name in NAMES.items()}
PRINTED_QUESTIONS = ("box", "colour", "route", "card", "alike", "number")
OWN_DECISIONS = ("sail", "points", "catch", "final")


class Owner:
    """Answers whatever the screen asks, and keeps a list of the printed values that it asked for."""

    def __init__(self, screen, box=BOX):
        self.screen, self.page, self.values = screen, screen.page, box
        self.told, self.checked = [], set()
        self.taps = Counter()
        """By the kind of question. The dialog for a printed value counts as `dialog`."""
        self.deck = cycle(self.values[f"card.{number}"] for number in range(1, 17))

    @property
    def kind(self):
        return self.page.locator("#question").get_attribute("data-kind")

    def play(self, until=lambda: False):
        while (kind := self.kind) != "over" and not until():
            assert self.taps.total() < 400, "the game is stuck"
            self.check_layout_once(kind)
            question = self.page.locator("#asked").inner_text()
            if kind in PRINTED_QUESTIONS:
                self.told.append(re.sub(r"^\w+ Automa's mat: ", "", question))
            with self.counting(kind):
                getattr(self, kind)(question)
            if self.screen.asking:
                self.told += self.screen.asked_keys
                with self.counting("dialog"):
                    self.screen.taps += len(self.screen.asked_keys)
                    self.screen.answer(self.values)

    @contextmanager
    def counting(self, kind):
        before = self.screen.taps
        yield
        self.taps[kind] += self.screen.taps - before

    def teach(self):
        """Goes through "Teach it your box" from its overview. A typed number counts as one tap."""
        self.screen.tap(self.page.locator("#overview .primary"))
        while (page := self.page.locator(".teach")).count():
            slug = page.get_attribute("id")
            self.check_layout_once(re.sub(r"-(\d+|normal-\w+)$", "", slug))
            with self.counting("teaching"):
                for key in page.locator("form [data-field]").evaluate_all("all => all.map(at => at.dataset.field)"):
                    self.copy(page.locator(f'form [data-field="{key}"]'), self.values[key])
                if self.page.locator(f"#{slug}").count():
                    self.screen.tap(page.locator(".primary"))
            assert not self.page.locator(f"#{slug}").count(), "the page was not saved"

    def copy(self, field, value):
        if isinstance(value, list):
            for word in sorted(value, key=lambda word: word in RANGES):
                self.screen.tap(field.locator(f'[data-word="{word}"], [data-chip="{word}"]'))
            return
        word = {True: "yes", False: "no"}[value] if isinstance(value, bool) else value
        if (option := field.locator(f'button[value="{word}"], label:has([value="{word}"])')).count():
            self.screen.tap(option)
        else:
            field.locator("input").fill(str(word))
            self.screen.taps += 1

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
        for station in self.values["route." + re.search(r"leg (\d)", question)[1]]:
            self.screen.tap(NAMES[station])
        self.check_layout_once("route-tapped")
        self.screen.tap("Then the", exact=False)

    def number(self, question):
        place, name = re.search(r"the (lowest|\d+).* in the (.*) column", question).groups()
        entry = self.values[f"mat.pink.normal.{STATION_CALLED[name]}"][0 if place == "lowest" else int(place) - 1]
        self.tap("There is none: that was the top" if entry == "top" else str(entry))

    def flip(self, question):
        self.flipped = next(self.deck)
        self.show_card([mark for mark in self.flipped if mark != "removal"])

    def fish_icon(self, question):
        self.tap("Yes" if "removal" in self.flipped else "No")

    def card(self, question):
        self.show_card(self.values[f"card.{question.split()[2]}"])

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
        if (first_half := self.page.locator("#placing a.cell").first).count():
            self.screen.tap(first_half)
        return self.screen.tap(self.page.locator("#placing button.cell").first)

    def catch(self, question):
        self.tap("3")

    def final(self, question):
        self.screen.fill("Sacred Rock 1", 4)
        self.tap("Score Ann")


def start(screen, *names, choose=(), box=BOX):
    screen.open("/")
    screen.tap("Play Namiji")
    for option in choose:
        screen.tap(option)
    for field, name in zip(screen.page.locator("[name^=players]").all(), names, strict=False):
        field.fill(name)
    screen.check_layout(f"namiji-new-{len(names)}")
    screen.tap("Set sail")
    return Owner(screen, box)
