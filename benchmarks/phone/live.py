"""One browser plays a clip as its camera, while another follows the round with no tap."""

import time
from contextlib import closing, suppress
from pathlib import Path
from typing import Literal

import numpy as np
from playwright.sync_api import BrowserType, Page
from playwright.sync_api import TimeoutError as NeverHappened

from benchmarks.phone.chromium import PHONE, TABLET, launch, new_device, pass_the_warning
from benchmarks.phone.table import Served, counts_in_game, empty_server
from benchmarks.score.truth import Clip, difference

Mishap = Literal["plain", "cut", "turn"]
MISHAPS: tuple[Mishap, ...] = ("plain", "cut", "turn")
STILL_SECONDS = 40
"""How long the film must go on after the last throw."""

_CUT_SECONDS = 5
_IDLE_SECONDS = 15
_LAST_THROW_PATIENCE_MS = 15_000
_PHONE_PROBE = Path(__file__).with_name("phone_probe.js")
_TABLET_PROBE = Path(__file__).with_name("tablet_probe.js")


def play_live(chromium: BrowserType, clip: Clip, film: Path, profile: Path, mishap: Mishap) -> list[str]:
    """The figures, as lines to print."""
    with (
        empty_server("--table", profile) as served,
        closing(launch(chromium, film)) as phones_browser,
        closing(launch(chromium)) as tablets_browser,
    ):
        teams = [{"colour": colour} for colour in dict.fromkeys(clip.order)]
        game = served.host.post("/api/games", json={"kind": "nenuphar", "setup": {"players": teams}}).json()["id"]
        phone, tablet = new_device(phones_browser, PHONE), new_device(tablets_browser, TABLET)
        phone.add_init_script(path=_PHONE_PROBE)
        tablet.add_init_script(path=_TABLET_PROBE)
        tablet.goto(served.joining_link())
        tablet.goto(f"{served.address}/games/{game}")
        phone.goto(served.joining_link("phone"))
        pass_the_warning(phone)
        phone.get_by_role("button", name="Start the camera").click()

        throws = len(clip.states) - 1
        _wait_for_rest(phone, throws // 2)
        phone.wait_for_timeout(1000)
        lines = []
        if mishap == "cut":
            lines.append(_cut(phone, tablet))
        elif mishap == "turn":
            phone.evaluate("probe.isUpright = true")
        _wait_for_rest(phone, throws)
        prompt = tablet.locator("[data-prompt]")
        with suppress(NeverHappened):
            tablet.locator("[data-prompt]:not([data-prompt=throw])").wait_for(timeout=_LAST_THROW_PATIENCE_MS)

        truth, counted = clip.states[-1].counts, counts_in_game(served.state(game))
        verdict = "all right" if counted == truth else difference(truth, counted)
        shown = "the tablet shows: " + " ".join(prompt.inner_text().split())[:150]
        lines += [f"{counted.total()} of {throws} frogs counted, {verdict}", shown]
        if mishap == "plain":
            lines += [_latency(phone, tablet), _idle_cost(served, phone)]
        return lines


def _wait_for_rest(phone: Page, number: int) -> None:
    # Not wait_for_function, which the page's content security policy forbids.
    deadline = time.monotonic() + 300
    while phone.evaluate("probe.rests.length") <= number:
        if time.monotonic() > deadline:
            raise RuntimeError(f"The phone's camera never played frog {number}: {phone.inner_text('#hint')}")
        phone.wait_for_timeout(250)


def _cut(phone: Page, tablet: Page) -> str:
    began = time.time()
    phone.context.set_offline(True)
    phone.wait_for_timeout(1000 * _CUT_SECONDS)
    phone.context.set_offline(False)
    times = [each["time"] / 1000 - began for each in tablet.evaluate("refreshes") if each["paused"]]
    delay = next((each for each in times if each > 0), None)
    return "the tablet never said “paused”" if delay is None else f"the tablet said “paused” after {delay:.1f} s"


def _latency(phone: Page, tablet: Page) -> str:
    """A frog is on the tablet with the first page whose game has that many frogs."""
    refreshes, rests = tablet.evaluate("refreshes"), phone.evaluate("probe.rests")
    delays = []
    for number, rested in list(enumerate(rests))[1:]:
        shown = next((each["time"] for each in refreshes if each["frogs"] >= number), None)
        if shown and rested:
            delays.append((shown - rested) / 1000)
    if not delays:
        return "no frog reached the tablet"
    middle, high = np.percentile(delays, [50, 90])
    return f"from rest to tablet, over {len(delays)} frogs: {middle:.2f} s (median), {high:.2f} s (90th percentile)"


def _idle_cost(served: Served, phone: Page) -> str:
    phone.wait_for_timeout(3000)
    served.process.cpu_percent()
    phone.wait_for_timeout(1000 * _IDLE_SECONDS)
    share, rate = served.process.cpu_percent(), phone.locator("[data-check=rate]").text_content()
    return f"idle, with the tablet open: the server takes {share:.1f}% of a core, at {rate} frames a second"
