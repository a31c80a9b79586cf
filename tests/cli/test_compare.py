import pandas as pd
import pytest


@pytest.fixture
def file(small_table, tmp_path):
    small_table.to_csv(tmp_path / "offers.csv", index=False)
    return tmp_path / "offers.csv"


def test_the_default_grid_has_one_row_for_each_setting(run_offermap, english_offers, tmp_path):
    english_offers.table.to_csv(tmp_path / "offers.csv", index=False)
    code, summary, _ = run_offermap("compare", tmp_path / "offers.csv", "--out", tmp_path / "out.csv", "--json")
    table = pd.read_csv(tmp_path / "out.csv")
    assert code == 0 and len(table) == summary["settings"] == 161
    assert list(table.columns[:6]) == ["method", "dissimilarity", "dimensions", "rand", "kappa", "f"]
    assert set(table.dimensions[1:]) == set(range(10, 201, 10))


def test_the_best_row_can_be_rerun_with_cluster(run_offermap, file):
    best = run_offermap("compare", file, "--vary", "clusterers", "--clusters", 3, "--json")[1]["best"]
    words = [word for name in ("method", "dissimilarity", "clusterer") for word in (f"--{name}", best[name])]
    assert run_offermap("cluster", file, "--clusters", 3, *words, "--json")[1]["scores"]["kappa"] == pytest.approx(
        best["kappa"]
    )


def test_without_labels_the_scores_are_null(run_offermap, file):
    code, summary, _ = run_offermap("compare", file, "--label", "", "--dimensions", "4,8", "--json")
    assert code == 0 and summary["settings"] == 17 and summary["best"]["kappa"] is None
    assert "no setting can be scored" in summary["verdict"]


def test_a_person_gets_the_ranking_and_the_correlations(run_offermap, file, tmp_path):
    _, out, _ = run_offermap("compare", file, "--dimensions", "4", "--correlations", tmp_path / "r.parquet")
    assert "9 settings on 48 offers, in 4 clusters" in out and "lsa-logentropy" in out
    assert len(pd.read_parquet(tmp_path / "r.parquet").query("method == 'ca' and other_method == 'lsa-tf'")) == 16


def test_bad_requests_are_refused_before_any_work(run_offermap, file, tmp_path):
    out = tmp_path / "out.csv"
    for words, cause in (
        (["--out", file], "input file"),
        (["--out", out, "--correlations", out], "same file"),
        (["--vary", "parts", "--dimensions", "10"], "applies to the methods"),
    ):
        code, _, err = run_offermap("compare", file, *words)
        assert code == 2 and cause in err
    with pytest.raises(SystemExit, match="2"):
        run_offermap("compare", file, "--dimensions", "0,ten")
