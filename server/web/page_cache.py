"""After a change, every open screen asks for the same page at once. It is rendered once for all of them."""

import asyncio
from collections.abc import Callable, Hashable

from starlette.concurrency import run_in_threadpool

_MOST_PAGES = 32


class PageCache:
    """Used only on the event loop, so that the screens that wait for a page take no thread."""

    def __init__(self) -> None:
        self._pages: dict[Hashable, asyncio.Future[bytes]] = {}
        self._version = -1

    async def get(self, version: int, key: Hashable, render: Callable[[], str]) -> bytes:
        if version != self._version or len(self._pages) > _MOST_PAGES:
            self._pages, self._version = {}, version
        page = self._pages.get(key)
        if page is None or (page.done() and page.exception()):
            page = self._pages[key] = asyncio.ensure_future(run_in_threadpool(lambda: render().encode()))
        return await asyncio.shield(page)
