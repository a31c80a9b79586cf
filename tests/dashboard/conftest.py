"""The dashboard under AppTest (`open_app`) and in Chromium (`page`, `visit`, `go_to`, `upload` and the like)."""

import os
import shutil
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright
from streamlit.testing.v1 import AppTest

from offermap.cli.serve import listens
from offermap.core.project.home import new_secret
from offermap.dashboard.components.actions import KEY_PREFIX
from offermap.dashboard.session.opening import FIRST, sample_analysis
from offermap.dashboard.session.registry import registry
from offermap.dashboard.session.tab import Tab

ROOT = Path(__file__).parents[2]
PATIENCE = 120  # seconds; only a failure waits so long
SHORT_SESSIONS = {"STREAMLIT_SERVER_DISCONNECTED_SESSION_TTL": "1"}  # so that a test can outlast one


@pytest.fixture(autouse=True)
def validate_charts(monkeypatch):
    """Under AppTest, every chart is checked against Vega-Lite's schema. A server skips that."""
    monkeypatch.setattr("offermap.dashboard.components.charts.unvalidated", lambda chart: chart)


@pytest.fixture
def open_app():
    """`open_app("agreement", analysis)` runs that page; `held(app)` is the analysis that it holds."""

    def open_app(view=None, analysis=None):
        app = AppTest.from_file(str(ROOT / "dashboard" / "app.py"), default_timeout=PATIENCE)
        app.session_state["tab"] = Tab(new_secret(), registry().add(analysis or sample_analysis(FIRST)))
        if view:
            app.switch_page(f"views/{view}.py")
        app.run()
        assert not app.exception
        return app

    return open_app


@pytest.fixture(scope="session")
def held():
    """`held(app)` is the analysis of its project."""

    def held(app):
        assert not app.exception
        return app.session_state.tab.workspace.project.analysis

    return held


@pytest.fixture(scope="session")
def press():
    """`press(app, "accept")` clicks the action button with that key, and runs the page."""

    def press(app, key):
        (button,) = [button for button in app.button if (button.key or "").startswith(f"{KEY_PREFIX}{key}@")]
        return button.click().run()

    return press


class Server:
    """`python WORDS PORT`, run away from the checkout. It can be killed and started again on the same port."""

    def __init__(self, words, folder):
        with socket.create_server(("127.0.0.1", 0)) as probe:
            self.port = probe.getsockname()[1]
        self.address = f"http://127.0.0.1:{self.port}"
        self.command, self.folder = [sys.executable, *words, str(self.port)], folder
        self.output = folder / "output.txt"

    def start(self):
        with self.output.open("w") as output:
            self.process = subprocess.Popen(
                self.command, cwd=self.folder, stdout=output, env=os.environ | SHORT_SESSIONS
            )
        deadline = time.monotonic() + PATIENCE
        while not listens(self.port):
            assert self.process.poll() is None and time.monotonic() < deadline, "The server did not start."
            time.sleep(0.1)

    def kill(self):
        self.process.kill()
        self.process.wait()


@pytest.fixture(scope="session")
def serving(tmp_path_factory):
    """`with serving(*words) as server` is for a test that cannot use the shared one."""

    @contextmanager
    def serving(*words):
        server = Server(words, tmp_path_factory.mktemp("server"))
        try:
            server.start()
            yield server
        finally:
            server.kill()

    return serving


@pytest.fixture(scope="session")
def shared_server(serving):
    """The one server of the browser tests. Each visitor has projects of their own, so tests do not meet."""
    with serving("-c", "from offermap.cli.main import main; main()", "--port") as server:
        yield server


@pytest.fixture(scope="session")
def server(shared_server):
    """Its address."""
    return shared_server.address


@pytest.fixture(scope="session")
def browser():
    chromium = shutil.which("chromium")
    if not chromium:
        stop = pytest.fail if os.environ.get("CI") == "true" else pytest.skip
        stop("The browser tests need `chromium` on PATH.")
    expect.set_options(timeout=PATIENCE * 1000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium)


@pytest.fixture
def visit(browser):
    """`visit(address)` opens it as a new visitor. A request to an outside host is stopped, and fails the test."""
    contexts, outside = [], []

    def is_outside(address):
        parts = urlsplit(address)
        return parts.scheme in ("http", "https") and parts.hostname != "127.0.0.1"

    def stop(route):
        outside.append(route.request.url)
        route.abort()

    def visit(address):
        context = browser.new_context(viewport={"width": 1280, "height": 900})
        contexts.append(context)
        context.set_default_timeout(PATIENCE * 1000)
        context.route(is_outside, stop)
        page = context.new_page()
        page.goto(address)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert not outside


@pytest.fixture(scope="session")
def settle():
    """`settle(page)` waits until the page is drawn. After a click, first `expect` something that the click brings."""

    def settle(page):
        expect(page.get_by_test_id("stMain").locator("h1")).to_be_visible()
        expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
        expect(page.get_by_test_id("stException")).to_have_count(0, timeout=1000)

    return settle


@pytest.fixture
def page(visit, server, settle):
    """A new visitor's first screen."""
    page = visit(server)
    settle(page)
    return page


@pytest.fixture(scope="session")
def go_to(settle):
    """`go_to(page, "Agreement")` follows the navigation's link with that title."""

    def go_to(page, title):
        link = page.get_by_test_id("stTopNavDropdownLink").filter(has=page.get_by_text(title, exact=True))
        for section in page.get_by_test_id("stTopNavSection").filter(visible=True).all():
            section.click()
            expect(page.get_by_test_id("stTopNavDropdownLink").first).to_be_visible()
            if link.count():
                break
            page.keyboard.press("Escape")
            expect(page.get_by_test_id("stTopNavDropdownLink")).to_have_count(0)
        link.click()
        expect(page).to_have_title(title)
        settle(page)

    return go_to


@pytest.fixture(scope="session")
def upload(settle):
    """`upload(page, path)` opens a file from the sidebar. `shown` is the name to wait for, if not the file's."""

    def upload(page, path, shown=None):
        sidebar = page.get_by_test_id("stSidebar")
        sidebar.locator("input[type=file]").first.set_input_files(path)
        expect(sidebar.locator("strong", has_text=shown or Path(path).name)).to_be_visible()
        settle(page)

    return upload


@pytest.fixture
def download(tmp_path):
    """`download(page, "CSV")` clicks that button, opening its menu if need be, and gives the file's path."""

    def download(page, button):
        if button in ("Excel", "CSV", "Parquet") and not page.get_by_role("button", name=button).is_visible():
            page.locator("[class*=st-key-download_]").get_by_test_id("stPopoverButton").first.click()
        with page.expect_download() as started:
            page.get_by_test_id("stDownloadButton").get_by_role("button", name=button).click()
        started.value.save_as(path := tmp_path / started.value.suggested_filename)
        return path

    return download
