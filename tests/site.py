"""A real server on a free local port, in a thread."""

import threading
import time
from contextlib import contextmanager
from dataclasses import dataclass

from server.services import Services
from server.web.running import Server, listen


@dataclass
class Site:
    url: str
    app: Services


@contextmanager
def serving(app, port=0, https=False):
    listener = listen("127.0.0.1", port)
    server = Server(app, listen("127.0.0.1", 0) if https else None)
    thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
    url = f"http://127.0.0.1:{listener.getsockname()[1]}"
    thread.start()
    try:
        until(lambda: server.started and (app.ports or not https))
        yield Site(url, app)
    finally:
        app.changes.close()
        server.should_exit = True
        thread.join()
        app.close()


def until(condition, patience=60):
    """Waits for a true value, and returns it. The patience is for a busy machine, and measures nothing."""
    deadline = time.monotonic() + patience
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.01)
    return value
