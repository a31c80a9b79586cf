"""What an offer is about, in a few dense columns that carry a label to offers that share no word with its examples."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd
from scipy import sparse

from ..jobs.terms import catalogue_terms
from ..space.geometry import unit
from ..space.recommended import USUAL_DIMENSIONS, JoinedSpace, fit_recommended, view_tables
from ..space.svd import truncated_svd
from ..space.weights import tf_idf_vectors, weigh
from ..text.counts import Counts, WordContext, document_frequency, idf
from ..text.stream import one_hot

# Each view's share of an offer's squared length, against 1 for its words.
SHARES = (0.3, 0.3, 0.35)  # LSA, the recommended space, the occupations
LSA_AXES, OCCUPATION_AXES = 40, 64  # few, since every offer fills each of these columns
TITLE_WEIGHT = 0.5  # in the LSA view, against 1 for the description
TASK_WEIGHT = 2  # of a word for an occupation's tasks, against 1 for a word in one of its titles


@dataclass(frozen=True, eq=False)
class OccupationView:
    """The LSA axes of the catalogue's occupations. Words are a vocabulary's terms, then its rare stems."""

    word_weights: np.ndarray  # (words,) inverse frequencies in the catalogue; 0 for a word that it lacks
    axes: np.ndarray  # (words, axes)
    centre: np.ndarray  # (axes,) of the fitted offers

    def project(self, counts: Counts) -> np.ndarray:
        """Rows of length 1, or 0 for an offer with no word of the catalogue."""
        points = _on_axes(counts, self.word_weights, self.axes)
        return unit(points - self.centre) * points.any(axis=1, keepdims=True)


@dataclass(frozen=True, eq=False)
class Themes:
    """Three views: the file's own LSA, the recommended space with the catalogue's families, and its occupations.

    It holds all that it takes from the catalogue, so a saved classifier predicts alike if the catalogue changes.
    """

    term_weights: np.ndarray  # (terms,)
    title_weight: float
    lsa_axes: np.ndarray  # (terms, axes)
    space: JoinedSpace
    occupations: OccupationView | None  # None if the catalogue hardly knows the offers' words
    shares: tuple[float, ...]  # of the views that there are

    def project(self, counts: Counts) -> np.ndarray:
        """The views side by side, of shape (offers, columns), each with its share as its squared length."""
        views = [unit(view_tables(counts, self.term_weights, self.title_weight).blend @ self.lsa_axes)]
        views.append(unit(self.space.project(counts)) * (counts.sizes > 0)[:, None])
        if self.occupations:
            views.append(self.occupations.project(counts))
        scaled = [share**0.5 * view for share, view in zip(self.shares, views, strict=True)]
        return np.hstack(scaled, dtype=np.float32)


def fit_themes(counts: Counts) -> Themes:
    """Fit the views to some offers. No label has any part in them."""
    term_weights = idf(document_frequency(counts.total), len(counts)).astype(np.float32)
    _, lsa_axes = truncated_svd(view_tables(counts, term_weights, TITLE_WEIGHT).blend, LSA_AXES)
    space = fit_recommended(counts, USUAL_DIMENSIONS)
    occupations = _fit_occupations(counts, counts.words) if space.families and counts.words else None
    shares = SHARES if occupations else SHARES[:2]
    return Themes(term_weights, TITLE_WEIGHT, np.ascontiguousarray(lsa_axes, np.float32), space, occupations, shares)


def _fit_occupations(counts: Counts, words: WordContext) -> OccupationView:
    stems, weights, axes = _occupation_axes(words.languages)
    from_catalogue = one_hot(stems.get_indexer(words.stems), len(stems))
    word_weights, word_axes = from_catalogue @ weights, from_catalogue @ axes
    return OccupationView(word_weights, word_axes, _on_axes(counts, word_weights, word_axes).mean(axis=0))


def _on_axes(counts: Counts, word_weights: np.ndarray, axes: np.ndarray) -> np.ndarray:
    """The title weighs as much as the description."""
    title, body = (unit(weigh(table, "logarithm", word_weights) @ axes) for table in counts.with_rare_words())
    return title + body


@lru_cache(maxsize=8)
def _occupation_axes(languages: tuple[str, ...]) -> tuple[pd.Index, np.ndarray, np.ndarray]:
    """The catalogue's stems, their weights, and their axes. An occupation is one text, in all the languages."""
    terms = catalogue_terms(languages)
    entries = one_hot(terms.title_owners, len(terms.families)).T @ terms.titles + TASK_WEIGHT * terms.words
    size = len(terms.families) // len(languages)
    occupations = sparse.csr_array(one_hot(np.arange(len(terms.families)) % size, size).T @ entries)
    weights = idf(document_frequency(occupations), size).astype(np.float32)
    axes = truncated_svd(tf_idf_vectors(occupations, weights), OCCUPATION_AXES)[1]
    return terms.stems, weights, np.ascontiguousarray(axes, np.float32)
