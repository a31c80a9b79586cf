from dataclasses import replace

import numpy as np
import pandas as pd
import pytest
from scipy import sparse, stats

import offermap
from offermap.core.cache import Cache
from offermap.core.describe.contrasts import mix, side_by_side
from offermap.core.describe.significance import LEVEL, holm, trend_test, two_sided
from offermap.core.describe.trends import moving, readable, trend_table

JOBS, KINDS = 600, 8


def findings(kinds, days, employers):
    marks = sparse.csr_array(np.eye(KINDS, dtype=int)[kinds])
    deviates = trend_test(marks, days, employers).robust
    return np.sign(deviates) * (holm(two_sided(deviates)) < LEVEL)


def with_dates(analysis, dates):
    table = analysis.offers.table.assign(date=pd.array(np.asarray(dates).astype(str), dtype="str"))
    return replace(analysis, offers=replace(analysis.offers, table=table), cache=analysis.cache.copy())


def test_holm_gives_the_textbook_values():
    assert holm(np.array([0.01, 0.04, 0.03, 0.005])) == pytest.approx([0.03, 0.06, 0.06, 0.02])


def test_with_no_employers_the_deviate_is_that_of_the_rank_sum_test():
    random = np.random.default_rng(0)
    days = random.integers(0, 365, 5000)
    marked = random.random(5000) < 0.3 + days / 8000
    found, _, _ = trend_test(sparse.csr_array(marked[:, None].astype(int)), days, np.full(5000, -1))
    assert found[0] == pytest.approx(stats.ranksums(days[marked], days[~marked]).statistic, rel=0.02)


@pytest.mark.parametrize("calendar", ["even", "snapshot", "two days"])
@pytest.mark.parametrize("employers", [0, 40])
def test_dates_that_mean_nothing_seldom_give_a_trend(calendar, employers):
    random, runs, alarms = np.random.default_rng(1), 200, 0
    for _ in range(runs):
        days = {
            "even": random.integers(0, 365, JOBS),
            "snapshot": -random.lognormal(3, 1.3, JOBS).round(),
            "two days": random.random(JOBS) < 0.05,
        }[calendar]
        kinds = random.choice(KINDS, JOBS, p=np.array([30, 25, 20, 10, 6, 4, 3, 2]) / 100)
        alarms += findings(kinds, days, random.integers(-1, employers, JOBS)).any()
    assert alarms / runs <= 0.06


def test_a_burst_by_one_employer_is_no_trend_but_the_same_jobs_from_many_are():
    random = np.random.default_rng(2)
    kinds = np.append(random.integers(0, KINDS, JOBS), np.zeros(200, int))
    days = np.append(random.integers(0, 365, JOBS), random.integers(300, 365, 200))
    many = random.integers(0, 40, len(kinds))
    assert findings(kinds, days, many)[0] == 1
    assert not findings(kinds, days, np.append(many[:JOBS], np.full(200, 7))).any()
    assert findings(kinds, days, np.zeros(len(kinds), int))[0] == 1, "a file of one employer has trends of its own"


def test_a_trend_is_kept_where_one_employer_leads_and_the_few_others_follow():
    random = np.random.default_rng(4)
    kinds, days = random.integers(0, KINDS, 1000), random.integers(0, 365, 1000)
    days[kinds == 0] = 365 * random.beta(2, 1, (kinds == 0).sum())
    employers = np.where((kinds == 0) & (random.random(1000) < 0.8), 0, random.integers(1, 40, 1000))
    assert findings(kinds, days, employers)[0] == 1


def test_the_employer_behind_a_burst_is_named(english_analysis):
    table = english_analysis.offers.table.copy()
    table.loc[table.index[table["label"] == "Finance"][:45], ["company", "date"]] = "Burst Ltd", "2026-06-01"
    burst = replace(english_analysis, offers=replace(english_analysis.offers, table=table), cache=Cache())
    finance = burst.changes("label").set_index("name").loc["Finance"]
    assert (finance["trend"], finance["due_to"]) == ("no clear trend", "Burst Ltd")


def test_the_trends_planted_in_the_sample_are_found_and_no_other(english_analysis):
    assert moving(english_analysis, "label").set_index("name")["trend"].to_dict() == {
        "IT": "rising",
        "Production": "falling",
    }
    assert set(moving(english_analysis)["trend"]) == {"rising", "falling"}
    assert moving(english_analysis, "skill").set_index("name")["trend"]["Power BI"] == "rising"


def test_shuffled_dates_seldom_give_the_sample_a_trend(english_analysis):
    random = np.random.default_rng(3)
    shuffled = (with_dates(english_analysis, random.permutation(english_analysis.offers.dates)) for _ in range(40))
    assert sum(len(moving(analysis)) > 0 for analysis in shuffled) <= 2


@pytest.mark.parametrize("unit", ["jobs", "rows", "positions"])
def test_monthly_shares_equal_those_of_pandas(english_analysis, unit):
    rows = english_analysis.table().assign(job=english_analysis.jobs, one=1).sort_values(["date", "job_id"])
    counted = rows.drop_duplicates({"jobs": "job", "positions": "job_id"}[unit]) if unit != "rows" else rows
    amounts = counted["positions" if unit == "positions" else "one"].astype(int)
    expected = pd.crosstab(counted["date"].astype(str).str[:7], counted["cluster"], amounts, aggfunc="sum").fillna(0)
    found = english_analysis.scoped(unit).trends().pivot(index="period", columns="cluster")
    assert np.array_equal(found["count"], expected)
    assert np.allclose(found["share"], expected.div(expected.sum(axis=1), axis=0))


def test_an_empty_month_is_in_the_table_and_a_thin_end_is_not_drawn(english_analysis):
    dates = english_analysis.offers.dates.copy()
    dates[0] = "2025-01-15"
    table = trend_table(with_dates(english_analysis, dates))
    assert table[table["period"] == "2025-02"][["count", "total"]].eq(0).all(axis=None)
    assert table["period"][table["incomplete"]].unique().tolist() == ["2025-01", "2026-06"]
    assert readable(table)["period"].min() == "2025-04"


@pytest.mark.parametrize(("old", "first"), [(15, "2025-04"), (300, "2024-01")])
def test_a_lone_early_month_is_drawn_only_if_it_is_large(english_analysis, old, first):
    dates = english_analysis.offers.dates.copy()
    dates[:old] = "2024-01-15"
    assert readable(trend_table(with_dates(english_analysis, dates), "month"))["period"].min() == first


def test_without_dates_the_table_is_refused_and_nothing_changes(english_analysis):
    undated = with_dates(english_analysis, [""] * len(english_analysis.offers))
    assert undated.changes().empty
    with pytest.raises(offermap.OffermapError, match="No offer has a date"):
        undated.trends()


def test_two_groups_side_by_side_agree_with_the_heat_map_and_with_fisher(english_analysis):
    pair = side_by_side(english_analysis, "label", "IT", "Finance").set_index("name")
    cells = mix(english_analysis, "label").set_index(["group", "name"])
    assert pair["share_first"].equals(cells["share"]["IT"][pair.index])
    for row in pair.itertuples():
        counts = [row.count_first, row.count_second]
        p_value = stats.fisher_exact([counts, [row.total_first - counts[0], row.total_second - counts[1]]]).pvalue
        if not LEVEL / 50 < p_value < LEVEL:
            assert (row.verdict != "no clear difference") == (p_value < LEVEL)
    assert set(pair["verdict"][:2]) == {"more", "fewer"}
    with pytest.raises(offermap.OffermapError, match="Check its spelling"):
        side_by_side(english_analysis, "employer", "Nobody")
