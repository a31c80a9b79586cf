"""Find the kinds of job within each cluster: its common occupations, then its fields, then whatever is left."""

from collections.abc import Mapping

import numpy as np

from ..clusters.clusterers import distinct_points, fit_rule
from ..clusters.subrule import Evidence, Subrule, fit_subrule
from ..clusters.tree import Subcluster
from .kinds import FAMILY
from .names import MIN_TRUST, MOST, kind_shares, name_groups
from .sample import Sample
from .titles import Cover, cover_titles
from .wording import MAX_LENGTH

MAX_SUBCLUSTERS = 9  # as many as one cluster's chart on a slide can hold
FEWEST_TO_DIVIDE = 8  # offers
FEWEST_OFFERS = 3  # in a sub-cluster
OCCUPATION_SHARE = 0.07  # of its cluster, for an occupation to stand apart from its field
SMALLEST_SHARE = 0.035  # of its cluster, for any sub-cluster
OCCUPATION_CHANCE, FIELD_CHANCE = 0.25, 0.1  # a guess that is too weak for the occupation often has the right field
NEARLY_ALL = 0.8


def find_subclusters(
    samples: Mapping[int, Sample], evidence: Evidence, first: int = 1, parts: int | None = None
) -> tuple[Subrule, dict[int, Subcluster]]:
    """The rule that divides each cluster, and the sub-clusters that it fills, numbered from `first`.

    The rule is learnt from the sample, so that placing an offer needs neither the catalogue nor any other offer.
    """
    subclusters: dict[int, Subcluster] = {}
    targets = []
    for cluster, sample in samples.items():
        numbers = np.zeros(len(sample), int)
        for cover in _divide(sample, evidence.points[sample.rows], parts):
            numbers[cover.places] = number = first + len(subclusters)
            subclusters[number] = Subcluster(cluster, cover.name)
        targets.append(numbers)
    clusters = np.repeat(list(samples), [len(sample) for sample in samples.values()])
    rows = np.concatenate([sample.rows for sample in samples.values()])
    subrule = fit_subrule(clusters, np.concatenate(targets), evidence[rows])
    return subrule, {number: subclusters[number] for number in subrule.numbers.tolist()}


def _divide(sample: Sample, points: np.ndarray, parts: int | None) -> list[Cover]:
    """Named groups that hold each offer once: by the catalogue if it can, else by titles, else by nearness."""
    if parts is None and len(sample) < FEWEST_TO_DIVIDE:
        return _by_nearness(sample, points, 1)
    usual = max(round(SMALLEST_SHARE * len(sample)), FEWEST_OFFERS)
    for find in (_by_kinds, _by_titles):
        for fewest in (usual, FEWEST_OFFERS - 1):
            covers = _with_the_rest(sample, find(sample, fewest), parts or MAX_SUBCLUSTERS)
            if len(covers) >= (parts or 2):
                return covers
    return _by_nearness(sample, points, min(parts or 2, distinct_points(points, "cosine")))


def _by_kinds(sample: Sample, fewest: int) -> list[Cover]:
    if sample.trust.mean() < MIN_TRUST:
        return []
    kinds, wording = sample.reader.kinds, sample.reader.wording
    fields, families = kinds.field_of[sample.occupations], kinds.family_of[sample.occupations]
    is_sure = (sample.chances >= OCCUPATION_CHANCE) & (fields != kinds.leadership)
    free, covers = np.ones(len(sample), bool), []
    opened: set[int] = set()  # the fields and families that some offers have been taken from

    def take(name: str, places: np.ndarray) -> None:
        covers.append(Cover(name, places))
        free[places] = False

    def common(values: np.ndarray, among: np.ndarray, least: float) -> list[tuple[int, np.ndarray]]:
        found, counts = np.unique(values[among & free & (values >= 0)], return_counts=True)
        return [(int(value), np.flatnonzero(among & free & (values == value))) for value in found[counts >= least]]

    is_plausible = sample.chances >= FIELD_CHANCE
    for occupation, _ in common(sample.occupations, is_sure, max(fewest, OCCUPATION_SHARE * len(sample))):
        take(kinds.names[occupation], np.flatnonzero(is_plausible & (sample.occupations == occupation)))
        opened |= {kinds.field_of[occupation], kinds.family_of[occupation]}

    unsure = np.flatnonzero(free & (sample.chances < OCCUPATION_CHANCE))
    if len(unsure) >= fewest:  # the catalogue may lack a job that many titles name
        for cover in cover_titles(sample[unsure], MAX_SUBCLUSTERS, fewest, jobs_only=True):
            if " " in cover.name:  # a lone word, such as "technician", is no kind of job
                take(cover.name, unsure[cover.places])

    for groups in (fields, np.where(is_sure, sample.occupations, -1), families):
        for kind, places in common(groups, is_plausible, fewest):
            commonest = np.bincount(sample.occupations[places]).argmax()
            if np.mean(is_sure[places] & (sample.occupations[places] == commonest)) >= NEARLY_ALL:
                name = kinds.names[commonest]
            elif kind in opened:
                name = wording.filled(wording.other, kinds.short_names[kind])
            else:
                name = kinds.names[kind]
            take(name, places)
            opened.add(int(np.bincount(families[places]).argmax()))
    return covers


def _by_titles(sample: Sample, fewest: int) -> list[Cover]:
    return cover_titles(sample, len(sample), fewest, NEARLY_ALL)


def _with_the_rest(sample: Sample, covers: list[Cover], most: int) -> list[Cover]:
    """The largest groups, with namesakes joined, then one for the offers that they leave out."""
    by_name: dict[str, list[np.ndarray]] = {}
    for cover in covers:
        if len(cover.name) <= MAX_LENGTH:
            by_name.setdefault(cover.name, []).append(cover.places)
    covers = [Cover(name, np.concatenate(places)) for name, places in by_name.items()]
    covers = sorted(covers, key=lambda cover: -len(cover.places))
    if len(covers) <= most and sum(len(cover.places) for cover in covers) == len(sample):
        return covers
    covers = covers[: most - 1]
    rest = np.setdiff1d(np.arange(len(sample)), [place for cover in covers for place in cover.places])
    return [*covers, Cover(_name_of_rest(sample[rest], {cover.name for cover in covers}), rest)]


def _name_of_rest(rest: Sample, taken: set[str]) -> str:
    kinds, wording = rest.reader.kinds, rest.reader.wording
    shares = kind_shares(rest) * (kinds.levels == FAMILY) * rest.trust.mean()
    name = wording.filled(wording.other, kinds.short_names[shares.argmax()])
    return name if shares.max() > MOST and name not in taken else wording.others


def _by_nearness(sample: Sample, points: np.ndarray, parts: int) -> list[Cover]:
    groups = fit_rule(points, parts, "kmeans", "cosine").place(points)
    places = {group: np.flatnonzero(groups == group) for group in np.unique(groups).tolist()}
    names = name_groups({group: sample[own] for group, own in places.items()})
    return [Cover(names[group], own) for group, own in places.items()]
