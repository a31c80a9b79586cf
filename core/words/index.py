"""What the search and the word relations know of the offers. Nothing in it depends on labels or clusters."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from ..analysis import Analysis
from ..offers import Columns, Offers
from ..progress import Progress, silent
from ..settings import PARTS, SpaceSettings
from ..space.geometry import unit
from ..space.methods import Space, fit_space, project
from ..text.counts import Counts
from ..text.tokens import tokenise
from .bm25 import bm25, idf
from .stream import Stream, read_stream

# The analysis's own space is sized by the number of labels, which must not sway a ranking.
SPACE = SpaceSettings("recommended")
DIMENSIONS = 24
TITLE_WEIGHT = 3  # a word of the title counts this many times


@dataclass(frozen=True, eq=False)
class Index:
    analysis: Analysis  # any analysis of the same corpus and columns may replace it
    stream: Stream
    postings: sparse.csc_array  # (offers, stems) BM25 weights
    rarity: np.ndarray  # (stems,) IDF
    space: Space
    centre: np.ndarray  # (dimensions,) the direction that all offers share
    points: np.ndarray  # (offers, dimensions) of length 1, or 0 for an offer with no term

    def fold(self, text: str) -> np.ndarray:
        """A text's direction in the space, or 0 if it has no term."""
        query = Offers(pd.DataFrame({"text": [text]}), Columns(**dict.fromkeys(PARTS, "text")), "query")
        counts = self.analysis.corpus.vocabulary.count(query, self.analysis.settings.text)
        return _directions(self.space, counts, self.centre)[0]


def build_index(analysis: Analysis, progress: Progress = silent) -> Index:
    offers, corpus = analysis.offers, analysis.corpus
    progress("Reading every word", 0.05)
    stream = read_stream(offers, corpus)

    progress("Indexing the words", 0.5)
    counts = stream.count(stream.tokens)
    in_titles = stream.count(tokenise(offers.text(offers.columns.title))).multiply(corpus.included[:, None])
    counts = counts + (TITLE_WEIGHT - 1) * in_titles.tocsr()
    searched = int(corpus.included.sum())
    postings, rarity = bm25(counts, counts.sum(dtype=float) / searched).tocsc(), idf(counts, searched)

    progress("Learning what the words mean", 0.7)
    fitted = corpus.counts[corpus.fitted]
    space = fit_space(fitted, SPACE, DIMENSIONS)
    centre = unit(project(space, fitted)).mean(axis=0)
    return Index(analysis, stream, postings, rarity, space, centre, _directions(space, corpus.counts, centre))


def _directions(space: Space, counts: Counts, centre: np.ndarray) -> np.ndarray:
    return unit(unit(project(space, counts)) - centre) * (counts.sizes > 0)[:, None]
