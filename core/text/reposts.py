"""Groups of offers with nearly the same terms, found with MinHash rather than by comparing every pair."""

import numpy as np
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from ..batches import in_batches, in_threads
from .counts import Counts

MIN_OVERLAP = 0.8  # Jaccard index of two offers' terms
MIN_OVERLAP_WITH_FIRST = 0.7  # stops a chain of small edits from joining different offers
MAX_ROUNDS = 5
HASHES = 16
HASHES_PER_KEY = 4  # 16 bits each


def find_reposts(counts: Counts, order: np.ndarray) -> np.ndarray:
    """For each offer, the row of its group's first offer in `order`; its own row if it has no repost."""
    first = np.arange(len(counts))
    rows = order[counts.sizes[order] > 0]
    for _ in range(MAX_ROUNDS):
        if len(rows) < 2:
            break
        first[rows] = _first_of_linked(counts, rows)
        members = rows[first[rows] != rows]
        rows = members[_overlap(counts, members, first[members]) < MIN_OVERLAP_WITH_FIRST]
        first[rows] = rows  # these strays look for reposts among themselves
    return first


def _first_of_linked(counts: Counts, rows: np.ndarray) -> np.ndarray:
    left, right = _candidates(_signatures(counts, rows))
    close = _overlap(counts, rows[left], rows[right]) >= MIN_OVERLAP
    links = sparse.coo_array((np.ones(close.sum()), (left[close], right[close])), shape=(len(rows), len(rows)))
    groups = connected_components(links, directed=False)[1]
    return rows[np.unique(groups, return_index=True)[1][groups]]


def _signatures(counts: Counts, rows: np.ndarray) -> np.ndarray:
    """(offers, HASHES): the least hash among each offer's terms, under each hash function."""
    hashes = np.random.default_rng(0).integers(0, 2**16, (counts.body.shape[1], HASHES), dtype=np.uint16)

    def sign(some: slice) -> np.ndarray:
        batch = counts[rows[some]].total
        return np.minimum.reduceat(hashes.take(batch.indices, axis=0), batch.indptr[:-1])

    return np.concatenate(in_batches(sign, len(rows)))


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
