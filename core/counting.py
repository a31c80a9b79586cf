"""Which rows of a file advertise the same job, and which of them speaks for it."""

from contextlib import suppress

import numpy as np
import pandas as pd
import pyarrow as pa
import pyarrow.compute as pc
from scipy import sparse
from scipy.sparse.csgraph import connected_components

from .errors import OffermapError
from .offers import Offers
from .offers.cells import distinct_cells
from .settings import TextSettings
from .text.corpus import Corpus, build_corpus

NONE = -1
# Under either of these, a description is a stub such as "See our website", which unrelated jobs share.
MIN_DESCRIPTION_TERMS, MIN_DESCRIPTION_BYTES = 8, 40
REPOST_SETTINGS = ("parts", "group_reposts", "drop_boilerplate", "tagger")  # those that change which offers are alike


def find_jobs(offers: Offers, corpus: Corpus, settings: TextSettings) -> np.ndarray:
    """Each row's job, numbered from 0.

    A job is one row, or several that have one id, or reposts with a real description and no two different employers.
    """
    corpus = _as_usually_read(offers, corpus, settings)
    ids, rows = id_codes(offers), np.arange(len(offers))
    ends = np.concatenate([first_row_alike(ids), first_row_alike(_reposts_by_employer(offers, corpus, ids))])
    links = sparse.coo_array((np.ones(len(ends), bool), (np.tile(rows, 2), ends)), shape=(len(rows), len(rows)))
    return connected_components(links, directed=False)[1]


def id_codes(offers: Offers) -> np.ndarray:
    """A number for each of the file's own ids, and NONE for a row that has none."""
    ids, codes = distinct_cells(pc.utf8_trim_whitespace(offers.part("id")))
    return np.where(codes == pc.index(ids, "").as_py(), NONE, codes)


def earliest_first(offers: Offers, jobs: np.ndarray) -> np.ndarray:
    """All rows, job by job, each job's by date. Their cells settle a tie, so that the file's order decides nothing."""
    names = dict.fromkeys([*offers.columns.of("date"), *offers.columns.of("id"), *offers.table.columns])
    keys = [pa.array(jobs), pa.array(offers.dates, from_pandas=True), *map(offers.text, names)]
    table = pa.table(keys, names=[str(place) for place in range(len(keys))])
    return pc.sort_indices(table, [(name, "ascending") for name in table.column_names]).to_numpy().astype(np.int64)


def first_row_alike(codes: np.ndarray) -> np.ndarray:
    """For each row, the first that has the same code; its own for NONE."""
    _, first, place = np.unique(codes, return_index=True, return_inverse=True)
    return np.where(codes == NONE, np.arange(len(codes)), first[place])


def _as_usually_read(offers: Offers, corpus: Corpus, settings: TextSettings) -> Corpus:
    """A job is the same whichever parts and text steps the clusters use, so other ones call for a second reading."""
    usual = TextSettings(filters=settings.filters)
    if any(getattr(settings, name) != getattr(usual, name) for name in REPOST_SETTINGS):
        with suppress(OffermapError):  # the usual parts are empty
            return build_corpus(offers, usual, text=corpus.text)
    return corpus


def _reposts_by_employer(offers: Offers, corpus: Corpus, ids: np.ndarray) -> np.ndarray:
    """A number that the reposts of one employer share, and NONE for a row that is no repost."""
    rows = np.flatnonzero(corpus.is_reposted)
    rows = rows[_is_described(offers, corpus, rows)]
    shared = np.full(len(offers), NONE)
    if len(rows):
        employers = pd.Series(offers.employers.codes).where(offers.employers.codes != NONE)
        employers = _filled_in(employers, first_row_alike(ids))[rows]
        employers = _filled_in(employers, corpus.originals[rows])
        shared[rows] = employers.groupby([corpus.originals[rows], employers], dropna=False).ngroup()
    return shared


def _filled_in(employers: pd.Series, groups: np.ndarray) -> pd.Series:
    """A row that names no employer takes that of its group, if the group names only one."""
    lowest, highest = (employers.groupby(groups).transform(end) for end in ("min", "max"))
    return employers.fillna(lowest.where(lowest == highest))


def _is_described(offers: Offers, corpus: Corpus, rows: np.ndarray) -> np.ndarray:
    counts = corpus.counts
    terms = counts.body_sizes[rows] + counts.unknown[rows]
    lengths = pc.binary_length(offers.body(["description"] if offers.columns.description else ["profile"])).to_numpy()
    return (terms >= MIN_DESCRIPTION_TERMS) & (lengths[rows] >= MIN_DESCRIPTION_BYTES)
