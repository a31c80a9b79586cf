"""An analysis: offers, their clusters, the user's work on them, and what follows directly from those."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

import numpy as np
import pandas as pd

from .cache import Cache, derived
from .categories import CLEANED_COLUMN, REVIEWED_COLUMN, Categories, with_decisions
from .clusters.agreement import UNPLACED, Agreement, agree
from .clusters.partition import Partition
from .clusters.subrule import Evidence
from .clusters.suggestion import Suggestion, count_labels
from .clusters.tree import Subcluster
from .counting import earliest_first, find_jobs
from .errors import OffermapError
from .jobs.catalogue import Framework
from .jobs.skill_list import Skill
from .model import Model
from .naming.oddities import Oddity, odd_clusters
from .offers import Offers, with_results
from .offers.pay import PayRule
from .placement import placement_table, repost_groups
from .scope import Scope, row_weights, rows_in_scope
from .settings import Settings
from .space.methods import Space, placeable
from .text.corpus import Corpus
from .text.stats import TextStats, text_stats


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
        """The fitted space and the clusters in it, as they are edited."""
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

    def check_rows(self, rows: Iterable[int]) -> None:
        """Refuse a position at which there is no offer."""
        size = len(self.offers)
        if outside := [row for row in rows if not 0 <= row < size]:
            raise OffermapError(f"There is no row {outside[0]}. The rows go from 0 to {size - 1:,}.")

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

    def same_jobs(self, rows: Sequence[int] | np.ndarray) -> np.ndarray:
        """Whether each row is of the same job as one of these."""
        return np.isin(self.jobs, self.jobs[np.asarray(rows, np.int64)])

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
        scope = replace(self.scope, unit=unit)  # which refuses an unknown unit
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
        return self._sums_by_cluster(self.weights)

    @property
    def wanted_clusters(self) -> int:
        """The number that the fit aimed at, whatever it filled and whatever was edited since."""
        suggested = self.suggestion.clusters if self.suggestion else 1
        return self.settings.clustering.clusters or label_count(self.offers, self.corpus) or suggested

    @cached_property
    def sizes(self) -> dict[int, int]:
        """How many rows of the file each cluster holds, whatever the scope."""
        return self._sums_by_cluster(None)

    def _sums_by_cluster(self, weights: np.ndarray | None) -> dict[int, int]:
        sums = np.bincount(self.clusters, weights, minlength=max(self.names) + 1)
        return {number: int(sums[number]) for number in self.names}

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
        """Why `agreement` is None, in a sentence; None if it is not."""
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
        results["repost_group"] = repost_groups(corpus)
        results["other_language"] = corpus.languages.remove_categories(corpus.vocabulary.language)
        if self.decisions:
            results[REVIEWED_COLUMN] = pd.Series(self.decisions, dtype="str")
        if self.labels_are_cleaned:
            results[CLEANED_COLUMN] = self.labels
        return results

    def table(self) -> pd.DataFrame:
        """Every input row and column, then ours."""
        return with_results(self.offers.table, self.results())


def label_count(offers: Offers, corpus: Corpus) -> int | None:
    """The default number of clusters, and the only thing that clustering takes from the labels."""
    return count_labels(offers.labels.codes[corpus.included])
