"""The sentences whose skills are the employer's, not the job's.

The clusters ignore every sentence that recurs under unrelated titles. Here that would lose "Excellent communication
skills", so a sentence must also be long, be in the description, and ask nothing of the candidate.
"""

import numpy as np
import pandas as pd
from scipy import sparse

from ..text.boilerplate import MAX_TITLE_LIKENESS, MIN_TITLES, mean_cosine
from ..text.counts import unit_rows, with_values
from ..text.stream import FIRST_WORD, one_hot
from ..text.tokeniser import tokenise_strings
from ..text.tokens import LENGTH_MASK
from .skill_phrases import plain_word, singular

MIN_WORDS = 10  # a shorter sentence is an item of a list, which unrelated jobs may well share
MAX_TASK_CHARACTERS = 130  # tasks are seldom longer; an employer's prose mostly is
MAX_TASK_LIKENESS = 0.12  # a sentence as short as a task is boilerplate only under titles this unlike


def employer_sentences(uses: pd.DataFrame) -> np.ndarray:
    """The keys of the boilerplate, given the `key` of each suspect sentence with each `title` that it is under."""
    uses = uses.drop_duplicates()
    uses = uses[uses.groupby("key")["key"].transform("size") >= MIN_TITLES]
    if uses.empty:
        return np.empty(0, np.uint64)
    sentence_of_use, keys = pd.factorize(uses["key"])
    title_of_use, titles = pd.factorize(uses["title"])
    holders = sparse.csr_array((np.ones(len(uses)), (sentence_of_use, title_of_use)))
    is_short = (keys.to_numpy() & LENGTH_MASK) <= MAX_TASK_CHARACTERS
    likeness = mean_cosine(holders, _title_vectors(titles))
    return keys.to_numpy()[likeness <= np.where(is_short, MAX_TASK_LIKENESS, MAX_TITLE_LIKENESS)]


def _title_vectors(titles: pd.Index) -> sparse.csr_array:
    """Unit vectors of the titles' words."""
    tokens = tokenise_strings(titles.tolist())
    words, distinct = pd.factorize(np.array([singular(plain_word(form)) for form in tokens.words.forms], object))
    words[:FIRST_WORD] = -1
    counts = tokens.take(slice(None)).occurrences(len(words)) @ one_hot(words, len(distinct))
    return unit_rows(with_values(counts, np.ones(counts.nnz)))
