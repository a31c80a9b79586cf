"""Time the dashboard in Chromium, each action beside its target.

python benchmarks/browser.py                  2,000 and 200,000 made-up offers
python benchmarks/browser.py --files FILE     your own, with labels
"""

import tempfile
import time
from argparse import ArgumentParser
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from chromium import answer_time, dashboard, drag_box, menu_link, visitor, wait_until_drawn
from playwright.sync_api import Page, TimeoutError
from timing import made_up

READING = 10  # seconds spent on the map before the first visit
LARGE_FILE = 20_000_000  # bytes, or about 20,000 offers; beyond it, the targets are those of 200,000
TARGETS = {"click": (0.5, 1.0), "first visit": (1.5, 1.5), "reopen": (3.0, 3.0)}  # seconds, small then large
FRESH_MAP = "document.querySelector('[data-stale=false] [data-testid=stVegaLiteChart] :is(svg.marks, canvas)')"

# What to click on each page. The pages that are prepared last are visited first, which is the hardest order.
CLICKS = {
    "Words and topics": ("Topics", "By group", "Words"),
    "Clean up": ("Doubtful labels", "Missing labels"),
    "Compare methods": ("Predicting labels",),
    "Trends": ("Who hires for what", "Side by side"),
    "Skills": ("By group", "Add skills"),
    "Clusters": ("Edit them all", "How they relate"),
    "Offers": ("Labels", "Occupations", "Reposts"),
    "Data": ("How it was read",),
    **dict.fromkeys(("Agreement", "Pay", "Opinions", "Share"), ()),
}


class Tour:
    """One visitor's actions on one file, printed as they are timed. A name starts with its kind, as in `TARGETS`."""

    def __init__(self, page: Page, file: Path) -> None:
        self.page, self.main, self.file = page, page.get_by_test_id("stMain"), file
        print(f"\n{file.name:<50}{'seconds':>8}{'target':>8}")

    def show(self, name: str, seconds: float) -> None:
        is_large = self.file.stat().st_size > LARGE_FILE
        target = TARGETS[kind][is_large] if (kind := name.partition(":")[0]) in TARGETS else None
        verdict = "  missed" if target and seconds > target else ""
        print(f"{name:<50}{seconds:8.2f}{target or '':>8}{verdict}", flush=True)

    def open(self, name: str, action: Callable[[], object]) -> None:
        """Time what opens the file's project, until its map shows."""
        start = time.perf_counter()
        action()
        self.page.get_by_test_id("stSidebar").locator("strong", has_text=self.file.name).wait_for()
        self.page.wait_for_function(FRESH_MAP, polling=20)
        self.show(name, time.perf_counter() - start)

    def read_map(self) -> None:
        start = time.perf_counter()
        with suppress(TimeoutError):
            findings = self.main.locator(".st-key-findings [data-stale=false]", has_text=self.file.name)
            findings.first.wait_for(timeout=1000 * READING)
        waited = time.perf_counter() - start
        self.show(f"then the findings, waited for at most {READING} s", waited)
        time.sleep(max(READING - waited, 0))

    def step(self, name: str, action: Callable[[], object]) -> None:
        self.show(name, answer_time(self.page, action))

    def go_to(self, kind: str, title: str) -> bool:
        if link := menu_link(self.page, title):
            self.step(f"{kind}: {title}", link.click)
        return link is not None

    def choose(self, title: str, label: str) -> None:
        """Click a tab, or one of a row of buttons."""
        tab, button = (self.main.get_by_role(role, name=label, exact=True) for role in ("tab", "radio"))
        self.step(f"click: {title}, {label}", tab.or_(button).first.click)

    def type_in(self, title: str, word: str) -> None:
        self.main.get_by_role("textbox").first.fill(word)
        self.step(f"click: {title}, a query", partial(self.page.keyboard.press, "Tab"))  # leaving a box sends it

    def browse(self, word: str) -> None:
        shown = [title for title in CLICKS if self.go_to("first visit", title)]
        for title in shown:
            self.go_to("click", title)
            for label in CLICKS[title]:
                self.choose(title, label)
            if title in ("Offers", "Words and topics"):
                self.type_in(title, word)
        self.go_to("click", "Overview")
        self.step("click: Overview, a box", partial(drag_box, self.page, self.main.locator(".marks").first))
        for label in ("Colour by label", "Factor map", "Neighbourhoods"):
            self.choose("Overview", label)

    def edit(self) -> None:
        menu = menu_link(self.page, "Clusters")
        assert menu
        answer_time(self.page, menu.click)
        self.main.get_by_role("button", name="Rename").click()
        self.page.get_by_label("New name").fill("Ours")
        self.step("click: rename", self.page.get_by_role("button", name="Rename the cluster").click)
        self.main.get_by_role("button", name="Merge").click()
        self.page.get_by_role("combobox", name="Merge with").click()
        self.page.get_by_role("option").first.click()
        self.step("click: merge", self.page.get_by_role("button", name="Merge the clusters").click)
        self.step("click: undo", self.page.get_by_role("button", name="Undo").click)


def time_dashboard(path: Path, word: str, home: Path) -> None:
    """Upload a file, read its map, visit every page and edit; then reopen the project on a new server."""
    with visitor() as page:
        tour = Tour(page, path)
        with dashboard(home) as address:
            page.goto(address)
            wait_until_drawn(page)
            uploader = page.get_by_test_id("stSidebar").locator("input[type=file]")
            tour.open("upload, to the map", partial(uploader.set_input_files, path))
            tour.read_map()
            tour.browse(word)
            tour.edit()
            project = page.url.partition("?")[2]
        with dashboard(home) as address:
            tour.open("reopen: as a new server's first page", partial(page.goto, f"{address}/?{project}"))
        with dashboard(home) as address:
            page.goto(f"{address}/?project=offers_en")
            wait_until_drawn(page)
            tour.open("reopen: after a sample", partial(page.goto, f"{address}/?{project}"))


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--sizes", type=int, nargs="+", default=[2_000, 200_000])
    parser.add_argument("--files", type=Path, nargs="+", help="instead of made-up offers")
    parser.add_argument("--word", default="budget", help="to search for")
    parser.add_argument("--seed", type=int, default=0)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as name:
        for path in arguments.files or (made_up(size, "en", arguments.seed, Path(name)) for size in arguments.sizes):
            time_dashboard(path, arguments.word, Path(tempfile.mkdtemp(dir=name)))


if __name__ == "__main__":
    main()
