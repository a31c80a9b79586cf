import numpy as np
import pandas as pd
import pytest

import offermap
from offermap.core.describe.pay import currencies, pay_by_group, set_pay_rule


@pytest.fixture
def table(small_table):
    random = np.random.default_rng(0)
    hourly, signs = random.integers(12, 40, 48), random.choice(["€", "€", "£"], 48)
    table = small_table.assign(
        id=range(100, 148), positions=random.integers(1, 5, 48), company=[f"Firm {n}" for n in range(48)]
    )
    return table.assign(
        salary=[
            f"{sign}{rate} per hour" if rate % 5 else "competitive" for sign, rate in zip(signs, hourly, strict=True)
        ]
    )


@pytest.mark.parametrize("unit", ["jobs", "positions"])
def test_quartiles_equal_those_of_pandas_in_one_currency(table, unit):
    analysis = offermap.analyse(table).scoped(unit)
    euros = table[table.salary.str.startswith("€")]
    euros = euros.loc[euros.index.repeat(euros.positions)] if unit == "positions" else euros
    expected = (euros.salary.str.extract(r"(\d+)")[0].astype(float) * 2080).groupby(euros.label).describe()
    found = analysis.pay("label")
    assert currencies(analysis).index.tolist() == ["EUR", "GBP"]
    np.testing.assert_allclose(
        found[["stating", "lower_quartile", "median", "upper_quartile"]], expected[["count", "25%", "50%", "75%"]]
    )
    with pytest.raises(offermap.OffermapError, match="EUR, GBP"):
        analysis.pay(currency="USD")


def test_the_rule_outlasts_a_refit_and_reaches_the_command(table, tmp_path, run_offermap):
    analysis = offermap.analyse(table)
    shorter = offermap.analyse(analysis.offers, clusters=3, previous=set_pay_rule(analysis, hours=20))
    assert pay_by_group(shorter, None)["median"].item() == pay_by_group(analysis, None)["median"].item() / 2
    shorter.save(tmp_path / "saved.offermap")
    code, summary, _ = run_offermap("pay", tmp_path / "saved.offermap", "--out", tmp_path / "pay.csv", "--json")
    written = pd.read_csv(tmp_path / "pay.csv")
    assert (code, summary["with_pay"]) == (0, (table.salary != "competitive").sum())
    np.testing.assert_array_equal(written.pay_yearly, written.pay_min * 20 * 52)


def test_a_file_with_no_pay_has_empty_medians(small_table):
    assert offermap.analyse(small_table).pay()["median"].isna().all()
