"""Sentences that recur under unrelated titles say nothing of the job: an employer's pitch, how to apply."""

import numpy as np
import pandas as pd
from scipy import sparse

from .counts import offers_holding, row_sums, unit_rows, with_values
from .tokens import Sentences

MIN_CHARACTERS = 30
MIN_TITLES = 4
MAX_TITLE_LIKENESS = 0.25  # above this mean cosine, the titles are one trade's and the sentence is one of its tasks
MIN_WORDS_LEFT, MIN_SHARE_LEFT, MIN_SENTENCES_LEFT = 30, 0.35, 3
TEMPLATE_SHARE = 0.4  # of the offers, left emptier than that
CHANCE_RATIO, CHANCE_MARGIN = 1.5, 0.01  # up to which titles are no more alike than any


def find_boilerplate(sentences: Sentences, title_keys: np.ndarray, title_terms: sparse.csr_array) -> np.ndarray:
    """The sorted keys of the boilerplate sentences."""
    keys = _recurring(sentences.keys[sentences.characters > MIN_CHARACTERS])
    recurring = _among(sentences, keys)
    kinds, offers = np.searchsorted(keys, sentences.keys[recurring]), sentences.texts[recurring]
    # An offer with no title stands for itself. A sentence counts once under each title, so reposts add nothing.
    titles = pd.factorize(np.where(title_keys == 0, sentences.text_keys, title_keys))[0]
    once = ~pd.Index(kinds * len(titles) + titles[offers]).duplicated()
    holders = sparse.csr_array((np.ones(once.sum()), (kinds[once], offers[once])), shape=(len(keys), len(titles)))
    spread = np.flatnonzero(np.diff(holders.indptr) >= MIN_TITLES)
    likeness = np.ones(len(keys))
    likeness[spread] = _title_likeness(holders[spread], title_terms)
    found = likeness <= MAX_TITLE_LIKENESS
    written = sentences.text_keys != 0
    if _emptied(sentences, _among(sentences, keys[found]))[written].sum() > TEMPLATE_SHARE * written.sum():
        # The offers come from a template, so tasks recur too. What most titles share is no task, and nor is a
        # paragraph that is always pasted whole, under titles no more alike than any others.
        one_by_title = written & ~pd.Index(np.where(written, titles, -1)).duplicated()
        everyone = sparse.csr_array(one_by_title[None].astype(float))
        by_chance = likeness <= CHANCE_RATIO * _title_likeness(everyone, title_terms) + CHANCE_MARGIN
        found &= (row_sums(holders) > everyone.sum() / 2) | (by_chance & _in_paragraph(kinds, offers))
    return keys[found]


def sentences_to_drop(sentences: Sentences, boilerplate: np.ndarray) -> np.ndarray:
    """Marks the boilerplate, except in offers where so little else is left that it must describe the job."""
    dropped = _among(sentences, boilerplate)
    return dropped & ~_emptied(sentences, dropped)[sentences.texts]


def _recurring(keys: np.ndarray) -> np.ndarray:
    keys = np.sort(keys)
    later = keys[MIN_TITLES - 1 :]
    return np.unique(later[later == keys[: len(later)]])


def _among(sentences: Sentences, keys: np.ndarray) -> np.ndarray:
    return pd.Index(sentences.keys).isin(keys)


def _emptied(sentences: Sentences, dropped: np.ndarray) -> np.ndarray:
    words = sentences.sizes - 1
    left = sentences.sum_by_text(words * ~dropped)
    listed = sentences.sum_by_text(~dropped & (sentences.characters > MIN_CHARACTERS)) >= MIN_SENTENCES_LEFT
    return (left < MIN_WORDS_LEFT) & (left < MIN_SHARE_LEFT * sentences.sum_by_text(words)) & ~listed


def _in_paragraph(kinds: np.ndarray, offers: np.ndarray) -> np.ndarray:
    """For each kind of sentence, whether another is in exactly the same offers."""
    return pd.Series(pd.util.hash_array(offers)).groupby(kinds).sum().duplicated(keep=False).to_numpy()


def _title_likeness(holders: sparse.csr_array, title_terms: sparse.csr_array) -> np.ndarray:
    """For each sentence, the mean cosine between the titles above it, from the length of their sum."""
    rarity = np.log((1 + title_terms.shape[0]) / (1 + offers_holding(title_terms)))
    titles = unit_rows(with_values(title_terms, rarity[title_terms.indices]))
    sums, count = holders @ titles, row_sums(holders)
    with_itself = holders @ row_sums(with_values(titles, titles.data**2))
    return (row_sums(with_values(sums, sums.data**2)) - with_itself) / (count * (count - 1))
