"""Settings in, analysis out: the one path that the dashboard, the command line and notebooks all take."""

from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from .cache import Cache, derived
from .categories import CLEANED_COLUMN, REVIEWED_COLUMN, Categories, read_cleaning, with_decisions
from .clusters.agreement import UNPLACED, Agreement, agree
from .clusters.carrying import Carrier
from .clusters.clusterers import distinct_points
from .clusters.partition import Partition
from .clusters.subrule import Evidence
from .clusters.suggestion import MOST_CLUSTERS, SAMPLE, Suggestion, count_labels, suggest_clusters
from .clusters.tree import Subcluster
from .counting import earliest_first, find_jobs
from .errors import OffermapError
from .jobs.catalogue import Framework
from .jobs.skill_list import Skill
from .model import Model, fit_partition, place
from .naming.names import name_groups
from .naming.oddities import Oddity, odd_clusters
from .naming.sample import Reader
from .naming.subclusters import find_subclusters
from .offers import Offers, with_results
from .offers.identity import match_rows
from .offers.pay import PayRule
from .placement import placement_table
from .progress import Progress, silent
from .scope import Scope, row_weights, rows_in_scope
from .settings import Settings, SpaceSettings
from .space.methods import Space, fit_space, placeable, project, wanted_dimensions
from .text.corpus import Corpus, build_corpus
from .text.stats import TextStats, text_stats
from .text.tokenised import TokenisedText


@dataclass(frozen=True)
class Addition:
    """The last file whose offers were added. They are in the rows from `first_row` on."""

    name: str
    first_row: int
    recognised: int  # how many of its offers were already there


@dataclass(frozen=True, eq=False, repr=False)
class Analysis:
    """Offers, their clusters and the user's edits. It never changes: an edit returns a new one.

    Arrays have one entry for each row of the file.
    """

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
    categories: Categories = field(default_factory=Categories)
    scope: Scope = field(default_factory=Scope)
    own_skills: tuple[Skill, ...] = ()  # what the user added to the catalogue
    framework: Framework | None = None  # in which occupations are coded, if not the built-in catalogue
    overruled: dict[int, str] = field(default_factory=dict)  # the id of the occupation that the user chose, by row
    pay_rule: PayRule = field(default_factory=PayRule)
    addition: Addition | None = None  # set until the clusters are fitted again
    cache: Cache = field(default_factory=Cache, compare=False)

    @cached_property
    def identity(self) -> object:
        """Stands for this very analysis in the cache, which would keep its memory alive by holding it."""
        return object()

    @property
    def model(self) -> Model:
        return Model(self.space, self.partition)

    @property
    @derived("corpus", "space")
    def placed(self) -> np.ndarray:
        """Whether each offer has a cluster."""
        return placeable(self.space, self.corpus.counts)

    @property
    def evidence(self) -> Evidence:
        """What the partition places the offers by."""
        return Evidence(self.points, self.corpus.counts.title)

    @property
    @derived("points", "partition.rule", "partition.subrule")
    def fitted_subclusters(self) -> np.ndarray:
        """Each offer's sub-cluster before any edit, or UNPLACED."""
        return np.where(self.placed, self.partition.place_as_fitted(self.evidence), UNPLACED)

    @property
    @derived("points", "partition")
    def subclusters(self) -> np.ndarray:
        """Each offer's sub-cluster, numbered from 1 across the whole file, or UNPLACED."""
        *_, subclusters = self.partition.replay(self.fitted_subclusters, self.evidence)
        return subclusters

    @property
    @derived("points", "partition")
    def clusters(self) -> np.ndarray:
        """Each offer's cluster, numbered from 1, or UNPLACED."""
        return self.partition.tree.clusters_of(self.subclusters)

    @property
    def names(self) -> dict[int, str]:
        """Each cluster's name, by number."""
        return self.partition.names

    def name_of(self, cluster: int) -> str:
        """A cluster's name, or an error that lists the clusters."""
        if cluster not in self.names:
            raise OffermapError(f"There is no cluster {cluster}. The clusters are {', '.join(map(str, self.names))}.")
        return self.names[cluster]

    def subcluster(self, number: int) -> Subcluster:
        """A sub-cluster's name and cluster, or an error."""
        if number not in self.partition.tree.subclusters:
            raise OffermapError(f"There is no sub-cluster {number}.")
        return self.partition.tree.subclusters[number]

    @property
    @derived("offers", "categories")
    def unreviewed_labels(self) -> pd.Categorical:
        """Each offer's label in the categories as they are edited, before any decision on that offer."""
        return self.categories.apply(self.offers.labels)

    @property
    @derived("unreviewed_labels", "decisions")
    def labels(self) -> pd.Categorical:
        """Each offer's cleaned label, missing where it has none. The file's own are `offers.labels`."""
        return with_decisions(self.unreviewed_labels, self.decisions)

    @property
    def labels_are_cleaned(self) -> bool:
        """Whether the user has edited the categories, or decided on any offer's label."""
        return bool(self.categories or self.decisions)

    @property
    @derived("offers", "corpus")
    def jobs(self) -> np.ndarray:
        """Each row's job, numbered from 0. The rows of one id share a job, and so do one employer's reposts."""
        return find_jobs(self.offers, self.corpus, self.settings.text)

    @property
    def job_count(self) -> int:
        """How many distinct jobs were clustered, whatever the scope."""
        return int(np.count_nonzero(np.bincount(self.jobs[self.corpus.included])))

    @property
    @derived("offers", "corpus", "scope.filters", "scope.period")
    def in_scope(self) -> np.ndarray:
        """Whether each row is among those that the figures are about."""
        return rows_in_scope(self.offers, self.corpus.included, self.scope)

    @property
    def weights(self) -> np.ndarray:
        """What each row counts for, in the scope's unit. Every size and share is a sum of these."""
        return self.weights_in(self.scope.unit)

    @derived("offers", "corpus", "scope.filters", "scope.period")
    def weights_in(self, unit: str) -> np.ndarray:
        """As `weights`, in a given unit. A test of significance counts jobs, since reposts are no further evidence."""
        scope = replace(self.scope, unit=unit)
        if unit == "rows":
            return self.in_scope.astype(np.int64)
        return self.in_scope * row_weights(self.offers, self.corpus.included, scope, self.jobs, self.earliest_first)

    @property
    @derived("offers", "corpus")
    def earliest_first(self) -> np.ndarray:
        """All rows, job by job, each job's by date."""
        return earliest_first(self.offers, self.jobs)

    @cached_property
    def totals(self) -> dict[int, int]:
        """How much of the scope each cluster holds, in the scope's unit."""
        sums = np.bincount(self.clusters, self.weights, minlength=max(self.names) + 1)
        return {number: int(sums[number]) for number in self.names}

    @property
    def wanted_clusters(self) -> int:
        """The number that the fit aimed at, whatever it filled and whatever was edited since."""
        suggested = self.suggestion.clusters if self.suggestion else 1
        return self.settings.clustering.clusters or _label_count(self.offers, self.corpus) or suggested

    @cached_property
    def sizes(self) -> dict[int, int]:
        """How many rows of the file each cluster holds, whatever the scope."""
        counts = np.bincount(self.clusters, minlength=max(self.names) + 1)
        return {number: int(counts[number]) for number in self.names}

    @property
    @derived("labels", "clusters", "in_scope")
    def agreement(self) -> Agreement | None:
        """How far the clusters agree with the labels, over the rows in scope; None with fewer than two labels."""
        return agree(self.labels[self.in_scope], self.clusters[self.in_scope])

    @property
    @derived("corpus")
    def text_stats(self) -> TextStats:
        """What the text stage kept and dropped."""
        return text_stats(self.corpus, self.settings.text)

    @property
    def why_no_scores(self) -> str | None:
        if self.agreement is not None:
            return None
        if self.offers.columns.label is None and not self.labels_are_cleaned:
            return "There are no agreement scores, because the file has no label column."
        return "There are no agreement scores, because the placed offers carry fewer than two different labels."

    @property
    @derived("offers", "corpus", "clusters")
    def oddities(self) -> dict[int, Oddity]:
        """The clusters that are really one employer or one advert."""
        return odd_clusters(self.offers, self.corpus, self.clusters)

    @property
    def notices(self) -> tuple[str, ...]:
        """What the user should know of how the file was read and clustered."""
        unplaced = np.sum(self.corpus.included & ~self.placed)
        missing = [f"{unplaced:,} of the offers could not be placed; the export gives each one's reason."]
        return (
            *self.offers.notices,
            *self.corpus.notices,
            *self.fit_notices,
            *(missing if unplaced else []),
            *map(str, self.oddities.values()),
        )

    def results(self) -> pd.DataFrame:
        """Our columns alone, one row for each offer."""
        corpus = self.corpus
        results = placement_table(self.subclusters, self.partition, corpus.counts, corpus.included)
        results["repost_group"] = _repost_groups(corpus)
        results["other_language"] = pd.Categorical(corpus.foreign).set_categories(sorted(set(corpus.foreign) - {""}))
        if self.decisions:
            results[REVIEWED_COLUMN] = pd.Series(self.decisions, dtype="str")
        if self.labels_are_cleaned:
            results[CLEANED_COLUMN] = self.labels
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

    The stages of a `previous` analysis are reused as far as their inputs are unchanged, and the user's work on it is
    carried over to the offers that the two share.
    """
    settings = (settings or Settings()).change(**changes)
    cache = previous.cache.copy() if previous and previous.offers.table is offers.table else Cache()

    text = previous.corpus.text if previous and previous.corpus.text.is_of(offers) else TokenisedText(offers)
    corpus = cache.get("corpus", (text, settings.text), lambda: build_corpus(offers, settings.text, progress, text))

    progress("Finding the dimensions", 0.55)
    wanted, suggestion = settings.clustering.clusters or _label_count(offers, corpus), None
    if wanted is None:
        suggestion = cache.get("suggestion", (corpus,), lambda: _suggestion(corpus, cache))
        wanted = suggestion.clusters
    space = _space(corpus, settings.space, wanted, cache)
    points = cache.get("points", (space,), lambda: project(space, corpus.counts))

    progress("Forming the clusters", 0.8)
    _check_fillable(points[corpus.fitted], settings)
    partition_inputs = (points, wanted, settings.clusterer, settings.clustering.dissimilarity)
    partition = cache.get(
        "partition", partition_inputs, lambda: _partition(offers, settings, corpus, space, points, wanted)
    )

    notices = _fit_notices(partition, wanted, space, settings.space.dimensions)
    analysis = Analysis(offers, settings, corpus, space, points, partition, suggestion, notices, cache=cache)
    categories, decisions = read_cleaning(offers)
    analysis = replace(analysis, categories=categories, decisions=decisions)
    if previous is None:
        return analysis
    rows = match_rows(previous.offers, offers)
    return _with_work_of(previous, analysis, rows) if (rows >= 0).any() else analysis


def remember_corpus(analysis: Analysis) -> Analysis:
    """Let a refit of an analysis that was read from disk reuse its corpus, whose text is tokenised only at need."""
    corpus = analysis.corpus
    if corpus.text is None or not corpus.text.is_of(analysis.offers):
        corpus = replace(corpus, text=TokenisedText(analysis.offers))
    if not (corpus.vocabulary.inherited or analysis.addition):
        analysis.cache.get("corpus", (corpus.text, analysis.settings.text), lambda: corpus)
    return replace(analysis, corpus=corpus)


def _space(corpus: Corpus, settings: SpaceSettings, clusters: int, cache: Cache) -> Space:
    dimensions = wanted_dimensions(settings, clusters)
    inputs = (corpus, replace(settings, dimensions=dimensions))
    return cache.get("space", inputs, lambda: fit_space(corpus.counts[corpus.fitted], settings, dimensions))


def _suggestion(corpus: Corpus, cache: Cache) -> Suggestion:
    """It is made in the default space whatever the method, so that changing the method keeps the number."""
    space = _space(corpus, SpaceSettings(), MOST_CLUSTERS, cache)
    return suggest_clusters(space.project(corpus.counts[corpus.fitted[:SAMPLE]]))


def _partition(
    offers: Offers, settings: Settings, corpus: Corpus, space: Space, points: np.ndarray, wanted: int
) -> Partition:
    partition = fit_partition(points[corpus.fitted], settings, wanted)
    clusters = place(partition, points, placeable(space, corpus.counts))
    samples = Reader(offers, corpus, settings.text.excluded_words).samples(clusters)
    return Partition(
        partition.rule, name_groups(samples), *find_subclusters(samples, Evidence(points, corpus.counts.title))
    )


def _check_fillable(points: np.ndarray, settings: Settings) -> None:
    """A default shrinks to fit, but a number of clusters that was asked for must be met."""
    asked = settings.clustering.clusters
    if asked and asked > (most := distinct_points(points, settings.clustering.dissimilarity)):
        raise OffermapError(
            f"These offers are too few or too alike for {asked} clusters. The largest usable number is {most}."
        )


def _fit_notices(partition: Partition, wanted: int, space: Space, asked_dimensions: int | None) -> tuple[str, ...]:
    notices = []
    if len(partition.names) < wanted:
        notices.append(f"These offers are too few or too alike for {wanted} clusters, and fill {len(partition.names)}.")
    if asked_dimensions and space.dimensions < asked_dimensions:
        notices.append(f"The number of dimensions is {space.dimensions}, which is all that these offers have.")
    return tuple(notices)


def _with_work_of(previous: Analysis, analysis: Analysis, rows: np.ndarray) -> Analysis:
    """Carry over what the user did to an earlier analysis, as far as it still applies.

    `rows` gives each of its offers' row in the new analysis, or -1.
    """
    for stage in ("corpus", "space", "points"):
        if getattr(previous, stage) is not getattr(analysis, stage):
            analysis.cache.forget(getattr(previous, stage))
    partition, notices = _with_edits_of(previous, analysis, rows)
    if previous.labels_are_cleaned and previous.offers.columns.label != analysis.offers.columns.label:
        notices.append("Your edits of the labels were made on another label column, so they no longer apply.")
    carried = replace(
        analysis,
        partition=partition,
        fit_notices=(*analysis.fit_notices, *notices),
        scope=previous.scope.suited_to(analysis.offers),
        own_skills=previous.own_skills,
        **_label_work(previous, analysis, rows),
        pay_rule=previous.pay_rule,
        framework=previous.framework,
        overruled={int(rows[row]): chosen for row, chosen in previous.overruled.items() if rows[row] >= 0},
    )
    is_empty = not carried.scope.is_whole and not carried.weights.any()
    return replace(carried, scope=Scope(carried.scope.unit)) if is_empty else carried


def _label_work(previous: Analysis, analysis: Analysis, rows: np.ndarray) -> dict[str, Any]:
    """The edits of the labels, unless they were made on another column. Added offers keep the decisions they bring."""
    if previous.offers.columns.label != analysis.offers.columns.label:
        return {}
    is_added = ~np.isin(np.arange(len(analysis.offers)), rows)
    brought = {row: label for row, label in analysis.decisions.items() if is_added[row]}
    kept = {int(rows[row]): label for row, label in previous.decisions.items() if rows[row] >= 0}
    return {"categories": previous.categories.carried(rows, len(analysis.offers)), "decisions": brought | kept}


def _with_edits_of(previous: Analysis, analysis: Analysis, rows: np.ndarray) -> tuple[Partition, list[str]]:
    """The new partition with the old edits that still apply, and a notice of any others."""
    old, new = previous.partition, analysis.partition
    if not old.edits:
        return new, []
    if previous.offers.table is analysis.offers.table and np.array_equal(old.rule.weights, new.rule.weights):
        return old, []

    def in_new_rows(subclusters: np.ndarray) -> np.ndarray:
        moved = np.full(len(analysis.offers), UNPLACED)
        moved[rows[rows >= 0]] = subclusters[rows >= 0]
        return moved

    carrier = Carrier(new, analysis.fitted_subclusters, analysis.evidence, analysis.corpus.order)
    carrier.carry(old.with_rows(rows), map(in_new_rows, old.replay(previous.fitted_subclusters, previous.evidence)))
    notice = f"These edits could not be kept, because no new cluster matches theirs: {'; '.join(carrier.lost)}."
    return carrier.partition, [notice] if carrier.lost else []


def _label_count(offers: Offers, corpus: Corpus) -> int | None:
    """The default number of clusters, and the only thing that clustering takes from the labels."""
    return count_labels(offers.labels.codes[corpus.included])


def _repost_groups(corpus: Corpus) -> pd.arrays.IntegerArray:
    """The same number, from 1, for the offers of a group of reposts; missing for an offer that has none."""
    group_sizes = np.bincount(corpus.originals, minlength=len(corpus.originals))[corpus.originals]
    reposted = corpus.order[group_sizes[corpus.order] > 1]
    groups = np.zeros(len(corpus.originals), int)
    groups[reposted] = pd.factorize(corpus.originals[reposted])[0] + 1
    return pd.arrays.IntegerArray(groups, groups == 0)
