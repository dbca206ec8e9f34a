"""History and Players, with some games behind them."""

from math import cos, pi, sin
from random import Random

from playwright.sync_api import expect

from tests.browser.screen import PHONE, TABLET

MIDDLES = {"treble": (200, 300), "bass": (500, 300), "alto": (800, 300)}
PADS = {
    pad: [[x + 80 * cos(i * pi / 6), y + 80 * sin(i * pi / 6)] for i in range(12)] for pad, (x, y) in MIDDLES.items()
}
SCENE = {"height": 600, "frog_radius": 9, "box": [[0, 0], [999, 0], [999, 600], [0, 600]], "pads": PADS}


def play(games, random, *names):
    players = [{"name": name, "colour": colour} for name, colour in zip(names, ("red", "black"), strict=True)]
    game = games.start("nenuphar", {"players": players})

    def frog(key):
        pad, across, down = random.choice(list(MIDDLES)), random.gauss(20, 50), random.gauss(-15, 40)
        place = pad if across**2 + down**2 < 80**2 else "bottom"
        return {"key": key, "colour": "red", "place": place, "xy": [MIDDLES[pad][0] + across, MIDDLES[pad][1] + down]}

    for round in range(3):
        games.submit(game, {"type": "see", "scene": SCENE, "new": [frog(f"{round}-{n}") for n in range(4)]})
        games.submit(game, {"type": "score"})
        games.submit(game, {"type": "adjust", "player": random.randrange(2), "points": 2})
        games.submit(game, {"type": "next_round"})
    games.submit(game, {"type": "finish"})
    return game


def test_a_misspelt_player_is_found_by_the_filter_and_merged(site, open_screen):
    random = Random(1)
    for names in (("Ann", "Ben"), ("Anne", "Ben"), ("Ann", "Wilhelmina Featherstoneh")):
        game = play(site.app.games, random, *names)
    screen = open_screen(site, "/history")
    screen.page.get_by_label("Which player").select_option("Anne")
    expect(screen.page.locator(".past-game")).to_have_count(1)
    screen.tap("Players")
    screen.tap("Anne")
    screen.fill("New name", "Ann")
    screen.tap("Rename")
    screen.tap("Do it anyway")
    screen.shows("2 games together")
    expect(screen.page.get_by_role("img", name="A heat map of 36 landings")).to_be_visible()
    pages = {"player": "/player?name=Ann", "players": "/players", "history": "/history", "log": f"/games/{game}/log"}
    for name, path in pages.items():
        screen.open(path)
        for size in (TABLET, PHONE):
            screen.page.set_viewport_size(size)
            screen.check_layout(name)


def test_the_big_screen_follows_a_game_that_is_resumed(site, open_screen):
    for name in ("Older", "Newer"):
        site.app.games.start("nenuphar", {"players": [{"name": name, "colour": "red"}, {"colour": "blue"}]}, name)
    television, tablet = open_screen(site, "/show"), open_screen(site, "/history")
    television.shows("Newer")
    tablet.tap(tablet.page.locator("#game-Older").get_by_role("button", name="Resume"))
    television.shows("Older")
