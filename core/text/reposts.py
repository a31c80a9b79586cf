"""Groups of offers with nearly the same terms, found with MinHash rather than by comparing every pair."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from ..batches import in_batches, in_threads
from .counts import Counts

MIN_OVERLAP = 0.8  # Jaccard index of two offers' terms
MIN_OVERLAP_WITH_FIRST = 0.7  # stops a chain of small edits from joining different offers
HASHES = 16
HASHES_PER_KEY = 4  # 16 bits each


def find_reposts(counts: Counts, order: np.ndarray) -> np.ndarray:
    """For each offer, the row of its group's first offer in `order`; its own row if it has no repost."""
    first = np.arange(len(counts))
    rows = order[counts.sizes[order] > 0]
    if len(rows) < 2:
        return first
    signatures = _signatures(counts)[rows]
    left, right = _candidates(signatures)
    close = _overlap(counts, rows[left], rows[right]) >= MIN_OVERLAP
    links = sparse.coo_array((np.ones(close.sum()), (left[close], right[close])), shape=(len(rows), len(rows)))
    groups = connected_components(links, directed=False)[1]
    first[rows] = rows[np.unique(groups, return_index=True)[1][groups]]

    members = rows[first[rows] != rows]
    strays = members[_overlap(counts, members, first[members]) < MIN_OVERLAP_WITH_FIRST]
    if len(strays):
        first[strays] = find_reposts(counts, strays)[strays]
    return first


def _signatures(counts: Counts) -> np.ndarray:
    """(offers, HASHES): the least hash among each offer's terms, under each hash function."""
    hashes = np.random.default_rng(0).integers(0, 2**16, (HASHES, counts.body.shape[1]), dtype=np.uint16)

    def sign(rows: slice) -> np.ndarray:
        batch = counts[rows].total
        terms, filled = batch.indices.astype(np.intp), np.diff(batch.indptr) > 0
        signatures = np.zeros((batch.shape[0], HASHES), np.uint16)
        for index, function in enumerate(hashes):
            signatures[filled, index] = np.minimum.reduceat(function.take(terms), batch.indptr[:-1][filled])
        return signatures

    return np.concatenate(in_batches(sign, len(counts)))


def _candidates(signatures: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Pairs that sort side by side on some run of hashes, and share most of their signature."""

    def neighbours(start: int) -> np.ndarray:
        run = np.arange(start, start + HASHES_PER_KEY) % HASHES
        keys = np.ascontiguousarray(signatures[:, run[::-1]]).view(np.uint64).ravel()
        order = np.argsort(keys, kind="stable")
        ranked = signatures[order]
        alike = (ranked[:-1] == ranked[1:]).sum(axis=1) >= HASHES * 0.55
        pairs = np.sort([order[:-1][alike], order[1:][alike]], axis=0)
        return pairs[0] * len(signatures) + pairs[1]

    return np.divmod(np.unique(np.concatenate(in_threads(neighbours, range(0, HASHES, 2)))), len(signatures))


def _overlap(counts: Counts, left: np.ndarray, right: np.ndarray) -> np.ndarray:
    def jaccard(pairs: slice) -> np.ndarray:
        one, other = (counts[rows[pairs]].total for rows in (left, right))
        both = np.diff(one.indptr) + np.diff(other.indptr)
        union = np.diff((one + other).indptr)
        return (both - union) / union

    return np.concatenate(in_batches(jaccard, len(left)))
