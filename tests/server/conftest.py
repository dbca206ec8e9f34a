from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from calibration.profile import load_profile
from hardware.photos import decode_photo
from server.services import Services
from tests.core.nenuphar_table import setup
from tests.server.client import Client
from tests.site import serving


@pytest.fixture
def app(tmp_path):
    services = Services(tmp_path / "data")
    yield services
    services.close()


@pytest.fixture
def site(tmp_path):
    with serving(Services(tmp_path / "served")) as running:
        yield running


@pytest.fixture
def host(site):
    with Client(site.url) as client:
        yield client


@pytest.fixture
def stranger(site):
    """Another device. A request that says it was forwarded never counts as the host's."""
    with Client(site.url, headers={"X-Forwarded-For": "tablet"}) as client:
        yield client


@pytest.fixture
def guest(site, stranger):
    assert stranger.post("/api/join", json={"code": site.app.access.code}).status_code == 200
    return stranger


@pytest.fixture
def elsewhere(tmp_path):
    with closing(Services(tmp_path / "elsewhere")) as other:
        yield other


@pytest.fixture
def played(app):
    game = app.games.start("nenuphar", setup(way="drawn"))
    for type in ("deal", "landed", "skip", "undo"):
        app.games.submit(game, {"type": type})
    return game


@pytest.fixture(scope="session")
def profile():
    return replace(
        load_profile(Path(__file__).parent.parent / "fixtures/table-1.profile", decode_photo), name="Kitchen"
    )
