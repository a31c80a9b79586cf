"""The terms that a model knows, and the counting of any offers in those terms."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

import numpy as np
import pandas as pd

from ..batches import concatenated, slices
from ..settings import TextSettings
from .boilerplate import sentences_to_drop
from .counts import Counts, WordContext
from .lazy_counts import LazyCounts
from .lexicon import TAGGED, lexicon
from .stems import Stemmed, Stemmer, cells_of, from_cells, stem_parts
from .stream import FIRST_WORD
from .tokenised import TokenisedText


@dataclass(frozen=True, eq=False)
class Terms:
    """The terms of the offers' titles and bodies, however rare, numbered together."""

    title: Stemmed
    body: Stemmed

    def __len__(self) -> int:
        return len(self.body)

    @property
    def keys(self) -> pd.Index:
        """The stem of each number."""
        return self.body.keys

    def count(self, rows: np.ndarray) -> Counts:
        """Some of the offers x `keys`."""
        return Counts(self.title.count(rows), self.body.count(rows), np.zeros(len(rows), np.int32))

    def count_in(self, vocabulary: "Vocabulary", lazy: bool = False) -> Counts:
        """All the offers x the vocabulary's terms, with its rare words beside them; as `LazyCounts` if `lazy`."""
        stems = vocabulary.stems + vocabulary.rare_stems
        places = self.keys.get_indexer(stems)
        numbers = np.arange(len(self.keys), dtype=np.int32) + len(stems)  # the other stems go after them
        numbers[:FIRST_WORD] = range(FIRST_WORD)
        numbers[places[places >= 0]] = FIRST_WORD + np.flatnonzero(places >= 0)
        end, rare_end = FIRST_WORD + len(vocabulary.stems), FIRST_WORD + len(stems)
        parts = [_renumbered(part, numbers, end) for part in (self.title, self.body)]

        def cells(rows: slice) -> tuple[np.ndarray, ...]:
            every = [part.take(rows).count(len(self.keys) + len(stems)) for part in parts]
            title, body = (counts[:, FIRST_WORD:end] for counts in every)
            unknown = sum(np.diff(counts.indptr) for counts in every) - np.diff(title.indptr) - np.diff(body.indptr)
            rare_title, rare_body = (counts[:, end:rare_end] for counts in every)
            of_body = (np.diff(body.indptr),) if lazy else cells_of(body)
            return unknown, *cells_of(title), *cells_of(rare_title), *cells_of(rare_body), *of_body

        unknown, *flat = concatenated(cells, slices(len(self)))
        of_title, of_rare_title, of_rare_body, of_body = flat[:3], flat[3:6], flat[6:9], flat[9:]
        title = from_cells(*of_title, columns=len(vocabulary.stems))
        rare = (from_cells(*arrays, columns=len(vocabulary.rare_stems)) for arrays in (of_rare_title, of_rare_body))
        # An offer in a language that the fitted file lacked counts with the main one.
        languages = np.maximum(self.body.languages.set_categories(vocabulary.languages).codes, 0)
        words = WordContext(stems, vocabulary.languages, languages, *rare)
        if lazy:
            return LazyCounts(title, parts[1], of_body[0], unknown, words)
        return Counts(title, from_cells(*of_body, columns=len(vocabulary.stems)), unknown, words)

    def without_boilerplate(self, boilerplate: np.ndarray) -> "Terms":
        """The same view, passing over the sentences that have these keys."""
        if not len(boilerplate):
            return self
        dropped = sentences_to_drop(self.body.tokens.sentences, boilerplate)
        return replace(self, body=self.body.without_sentences(dropped))

    def as_chosen(self, parts: Sequence[str]) -> "Terms":
        """Without the titles, unless they are among the parts."""
        if "title" in parts:
            return self
        untitled = self.title.tokens.only(np.zeros(len(self), bool))
        return replace(self, title=replace(self.title, tokens=untitled))


@dataclass(frozen=True, eq=False)
class Vocabulary:
    """All that it takes to count new offers as the fitted ones were."""

    language: str  # the main one
    stems: tuple[str, ...]  # the key of each term
    terms: tuple[str, ...]  # its usual spelling
    boilerplate: np.ndarray  # keys of the sentences to drop
    other_languages: tuple[str, ...] = ()
    rare_stems: tuple[str, ...] = ()  # too rare to be terms, though the catalogue may know them
    inherited: bool = False  # from a version 1 file, whose terms Snowball's stems would run together

    @property
    def languages(self) -> tuple[str, ...]:
        """All of them, the main one first."""
        return (self.language, *self.other_languages)

    def count(self, text: TokenisedText, settings: TextSettings, language: str | None = None) -> Counts:
        """Offers x terms. Each offer is read in its own language, unless one is given for all."""
        return self.read(text, settings, language).count_in(self)

    def read(
        self,
        text: TokenisedText,
        settings: TextSettings,
        language: str | None = None,
        included: np.ndarray | None = None,
    ) -> Terms:
        """The offers' terms, known or not, without boilerplate. Offers not `included` have none."""
        if language is None:
            languages = text.detector.tell(self.languages)
        else:
            languages = pd.Categorical([language] * len(text), list(dict.fromkeys([self.language, language])))
        unstemmed = self.inherited and not settings.tagger
        stemmer = (lambda code: lexicon(code, with_snowball=False).term) if unstemmed else None
        terms = read_terms(text, settings, languages, included, stemmer)
        return terms.without_boilerplate(self.boilerplate).as_chosen(settings.parts)


def read_terms(
    text: TokenisedText,
    settings: TextSettings,
    languages: pd.Categorical,
    included: np.ndarray | None = None,
    stemmer: Callable[[str], Stemmer] | None = None,
) -> Terms:
    """The terms of the titles and of the chosen parts, without ignored phrases. Offers not `included` have none.

    `stemmer` replaces each language's usual terms, as in `stem_parts`.
    """
    main = languages.categories[0]
    text = text.as_read(settings, main)
    parts = [text.part("title"), text.body(settings.parts)]
    if included is not None:
        parts = [tokens.only(included) for tokens in parts]
    stemmer = stemmer or (lambda language: (TAGGED if settings.tagger else lexicon(language)).term)
    stemmed = stem_parts(parts, languages, stemmer)
    return Terms(*(part.without_phrases(settings.excluded_words, main) for part in stemmed))


def _renumbered(part: Stemmed, numbers: np.ndarray, known: int) -> Stemmed:
    """The part under new numbers, of which those below `known` are terms.

    Where another language's stem is no term, the main language's may be: Spanish cuts "Java" to "jav".
    """
    stems = numbers[part.stem_of_form]
    is_main_term = (stems[0] >= FIRST_WORD) & (stems[0] < known)
    return replace(part, stem_of_form=np.where((stems >= known) & is_main_term, stems[0], stems))
