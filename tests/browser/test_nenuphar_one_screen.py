"""Each moment of a round fits one screen, and a round takes few taps. A photo counts as three."""

from random import Random
from statistics import median

import pytest
from playwright.sync_api import expect

from hardware.photos import encode_jpeg
from server.games.nenuphar.demo_player import decide
from server.games.nenuphar.sensors import THROWS
from server.storage.pictures import photo_key
from server.table.photo import photo_report
from tests.browser.screen import PHONE
from tests.browser.test_photo_round import as_a_file
from tests.core.nenuphar_table import setup
from tests.server.test_round_pictures import RED_AND_BLUE, WHOLE_ROUND, use_table
from tests.vision.stills import model, picture

PHOTO_TAPS = 3
OUT_OF_SIGHT = """() => {
  const panel = document.getElementById("panel");
  const bottom = Math.min(innerHeight, panel.getBoundingClientRect().bottom);
  const hidden = (selector, limit) => [...document.querySelectorAll(selector)]
    .filter((each) => each.checkVisibility() && each.getBoundingClientRect().bottom > limit + 1);
  const picture = document.querySelector("#view .picture")?.getBoundingClientRect();
  if (picture && picture.height < 140) return [`the picture is ${picture.height}px high`];
  return [...hidden("#panel :is(h2, button, .button, li)", bottom), ...hidden("#view, #coach", innerHeight)]
    .map((each) => each.textContent.trim().slice(0, 40) || each.id);
}"""


def thrown_round(site, game, random):
    """The command for a photo of four teams' frogs, of which four in ten hit a pad."""
    photo, position = picture(RED_AND_BLUE), site.app.games.timeline(game).position
    jpeg = encode_jpeg(photo)
    command = THROWS.command(position, photo_report(model(), photo, {"red": 1, "blue": 1}, photo_key(jpeg)))
    colours = [player.colour for player in position.state.players for _ in range(player.own_frogs)]
    places = random.choices(["treble", "bass", "alto", "bottom"], [4, 4, 4, 18], k=len(colours))
    first = command["frogs"][0]
    command["frogs"] = [
        {"key": f"{first['key']}{n or ''}", "colour": colour, "place": place, "xy": first["xy"]}
        for n, (colour, place) in enumerate(zip(colours, places, strict=True))
    ]
    site.app.pictures.keep_photo(game, position.state.round, site.app.devices.profile_id, jpeg)
    return command | {"unsure": []}


def moments(site, way, seed):
    """Plays a game as the demo's players would, and gives its position before each step."""
    game, random = site.app.games.start("nenuphar", setup(4, way=way, guided=True), seed=seed), Random(seed)
    while not (position := site.app.games.timeline(game).position).summary.over and position.state.round < 9:
        if position.prompt.kind in ("throw", "restock"):
            command = thrown_round(site, game, random)
        elif position.prompt.kind == "draft":
            command = {"type": "deal"}
        else:
            command = (way == "drawn" and decide(position, random)) or random.choice(position.prompt.choices).command
        yield game, position, command
        site.app.games.submit(game, command)


@pytest.mark.parametrize("language", ["en", "es", "fr"])
def test_the_question_its_answers_and_the_picture_need_no_scrolling(site, open_screen, size, language):
    use_table(site.app)
    screen, seen, faults = open_screen(site, "/", size, locale=language), set(), {}
    for way in ("referee", "real", "drawn"):
        for game, position, _ in moments(site, way, seed=2):
            moment = f"{way}-{position.prompt.kind}-{min(position.state.round, 2)}"
            if moment not in seen:
                seen.add(moment)
                screen.open(f"/games/{game}")
                faults[moment] = screen.page.evaluate(OUT_OF_SIGHT)
                screen.check_layout(f"moment-{moment}-{language}")
                screen.page.goto("about:blank")  # An open page would fetch itself after every command.
            if position.state.round > 3:
                break
    assert {"referee-result-1", "real-pick-1", "real-savings-1", "drawn-draft-1"} <= seen
    assert {moment: parts for moment, parts in faults.items() if parts} == {}


def test_a_round_as_referee_is_one_photo(site, open_screen):
    use_table(site.app)
    screen = open_screen(site, f"/games/{site.app.games.start('nenuphar', setup(2))}", PHONE)
    for round, button in enumerate(("Photograph the box", "Photograph the next round"), 1):
        screen.page.get_by_label(button).set_input_files(as_a_file(encode_jpeg(picture(WHOLE_ROUND))))
        screen.shows(f"Round {round}")
        screen.shows("Ben picks")
    assert screen.taps == 0


@pytest.mark.parametrize(("way", "most"), [("real", 11), ("drawn", 7)])
def test_the_median_round_of_four_players_takes_few_taps(site, open_screen, way, most):
    """Everything but the photo is tapped on the page. Players take the first that they can, and one of them saves."""
    use_table(site.app)
    game, random, taps = site.app.games.start("nenuphar", setup(4, way=way), seed=3), Random(3), []
    screen = open_screen(site, f"/games/{game}", PHONE)
    screen.tap("Deal the rest at random" if way == "drawn" else "Skip: we score contracts ourselves")
    panel = screen.page.locator("#panel")

    def prompt():
        return site.app.games.timeline(game).position.prompt.kind

    while len(taps) < 5 and prompt() != "over":
        site.app.games.submit(game, thrown_round(site, game, random))
        screen.open(f"/games/{game}")
        screen.taps = PHOTO_TAPS
        while prompt() not in ("throw", "restock", "over"):
            if prompt() != "savings":
                screen.tap(panel.locator("button[data-command]:enabled:not(.gone)").first)
                continue
            screen.tap(panel.locator(".slot:enabled").first)
            if panel.locator(".upload.primary").count():  # The next round's photo ends this one.
                site.app.photo_rounds.move_on(game, len(taps) + 1)
            else:
                screen.tap("Done")
        taps.append(screen.taps)
    assert median(taps) <= most, taps


def test_last_evenings_game_is_played_again_with_one_tap(site, open_screen):
    site.app.games.submit(site.app.games.start("nenuphar", setup(3, way="drawn")), {"type": "finish"})
    screen = open_screen(site, "/", PHONE)
    screen.check_layout("home-again")
    screen.tap("Play again")
    state = site.app.games.timeline(screen.game).position.state
    assert (state.way, [player.name for player in state.players], state.phase) == (
        "drawn",
        ["Ann", "Ben", "Cy"],
        "draft",
    )


def test_the_set_up_remembers_the_names_and_the_way_to_play(site, open_screen):
    site.app.games.start("nenuphar", setup(3, way="drawn"))
    screen = open_screen(site, "/new/nenuphar", PHONE)
    expect(screen.page.get_by_label("Player 3: name")).to_have_value("Cy")
    expect(screen.control("Full game, drawn by the app")).to_be_checked()
