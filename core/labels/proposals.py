"""Changes to the categories that the texts call for, the most useful first."""

from dataclasses import dataclass
from typing import Any

import numpy as np
import pandas as pd

from ..analysis import Analysis
from ..cache import derived
from ..categories import at_rows, overlay, rename, with_decisions
from ..describe.grouping import group_by
from ..errors import OffermapError
from ..phrasing import quoted_with_and
from ..progress import Progress, silent
from .classification import classified
from .cleaning import create_label, label_sizes, merge_labels
from .contingency import contingency, matched_share
from .review import merge_candidates
from .splitting import MIN_PART, Halves, cut_in_two, part_names, split_label, unused_name, usual_distance

MOST_OF_A_KIND = 4  # mergers, splits or new labels; making one changes the case for the others
LARGEST_LABELS = 30  # only these are tried for a split: a small label's would gain little
COIN_TOSS = 0.68  # a separation up to this is little better than a coin's 0.5, so such a merger comes first
MIN_SPLIT_DISTANCE = 0.75  # between a label's two parts, as a share of the median distance between two labels
MATCH_WORTH = 0.5  # of one more job in its label's cluster: less than a typical squared distance between labels
MAX_COVER = 0.4  # a label covers a cluster if it holds more of it than this,
MAX_HOME = 0.5  # or if the cluster holds more than this of the label


@dataclass(frozen=True, eq=False)
class Proposal:
    """One change, with the reason for it.

    Attributes:
        kind: "merge", "split" or "create".
        labels: The labels that it replaces: two, one, or none.
        names: The labels that it gives: one, two, or one.
        size: How much it relabels, in the scope's unit.
        before: The share of the labelled offers that are in the cluster paired with their label.
        after: That share once the change is made.
        evidence: Why, in a sentence or two.
        rows: The offers that it concerns.
        parts: For each of the rows, its place in `names`.
        cluster: The one that a new label is made from.
    """

    kind: str
    labels: tuple[str, ...]
    names: tuple[str, ...]
    size: int
    before: float
    after: float
    evidence: str
    rows: np.ndarray
    parts: np.ndarray
    cluster: int | None = None

    @property
    def sentence(self) -> str:
        """What to do, with no full stop."""
        labels, names = quoted_with_and(self.labels), quoted_with_and(self.names)
        return {"merge": f"Merge {labels}", "split": f"Split {labels} into {names}"}.get(self.kind, f"Create {names}")

    def edit(self) -> tuple[Any, ...]:
        """The function that makes the change, then its arguments after the analysis."""
        if self.kind == "merge":
            return merge_labels, self.labels, self.names[0]
        if self.kind == "split":
            return split_label, self.labels[0], self.names
        return create_label, self.cluster, self.names[0]

    def apply(self, analysis: Analysis) -> Analysis:
        """Make the change in the analysis that it was proposed for."""
        change, *arguments = self.edit()
        return change(analysis, *arguments)

    def __repr__(self) -> str:
        return f"<{self.sentence}: agreement from {self.before:.0%} to {self.after:.0%}>"


@derived("offers", "corpus", "points", "clusters", "names", "unreviewed_labels", "decisions", "scope")
def proposals(analysis: Analysis, progress: Progress = silent) -> tuple[Proposal, ...]:
    """The mergers that leave no doubt, then splits and new labels, then the other mergers; none without labels."""
    if contingency(analysis) is None:
        return ()
    sure, unsure = _mergers(analysis, progress)
    progress("Looking inside each label", 0.9)
    merging = {label for merger in sure for label in merger.labels}
    ranked = sorted([*_splits(analysis, merging), *_creations(analysis)], key=lambda pair: -pair[0])
    return (*sure, *(proposal for _, proposal in ranked), *unsure)


def _mergers(analysis: Analysis, progress: Progress) -> tuple[list[Proposal], list[Proposal]]:
    """Those of labels that cannot be told apart, and those of labels that hardly can. A label is in one at most."""
    try:
        pairs = merge_candidates(classified(analysis, progress))
    except OffermapError:  # too few labels to learn from
        return [], []
    sizes = label_sizes(analysis)
    smaller = np.minimum(pairs["label"].map(sizes), pairs["other"].map(sizes))
    pairs = pairs.assign(worth=smaller * (1 - pairs["separation"])).sort_values("worth", ascending=False, kind="stable")
    pairs = pairs.sort_values("separation", key=lambda separation: separation > COIN_TOSS, kind="stable")

    free = set(sizes.index[sizes > 0])
    sure: list[Proposal] = []
    unsure: list[Proposal] = []
    for one, other, separation in zip(pairs["label"], pairs["other"], pairs["separation"], strict=True):
        if not {one, other} <= free or len(sure) + len(unsure) == MOST_OF_A_KIND:
            continue
        free -= {one, other}
        large, small = sorted((one, other), key=lambda label: -sizes[label])
        telling = f"{separation:.0%} of the time, and a coin 50%" if separation > 0.5 else "no more often than a coin"
        evidence = (
            f"Their offers read alike ({sizes[large]:,} and {analysis.scope.counted(sizes[small])}). "
            f"Shown one of each, the classifier says which is which {telling}."
        )
        rows = np.flatnonzero(analysis.labels.isin([large, small]))
        after = rename(analysis.labels, {small: large})
        merger = _proposal(analysis, "merge", (large, small), (large,), evidence, rows, after=after)
        (sure if separation <= COIN_TOSS else unsure).append(merger)
    return sure, unsure


def _splits(analysis: Analysis, merging: set[str]) -> list[tuple[float, Proposal]]:
    """Labels whose two parts are about as far apart as two labels are, each with the worth of its split."""
    sizes = label_sizes(analysis)
    largest = sizes.index[sizes > 0][:LARGEST_LABELS].tolist()
    cuts = _cuts(analysis, tuple(label for label in largest if label not in merging))
    # A label of a few offers has a centre that is far from every other, by chance alone.
    usual = usual_distance(analysis, [label for label in largest if sizes[label] >= MIN_PART])
    wide = [label for label in cuts if cuts[label].distance >= MIN_SPLIT_DISTANCE * usual]

    worths = {}
    for label in sorted(wide, key=lambda label: -cuts[label].gain)[: 2 * MOST_OF_A_KIND]:
        halves = cuts[label]
        second_part = halves.rows[halves.parts == 1]
        after = _relabelled(analysis, second_part, np.zeros(len(second_part), int), (unused_name(analysis, label),))
        worths[label] = halves.gain + _worth_of_agreement(analysis, matched_share(analysis, after))

    splits = []
    for label in sorted((label for label in worths if worths[label] > 0), key=worths.__getitem__)[-MOST_OF_A_KIND:]:
        halves = cuts[label]
        first, second = np.bincount(halves.parts, analysis.weights[halves.rows], 2).astype(int)
        how = "more than" if halves.distance > usual else "nearly as much as"
        evidence = (
            f"It holds two kinds of job ({first:,} and {analysis.scope.counted(second)}), "
            f"which differ {how} two labels usually do."
        )
        names = part_names(analysis, halves)
        split = _proposal(analysis, "split", (label,), names, evidence, halves.rows, halves.parts)
        splits.append((worths[label], split))
    return splits


@derived("offers", "points", "unreviewed_labels", "decisions")
def _cuts(analysis: Analysis, labels: tuple[str, ...]) -> dict[str, Halves]:
    """The slow part of a split, which no edit of the clusters changes."""
    return {label: halves for label in labels if (halves := cut_in_two(analysis, label))}


def _creations(analysis: Analysis) -> list[tuple[float, Proposal]]:
    """The largest clusters that no label covers, each with the worth of a label for it."""
    clusters, labels, jobs = group_by(analysis, "cluster"), group_by(analysis, "label"), analysis.weights_in("jobs")
    table, sizes = clusters.crosstab(labels, jobs).to_numpy(), clusters.sizes(jobs).to_numpy()
    # Where only some offers have a label, a cluster is expected to have no more labels than the others.
    cover = table.max(axis=1) / np.maximum(sizes * table.sum() / sizes.sum(), 1)
    is_large = table.sum(axis=0) >= MIN_PART
    is_home = ((table > MAX_HOME * table.sum(axis=0)) & is_large).any(axis=1)
    uncovered = np.flatnonzero((cover <= MAX_COVER) & ~is_home & (sizes >= MIN_PART))

    creations = []
    amounts = clusters.crosstab(labels, analysis.weights).to_numpy()
    for place in sorted(uncovered, key=lambda place: -sizes[place])[:MOST_OF_A_KIND]:
        cluster, held = clusters.numbers[place], amounts[place]
        commonest = f"The commonest, “{labels.names[held.argmax()]}”, has {held.max():,}." if held.any() else ""
        evidence = f"No label covers this cluster of {analysis.scope.counted(analysis.totals[cluster])}. {commonest}"
        names, rows = (unused_name(analysis, clusters.names[place]),), np.flatnonzero(analysis.clusters == cluster)
        creation = _proposal(analysis, "create", (), names, evidence.strip(), rows, cluster=cluster)
        creations.append((_worth_of_agreement(analysis, creation.after), creation))
    return creations


def _proposal(
    analysis: Analysis,
    kind: str,
    labels: tuple[str, ...],
    names: tuple[str, ...],
    evidence: str,
    rows: np.ndarray,
    parts: np.ndarray | None = None,
    after: pd.Categorical | None = None,
    cluster: int | None = None,
) -> Proposal:
    """`after` holds every offer's label once the change is made. By default, the undecided rows take the names."""
    parts = np.zeros(len(rows), int) if parts is None else parts
    after = _relabelled(analysis, rows, parts, names) if after is None else after
    shares = _share_now(analysis), matched_share(analysis, after)
    return Proposal(kind, labels, names, int(analysis.weights[rows].sum()), *shares, evidence, rows, parts, cluster)


def _relabelled(analysis: Analysis, rows: np.ndarray, parts: np.ndarray, names: tuple[str, ...]) -> pd.Categorical:
    given = at_rows(len(analysis.offers), rows, pd.Categorical.from_codes(parts, names))
    return with_decisions(overlay(analysis.labels, given), analysis.decisions)


def _worth_of_agreement(analysis: Analysis, share: float) -> float:
    """What it is worth to bring the agreement to this share, on the scale of Ward's criterion."""
    labelled_jobs = analysis.weights_in("jobs")[analysis.labels.codes >= 0].sum()
    return MATCH_WORTH * (share - _share_now(analysis)) * labelled_jobs


def _share_now(analysis: Analysis) -> float:
    found = contingency(analysis)
    return found.share if found else 0.0
