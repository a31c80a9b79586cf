"""The one set of figures behind the findings, the report, the deck and the workbook."""

from functools import cached_property

import numpy as np
import pandas as pd

from ..analysis import Analysis
from ..describe.grouping import group_by
from ..describe.occupations import coded
from ..describe.pay import NO_CURRENCY, QUARTILES, currencies, pay_by_group, yearly_pay
from ..describe.skills import skill_counts
from ..labels.contingency import Contingency, contingency

FEWEST_SALARIES = 10  # distinct jobs; the median of fewer is too unsure to send to anyone
LEAST_STATING = 0.2  # where a smaller share states its pay, those offers cannot speak for the others
LIKELY = 0.5  # an occupation given with less confidence is more often wrong than right
# What job boards write in place of an employer that is not named.
UNNAMED = r"(?i)(?:\w+ )?(?:confiden[tc][ie]\w+|anonym\w*|vertraulich|undisclosed|unknown|n/a)(?: company| employer)?"
SOFT_SKILLS = "quality"  # the kind that nearly every offer asks for, which would top every list


class Figures:
    """An analysis's figures, in its scope and unit. Each is computed at need, by the function that its page uses."""

    def __init__(self, analysis: Analysis) -> None:
        self.analysis = analysis
        self.total = int(analysis.weights.sum())
        self.rows = int(analysis.in_scope.sum())
        self.jobs = int(analysis.weights_in("jobs").sum())
        self.placed = sum(analysis.totals.values())

    @cached_property
    def period(self) -> tuple[np.datetime64, np.datetime64] | None:
        """The first and last dates of what is counted."""
        dates = self.analysis.offers.dates[self.analysis.weights > 0]
        dates = dates[~np.isnat(dates)]
        return (dates.min(), dates.max()) if len(dates) else None

    @cached_property
    def clusters(self) -> pd.DataFrame:
        """By number, the largest first: `name`, `size` and `share`. A cluster with nothing in scope is left out."""
        table = pd.DataFrame({"name": self.analysis.names, "size": self.analysis.totals})
        table = table[table["size"] > 0].sort_values("size", ascending=False, kind="stable")
        return table.assign(share=table["size"] / max(self.placed, 1))

    def subclusters(self, cluster: int) -> pd.DataFrame:
        """The `name`, `size` and `share` of a cluster's parts, the largest first."""
        names = self.analysis.partition.tree.under(cluster)
        sizes = np.bincount(self.analysis.subclusters, self.analysis.weights, max(names) + 1)[list(names)]
        return _ranked(pd.Series(sizes.astype(int), list(names.values())), self.analysis.totals[cluster])

    def ranking(self, by: str, cluster: int | None = None) -> pd.DataFrame:
        """The `name`, `size` and `share` of each occupation, employer, place or label, perhaps within one cluster.

        An occupation counts only the offers that are likely to be of it.
        """
        weights = self.analysis.weights
        if cluster is not None:
            weights = weights * (self.analysis.clusters == cluster)
        sizes = group_by(self.analysis, by).sizes(weights * self._is_sure(by))
        if by == "employer":
            sizes = sizes[~sizes.index.astype("str").str.fullmatch(UNNAMED)]
        return _ranked(sizes, weights.sum())

    def jobs_in(self, by: str, name: str) -> int:
        """How many distinct jobs stand behind a group's size, whatever the unit."""
        jobs = self.analysis.weights_in("jobs") * self._is_sure(by)
        return int(jobs[group_by(self.analysis, by).rows(name)].sum())

    def _is_sure(self, by: str) -> np.ndarray | bool:
        return coded(self.analysis).chances[:, 0] >= LIKELY if by == "occupation" else True

    @cached_property
    def skills(self) -> pd.DataFrame:
        """Each skill's `name`, `kind`, `size` and `share`, the commonest first."""
        return skill_counts(self.analysis).rename(columns={"skill": "name", self.analysis.scope.unit: "size"})

    @property
    def hard_skills(self) -> pd.DataFrame:
        """`skills` without the personal qualities."""
        return self.skills[self.skills["kind"] != SOFT_SKILLS]

    @cached_property
    def currency(self) -> str:
        """The commonest one. Pay in any other is left out of every figure."""
        return next(iter(currencies(self.analysis).index), NO_CURRENCY)

    @cached_property
    def overall_pay(self) -> pd.Series:
        """As a row of `pay`, for the whole scope."""
        whole = pay_by_group(self.analysis, None)
        return _where_supported(whole, np.array([self._salaries.sum()])).iloc[0]

    @cached_property
    def pay(self) -> pd.DataFrame:
        """By cluster, the best paid first: `name`, `size`, `stating`, and the quartiles if enough jobs state pay."""
        table = pay_by_group(self.analysis).reset_index(names="name")
        table.index = pd.Index([number for number, size in self.analysis.totals.items() if size])
        salaries = np.bincount(self.analysis.clusters, self._salaries, max(self.analysis.names) + 1)
        return _where_supported(table, salaries[table.index]).sort_values("median", ascending=False, kind="stable")

    @cached_property
    def _salaries(self) -> np.ndarray:
        """1 for each distinct job that states its pay."""
        return self.analysis.weights_in("jobs") * ~np.isnan(yearly_pay(self.analysis))

    @property
    def agreement(self) -> Contingency | None:
        """The labels against the clusters; None with fewer than two labels."""
        return contingency(self.analysis)

    @cached_property
    def labels(self) -> pd.DataFrame:
        """Each label's `name` and `size`, the `cluster` paired with it, how much is `matched` there, and its `share`.

        A label that is paired with no cluster has "" and 0.
        """
        if self.agreement is None:
            return pd.DataFrame(columns=["name", "size", "cluster", "matched", "share"])
        counts, pairs = self.agreement.table, self.agreement.agreement.matched
        matched = np.zeros(len(counts), int)
        matched[:pairs] = counts.to_numpy().diagonal()[:pairs]
        clusters = [self.analysis.names[counts.columns[place]] if size else "" for place, size in enumerate(matched)]
        table = pd.DataFrame({"name": counts.index, "size": counts.sum(axis=1).to_numpy(int), "cluster": clusters})
        table = table.assign(matched=matched, share=matched / table["size"])
        return table.sort_values(["size", "name"], ascending=[False, True], ignore_index=True)


def _ranked(sizes: pd.Series, total: int) -> pd.DataFrame:
    table = pd.DataFrame({"name": sizes.index, "size": sizes.to_numpy(), "share": sizes.to_numpy() / max(total, 1)})
    return table[table["size"] > 0].sort_values("size", ascending=False, kind="stable", ignore_index=True)


def _where_supported(pay: pd.DataFrame, salaries: np.ndarray) -> pd.DataFrame:
    is_supported = (salaries >= FEWEST_SALARIES) & (pay["stating"] >= LEAST_STATING * pay["size"])
    return pay.assign(**{name: pay[name].where(is_supported).round() for name in QUARTILES})
