from pathlib import Path
from zipfile import ZipFile

import pytest

from offermap import analyse, read_offers
from offermap.core import editing
from offermap.core.project.storage import save_analysis

OFFERS = Path(__file__).parents[1] / "files/clean.csv"


@pytest.fixture
def saved(tmp_path):
    save_analysis(editing.rename(analyse(read_offers(OFFERS)), 1, "Our own name"), tmp_path / "kept.offermap")
    return tmp_path / "kept.offermap"


def test_a_file_of_offers_is_analysed_with_the_options(run_offermap, tmp_path):
    out = tmp_path / "report.html"
    code, summary, _ = run_offermap("report", OFFERS, "--out", out, "--clusters", 3, "--json")
    assert (code, summary) == (0, {"report": str(out), "offers": 48, "clusters": 3})
    assert out.read_text(encoding="utf-8").count("<article") == 3


def test_a_saved_analysis_keeps_its_edits(run_offermap, saved, tmp_path):
    assert run_offermap("report", saved, "--out", tmp_path / "report.html")[0] == 0
    assert "1. Our own name" in (tmp_path / "report.html").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("words", "remedy"),
    [((), "--out"), (("--out", "report.pdf"), ".html"), (("--out", "report.html", "--clusters", 3), "Leave")],
)
def test_a_mistake_is_refused_with_its_remedy(run_offermap, saved, monkeypatch, words, remedy):
    monkeypatch.chdir(saved.parent)
    code, _, errors = run_offermap("report", saved, *words)
    assert code == 2
    assert remedy in errors
    assert list(saved.parent.iterdir()) == [saved]


@pytest.mark.parametrize(
    ("suffix", "part"), [(".pptx", "ppt/slides/slide2.xml"), (".xlsx", "xl/worksheets/sheet1.xml")]
)
@pytest.mark.parametrize(("words", "heading"), [((), "à retenir"), (("--report-language", "en"), "key findings")])
def test_the_suffix_and_the_offers_choose_what_is_written(run_offermap, saved, suffix, part, words, heading):
    assert run_offermap("report", saved, "--out", saved.with_suffix(suffix), *words)[0] == 0
    with ZipFile(saved.with_suffix(suffix)) as parts:
        assert heading in parts.read(part).decode().lower()
