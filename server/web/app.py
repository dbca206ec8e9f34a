"""The web application."""

from fastapi import FastAPI
from fastapi.staticfiles import StaticFiles

from server.services import Services
from server.web.faults import handle_faults
from server.web.guard import Guard
from server.web.pages import GAME_FOLDERS, STATIC
from server.web.routes import devices, editions, game_api, game_pages, history, joining, stream, table, wizard

# The busiest come first, since routes are matched in order.
ROUTERS = [each.router for each in (game_pages, game_api, table, stream, history, editions, devices, wizard, joining)]


def build_app(services: Services) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.state.services = services
    app.state.page_cache = game_pages.PageCache()
    for router in ROUTERS:
        app.include_router(router)
    for kind, folder in GAME_FOLDERS.items():
        if (folder / "static").is_dir():
            app.mount(f"/static/{kind}", StaticFiles(directory=folder / "static"))
    app.mount("/static", StaticFiles(directory=STATIC))
    handle_faults(app)
    app.add_middleware(Guard, access=services.access)
    return app
