"""axe-core finds nothing serious on the shared pages, or at any prompt of any game."""

import pytest
from axe_playwright_python.sync_playwright import Axe

from server.games import COMPANIONS
from tests.browser.screen import PHONE
from tests.core.nenuphar_table import setup
from tests.core.test_contract import PLAYS
from tests.untranslated import touring


def serious_faults(screen, path):
    screen.open(path)
    violations = Axe().run(screen.page).response["violations"]
    screen.page.goto("about:blank")  # An open page would fetch itself after every command.
    serious = (each for each in violations if each["impact"] in ("serious", "critical"))
    return [f"{path}: {each['id']} at {each['nodes'][0]['html'][:120]}" for each in serious]


def test_the_shared_pages(sample_site, open_screen):
    games = sample_site.app.games
    games.start("nenuphar", setup(2), "game")
    for command in ({"type": "add_frog", "player": 0, "place": "bass"}, {"type": "score"}, {"type": "finish"}):
        games.submit("game", command)
    paths = ["/", "/history", "/players", "/player?name=Ann", "/bin", "/devices", "/screens", "/doctor", "/show"]
    paths += [f"/games/game/{page}" for page in ("log", "replay", "amend?step=2", "amend/new/replace/2")]
    screen = open_screen(sample_site, size=PHONE, bypass_csp=True)
    assert [fault for path in paths for fault in serious_faults(screen, path)] == []


@pytest.mark.parametrize("kind", COMPANIONS)
def test_a_games_pages(kind, tmp_path, open_screen):
    companion = COMPANIONS[kind]
    paths = [f"/new/{kind}", *(f"/tools/{kind}/{tool.slug}" for tool in companion.tools)]
    if companion.components:
        lessons = {each.drawing: each.slug for each in companion.components({})}.values()
        paths += [f"/editions/{kind}", f"/teach/{kind}", *(f"/teach/{kind}?at={slug}" for slug in lessons)]
    with touring(tmp_path) as tour:
        screen = open_screen(tour.site, size=PHONE, bypass_csp=True)
        faults = [fault for path in paths for fault in serious_faults(screen, path)]
        tour.at_each_prompt, tour.reads_pages = lambda path, _: faults.extend(serious_faults(screen, path)), False
        tour.play(game := tour.app.games.start(kind, next(setup for each, setup in PLAYS if each == kind), seed=1))
        faults += serious_faults(screen, f"/games/{game}")
    assert faults == []
