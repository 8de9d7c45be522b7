import os

import pytest
from playwright.sync_api import expect, sync_playwright

from tests import serving
from tests.browser.driver import PROJECTOR, Tab

expect.set_options(timeout=15_000)


@pytest.fixture(scope="session")
def lacking():
    """What is missing skips a test on a laptop, and fails it in CI."""
    return pytest.fail if os.environ.get("CI") else pytest.skip


@pytest.fixture(scope="package")
def playwright():
    with sync_playwright() as running:
        yield running


@pytest.fixture(scope="package")
def browser(lacking, playwright):
    if not serving.browser_path():
        lacking(serving.NO_BROWSER)
    # Otherwise the debugger has plotly.js parsed three more times for each page.
    return serving.launch(playwright, "--process-per-site", "--js-flags=--no-enable-lazy-source-positions")


@pytest.fixture
def firefox(lacking, playwright):
    if not serving.firefox_path():
        lacking("Firefox was not found on the PATH.")
    with serving.launch_firefox(playwright) as launched:
        yield launched


@pytest.fixture(scope="package")
def server(browser):
    """Under a path prefix, as on Community Cloud."""
    with serving.serve(prefix="some/prefix") as running:
        yield running


@pytest.fixture(scope="module")
def warm_window(browser, server):
    """A tab in it opens a third sooner, since the first one keeps their process and its compiled scripts."""
    with browser.new_context(viewport=PROJECTOR) as window:
        keeper = window.new_page()
        keeper.route("**/blank", lambda route: route.fulfill(body=""))
        keeper.goto(f"{server.address}/blank")
        yield window


@pytest.fixture
def new_tab(browser, server, warm_window):
    """Opens tabs, and fails the test if one meets a script error or asks another host for anything."""
    tabs = []

    def open_tab(address=server.address, browser=browser, **options):
        usual = not options and address == server.address and browser is warm_window.browser
        window = warm_window if usual else browser.new_context(**{"viewport": PROJECTOR, **options})
        tabs.append(Tab(window.new_page(), address))
        return tabs[-1]

    yield open_tab
    keeper, *others = warm_window.pages
    for each in [*others, *(tab.page.context for tab in tabs if tab.page.context is not warm_window)]:
        each.close()
    keeper.evaluate("localStorage.clear()")
    local = ("http://127.0.0.1:", "blob:", "data:", "file:")
    assert [url for tab in tabs for url in tab.requests if not url.startswith(local)] == []
    assert [error for tab in tabs for error in tab.errors] == []


@pytest.fixture
def tab(new_tab):
    return new_tab()
