"""What the search knows of the offers. Nothing in it depends on labels or clusters."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse

from ..analysis import Analysis
from ..batches import in_batches
from ..cache import derived
from ..progress import Progress, silent
from ..settings import SpaceSettings
from ..space.geometry import unit
from ..space.methods import Space, fit_space, project
from ..space.recommended import USUAL_DIMENSIONS
from ..text.counts import Counts, bm25_idf, document_frequency
from ..text.stream import FIRST_WORD, PAUSE_ID
from ..text.tokenised import TokenisedText
from .bm25 import bm25
from .full_text import FullText, full_text

SPACE = SpaceSettings("recommended")  # whatever the clusters' own, so that no setting or label sways a ranking
TITLE_WEIGHT = 3  # a word of the title counts this many times


@dataclass(frozen=True, eq=False)
class Meanings:
    """The latent space that the search uses."""

    space: Space
    centre: np.ndarray  # (dimensions,) the direction that all offers share
    points: np.ndarray  # (offers, dimensions) of length 1, or 0 for an offer with no term


@dataclass(frozen=True, eq=False)
class Postings:
    """Which offers hold some stems."""

    weights: sparse.csr_array  # (offers, those stems) BM25
    idf: np.ndarray  # (those stems,)


@dataclass(frozen=True, eq=False)
class Index:
    """An analysis, seen as something to search. What it needs is computed on first use, in the analysis's cache."""

    analysis: Analysis

    @property
    def text(self) -> FullText:
        """The words that are searched."""
        return full_text(self.analysis)

    @property
    def points(self) -> np.ndarray:
        """Each offer's direction in the latent space."""
        return meanings(self.analysis).points

    def postings(self, stems: np.ndarray) -> Postings:
        """Read from the tokens for each query, which takes a tenth of a second for 100,000 offers and no memory."""
        text, searched = self.text, int(self.analysis.corpus.included.sum())
        column_of_stem = np.full(len(text.spellings), PAUSE_ID, np.int32)
        column_of_stem[stems] = FIRST_WORD + np.arange(len(stems))
        parts = [(part.tokens, column_of_stem[part.stem_of_form[0]]) for part in (text.title, text.whole)]

        def count(rows: slice) -> sparse.csr_array:
            streams = (tokens.take(rows, columns) for tokens, columns in parts)
            title, whole = (found.keep(found.ids > PAUSE_ID).count(FIRST_WORD + len(stems)) for found in streams)
            return (whole + (TITLE_WEIGHT - 1) * title)[:, FIRST_WORD:]

        counts = sparse.vstack(in_batches(count, len(text.tokens)), format="csr")
        lengths = _lengths(self.analysis)
        return Postings(bm25(counts, lengths, lengths.sum() / searched), bm25_idf(document_frequency(counts), searched))

    def fold(self, text: str) -> np.ndarray:
        """A text's direction in the latent space, or 0 if it has no term."""
        vocabulary, settings = self.analysis.corpus.vocabulary, self.analysis.settings.text
        roles = [part for part in settings.parts if part != "title"][:1]
        counts = vocabulary.count(TokenisedText.of([text], "title", *roles), settings, vocabulary.language)
        known = meanings(self.analysis)
        return _directions(project(known.space, counts), counts, known.centre)[0]


def build_index(analysis: Analysis, progress: Progress = silent) -> Index:
    """Prepare an analysis for `search` and `build_thesaurus`."""
    progress("Reading every word", 0.1)
    full_text(analysis)
    return Index(analysis)


@derived("corpus")
def meanings(analysis: Analysis) -> Meanings:
    """The space in which offers are compared with a query."""
    corpus = analysis.corpus
    if analysis.settings.space == SPACE and analysis.space.dimensions == USUAL_DIMENSIONS:
        space, points = analysis.space, analysis.points
    else:
        space = fit_space(corpus.counts[corpus.fitted], SPACE, USUAL_DIMENSIONS)
        points = project(space, corpus.counts)
    centre = unit(points[corpus.fitted]).mean(axis=0)
    return Meanings(space, centre, _directions(points, corpus.counts, centre))


@derived("corpus")
def _lengths(analysis: Analysis) -> np.ndarray:
    """Each offer's number of words, with the title's weight."""
    text = full_text(analysis)
    title, whole = (part.tokens.sentences for part in (text.title, text.whole))
    return whole.sum_by_text(whole.words) + (TITLE_WEIGHT - 1) * title.sum_by_text(title.words)


def _directions(points: np.ndarray, counts: Counts, centre: np.ndarray) -> np.ndarray:
    return unit(unit(points) - centre) * (counts.sizes > 0)[:, None]
