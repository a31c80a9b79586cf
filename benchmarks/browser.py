"""Time the dashboard in Chromium, from each action to the last change that it makes on screen."""

import shutil
import socket
import subprocess
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path

from playwright.sync_api import Page, sync_playwright
from timing import Records, Stopwatch

from offermap.cli.serve import listens

QUIET = 0.7  # seconds without a change, after which a page counts as drawn
WATCH = """new MutationObserver(() => {
    window.changed = performance.now()
    window.ran ||= !!document.querySelector('[data-test-script-state=running]')
}).observe(document, {subtree: true, childList: true, attributeFilter: ['data-test-script-state']})"""
DRAWN = f"""window.ran && document.querySelector('[data-test-script-state=notRunning]')
    && performance.now() - window.changed > {QUIET * 1000}"""
PAGES = (
    *("Clusters", "Offers", "Agreement", "Clean up", "Compare methods"),
    *("Words and topics", "New offers", "Share", "Overview"),
)


@contextmanager
def dashboard() -> Iterator[str]:
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    command = [str(Path(sys.executable).with_name("offermap")), "--port", str(port)]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL) as server:
        try:
            while server.poll() is None and not listens(port):
                time.sleep(0.1)
            yield f"http://127.0.0.1:{port}"
        finally:
            server.kill()


def time_dashboard(path: Path, word: str, folder: Path) -> Records:
    timed = Stopwatch(children_only=True)
    with dashboard() as address, sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=shutil.which("chromium")).new_page()
        page.set_default_timeout(600_000)
        page.add_init_script(WATCH)

        def step(feature: str, action: Callable[[], object]) -> None:
            page.evaluate("window.ran = false")
            with timed(feature):
                action()
                page.wait_for_function(DRAWN, polling=20)
            seconds, memory = timed.records[feature]
            timed.records[feature] = seconds - QUIET, memory
            if page.get_by_test_id("stException").count():
                sys.exit(f"The dashboard failed at: {feature}")

        def upload(area: str, file: Path) -> None:
            with page.expect_response(lambda response: response.request.method == "PUT"):
                page.get_by_test_id(area).locator("input[type=file]").set_input_files(file)

        def type_word() -> None:
            page.get_by_test_id("stMain").get_by_role("textbox").first.fill(word)
            page.keyboard.press("Tab")  # leaving a box sends it

        step("first screen", partial(page.goto, address))
        step("upload to map", partial(upload, "stSidebar", path))
        step("recolour", page.get_by_text("Colour by label").click)
        step("select", partial(_brush, page))
        step("factor planes", page.get_by_text("Factor planes").click)
        actions: dict[str, tuple[str, Callable[[], object]]] = {
            "Compare methods": ("compare", page.get_by_role("button", name="Run the comparison").click),
            "Offers": ("search query", type_word),
            "Words and topics": ("words query", type_word),
            "New offers": ("assign", partial(upload, "stMain", path)),
        }
        for title in PAGES:
            step(f"{title}, first visit", _link(page, title))
            if title in actions:
                step(*actions[title])
        for title in PAGES:
            step(f"{title}, again", _link(page, title))
        step("Share, again", _link(page, "Share"))
        for button in ("Download the report", "CSV", "Save the analysis"):
            if button == "CSV":
                page.get_by_role("button", name="Your rows, with their clusters").click()
            with timed(button), page.expect_download() as started:
                page.get_by_role("button", name=button).click()
            started.value.save_as(saved := folder / started.value.suggested_filename)
        step("open", partial(upload, "stSidebar", saved))
    return timed.records


def _link(page: Page, title: str) -> Callable[[], None]:
    """Open the menu that holds a page's link, and return the click on it."""
    links = page.get_by_test_id("stTopNavDropdownLink")
    link = links.filter(has=page.get_by_text(title, exact=True))
    for section in page.get_by_test_id("stTopNavSection").filter(visible=True).all():
        section.click()
        links.first.wait_for()
        if link.count():
            break
        page.keyboard.press("Escape")
        links.first.wait_for(state="detached")
    link.hover()
    return link.click


def _brush(page: Page) -> None:
    box = page.get_by_test_id("stVegaLiteChart").first.bounding_box()
    assert box
    page.mouse.move(box["x"] + 10, box["y"] + 10)
    page.mouse.down()
    page.mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
    page.mouse.up()
