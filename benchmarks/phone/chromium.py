"""Chromium as a device on the home network. At localhost, browsers skip every rule that a phone has to meet."""

import shutil
from pathlib import Path

from playwright.sync_api import Browser, BrowserType, Page, ViewportSize

from server.web.addresses import machine_names

HOST = next(name for name in machine_names() if name.endswith(".lan"))
PHONE: ViewportSize = {"width": 390, "height": 844}
TABLET: ViewportSize = {"width": 1180, "height": 820}
PATIENCE_MS = 90_000


def launch(chromium: BrowserType, film: Path | None = None) -> Browser:
    """`film` is its camera: JPEGs end to end, which it plays over and over at 30 a second."""
    installed = next(filter(None, map(shutil.which, ("chromium", "google-chrome", "chromium-browser"))), None)
    flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--no-proxy-server"]
    flags += [f"--host-resolver-rules=MAP {HOST} 127.0.0.1", "--use-fake-device-for-media-stream"]
    if film:
        flags += ["--use-fake-ui-for-media-stream", f"--use-file-for-fake-video-capture={film}"]
    return chromium.launch(executable_path=installed, args=flags)


def new_device(browser: Browser, size: ViewportSize) -> Page:
    """It has to join, since a request that says it was forwarded never counts as the host's."""
    context = browser.new_context(viewport=size, has_touch=True, extra_http_headers={"X-Forwarded-For": "device"})
    context.set_default_timeout(PATIENCE_MS)
    return context.new_page()


def pass_the_warning(phone: Page) -> None:
    """From the page that explains the certificate warning to the one that is the camera."""
    phone.get_by_role("link", name="Use this phone as the camera").click(no_wait_after=True)
    phone.locator("#details-button").click()
    phone.locator("#proceed-link").click()
    phone.locator("html[data-ready] #camera").wait_for()
