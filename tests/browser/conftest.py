import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from server.services import Services
from tests.browser.screen import PHONE, TABLET, Screen
from tests.site import serving

PATIENCE_MS = 60_000
# A tablet reaches the server by plain HTTP, where browsers withhold these.
AS_ON_PLAIN_HTTP = """
delete Navigator.prototype.wakeLock; delete Navigator.prototype.clipboard; delete Crypto.prototype.randomUUID;
"""

expect.set_options(timeout=PATIENCE_MS)


@pytest.fixture(scope="session")
def browser():
    # The headless shell draws no window of its own round each page, which makes it much quicker.
    names = ("chromium-headless-shell", "chromium", "google-chrome", "chromium-browser")
    installed = next(filter(None, map(shutil.which, names)), None)
    flags = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--no-proxy-server"]
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=installed, args=flags)


@pytest.fixture
def site(tmp_path):
    """A server with no games and no edition data."""
    with serving(Services(tmp_path / "data")) as running:
        yield running


@pytest.fixture
def sample_site(tmp_path):
    """A server with the demo's made-up editions."""
    with serving(Services(tmp_path / "demo", demo=True)) as running:
        yield running


@pytest.fixture(params=[TABLET, PHONE], ids=["tablet", "phone"])
def size(request):
    return request.param


@pytest.fixture
def open_screen(browser):
    """open_screen(site, path, size) gives a Screen. A script error or a server fault fails the test."""
    screens = []

    def opened(site, path="/", size=TABLET, **options):
        context = browser.new_context(viewport=size, has_touch=True, **options)
        context.set_default_timeout(PATIENCE_MS)
        context.add_init_script(AS_ON_PLAIN_HTTP)
        screen = Screen(context.new_page(), site.url)
        screens.append(screen)
        screen.open(path)
        return screen

    yield opened
    for screen in screens:
        screen.page.context.close()
    assert [fault for screen in screens for fault in screen.faults] == []
