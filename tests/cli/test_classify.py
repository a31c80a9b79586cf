import subprocess
import sys
from pathlib import Path

import pandas as pd
import pytest

import offermap

FEEDBACK = Path(__file__).parents[2] / "sample_data/feedback_en.csv"
OFFERS = Path(__file__).parents[1] / "files/clean.csv"


def test_every_row_and_column_comes_back_with_a_prediction(run_offermap, english_offers, tmp_path):
    table = english_offers.table.head(300).assign(confidence="theirs")
    table.to_csv(tmp_path / "in.csv", index=False)
    code, summary, _ = run_offermap("classify", tmp_path / "in.csv", "--out", tmp_path / "out.csv", "--json")
    out, label = pd.read_csv(tmp_path / "out.csv"), english_offers.columns.label
    assert code == 0
    assert list(out) == [*english_offers.table, "confidence_input", "predicted_label", "confidence", "doubt"]
    assert out.predicted_label.notna().all()
    assert summary["newly_labelled"] == out[label].isna().sum() == out.doubt.isna().sum() > 0
    assert summary["scores"]["accuracy"] == pytest.approx((out[label] == out.predicted_label).sum() / summary["scored"])


def test_the_comparison_is_printed_on_request(run_offermap):
    code, out, _ = run_offermap("classify", OFFERS, "--compare", "--beta", 2)
    assert code == 0
    assert all(words in out for words in ("kappa", "macro", "lsa-logentropy", "all parts"))


def test_feedback_needs_no_title_and_reads_better_in_pairs(run_offermap):
    singles, default = (
        run_offermap("classify", FEEDBACK, "--label", "opinion", "--json", *options)[1]
        for options in (["--ngrams", 1], [])
    )
    assert (default["columns"]["title"], default["ngrams"]) == (None, 2)
    assert default["scores"]["accuracy"] > singles["scores"]["accuracy"]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--label", ""], "no labels"),
        (["--ngrams", 0], "from 1 to 5"),
        (["--beta", 0], "Beta"),
        (["--out", OFFERS], "overwritten"),
    ],
)
def test_bad_input_gets_a_sentence(run_offermap, options, message):
    code, out, err = run_offermap("classify", OFFERS, *options)
    assert (code, out) == (2, "")
    assert message in err


def test_classifying_does_not_wait_for_scikit_learn():
    script = "import sys; from offermap.cli.main import main; sys.exit(main() or 'sklearn' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", script, "classify", OFFERS], capture_output=True).returncode == 0


def test_a_saved_analysis_gives_its_cleaned_labels_and_their_mapping(run_offermap, small_table, tmp_path):
    analysis = offermap.analyse(small_table)
    first = analysis.labels.categories[0]
    analysis.rename_labels({first: "Ours"}).save(tmp_path / "work.offermap")
    assert run_offermap("classify", tmp_path / "work.offermap", "--out", tmp_path / "out.xlsx")[0] == 0
    offers, mapping = pd.read_excel(tmp_path / "out.xlsx", sheet_name=None, engine="openpyxl").values()
    assert "Ours" in set(offers.predicted_label) and first not in set(offers.predicted_label)
    assert mapping.set_index("label").cleaned_label[first] == "Ours"
