"""Each test has a new browser profile, and the built site under a path of a server of its own."""

import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.system.browser.chromium.tab import Tab
from tests.system.browser.harness import SITE, launch_options, serving

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(**launch_options())


@pytest.fixture
def server(tmp_path):
    folder = shutil.copytree(SITE, tmp_path / "host" / "any" / "path")
    with serving(tmp_path / "host") as server:
        server.folder, server.site = folder, f"{server.address}any/path/"
        yield server


@pytest.fixture
def visit(browser, server):
    """Opens the site in a new profile, or `beside` another tab. `before` is given the bare tab."""
    profiles, errors, asked = [], [], []

    def open_tab(beside=None, *, before=None, wait=True, page="", **options):
        usual = {"viewport": {"width": 844, "height": 390}, "has_touch": True, "locale": "en-GB"}
        profile = beside.page.context if beside else browser.new_context(**usual | options)
        if not beside:
            profiles.append(profile)
            profile.on("request", lambda request: asked.append((request.method, request.url)))
            profile.on("weberror", lambda failure: errors.append(failure.error))
        tab = Tab(profile.new_page())
        tab.errors = errors
        if before:
            before(tab)
        tab.page.goto(server.site + page)
        return tab.ready() if wait else tab

    yield open_tab
    for profile in profiles:
        profile.close()
    assert errors == []
    own = (server.site, f"blob:{server.address}")
    assert [each for each in asked if each[0] != "GET" or not each[1].startswith(own)] == []
