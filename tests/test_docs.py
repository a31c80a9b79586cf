"""The docs' examples run, and their links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
pages = pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)


def examples(page):
    """In order. The one on Dask has its own test, with a cluster."""
    blocks = re.findall(r"```(\w+)\n(.*?)```", page.read_text(encoding="utf-8"), re.S)
    for language, code in blocks:
        if language == "python" and "dask" not in code:
            yield code
        elif language != "python":
            yield from (
                shlex.split(line, comments=True)[1:] for line in code.splitlines() if line.startswith("offermap ")
            )


@pytest.mark.parametrize("page", [page for page in PAGES if any(examples(page))], ids=lambda page: page.name)
def test_examples_run(page, run_offermap, tmp_path, monkeypatch):
    for folder in ("sample_data", "tests/files"):
        shutil.copytree(ROOT / folder, tmp_path / folder)
    shutil.copy(ROOT / "sample_data/offers_en.csv", tmp_path / "offers.csv")
    monkeypatch.chdir(tmp_path)
    names = {}
    for example in examples(page):
        if isinstance(example, str):
            exec(example, names)
        else:
            code, _, errors = run_offermap(*example)
            assert code == 0, errors


@pages
def test_links_lead_to_files(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", re.sub(r"`[^`]*`", "", page.read_text(encoding="utf-8")))
    assert [target for target in targets if not (page.parent / target).exists()] == []
