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
    return serving.launch(playwright)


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


@pytest.fixture
def new_tab(browser, server):
    """Opens tabs, and fails the test if one meets a script error or asks another host for anything."""
    tabs = []

    def open_tab(address=server.address, browser=browser, **options):
        tabs.append(Tab(browser.new_context(**{"viewport": PROJECTOR, **options}).new_page(), address))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.page.context.close()
    local = ("http://127.0.0.1:", "blob:", "data:", "file:")
    assert [url for tab in tabs for url in tab.requests if not url.startswith(local)] == []
    assert [error for tab in tabs for error in tab.errors] == []


@pytest.fixture
def tab(new_tab):
    return new_tab()
