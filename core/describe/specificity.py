"""Characteristic terms: the hypergeometric test of a term's count in a part of the corpus (Lafon; Lebart and Salem)."""

import numpy as np
from scipy.special import betaln, ndtri_exp

PRECISION = 1e-12


def log_upper_tail(count: np.ndarray, part: np.ndarray, total: np.ndarray, corpus: np.ndarray) -> np.ndarray:
    """ln P(X >= count), for a term with `total` occurrences and a part of `part` words out of `corpus`.

    The sum starts from the first term's logarithm, so it stays finite where the probability underflows.
    It is meant for counts above the expected one, where the terms shrink fast.
    """
    count, part, total, corpus = (array.astype(float) for array in np.broadcast_arrays(count, part, total, corpus))
    first = _log_choose(total, count) + _log_choose(corpus - total, part - count) - _log_choose(corpus, part)
    term, sums, active, x = np.ones(count.size), np.ones(count.size), np.arange(count.size), count.ravel()
    part, total, corpus = part.ravel(), total.ravel(), corpus.ravel()
    while len(active):
        n, k = part[active], total[active]
        term = term * (k - x) * (n - x) / ((x + 1) * (corpus[active] - k - n + x + 1))
        sums[active] += term
        going = term > PRECISION * sums[active]
        active, term, x = active[going], term[going], x[going] + 1
    return np.minimum(first + np.log(sums.reshape(first.shape)), 0)


def log_lower_tail(count: np.ndarray, part: np.ndarray, total: np.ndarray, corpus: np.ndarray) -> np.ndarray:
    """ln P(X <= count): few here means many in the rest of the corpus."""
    return log_upper_tail(total - count, corpus - part, total, corpus)


def normal_deviates(count: np.ndarray, part: np.ndarray, total: np.ndarray, corpus: np.ndarray) -> np.ndarray:
    """Test values: the normal deviate as rare as each count, negative for a shortage."""
    count, part, total, corpus = np.broadcast_arrays(count, part, total, corpus)
    excess = count.astype(float) * corpus > part.astype(float) * total
    values = np.zeros(count.shape)
    for cells, log_tail, sign in ((excess, log_upper_tail, 1), (~excess, log_lower_tail, -1)):
        tails = log_tail(count[cells], part[cells], total[cells], corpus[cells])
        values[cells] = sign * np.maximum(-ndtri_exp(tails), 0)
    return values


def _log_choose(n: np.ndarray, k: np.ndarray) -> np.ndarray:
    return -np.log1p(n) - betaln(n - k + 1, k + 1)
