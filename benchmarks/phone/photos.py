"""From an empty data folder to the picks, with nothing but a phone's photos over plain HTTP."""

import json
import time
from contextlib import closing
from pathlib import Path
from statistics import median

from playwright.sync_api import BrowserType, Page

from benchmarks.phone.chromium import PHONE, launch, new_device
from benchmarks.phone.table import Served, counts_in_game, empty_server, on_pads
from benchmarks.score.truth import Round, Table
from hardware.photos import load_photo
from server.table.sightings import WIDTH

_ON_SCREEN = """(svg, [x, y]) => {
  const [point, box] = [new DOMPoint(x, y).matrixTransform(svg.getScreenCTM()), svg.getBoundingClientRect()];
  return { x: point.x - box.left, y: point.y - box.top };
}"""


def play_by_photos(chromium: BrowserType, table: Table, most_rounds: int) -> list[str]:
    """The figures, as lines to print."""
    with empty_server() as served, closing(launch(chromium)) as browser:
        phone = new_device(browser, PHONE)
        phone.goto(served.joining_link())
        taps, colours = _calibrate(phone, table.folder / "calibration")
        results = [_photograph(served, phone, round) for round in table.rounds[:most_rounds]]
    seconds = [seconds for seconds, _ in results]
    return [
        f"calibrated in {taps} taps, with the colours {', '.join(colours)}",
        f"{sum(right for _, right in results)} of {len(results)} photos had every pad right, before any question",
        f"from choosing the photo to its page: {median(seconds):.2f} s (median), {max(seconds):.2f} s at worst",
    ]


def _calibrate(phone: Page, folder: Path) -> tuple[int, list[str]]:
    """Accepts every proposal. Gives the number of taps, and the colours' names."""
    pads = json.loads((folder / "taps.json").read_bytes())["pads"]
    scale = WIDTH / load_photo(folder / "pads.jpg").shape[1]
    _settle(phone)
    phone.get_by_role("button", name="in three photos").click()
    phone.wait_for_url("**/calibrate")
    taps = 1
    for step in ("empty", "pads", "frogs"):
        _settle(phone)
        phone.locator(f"#take-{step}").get_by_label("Take a photo").set_input_files(folder / f"{step}.jpg")
        _settle(phone)
        taps += 1
        while step == "pads" and (clef := _wanted_clef(phone)):
            picture = phone.locator("[data-marks]")
            picture.click(position=picture.evaluate(_ON_SCREEN, [scale * value for value in pads[clef]]))
            _settle(phone)
            taps += 1
    colours = [each.input_value() for each in phone.locator("select[name=to]").all()]
    phone.get_by_role("button", name="Yes, done").click()
    phone.wait_for_url("**/test-frog")
    return taps + 1, colours


def _wanted_clef(phone: Page) -> str | None:
    shown = phone.locator(".ask use")
    return (shown.get_attribute("href") or "").partition("#")[2] if shown.count() else None


def _photograph(served: Served, phone: Page, round: Round) -> tuple[float, bool]:
    teams = [{"colour": colour} for colour in round.thrown if colour != "white"]
    game = served.host.post("/api/games", json={"kind": "nenuphar", "setup": {"players": teams}}).json()["id"]
    phone.goto(f"{served.address}/games/{game}")
    _settle(phone)
    began = time.perf_counter()
    phone.get_by_label("Photograph the box").set_input_files(round.image)
    _settle(phone)
    return time.perf_counter() - began, on_pads(counts_in_game(served.state(game))) == on_pads(round.counts)


def _settle(page: Page) -> None:
    """Playwright's own waiting looks only every half second, after the first few tries."""
    while not page.evaluate("document.documentElement.matches('[data-ready]:not([data-busy])')"):
        page.wait_for_timeout(20)
