"""Find the two kinds of job that one label may hold, and give each a label of its own."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy.spatial.distance import pdist

from ..analysis import Analysis
from ..cache import derived
from ..clusters.kmeans import kmeans
from ..clusters.rule import nearest_of
from ..errors import OffermapError
from ..naming.names import name_groups
from ..naming.sample import Sampler
from ..offers.labels import label_key
from ..space.geometry import unit
from .cleaning import adopt, check_label

MIN_PART = 8  # distinct jobs; fewer would not make a category
SAMPLE = 1_000  # of a label's jobs, which is plenty to place two centres
RESTARTS = 3  # of k-means, which seldom goes wrong with two centres


@dataclass(frozen=True, eq=False)
class Halves:
    """The best cut of a label's offers in two, the larger part first."""

    rows: np.ndarray
    parts: np.ndarray  # 0 or 1, for each of the rows
    distance: float  # between the centres of the parts
    gain: float  # Ward's criterion: the fall in the sum of squared distances from the jobs to their centre


def split_label(analysis: Analysis, label: str, names: Sequence[str] | None = None) -> Analysis:
    """Replace a label with two, one for each kind of job in it. They are named after their titles, or by `names`."""
    check_label(analysis, label)
    halves = cut_in_two(analysis, label)
    if halves is None:
        raise OffermapError(f"The offers labelled “{label}” are too few or too alike to split.")
    names = part_names(analysis, halves) if names is None else names
    if len(names) != 2 or len(set(names)) != 2:
        raise OffermapError("Give two different names, one for each part.")
    return adopt(analysis, halves.rows, pd.Categorical.from_codes(halves.parts, names))


def cut_in_two(analysis: Analysis, label: str) -> Halves | None:
    """By k-means on the directions of the label's offers. Offers whose label a reviewer settled take no part."""
    is_free = analysis.placed & (analysis.unreviewed_labels == label)
    is_free[list(analysis.decisions)] = False
    jobs = _one_row_a_job(analysis)
    jobs = jobs[is_free[jobs]]
    if len(jobs) < 2 * MIN_PART:
        return None
    points = unit(analysis.points[jobs[:SAMPLE]])
    centres = kmeans(points, 2, RESTARTS)
    rule = nearest_of(centres)
    shares = np.bincount(rule.place(points), minlength=2) / len(points)
    if shares.min() * len(jobs) < MIN_PART:
        return None
    rows = np.flatnonzero(is_free)
    parts = (rule.place(unit(analysis.points[rows])) != shares.argmax()).astype(int)
    distance = float(pdist(centres)[0])
    return Halves(rows, parts, distance, len(jobs) * shares.prod() * distance**2)


def usual_distance(analysis: Analysis, labels: Sequence[str]) -> float:
    """The median distance between the centres of two of these labels, measured as `Halves.distance` is."""
    jobs = _one_row_a_job(analysis)
    jobs = jobs[analysis.placed[jobs] & analysis.labels[jobs].isin(labels)][: SAMPLE * len(labels)]
    centres = pd.DataFrame(unit(analysis.points[jobs])).groupby(analysis.labels.codes[jobs]).mean()
    return float(np.median(pdist(centres))) if len(centres) > 1 else np.inf


def part_names(analysis: Analysis, halves: Halves) -> tuple[str, str]:
    """A name for each part, which no other label has."""
    groups = np.zeros(len(analysis.offers), int)
    groups[halves.rows] = halves.parts + 1
    sampler = Sampler(analysis.offers, analysis.corpus, analysis.settings.text.excluded_words)
    names = name_groups(sampler.samples(groups), taken=set(analysis.labels.categories))
    return unused_name(analysis, names[1]), unused_name(analysis, names[2])


def unused_name(analysis: Analysis, name: str) -> str:
    """The name, numbered if a label has it already: taking it would merge the two."""
    taken = {label_key(label) for label in analysis.labels.categories}
    candidates = (name, *(f"{name} ({number})" for number in range(2, len(taken) + 3)))
    return next(candidate for candidate in candidates if label_key(candidate) not in taken)


@derived("offers", "corpus")
def _one_row_a_job(analysis: Analysis) -> np.ndarray:
    """In a random order that does not depend on the file's."""
    order = analysis.corpus.order
    return order[~pd.Series(analysis.jobs[order]).duplicated().to_numpy()]
