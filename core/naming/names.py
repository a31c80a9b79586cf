"""Name each cluster after the kinds of job that are true of most of its offers, or else after its titles."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping
from itertools import combinations, count
from typing import NamedTuple

import numpy as np

from .kinds import FAMILY, OCCUPATION
from .sample import Sample
from .titles import cover_titles
from .wording import MAX_LENGTH, Wording, capitalised

MOST = 0.5  # a name must be true of more than this share of the offers
MOST_BY_PARTS = (MOST, 0.55, 0.7)  # a longer name needs more, or any mixture would have one
MIN_PART = 0.1  # and each of its parts, of this share
MIN_TRUST = 0.4  # under this mean trust in the offers' occupations, the catalogue does not fit the cluster
MIN_MIXED_PART = 0.05  # a rarer kind is not named even in a mixture
FEWEST_WITNESSES, WITNESS_SHARE = 3, 0.2  # a kind needs so many sure offers or, in a tiny group, this share of it
# A name's score is the share of offers that it is true of, less these costs.
VAGUENESS = np.array([0, 0.08, 0.24])  # of an occupation, a field and a family, as a part of its share
LENGTH = (0, 0.11, 0.24)  # of one, two and three parts
KINDRED = 0.04  # two fields of one family read as one thing, so their length costs this much less
NEAR_MISSES = 0.1  # and they also cover this share of offers, coded elsewhere in that family
JOINED_OCCUPATION = 0.1  # a list of job titles makes a poorer heading than one of fields
MINOR_FAMILY = 0.15  # of its share: a small part is usually one field of its family, such as payroll
DIRECTOR, OFFICE_HEAD = 0.15, 0.45  # what each counts for: "Deputy commissioner" does not say of what
KINDS_TRIED = 12  # the commonest; every set of up to three of them is scored


class Candidate(NamedTuple):
    """A possible name, made of one to three `kinds` of job, which together hold `share` of the offers."""

    score: float
    share: float
    least_share: float  # of its parts
    name: str
    kinds: tuple[int, ...]

    @property
    def is_true(self) -> bool:
        """Whether it describes the group without an “and more” after it."""
        return self.share > MOST_BY_PARTS[len(self.kinds) - 1] and self.least_share >= MIN_PART


def name_groups(samples: Mapping[int, Sample], taken: Collection[str] = ()) -> dict[int, str]:
    """Distinct names, by number, none of them `taken`. Groups that would share a name all get a narrower one."""
    choices = {number: _names(sample) for number, sample in samples.items()}
    firsts = {number: next(names) for number, names in choices.items()}
    wanted = Counter([*firsts.values(), *taken])
    names = {number: name for number, name in firsts.items() if wanted[name] == 1}
    for number in sorted(firsts.keys() - names.keys()):
        used = {*wanted, *names.values()}
        rivals = [samples[other] for other, name in firsts.items() if name == firsts[number] and other != number]
        name = next((name for name in _narrower(samples[number], rivals) if name not in used), None)
        if name is None and firsts[number] not in {*taken, *names.values()}:
            name = firsts[number]
        names[number] = name or next(name for name in choices[number] if name not in used)
    return dict(sorted(names.items()))


def name_parts(whole: str, samples: Mapping[int, Sample], taken: Collection[str], longest: int) -> dict[int, str]:
    """Names for the parts of a group, such as "Legal: attorneys". The group's own leads each where there is room."""
    wording = next(iter(samples.values())).sampler.wording
    names = name_groups(samples, {*taken, whole})
    for number, name in names.items():
        longer = f"{whole}{wording.colon}{wording.inside(name)}"
        if len(longer) <= longest and longer not in taken and not name.startswith(whole):
            names[number] = longer
    return names


def _names(sample: Sample) -> Iterator[str]:
    """Names for a group, the best first, without end."""
    wording, shares = sample.sampler.wording, kind_shares(sample)
    candidates = _candidates(sample, shares)
    true = [one for one in candidates if one.is_true]
    trust = float(sample.trust.mean())
    # One title that most offers bear beats a name that the catalogue is unsure of.
    if not true or true[0].share * trust < MOST:
        for cover in cover_titles(sample, 1, int(MOST * len(sample)) + 1, jobs_only=True):
            yield cover.name
    if trust >= MIN_TRUST:
        yield from (one.name for one in true[:1])
        if not true:
            yield from _mixtures(sample, candidates)[:1]
    name = _from_titles(sample)
    yield name
    for term in sample.terms(KINDS_TRIED):
        longer = wording.filled(wording.notably, name, term)
        if term.lower() not in name.lower() and len(longer) <= MAX_LENGTH:
            yield longer
    yield from (f"{name[: MAX_LENGTH - 4]} {number}" for number in count(2))  # nothing tells these groups apart


def _mixtures(sample: Sample, candidates: list[Candidate]) -> list[str]:
    """Names such as "Cooking, retail and more" that fit, the best first. Here more parts cost nothing."""
    kinds, wording = sample.sampler.kinds, sample.sampler.wording
    ranked = sorted(candidates, key=lambda one: -one.score - LENGTH[len(one.kinds) - 1])
    names = (wording.mixture([kinds.short_names[kind] for kind in one.kinds]) for one in ranked)
    return [name for name in names if len(name) <= MAX_LENGTH]


def _narrower(sample: Sample, rivals: list[Sample]) -> Iterator[str]:
    """Names that tell a group from `rivals` of the same kind: narrower kinds if they are true, or else an emphasis."""
    kinds, wording, shares = sample.sampler.kinds, sample.sampler.wording, kind_shares(sample)
    true = [one for one in _candidates(sample, shares) if one.is_true]
    if not true or sample.trust.mean() < MIN_TRUST:
        return
    lead = shares - np.max([kind_shares(rival) for rival in rivals] or [0 * shares], axis=0)
    is_own = (lead >= MIN_PART) & (kinds.levels != FAMILY)
    yield from (one.name for one in true if is_own[list(one.kinds)].any())
    broad = _joined(sample, true[0].kinds[:1])
    emphases = [kinds.names[kind] for kind in np.argsort(-lead, kind="stable") if is_own[kind]]
    emphases += [cover.name for cover in cover_titles(sample, 2, max(int(MIN_PART * len(sample)), 1))]
    for emphasis in emphases:
        if emphasis != broad and len(name := wording.filled(wording.notably, broad, emphasis)) <= MAX_LENGTH:
            yield name


def kind_shares(sample: Sample) -> np.ndarray:
    """The share of each kind of job among the offers whose occupation can be believed."""
    kinds = sample.sampler.kinds
    fields = kinds.field_of[sample.occupations]
    telling = np.select([fields == kinds.leadership, fields == kinds.offices], [DIRECTOR, OFFICE_HEAD], 1)
    weights = telling * np.sqrt(sample.trust * sample.chances)
    return weights @ kinds.members[sample.occupations] / max(weights.sum(), 1e-9)


def _candidates(sample: Sample, shares: np.ndarray) -> list[Candidate]:
    """Every name of up to three kinds of job that fits, the best first."""
    kinds = sample.sampler.kinds
    worths = shares * (1 - VAGUENESS[kinds.levels])
    worths[kinds.catch_alls] = 0
    witnesses = (sample.trust == 1).astype(int) @ kinds.members[sample.occupations]
    worths[witnesses < min(FEWEST_WITNESSES, WITNESS_SHARE * len(sample))] = 0
    tried = np.argsort(-worths, kind="stable")[:KINDS_TRIED]
    tried = np.array(sorted(tried[worths[tried] >= MIN_MIXED_PART], key=lambda kind: -shares[kind]), int)
    overlap = kinds.overlap(tried)
    families = kinds.family_of[kinds.members[:, tried].argmax(axis=0)]
    candidates = []
    for size, length in enumerate(LENGTH, 1):
        for places in map(list, combinations(range(len(tried)), size)):
            parts = tuple(tried[places].tolist())
            name = kinds.names[parts[0]] if size == 1 else _joined(sample, parts)
            if overlap[np.ix_(places, places)].sum() > size or not _reads_well(name, sample.sampler.wording):
                continue
            own = tried[places]
            levels = kinds.levels[own]
            score = worths[own].sum() - length - MINOR_FAMILY * shares[own[1:]] @ (levels[1:] == FAMILY)
            if len(set(levels == OCCUPATION)) > 1:  # "Nurses and social services" sets people beside a field
                continue
            share = shares[own].sum()
            if size > 1:
                score -= JOINED_OCCUPATION * (OCCUPATION in levels)
            if size > 1 and len(set(families[places])) == 1:
                score += KINDRED
                share = max(share, min(share + NEAR_MISSES, shares[families[places[0]]]))
            candidates.append(Candidate(score, share, shares[own].min(), name, parts))
    return sorted(candidates, key=lambda one: -one.score)


def _reads_well(name: str, wording: Wording) -> bool:
    """It fits, has one "and" at most, and does not repeat itself as "Brand marketing and digital marketing" does."""
    words = [word for word in name.lower().replace(",", "").split() if len(word) > len("del")]
    return len(name) <= MAX_LENGTH and name.count(wording.last_link) <= 1 and len(set(words)) == len(words)


def _joined(sample: Sample, parts: tuple[int, ...]) -> str:
    return sample.sampler.wording.joined([sample.sampler.kinds.short_names[kind] for kind in parts])


def _from_titles(sample: Sample) -> str:
    """The commonest phrases of the titles, marked as mixed if they leave most out; with no titles, some terms."""
    wording = sample.sampler.wording
    two_if_possible = min(2, len(sample) // 3)  # one title alone names only a tiny group
    covers = cover_titles(sample, len(LENGTH), max(int(MIN_PART * len(sample) / 2), two_if_possible, 1))
    parts = [cover.name for cover in covers] or [capitalised(term) for term in sample.terms(len(LENGTH))]
    covered = np.cumsum([len(cover.places) / len(sample) for cover in covers] or [0] * len(parts))
    name = wording.others
    for size, share in enumerate(covered, 1):
        longer = wording.mixture(parts[:size]) if covers and share <= MOST else wording.joined(parts[:size])
        if len(longer) <= MAX_LENGTH:
            name = longer
        if share > 1 - 2 * MIN_PART:
            break
    return name
