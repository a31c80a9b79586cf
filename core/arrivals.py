"""What the last added file changed: how many jobs came, where they went, and which fit no cluster."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.cluster.hierarchy import fcluster, linkage
from scipy.spatial.distance import squareform

from .analysis import Addition, Analysis
from .assignment import model_of
from .cache import derived
from .clusters.edits import MoveOffers
from .describe.contrasts import ALIKE, MORE, compare_counts
from .describe.grouping import GROUPINGS, Grouping
from .errors import OffermapError
from .offers.values import read_values
from .phrasing import counted
from .scope import Scope, row_weights
from .space.weights import tf_idf_vectors
from .text.counts import document_frequency, idf
from .text.tokenised import TokenisedText

MIN_GROUP = 4  # jobs; fewer are strays
CHANCE_GROUP = 0.25  # times the root of the added jobs: among many, a few odd ones are alike by chance
MIN_GROWTH = 3  # a family of jobs is new if its share is this many times what it was
HOME_SHARE = 0.3  # a family that filled this much of a cluster already has a home
MIN_LIKENESS = 0.15  # the mean cosine within a group of strangers; unrelated offers have about 0.05
MAX_STRANGERS = 2000  # all their pairs are compared


@dataclass(frozen=True, eq=False)
class Newcomers:
    """Added offers of one kind, which no cluster is about."""

    name: str
    rows: np.ndarray
    jobs: int


@dataclass(frozen=True, eq=False, repr=False)
class Arrivals:
    """It counts jobs over the whole project, whatever the scope."""

    addition: Addition
    offers: int  # the rows that were added
    jobs: int  # those that are no repost of an earlier offer
    filtered: int  # the rows that the clusters' filters leave out
    clusters: pd.DataFrame  # name, jobs_before, jobs_added, share_before, share_added, verdict
    groups: tuple[Newcomers, ...]
    strays: np.ndarray  # the other rows that fit no cluster

    def sentences(self) -> list[str]:
        """The summary in plain text, the most important first."""
        rows, jobs = counted(self.offers, "row"), counted(self.jobs, "job")
        told = [f"Added {rows} from {self.addition.name}, with {jobs} not seen before."]
        if self.addition.recognised:
            told[0] += f" {self.addition.recognised:,} more were already there."
        if self.filtered:
            told.append(f"The project's filters leave out {self.filtered:,} of them, which have no cluster.")
        told += [f"A group fits no cluster: “{group.name}”, {counted(group.jobs, 'job')}." for group in self.groups]
        told += [
            f"“{row.name}” takes {row.share_added:.0%} of the new jobs ({row.jobs_added:,}), "
            f"against {row.share_before:.0%} before."
            for row in self.clusters[self.clusters["verdict"] != ALIKE].itertuples()
        ]
        is_quiet = len(told) == 1 and self.jobs > 0
        return [*told, "The new jobs are spread over the clusters as before, within chance."] if is_quiet else told

    def __repr__(self) -> str:
        return "\n".join(self.sentences())


@derived("offers", "addition", "corpus", "points", "partition", "framework", "overruled")
def arrivals(analysis: Analysis) -> Arrivals:
    """What came with the last offers that were added."""
    if analysis.addition is None:
        raise OffermapError("No offers were added since the clusters were fitted, or all were already there.")
    first, corpus = analysis.addition.first_row, analysis.corpus
    is_added = np.arange(len(analysis.offers)) >= first
    is_job = row_weights(analysis.offers, corpus.included, Scope(), analysis.jobs, analysis.earliest_first)
    is_new = is_added & corpus.included & ~analysis.same_jobs(np.arange(first))
    before, added = is_job * ~is_new, is_job * is_new

    is_stranger = is_new.copy()
    for edit in analysis.partition.edits:
        if isinstance(edit, MoveOffers):
            is_stranger[edit.rows[edit.rows >= 0]] = False  # the user has found them a home
    groups = _new_families(analysis, before, added * is_stranger, is_stranger)
    is_stranger[first:] &= model_of(analysis, predict_labels=False).novelty.fits_none(corpus.counts[first:])
    for group in groups:
        is_stranger[group.rows] = False
    for group in _alike_strangers(analysis, is_stranger, added):
        groups.append(group)
        is_stranger[group.rows] = False

    clusters = _compared(GROUPINGS["cluster"](analysis), before, added)
    groups.sort(key=lambda group: (-group.jobs, group.name))
    rows, jobs, filtered = int(is_added.sum()), int(added.sum()), int(np.sum(is_added & ~corpus.included))
    return Arrivals(analysis.addition, rows, jobs, filtered, clusters, tuple(groups), np.flatnonzero(is_stranger))


def _compared(grouping: Grouping, before: np.ndarray, added: np.ndarray) -> pd.DataFrame:
    """Each group's part of the old jobs and of the added ones, and whether those differ by more than chance."""
    old, new = (grouping.sizes(weights).to_numpy() for weights in (before, added))
    verdicts, _ = compare_counts(new, new.sum(), old + new, old.sum() + new.sum())
    table = pd.DataFrame({"name": grouping.names, "jobs_before": old, "jobs_added": new})
    return table.assign(share_before=old / max(old.sum(), 1), share_added=new / max(new.sum(), 1), verdict=verdicts)


def _new_families(analysis: Analysis, before: np.ndarray, added: np.ndarray, is_new: np.ndarray) -> list[Newcomers]:
    """Families that were rare and have no cluster. Their words often look familiar, so only the catalogue tells."""
    families = GROUPINGS["family"](analysis)
    table = _compared(families, before, added)
    held = families.crosstab(GROUPINGS["cluster"](analysis), before)
    has_home = (held / held.sum() >= HOME_SHARE).any(axis="columns").to_numpy()
    has_grown = (table["verdict"] == MORE) & (table["share_added"] >= MIN_GROWTH * table["share_before"])
    return [
        Newcomers(str(row.name), np.flatnonzero(is_new & (families.codes == row.Index)), row.jobs_added)
        for row in table[has_grown & ~has_home & (table["jobs_added"] >= MIN_GROUP)].itertuples()
    ]


def _alike_strangers(analysis: Analysis, is_stranger: np.ndarray, added: np.ndarray) -> list[Newcomers]:
    """The offers whose words are unlike every cluster's, grouped by all their words and named by a title."""
    offers = analysis.offers
    rows = analysis.corpus.rows_where(is_stranger & (added > 0))[:MAX_STRANGERS]
    if len(rows) < MIN_GROUP:
        return []
    background = analysis.corpus.fitted[:MAX_STRANGERS]  # which tells the words that any offer has
    read = np.append(rows, background)
    terms = analysis.corpus.vocabulary.read(TokenisedText(offers.take(read)), analysis.settings.text)
    counts = terms.count(np.arange(len(read))).total
    vectors = tf_idf_vectors(counts[: len(rows)], idf(document_frequency(counts), len(read)))
    distances = squareform(1 - (vectors @ vectors.T).toarray(), checks=False).clip(0)
    numbers = fcluster(linkage(distances, "average"), 1 - MIN_LIKENESS, "distance")

    groups, fewest = [], max(MIN_GROUP, CHANCE_GROUP * np.sqrt(added.sum()))
    for number in np.flatnonzero(np.bincount(numbers) >= fewest):
        members = rows[numbers == number]
        titles = read_values(offers.part("title" if offers.columns.title else "description").take(members)).categories
        with_reposts = np.flatnonzero(is_stranger & analysis.same_jobs(members))
        groups.append(Newcomers(next(iter(titles), "Untitled"), with_reposts, len(members)))
    return groups
