"""Settings in, analysis out: the one path that the dashboard, the command line and notebooks all take."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from .clusters.agreement import UNPLACED, Agreement, agree
from .clusters.clusterers import distinct_points, fit_rule
from .clusters.partition import Partition
from .clusters.suggestion import Suggestion, suggest_clusters
from .describe.naming import name_clusters
from .errors import OffermapError
from .offers import Offers, with_results
from .placement import placement_table
from .progress import Progress, silent
from .settings import MAX_CLUSTERS, Settings
from .space.methods import Space, fit_space, project, wanted_dimensions
from .text.corpus import Corpus, build_corpus


@dataclass(frozen=True, eq=False)
class Analysis:
    """Arrays have one entry for each row of the file."""

    offers: Offers
    settings: Settings
    corpus: Corpus
    space: Space
    points: np.ndarray  # (offers, dimensions); meaningless where an offer is not placed
    partition: Partition
    suggestion: Suggestion | None = None  # set when it chose the number of clusters
    fit_notices: tuple[str, ...] = ()
    tuned_on_labels: bool = False  # the settings were adopted for their score, which flatters it
    decisions: dict[int, str] = field(default_factory=dict)  # the label that a reviewer settled on, by row

    @cached_property
    def placed(self) -> np.ndarray:
        return self.corpus.counts.sizes > 0

    @cached_property
    def clusters(self) -> np.ndarray:
        """Each offer's cluster, numbered from 1, or UNPLACED."""
        return np.where(self.placed, self.partition.place(self.points), UNPLACED)

    @property
    def names(self) -> dict[int, str]:
        return self.partition.names

    @property
    def wanted_clusters(self) -> int:
        """The number that the fit aimed at, whatever it filled and whatever was edited since."""
        suggested = self.suggestion.clusters if self.suggestion else 1
        return self.settings.clustering.clusters or _label_count(self.offers, self.corpus) or suggested

    @cached_property
    def sizes(self) -> dict[int, int]:
        counts = np.bincount(self.clusters, minlength=max(self.names) + 1)
        return {number: int(counts[number]) for number in self.names}

    @cached_property
    def agreement(self) -> Agreement | None:
        return agree(self.offers.labels, self.clusters)

    @property
    def why_no_scores(self) -> str | None:
        if self.agreement is not None:
            return None
        if self.offers.columns.label is None:
            return "There are no agreement scores, because the file has no label column."
        return "There are no agreement scores, because the placed offers carry fewer than two different labels."

    @property
    def notices(self) -> tuple[str, ...]:
        unplaced = np.sum(self.corpus.included & ~self.placed)
        missing = [f"{unplaced:,} of the offers could not be placed; the export gives each one's reason."]
        return (*self.offers.notices, *self.corpus.notices, *self.fit_notices, *(missing if unplaced else []))

    def results(self) -> pd.DataFrame:
        """Our columns alone, one row for each offer."""
        corpus = self.corpus
        results = placement_table(self.clusters, self.partition, corpus.counts, corpus.included)
        sizes = np.bincount(corpus.originals, minlength=len(results))[corpus.originals]
        groups = np.zeros(len(results), int)
        reposted = corpus.order[sizes[corpus.order] > 1]
        groups[reposted] = pd.factorize(corpus.originals[reposted])[0] + 1
        results["repost_group"] = pd.arrays.IntegerArray(groups, groups == 0)
        results["other_language"] = pd.Categorical(corpus.foreign).set_categories(sorted(set(corpus.foreign) - {""}))
        if self.decisions:
            results["reviewed_label"] = pd.Series(self.decisions, dtype="str")
        return results

    def table(self) -> pd.DataFrame:
        """Every input row and column, then ours."""
        return with_results(self.offers.table, self.results())


def analyse(
    offers: Offers,
    settings: Settings | None = None,
    *,
    previous: Analysis | None = None,
    progress: Progress = silent,
    **changes: Any,
) -> Analysis:
    """Cluster the offers. Settings come whole or by name: `analyse(offers, method="ca", clusters=8)`.

    The stages of a `previous` analysis are reused as far as their inputs are unchanged.
    """
    settings = (settings or Settings()).change(**changes)
    same_rows = previous is not None and previous.offers.table is offers.table
    same_labels = previous is not None and same_rows and previous.offers.columns.label == offers.columns.label
    decisions = previous.decisions if previous and same_labels else {}
    if previous and not (
        same_rows and _text_inputs(previous.offers, previous.settings) == _text_inputs(offers, settings)
    ):
        previous = None

    corpus = previous.corpus if previous else build_corpus(offers, settings.text, progress)
    counts = corpus.counts[corpus.fitted]

    progress("Finding the dimensions", 0.55)
    wanted, suggestion = settings.clustering.clusters or _label_count(offers, corpus), None
    if wanted is None:
        suggestion = (previous and previous.suggestion) or suggest_clusters(counts)
        wanted = suggestion.clusters
    dimensions = wanted_dimensions(settings.space, wanted)
    space = _reusable_space(previous, settings, dimensions) or fit_space(counts, settings.space, dimensions)
    points = previous.points if previous and space is previous.space else project(space, corpus.counts)

    progress("Forming the clusters", 0.8)
    analysis = _clustered(offers, settings, corpus, space, points, wanted)
    if previous and _same_clusters(previous, analysis):
        analysis = replace(analysis, partition=previous.partition)
    return replace(analysis, suggestion=suggestion, decisions=decisions)


def _clustered(
    offers: Offers, settings: Settings, corpus: Corpus, space: Space, points: np.ndarray, wanted: int
) -> Analysis:
    fitted, dissimilarity = points[corpus.fitted], settings.clustering.dissimilarity
    most = distinct_points(fitted, dissimilarity)
    if wanted > most and settings.clustering.clusters:
        raise OffermapError(
            f"These offers are too few or too alike for {wanted} clusters. The largest usable number is {most}."
        )
    rule = fit_rule(fitted, min(wanted, most), settings.clusterer, dissimilarity)
    clusters = np.where(corpus.counts.sizes > 0, rule.place(points), UNPLACED)
    partition = Partition(rule, name_clusters(offers, corpus, clusters, settings.text.excluded_words))

    notices = []
    if len(partition.names) < wanted:
        notices.append(f"These offers are too few or too alike for {wanted} clusters, and fill {len(partition.names)}.")
    if space.dimensions < wanted_dimensions(settings.space, wanted):
        notices.append(f"The number of dimensions is {space.dimensions}, which is all that these offers have.")
    return Analysis(offers, settings, corpus, space, points, partition, fit_notices=tuple(notices))


def _text_inputs(offers: Offers, settings: Settings) -> tuple[object, ...]:
    return settings.text, [getattr(offers.columns, part) for part in ("title", *settings.text.parts)]


def _label_count(offers: Offers, corpus: Corpus) -> int | None:
    """The default number of clusters, and the only thing that clustering takes from the labels."""
    codes = offers.labels.codes[corpus.included]
    count = len(np.unique(codes[codes >= 0]))
    return count if 2 <= count <= MAX_CLUSTERS else None


def _reusable_space(previous: Analysis | None, settings: Settings, dimensions: int) -> Space | None:
    if previous is None or replace(previous.settings.space, dimensions=None) != replace(
        settings.space, dimensions=None
    ):
        return None
    if previous.space.dimensions == dimensions:
        return previous.space
    # The paper's axes are nested, so fewer dimensions need no new SVD.
    nested = settings.space.method != "recommended" and previous.space.dimensions > dimensions
    return previous.space.head(dimensions) if nested else None


def _same_clusters(previous: Analysis, analysis: Analysis) -> bool:
    """If so, the recruiter's edits still apply."""
    before, after = previous.partition.rule, analysis.partition.rule
    return previous.space is analysis.space and all(map(np.array_equal, vars(before).values(), vars(after).values()))
