"""Score how well offers fit each occupation of a framework. docs/occupations.md explains the five clues."""

from collections.abc import Callable
from functools import lru_cache

import numpy as np
import pandas as pd
from scipy import sparse

from ..text.counts import bm25_idf, divide_rows, document_frequency, row_sums, scale_columns, unit_rows
from ..text.lexicon import lexicon
from ..text.scanner import unaccented
from ..text.stream import FIRST_WORD, Stream, one_hot
from ..text.tokeniser import tokenise_strings
from ..text.tokens import Tokens, stable_hashes
from .catalogue import LANGUAGES, Framework, Occupation, Wording
from .spelling import Speller

# The clues' weights, against 1 for a title that is exactly one of the occupation's.
TITLE_TERMS, BODY_TERMS, FAMILY, LEVEL = 0.9, 1.6, 0.2, 0.6
EXACT_TITLE = 0.6  # added for the very words of a known title, so that it beats a title that is nearly the same
BODY_ALONE = 3  # the less the title matches, the more the description counts: up to this many times
OVERLAP_POWER = 0.75  # on the share of a known title that an offer's holds, and the reverse; 0.5 would be a cosine
AFTER_PAUSE = 0.6  # after a comma, a dash or a bracket, a title names a team or a place more often than the job
UNKNOWN_WORD = 0.3  # of the rarest word's weight: a title that is mostly unknown is a poor match for any
TASK_WORD = 1.5  # in an occupation's profile, against 1 for a word that is in one of its titles
SHORT_BODY = 10  # added to a description's length, so that a few words never give a high cosine
FAMILY_SIZE_POWER = 0.7  # 1 would average over a family's occupations, and drown the few that fit
LONGEST_PARTICLE = 3  # letters, as in "of", "des" or "für"
LEVEL_PRIOR = 3  # titles, so that a word met once says little of the level

Scorer = Callable[[np.ndarray], np.ndarray]


class Matcher:
    """A framework's titles and words, indexed for offers in one language."""

    def __init__(self, framework: Framework, language: str) -> None:
        self._lexicon = lexicon(language)
        wordings = [_wordings(occupation, language) for occupation in framework.occupations]
        titles = [list(dict.fromkeys(title for wording in own for title in wording.titles)) for own in wordings]
        self._owners = np.repeat(np.arange(len(titles)), [len(own) for own in titles])
        title_tokens = tokenise_strings([title for own in titles for title in own])
        task_tokens = tokenise_strings([f"{own[0].words}. {own[0].name}. {own[0].group}" for own in wordings])

        title_words, title_terms = self._read_titles(title_tokens)
        task_words, task_terms = _spelt(task_tokens, self._terms_of(task_tokens))
        term_of = dict(zip(title_words + task_words, title_terms + task_terms, strict=True))
        term_of.pop("", None)
        self._speller = Speller(list(term_of), list(term_of.values()))
        term_numbers, self._terms = pd.factorize(pd.Index(term_of.values(), dtype=object))
        self._term_of_word = one_hot(term_numbers, len(self._terms))

        known_titles = self._holding(title_tokens, title_words)  # (titles, words)
        in_titles = one_hot(self._owners, len(titles)).T.tocsr() @ known_titles  # (occupations, words)
        self._word_weights = np.sqrt(_idf(in_titles))
        self._titles_of_word = known_titles.T.tocsr()
        self._title_weights = known_titles @ self._word_weights
        keyed = title_tokens.take(slice(None), _keys(title_words))
        is_borrowed = [title not in own[0].titles for own, some in zip(wordings, titles, strict=True) for title in some]
        self._owner_of_key = _sole_owners(keyed.sum(keyed.ids), self._owners, np.array(is_borrowed))

        in_tasks = self._holding(task_tokens, task_words) @ self._term_of_word
        profiles = (in_titles @ self._term_of_word).sqrt() + TASK_WORD * in_tasks.sign()
        self._idf = _idf(profiles)
        self._profiles = unit_rows(scale_columns(profiles, self._idf)).T.tocsr()

        self._members = one_hot(framework.family_of, len(framework.families)).toarray()
        self._into_families = FAMILY * self._members / np.maximum(self._members.sum(axis=0), 1) ** FAMILY_SIZE_POWER
        self._level_of, self._levels = _levels(framework, in_titles)

    def scorer(self, titles: Tokens, bodies: Tokens) -> Scorer:
        """A function from some rows of these offers to their scores, of shape (rows, occupations)."""
        title_words, terms = self._read_titles(titles)
        likeness, word_keys = self._likeness(title_words, terms), _keys(title_words)
        weights = scale_columns(likeness, self._word_weights).max(axis=1).toarray()
        unknown = np.maximum(weights, UNKNOWN_WORD * self._word_weights.max())
        is_known = likeness.max(axis=1).toarray() == 1
        form_weights = np.where(is_known, weights, unknown) * [bool(word) for word in title_words]
        levels = divide_rows(likeness, np.maximum(row_sums(likeness), 1)) @ self._levels
        term_of_form = one_hot(self._terms.get_indexer(self._terms_of(bodies)), len(self._terms))

        def scores(rows: np.ndarray) -> np.ndarray:
            distinct, places = _distinct(titles.take(rows))
            exact = self._owner_of_key.reindex(distinct.sum(word_keys[distinct.ids]), fill_value=-1).to_numpy()
            forms = _by_position(distinct, is_known)
            words = (forms @ likeness).minimum(1)
            title_terms = self._fit_of_terms((words @ self._term_of_word).minimum(1), 0, TITLE_TERMS)
            overlaps = self._best_titles(words, forms @ form_weights)
            of_title = overlaps + self._with_family(title_terms)
            of_title[exact >= 0, exact[exact >= 0]] += EXACT_TITLE
            of_title += (LEVEL * forms @ levels).take(self._level_of, axis=1)

            counts = bodies.take(rows).occurrences(len(bodies.words)) @ term_of_form
            body_weights = BODY_TERMS * (1 + (BODY_ALONE - 1) * (1 - overlaps.max(axis=1)) ** 2)
            body_terms = self._fit_of_terms(counts.log1p(), SHORT_BODY, body_weights[places])
            return np.add(self._with_family(body_terms), of_title[places], out=body_terms)

        return scores

    def _best_titles(self, words: sparse.csr_array, lengths: np.ndarray) -> np.ndarray:
        """For each offer's title and each occupation, its overlap with the nearest of the occupation's titles."""
        shared = (scale_columns(words, self._word_weights) @ self._titles_of_word).tocoo()
        of_known = np.minimum(shared.data / self._title_weights[shared.col], 1)
        of_own = np.minimum(shared.data / lengths[shared.row].astype(np.float32), 1)
        best = np.zeros((words.shape[0], len(self._members)), np.float32)
        np.maximum.at(best.reshape(-1), shared.row * best.shape[1] + self._owners[shared.col], of_known * of_own)
        return best**OVERLAP_POWER

    def _fit_of_terms(self, terms: sparse.csr_array, padding: float, weights: np.ndarray | float) -> np.ndarray:
        """The cosine between each text's TF-IDF and each occupation's profile, times the text's weight."""
        weighted = scale_columns(terms, self._idf)
        lengths = np.sqrt(row_sums(weighted.power(2)) + padding**2)
        return (divide_rows(weighted, lengths / weights) @ self._profiles).toarray()

    def _with_family(self, scores: np.ndarray) -> np.ndarray:
        """Add to each score, in place, a part of those of the occupation's family."""
        scores += scores @ self._into_families @ self._members.T
        return scores

    def _likeness(self, words: list[str], terms: list[str]) -> sparse.csr_array:
        """(forms, known words). Each distinct word is spelt out once, whatever its capitals."""
        distinct = dict(zip(words, terms, strict=True))
        return self._speller.likeness(list(distinct), list(distinct.values()))[pd.Index(distinct).get_indexer(words)]

    def _terms_of(self, tokens: Tokens) -> list[str]:
        """Each form's term; empty for a stop word or a mark."""
        return [self._lexicon.term(form) or "" for form in tokens.words.forms]

    def _read_titles(self, titles: Tokens) -> tuple[list[str], list[str]]:
        """Each form's plain spelling, then its term. A longer stop word counts in a title, as in "first officer"."""
        terms = [
            term or (self._lexicon.stem(form) if form.isalpha() and len(form) > LONGEST_PARTICLE else "")
            for form, term in zip(titles.words.forms, self._terms_of(titles), strict=True)
        ]
        return _spelt(titles, terms)

    def _holding(self, tokens: Tokens, words: list[str]) -> sparse.csr_array:
        """(texts, known words): 1 where a text holds a word."""
        columns = one_hot(self._speller.words.get_indexer(words), len(self._speller.words))
        return (tokens.take(slice(None)).occurrences(len(words)) @ columns).sign()


@lru_cache(maxsize=8)
def matcher(framework: Framework, language: str) -> Matcher:
    """The index of a framework for offers in one language, built once."""
    return Matcher(framework, language)


def _wordings(occupation: Occupation, language: str) -> list[Wording]:
    """English titles are used everywhere. In a language that the catalogue lacks, any of its own may be a cognate."""
    return list(dict.fromkeys(map(occupation.wording, (language, "en") if language in LANGUAGES else LANGUAGES)))


def _spelt(tokens: Tokens, terms: list[str]) -> tuple[list[str], list[str]]:
    """Each form in lower case and without accents, or empty if it has no term; then the terms."""
    return [term and unaccented(word) for word, term in zip(tokens.words.lowered, terms, strict=True)], terms


def _keys(words: list[str]) -> np.ndarray:
    """A hash of each word and 0 for none, so that titles with the same words have the same sum."""
    return stable_hashes(words) * np.array([bool(word) for word in words])


def _sole_owners(keys: np.ndarray, owners: np.ndarray, is_borrowed: np.ndarray) -> pd.Series:
    """By key, the occupation that alone has a title. A language's own "concierge" comes before the English one."""
    counts = (keys != 0) & ~(is_borrowed & np.isin(keys, keys[~is_borrowed]))
    grouped = pd.Series(owners[counts]).groupby(keys[counts])
    return grouped.first()[grouped.nunique() == 1]


def _idf(table: sparse.csr_array) -> np.ndarray:
    """Smoothed by one row that holds every term."""
    return bm25_idf(document_frequency(table) + 1, table.shape[0] + 1).astype(np.float32)


def _levels(framework: Framework, in_titles: sparse.csr_array) -> tuple[np.ndarray, np.ndarray]:
    """Each occupation's level, and how far each word of a title moves the levels' chances.

    A level is the first digit of an ISCO code, which "manager", "technician" or "operator" tell better than the trade.
    """
    level_of, levels = pd.factorize(
        np.array([job.code[0] if job.code[0].isdigit() else "" for job in framework.occupations])
    )
    counts = in_titles.T @ one_hot(level_of, len(levels)).toarray()
    prior = counts.sum(axis=0) / max(counts.sum(), 1)
    return level_of, (counts + LEVEL_PRIOR * prior) / (counts.sum(axis=1, keepdims=True) + LEVEL_PRIOR) - prior


def _distinct(titles: Stream) -> tuple[Stream, np.ndarray]:
    """The distinct titles, and each title's place among them."""
    written = [titles.ids[start:end].tobytes() for start, end in zip(titles.offsets, titles.offsets[1:], strict=False)]
    places = pd.factorize(np.array(written, object))[0]
    return titles.take(np.unique(places, return_index=True)[1]), places


def _by_position(titles: Stream, is_known: np.ndarray) -> sparse.csr_array:
    """(titles, forms): 1 up to the pause that follows the first known word, and less after it."""
    pauses = np.cumsum(titles.ids < FIRST_WORD)
    first_word = np.minimum.reduceat(np.where(is_known[titles.ids], pauses, pauses[-1]), titles.offsets[:-1])
    weights = np.where(pauses > first_word[titles.rows], AFTER_PAUSE, 1).astype(np.float32)
    return sparse.csr_array((weights, (titles.rows, titles.ids)), shape=(len(titles), len(is_known))).minimum(1)
