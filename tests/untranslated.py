"""Lists the English that no catalogue can translate, by using the product in the pseudo-language.

    python -m tests.untranslated [site | source | nenuphar | namiji | nippon | drills | /any/page] ...

`site` is every page outside a game, and `source` is plain sentences in templates, scripts and errors.
"""

import re
import sys
import tempfile
from collections import deque
from contextlib import contextmanager
from pathlib import Path
from random import Random
from urllib.parse import parse_qsl, urljoin, urlsplit

import jinja2

from core.errors import RuleError
from server.games import COMPANIONS
from server.languages.extraction import ROOT
from server.languages.pseudo import PSEUDO
from server.languages.vocabulary import known_term
from server.services import Services
from tests.core.random_commands import random_command
from tests.core.test_contract import PLAYS
from tests.english import IN_PSEUDO, Page, english_in_page, english_in_text, strict_pseudo_language
from tests.python_calls import calls
from tests.server.client import Client
from tests.site import serving

PARTS = ("source", "site", *COMPANIONS)

_ERRORS = {"CalibrationError", "CannotSee", "Malformed", "NotFound", "Refusal", "RuleError", "StorageFault"}
_FOR_THE_TERMINAL = "server/languages/"
_FOR_PROGRAMS = ("malformed.field", "malformed.no_amount")
"""Refusals that quote the API's own keys, or its validator."""
_UNLINKED_PAGES = ("/join", "/no-such-page")
_TYPED_FIELDS = {"colour", "label", "name", "names", "note", "reason", "text", "why"}
_MOST_COMMANDS = 3000
_ATTRIBUTE_BLOCK = re.compile(r"\{% block (topics|page_data) %\}.*?\{% endblock %\}", re.DOTALL)
_PART_OF_A_TAG = re.compile(r'="|^[a-z]+-$')
_SCRIPT_COMMENT = re.compile(r"(^|\s)//.*|/\*[\s\S]*?\*/")
_SCRIPT_SENTENCE = re.compile(r"""["'`]([A-Z][a-z]+,? [a-z][^"'`\n]*)""")


class Tour:
    """Visits each kind of page once, and keeps the English on it."""

    def __init__(self, site, client):
        self.site, self.app, self.client = site, site.app, client
        self.at_each_prompt = lambda path, kind: None
        """Called with a game's page when it first asks for something new."""
        self.reads_pages = True
        self.found = {}
        """For each English text, where it was first seen."""
        self._seen = set()

    def read(self, text, where):
        if english_in_text(text):
            self.found.setdefault(text, where)

    def is_new(self, *situation):
        return situation not in self._seen and not self._seen.add(situation)

    def visit(self, path, follows=lambda path: False, moment=""):
        waiting = deque([path])
        while waiting:
            reply = self.client.get(path := waiting.popleft(), follow_redirects=True)
            assert reply.status_code < 500, f"{path} {moment}"
            if "html" not in reply.headers.get("content-type", ""):
                continue
            page = Page(reply.text)
            for text in page.texts:
                self.read(text, f"{path} {moment}".strip())
            links = [urljoin(path, link) for link in page.links]
            waiting += [link for link in links if follows(link) and self.is_new(_kind_of_page(link), moment)]

    def outside_games(self):
        """With a game of each kind begun, so that the lists of games and players have something in them."""
        for kind, setup in dict(PLAYS).items():
            self.app.games.start(kind, setup, seed=1)
        for path in ("/", *_UNLINKED_PAGES):
            self.visit(path, lambda link: link.startswith("/") and not _is_in_a_game(link))

    def game(self, kind):
        for path in (f"/new/{kind}", *(f"/tools/{kind}/{tool.slug}" for tool in COMPANIONS[kind].tools)):
            self.visit(path, lambda link: f"/{kind}" in link and not link.startswith("/api/"))
        for number, setup in enumerate(setup for each, setup in PLAYS if each == kind):
            game = self.app.games.start(kind, setup, f"{kind}-{number}", seed=1)
            self.play(game)
            self.visit(f"/games/{game}", lambda link: link.startswith("/games/"), "(over)")

    def play(self, game):
        random, page = Random(1), f"/games/{game}"
        timeline = self.app.games.timeline(game)
        for _ in range(_MOST_COMMANDS):
            position = timeline.position
            if position.summary.over:
                return
            prompt = position.prompt
            if self.is_new(position.rules.kind, prompt.kind):
                self.at_each_prompt(page, prompt.kind)
            if self.reads_pages and [
                event for event in timeline.now.step.events if self.is_new(game, prompt.kind, event.type)
            ]:
                self.visit(page, lambda link: link.startswith(f"{page}?"), f"({prompt.kind})")
            use_choice = prompt.choices and random.random() < 0.6
            command = random.choice(prompt.choices).command if use_choice else _made_up(position.rules, random)
            try:
                position.decide(command)
            except RuleError as refused:
                text = PSEUDO.word(refused.message)
                if refused.reason not in _FOR_PROGRAMS and english_in_text(text, _texts_in(command)):
                    self.read(text, f"the refusal {refused.reason}")
                continue
            timeline = self.app.games.submit(game, command)
        raise AssertionError(f"{game} never ends")


def _is_in_a_game(link):
    return link.startswith(("/api/", "/games/", "/static/")) or any(f"/{kind}" in link for kind in COMPANIONS)


def _kind_of_page(link):
    parts = urlsplit(link)
    query = sorted((key, re.sub(r"[\d.]+", "0", value)) for key, value in parse_qsl(parts.query))
    # Links that differ only in their third choice or later lead to the same template.
    return parts.path, tuple(query if len(query) < 3 else (key for key, _ in query))


def _made_up(rules, random):
    """A random command, whose free texts are not English."""

    def retyped(value, key):
        if isinstance(value, dict):
            return {name: retyped(inner, name) for name, inner in value.items()}
        if isinstance(value, list):
            return [retyped(inner, key) for inner in value]
        is_typed = isinstance(value, str) and key in _TYPED_FIELDS and not known_term(key, value)
        return f"λ{len(value)}" if is_typed else value

    return retyped(random_command(rules, random), "")


def _texts_in(value):
    """What a refusal may quote from its command."""
    if isinstance(value, dict | list):
        inner = [*value, *value.values()] if isinstance(value, dict) else value
        return {text for each in inner for text in _texts_in(each)}
    return {value} if isinstance(value, str) else set()


@contextmanager
def touring(folder):
    with (
        strict_pseudo_language(),
        serving(Services(folder, demo=True)) as site,
        Client(site.url, headers=IN_PSEUDO) as client,
    ):
        yield Tour(site, client)


def _plain_errors():
    errors = [call for call in calls() if call.function in _ERRORS and call.literals]
    for_players = [call for call in errors if not call.file.startswith(_FOR_THE_TERMINAL)]
    return {text: f"{call.file}:{call.line}" for call in for_players for text in call.literals[0]}


def _plain_markup():
    """Also in the branches that no tour reaches."""
    found = {}
    for path in sorted((ROOT / "server").rglob("*.html")):
        tokens = jinja2.Environment().lex(_ATTRIBUTE_BLOCK.sub("", path.read_text(encoding="utf-8")))
        fixed = "".join(text if kind == "data" else " " * kind.endswith("_end") for _, kind, text in tokens)
        texts = [text for text in english_in_page(fixed) if not _PART_OF_A_TAG.search(text)]
        found |= dict.fromkeys(texts, str(path.relative_to(ROOT)))
    for path in sorted(each for each in (ROOT / "server").rglob("*.js") if each.parent.name != "vendor"):
        code = _SCRIPT_COMMENT.sub("", path.read_text(encoding="utf-8"))
        found |= dict.fromkeys(_SCRIPT_SENTENCE.findall(code), str(path.relative_to(ROOT)))
    return found


def untranslated(part, folder):
    """For each English text in this part of the product, where it is."""
    if part == "source":
        return _plain_errors() | _plain_markup()
    with touring(folder) as tour:
        if part == "site":
            tour.outside_games()
        elif part in COMPANIONS:
            tour.game(part)
        else:
            tour.visit(part)
        return tour.found


def main(parts):
    count = 0
    for part in parts or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            found = untranslated(part, Path(folder))
        shown, last = set(), None
        for text, where in found.items():
            if (words := tuple(english_in_text(text))) not in shown:
                shown.add(words)
                print(f"\n{where}\n" * (where != last) + f"    {text[:200]}")
                last = where
        count += len(shown)
    print(f"\n{count} texts have English that cannot be translated.")
    return bool(count)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
