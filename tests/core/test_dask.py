"""The docs' examples, on one real cluster, over partitions that include an empty one and a lone offer."""

import re
from contextlib import chdir
from pathlib import Path

import pandas as pd
import pytest
from dask.distributed import Client

from offermap import OccupationCoder, PayRule, SkillFinder, model_of, save_analysis

DOCS = Path(__file__).parents[2] / "docs"


def example(page):
    blocks = re.findall(r"```python\n(.*?)```", (DOCS / page).read_text(encoding="utf-8"), re.S)
    return next(code for code in blocks if "dask" in code)


@pytest.fixture(scope="module")
def results(english_analysis, tmp_path_factory):
    table, names = english_analysis.offers.table, {}
    with chdir(tmp_path_factory.mktemp("dask")):
        save_analysis(english_analysis, "jobs.offermap")
        Path("archive").mkdir()
        for number, part in enumerate([table[:500], table[:0], table[500:501], table[501:]]):
            part.to_parquet(f"archive/{number}.parquet", index=True)
        with Client(n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None):
            exec(example("saved-analyses.md"), names)
            exec(example("skills.md"), names)
            skills = names["skills"].compute()
        return {"skills": skills} | {name: pd.read_parquet(name) for name in ("assigned", "coded", "paid")}


def assert_same(found, expected, columns):
    found, expected = (table[columns].astype("str").reset_index(drop=True) for table in (found, expected))
    pd.testing.assert_frame_equal(found, expected)


def test_offers_are_assigned_alike(results, english_analysis):
    expected = model_of(english_analysis).assign(english_analysis.offers.table)
    assert_same(
        results["assigned"], expected, ["cluster", "cluster_name", "fits_none", "predicted_label", "confidence"]
    )


def test_occupations_are_coded_alike(results, english_offers):
    expected = OccupationCoder(language="en").code(english_offers)
    assert_same(results["coded"], expected, ["family", "occupation", "code", "code_confidence"])


def test_pay_is_converted_alike(results, english_offers):
    expected = PayRule().convert(english_offers)
    assert expected["pay_yearly"].count() > 100
    assert_same(results["paid"], expected, ["pay_min", "pay_max", "pay_period", "pay_currency", "pay_yearly"])


def test_skills_are_found_alike(results, english_offers):
    expected = SkillFinder().fit(english_offers.table[:500]).find(english_offers)  # `head` reads the first partition
    assert results["skills"].index.tolist() == expected.index.tolist()
    assert_same(results["skills"], expected, ["skill", "kind", "mention"])
