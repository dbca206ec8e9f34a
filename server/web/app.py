"""The web application."""

import importlib
import mimetypes
import pkgutil
from functools import partial
from typing import Any

from fastapi import APIRouter, FastAPI
from fastapi.staticfiles import StaticFiles

from server.services import Services
from server.storage.folder import note_reached
from server.web import routes
from server.web.faults import handle_faults
from server.web.guard import Guard
from server.web.openapi import describe
from server.web.page_cache import PageCache
from server.web.pages import GAME_FOLDERS, STATIC

# Routes are matched in order, so these modules come before the rest.
BUSIEST = ("game_pages", "game_api", "table", "phone", "stream")
_STATIC_TYPES = {
    ".css": "text/css",
    ".js": "text/javascript",
    ".png": "image/png",
    ".svg": "image/svg+xml",
    ".webmanifest": "application/manifest+json",
}


def _routers() -> list[APIRouter]:
    """The `router` of every module in server/web/routes."""
    found = {module.name for module in pkgutil.iter_modules(routes.__path__)}
    names = [*BUSIEST, *sorted(found.difference(BUSIEST))]
    modules = [importlib.import_module(f"{routes.__name__}.{name}") for name in names]
    return [module.router for module in modules if hasattr(module, "router")]


ROUTERS = _routers()


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        return describe(self)


def build_app(services: Services) -> FastAPI:
    # Python takes these from the registry on Windows, where other programs leave `.js` as text/plain.
    for ending, media_type in _STATIC_TYPES.items():
        mimetypes.add_type(media_type, ending)
    # FastAPI's documentation pages load their scripts from the internet.
    app = _App(docs_url=None, redoc_url=None)
    app.state.services = services
    app.state.page_cache = PageCache()
    for router in ROUTERS:
        app.include_router(router)
    for kind, folder in GAME_FOLDERS.items():
        if (folder / "static").is_dir():
            app.mount(f"/static/{kind}", StaticFiles(directory=folder / "static"))
    app.mount("/static", StaticFiles(directory=STATIC))
    handle_faults(app)
    app.add_middleware(Guard, access=services.access, on_first_reached=partial(note_reached, services.folder))
    return app
