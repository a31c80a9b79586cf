"""Make a version 1 model place offers as it did, though their words are now cut, stemmed and filtered in other ways.

Each saved term becomes the stem that today gives its spelling, and keeps its weights. What still differs is learnt
from the saved offers, whose coordinates are known: a ridge regression of the error on their terms.
"""

from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse

from ..errors import OffermapError
from ..offers import Offers
from ..settings import TextSettings
from ..space.corrected import CorrectedSpace
from ..space.factors import FactorSpace
from ..space.geometry import unit
from ..space.methods import Space, project
from ..space.recommended import JoinedSpace
from ..text.corpus import Corpus, build_corpus
from ..text.counts import Counts, row_sums
from ..text.lexicon import TAGGED, lexicon
from ..text.stream import one_hot
from ..text.tokenised import TokenisedText
from ..text.vocabulary import Vocabulary

# Version 1 kept these in its code, not in its files.
TITLE_WEIGHT = 0.3
VIEW_WEIGHTS = (1.0, 0.8, 1.2, 0.8)

CORRECTED_ON = 5_000  # offers: a few seconds' work, and more add little
RIDGE_PENALTY = 0.1  # against rows of length 1: small enough to fit the saved offers, yet harmless to new ones
RIDGE_STEPS = 40  # of conjugate gradients, which bounds the time that opening takes
ALIKE = 0.999  # with so high a cosine to their saved points, offers need no correction

Saved = dict[str, Any]


def todays_model(
    offers: Offers, settings: TextSettings, corpus: Saved, space: Saved, points: np.ndarray
) -> tuple[Corpus, Space]:
    """The saved corpus and space, in today's terms."""
    old = Counts(corpus["counts"]["title"], corpus["counts"]["body"], corpus["counts"]["unknown"])
    vocabulary, merging = _restemmed(corpus["vocabulary"], settings)
    counts = Counts(old.title @ merging, old.body @ merging, old.unknown)
    restated = _space(space, _averaging(merging, old.total.sum(axis=0)))

    text, placed = TokenisedText(offers), old.sizes > 0
    try:
        todays = build_corpus(offers, settings, text=text).vocabulary
    except OffermapError:
        pass  # the tagger's model is not installed, say: the analysis opens all the same
    else:
        vocabulary = replace(vocabulary, boilerplate=todays.boilerplate)
        counts = _placed_as_before(vocabulary.count(text, settings), counts)
        rows = corpus["order"][placed[corpus["order"]]][:CORRECTED_ON]
        restated = _corrected(restated, counts[rows], points[rows])

    arrays = {name: corpus[name] for name in ("included", "order", "fitted", "originals", "foreign")}
    return Corpus(vocabulary=vocabulary, counts=counts, notices=tuple(corpus["notices"]), text=text, **arrays), restated


def _restemmed(saved: Saved, settings: TextSettings) -> tuple[Vocabulary, sparse.csr_array]:
    """Today's vocabulary, and the table (saved terms, today's terms) of which becomes which. Several may become one."""
    words = TAGGED if settings.tagger else lexicon(saved["language"], with_snowball=False)
    columns, stems = pd.factorize(np.array([words.stem(term) for term in saved["terms"]], object))
    spellings = pd.Series(saved["terms"]).groupby(columns).first()
    merging = one_hot(columns, len(stems))
    vocabulary = Vocabulary(saved["language"], tuple(stems), tuple(spellings), saved["boilerplate"], inherited=True)
    return vocabulary, merging


def _averaging(merging: sparse.csr_array, uses: np.ndarray) -> sparse.csr_array:
    """(today's terms, saved terms): gives each term the mean of those that it joins, by how much each was used."""
    weighted = sparse.csr_array(merging.T * np.maximum(uses, 1))
    return sparse.csr_array(weighted / weighted.sum(axis=1)[:, None], dtype=np.float32)


def _space(saved: Saved, averaging: sparse.csr_array) -> Space:
    term_weights = averaging @ saved["term_weights"]
    if "views" not in saved:
        return FactorSpace(
            local=saved["local"],
            term_weights=term_weights,
            axes=averaging @ saved["axes"],
            singular_values=saved["singular_values"],
            total_inertia=saved["total_inertia"],
            profiles=saved["profiles"],
        )
    return JoinedSpace(
        term_weights=term_weights,
        title_weight=TITLE_WEIGHT,
        views=tuple(averaging @ view for view in saved["views"]),
        view_weights=VIEW_WEIGHTS,
        families=None,
        centre=saved["centre"],
        axes=saved["axes"],
        shares=saved["shares"],
    )


def _placed_as_before(todays: Counts, saved: Counts) -> Counts:
    """Today's counts, except where they would place an offer that had no cluster, or the reverse."""
    keeps_saved = (todays.sizes == 0) | (saved.sizes == 0)
    rows = np.arange(len(saved)) + len(saved) * keeps_saved
    return replace(
        todays,
        title=sparse.vstack([todays.title, saved.title], "csr")[rows],
        body=sparse.vstack([todays.body, saved.body], "csr")[rows],
        unknown=np.where(keeps_saved, saved.unknown, todays.unknown),
    )


def _corrected(space: Space, counts: Counts, points: np.ndarray) -> Space:
    found = project(space, counts)
    if np.mean(np.sum(unit(found) * unit(points), axis=1)) > ALIKE:
        return space

    from sklearn.linear_model import ridge_regression

    if isinstance(space, JoinedSpace):
        space = CorrectedSpace(**vars(space), correction=np.zeros((len(space.term_weights), space.dimensions)))
    table = space.weighted(counts)
    lengths = np.sqrt(np.maximum(row_sums(table.power(2)), np.finfo(np.float32).tiny))[:, None]
    errors = (points - found) / lengths
    table = sparse.csr_array(table / lengths)
    solution = ridge_regression(table, errors, RIDGE_PENALTY, solver="sparse_cg", max_iter=RIDGE_STEPS, tol=0.01)
    correction = np.atleast_2d(solution).T.astype(np.float32)
    if isinstance(space, CorrectedSpace):
        return replace(space, correction=correction)
    return replace(space, axes=space.axes + correction)
