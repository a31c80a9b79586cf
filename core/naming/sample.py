"""What is read of a cluster to name it and divide it: a bounded sample of its offers, with their kinds of job."""

import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cache, cached_property

import numpy as np

from ..clusters.subrule import LEARNT_FROM
from ..jobs.catalogue import LANGUAGES, catalogue
from ..jobs.coding import NO_OCCUPATION, code_offers
from ..offers import Offers
from ..text.corpus import Corpus
from ..text.counts import document_frequency
from ..text.lexicon import lexicon
from ..text.stems import ACCENT_BONUS
from .kinds import Kinds, kinds_in
from .title_phrases import Key, Phrase, TitleReader
from .wording import wording_in

OFFERS_READ = 4000  # over all the clusters: a share is then known to a few points
FEWEST_READ = 60  # in each
STRANGER = 0.15  # the odds left to a guess whose family is not otherwise in the cluster, against 1 for its main family
SURE = 0.3  # from this chance, an offer's occupation counts in full
TIE_BREAK = 1e-3  # so that a group that is the whole file still has terms: its commonest
TERMS_TRIED = 10  # for each one that is wanted, since many are vague or name an employer


class Sampler:
    """Draws a sample of each cluster's offers, and codes it. It is made once for all the clusters."""

    def __init__(self, offers: Offers, corpus: Corpus, excluded: tuple[str, ...]) -> None:
        language = corpus.vocabulary.language
        self.offers, self.corpus, self.wording = offers, corpus, wording_in(language)
        self.kinds: Kinds = kinds_in(language if language in LANGUAGES else LANGUAGES[0])
        self.knows_language = language in LANGUAGES
        self.titles = TitleReader(language, excluded)
        self.phrases = cache(self.titles.phrases)

    def samples(self, clusters: np.ndarray) -> dict[int, "Sample"]:
        """A sample of each cluster, by number. Reposts count once, unless a cluster has nothing else."""
        corpus, numbers = self.corpus, (np.flatnonzero(np.bincount(clusters)[1:]) + 1).tolist()
        most = min(max(OFFERS_READ // len(numbers), FEWEST_READ), LEARNT_FROM)
        of_fitted, chosen = clusters[corpus.fitted], []
        for number in numbers:
            rows = corpus.fitted[of_fitted == number]
            chosen.append((rows if len(rows) else corpus.rows_where(clusters == number))[:most])
        rows, ends = np.concatenate(chosen), np.cumsum([len(some) for some in chosen])[:-1]
        guesses, chances = np.full((len(rows), 1), NO_OCCUPATION), np.zeros((len(rows), 1))
        if self.knows_language:
            coding = code_offers(corpus.text, corpus.languages, rows=rows)
            guesses, chances = coding.guesses, coding.chances
        parts = zip(numbers, chosen, np.split(guesses, ends), np.split(chances, ends), strict=True)
        return {number: Sample(self, some, *self._in_context(*coded)) for number, some, *coded in parts}

    def _in_context(self, guesses: np.ndarray, chances: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """Each offer's occupation and its chance, given its cluster: a "technician" among IT jobs is an IT one."""
        # A chance is that of a code, so a later guess with an earlier one's code has none of its own.
        codes = np.array([job.code for job in catalogue().occupations])[guesses]
        chances = chances * ~np.tril(codes[:, :, None] == codes[:, None], -1).any(axis=2)
        families = self.kinds.family_of[guesses]
        presence = np.bincount(families.ravel(), chances.ravel())
        fit = np.sqrt(presence / max(presence.max(), 1e-9))
        best = np.arange(len(guesses)), (chances * (STRANGER + fit[families])).argmax(axis=1)
        return guesses[best], chances[best]

    @cached_property
    def usual_shares(self) -> np.ndarray:
        """The share of all offers that hold each term."""
        rows = self.corpus.fitted[:OFFERS_READ]
        return document_frequency(self.corpus.counts[rows].total) / len(rows)


@dataclass(frozen=True, eq=False)
class Sample:
    """Some offers of one group."""

    sampler: Sampler
    rows: np.ndarray
    occupations: np.ndarray  # each one's likeliest, or NO_OCCUPATION
    chances: np.ndarray

    def __len__(self) -> int:
        return len(self.rows)

    def __getitem__(self, some: np.ndarray) -> "Sample":
        return Sample(self.sampler, self.rows[some], self.occupations[some], self.chances[some])

    @cached_property
    def trust(self) -> np.ndarray:
        """How far each offer's occupation can be believed, from 0 to 1."""
        return np.minimum(self.chances / SURE, 1)

    @cached_property
    def phrases(self) -> dict[Key, dict[int, Phrase]]:
        """For each phrase, the titles that hold it, by their place in the sample."""
        titles = self.sampler.corpus.text.written("title", self.rows)
        holders: dict[Key, dict[int, Phrase]] = defaultdict(dict)
        for place, (title, own_names) in enumerate(zip(titles, self._employers_and_places, strict=True)):
            for key, phrase in self.sampler.phrases(_without(title, own_names)).items():
                holders[key][place] = phrase
        return dict(holders)

    def spelling(self, key: Key) -> str:
        """A phrase as it is usually written. Accents get the benefit of the doubt, since capitals often drop them."""
        spellings = Counter(phrase.spelling for phrase in self.phrases[key].values())
        return max(spellings, key=lambda text: (spellings[text] * (1 if text.isascii() else ACCENT_BONUS), text))

    def terms(self, count: int) -> list[str]:
        """The plain words that these offers hold most above the others."""
        vocabulary, titles = self.sampler.corpus.vocabulary, self.sampler.titles
        inside = document_frequency(self.sampler.corpus.counts[self.rows].total) / len(self)
        telling = inside * (inside - self.sampler.usual_shares + TIE_BREAK)
        ranked = np.argsort(-telling, kind="stable")[: np.count_nonzero(telling > 0)][: TERMS_TRIED * count]
        barred = titles.vague | lexicon(vocabulary.language).stems_in(set(self._employers_and_places))
        terms = [vocabulary.terms[term] for term in ranked if vocabulary.stems[term] not in barred]
        return sorted(terms, key=lambda term: not titles.is_plain(term))[:count]

    @cached_property
    def _employers_and_places(self) -> list[str]:
        return self.sampler.offers.take(self.rows).part("company", "place").to_pylist()


def _without(title: str, names: str) -> str:
    """The title less its hashtags, and less the offer's own employer and place."""
    title = re.sub(r"#\w{2,}", "|", title)
    for name in map(str.strip, re.split(r"[\n,(]", names)):
        if len(name) > 2 and name.lower() in title.lower():
            title = re.sub(rf"\b{re.escape(name)}\b", "|", title, flags=re.IGNORECASE)
    return title
