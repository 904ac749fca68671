import pytest
from playwright.sync_api import expect, sync_playwright

from benchmarks.server import Server
from scripts.browser import find

expect.set_options(timeout=60_000)


@pytest.fixture(scope="package")
def browser():
    path = find()
    assert path, "no browser was found; scripts/test installs one"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def environment():
    """A module overrides this to change how its server is set up."""
    return {}


@pytest.fixture
def server(data, environment):
    with Server(data, env=environment) as running:
        yield running
    assert "Traceback" not in running.log


@pytest.fixture
def complaints():
    """Console errors. A test that provokes one must take it out; any left over fail it."""
    logged = []
    yield logged
    assert logged == []


@pytest.fixture
def visit(browser, server, complaints):
    """Opens a page as a new visitor."""
    contexts = []

    def open_page(path="/", **options):
        defaults = {"base_url": server.url, "viewport": {"width": 1280, "height": 900}}
        contexts.append(browser.new_context(**defaults | options))
        page = contexts[-1].new_page()
        page.on("console", lambda line: line.type == "error" and complaints.append(line.text))
        page.on("pageerror", lambda error: complaints.append(error.stack))
        page.goto(path)
        return page

    yield open_page
    for context in contexts:
        context.close()
