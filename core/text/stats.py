"""What the text stage kept and dropped, for people to check."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from ..settings import TextSettings
from .boilerplate import sentences_to_drop
from .corpus import Corpus
from .scanner import sentences_of
from .stems import usual_spellings, word_frequencies
from .stream import FIRST_WORD, PAUSE_ID
from .tokens import Sentences
from .vocabulary import read_terms

SHOWN = 100  # in each list, for a person to read


@dataclass(frozen=True, eq=False)
class TextStats:
    """Counts of words, and the commonest of those that were left out, each with its occurrences."""

    words: int  # read in all
    boilerplate_words: int
    distinct_terms: int  # before rare and excluded ones go
    stop_words: dict[str, int]
    dropped_terms: dict[str, int]  # rare or excluded
    boilerplate: dict[str, int]  # sentences


def text_stats(corpus: Corpus, settings: TextSettings) -> TextStats:
    """Describe how a corpus was made from the offers that pass the filters."""
    terms = read_terms(corpus.text, settings, corpus.languages, corpus.included)
    words = word_frequencies([terms.title, terms.body])
    stop_words, stemmed = words[words.stem == PAUSE_ID], words[words.stem >= FIRST_WORD]
    left_out = stemmed[~terms.keys.isin(corpus.vocabulary.stems)[stemmed.stem]]
    sentences = terms.body.tokens.sentences
    dropped = np.flatnonzero(sentences_to_drop(sentences, corpus.vocabulary.boilerplate))
    return TextStats(
        words=int(words["count"].sum()),
        boilerplate_words=int(sentences.words[dropped].sum()),
        distinct_terms=stemmed.stem.nunique(),
        stop_words=_commonest(stop_words["count"], stop_words.word.to_numpy()),
        dropped_terms=_commonest(left_out["count"], usual_spellings(words, terms.keys)[left_out.stem]),
        boilerplate=_commonest_sentences(corpus, settings, sentences, dropped),
    )


def _commonest(counts: pd.Series, words: np.ndarray) -> dict[str, int]:
    return counts.groupby(words, sort=False).sum().nlargest(SHOWN).to_dict()


def _commonest_sentences(
    corpus: Corpus, settings: TextSettings, sentences: Sentences, chosen: np.ndarray
) -> dict[str, int]:
    _, first, counts = np.unique(sentences.keys[chosen], return_index=True, return_counts=True)
    commonest = np.argsort(-counts, kind="stable")[:SHOWN]
    shown = chosen[first[commonest]]
    rows = np.searchsorted(sentences.offsets, shown, side="right") - 1
    text, distinct = corpus.text.as_read(settings, corpus.vocabulary.language), np.unique(rows)
    written = text.written_together(text.body_roles(settings.parts), distinct)
    split = dict(zip(distinct, map(sentences_of, written), strict=True))
    examples = [split[row][number] for row, number in zip(rows, shown - sentences.offsets[rows], strict=True)]
    return dict(zip(examples, counts[commonest].tolist(), strict=True))
