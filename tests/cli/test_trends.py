from pathlib import Path

import pandas as pd

ROOT = Path(__file__).parents[2]


def test_a_saved_analysis_gives_a_row_for_each_period_and_cluster(run_offermap, english_analysis, tmp_path):
    english_analysis.rename(1, "Mine").save(saved := tmp_path / "saved.offermap")
    out = tmp_path / "trends.csv"
    code, summary, _ = run_offermap("trends", saved, "--every", "quarter", "--count", "rows", "--out", out, "--json")
    table = pd.read_csv(out)
    assert code == 0
    assert list(table.columns[:5]) == ["period", "cluster", "cluster_name", "count", "share"]
    assert (len(table), table["count"].sum(), table["cluster_name"][0]) == (
        5 * len(english_analysis.names),
        900,
        "Mine",
    )
    assert summary["incomplete"] == ["2026-Q2"]
    assert {change["trend"] for change in summary["changes"][:2]} == {"rising", "falling"}


def test_a_file_without_dates_or_positions_is_told_so(run_offermap):
    clean = ROOT / "tests/files/clean.csv"
    assert "No column gives the offers' dates" in run_offermap("trends", clean, "--date", "")[2]
    assert "number of positions" in run_offermap("trends", clean, "--count", "positions")[2]


def test_a_later_file_is_added_to_a_saved_analysis(run_offermap, small_table, tmp_path):
    small_table.head(40).to_csv(tmp_path / "old.csv", index=False)
    small_table.tail(20).to_csv(tmp_path / "new.csv", index=False)
    run_offermap("cluster", tmp_path / "old.csv", "--save", tmp_path / "old.offermap")
    words = ("add", tmp_path / "old.offermap", tmp_path / "new.csv", "--save", tmp_path / "all.offermap", "--json")
    summary = run_offermap(*words)[1]
    assert (summary["offers"], summary["added"], summary["recognised"]) == (48, 8, 12)
