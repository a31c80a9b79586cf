"""A program that follows the docs of version 0.1 keeps working."""

import io
import re
import shlex
import shutil
from pathlib import Path

import dask
import pandas as pd

ROOT = Path(__file__).parents[1]
EXAMPLES = re.findall(r"```(\w+)\n(.*?)```", (ROOT / "tests/released_examples.txt").read_text(encoding="utf-8"), re.S)
OFFERS = 300  # of each sample, for speed
PLACEMENT = {"cluster", "cluster_name", "unplaced_reason"}
DOCUMENTED_COLUMNS = {
    "clusters.xlsx": {"title", *PLACEMENT, "repost_group", "other_language"},
    "settings.csv": {"method", "dissimilarity", "dimensions", "rand", "kappa", "f"},
    "labels.csv": {"title", "predicted_label", "confidence", "doubt"},
    "placed.parquet": {"title", *PLACEMENT, "fits_none", "predicted_label", "confidence"},
    "assigned": {"title", *PLACEMENT, "fits_none"},
    "found.csv": {"title", "cluster", "cluster_name", "score", "holds_every_word", "passage"},
    "topics.csv": {"title", "topic_1", "topic_12"},
}


def test_its_examples_run_and_give_what_it_documents(run_offermap, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    shutil.copytree(ROOT / "tests/files", "tests/files")
    Path("sample_data").mkdir()
    for sample in (ROOT / "sample_data").glob("*.csv"):
        pd.read_csv(sample, dtype=str, nrows=OFFERS).to_csv(f"sample_data/{sample.name}", index=False)
    shutil.copy("sample_data/offers_en.csv", "offers.csv")
    Path("archive").mkdir()
    pd.read_csv("offers.csv").to_parquet("archive/0.parquet")

    names, printed = {}, {}
    for language, code in EXAMPLES:
        if language == "python":
            with dask.config.set(scheduler="synchronous"):
                exec(code, names)
            continue
        for line in code.splitlines():
            typed, _, command = line.rpartition(" | ")
            monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(typed.removeprefix("echo ").encode())))
            status, out, errors = run_offermap(*shlex.split(command)[1:])
            assert status == 0, errors
            printed |= out if isinstance(out, dict) else {}

    readers = {".csv": pd.read_csv, ".xlsx": lambda path: pd.read_excel(path, engine="calamine")}
    for path, columns in DOCUMENTED_COLUMNS.items():
        assert columns <= set(readers.get(Path(path).suffix, pd.read_parquet)(path)), path
    assert (printed["offers"], printed["clusters"], printed["language"]) == (OFFERS, 12, "en")
    assert printed["columns"]["description"] == "description"
    assert 0 < printed["scores"]["kappa"] <= 1
    assert sum(names["analysis"].sizes.values()) == printed["placed"] == OFFERS
    assert names["edited"].names[1] == "Front office"
