"""The two title views, which keep only what titles and descriptions have in common: the job.

An employer's style is in the description alone, and a grade such as "senior" in the title alone.
"""

import numpy as np
from scipy import sparse

from ..text.counts import document_frequency
from .geometry import unit
from .ridge import ridge

PENALTY, STEPS = 10, 3  # strong shrinkage, so that a description predicts what its like share, not its own title
RELIABILITY_PRIOR = 3  # offers; a word that few titles hold has not shown that it means one thing
LEAST_RELIABILITY = 0.002  # so that a title made of rare or vague words still counts
TINY = 1e-6


def fit_title_views(
    title: sparse.csr_array, body: sparse.csr_array, points: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """The linear maps of the description and of the title, each of shape (terms, axes).

    A title word means the average of the `points` of the offers that bear it. The first map predicts a title's meaning
    from the description. The second gives each title word the average of those predictions.
    """
    meanings = _term_means(title, points)
    predicted = unit(body @ ridge(body, unit(title @ meanings), PENALTY, STEPS))
    reliability = _reliability(title, predicted)[:, None]
    of_body = ridge(body, unit(title @ (reliability * meanings)), PENALTY, STEPS)
    of_title = reliability * _term_means(title, unit(body @ of_body))
    return of_body, of_title


def _term_means(table: sparse.csr_array, points: np.ndarray) -> np.ndarray:
    """(terms, axes): the mean point of the offers that hold each term."""
    return table.T @ points / np.maximum(table.sum(axis=0), TINY)[:, None]


def _reliability(table: sparse.csr_array, directions: np.ndarray) -> np.ndarray:
    """For each term, the mean cosine between two different offers that hold it, shrunk when they are few."""
    holders, offers = table.sign().T, document_frequency(table)
    all_cosines = ((holders @ directions) ** 2).sum(axis=1)
    own_cosines = holders @ (directions**2).sum(axis=1)
    pairs = offers * (offers - 1.0 + RELIABILITY_PRIOR)
    mean_cosines = np.maximum(all_cosines - own_cosines, 0) / np.maximum(pairs, 1)
    return (mean_cosines + LEAST_RELIABILITY).astype(np.float32)
