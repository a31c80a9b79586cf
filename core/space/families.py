"""The family view: how much an offer leans to each of the catalogue's families of jobs.

The catalogue gives each offer its own evidence. The file then corrects it: a regression on the file's terms gives the
families that offers worded like this one lean to, which also teaches the view the words that the catalogue lacks.
"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.special import softmax

from ..jobs.terms import catalogue_terms
from ..text.counts import Counts, document_frequency, idf, scale_columns, unit_rows
from ..text.stream import one_hot
from .geometry import unit
from .ridge import ridge
from .weights import tf_idf_vectors

FULL_WEIGHT = 2.2  # a little more than the four other views together, which come to 1.9
# The catalogue knows about 0.7 of the words used in its own languages, and 0.1 to 0.3 of those used in others.
UNRECOGNISED, RECOGNISED = 0.15, 0.6
# Offers as short as a title share words by chance ("senior", "manager"), so the file is trusted half as much.
SHORT_OFFER, FULL_OFFER, LEAST_TRUST = 3, 20, 0.5  # the first two count terms
TITLE_WEIGHT = 0.7  # in an offer's own evidence, against 1 for the description
LONE_TITLE_WEIGHT = 0.5  # of one of the catalogue's titles as an example, against 1 for a whole occupation
CATALOGUE_PENALTY, CATALOGUE_STEPS = 1, 12  # its examples are clean, so they are fitted closely
FILE_PENALTY, FILE_STEPS = 20, 3  # the offers' evidence is noisy, so only what many share is kept
TINY = 1e-6


@dataclass(frozen=True, eq=False)
class FamilyView:
    """Words are a vocabulary's terms, then its rare stems."""

    weight: float  # among the views
    title_weight: float
    word_weights: np.ndarray  # (words,) inverse frequencies in the catalogue; 0 for a word that it lacks
    evidence: np.ndarray  # (words, families) learnt from the catalogue
    expected: np.ndarray  # (terms, families) learnt from the file

    def project(self, counts: Counts, blend: sparse.csr_array) -> np.ndarray:
        """Rows of length 1, of shape (offers, families). `blend` holds the same offers' weighted terms."""
        return unit(_evidence(counts, self.word_weights, self.evidence, self.title_weight) + blend @ self.expected)

    def recognises(self, counts: Counts) -> np.ndarray:
        """Whether each offer holds a word of the catalogue."""
        title, body = counts.with_rare_words()
        return (title + body) @ self.word_weights > 0


def fit_family_view(counts: Counts, blend: sparse.csr_array) -> FamilyView | None:
    """The view for these offers, weighted by how much of them the catalogue recognises. None if that is too little."""
    if counts.words is None:
        return None
    stems, catalogue_weights, coefficients = _catalogue_model(counts.words.languages)
    from_catalogue = one_hot(stems.get_indexer(counts.words.stems), len(stems))
    word_weights, evidence = from_catalogue @ catalogue_weights, from_catalogue @ coefficients

    uses = sum(table.sum(axis=0) for table in counts.with_rare_words())
    known_share = uses @ (word_weights > 0) / max(np.sum(uses), 1)
    weight = float(np.interp(known_share, (UNRECOGNISED, RECOGNISED), (0, FULL_WEIGHT)))
    if not weight:
        return None
    trust_in_file = float(np.interp(counts.sizes.mean(), (SHORT_OFFER, FULL_OFFER), (LEAST_TRUST, 1)))

    # Both halves of the view are scaled to the same spread, at which a softmax picks an offer's one or two families.
    own = _evidence(counts, word_weights, evidence, TITLE_WEIGHT)
    spread = max(own.std(), TINY)
    expected = ridge(blend, softmax(own / spread, axis=1), FILE_PENALTY, FILE_STEPS)
    expected_spread = (blend @ expected).std()
    expected *= trust_in_file / expected_spread if expected_spread > TINY else 0
    return FamilyView(weight / trust_in_file, TITLE_WEIGHT, word_weights, evidence / spread, expected)


def _evidence(counts: Counts, word_weights: np.ndarray, evidence: np.ndarray, title_weight: float) -> np.ndarray:
    title, body = (tf_idf_vectors(table, word_weights) for table in counts.with_rare_words())
    return title_weight * (title @ evidence) + body @ evidence


@lru_cache(maxsize=8)
def _catalogue_model(languages: tuple[str, ...]) -> tuple[pd.Index, np.ndarray, np.ndarray]:
    """The catalogue's stems, their weights, and their coefficients in a ridge regression of the families.

    Its examples are each occupation with all its titles and words, and each title on its own.
    """
    terms = catalogue_terms(languages)
    titles_by_occupation = one_hot(terms.title_owners, len(terms.families)).T @ terms.titles
    occupations = sparse.csr_array(titles_by_occupation.log1p() + terms.words.log1p())
    weights = idf(document_frequency(occupations), len(terms.families)).astype(np.float32)
    examples = [unit_rows(scale_columns(table, weights)) for table in (occupations, terms.titles)]
    families = one_hot(terms.families, terms.families.max() + 1).toarray()
    families -= families.mean(axis=0)
    table = sparse.vstack([examples[0], LONE_TITLE_WEIGHT * examples[1]], format="csr")
    targets = np.vstack([families, LONE_TITLE_WEIGHT * families[terms.title_owners]])
    return terms.stems, weights, ridge(table, targets, CATALOGUE_PENALTY, CATALOGUE_STEPS)
