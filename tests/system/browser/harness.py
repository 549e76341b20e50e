"""Headless Chromium and a server on loopback, for the tests and the benchmark."""

import os
import shutil
from contextlib import contextmanager
from threading import Thread

from tests.support.paths import PROJECT
from web.builder.serve import server_for

SITE = PROJECT / "build" / "site"


def launch_options():
    program = shutil.which(os.environ.get("CHROMIUM", "chromium"))
    assert program, "install chromium, or set CHROMIUM to its path"
    return {"executable_path": program, "args": ["--disable-quic"]}


@contextmanager
def serving(folder):
    """Gives the server, with its `address` and `root`."""
    with server_for(folder, 0) as server:
        server.address = f"http://127.0.0.1:{server.server_port}/"
        server.root = folder
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        try:
            yield server
        finally:
            server.shutdown()
