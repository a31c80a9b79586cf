"""The library's front door: an analysis with a method for each thing that users do.

It joins the core, the charts and the report, so the core never imports it. Each method imports what it needs, since
the charts and the classifier take longer to load than a small file takes to analyse.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import fields
from html import escape
from pathlib import Path
from typing import TYPE_CHECKING, Any, Self, TypeAlias

import pandas as pd

from .core import analysis as core
from .core import editing, fitting
from .core.describe.grouping import group_by
from .core.describe.scoping import set_scope
from .core.labels import cleaning, decisions
from .core.offers import Offers, as_offers
from .core.phrasing import counted
from .core.progress import Progress, silent
from .core.scope import Day
from .core.settings import Filter, Settings

if TYPE_CHECKING:
    import altair as alt

    from .core.arrivals import Arrivals
    from .core.labels.proposals import Proposal
    from .dashboard.report.statements import Statement

Source: TypeAlias = Offers | pd.DataFrame | str | Path | Sequence[str | Path]
Where = Mapping[str, Any]
CLUSTERS_IN_REPR = 10


class Analysis(core.Analysis):
    """Offers and their clusters, from `offermap.analyse`. It never changes: an edit returns a new one."""

    def summary(self, by: str = "cluster") -> pd.DataFrame:
        """Each group's size, in the unit that the column is named after, and its share."""
        grouping = group_by(self, by)
        sizes = grouping.sizes(self.weights)
        table = pd.DataFrame({"name": sizes.index, self.scope.unit: sizes.to_numpy()})
        table["share"] = sizes.to_numpy() / max(sizes.sum(), 1)
        return table.set_axis(pd.Index(grouping.numbers, name=by)) if grouping.numbers else table

    def terms(self, cluster: int | None = None, top: int = 10) -> pd.DataFrame:
        """The terms that set a cluster apart, the most telling first; with no cluster, those of each."""
        from .core.describe.description import characteristic_terms

        terms = characteristic_terms(self, top)
        if cluster is None:
            return pd.concat(terms, names=["cluster", None]).reset_index("cluster").reset_index(drop=True)
        self.name_of(cluster)
        return terms[cluster].copy()

    def skills(self, by: str | None = None) -> pd.DataFrame:
        """One row for each offer and skill; or, by "cluster", "label" or any column, for each group and skill."""
        from .core.describe.skills import skill_mentions, skills_by_group

        return skill_mentions(self) if by is None else skills_by_group(self, by)

    def top_skills(self) -> pd.DataFrame:
        """Each skill's count and share, the commonest first."""
        from .core.describe.skills import skill_counts

        return skill_counts(self)

    def with_skills(self, *lists: str | Path) -> Self:
        """Also look for the skills of your own tables, or of ESCO's download."""
        from .core.describe.own_skills import add_skill_lists

        return self._of(add_skill_lists(self, lists))

    def search(self, query: str, top: int = 20) -> pd.DataFrame:
        """The offers that best match some words or a whole text, the best first."""
        from .core.words.index import build_index
        from .core.words.search import search

        found = search(build_index(self), query, top)
        return found.set_axis(self.offers.index[found.index])

    def trends(self, every: str = "month", of: str = "cluster") -> pd.DataFrame:
        """Each cluster's count and share in every "week", "month" or "quarter", and whether it rises or falls.

        `of` may also be "skill", "label", "occupation" or any column.
        """
        from .core.describe.trends import trends

        return trends(self, every, of)

    def changes(self, of: str = "cluster") -> pd.DataFrame:
        """Whether each cluster or skill rises or falls by more than chance, with the counts of jobs behind that."""
        from .core.describe.trends import changes

        return changes(self, of).copy()

    def side_by_side(self, by: str, first: str, second: str | None = None, of: str = "cluster") -> pd.DataFrame:
        """Two employers, places, months or values of a column, compared on their clusters or skills.

        With no `second`, the first is compared with all the others.
        """
        from .core.describe.contrasts import side_by_side

        return side_by_side(self, by, first, second, of).copy()

    def scoped(self, unit: str | None = None, period: Sequence[Day] = (None, None), where: Where | None = None) -> Self:
        """The same clusters, with every figure about a part of the offers. With no argument, about all of them.

        Args:
            unit: "jobs", "rows" or "positions". By default, the unit stays.
            period: The first and last days, such as `("2026-01", "2026-03-15")`. None leaves an end open.
            where: The value or values to keep, by column, such as `{"Agency": ["Parks", "Water"]}`.
        """
        filters = [Filter(column, values) for column, values in (where or {}).items()]
        return self._of(set_scope(self, unit, filters, period))

    def occupations(self, framework: str | Path | None = None) -> pd.DataFrame:
        """Every row, with its `family`, `occupation`, `code` and `code_confidence`: in ISCO-08, or in a framework."""
        from .core.describe.occupations import occupation_table, use_framework

        return occupation_table(use_framework(self, framework) if framework else self)

    def pay(self, by: str = "cluster", currency: str | None = None) -> pd.DataFrame:
        """Each group's median and quartiles for a full-time year, in that currency or else in the commonest."""
        from .core.describe.pay import pay_by_group

        return pay_by_group(self, by, currency)

    def rename(self, cluster: int, name: str) -> Self:
        """Give a cluster a name of your own."""
        return self._of(editing.rename(self, cluster, name))

    def merge(self, clusters: Iterable[int]) -> Self:
        """Make one cluster of several. It keeps the lowest of their numbers."""
        return self._of(editing.merge(self, clusters))

    def split(self, cluster: int, parts: int = 2) -> Self:
        """Cut a cluster into parts."""
        return self._of(editing.split(self, cluster, parts))

    def subdivide(self, cluster: int, parts: int = 2) -> Self:
        """Give a cluster that many sub-clusters. It keeps its name, above them."""
        return self._of(editing.subdivide(self, cluster, parts))

    def edit_tree(self, clusters: Iterable[editing.Line] = (), subclusters: Iterable[editing.Line] = ()) -> Self:
        """Rename, merge and move at once. Each line is a number, its name, and the cluster to go into or None."""
        return self._of(editing.edit_tree(self, clusters, subclusters))

    def move_offers(self, rows: Sequence[int], cluster: int | str) -> Self:
        """Move the offers at these positions to a cluster, by its number or its name. A new name makes a new one."""
        return self._of(editing.move_offers(self, rows, cluster))

    def undo(self) -> Self:
        """Take back the last edit of the clusters."""
        return self._of(editing.undo(self))

    def rename_labels(self, names: Mapping[str, str | None]) -> Self:
        """Rename labels. Those that end up with one name are merged, and None retires one."""
        return self._of(cleaning.rename_labels(self, names))

    def adopt_clusters(self, level: str = "cluster", numbers: Sequence[int] | None = None) -> Self:
        """Label offers with the name of their "cluster" or "subcluster": of those with these `numbers`, or of all."""
        return self._of(cleaning.adopt_clusters(self, level, numbers))

    def label_mapping(self) -> pd.DataFrame:
        """Where each of the file's labels went."""
        return cleaning.label_mapping(self)

    def proposals(self) -> tuple[Proposal, ...]:
        """Labels to merge, split or create, the most useful first. `proposal.apply(analysis)` makes the change."""
        from .core.labels.proposals import proposals

        return proposals(self)

    def doubts(self) -> pd.DataFrame:
        """The undecided jobs whose text points to another label, the most doubted first, by row from 0."""
        from .core.labels.doubts import doubtful_jobs

        return doubtful_jobs(self).copy()

    def decide_jobs(self, rows: Sequence[int], labels: str | Sequence[str]) -> Self:
        """Settle the labels of these rows and of their reposts: one label for all, or one for each."""
        return self._of(decisions.decide_jobs(self, rows, labels))

    def assign(self, offers: Source) -> pd.DataFrame:
        """New offers, with the cluster that each belongs to. The clusters stay as they are."""
        from .core.assignment import model_of

        return model_of(self).assign(offers if isinstance(offers, pd.DataFrame) else as_offers(offers))

    def add(self, offers: Source) -> Self:
        """Add a later file's offers, less those already there. They are placed in the clusters, which stay."""
        from .core.adding import add_offers

        return self._of(add_offers(self, as_offers(offers)))

    def what_changed(self) -> Arrivals:
        """A summary of the last offers added: the new jobs by cluster, and any groups that fit no cluster."""
        from .core.arrivals import arrivals

        return arrivals(self)

    def map_chart(self, by: str = "cluster") -> alt.TopLevelMixin:
        """The map of the offers as an Altair chart, coloured by "cluster", "subcluster", "label" or any column."""
        from .dashboard.charts.figures import offers_map

        return offers_map(self, by)

    def findings(self, language: str | None = None) -> list[Statement]:
        """Up to eight true things about the offers, in "en" or "fr"; by default, in the offers' language.

        Each prints as its sentences, and has a `topic`, a `headline`, a `detail` and its `facts` as data.
        """
        from .dashboard.report.statements import statements

        return statements(self, language)

    def report(self, path: str | Path, language: str | None = None) -> None:
        """Write the .html report, the .pptx deck or the .xlsx workbook, in "en" or "fr" as for `findings`."""
        from .dashboard.report.files import write_report

        write_report(self, path, language)

    def save(self, path: str | Path) -> None:
        """Keep the offers, the clusters and your edits in one file, which `offermap.open_analysis` opens."""
        from .core.project.storage import save_analysis

        save_analysis(self, path)

    def __repr__(self) -> str:
        clusters = self.summary()
        lines = [f"{number:4}  {row.share:4.0%}  {row['name']}" for number, row in clusters.iterrows()]
        if len(lines) > CLUSTERS_IN_REPR:
            lines[CLUSTERS_IN_REPR:] = [f"      and {len(lines) - CLUSTERS_IN_REPR} more"]
        return "\n".join([self._headline(), *lines])

    def _repr_html_(self) -> str:
        table = self.summary().to_html(formatters={"share": "{:.0%}".format}, border=0)
        # The classes stop a notebook from reading "$50k to $70k" as a formula.
        return f'<div class="tex2jax_ignore mathjax_ignore"><p>{escape(self._headline())}</p>{table}</div>'

    def _headline(self) -> str:
        score = f", kappa {self.agreement.scores.kappa:.2f} with the labels" if self.agreement else ""
        offers, clusters = counted(len(self.offers), "offer"), counted(len(self.names), "cluster")
        return f"Analysis of {self.offers.name}: {offers} in {clusters}{score}"

    @classmethod
    def _of(cls, analysis: core.Analysis) -> Self:
        return cls(**{field.name: getattr(analysis, field.name) for field in fields(analysis)})


def analyse(
    offers: Source,
    settings: Settings | None = None,
    *,
    previous: core.Analysis | None = None,
    progress: Progress = silent,
    **changes: Any,
) -> Analysis:
    """Sort job offers into named clusters.

    Args:
        offers: A file, several files, a DataFrame (results keep its index), or what `read_offers` returns.
        settings: Every setting at once. By default, offermap chooses.
        previous: An earlier analysis of the same offers. Its unchanged stages are reused, and its edits are kept
            wherever the new clusters match the old.
        progress: Called with the step that is starting and the share already done.
        **changes: Settings by name, such as `clusters=8` or `method="ca"`. `Settings().flat()` lists them.

    Raises:
        OffermapError: The offers cannot be read, or a setting cannot be met. Its message says what to do.
    """
    return Analysis._of(fitting.analyse(as_offers(offers), settings, previous=previous, progress=progress, **changes))


def open_analysis(path: str | Path) -> Analysis:
    """Open a `.offermap` file, saved by this or any earlier version."""
    from .core.project import storage

    return Analysis._of(storage.open_analysis(path))
