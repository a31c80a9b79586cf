"""Whatever was done before, a remembered result is the one that would be computed afresh."""

from dataclasses import replace

import pandas as pd
import pytest

import offermap
from offermap.core.cache import Cache
from offermap.core.describe.description import summary, typical_offers
from offermap.core.describe.occupations import overrule
from offermap.core.describe.own_skills import add_skills
from offermap.core.describe.pay import pay_table, set_pay_rule
from offermap.core.labels.cleaning import merge_labels
from offermap.core.labels.contingency import contingency
from offermap.core.labels.decisions import decide_jobs
from offermap.core.labels.doubts import conflicting_jobs, doubtful_jobs, missing_jobs
from offermap.core.labels.proposals import proposals


def results(analysis):
    analysis = offermap.Analysis._of(analysis)
    first = min(analysis.names)
    found = {
        "table": analysis.table(),
        "summary": analysis.summary("occupation"),
        "terms": analysis.terms(),
        "skills": analysis.skills("label"),
        "mentions": analysis.skills(),
        "search": analysis.search("support", 5),
        "trends": analysis.trends(),
        "pay": analysis.pay("employer"),
        "pay by row": pay_table(analysis),
        "occupations": analysis.occupations(),
        "agreement": contingency(analysis).shown(),
        "doubts": doubtful_jobs(analysis),
        "missing": missing_jobs(analysis),
        "conflicts": conflicting_jobs(analysis),
        "proposals": pd.Series([(repr(one), one.size, len(one.rows)) for one in proposals(analysis)]),
        "typical": pd.Series([*typical_offers(analysis, first), *summary(analysis, first)]),
        "notices": pd.Series(analysis.notices),
    }
    return {name: table.to_csv(index=False) for name, table in found.items()}


def with_columns(analysis, **roles):
    return offermap.analyse(analysis.offers.with_columns(**roles), analysis.settings, previous=analysis)


CHANGES = {
    "rename": lambda analysis: analysis.rename(1, "Mine"),
    "move": lambda analysis: analysis.move_offers(range(12), 2),
    "period": lambda analysis: analysis.scoped(period=(str(pd.Series(analysis.offers.dates).median()), None)),
    "unit": lambda analysis: analysis.scoped("rows"),
    "decision": lambda analysis: decide_jobs(analysis, range(6), analysis.labels.categories[0]),
    "categories": lambda analysis: merge_labels(analysis, analysis.labels.categories[:2], "Both"),
    "skill": lambda analysis: add_skills(analysis, ["team"], ["quality"]),
    "occupation": lambda analysis: overrule(analysis, range(5), "nurse"),
    "pay rule": lambda analysis: set_pay_rule(analysis, hours=20),
    "columns": lambda analysis: with_columns(analysis, id="", company=""),
    "method": lambda analysis: offermap.analyse(analysis.offers, analysis.settings, previous=analysis, method="ca"),
}


@pytest.fixture(scope="module")
def table(english_offers):
    return english_offers.table[:150]


@pytest.fixture(scope="module")
def analysis(table):
    return offermap.analyse(table, clusters=4)


@pytest.mark.parametrize("change", CHANGES)
def test_no_result_outlives_a_change_that_bears_on_it(analysis, change):
    before, changed = results(analysis), CHANGES[change](analysis)
    remembered = results(changed)
    assert remembered == results(replace(changed, cache=Cache()))
    assert remembered != before


def test_no_result_depends_on_a_tables_index(table, analysis):
    relabelled = table.set_axis(table.index[::-1] // 2)
    assert results(offermap.analyse(relabelled, clusters=4)) == results(analysis)
