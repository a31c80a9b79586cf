import re
from pathlib import Path

import pandas as pd
from dask.distributed import Client

from offermap import model_of, save_analysis

DOCS = Path(__file__).parents[2] / "docs/saved-analyses.md"


def test_the_documented_dask_example_gives_the_same_answers(english_analysis, tmp_path, monkeypatch):
    example = next(code for code in re.findall(r"```python\n(.*?)```", DOCS.read_text(), re.S) if "dask" in code)
    table = english_analysis.offers.table
    monkeypatch.chdir(tmp_path)
    save_analysis(english_analysis, "jobs.offermap")
    Path("archive").mkdir()
    for number, part in enumerate([table[:500], table[:0], table[500:501], table[501:]]):
        part.to_parquet(f"archive/{number}.parquet", index=False)

    with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None):
        exec(example, {})

    found, expected = pd.read_parquet("assigned").reset_index(drop=True), model_of(english_analysis).assign(table)
    for column in ("cluster", "cluster_name", "fits_none", "predicted_label", "confidence"):
        assert found[column].tolist() == expected[column].tolist()
