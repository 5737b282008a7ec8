import os
import shutil
import socket
from contextlib import ExitStack

import pytest

from support import FORD
from web.sekigahara import write_sekigahara

pytest.register_assert_rewrite("web.serving", "web.tabs")

_PATIENCE = 60_000  # In milliseconds. Only a failure waits so long.


@pytest.fixture
def serve(tmp_path):
    """Starts a server of a ruleset. Its games are saved in a folder of their own."""
    from web.serving import serving

    (folder := tmp_path / "games").mkdir()
    with ExitStack() as stack:
        yield lambda ruleset: stack.enter_context(serving(ruleset, folder))


@pytest.fixture
def ford(tmp_path):
    """A copy that may be edited."""
    return shutil.copytree(FORD, tmp_path / "ford")


@pytest.fixture
def sekigahara(tmp_path):
    return write_sekigahara(tmp_path / "sekigahara")


def _do_without(reason):
    (pytest.fail if os.environ.get("HEXLEX_REQUIRE_BROWSER") == "1" else pytest.skip)(reason)


@pytest.fixture(scope="package")
def browser():
    """Playwright holds an event loop while it runs, so it is gone before other tests start."""
    names = [os.environ.get("HEXLEX_BROWSER") or "chromium"]
    names += [] if os.environ.get("HEXLEX_BROWSER") else ["chromium-browser", "google-chrome"]
    path = next(filter(None, map(shutil.which, names)), None)
    if path is None:
        _do_without(
            f"there is no `{names[0]}`: install Chromium, or set HEXLEX_BROWSER to its path"
        )
    from playwright.sync_api import expect, sync_playwright

    expect.set_options(timeout=_PATIENCE)
    with sync_playwright() as playwright:
        # Without a graphics card, Chromium would spend most of its time imitating one.
        flags = ["--disable-gpu", "--disable-software-rasterizer"]
        yield (chromium := playwright.chromium.launch(executable_path=path, args=flags))
        chromium.close()


@pytest.fixture
def firefox(tmp_path):
    """A stock Firefox, which Playwright cannot drive, and Mozilla's own client can."""
    path = shutil.which("firefox-esr") or shutil.which("firefox")
    if path is None:
        _do_without("there is no `firefox-esr` or `firefox`: install Firefox")
    from marionette_driver.marionette import Marionette

    with socket.create_server(("127.0.0.1", 0)) as spare:
        port = spare.getsockname()[1]
    driver = Marionette(
        bin=path,
        app="fxdesktop",
        port=port,
        headless=True,
        gecko_log=str(tmp_path / "firefox.log"),
        prefs={"network.dns.disabled": True},  # It has no business with any other host.
    )
    try:
        driver.start_session()
        driver.timeout.implicit = _PATIENCE / 1000
        driver.set_window_rect(width=1366, height=850)
        yield driver
    finally:
        driver.cleanup()


@pytest.fixture(scope="package")
def window(browser):
    """Shared, and held open by a blank tab, since a new window costs a second or two."""
    context = browser.new_context(viewport={"width": 1366, "height": 768})
    context.set_default_timeout(_PATIENCE)
    # Most tests read a trace's tree. A reader who has opened one finds the others open.
    context.add_init_script('try { localStorage["hexlex-shows-trees"] ??= "yes" } catch {}')
    context.new_page()
    return context


@pytest.fixture
def visit(window, serve):
    """Opens a site in a new tab, which must never raise, break its policy or ask another host."""
    from web.tabs import Tab

    tabs = []

    def open_tab(site, address=""):
        tabs.append(Tab(window.new_page(), site, address))
        return tabs[-1]

    yield open_tab
    for tab in tabs:
        tab.page.close()
    assert [fault for tab in tabs for fault in tab.faults] == []
