"""Every command, on files as people really have them."""

import decimal
import unicodedata
from pathlib import Path

import pandas as pd
import pyarrow as pa
import pyarrow.parquet
import pytest

CLEAN = Path(__file__).parents[1] / "files/clean.csv"


def run_every_command(run_offermap, path, word="logiciel"):
    """The tables that hold every row, by command."""
    saved, folder = path.with_suffix(".offermap"), path.parent
    commands = {
        "cluster.csv": ["cluster", path, "--save", saved],
        "classify.xlsx": ["classify", path],
        "assign.parquet": ["assign", saved, path],
        "topics.csv": ["topics", saved, "--topics", 1],
        "compare.csv": ["compare", path, "--dimensions", 3],
        "search.csv": ["search", saved, word],
        "words.csv": ["words", saved, word, "--pairs"],
        "report.html": ["report", saved],
    }
    for out, words in commands.items():
        code, _, errors = run_offermap(*words, "--json", "--out", folder / out)
        assert code == 0, (out, errors)
    tables = {name: pd.read_csv(folder / f"{name}.csv", dtype=str, na_filter=False) for name in ("cluster", "topics")}
    return tables | {"assign": pyarrow.parquet.read_table(folder / "assign.parquet")}


@pytest.mark.parametrize(
    "retyped",
    [
        str.upper,
        lambda text: text.replace("'", "’"),
        lambda text: text.replace(" ", "\xa0"),
        lambda text: text.replace("\n", "\r"),
        lambda text: unicodedata.normalize("NFD", text),
    ],
    ids=["capitals", "curly quotes", "non-breaking spaces", "CR", "decomposed accents"],
)
def test_typography_changes_no_cluster_score_or_name(run_offermap, small_table, tmp_path, retyped):
    small_table[["title", "description"]] = small_table[["title", "description"]].map(retyped)
    small_table.to_csv(tmp_path / "offers.csv", index=False, lineterminator="\r\n")
    assert run_offermap("cluster", tmp_path / "offers.csv", "--json") == run_offermap("cluster", CLEAN, "--json")


def test_odd_rows_labels_and_headers_come_through_every_command(run_offermap, small_table, tmp_path):
    labels = dict(zip(small_table.label.unique(), ["NA", "01", "1", "<script>{x}"], strict=True))
    table = small_table.assign(label=small_table.label.map(labels), cluster="ours", score="1", row="2", topic_1="x")
    table.loc[0, ["title", "description"]] = ""
    table.loc[1, "description"] = "a" * 30_000
    table.loc[2:5, "label"] = ["", "", "", "alone"]
    table.to_csv(tmp_path / "offers.csv", index=False)
    found = run_every_command(run_offermap, tmp_path / "offers.csv")
    assert {len(written) for written in found.values()} == {48}
    assert found["cluster"].label.tolist() == table.label.tolist()
    assert found["cluster"].unplaced_reason[0] == "no usable text"
    assert set(found["cluster"].cluster_input) == {"ours"}


def test_parquet_columns_of_any_type_come_through_every_command(run_offermap, small_table, tmp_path):
    others = {
        "pay": pa.array([decimal.Decimal("1.5")]),
        "until": pa.array([2**63 - 1], pa.timestamp("us")),
        "logo": pa.array([b"\xff"], pa.binary_view()),
        "tags": pa.array([["a", "b"]], pa.large_list(pa.string_view())),
        "place": pa.array([{"town": "Lyon"}], pa.struct([("town", pa.string_view())])),
        "nothing": pa.nulls(1),
    }
    columns = small_table.to_dict("list") | {name: pa.concat_arrays([cell] * 48) for name, cell in others.items()}
    pyarrow.parquet.write_table(pa.table(columns), tmp_path / "offers.parquet")
    found = run_every_command(run_offermap, tmp_path / "offers.parquet")
    assert found["assign"]["tags"].to_pylist() == [["a", "b"]] * 48
    assert found["cluster"].cluster.value_counts().tolist() == [12] * 4


@pytest.mark.parametrize("command", [["cluster"], ["topics", "--topics", 4], ["search", "logiciel", "--top", 48]])
@pytest.mark.parametrize("kept", [["title", "description"], ["title"], ["description"]])
def test_our_own_results_play_no_role_in_a_second_run(run_offermap, small_table, tmp_path, command, kept):
    offers, export = tmp_path / "offers.csv", tmp_path / "export.csv"
    small_table[kept].to_csv(offers, index=False)
    assert run_offermap(command[0], offers, *command[1:], "--out", export)[0] == 0
    first, second = (run_offermap("cluster", path, "--json")[1] for path in (offers, export))
    assert second["columns"] == first["columns"]
