"""A stable id for each offer, by which a user's decisions follow it when rows are added or reordered."""

from collections.abc import Iterable
from hashlib import blake2b
from weakref import WeakKeyDictionary

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc

from .model import Offers

# What tells one offer from another in a file with no id. The label is left out, since it is what gets corrected.
CONTENT_ROLES = ("title", "description", "profile", "company", "place", "date")

_known: WeakKeyDictionary[Offers, np.ndarray] = WeakKeyDictionary()


def offer_ids(offers: Offers) -> np.ndarray:
    """A different uint64 for each row, made from the file's own id or, where it has none, from the offer's content.

    Rows that share those are numbered in an order that their other cells decide, so shuffling changes no id.
    """
    if offers not in _known:
        keys = _keys(offers)
        shared = np.flatnonzero(pd.Series(keys).duplicated(keep=False))
        copies = np.zeros(len(offers), np.uint64)
        if len(shared):
            twins = offers.take(shared)
            cells = _row_hashes(twins.text(name) for name in sorted(twins.table.columns))
            shared = shared[np.lexsort((cells, _content(twins)))]
            copies[shared] = pd.Series(shared).groupby(keys[shared]).cumcount()
        _known[offers] = keys + copies
    return _known[offers]


def remember_ids(offers: Offers, ids: np.ndarray) -> None:
    """Take these ids, which were saved with the offers, rather than reading all the text again."""
    _known[offers] = ids


def match_rows(old: Offers, new: Offers) -> np.ndarray:
    """For each row of `old`, the row of `new` that is the same offer, or -1."""
    if old.table is new.table:
        return np.arange(len(old))
    return pd.Index(offer_ids(new)).get_indexer(pd.Index(offer_ids(old)))


def _keys(offers: Offers) -> np.ndarray:
    given = offers.part("id")
    has_id = pc.not_equal(given, "").to_numpy()
    if has_id.all():
        return _row_hashes([given])
    return np.where(has_id, _row_hashes([given]), _content(offers))


def _content(offers: Offers) -> np.ndarray:
    return _row_hashes(offers.part(role) for role in CONTENT_ROLES)


def _row_hashes(columns: Iterable[pa.ChunkedArray]) -> np.ndarray:
    hashes = np.zeros(1, np.uint64)
    for column in columns:
        hashes = pd.util.hash_array(hashes + _cell_hashes(column))
    return hashes


def _cell_hashes(column: pa.ChunkedArray) -> np.ndarray:
    """Arrow has no hash of a string to offer, so each distinct value of a block of rows goes through hashlib."""
    blocks = []
    for block in pa.table({"cells": column}).to_batches(max_chunksize=10_000):
        encoded = block["cells"].cast(pa.large_binary()).dictionary_encode()
        digests = b"".join(blake2b(value, digest_size=8).digest() for value in encoded.dictionary.to_pylist())
        blocks.append(np.frombuffer(digests, "<u8")[encoded.indices.to_numpy()])
    return np.concatenate(blocks)
