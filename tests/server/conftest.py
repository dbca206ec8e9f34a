import pytest

from server.services import Services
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
