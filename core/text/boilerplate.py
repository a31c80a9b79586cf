"""Sentences that recur under unrelated titles say nothing of the job: an employer's pitch, how to apply."""

import numpy as np
import pandas as pd
from scipy import sparse

from ..batches import in_batches
from .counts import bm25_idf, document_frequency, row_sums, unit_rows, with_values
from .tokens import Sentences

MIN_CHARACTERS = 30  # a shorter sentence is a heading or a skill, and recurs by itself
MIN_TITLES = 4  # an employer's two or three similar posts share real tasks
MAX_TITLE_LIKENESS = 0.25  # above this mean cosine, the titles are one trade's and the sentence is one of its tasks
# An offer left with fewer words, a smaller share of them and fewer long sentences than these has been emptied.
MIN_WORDS_LEFT, MIN_SHARE_LEFT, MIN_SENTENCES_LEFT = 30, 0.35, 3
TEMPLATE_SHARE = 0.4  # if that share of the offers would be emptied, they were written from a template
# Titles are no more alike than any others up to this multiple of the file's mean likeness, plus this margin.
CHANCE_RATIO, CHANCE_MARGIN = 1.5, 0.01


def find_boilerplate(sentences: Sentences, title_keys: np.ndarray, title_terms: sparse.csr_array) -> np.ndarray:
    """The sorted keys of the boilerplate sentences, given each offer's title as a key and as term counts."""
    keys = _recurring(sentences)
    kinds, offers = _occurrences(sentences, keys)
    # An offer with no title stands for itself. A sentence counts once under each title, so reposts add nothing.
    titles = pd.factorize(np.where(title_keys == 0, sentences.text_keys, title_keys))[0]
    once = ~pd.Index(kinds * len(titles) + titles[offers]).duplicated()
    holders = sparse.csr_array((np.ones(once.sum()), (kinds[once], offers[once])), shape=(len(keys), len(titles)))

    weights = bm25_idf(document_frequency(title_terms) + 1, len(titles))
    title_vectors = unit_rows(with_values(title_terms, weights[title_terms.indices]))
    spread = np.flatnonzero(np.diff(holders.indptr) >= MIN_TITLES)
    likeness = np.ones(len(keys))
    likeness[spread] = mean_cosine(holders[spread], title_vectors)
    found = likeness <= MAX_TITLE_LIKENESS

    written = sentences.text_keys != 0
    emptied = _emptied(sentences, _among(sentences, keys[found]))
    if emptied[written].sum() > TEMPLATE_SHARE * written.sum():
        # In a template, tasks recur too. What most titles share is no task, and nor is a paragraph that is always
        # pasted whole, under titles no more alike than any others.
        one_by_title = written & ~pd.Index(np.where(written, titles, -1)).duplicated()
        everyone = sparse.csr_array(one_by_title[None].astype(float))
        under_most_titles = row_sums(holders) > everyone.sum() / 2
        by_chance = likeness <= CHANCE_RATIO * mean_cosine(everyone, title_vectors) + CHANCE_MARGIN
        found &= under_most_titles | (by_chance & _in_paragraph(kinds, offers))
    return keys[found]


def sentences_to_drop(sentences: Sentences, boilerplate: np.ndarray) -> np.ndarray:
    """Marks the boilerplate, except in offers where so little else is left that it must describe the job."""
    dropped = _among(sentences, boilerplate)
    return dropped & np.repeat(~_emptied(sentences, dropped), np.diff(sentences.offsets))


def _recurring(sentences: Sentences) -> np.ndarray:
    """The keys of long sentences that occur MIN_TITLES times: once sorted, they equal the key that many places on."""
    keys = sentences.keys[sentences.characters > MIN_CHARACTERS]
    keys.sort()
    later = keys[MIN_TITLES - 1 :]
    return pd.unique(later[later == keys[: len(later)]])


def _occurrences(sentences: Sentences, keys: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """For each sentence that has one of the sorted keys: which one, and its offer."""
    held = _among(sentences, keys)
    return np.searchsorted(keys, sentences.keys[held]), sentences.texts_of(held)


def _among(sentences: Sentences, keys: np.ndarray) -> np.ndarray:
    return pd.Index(sentences.keys, copy=False).isin(keys)


def _emptied(sentences: Sentences, dropped: np.ndarray) -> np.ndarray:
    """Whether each offer would be left with too little."""
    words_left = sentences.sum_by_text(sentences.words * ~dropped)
    sentences_left = sentences.sum_by_text(~dropped & (sentences.characters > MIN_CHARACTERS))
    mostly_dropped = words_left < MIN_SHARE_LEFT * sentences.sum_by_text(sentences.words)
    return (words_left < MIN_WORDS_LEFT) & mostly_dropped & (sentences_left < MIN_SENTENCES_LEFT)


def _in_paragraph(kinds: np.ndarray, offers: np.ndarray) -> np.ndarray:
    """For each kind of sentence, whether another is in exactly the same offers."""
    holder_keys = pd.Series(pd.util.hash_array(offers)).groupby(kinds).sum()
    return holder_keys.duplicated(keep=False).to_numpy()


def mean_cosine(holders: sparse.csr_array, vectors: sparse.csr_array) -> np.ndarray:
    """For each row of holders, the mean cosine between their unit vectors, from the length of their sum."""

    def squared_lengths(rows: slice) -> np.ndarray:
        sums = holders[rows] @ vectors
        return row_sums(with_values(sums, sums.data**2))

    with_all, count = np.concatenate(in_batches(squared_lengths, holders.shape[0])), row_sums(holders)
    with_itself = holders @ row_sums(with_values(vectors, vectors.data**2))
    return (with_all - with_itself) / (count * (count - 1))
