"""Name each cluster after the phrases that cover most of its titles and few of the others', then after its terms."""

from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from ..offers import Offers
from ..text.cleaning import plain_texts
from ..text.corpus import Corpus
from ..text.counts import document_frequency
from ..text.scanner import unaccented
from ..text.vocabulary import Vocabulary
from .title_phrases import Key, Phrase, TitleReader

OFFERS_READ, FEWEST_READ = 1500, 10  # over all the clusters, and in each
MAX_PHRASES, MAX_LENGTH = 3, 56
MAX_TERMS = 3  # in a completed phrase
USUAL = 0.5  # a longer phrase replaces a shorter one if it is in more than this share of its titles
TERMS_TRIED = 20
MIN_GAIN = 0.2  # of the first phrase's score
WELL_COVERED = 0.5  # phrases that cover less of a cluster's titles leave room for its terms
ROOT = 5  # words that share so many first letters say the same thing


@dataclass(frozen=True, eq=False)
class Sample:
    """What was read of a cluster."""

    size: int
    read: int
    phrases: dict[Key, dict[int, Phrase]]  # for each phrase, the titles that hold it
    shares: np.ndarray  # (terms,) of the offers that hold each

    @cached_property
    def recurring(self) -> list[Key]:
        """A long phrase must recur more, or one team's jargon names the cluster. In a tiny one, once is enough."""
        fewest, per_term = min(2, self.read / 4), 0.015 * self.read
        return [key for key, titles in self.phrases.items() if len(titles) >= max(fewest, per_term * len(key))]

    def estimate(self, key: Key) -> float:
        """How many of all the cluster's titles hold a phrase."""
        return len(self.phrases[key]) * self.size / self.read


def name_clusters(offers: Offers, corpus: Corpus, clusters: np.ndarray, excluded: tuple[str, ...]) -> dict[int, str]:
    """Distinct names, by cluster number, such as "Civil engineer (water, sewer)"."""
    vocabulary = corpus.vocabulary
    reader = TitleReader(vocabulary.language, excluded)
    samples, clarity = _samples(offers, corpus, clusters, reader), _clarity(vocabulary, reader)
    everywhere: dict[Key, float] = defaultdict(float)
    for sample in samples.values():
        for key in sample.phrases:
            everywhere[key] += sample.estimate(key)
    total = sum(sample.size for sample in samples.values())
    holding = sum(sample.size * sample.shares for sample in samples.values())

    names: dict[int, str] = {}
    for number, sample in samples.items():
        inside, outside = sample.shares, (holding - sample.size * sample.shares) / max(total - sample.size, 1)
        telling = clarity * np.maximum(inside - outside, 0) * inside / np.maximum(inside + 2 * outside, 1e-9)
        support = {vocabulary.stems[term]: telling[term] for term in np.flatnonzero(telling)}
        phrases, covered = _cover(sample, _worths(sample, everywhere, support))
        name = _joined(phrases, _backing_terms(sample, telling, vocabulary), covered) or f"Cluster {number}"
        names[number] = f"{name} ({number})" if name in names.values() else name
    return names


def _samples(offers: Offers, corpus: Corpus, clusters: np.ndarray, reader: TitleReader) -> dict[int, Sample]:
    numbers = np.flatnonzero(np.bincount(clusters)[1:]) + 1
    titles, phrases_of, of_fitted = offers.text(offers.columns.title), cache(reader.phrases), clusters[corpus.fitted]
    samples = {}
    for number in numbers.tolist():
        members = corpus.fitted[of_fitted == number]
        members = members if len(members) else corpus.order[clusters[corpus.order] == number]
        rows = members[: max(OFFERS_READ // len(numbers), FEWEST_READ)]
        holders: dict[Key, dict[int, Phrase]] = defaultdict(dict)
        for index, title in enumerate(plain_texts(titles.take(rows).combine_chunks()).to_pylist()):
            for key, phrase in phrases_of(title).items():
                holders[key][index] = phrase
        shares = document_frequency(corpus.counts[rows].total) / len(rows)
        samples[number] = Sample(len(members), len(rows), dict(holders), shares)
    return samples


def _clarity(vocabulary: Vocabulary, reader: TitleReader) -> np.ndarray:
    """How much each term tells a reader."""
    plain = [reader.is_plain(term) for term in vocabulary.terms]
    return np.where(plain, 1, 0.3) * [stem not in reader.vague for stem in vocabulary.stems]


def _worths(sample: Sample, everywhere: dict[Key, float], support: dict[str, float]) -> dict[Key, float]:
    """A recurring phrase is worth more if it is the cluster's own, and if the offers' text bears it out."""
    return {
        key: sample.estimate(key)
        / everywhere[key]
        * (0.005 + max(support.get(stem, 0) for stem in key)) ** 0.5
        * (1.3 if len(key) > 1 else 1)
        for key in sample.recurring
    }


def _cover(sample: Sample, worths: dict[Key, float]) -> tuple[list[str], float]:
    """Greedily, the worthiest phrases for the titles not yet covered; and the share of titles that they cover."""
    chosen: list[Key] = []
    covered: set[int] = set()
    floor = 0.0

    def gain(key: Key) -> float:
        new = (phrase for title, phrase in sample.phrases[key].items() if title not in covered)
        return worths[key] * sum((1 if phrase.in_head else 0.4) * (1 if phrase.has_noun else 0.5) for phrase in new)

    while worths and len(chosen) < MAX_PHRASES:
        most, _, best = max((gain(key), len(key), key) for key in worths)
        if most <= floor:
            break
        floor = floor or MIN_GAIN * most
        covered.update(sample.phrases[best])
        best = _completed(best, sample)
        chosen = [*(key for key in chosen if not set(key) <= set(best)), best]
        worths = {key: worth for key, worth in worths.items() if set(key).isdisjoint(best)}
    return [_spelling(sample.phrases[key]) for key in chosen], len(covered) / sample.read


def _completed(key: Key, sample: Sample) -> Key:
    """The phrase's usual form or, for a mere modifier such as "health", a common one with its noun."""
    forms = {form: sample.phrases[form] for form in sample.recurring if key[0] in form and set(key) < set(form)}
    forms = {form: titles for form, titles in forms.items() if len(form) <= MAX_TERMS} | {key: sample.phrases[key]}
    nouns = {form: sum(phrase.has_noun and phrase.in_head for phrase in forms[form].values()) for form in forms}
    commonest = max(forms, key=lambda form: (nouns[form], len(form), form))
    if len(key) == 1 and nouns[key] < len(forms[key]) / 5 and nouns[commonest] >= max(3, 0.04 * sample.read):
        key = commonest
    usual = (form for form in forms if set(key) <= set(form) and len(forms[form]) > USUAL * len(forms[key]))
    return max(usual, key=lambda form: (len(form), len(forms[form]), form))


def _backing_terms(sample: Sample, telling: np.ndarray, vocabulary: Vocabulary) -> list[str]:
    """The most telling terms, with a bonus for those in titles, which give them their usual form."""
    scores: dict[str, float] = {}
    for term in np.argsort(-telling, kind="stable")[: min(TERMS_TRIED, np.count_nonzero(telling))]:
        key = (vocabulary.stems[term],)
        titles = len(sample.phrases.get(key, ()))
        spelling = _spelling(sample.phrases[_completed(key, sample)]) if titles > 2 else vocabulary.terms[term]
        scores.setdefault(spelling, telling[term] * (0.7 + titles**0.5))
    return sorted(scores, key=lambda spelling: -scores[spelling])


def _spelling(titles: dict[int, Phrase]) -> str:
    """Accents get the benefit of the doubt, since capitals often drop them."""
    spellings = Counter(phrase.spelling for phrase in titles.values())
    return max(spellings, key=lambda text: (spellings[text] * (1 if text.isascii() else 4), text))


def _joined(phrases: list[str], terms: list[str], covered: float) -> str:
    """The phrases, then in brackets the terms that add something and fit."""
    weak = covered < WELL_COVERED
    phrases = phrases[: MAX_PHRASES - weak]
    while len(phrases) > 1 and len(", ".join(phrases)) > MAX_LENGTH - 12 * weak:
        phrases = phrases[:-1]
    parts, most = list(phrases), MAX_PHRASES if len(phrases) < 2 else len(phrases) + 2 * weak
    for term in terms:
        said = unaccented(", ".join(parts).lower())
        is_new = (
            not any(word[:ROOT] in said for word in unaccented(term.lower()).split() if len(word) > 3)
            and term not in parts
        )
        if is_new and len(parts) < most and len(said + term) + 3 <= MAX_LENGTH:
            parts.append(term)
    added = ", ".join(parts[len(phrases) :])
    name = f"{', '.join(phrases)} ({added})" if phrases and added else ", ".join(parts)
    return name[:1].upper() + name[1:]
