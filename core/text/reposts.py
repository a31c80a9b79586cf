"""Groups of offers with nearly the same terms, found with MinHash rather than by comparing every pair."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from ..batches import concatenated, in_batches, in_threads, slices
from .stems import cells_of, from_cells
from .stream import FIRST_WORD
from .vocabulary import Terms

MIN_OVERLAP = 0.8  # Jaccard index of two offers' terms
MIN_OVERLAP_WITH_FIRST = 0.7  # stops a chain of small edits from joining different offers
MAX_ROUNDS = 5  # each regroups only the strays of the one before, so few are left by then
HASHES = 16  # they only propose pairs, whose real overlap is then measured
HASHES_PER_KEY = 4  # of 16 bits each, so that a key is one number to sort by
MIN_SHARED_HASHES = 9  # a pair that overlaps by 0.8 shares fewer less than once in a hundred
NO_TERM = np.iinfo(np.uint16).max


def minhash_signatures(terms: Terms) -> np.ndarray:
    """(offers, HASHES); all NO_TERM for an offer that has none.

    One-permutation hashing (Li, Owen and Zhang, 2012) deals the terms into bins and keeps each bin's least hash.
    """
    bins = (terms.body.hashes % HASHES).astype(np.uint8)
    hashes = (terms.body.hashes // HASHES % NO_TERM).astype(np.uint16)
    hashes[:FIRST_WORD] = NO_TERM

    def sign(rows: slice) -> np.ndarray:
        least = np.full((rows.stop - rows.start) * HASHES, NO_TERM, np.uint16)
        for stream in (terms.title.take(rows), terms.body.take(rows)):
            cells = np.repeat(np.arange(0, len(least), HASHES), stream.sizes)
            cells += bins.take(stream.ids)
            np.minimum.at(least, cells, hashes.take(stream.ids))
        least = least.reshape(-1, HASHES)
        for step in (1, 2, 4, 8):  # an empty bin borrows from the next, or all short texts would look alike
            least = np.where(least == NO_TERM, np.roll(least, -step, axis=1), least)
        return least

    return np.concatenate(in_batches(sign, len(terms)))


def find_reposts(terms: Terms, order: np.ndarray, signatures: np.ndarray | None = None) -> np.ndarray:
    """For each offer, the row of its group's first offer in `order`; its own row if it has no repost."""
    if signatures is None:
        signatures = minhash_signatures(terms)
    first = np.arange(len(terms))
    rows = order[signatures[order, 0] != NO_TERM]
    pairs = _candidates(signatures[rows])
    paired = np.sort(rows[np.unique(pairs)])
    term_sets = _TermSets(terms, paired)
    for _ in range(MAX_ROUNDS):
        if not pairs.size:
            break
        close = pairs[:, term_sets.overlap(*rows[pairs]) >= MIN_OVERLAP]
        links = sparse.coo_array((np.ones(close.shape[1]), tuple(close)), shape=(len(rows), len(rows)))
        groups = connected_components(links, directed=False)[1]
        first[rows] = rows[np.unique(groups, return_index=True)[1][groups]]
        members = rows[first[rows] != rows]
        rows = members[term_sets.overlap(members, first[members]) < MIN_OVERLAP_WITH_FIRST]
        first[rows] = rows  # these strays look for reposts among themselves
        pairs = _candidates(signatures[rows])
    return first


class _TermSets:
    """The terms of the offers that may be reposts, which are the only ones worth counting."""

    def __init__(self, terms: Terms, rows: np.ndarray) -> None:
        cells = concatenated(lambda some: cells_of(terms.count(rows[some]).total), slices(len(rows)))
        self._rows, self._counts = rows, from_cells(*cells, columns=len(terms.keys))

    def overlap(self, left: np.ndarray, right: np.ndarray) -> np.ndarray:
        """The Jaccard index of each pair of rows."""

        def jaccard(pairs: slice) -> np.ndarray:
            one, other = (self._counts[np.searchsorted(self._rows, rows[pairs])] for rows in (left, right))
            both = np.diff(one.indptr) + np.diff(other.indptr)
            union = np.diff((one + other).indptr)
            return (both - union) / union

        return np.concatenate(in_batches(jaccard, len(left)))


def _candidates(signatures: np.ndarray) -> np.ndarray:
    """(2, pairs): those that sort side by side on some run of hashes, and share most of their signature."""

    def neighbours(start: int) -> np.ndarray:
        run = np.arange(start, start + HASHES_PER_KEY) % HASHES
        keys = np.ascontiguousarray(signatures[:, run[::-1]]).view(np.uint64).ravel()
        order = np.argsort(keys, kind="stable")
        ranked = signatures.take(order, axis=0)
        alike = np.count_nonzero(ranked[:-1] == ranked[1:], axis=1) >= MIN_SHARED_HASHES
        earlier, later = np.sort([order[:-1][alike], order[1:][alike]], axis=0)
        return earlier * len(signatures) + later

    pairs = np.unique(np.concatenate(in_threads(neighbours, range(0, HASHES, 2))))
    return np.array(np.divmod(pairs, max(len(signatures), 1)))
