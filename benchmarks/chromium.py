"""A dashboard of its own, and a visitor in Chromium whose actions can be timed."""

import os
import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from playwright.sync_api import Locator, Page, sync_playwright

from offermap.cli.serve import listens
from offermap.core.project.home import HOME_VARIABLE
from offermap.dashboard.pages import MENUS

PATIENCE = 180_000  # milliseconds
QUIET = 500  # milliseconds without a change, after which a page counts as drawn
WATCH = """
for (const event of ["pointerup", "keydown"]) addEventListener(event, () => window.acted = performance.now(), true)
new MutationObserver(() => window.changed = performance.now())
    .observe(document, {subtree: true, childList: true, attributeFilter: ['data-test-script-state']})
window.WebSocket = class extends WebSocket {
    constructor(...options) {
        super(...options)
        this.addEventListener("message", () => { window.answered = true; window.changed = performance.now() })
    }
}"""
DRAWN = f"""window.answered && document.querySelector('[data-test-script-state=notRunning]')
    && performance.now() - window.changed > {QUIET}"""


@contextmanager
def dashboard(home: Path) -> Iterator[str]:
    """The address of a server that keeps its projects in `home`."""
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [str(Path(sys.executable).with_name("offermap")), "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, env=os.environ | {HOME_VARIABLE: str(home)}) as server:
        try:
            while server.poll() is None and not listens(port):
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


@contextmanager
def visitor() -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1600, "height": 1000})
        page.set_default_timeout(PATIENCE)
        page.add_init_script(WATCH)
        yield page


def answer_time(page: Page, action: Callable[[], object]) -> float:
    """Seconds from the action's last click or key to the last change that it makes on screen."""
    page.evaluate("window.answered = false")
    action()
    wait_until_drawn(page)
    return page.evaluate("window.changed - window.acted") / 1000


def wait_until_drawn(page: Page) -> None:
    page.wait_for_function(DRAWN, polling=50)
    if page.get_by_test_id("stException").count():
        sys.exit(f"The dashboard failed on {page.title()}.")


def menu_link(page: Page, title: str) -> Locator | None:
    """Open the menu that holds a page's link. There is none for a page that the file cannot feed."""
    menu = next(menu for menu, pages in MENUS.items() if any(listed.title == title for listed in pages))
    page.get_by_test_id("stTopNavSection").filter(visible=True, has_text=menu).click()
    links = page.get_by_test_id("stTopNavDropdownLink")
    links.filter(has_text=MENUS[menu][0].title).wait_for()  # a menu's first page is never hidden
    link = links.filter(has=page.get_by_text(title, exact=True))
    if link.count():
        return link
    page.keyboard.press("Escape")
    return None


def drag_box(page: Page, chart: Locator) -> None:
    """Over the chart's top left quarter."""
    chart.scroll_into_view_if_needed()
    box = chart.bounding_box()
    assert box
    page.mouse.move(box["x"] + 10, box["y"] + 10)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2, steps=3)
    page.mouse.up()
