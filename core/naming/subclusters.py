"""Find the kinds of job within each cluster: its common occupations, then its fields, then whatever is left."""

from collections.abc import Mapping

import numpy as np

from ..clusters.clusterers import distinct_points, fit_rule
from ..clusters.subrule import Evidence, Subrule, fit_subrule
from ..clusters.tree import Subcluster
from .kinds import FAMILY, FIELD, NO_KIND
from .names import MIN_TRUST, MOST, kind_shares, name_groups
from .sample import Sample
from .titles import Cover, cover_titles
from .wording import MAX_LENGTH

MAX_SUBCLUSTERS = 12  # as many as one cluster's chart on a slide can hold
REMAINDERS = 2  # of them are kept for "Other legal jobs" and "Other jobs"
FEWEST_TO_DIVIDE = 8  # offers
FEWEST_OFFERS = 3  # in a sub-cluster
SMALLEST_SHARE = 0.03  # of its cluster
MAIN_SHARE = 0.35  # a family with this share of a cluster lends it its vague offers
# The chances that an offer needs to count for its occupation, for its field, and for a field of the main family.
OCCUPATION_CHANCE, FIELD_CHANCE, MAIN_FIELD_CHANCE = 0.25, 0.12, 0.05
MOSTLY = 0.6  # a field gives way to its occupations if the common ones hold this share of it
NEARLY_ALL = 0.8  # a phrase in more of the titles divides nothing, and a field with more of its family stands for it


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
    numbers = np.concatenate(targets)
    subrule = fit_subrule(clusters[numbers > 0], numbers[numbers > 0], evidence[rows[numbers > 0]])
    return subrule, {number: subclusters[number] for number in subrule.numbers.tolist()}


def _divide(sample: Sample, points: np.ndarray, parts: int | None) -> list[Cover]:
    """Named groups that hold each offer at most once: by the catalogue if it can, else by titles, else by nearness."""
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
    """Common occupations and fields, then jobs that only the titles know, then what remains of each family."""
    if sample.trust.mean() < MIN_TRUST:
        return []
    kinds, wording = sample.sampler.kinds, sample.sampler.wording
    shares = kind_shares(sample)
    family_shares = shares * (kinds.levels == FAMILY)
    families = kinds.family_of[sample.occupations]
    is_plausible = sample.chances >= np.where(family_shares[families] >= MAIN_SHARE, MAIN_FIELD_CHANCE, FIELD_CHANCE)
    found = _narrowest_kinds(sample, is_plausible, family_shares[families] >= MAIN_SHARE, fewest)
    covers = [Cover(kinds.names[kind], places) for kind, places in _common(found, fewest)]
    covers = [cover for cover in covers if sample.chances[cover.places].mean() >= OCCUPATION_CHANCE]
    covers = sorted(covers, key=lambda cover: -len(cover.places))[: MAX_SUBCLUSTERS - REMAINDERS]

    unsure = np.setdiff1d(np.flatnonzero(sample.chances < OCCUPATION_CHANCE), _places(covers))
    for name, places, _ in cover_titles(sample[unsure], MAX_SUBCLUSTERS, fewest, jobs_only=True):
        if " " in name:  # a lone word, such as "technician", is no kind of job
            covers.append(Cover(name, unsure[places]))

    opened = set(families[_places(covers)].tolist())
    families = np.where(
        is_plausible, families, family_shares.argmax() if family_shares.max() >= MAIN_SHARE else NO_KIND
    )
    families[_places(covers)] = NO_KIND
    for family, places in _common(families, fewest):
        # In a cluster of buyers, what remains of logistics is "Other procurement jobs".
        is_its_field = (kinds.levels == FIELD) & kinds.members[kinds.family_of == family].any(axis=0)
        field = (shares * is_its_field).argmax()
        kind = field if shares[field] >= NEARLY_ALL * shares[family] and shares[field] > MOST else family
        other = wording.filled(wording.other, kinds.short_names[kind])
        covers.append(Cover(other if family in opened else kinds.names[family], places, family in opened))
    return covers


def _narrowest_kinds(sample: Sample, is_plausible: np.ndarray, is_main: np.ndarray, fewest: int) -> np.ndarray:
    """Each offer's occupation, or its field where that is scattered over occupations that are too rare."""
    kinds, occupations = sample.sampler.kinds, sample.occupations
    fields = np.where(is_plausible, kinds.field_of[occupations], NO_KIND)
    fields[(fields == kinds.offices) & ~is_main] = kinds.leadership
    is_sure = (sample.chances >= OCCUPATION_CHANCE) & (fields != kinds.leadership)
    common = [occupation for occupation, _ in _common(np.where(is_sure, occupations, NO_KIND), fewest)]
    found = np.where(is_plausible & (fields != kinds.leadership) & np.isin(occupations, common), occupations, NO_KIND)
    for field, places in _common(fields, fewest):
        if np.mean(found[places] != NO_KIND) < MOSTLY:
            found[places] = field
    return found


def _common(kinds: np.ndarray, fewest: int) -> list[tuple[int, np.ndarray]]:
    """The kinds that enough offers have, each with their places."""
    found, counts = np.unique(kinds[kinds != NO_KIND], return_counts=True)
    return [(kind, np.flatnonzero(kinds == kind)) for kind in found[counts >= fewest].tolist()]


def _places(covers: list[Cover]) -> list[int]:
    return [place for cover in covers for place in cover.places.tolist()]


def _by_titles(sample: Sample, fewest: int) -> list[Cover]:
    return cover_titles(sample, len(sample), fewest, NEARLY_ALL)


def _with_the_rest(sample: Sample, covers: list[Cover], most: int) -> list[Cover]:
    """The largest groups, with namesakes joined, then one for the rest, unless those are a stray or two."""
    by_name: dict[str, Cover] = {}
    for cover in covers:
        if cover.name in by_name:
            by_name[cover.name] = cover._replace(places=np.append(by_name[cover.name].places, cover.places))
        elif len(cover.name) <= MAX_LENGTH:
            by_name[cover.name] = cover
    covers = sorted(by_name.values(), key=lambda cover: -len(cover.places))
    if not (0 < len(covers) <= most and len(sample) - len(_places(covers)) < FEWEST_OFFERS):
        covers = covers[: most - 1]
        if len(rest := np.setdiff1d(np.arange(len(sample)), _places(covers))):
            covers.append(Cover(_name_of_rest(sample[rest], {cover.name for cover in covers}), rest, is_remainder=True))
    return sorted(covers, key=lambda cover: cover.is_remainder)


def _name_of_rest(rest: Sample, taken: set[str]) -> str:
    """In a language that has no "Other jobs" here, the rest is named like any group."""
    return rest.sampler.wording.others if rest.sampler.knows_language else name_groups({0: rest}, taken)[0]


def _by_nearness(sample: Sample, points: np.ndarray, parts: int) -> list[Cover]:
    groups = fit_rule(points, parts, "kmeans", "cosine").place(points)
    places = {group: np.flatnonzero(groups == group) for group in np.unique(groups).tolist()}
    names = name_groups({group: sample[own] for group, own in places.items()})
    return [Cover(names[group], own) for group, own in places.items()]
