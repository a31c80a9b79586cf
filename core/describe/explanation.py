"""Why an offer is where it is: the terms that draw it to its cluster."""

from dataclasses import replace

import numpy as np
from scipy import sparse

from ..analysis import Analysis
from .neighbours import cluster_centres, dissimilarities

TERMS_TRIED = 400  # the offer's most frequent ones
MIN_PULL = 0.1  # of the strongest term's


def placing_terms(analysis: Analysis, row: int, count: int = 10) -> list[str]:
    """The terms whose removal takes the offer furthest from its cluster's centre, strongest first."""
    if not analysis.placed[row]:
        return []
    offer = analysis.corpus.counts[row : row + 1]
    total = offer.total
    terms = total.indices[np.lexsort((total.indices, -total.data))[:TERMS_TRIED]]
    if len(terms) > 1:
        copies = offer[np.zeros(len(terms), int)]
        variants = replace(copies, title=_without(offer.title, terms), body=_without(offer.body, terms))
        points = np.vstack([analysis.points[row], analysis.space.project(variants)])
        distances = dissimilarities(analysis, points, cluster_centres(analysis)[analysis.clusters[row]])
        pulls = distances[1:] - distances[0]
        strongest = np.argsort(-pulls, kind="stable")[:count]
        terms = terms[strongest[pulls[strongest] > MIN_PULL * max(pulls.max(), 0)]]
    return [analysis.corpus.vocabulary.terms[term] for term in terms]


def _without(offer: sparse.csr_array, terms: np.ndarray) -> sparse.csr_array:
    """One copy of the offer's row for each of the terms, less that term."""
    copies = offer[np.zeros(len(terms), int)]
    copies.data[copies.indices == np.repeat(terms, offer.nnz)] = 0
    copies.eliminate_zeros()
    return copies
