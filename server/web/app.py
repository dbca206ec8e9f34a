"""The web application."""

from typing import Any

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from server.services import Services
from server.web.faults import handle_faults
from server.web.guard import Guard
from server.web.openapi import describe
from server.web.page_cache import PageCache
from server.web.pages import GAME_FOLDERS, STATIC
from server.web.routes import (
    devices,
    editions,
    files,
    game_api,
    game_pages,
    history,
    joining,
    recycle_bin,
    stream,
    table,
    wizard,
)

# The busiest come first, since routes are matched in order.
ROUTERS = [
    each.router
    for each in (game_pages, game_api, table, stream, history, files, recycle_bin, editions, devices, wizard, joining)
]


class _App(FastAPI):
    def openapi(self) -> dict[str, Any]:
        return describe(self)


def build_app(services: Services) -> FastAPI:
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
    app.add_middleware(Guard, access=services.access)
    return app
