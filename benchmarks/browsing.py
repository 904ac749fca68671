"""A new server, and a browser to look at it with."""

import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Browser, ViewportSize, sync_playwright

from benchmarks.server import Server
from scripts.browser import find

WINDOW = ViewportSize(width=1280, height=900)


@contextmanager
def server_and_browser() -> Iterator[tuple[Server, Browser]]:
    chromium = find()
    with (
        tempfile.TemporaryDirectory() as folder,
        Server(Path(folder) / "data") as server,
        sync_playwright() as playwright,
    ):
        yield server, playwright.chromium.launch(executable_path=chromium)
